"""Etymologies in the manner of the Austronesian Comparative Dictionary, with their indexes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

from urform.analysis.etymologies import Etymology, Reflex, alphabetical
from urform.dictionary.glosses import sub_glosses
from urform.formats.documents.model import (
    Cell,
    Entry,
    Grid,
    Heading,
    Listing,
    Paragraph,
    Span,
    Text,
    form,
    gloss,
    joined,
    plain,
    spans,
)
from urform.publishing.names import Names
from urform.publishing.references import Bibliography
from urform.reconstruct.results import LATE_WORD

_LONGEST_INDEXED, _MOST_HOMONYMS = 60, 3
_COLUMNS = ("No.", "Proto-form", "Gloss", "Reaches", "Confidence", "Subgroup", "Language", "Reflex", "Meaning")
_FURTHER_COLUMNS = ("Source", "Remarks", "Notes on the set", "COGID")


@dataclass(frozen=True)
class Entries:
    etymologies: Sequence[Etymology]  #: in the order in which they are numbered
    names: Names
    bibliography: Bibliography

    @cached_property
    def numbers(self) -> dict[int, int]:
        """By `COGID`."""
        return {own.cogid: number for number, own in enumerate(self.etymologies, 1)}

    def link(self, cogid: int) -> Text:
        return Span(str(self.numbers[cogid]), link=anchor(cogid)) if cogid in self.numbers else ""

    def listing(self) -> Listing:
        def grid() -> Grid:
            return Grid([*_COLUMNS, *_FURTHER_COLUMNS], [row for own in self.etymologies for row in self._rows(own)])

        return Listing(cache(lambda: list(map(self.entry, self.etymologies))), grid)

    def entry(self, own: Etymology) -> Entry:
        tree = self.names.tree
        reach = self._reach(own) if own.node != tree.root or self.names.ancestor or own.late else ""
        sure = "" if own.decided else f"{own.confidence:.0%}"
        status = "; ".join(filter(None, [reach, sure, own.score and f"set not confirmed, score {own.score}"]))
        head = [f"{self.numbers[own.cogid]}.", Span(own.headword, "headword"), gloss(own.meaning), _small(status)]
        paragraphs = [Paragraph(joined(head, " "), "headline")]
        is_divided = len({self.names.subgroup_of.get(reflex.language) for reflex in own.reflexes}) > 1
        for node, reflexes in self._by_subgroup(own.reflexes):
            if node != tree.root and is_divided:
                ancestor = own.ancestors.get(node, own.headword)
                label = [Span(tree.label(node), "small"), [" ", form(ancestor)] * (ancestor != own.headword)]
                paragraphs.append(Paragraph(label, "subgroup"))
            paragraphs += (Paragraph(self._line(r, own.meaning), "reflex", r.language) for r in reflexes)
        loans = joined(([r.language, " ", self._line(r, own.meaning)] for r in own.loans), "; ")
        remarks = [loans and ["Not inherited: ", loans, "."], *self._notes(own)]
        return Entry(anchor(own.cogid), paragraphs + [Paragraph(text, "remark") for text in remarks if text])

    def by_meaning(self) -> Listing:
        """Each entry under its own meaning and under each short sense of its reflexes."""
        items = (
            (text, own)
            for own in self.etymologies
            for text in (own.meaning, *(text for said in {r.gloss for r in own.reflexes} for text in sub_glosses(said)))
            if text and (text == own.meaning or len(text) <= _LONGEST_INDEXED)
        )
        lines, rows = [], list[list[Cell]]()
        for text, found in _indexed(items):
            headwords = joined([form(own.headword), "\xa0", self.link(own.cogid)] for own in found)
            lines.append(Paragraph([Span(text, "gloss"), ": ", headwords], "indexed"))
            rows += ([text, own.headword, self.numbers[own.cogid]] for own in found)
        return Listing(lambda: lines, lambda: Grid(["Meaning", "Proto-form", "No."], rows), 3)

    def by_reflex(self) -> Listing:
        forms: dict[str, list[tuple[str, Etymology]]] = {}
        for own in self.etymologies:
            for reflex in (*own.reflexes, *own.loans):
                forms.setdefault(reflex.language, []).append((reflex.form, own))
        lines, rows = list[Heading | Paragraph](), list[list[Cell]]()
        for language in sorted(forms, key=alphabetical):
            lines.append(Heading(language))
            for text, found in _indexed(forms[language]):
                lines.append(Paragraph([form(text), " ", joined(self.link(own.cogid) for own in found)], "indexed"))
                rows += ([language, text, own.headword, self.numbers[own.cogid]] for own in found)
        return Listing(lambda: lines, lambda: Grid(["Language", "Reflex", "Proto-form", "No."], rows), 4)

    def _by_subgroup(self, reflexes: Iterable[Reflex]) -> Iterator[tuple[int, Iterable[Reflex]]]:
        """Languages that stand alone come first, where no heading could seem to cover them."""
        nodes, root = self.names.subgroup_of, self.names.tree.root
        ordered = sorted(reflexes, key=lambda reflex: nodes.get(reflex.language, root) != root)
        return groupby(ordered, lambda reflex: nodes.get(reflex.language, root))

    def _line(self, reflex: Reflex, meaning: str) -> Text:
        said = gloss(reflex.gloss) if reflex.gloss != meaning else ""
        aside = joined([remarks(reflex), self.bibliography.cite(reflex.source)], "; ")
        word = ["?\xa0" * reflex.doubtful, form(reflex.form)]
        return joined(
            [word, Span(reflex.part_of_speech, "small") if reflex.part_of_speech else "", said, _small(aside)], " "
        )

    def _notes(self, own: Etymology) -> list[Text]:
        others = [other for other in self._homonyms[own.headword] if other is not own][:_MOST_HOMONYMS]
        compared = joined([self.link(other.cogid), " ", gloss(other.meaning)] for other in others)
        source = self.bibliography.cite(own.source)
        return [*own.notes, source and f"See {source}.", compared and ["The same form: ", compared, "."]]

    def _reach(self, own: Etymology) -> str:
        return LATE_WORD if own.late else self.names.node(own.node)

    @cached_property
    def _homonyms(self) -> dict[str, list[Etymology]]:
        return {text: list(own) for text, own in groupby(self.etymologies, lambda own: own.headword)}

    def _rows(self, own: Etymology) -> Iterator[list[Cell]]:
        tree, sure = self.names.tree, "decided" if own.decided else round(own.confidence, 2)
        head: list[Cell] = [self.numbers[own.cogid], form(own.headword), own.meaning, self._reach(own), sure]
        notes = " ".join(filter(None, map(plain, self._notes(own))))
        for node, reflexes in self._by_subgroup((*own.reflexes, *own.loans)):
            subgroup = "" if node == tree.root else tree.label(node)
            for reflex in reflexes:
                said = joined(["doubtful" * reflex.doubtful, reflex.part_of_speech, remarks(reflex)], "; ")
                word = [reflex.language, form(reflex.form), reflex.gloss, self.bibliography.cite(reflex.source)]
                yield [*head, subgroup, *word, said, notes, own.cogid]
                notes = ""


def anchor(cogid: int) -> str:
    return f"set-{cogid}"


def remarks(reflex: Reflex) -> list[Text]:
    donor = joined([reflex.donor, reflex.donor_word and form(reflex.donor_word)], " ")
    loan = ["probably a loan" if reflex.loan == "probable" else "loan", donor and [" from ", donor]]
    found: list[Text] = [
        reflex.morpheme and ["cognate in ", form(reflex.morpheme)],
        loan if reflex.loan else "",
        reflex.irregular,
        reflex.expected and ["expected ", form(reflex.expected)],
        reflex.note,
    ]
    return joined(found, "; ")


def _small(text: Text) -> Text:
    """In brackets and small type."""
    return text and [Span(span.text, "cited" if span.style == "form" else "small") for span in spans(["(", text, ")"])]


def _indexed(items: Iterable[tuple[str, Etymology]]) -> list[tuple[str, list[Etymology]]]:
    found: dict[str, dict[int, Etymology]] = {}
    for text, own in items:
        found.setdefault(text, {})[own.cogid] = own
    return [(text, list(found[text].values())) for text in sorted(found, key=alphabetical)]
