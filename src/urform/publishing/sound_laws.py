"""The laws by branch and language, and the innovations that define each subgroup."""

from collections.abc import Iterator, Sequence

from urform.analysis.etymologies import spelled
from urform.core.progress import counted
from urform.formats.documents.model import Block, Cell, Grid, Heading, Paragraph, Text, form, gloss, joined
from urform.laws import Derivation, Law, LawEvidence, Section
from urform.laws.prosody import is_stress_rule
from urform.laws.results import Order, Tendency
from urform.publishing.languages import filled_grid
from urform.publishing.manuscript import Manuscript

_EXAMPLES, _EXCEPTIONS = 2, 3


def laws(paper: Manuscript) -> Iterator[Block]:
    derivations = paper.analysis.derivations
    yield Paragraph(
        "A language underwent the laws of each subgroup that it belongs to, from the largest down, and then its own, "
        "in the order shown. Forms are in their segments here, and as they are spelled in the etymologies."
    )
    yield from (Paragraph(line) for line in derivations.laws.definitions if line[0] not in "#;")
    last = {section.name: section for section in derivations.laws.sections}
    for section, evidence in derivations.sections:
        language = None if section.members else derivations.languages.get(section.name)
        if not evidence and not language:
            continue
        yield Heading(section.name or "All languages")
        if language:
            yield Paragraph(
                f"{language.tally}." + " It has no laws of its own." * (not evidence), "lead" if evidence else "body"
            )
        elif section.members:
            yield Paragraph(", ".join(section.members) + ".", "lead")
        if evidence:
            yield _laws_grid(paper, section, evidence)
        if language and language.tendencies and section is last[section.name]:
            yield _tendencies(paper, language.tendencies)


def _laws_grid(paper: Manuscript, section: Section, evidence: Sequence[LawEvidence]) -> Block:
    named = len(section.doculects) != 1

    def examples(words: Sequence[Derivation], most: int) -> list[Text]:
        first = {word.cogid: word for word in reversed(words)}  # of each set, the clearest
        return [paper.example(word, named=named) for word in words if first[word.cogid] is word][:most]

    def exceptions(words: Sequence[Derivation]) -> Text:
        shown = examples(words, _EXCEPTIONS)
        return joined([*shown, f"and {len(words) - len(shown):,} more" * (len(words) > len(shown))], "\n")

    columns: dict[str, list[Cell]] = {
        "No.": [*range(1, len(evidence) + 1)],
        "Law": [each.law.text + f" ({each.law.affix})" * bool(each.law.affix) for each in evidence],
        "Words": ["" if is_stress_rule(each.law) else len(each.support) for each in evidence],
        "Examples": [joined(examples(each.support, _EXAMPLES), "\n") for each in evidence],
        "Exceptions": [exceptions(each.exceptions) for each in evidence],
        "Notes": [paper.note("law", f"{section.name}: {each.law.text}") for each in evidence],
    }
    return filled_grid(columns)


def _tendencies(paper: Manuscript, found: Sequence[Tendency]) -> Block:
    columns: dict[str, list[Cell]] = {
        "Recurrent, but no law": [own.text + f" ({own.kind})" * (own.kind != "tendency") for own in found],
        "Words": [f"{len(own.support):,} of {own.total:,}" for own in found],
        "Example": [paper.example(own.support[0], named=False) for own in found],
    }
    return filled_grid(columns)


def chronology(paper: Manuscript) -> Iterator[Block]:
    """An order of a subgroup's laws is proved once, under the section of the later one."""
    derivations, rows = paper.analysis.derivations, list[list[Cell]]()
    for section, _ in derivations.sections:
        orders: dict[tuple[Law, Law], Order] = {}
        for name in sorted(section.doculects or derivations.languages):
            for order in derivations.languages[name].chronology if name in derivations.languages else ():
                if order.later in section.laws:
                    orders.setdefault(order[:2], order)
        for order in sorted(orders.values(), key=lambda own: section.laws.index(own.later)):
            example = paper.example(order.word, named=len(section.doculects) != 1)
            proof = [example, ", not ", form(spelled(order.otherwise) or "∅")]
            rows.append([section.name, order.earlier.text, order.later.text, order.relation, proof])
    if rows:
        caption = "The orders that a word proves, with what the other order would give. All other orders are free."
        yield Grid(["In", "Earlier", "Later", "Relation", "Proof"], rows, caption, splits=False)


def subgroups(paper: Manuscript) -> Iterator[Block]:
    bare = []
    for group in paper.analysis.subgroups:
        if not group.sounds and not group.words:
            bare.append(group.name)
            continue
        yield Heading(group.name)
        yield Paragraph(", ".join(group.members) + ".", "lead")
        if group.sounds:
            columns: dict[str, list[Cell]] = {
                "Shared change": [str(each) for each in group.sounds],
                "Words": [len(each.evidence.support) for each in group.sounds],
                "Example": [[paper.example(word) for word in each.evidence.support[:1]] for each in group.sounds],
                "As evidence": [each.weight for each in group.sounds],
                "Also in": [paper.names.abbreviated(each.elsewhere) for each in group.sounds],
            }
            yield filled_grid(columns)
        if group.words:
            new = ([form(w.form), " ", gloss(w.concept), paper.entry_number(w.cogid)] for w in group.words)
            yield Paragraph(["New words for old meanings: ", joined(new), "."])
    if bare:
        yield Heading("Subgroups that rest on likeness alone")
        yield Paragraph(f"No innovation was found for {counted(len(bare), 'subgroup')}: {'; '.join(bare)}.")
