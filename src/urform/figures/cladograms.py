"""A most parsimonious tree with its changes."""

from matplotlib.figure import Figure

from urform.figures.trees import tree_figure
from urform.trees import Cladogram


def cladogram_figure(cladogram: Cladogram) -> Figure:
    """Each change on its branch: first those that happened once, then, in red, the parallel ones."""
    changes = sorted(cladogram.history.changes, key=lambda change: change.origins > 1)
    labels: dict[int, list[str]] = {}
    for change in changes:
        labels.setdefault(change.node, []).append(str(change))
    caption = "Blue changes happened once; red ones on several branches."
    if len(cladogram.trees) > 1:
        caption += "\nThe first of the shortest trees is shown. Numbers are the percentage of them that have a branch."
    parallel = {str(change) for change in changes if change.origins > 1}
    return tree_figure(cladogram.tree, title=cladogram.summary(), caption=caption, labels=labels, marked=parallel)
