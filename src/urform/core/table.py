"""Results as tables: what writers take, what Jupyter shows and what becomes a data frame."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from urform.core.errors import InputError, import_extra
from urform.core.progress import listed
from urform.core.views import notebook_html, paragraphs, table_html, table_text


class Tabular:
    """Gives a result that defines `table` its views and its data frame. A `summary`, if it has one, heads the views."""

    def __init_subclass__(cls) -> None:
        # `dataclass` keeps a `__repr__` that the class itself has. Its own would print every array of a result.
        cls.__repr__ = cls.__repr__  # type: ignore[method-assign]

    def table(self) -> "Table":
        raise TypeError(f"{type(self).__name__} defines no table")

    def to_frame(self) -> Any:
        """The table as a pandas data frame. In a column of numbers, an empty cell is NaN."""
        table = self.table()
        columns = map(_with_missing_numbers, zip(*table.rows, strict=True))
        frame = import_extra("pandas", "frames").DataFrame(dict(enumerate(columns)), columns=range(len(table.header)))
        return frame.set_axis(list(table.header), axis="columns")

    def __repr__(self) -> str:
        table = self.table()
        return f"{self._heading()}\n{table_text(table.header, table.rows)}"

    def _repr_html_(self) -> str:
        table = self.table()
        return notebook_html(paragraphs(self._heading().splitlines()), table_html(table.header, table.rows))

    def _heading(self) -> str:
        return type(self).__name__ + (f": {self.summary()}" if hasattr(self, "summary") else "")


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
        if name not in self.header:
            raise InputError(f"The table has no column {name}.", f"It has {listed(self.header, 20)}.")
        index = self.header.index(name)
        return [row[index] for row in self.rows]


def cell_text(cell: object) -> str:
    """A value as it is written: floats to six significant digits, and nothing for None or NaN."""
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.6g}"
    return "" if cell is None else str(cell)


def cells_as_text(cells: Iterable[object]) -> tuple[str, ...]:
    """A list, an array or a pandas column as text in full, with nothing for what is missing."""
    column: Any = cells
    if hasattr(column, "to_numpy"):
        column = column.to_numpy(dtype=object, na_value=None)
    plain = column.tolist() if hasattr(column, "tolist") else column
    return tuple([cell if type(cell) is str else "" if cell is None or cell != cell else str(cell) for cell in plain])


def _with_missing_numbers(cells: Sequence[object]) -> Sequence[object]:
    if all(isinstance(cell, Real) or cell in ("", None) for cell in cells) and any(isinstance(c, Real) for c in cells):
        return [None if cell == "" else cell for cell in cells]
    return cells
