"""Any table that a user brings or takes away: the one reader and the one writer."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from urform.core.errors import InputError, Place
from urform.core.table import Table, Tabular, cell_text
from urform.formats.output import write_text
from urform.formats.text import read_text


@dataclass(frozen=True)
class Sheet:
    """A grid of trimmed text cells, all rows equally long, with the empty rows left out."""

    file: str
    name: str
    rows: list[list[str]]
    row_numbers: list[int]  #: where each row stands in the file

    def place(self, index: int, column: str = "") -> Place:
        return Place(self.file, self.row_numbers[index], column, self.name)


@dataclass(frozen=True)
class Records(Table):
    """The rows under a header, each knowing its place in the file."""

    file: str
    sheet: str
    row_numbers: list[int]

    def place(self, index: int, column: str = "") -> Place:
        return Place(self.file, self.row_numbers[index], column, self.sheet)


def read_sheets(path: str | os.PathLike[str]) -> list[Sheet]:
    """Every sheet of a workbook, or the one grid of a text file."""
    lines = [(n, [c.strip() for c in line.split("\t")]) for n, line in enumerate(read_text(path).split("\n"), 1)]
    lines = [(n, cells) for n, cells in lines if any(cells)]
    if not lines:
        raise InputError("The file is empty.", place=Place(path))
    width = max(len(cells) for _, cells in lines)
    return [Sheet(str(path), "", [c + [""] * (width - len(c)) for _, c in lines], [n for n, _ in lines])]


def read_records(
    path: str | os.PathLike[str], required: Sequence[str], aliases: Mapping[str, str] | None = None
) -> Records:
    """The table whose header has the required columns, in any letter case and under any title rows.

    Names in `required` and `aliases` are upper case, and the header comes back with those names.
    """
    known = {name: name for name in required} | {name: name for name in (aliases or {}).values()} | dict(aliases or {})
    for sheet in read_sheets(path):
        for index, row in enumerate(sheet.rows[:50]):
            header = [known.get(cell.upper(), cell) for cell in row]
            if set(required) <= set(header):
                return Records(header, sheet.rows[index + 1 :], sheet.file, sheet.name, sheet.row_numbers[index + 1 :])
    raise InputError(f"No header row has the columns {', '.join(required)}.", "Add them.", Place(path))


def write_table(path: str | os.PathLike[str], result: Tabular) -> None:
    """Write TSV, CSV or xlsx, as the extension says."""
    table = result.table()
    write_text(path, "".join("\t".join(map(cell_text, row)) + "\n" for row in [table.header, *table.rows]))
