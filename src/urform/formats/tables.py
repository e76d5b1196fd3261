"""Any table that a user brings or takes away: the one reader and the one writer."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from urform.core.errors import InputError, OutputError, Place
from urform.core.progress import listed
from urform.core.table import Table, Tabular
from urform.formats.conversions import DataFrame, FilePath, as_path, refusal
from urform.formats.delimited import csv_text, split_rows, tsv_text
from urform.formats.documents.model import Grid
from urform.formats.documents.writing import TYPESET_EXTENSIONS, write_grid
from urform.formats.frames import Frame, is_pandas, table_of
from urform.formats.output import output_file, write_text
from urform.formats.text import decoded, read_bytes
from urform.formats.workbooks import column_letters, is_workbook, refuse_too_many_cells, workbook_rows, xlsx_bytes

MOST_ROWS = 2_000_000
#: How far down a header is looked for.
HEADER_DEPTH = 50
TSV_EXTENSIONS = (".tsv", ".txt", ".tab", ".qlc", "")
TABLE_EXTENSIONS = (*TSV_EXTENSIONS, ".csv", ".xlsx", *TYPESET_EXTENSIONS)


@dataclass(frozen=True)
class Sheet:
    """A grid of trimmed text cells, all rows equally long, without empty rows, empty margins and `#` comment lines."""

    file: str
    name: str
    rows: list[list[str]]
    row_numbers: list[int]  #: where each row stands in the file
    margin: int = 0  #: how many empty columns stood on the left
    lengths: Sequence[int] = ()  #: how many cells each row had, if some had to be filled up

    def place(self, index: int, column: str = "") -> Place:
        return Place(self.file, self.row_numbers[index], column, self.name)

    def letters(self, column: int) -> str:
        """The column's name in a spreadsheet."""
        return column_letters(column + self.margin)


@dataclass(frozen=True)
class Records(Table):
    """The rows under a header, each knowing its place in the file."""

    file: str
    sheet: str
    row_numbers: list[int]

    def place(self, index: int, column: str = "") -> Place:
        return Place(self.file, self.row_numbers[index], column, self.sheet)


def read_sheets(path: str | os.PathLike[str]) -> list[Sheet]:
    """Every sheet of a workbook that is not empty, or the one grid of a text file or a data frame."""
    if isinstance(path, Frame):
        return [_frame_sheet(path)]
    data, place = read_bytes(path), Place(path)
    if is_workbook(data):
        grids = dict(workbook_rows(data, place))
    else:
        _refuse_too_many_rows(max(data.count(b"\n"), data.count(b"\r")), place)
        grids = {"": split_rows(decoded(data, place))}
    sheets = [sheet for name, rows in grids.items() if (sheet := _sheet(str(path), name, rows)).rows]
    if not sheets:
        raise InputError("The file is empty.", "Check that it was saved with its data.", place)
    return sheets


def read_records(
    path: str | os.PathLike[str], required: Sequence[str], aliases: Mapping[str, str] | None = None
) -> Records:
    """The table whose header has the required columns, in any letter case and under any title rows.

    Names in `required` and `aliases` are upper case, and the header comes back with those names.
    """
    known = {name: name for name in (*required, *(aliases or {}).values())} | dict(aliases or {})
    candidates = [
        (sheet, index, standard_header(row, known))
        for sheet in read_sheets(path)
        for index, row in enumerate(sheet.rows[:HEADER_DEPTH])
    ]
    # Of rows that name as many, the first that is more than a title.
    sheet, index, header = max(candidates, key=lambda c: (len(set(required) & set(c[2])), sum(map(bool, c[2])) > 1))
    if missing := [name for name in required if name not in header]:
        cause = f"The header has no column {' or '.join(missing)}; it has {listed(filter(None, header))}."
        raise InputError(cause, f"The table needs the columns {', '.join(required)}.", sheet.place(index))
    if repeated := [name for name in required if header.count(name) > 1]:
        raise InputError(f"Two columns are named {repeated[0]}.", "Rename one of them.", sheet.place(index))
    if index + 1 == len(sheet.rows):
        raise InputError("There are no rows under the header.", "Add the data.", sheet.place(index))
    return Records(header, sheet.rows[index + 1 :], sheet.file, sheet.name, sheet.row_numbers[index + 1 :])


def heading_key(cell: str) -> str:
    """A column's name without what varies as people type it: `Cognate set:` gives `COGNATE_SET`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", cell).upper().strip(" .:"))


def standard_header(row: Sequence[str], known: Mapping[str, str]) -> list[str]:
    """The row with known names in their standard form. Where several mean the same, the first in `known` is taken."""
    header, keys = list(row), [heading_key(cell) for cell in row]
    taken = set()
    for alias, name in known.items():
        if name not in taken and (key := heading_key(alias)) in keys:
            taken.add(name)
            header = [name if own == key else cell for own, cell in zip(keys, header, strict=True)]
    return header


def number_in(cell: str, place: Place) -> float:
    """A cell's number, with a decimal point or comma."""
    try:
        return float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise InputError(f"“{cell}” is not a number.", "Write it like 0.25.", place) from None


def write_table(path: FilePath, result: Tabular | DataFrame) -> None:
    """Write TSV, CSV, xlsx, Word or LaTeX, as the extension says."""
    path = as_path(path)
    if not isinstance(result, Tabular) and not is_pandas(result, "DataFrame"):
        raise refusal("result", result, "a result with a table, or a data frame")
    table, extension = table_of(result), path.suffix.lower()
    if extension in TSV_EXTENSIONS:
        write_text(path, tsv_text([table.header, *table.rows]))
    elif extension == ".csv":
        write_text(path, csv_text([table.header, *table.rows]))
    elif extension in TYPESET_EXTENSIONS:
        write_grid(Grid.of(table), path)
    elif extension == ".xlsx":
        with output_file(Path(path)) as draft:
            draft.write_bytes(xlsx_bytes(table.header, table.rows))
    else:
        remedy = "End the name in .tsv, .csv, .xlsx, .docx or .tex."
        raise OutputError(f"This table cannot be written as {extension}.", remedy, Place(Path(path).name))


def _frame_sheet(frame: Frame) -> Sheet:
    """A frame's header is no row, so its rows count from the first below it."""
    if not frame.table.rows:
        raise InputError("There are no rows.", "Check the selection that made it.", Place(frame))
    sheet = _sheet(str(frame), "", frame.grid())
    if not sheet.rows:
        raise InputError("Every cell is empty.", "Check the selection that made it.", Place(frame))
    return replace(sheet, row_numbers=[number - 1 for number in sheet.row_numbers])


def _sheet(file: str, name: str, grid: list[list[str]]) -> Sheet:
    _refuse_too_many_rows(len(grid) - 1, Place(file, sheet=name))
    width = max(map(len, grid), default=0)
    numbers = [
        number
        for number, row in enumerate(grid, 1)
        if any(row) and not (row[0][:1] == "#" and width > 1 and not any(row[1:]))
    ]
    rows = [grid[number - 1] for number in numbers]
    if not rows:
        return Sheet(file, name, [], [])
    refuse_too_many_cells(len(rows), width, Place(file, sheet=name))
    lengths = list(map(len, rows))
    if ragged := min(lengths) < width:
        rows = [row if len(row) == width else row + [""] * (width - len(row)) for row in rows]
    left = next(column for column in range(width) if any(row[column] for row in rows))
    right = next(column for column in range(width, 0, -1) if any(row[column - 1] for row in rows))
    rows = rows if right - left == width else [row[left:right] for row in rows]
    return Sheet(file, name, rows, numbers, left, lengths if ragged else ())


def _refuse_too_many_rows(count: int, place: Place) -> None:
    if count > MOST_ROWS:
        raise InputError(f"The table has more than {MOST_ROWS:,} rows.", "Split it.", place)
