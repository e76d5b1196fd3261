"""The one tree figure: a family, a dendrogram, a forest, or a cladogram with its changes."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from urform.core.tree import Tree
from urform.figures.fonts import FONT, family_for
from urform.figures.style import ACCENT, INK, MUTED, WARNING, drawing

# Sizes are in inches, and fonts in points.
_ROW, _LINE, _GAP, _MARGIN, _DEPTH, _TALLEST = 0.19, 0.125, 0.06, 0.15, 4.5, 300
_INDENT = 0.28  # room for the number at a node
_NAME_FONT, _LABEL_FONT = 9, 7
_MOST_LABELS = 40


def tree_figure(
    tree: Tree,
    *,
    title: str = "",
    caption: str = "",
    labels: Mapping[int, Sequence[str]] | None = None,
    marked: Collection[str] = (),
    colours: Mapping[str, str] | None = None,
    forest: bool = False,
) -> Figure:
    """The tree from left to right, with its supports and, where it has them, its branch lengths to scale.

    Args:
        labels: Lines of text for the branch above each node. Branches are then as long as their text needs.
        marked: The lines that stand out in red.
        colours: A colour for each leaf; a branch takes the colour that all its leaves share.
        forest: Leave out the root, so that its children stand unconnected.
    """
    lines = {node: _shortened(texts) for node, texts in (labels or {}).items() if texts}
    scaled = not lines and _has_lengths(tree)
    xs, scale = _scaled_positions(tree) if scaled else (_ranked_positions(tree, lines), 0.0)
    ys, depth = _rows(tree, lines)
    top, bottom = (0.4 if title else _MARGIN), _MARGIN + 0.35 * scaled + _LINE * 1.3 * len(caption.splitlines())
    widths = [xs[node] + _GAP + _width(name, _NAME_FONT) for name, node in tree.leaves.items()]
    widths += [_width(title, 11), *(_width(line, 8) for line in caption.splitlines())]
    width, height = max(widths) + 2 * _MARGIN, top + depth + bottom
    with drawing(width, min(height, _TALLEST)) as figure:
        figure.set_layout_engine("none")
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-_MARGIN, width - _MARGIN), ylim=(depth + bottom, -top))
        axes.set_axis_off()
        inks = _inks(tree, colours or {})
        _draw_branches(axes, tree, xs, ys, inks, forest)
        _draw_names(axes, tree, xs, ys, inks)
        for node, texts in lines.items():
            left = xs[tree.parents[node]] if node != tree.root else 0
            _draw_labels(axes, left + _INDENT, ys[node], texts, marked)
        if scaled:
            _draw_scale(axes, depth + 0.2, scale)
        axes.text(0, -0.15, title, fontsize=11)
        axes.text(0, depth + bottom - _MARGIN / 2, caption, fontsize=8, color=MUTED, va="bottom")
    return figure


def _shortened(texts: Sequence[str]) -> list[str]:
    extra = len(texts) - _MOST_LABELS
    return [*texts[:_MOST_LABELS], f"and {extra} more"] if extra > 1 else list(texts)


def _has_lengths(tree: Tree) -> bool:
    return sum(tree.lengths[:-1]) > 0  # false where any is NaN


def _scaled_positions(tree: Tree) -> tuple[np.ndarray, float]:
    """Each node's distance from the left, and the inches per unit of length."""
    xs = np.zeros(len(tree))
    for node in reversed(range(tree.root)):
        xs[node] = xs[tree.parents[node]] + max(tree.lengths[node], 0)
    return _GAP + xs * _DEPTH / xs.max(), _DEPTH / xs.max()


def _ranked_positions(tree: Tree, lines: Mapping[int, Sequence[str]]) -> np.ndarray:
    """Leaves in one column, and every branch long enough for what is written on it."""
    needs = [
        _INDENT + _GAP + max((_width(text, _LABEL_FONT) for text in lines.get(n, ())), default=0)
        for n in range(len(tree))
    ]
    reach = np.zeros(len(tree))
    for node, parent in enumerate(tree.parents[:-1]):
        reach[parent] = max(reach[parent], reach[node] + needs[node])
    return needs[-1] + reach[-1] - reach


def _rows(tree: Tree, lines: Mapping[int, Sequence[str]]) -> tuple[np.ndarray, float]:
    """Each node's distance from the top, and the whole height. A subtree has a band to itself, labels included."""
    above, below, ys = np.zeros((3, len(tree)))
    for node, children in enumerate(tree.children):
        if children:
            members = list(children)
            ends = np.cumsum(above[members] + below[members])
            centres = ends - below[members]
            above[node] = (centres[0] + centres[-1]) / 2
            below[node], ys[members] = ends[-1] - above[node], centres - above[node]
        count = len(lines.get(node, ()))
        above[node] = max(above[node], _ROW / 2, math.ceil(count / 2) * _LINE + 0.08)
        below[node] = max(below[node], _ROW / 2, count // 2 * _LINE + 0.08)
    ys[-1] = above[-1]
    for node in reversed(range(tree.root)):
        ys[node] += ys[tree.parents[node]]
    return ys, above[-1] + below[-1]


def _inks(tree: Tree, colours: Mapping[str, str]) -> list[str]:
    inks: list[str] = []
    for name, children in zip(tree.names, tree.children, strict=True):
        shared = {inks[child] for child in children} or {colours.get(name, INK)}
        inks.append(shared.pop() if len(shared) == 1 else INK)
    return inks


def _draw_branches(axes: Axes, tree: Tree, xs: np.ndarray, ys: np.ndarray, inks: list[str], forest: bool) -> None:
    paths, colours = [], []
    for node, parent in enumerate(tree.parents):
        if not (forest and tree.root in (node, parent)):
            left = xs[parent] if parent >= 0 else 0
            paths.append([(left, ys[parent]), (left, ys[node]), (xs[node], ys[node])])
            colours.append(inks[node])
    axes.add_collection(LineCollection(paths, colors=colours, linewidths=0.9), autolim=False)


def _draw_names(axes: Axes, tree: Tree, xs: np.ndarray, ys: np.ndarray, inks: list[str]) -> None:
    for node, name in enumerate(tree.names):
        x, y = xs[node], ys[node]
        if not tree.children[node]:
            axes.text(x + _GAP, y, name, fontsize=_NAME_FONT, color=inks[node], va="center_baseline")
            continue
        support = "" if math.isnan(tree.supports[node]) else f"{100 * tree.supports[node]:.0f}"
        if text := f"{name} {support}".strip():
            paper = {"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 0.3}
            axes.text(x + _GAP / 2, y, text, fontsize=6.5, color=ACCENT, va="center_baseline", bbox=paper)


def _draw_labels(axes: Axes, x: float, y: float, texts: Sequence[str], marked: Collection[str]) -> None:
    for row, text in enumerate(texts, -math.ceil(len(texts) / 2)):
        colour = WARNING if text in marked else ACCENT
        axes.text(x, y + (row + 0.5) * _LINE, text, fontsize=_LABEL_FONT, color=colour, va="center_baseline")


def _draw_scale(axes: Axes, y: float, inches_per_unit: float) -> None:
    power = 10 ** math.floor(math.log10(1 / inches_per_unit))
    length = max(step * power for step in (1, 2, 5) if step == 1 or step * power * inches_per_unit <= 1)
    axes.plot([_GAP, _GAP + length * inches_per_unit], [y, y], color=MUTED, linewidth=0.9)
    axes.text(2 * _GAP + length * inches_per_unit, y, f"{length:g}", fontsize=8, color=MUTED, va="center_baseline")


def _width(text: str, size: float) -> float:
    return sum(map(_advance, text)) * size / 72


@cache
def _advance(letter: str) -> float:
    """A letter's width in ems."""
    if family_for(letter) != FONT:
        return 1.0

    def measure(text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, FontProperties(family=[FONT], size=1), False)[0]

    return 1.03 * (measure(f"|{letter}|") - measure("||"))
