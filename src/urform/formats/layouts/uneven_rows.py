"""Lines of a text file with more or fewer cells than the others, whose words may stand under the wrong heading."""

from collections.abc import Sequence
from itertools import groupby
from statistics import mode

from urform.core.errors import InputError, Problem
from urform.core.progress import counted
from urform.formats.layouts.description import Layout, form_lines, lines_with
from urform.formats.layouts.glosses import BASIC, core, reads_as_note
from urform.formats.tables import Sheet

_SHORT_ROWS_LISTED = 10
_QUOTE = "Put quotation marks around a cell that holds the separator."


def uneven_rows(sheet: Sheet, layout: Layout, body: Sequence[int]) -> list[Problem]:
    headings = lines_with(layout.rows, "heading")[:1] if layout.shape == "words" else layout.header_rows()
    if not sheet.lengths or not headings:
        return []
    top = max(headings, key=sheet.lengths.__getitem__)
    width = max(column for column, name in enumerate(sheet.rows[top], 1) if name) + sheet.margin
    short = [index for index in body if sheet.lengths[index] < width]
    if layout.shape != "words" and 5 * len(short) > len(body):
        return []  # the file leaves out empty cells at the end
    more = f" So have {len(short) - 1:,} more rows fewer." if len(short) > _SHORT_ROWS_LISTED else ""
    problems = [
        Problem("short row", _count(sheet, index, width) + more, sheet.place(index))
        for index in (short[:1] if more else short)
    ]
    return problems + [
        Problem("long row", f"{_count(sheet, index, sheet.lengths[top])} {_QUOTE}", sheet.place(index))
        for index in body
        if any(_beyond(sheet, index, sheet.lengths[top]))
    ]


def refuse_shifted_cells(sheet: Sheet, layout: Layout) -> None:
    """In a wide table, a cell that has moved is another language's word. Only lines that are mostly even can tell."""
    body = form_lines(layout.rows, len(sheet.rows))
    if not sheet.lengths or not body or layout.shape == "words":
        return
    lengths, width = sheet.lengths, mode(sheet.lengths[row] for row in body)
    otherwise = f"If every cell is in its column, give --layout {layout.shape}."
    if 2 * sum(lengths[row] == width for row in body) <= len(body):
        return
    read, full = {*body, *layout.header_rows()}, max(row for row in body if lengths[row] == width)
    if broken := [own for own in _broken_rows(sheet, width) if own[0] < full and not read.isdisjoint(own)]:
        first, last = (sheet.row_numbers[broken[0][at]] for at in (0, -1))
        cause = f"Lines {first} to {last} together have the {width} cells of one row, so a cell has a line break."
        remedy = f"Join the lines, or paste the table into a spreadsheet. {otherwise}"
        raise InputError(cause, remedy, sheet.place(broken[0][0]))
    headings = [row for row in layout.header_rows() if row < body[0]]
    named = max((lengths[row] for row in headings), default=width)
    extra = {row: cells for row in body if (cells := list(filter(None, _beyond(sheet, row, named))))}
    words = [row for row, cells in extra.items() if " " not in cells[0] and not reads_as_note(cells[0])]
    if named < width and 2 * len(words) > len(body):
        cause = f"The header has {counted(named, 'cell')}, and the rows {width}, so a heading is missing."
        raise InputError(cause, f"Add it, such as Concept over the glosses. {otherwise}", sheet.place(headings[0]))
    if named == width and words:
        raise InputError(_count(sheet, words[0], width), f"{_QUOTE} {otherwise}", sheet.place(words[0]))


def _broken_rows(sheet: Sheet, width: int) -> list[list[int]]:
    """The lines of each row that a break within a cell has cut. Short lines that nothing explains speak against."""
    found, unexplained = list[list[int]](), 0
    for is_short, run in groupby(range(len(sheet.rows)), lambda row: sheet.lengths[row] < width):
        lines, cells = list[int](), 1
        for row in run if is_short else ():
            if lines and _opens_row(sheet.rows[row][0]):
                unexplained, lines, cells = unexplained + len(lines), [], 1
            if lines or sheet.lengths[row] > 1:  # one cell alone is a title
                lines, cells = [*lines, row], cells + sheet.lengths[row] - 1
            if cells == width:
                found.append(lines)
                lines, cells = [], 1
        unexplained += len(lines)
    return found if len(found) > unexplained else []


def _opens_row(cell: str) -> bool:
    return not cell or cell.rstrip(".").isdecimal() or core(cell) in BASIC


def _beyond(sheet: Sheet, row: int, width: int) -> list[str]:
    return sheet.rows[row][width - sheet.margin :]


def _count(sheet: Sheet, row: int, width: int) -> str:
    return f"The row has {counted(sheet.lengths[row], 'cell')}, and the header {width}."
