"""What each row and column of a sheet holds.

A word stands where a row of forms crosses a column of forms. Every other line says something about the words that it
crosses or, if it stands `beside` a line of forms, about those. A line of languages or concepts holds until the next.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from urform.formats.tables import Sheet

#: Each role, with the column of the word list that it fills.
COLUMNS = {
    "language": "DOCULECT",
    "concept": "CONCEPT",
    "form": "FORM",
    "reflexes": "FORM",
    "segments": "TOKENS",
    "spelling": "ORTHOGRAPHY",
    "set": "COGID",
    "partial sets": "COGIDS",
    "alignment": "ALIGNMENT",
    "proto": "DECIDED_PROTOFORM",
    "id": "ID",
    "source": "SOURCE",
    "note": "NOTE",
    "loan": "",
    "keep": "",
    "heading": "",
    "skip": "",
}
#: The roles that a line can have for the line of forms beside it.
ACCOMPANYING = ("spelling", "segments", "set", "partial sets", "proto", "source", "note", "loan", "keep")
Shape = Literal["words", "concepts", "sets", "languages"]


class Role(NamedTuple):
    holds: str
    beside: int = 0  #: how many lines on stands the line of forms that this one is about


FORM, SKIP, KEEP, HEADING = Role("form"), Role("skip"), Role("keep"), Role("heading")
LANGUAGE, CONCEPT = Role("language"), Role("concept")
Roles = dict[int, Role]


@dataclass(frozen=True)
class Layout:
    """Lines count from 0 in the sheet's grid. One that is not listed holds forms or, in what a user says, is open."""

    rows: Roles = field(default_factory=dict)
    columns: Roles = field(default_factory=dict)
    shape: Shape | None = None  #: what a row of forms stands for

    def turned(self) -> "Layout":
        return Layout(self.columns, self.rows, self.shape)

    def header_rows(self) -> list[int]:
        """The rows that name the columns, from the top."""
        naming = (row for row, role in self.rows.items() if role.holds in ("language", "concept", "heading"))
        return sorted(naming)

    def heading(self, sheet: Sheet, column: int) -> str:
        """The column's name: from the first row that names the words' columns, or else from the rows around it."""
        rows = self.header_rows()
        headings = [row for row in rows if self.rows[row] == HEADING]
        first = [row for row in rows if row not in headings][:1]
        order = [*first, *headings] if column not in self.columns or self.columns[column].beside else rows[::-1]
        end = next(row for row in range(len(sheet.rows) + 1) if row not in self.rows and row > min(rows, default=0))
        cells = (sheet.rows[row][column] for row in order if row < end or row in headings[:1])
        return " ".join(next(filter(None, cells), "").split())


def lines_with(roles: Roles, *holds: str) -> list[int]:
    return sorted(line for line, role in roles.items() if role.holds in holds)


def form_lines(roles: Roles, count: int) -> list[int]:
    """The lines of words. A table without forms has them as segments, or only in its alignments."""
    lines = [line for line in range(count) if line not in roles or roles[line].holds in ("form", "reflexes")]
    return lines or lines_with(roles, "segments")[:1] or lines_with(roles, "alignment")[:1]
