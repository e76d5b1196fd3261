from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cyclopts import Parameter

from urform.cli.donors import AS_IT_IS, FamilyReading
from urform.cli.options import Correspondences, Known, Output, Seed, TreeFile, Words
from urform.core.errors import InputError
from urform.core.progress import counted, listed, note

if TYPE_CHECKING:
    from urform.reconstruct import CmaSettings, Reconstruction


@Parameter(name="*", group="Options of --method cma")
@dataclass(frozen=True, kw_only=True)
class Cma:
    weights: str | None = None
    """Those that differ from the thesis's, as in `naturality=0.6,majority=0.4,biuniqueness=0,no-empty-node=0`."""
    matrix: Literal["asjp", "sca"] | None = None
    """The sound classes of the naturality matrix and of contexts; asjp by default."""
    context_classes: Path | None = None
    """A table of your own classes of context, with CLASS and SOUNDS."""
    one_sided_penalty: float | None = None
    """For a sound that another pattern has with the same neighbour on one side; 0.5 by default."""
    two_sided_penalty: float | None = None
    """The same for both sides; 1 by default."""
    shortlist: int | None = None
    """How many sounds that a column lacks are tried for it; 3 by default."""
    runs: int | None = None
    """Shuffled runs, of which the best is kept; 10 by default."""

    def settings(self) -> "CmaSettings":
        from urform.formats.naturality import read_context_classes
        from urform.reconstruct.settings import CmaSettings, parse_weights

        given = {name: value for name, value in vars(self).items() if value is not None and name != "weights"}
        if self.context_classes:
            given["context_classes"] = read_context_classes(self.context_classes)
        return CmaSettings(**given, **parse_weights(self.weights or ""))


_THESIS = Cma()


def command(
    words: Words,
    /,
    *,
    output: Output,
    tree: TreeFile = None,
    known: Known = None,
    correspondences: Correspondences = None,
    laws: Path | None = None,
    method: Literal["comparative", "cma", "oakes", "majority", "chains"] = "comparative",
    naturality: Path | None = None,
    rules: Path | None = None,
    phonemes: Path | None = None,
    questions: Path | None = None,
    sounds: Path | None = None,
    nodes: Path | None = None,
    chart: Path | None = None,
    seed: Seed = 0,
    cma: Cma = _THESIS,
    reading: FamilyReading = AS_IT_IS,
) -> None:
    """Reconstruct the proto-form of each cognate set, with its confidence and the next-best forms.

    Example: `urform reconstruct polynesian.tsv -o protoforms.tsv --chart inventory.svg`

    Args:
        laws: Sound laws of your own. The forms are chosen so that these derive the daughters.
        method: `comparative` is the most accurate, and the only one that learns from known forms.
        naturality: Your own matrix of how natural each change is, from 0 to 1; ancestors down the left.
        rules: Your own chains and tendencies, for `--method chains`.
        phonemes: Also write the table of the proto-phonemes and their reflexes.
        questions: Also write the open questions about them, to be answered for `--correspondences`.
        sounds: Also write a table of every proto-sound, with its reflexes and the evidence for and against.
        nodes: Also write a table of the forms at the inner nodes of the tree.
        chart: Also draw the proto-inventory, as .svg, .pdf or .png.
    """
    from urform.analysis.api import find_protoforms
    from urform.formats.naturality import read_naturality
    from urform.formats.output import output_files
    from urform.formats.tables import write_table
    from urform.reconstruct.evidence import Method

    _refuse_unused(method, {"cma": cma != _THESIS, "chains": rules is not None})
    if naturality and method in ("majority", "chains"):
        raise InputError(f"The method {method} takes no matrix of naturality.", "Leave out --naturality or --method.")
    chosen: str | Method = method
    if rules:
        from urform.reconstruct.published.chain_rules import read_chain_rules
        from urform.reconstruct.published.chains import chains_with

        chosen = chains_with(read_chain_rules(rules))
    inputs = [words, tree, correspondences, laws, naturality, rules, cma.context_classes]
    with output_files([output, phonemes, questions, sounds, nodes, chart], inputs) as drafts:
        found = find_protoforms(
            reading.read(words),
            tree=tree,
            known=known,
            laws=laws,
            correspondences=correspondences,
            method=chosen,
            naturality=read_naturality(naturality) if naturality else None,
            cma=cma.settings(),
            seed=seed,
        )
        tables = found.table, found.system.table, found.system.questions_table, found.sounds_table, found.nodes_table
        for path, table in zip((output, phonemes, questions, sounds, nodes), tables, strict=True):
            if path:
                write_table(drafts[path], table())
        if chart:
            from urform.figures.proto_inventory import inventory_figure
            from urform.figures.style import save_figure

            save_figure(inventory_figure(found), drafts[chart])
    _summarise(found, output)


def _refuse_unused(method: str, options_of: dict[str, bool]) -> None:
    for name, given in options_of.items():
        if given and name != method:
            raise InputError(
                f"An option of the method {name} was given, but the method is {method}.", f"Add --method {name}."
            )


def _summarise(found: "Reconstruction", output: Path) -> None:
    if not found.forms:
        note(f"No cognate set has two words, so there is nothing to reconstruct: {output}")
        return
    given = sum(form.known for form in found)
    measure = "DOCE" if found.method == "cma" else "confidence"
    kept = f", and kept {given:,} known" if given else ""
    note(f"Reconstructed {counted(len(found) - given, 'form')} (mean {measure} {found.confidence:.2g}){kept}: {output}")
    for question in found.system.questions[:3]:
        note(f"{question.text} ({counted(len(question.cogids), 'word')})")
    if found.suggestions:
        sets = (f"{cogid} ‘{found.concept(found.by_cogid[cogid])}’" for cogid in found.suggestions[:5])
        note(f"Your own forms for these sets would teach it most: {listed(sets)}. The column ASK ranks more.")
