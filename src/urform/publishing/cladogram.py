"""The family tree as a drawing, cut into pages if it is tall."""

import io
import math

from urform.core.tree import Tree
from urform.formats.documents.fitting import width
from urform.formats.documents.model import TEXT_WIDTH, Drawing, Figure, Label

# In points.
_ROW, _STEP, _GAP, _NAME, _NOTE = 12.5, 16, 3, 9, 7.5
_ROWS_ON_A_PAGE = 46


def tree_block(tree: Tree, caption: str) -> Figure:
    return Figure(caption, _pages(_drawing(tree), len(tree.leaves)), _png, repr(tree))


def _drawing(tree: Tree) -> Drawing:
    """Languages stand in one column, and each branch is long enough for its name or support."""
    notes = [_note(tree, node) for node in range(len(tree))]
    lengths = [max(_STEP, _NOTE * width(text) + 2 * _GAP) for text in notes]
    ys, reach = [0.0] * len(tree), [0.0] * len(tree)
    for row, node in enumerate(tree.leaves.values()):
        ys[node] = (row + 0.5) * _ROW
    for node, children in enumerate(tree.children):
        if children:
            ys[node] = (ys[children[0]] + ys[children[-1]]) / 2
            reach[node] = max(reach[child] + lengths[child] for child in children)
    depth = reach[-1] + lengths[-1]
    whole = depth + _GAP + 1.1 * _NAME * max(map(width, tree.leaves))
    scale = min(1, (TEXT_WIDTH - 2) / whole)
    xs = [scale * (depth - own) for own in reach]
    lines, labels = [], []
    for node, (parent, children) in enumerate(zip(tree.parents, tree.children, strict=True)):
        left = xs[parent] if parent >= 0 else 0
        lines.append((left, ys[node], xs[node], ys[node]))
        if children:
            lines.append((xs[node], ys[children[0]], xs[node], ys[children[-1]]))
            labels += [Label(left + _GAP * scale, ys[node] - 2.5, notes[node], _NOTE * scale)] * bool(notes[node])
        else:
            labels.append(Label(xs[node] + _GAP, ys[node] + 2.5, tree.names[node], _NAME * scale))
    return Drawing(whole * scale, len(tree.leaves) * _ROW, lines, labels)


def _note(tree: Tree, node: int) -> str:
    support = "" if math.isnan(tree.supports[node]) else f"{100 * tree.supports[node]:.0f}"
    return f"{tree.names[node]} {support}".strip() if tree.children[node] else ""


def _pages(whole: Drawing, rows: int) -> list[Drawing]:
    height, pages = math.ceil(rows / math.ceil(rows / _ROWS_ON_A_PAGE)) * _ROW, []
    for top in (page * height for page in range(math.ceil(whole.height / height))):
        bottom = min(top + height, whole.height)
        lines = [
            (left, max(upper, top) - top, right, min(lower, bottom) - top)
            for left, upper, right, lower in whole.lines
            if upper <= bottom and lower > top
        ]
        labels = [label._replace(y=label.y - top) for label in whole.labels if top < label.y <= bottom]
        pages.append(Drawing(whole.width, bottom - top, lines, labels))
    return pages


def _png(page: Drawing) -> bytes:
    from urform.figures.style import drawing

    with drawing(page.width / 72, page.height / 72) as figure:
        figure.set_layout_engine("none")
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, page.width), ylim=(page.height, 0))
        axes.set_axis_off()
        xs = [x for left, _, right, _ in page.lines for x in (left, right, math.nan)]
        ys = [y for _, top, _, bottom in page.lines for y in (top, bottom, math.nan)]
        axes.plot(xs, ys, color="black", linewidth=0.6)
        for x, y, text, size in page.labels:
            axes.text(x, y, text, fontsize=0.92 * size, color="black", fontfamily="DejaVu Serif")
    figure.savefig(image := io.BytesIO(), format="png", dpi=300, pil_kwargs={"compress_level": 1})
    return image.getvalue()
