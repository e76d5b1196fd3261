"""The row and the column in which a spreadsheet sums up its numbers."""

import re
from dataclasses import replace

from urform.core.progress import note
from urform.formats.tables import HEADER_DEPTH, Sheet

_NAME = re.compile(
    r"(?:grand |row |column )?(?:tota+l\w{0,2}|sum(?:me|a)?|som(?:me)?|gesamt|всего|итого|Σ|mean|average):?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?:[-−+]?[\d.,]+ ?%?)?")


def without_totals(sheet: Sheet) -> Sheet:
    """Only the last lines count, and only if they hold nothing but numbers: *total* may be a word that was asked."""
    rows = sheet.rows
    while len(rows) > 2 and _are_totals(name := next(filter(_NAME.fullmatch, rows[-1]), ""), rows[-1]):
        note(f"{sheet.place(len(rows) - 1)}: left out the row “{name}”.")
        rows = rows[:-1]
    while len(rows[0]) > 2 and _are_totals(
        name := next(filter(None, (row[-1] for row in rows[:HEADER_DEPTH])), ""), [row[-1] for row in rows]
    ):
        note(f"{sheet.file}: left out the column “{name}”.")
        rows = [row[:-1] for row in rows]
    return replace(sheet, rows=rows, row_numbers=sheet.row_numbers[: len(rows)])


def _are_totals(name: str, cells: list[str]) -> bool:
    return bool(_NAME.fullmatch(name)) and all(cell == name or _NUMBER.fullmatch(cell) for cell in cells)
