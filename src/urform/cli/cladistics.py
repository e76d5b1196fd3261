from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from urform.cli.options import Known, OutputFolder, Seed
from urform.cli.reading import AS_IT_IS, Reading
from urform.core.errors import InputError
from urform.core.names import names_in
from urform.core.progress import note

if TYPE_CHECKING:
    from urform.trees import Cladogram


def command(
    characters: Annotated[Path, Parameter(help="Characters, typed or in a table or NEXUS file; or a word list.")],
    /,
    *,
    output: OutputFolder,
    changes: Path | None = None,
    model: Literal["directed", "sankoff", "fitch"] = "directed",
    tree: Path | None = None,
    replicates: int = 100,
    most_trees: int = 1000,
    reweight: bool = False,
    outgroup: str = "",
    figure: Literal["svg", "pdf", "png", "none"] = "svg",
    evidence: Literal["sounds", "cognates", "both"] = "sounds",
    known: Known = None,
    seed: Seed = 0,
    reading: Reading = AS_IT_IS,
) -> None:
    """Find the shortest trees for characters with a direction of change, and the changes on each branch.

    Example: `urform cladistics polynesian_characters.txt -o cladistics`

    Args:
        changes: For a table of characters, a second table of the changes that each allows.
        model: Keep the changes' direction, allow them both ways (sankoff), or allow any change in one step (fitch).
        tree: Do not search, but account for the characters on this Newick tree.
        replicates: How many random orders of the languages the search starts from.
        most_trees: The most equally short trees to keep.
        reweight: Weigh each character by how well it fits, and search again until the weights settle.
        outgroup: For characters with no direction, root beside these languages, parted by commas.
        figure: The format of the figures.
        evidence: For a word list, what becomes characters: its sound laws, its cognate sets, or both.
    """
    from urform.formats.characters import holds_words, read_characters
    from urform.formats.newick import read_tree
    from urform.formats.output import output_folder
    from urform.trees import Search, cladogram_of, find_cladogram, under_model

    search = Search(replicates, most_trees, seed)
    if tree and (reweight or outgroup):
        raise InputError("--tree takes the tree and the weights as they are.", "Leave out --reweight and --outgroup.")
    with output_folder(output, [characters, changes, tree]) as drafts:
        if not changes and (known or reading != AS_IT_IS or holds_words(characters)):
            from urform.analysis.classification import find_characters
            from urform.analysis.study import Study

            matrix = find_characters(Study.of(reading.read(characters), known=known), evidence)
        else:
            matrix = read_characters(characters, changes)
        matrix = under_model(matrix, model)
        note(f"{matrix.summary()}.")
        if tree:
            cladogram = cladogram_of(matrix, read_tree(tree))
        else:
            cladogram = find_cladogram(matrix, search=search, reweight=reweight, outgroup=names_in(outgroup))
        _write_files(cladogram, drafts)
        if figure != "none":
            _draw(cladogram, drafts, figure)
    note(cladogram.summary())


def _write_files(cladogram: "Cladogram", folder: Path) -> None:
    from urform.formats.characters import write_characters
    from urform.formats.characters.nexus import fits_nexus
    from urform.formats.newick import newick_text, write_tree
    from urform.formats.output import write_text
    from urform.formats.tables import write_table
    from urform.trees import factored

    write_tree(cladogram.tree, folder / "tree.nwk")
    write_text(folder / "all_trees.nwk", "".join(newick_text(tree) + "\n" for tree in cladogram.trees))
    write_tree(cladogram.strict_consensus, folder / "strict_consensus.nwk")
    write_tree(cladogram.majority_consensus, folder / "majority_consensus.nwk")
    write_table(folder / "changes.tsv", cladogram)
    write_table(folder / "ancestors.tsv", cladogram.history.ancestors())
    write_table(folder / "indices.tsv", cladogram.fit)
    write_table(folder / "parallels.tsv", cladogram.parallels)
    write_characters(cladogram.matrix, folder / "matrix.tsv")
    if fits_nexus(cladogram.matrix):
        write_characters(cladogram.matrix, folder / "matrix.nex", cladogram.trees)
        write_characters(factored(cladogram.matrix), folder / "factored.nex")
    else:
        note("A character has more states than NEXUS has symbols, so no NEXUS file is written.")


def _draw(cladogram: "Cladogram", folder: Path, extension: str) -> None:
    from urform.figures.cladograms import cladogram_figure
    from urform.figures.style import save_figure
    from urform.figures.trees import tree_figure

    save_figure(cladogram_figure(cladogram), folder / f"changes.{extension}")
    save_figure(tree_figure(cladogram.strict_consensus, title="Strict consensus"), folder / f"consensus.{extension}")
