"""Results as tables: what writers take, what Jupyter shows and what becomes a data frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from urform.core.errors import import_extra

_ROWS_SHOWN = 20


class Tabular:
    """Gives a result that defines `table` its view in Jupyter and its data frame."""

    def table(self) -> "Table":
        raise TypeError(f"{type(self).__name__} defines no table")

    def to_frame(self) -> Any:
        """The table as a pandas data frame."""
        table = self.table()
        return import_extra("pandas", "frames").DataFrame(list(table.rows), columns=list(table.header))

    def _repr_html_(self) -> str:
        table = self.table()

        def line(cells: Sequence[object], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell_text(cell))}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(line(row, "td") for row in table.rows[:_ROWS_SHOWN])
        return f"<table>{line(table.header, 'th')}{body}</table><p>{len(table.rows):,} rows</p>"


@dataclass(frozen=True)
class Table(Tabular):
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def table(self) -> "Table":
        return self

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.header, row, strict=True)) for row in self.rows)

    def column(self, name: str) -> list[Any]:
        index = self.header.index(name)
        return [row[index] for row in self.rows]


def cell_text(cell: object) -> str:
    """A value as it is written: floats to six significant digits, and nothing for None or NaN."""
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.6g}"
    return "" if cell is None else str(cell)
