"""Finding an atlas's table among the sheets of a file, and telling its answers from what describes its sites."""

import os
from collections.abc import Sequence
from dataclasses import replace

from urform.core.atlas import positions_of
from urform.core.errors import InputError, Place
from urform.core.progress import listed, note
from urform.formats.atlas_cells import are_numbers
from urform.formats.sites import COLUMNS
from urform.formats.tables import HEADER_DEPTH, Records, Sheet, heading_key, read_sheets
from urform.formats.totals import without_totals

NUMBERING = ("ID", "NO", "NR", "#", "CODE")
_REMARKS = ("NOTES", "REMARKS", "COMMENT", "COMMENTS")
_DESCRIPTIONS = {
    *("COUNTY", "REGION", "PROVINCE", "DISTRICT", "MUNICIPALITY", "PARISH", "LOCALITY", "SITE", "GLOTTOCODE"),
    *("INFORMANT", "SPEAKER", "FIELDWORKER", "TRANSCRIBER", "SEX", "GENDER", "CODE", "ID", "LATITUDE", "LONGITUDE"),
    *_REMARKS,
}
_AMOUNTS = ("YEAR", "DATE", "AGE", "BORN", "ALTITUDE", "POPULATION", "NO", "NR", "#")  # items, unless they hold numbers


def atlas_table(path: str | os.PathLike[str]) -> Records:
    """The largest sheet, with those that add sites or items to it."""
    sheets = list(map(without_totals, read_sheets(path)))
    largest = max(sheets, key=lambda sheet: len(sheet.rows) * len(sheet.rows[0]))
    table, unread = _table(largest), []
    for sheet in sheets:
        if sheet is not largest:
            if longer := _continued(table, sheet):
                table = longer
            else:
                unread.append(sheet.name)
    if unread:
        note(f"These sheets do not continue {largest.name}, and are not read: {listed(unread)}.")
    return _with_coordinates_named(table)


def describing_columns(table: Records, names: int = 0) -> list[int]:
    """The columns about the sites, before the first item and after the last; and remarks anywhere.

    `names` is the column with the names of the rows.
    """
    found = {column for column, name in enumerate(table.header) if heading_key(name) in _REMARKS}
    others = [column for column in range(len(table.header)) if column != names]
    for columns in (others, others[::-1]):
        for column in columns:
            key = heading_key(table.header[column])
            if key not in _DESCRIPTIONS and not (key in _AMOUNTS and are_numbers(row[column] for row in table.rows)):
                break
            found.add(column)
    return sorted(found)


def _header_row(sheet: Sheet) -> int | None:
    """The first row that is more than a title."""
    filled = [sum(map(bool, row[1:])) for row in sheet.rows[:HEADER_DEPTH]]
    return next((index for index, count in enumerate(filled[: len(sheet.rows) - 1]) if count > max(filled) / 2), None)


def _table(sheet: Sheet) -> Records:
    if (top := _header_row(sheet)) is None:
        remedy = "An atlas has the items' names along the top, and a row for each site."
        raise InputError("This is not a table of sites by items.", remedy, sheet.place(0))
    header, body = sheet.rows[top], range(top + 1, len(sheet.rows))
    for column in range(1, len(header)):
        if not header[column] and any(sheet.rows[index][column] for index in body):
            remedy = "Name it. If the header has slipped left, put an empty cell before its first name."
            raise InputError("This column has answers but no name.", remedy, sheet.place(top, sheet.letters(column)))
    kept = [index for index in body if sheet.rows[index] != header]
    return Records(header, [sheet.rows[i] for i in kept], sheet.file, sheet.name, [sheet.row_numbers[i] for i in kept])


def _continued(table: Records, sheet: Sheet) -> Records | None:
    """The table with the sheet's further rows or columns; nothing if the sheet holds something else."""
    if (top := _header_row(sheet)) is None:
        return None
    down, own_down = [row[0] for row in table.rows], [row[0] for row in sheet.rows[top + 1 :]]
    same_rows, same_columns = _overlap(own_down, down), _overlap(sheet.rows[top][1:], table.header[1:])
    if not same_rows and not same_columns:
        return None
    more, has_repeats = _table(sheet), len(set(down)) < 0.9 * len(down)  # as with a row per answer
    if same_rows and same_columns and not has_repeats:
        cause = f"The sheets {table.sheet} and {sheet.name} both hold answers for the same sites and items."
        raise InputError(cause, "Save each as a file of its own.", Place(sheet.file))
    if same_columns:
        return _stacked(table, more)
    return None if has_repeats or describing_columns(more) else _side_by_side(table, more)


def _overlap(names: Sequence[str], others: Sequence[str]) -> bool:
    return 2 * sum(position >= 0 for position in positions_of(names, others)) > len(names)


def _stacked(table: Records, more: Records) -> Records:
    header, rows = _joined([table.header, *table.rows], [more.header, *more.rows])
    return Records(header, rows, table.file, "", table.row_numbers + more.row_numbers)


def _side_by_side(table: Records, more: Records) -> Records:
    names, columns = _joined(*(list(zip(own.header, *own.rows, strict=True)) for own in (table, more)))
    header, *rows = zip(names, *columns, strict=True)
    return Records(header, rows, table.file, "", table.row_numbers + [0] * (len(rows) - len(table)))


def _joined(first: Sequence[Sequence[str]], second: Sequence[Sequence[str]]) -> tuple[list[str], list[list[str]]]:
    """The lines of two grids under one line of names. Each grid begins with its own."""
    names, places = list(first[0]), [0]
    for name, position in zip(second[0][1:], positions_of(second[0][1:], first[0][1:]), strict=True):
        is_new = position < 0 or position + 1 in places
        places.append(len(names) if is_new else position + 1)
        names += [name] * is_new
    lines = [[*line, *[""] * (len(names) - len(line))] for line in first[1:]]
    for line in second[1:]:
        cells = dict(zip(places, line, strict=True))
        lines.append([cells.get(place, "") for place in range(len(names))])
    return names, lines


def _with_coordinates_named(table: Records) -> Records:
    """`Long` is an item too, but not beside a `Lat` that holds numbers."""
    header, keys = list(table.header), [heading_key(name) for name in table.header]
    if "LAT" in keys and COLUMNS.keys() & set(keys[:2]) and are_numbers(table.column(header[at := keys.index("LAT")])):
        for other in (at - 1, at + 1):
            if other < len(keys) and keys[other] in ("LON", "LONG", "LNG", "LONGITUDE"):
                header[at], header[other] = "LATITUDE", "LONGITUDE"
    return replace(table, header=header)
