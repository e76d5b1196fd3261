"""The languages, with their sources, and their tree."""

from collections import Counter
from collections.abc import Iterator

from urform.analysis.etymologies import alphabetical
from urform.core.progress import counted
from urform.formats.bibtex import references_in
from urform.formats.documents.model import Block, Cell, Grid, Paragraph, form, gloss
from urform.publishing.cladogram import tree_block
from urform.publishing.entries import remarks
from urform.publishing.manuscript import Manuscript


def languages(paper: Manuscript) -> Iterator[Block]:
    analysis, names = paper.analysis, paper.names
    words, tree = analysis.words, analysis.tree
    sources: dict[str, set[str]] = {name: set() for name in words.doculects}
    for name, cell in set(zip(words["DOCULECT"], words.get("SOURCE"), strict=True)):
        sources[name].update(paper.bibliography.name(source) for source, _ in references_in(cell))
    sizes, codes = Counter(words["DOCULECT"]), dict(zip(words["DOCULECT"], words.get("GLOTTOCODE"), strict=True))
    listed = [*tree.leaves, *(name for name in words.doculects if name not in tree.leaves)]
    nodes = [names.subgroup_of.get(name, tree.root) for name in listed]
    columns: dict[str, list[Cell]] = {
        "Language": [*listed],
        "Abbreviation": [names.short.get(name, "") for name in listed],
        "Glottocode": [codes[name] for name in listed],
        "Subgroup": ["" if node == tree.root else tree.label(node) for node in nodes],
        "Words": [sizes[name] for name in listed],
        "Sources": ["; ".join(sorted(sources[name], key=alphabetical)) for name in listed],
    }
    yield Paragraph(f"The data are {analysis.study.daughters.summary()}. " + " ".join(map(str, analysis.isolates)))
    yield filled_grid(columns, "The languages.")
    caption = "The tree, " + ("as inferred from the words." if analysis.study.decided_tree is None else "as given.")
    caption += " Numbers are each branch’s support in percent." * any(support >= 0 for support in tree.supports)
    if any(children and not tree.names[node] for node, children in enumerate(tree.children[:-1])):
        caption += " A subgroup with no name is called after its first and last language."
    yield tree_block(tree, caption)


def loans(paper: Manuscript) -> Iterator[Block]:
    found = sorted(
        {reflex._replace(morpheme="") for reflex in paper.reflexes if reflex.loan},
        key=lambda own: (paper.names.tree.leaves.get(own.language, -1), alphabetical(own.form), own),
    )
    if found:
        columns: dict[str, list[Cell]] = {
            "Language": [own.language for own in found],
            "Word": [form(own.form) for own in found],
            "Meaning": [gloss(own.gloss) for own in found],
            "Remarks": [remarks(own) for own in found],
            "Source": [paper.bibliography.cite(own.source) for own in found],
        }
        yield filled_grid(columns, f"{counted(len(found), 'word')} taken to be borrowed.")


def filled_grid(columns: dict[str, list[Cell]], caption: str = "") -> Grid:
    """Without the columns that are empty."""
    kept = {name: cells for name, cells in columns.items() if any(cells)}
    return Grid(list(kept), list(zip(*kept.values(), strict=True)), caption)
