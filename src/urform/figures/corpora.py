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
_BOWS = np.array([0, 0.15, -0.15, 0.3, -0.3, 0.45, -0.45, 0.6, -0.6])


def plot_neighbours(comparison: CorpusComparison) -> Figure:
    """Each language joined to its two nearest by the two measures of cognates."""
    matrix = comparison.mean.matrix
    points = dict(zip(comparison.names, smacof(matrix + _ROOM * (1 - np.eye(len(matrix)))), strict=True))
    links: dict[tuple[str, ...], set[str]] = {}
    for measure, name, neighbour, _ in comparison.neighbours().rows:
        if measure != "SCE":
            links.setdefault(tuple(sorted((name, neighbour))), set()).add(measure)
    side = max(5.0, 1.6 * len(points) ** 0.5)
    inch = np.ptp(np.array(list(points.values())), axis=0).max() / side
    half_label = inch * np.array([0.15 + 0.045 * max(map(len, points)), 0.25])
    with drawing(1.4 * side, side) as figure:
        axes = figure.add_subplot(title="Each language and its two nearest", aspect="equal")
        for (a, b), measures in links.items():
            _, colour, style = _LINKS[frozenset(measures)]
            line: Any = {"color": colour, "linestyle": style, "linewidth": 1.3, "arrowstyle": "-"}
            others = np.array([point for name, point in points.items() if name not in (a, b)])
            line["connectionstyle"] = f"arc3,rad={clearest_bow(points[a], points[b], others, half_label)}"
            axes.add_patch(FancyArrowPatch(tuple(points[a]), tuple(points[b]), **line))
        axes.plot(*zip(*points.values(), strict=True), linestyle="")
        for name, (x, y) in points.items():
            axes.text(x, y, name, ha="center", va="center", bbox={"boxstyle": "round", "fc": "white", "ec": INK})
        axes.margins(0.1)
        axes.set_axis_off()
        keys = [Line2D([], [], label=label, color=colour, linestyle=style) for label, colour, style in _LINKS.values()]
        figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return figure


def clearest_bow(start: np.ndarray, end: np.ndarray, labels: np.ndarray, half_label: np.ndarray) -> float:
    """The least bend of a link that passes by all these labels, or else the one that comes closest to doing so."""
    (across, up), along = end - start, np.linspace(0, 1, 41)[:, None]
    curves = start + along * (end - start) + 2 * along * (1 - along) * _BOWS[:, None, None] * np.array([up, -across])
    clearance = (np.abs(curves[:, :, None] - labels) / half_label).max(axis=3).min(axis=(1, 2))
    return float(_BOWS[np.minimum(clearance, 1).argmax()])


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
