"""Figures of languages compared by their raw text."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch

from urform.core.scaling import smacof
from urform.figures.style import ACCENT, INK, WARNING, drawing
from urform.texts.corpora import CorpusComparison

_LINKS: dict[frozenset[str], tuple[str, str, Any]] = {
    frozenset(["CCD", "PDC"]): ("both measures", INK, "-"),
    frozenset(["CCD"]): ("cognate coverage only", ACCENT, "--"),
    frozenset(["PDC"]): ("phonetic distance only", WARNING, ":"),
}
_ROOM = 0.35  # added to every distance, so that the closest languages' names do not overlap
_PAIRS_SHOWN = 8


def plot_neighbours(comparison: CorpusComparison) -> Figure:
    """Each language joined to its two nearest by the two measures of cognates."""
    matrix = comparison.mean.matrix
    points = dict(zip(comparison.names, smacof(matrix + _ROOM * (1 - np.eye(len(matrix)))), strict=True))
    links: dict[tuple[str, ...], set[str]] = {}
    for measure, name, neighbour, _ in comparison.neighbours().rows:
        if measure != "SCE":
            links.setdefault(tuple(sorted((name, neighbour))), set()).add(measure)
    side = max(5.0, 1.6 * len(points) ** 0.5)
    with drawing(1.4 * side, side) as figure:
        axes = figure.add_subplot(title="Each language and its two nearest", aspect="equal")
        for (a, b), measures in links.items():
            _, colour, style = _LINKS[frozenset(measures)]
            line: Any = {"color": colour, "linestyle": style, "linewidth": 1.3, "arrowstyle": "-"}
            # Bowed, so that a link passes by a language that lies between its ends.
            axes.add_patch(FancyArrowPatch(tuple(points[a]), tuple(points[b]), connectionstyle="arc3,rad=0.15", **line))
        axes.plot(*zip(*points.values(), strict=True), linestyle="")
        for name, (x, y) in points.items():
            axes.text(x, y, name, ha="center", va="center", bbox={"boxstyle": "round", "fc": "white", "ec": INK})
        axes.margins(0.1)
        axes.set_axis_off()
        keys = [Line2D([], [], label=label, color=colour, linestyle=style) for label, colour, style in _LINKS.values()]
        figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return figure


def plot_list_sizes(comparison: CorpusComparison) -> Figure:
    """Cognate coverage against the size of the lists, for the closest pairs."""
    sizes, rows = list(comparison.by_size), sorted(comparison.sizes().rows, key=lambda row: row[-1])[:_PAIRS_SHOWN]
    with drawing(7, 4) as figure:
        axes = figure.add_subplot(title="The effect of list size on the closest pairs", xscale="log")
        lines = [axes.plot(sizes, row[2:], marker="o", markersize=3)[0] for row in reversed(rows)]
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.minorticks_off()
        axes.set(xlabel="Commonest words compared", ylabel="Cognate coverage distance")
        figure.legend(lines, [f" {a} – {b}" for a, b, *_ in reversed(rows)], loc="outside right center")
    return figure
