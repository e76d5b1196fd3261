from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from urform.cli.donors import AS_IT_IS, FamilyReading
from urform.cli.options import Known, Output, Seed, Words
from urform.core.errors import InputError
from urform.core.names import names_in
from urform.core.progress import counted, listed, note

if TYPE_CHECKING:
    from urform.core.distances import Distances
    from urform.core.tree import Tree


def command(
    words: Words,
    /,
    *,
    output: Output,
    method: Literal["nj", "upgma", "parsimony"] = "nj",
    evidence: Literal["both", "cognates", "sounds"] = "both",
    bootstrap: int = 0,
    root: Literal["mergers", "clock", "direction"] = "mergers",
    outgroup: str = "",
    fit: Annotated[Path | None, Parameter(name="--tree")] = None,
    figure: Path | None = None,
    distances: Path | None = None,
    known: Known = None,
    seed: Seed = 0,
    reading: FamilyReading = AS_IT_IS,
) -> None:
    """Infer a family tree, and write it as Newick (.nwk), NEXUS (.nex) or a figure.

    Example: `urform tree polynesian.tsv -o tree.nwk --bootstrap 100 --figure tree.svg`

    Args:
        method: Neighbour joining, UPGMA, or parsimony.
        evidence: Which cognates the languages share, how their sounds have changed, or both.
        bootstrap: Give each branch the share of so many resampled lists that have it.
        root: Root where sounds merge least often, where all languages are about equally far, or where the sound laws
            need the fewest changes.
        outgroup: Root beside these languages instead, parted by commas.
        fit: Infer nothing, but fit this Newick tree to the list's languages.
        figure: Also draw the tree to this .svg, .pdf or .png file.
        distances: Also write the languages' distances: as .nex for SplitsTree, or as a table.
    """
    from urform.analysis.classification import with_classification
    from urform.analysis.steps import tree_of, with_cognacy
    from urform.analysis.study import Study
    from urform.formats.output import output_files
    from urform.report.saving import write_tree
    from urform.trees import find_isolates
    from urform.trees.lexical import graded_distances

    if fit and (bootstrap or outgroup or root != "mergers" or method != "nj"):
        raise InputError("--tree keeps the given tree and its root.", "Leave out the options that infer a tree.")
    with output_files([output, figure, distances], [words, fit]) as drafts:
        study = Study.of(reading.read(words), known=known, tree=fit)
        options = "both" if fit else evidence, root, tuple(names_in(outgroup)), bootstrap, seed
        tree = tree_of(study := with_classification(study, method, *options))
        write_tree(tree, drafts[output])
        if figure:
            _draw(tree, drafts[figure])
        if distances:
            _write_distances(
                graded_distances(study.daughters, with_cognacy(study).cognacy, evidence), drafts[distances]
            )
    for isolate in find_isolates(study.daughters):
        note(str(isolate))
    branches = " | ".join(listed(sorted(tree.clades[child]), 4) for child in tree.children[tree.root])
    note(f"A tree of {counted(len(tree.leaves), 'language')}. Its first split: {branches}.")


def _draw(tree: "Tree", path: Path) -> None:
    from urform.figures.results import draw
    from urform.figures.style import save_figure

    save_figure(draw(tree), path)


def _write_distances(distances: "Distances", path: Path) -> None:
    from dataclasses import replace

    from urform.formats.nexus import distances_nexus
    from urform.formats.output import write_text
    from urform.formats.tables import write_table
    from urform.formats.wordlists import NEXUS_EXTENSIONS
    from urform.trees.joining import filled

    if path.suffix.lower() in NEXUS_EXTENSIONS:  # a network needs every distance
        write_text(path, distances_nexus(replace(distances, matrix=filled(distances.matrix))))
    else:
        write_table(path, distances)
