from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from urform.cli.options import Output, Seed, Words
from urform.cli.reading import AS_IT_IS, Reading
from urform.core.errors import InputError
from urform.core.names import names_in
from urform.core.progress import counted, listed, note

if TYPE_CHECKING:
    from urform.trees import Forest

_DOUBTS_SHOWN = 8


def command(
    words: Words,
    /,
    *,
    output: Output,
    group: str = "",
    against: str = "",
    metric: Literal[
        "prior", "c1-place", "p1-place", "c1-dolg", "p1-dolg", "p1-voice", "dolg-seq", "dolg-cross"
    ] = "prior",
    concepts: int = 100,
    rearrangements: int = 100_000,
    alpha: float = 0.05,
    no_guard: bool = False,
    no_correction: bool = False,
    evidence: Annotated[Path | None, Parameter(name=["--evidence", "--details"])] = None,
    seed: Seed = 0,
    reading: Reading = AS_IT_IS,
) -> None:
    """Test whether languages are related, and group those that have a significant tie.

    Example: `urform related polynesian.tsv -o groups.tsv --evidence related`

    Args:
        group: Make one test only, of these languages or families, parted by commas, against those of --against.
        against: The other side of that test; by default all other languages.
        metric: How words are compared: by Urform's own prior, or by one of Kessler's seven metrics.
        concepts: How many of the most suitable concepts a comparison uses.
        rearrangements: How often the meanings are shuffled.
        alpha: The level of significance.
        no_guard: Keep grammatical, imitative and repeated words, and shuffle across word classes.
        no_correction: Do not allow for the number of tests.
        evidence: A folder for the heat map, the forest, every test, and the concepts behind each tie.
    """
    from urform.formats.output import output_file, output_folder
    from urform.formats.tables import write_table
    from urform.trees import Design, compare_groups, find_relatives

    design = Design(metric, concepts, rearrangements, not no_guard, not no_correction, alpha, seed)
    if against and not group:
        raise InputError("--against is one side of a test.", "Name the other with --group.")
    evidence_folder = output_folder(evidence, [words]) if evidence else nullcontext()
    with output_file(output, [words]) as draft, evidence_folder as folder:
        data = reading.read(words)
        if group:
            tie = compare_groups(data, names_in(group), names_in(against) or None, design)
            write_table(draft, tie)
            if folder:
                write_table(folder / "concepts.tsv", tie.concept_table())
            note(f"{tie.summary()}.{tie.support()}")
            return
        forest = find_relatives(data, design)
        write_table(draft, forest)
        if folder:
            _write_evidence(forest, folder)
    note(f"{counted(len(forest.groups), 'group')}:")
    for number, members in enumerate(forest.groups, 1):
        note(f"  {number}. {listed(members, 12)}")
    doubts = [link for link in forest.links if link.doubtful]
    for link in doubts[:_DOUBTS_SHOWN]:
        note(link.summary())
    if len(doubts) > _DOUBTS_SHOWN:
        note(f"{counted(len(doubts) - _DOUBTS_SHOWN, 'more weak tie')}: --evidence lists them all.")


def _write_evidence(forest: "Forest", folder: Path) -> None:
    from urform.figures.relatedness import forest_figure, heat_map
    from urform.figures.style import save_figure
    from urform.formats.tables import write_table

    write_table(folder / "links.tsv", forest.link_table())
    write_table(folder / "pairs.tsv", forest.pair_table())
    write_table(folder / "ranking.tsv", forest.screening.ranking_table())
    write_table(folder / "left_out.tsv", forest.screening)
    save_figure(forest_figure(forest), folder / "forest.svg")
    save_figure(heat_map(forest), folder / "heat_map.svg")
