"""The reconstructed sounds as a chart: consonants by manner and place, vowels by height and backness."""

from collections import defaultdict
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from urform.figures.style import INK, MUTED, RULE, WARNING, drawing
from urform.reconstruct import Reconstruction
from urform.sounds.inventory_chart import inventory_charts

_SOUND, _LINE, _LEAST_COLUMN, _LABELS = 0.42, 0.42, 0.95, 1.0  # inches
_PER_LINE, _OTHERS_PER_LINE, _DOUBTFUL = 3, 12, 0.5

_Entry = tuple[str, int, float]  # a sound, its count, and its mean probability
_Cells = dict[tuple[str, str], list[_Entry]]


def inventory_figure(found: Reconstruction) -> Figure:
    """Each sound stands over its count. It is red if it is, on average, less likely right than wrong."""
    chances = defaultdict(list)
    for column in (column for form in found for column in form.columns):
        for token in column.sound.split():
            chances[token].append(column.probability)
    counts = found.inventory()
    sure = {token: sum(own) / len(own) for token, own in chances.items() if found.method != "cma"}
    grids = [
        _Grid({at: [(t, counts[t], sure.get(t, 1.0)) for t in own] for at, own in cells.items()}, rows, columns)
        for rows, columns, cells in inventory_charts(token for token, _ in counts.most_common())
    ]
    width, height = (
        max((grid.width for grid in grids), default=0) + 0.1,
        sum(grid.height + 0.15 for grid in grids) + 0.3,
    )
    with drawing(max(width, 4.5), height + 0.45) as figure:
        page = figure.add_subplot(xlim=(0, max(width, 4.5)), ylim=(height, 0))
        page.set_axis_off()
        page.set_title(f"Proto-inventory, from {len(found):,} forms")
        top = 0.0
        for grid in grids:
            grid.draw(page, top)
            top += grid.height + 0.15
        page.text(0, top + 0.1, "Under each sound, how often it occurs. Red: mostly doubtful.", color=MUTED, size=8)
    return figure


class _Grid:
    def __init__(self, cells: _Cells, rows: Sequence[str], columns: Sequence[str]) -> None:
        self.cells, self.per_line = cells, _PER_LINE if len(columns) > 1 else _OTHERS_PER_LINE
        fullest = [
            {name: max(len(own) for cell, own in cells.items() if cell[side] == name) for name in names}
            for side, names in enumerate((rows, columns))
        ]
        self.rows = {name: _LINE * -(-count // self.per_line) for name, count in fullest[0].items()}
        self.columns = {
            name: max(_SOUND * min(count, self.per_line) + 0.15, _LEAST_COLUMN) for name, count in fullest[1].items()
        }
        self.width, self.height = _LABELS + sum(self.columns.values()), 0.25 + sum(self.rows.values())

    def draw(self, page: Axes, top: float) -> None:
        lefts, left = {}, _LABELS
        for name, width in self.columns.items():
            page.text(left + 0.1, top + 0.17, name, color=MUTED, size=8)
            lefts[name], left = left, left + width
        top += 0.25
        for row, height in self.rows.items():
            page.plot([0, self.width], [top, top], color=RULE, linewidth=0.8)
            page.text(0, top + 0.22, row, color=MUTED, size=8)
            for column, left in lefts.items():
                for index, (token, count, chance) in enumerate(self.cells.get((row, column), ())):
                    x, y = left + 0.25 + _SOUND * (index % self.per_line), top + _LINE * (index // self.per_line)
                    page.text(x, y + 0.22, token, size=12, ha="center", color=WARNING if chance < _DOUBTFUL else INK)
                    page.text(x, y + 0.37, f"{count:,}", size=6.5, ha="center", color=MUTED)
            top += height
