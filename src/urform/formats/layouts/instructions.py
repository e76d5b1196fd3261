"""What a user says about a sheet's rows and columns, in options or in a saved table of roles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from urform.core.errors import InputError, Place
from urform.core.progress import listed
from urform.core.table import Table
from urform.formats.layouts.description import ACCOMPANYING, COLUMNS, FORM, SKIP, Layout, Role, form_lines
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import Sheet, heading_key, read_records

_ROLE = re.compile(rf"({'|'.join(COLUMNS)})s?(?: (?:of|beside) (.+))?", re.IGNORECASE)
_SHAPE = "layout"  # in place of a line, in a saved table


@dataclass(frozen=True)
class Instruction:
    line: str  #: a heading, a column's letters or a row's number
    holds: str
    beside: str = ""  #: the line of forms that it is about
    sheet: str = ""  #: nothing for any
    heading: str = ""  #: what the line was headed when it was saved
    origin: str = ""  #: the option or file that gave it


def instructions(options: ReadingOptions) -> list[Instruction]:
    """The later one holds where two speak of one line."""
    found = list(_saved(options)) if options.roles else []
    for holds in ("language", "concept", "form"):
        if name := getattr(options, f"{holds}_column"):
            found.append(Instruction(name, holds, origin=f"--{holds}-column"))
    for text in options.role:
        where, _, role = text.rpartition("=")
        sheet, _, line = where.rpartition("!") if re.search(r".!\w+$", where) else ("", "", where)
        found.append(_parsed(line.strip(), role, sheet, "", "--role", Place()))
    return found + [Instruction(name, "skip", origin="--skip") for name in options.skip]


def _saved(options: ReadingOptions) -> Iterator[Instruction]:
    records = read_records(str(options.roles), ["LINE", "HOLDS"], {"SHEET": "SHEET", "HEADING": "HEADING"})
    for index, row in enumerate(records):
        if row["LINE"] == _SHAPE and row["HOLDS"] in ("words", "concepts", "sets", "languages"):
            yield Instruction(_SHAPE, row["HOLDS"], sheet=row.get("SHEET", ""), origin=records.file)
        else:
            sheet, heading = row.get("SHEET", ""), row.get("HEADING", "")
            yield _parsed(row["LINE"], row["HOLDS"], sheet, heading, records.file, records.place(index))


def _parsed(line: str, role: str, sheet: str, heading: str, origin: str, place: Place) -> Instruction:
    match = _ROLE.fullmatch(role.strip())
    if not match or not line or (match[2] and match[1].lower() not in ACCOMPANYING):
        remedy = f"Write it like C=concept, 2=language or E=set of D. The roles are {listed(COLUMNS, 20)}."
        raise InputError(f"“{line}={role}” gives no role to a row or column.", remedy, place)
    return Instruction(line, match[1].lower(), match[2] or "", sheet, heading, origin)


def applied(sheet: Sheet, guess: Layout, told: Sequence[Instruction]) -> tuple[Layout, set[Instruction]]:
    """What the instructions settle in this sheet, and those that name a line of it. `guess` shows its headings."""
    said, used, names = Layout(), set(), _Names(sheet, guess)
    for own in told:
        if own.sheet and heading_key(own.sheet) != heading_key(sheet.name):
            continue
        if own.holds not in COLUMNS:
            said = replace(said, shape=own.holds)  # type: ignore[arg-type]
        elif found := names.lines(own):
            for is_row, line in found:
                (said.rows if is_row else said.columns)[line] = Role(own.holds, names.offset(own, is_row))
        else:
            continue
        used.add(own)
    for own in (own for own in used if own.beside):
        is_row, line = names.lines(own)[0]
        roles, guessed = (said.rows, guess.rows) if is_row else (said.columns, guess.columns)
        if (guessed | roles).get(line + roles[line].beside, FORM) != FORM:
            remedy = f"Correct {own.origin}, or add {own.beside}=form."
            raise InputError(
                f"{own.line} cannot stand beside {own.beside}, which holds no words.", remedy, Place(sheet.file)
            )
    return said, used


class _Names:
    """The ways to name the lines of a sheet."""

    def __init__(self, sheet: Sheet, guess: Layout) -> None:
        self.sheet, self.guess = sheet, guess
        fullest = max(len(row) - row.count("") for row in sheet.rows[:50])
        first = next(at for at, row in enumerate(sheet.rows) if 2 * (len(row) - row.count("")) > fullest)
        self.header = [sheet.rows[row] for row in dict.fromkeys([*guess.header_rows()[:4], first])]
        self.labels = [c for c, role in sorted(guess.columns.items()) if role.holds in ("language", "concept")][:1]

    def lines(self, own: Instruction) -> list[tuple[bool, int]]:
        if own.heading:
            place, key = self._by_position(own.line), heading_key(own.heading)
            if own.line.isdecimal():
                found = [
                    (True, at) for at, row in enumerate(self.sheet.rows[:2000]) if key in map(heading_key, row[:12])
                ]
            else:
                found = [line for line in self._by_heading(own.heading) if not line[0]]
            is_unmoved = place and (
                place[0] in found or heading_key(line_heading(self.sheet, self.guess, *place[0])) == key
            )
            return place if is_unmoved else found * (len(found) == 1)
        is_option = own.origin.startswith("--") and not own.sheet
        found = (self._by_heading(own.line) if is_option else []) or self._by_position(own.line)
        if own.origin == "--skip" and self._is_language(own.line):
            return []
        if own.origin.endswith("-column"):
            return [place for place in found if not place[0]][:1]
        return found

    def offset(self, own: Instruction, is_row: bool) -> int:
        if not own.beside:
            return 0
        places = [self._by_position(name) or self._by_heading(name) for name in (own.line, own.beside)]
        if not all(places) or places[1][0][0] != is_row:
            cause = f"{own.beside} is no {'row' if is_row else 'column'} that {own.line} could stand beside."
            raise InputError(cause, f"Correct {own.origin}.", Place(self.sheet.file, sheet=self.sheet.name))
        return places[1][0][1] - places[0][0][1]

    def _is_language(self, name: str) -> bool:
        """A language is left out once the table is read, with all that stands beside it."""
        grid, key = self.sheet.rows, heading_key(name)
        rows = form_lines(self.guess.rows, len(grid))
        columns = form_lines(self.guess.columns, len(grid[0]))
        cells = {grid[r][c] for c, role in self.guess.columns.items() if role.holds == "language" for r in rows}
        cells |= {grid[r][c] for r, role in self.guess.rows.items() if role.holds == "language" for c in columns}
        return key in map(heading_key, cells)

    def _by_heading(self, name: str) -> list[tuple[bool, int]]:
        key = heading_key(name)
        columns = {c for row in self.header for c, cell in enumerate(row) if cell and heading_key(cell) == key}
        if columns or self.guess.shape == "words":
            return [(False, column) for column in sorted(columns)]
        return [(True, at) for c in self.labels for at, row in enumerate(self.sheet.rows) if heading_key(row[c]) == key]

    def _by_position(self, name: str) -> list[tuple[bool, int]]:
        if name.isdecimal() and len(name) < 9:
            numbers = self.sheet.row_numbers
            return [(True, numbers.index(int(name)))] if int(name) in numbers else []
        return [(False, c) for c in range(len(self.sheet.rows[0])) if self.sheet.letters(c) == name.upper()]


def line_heading(sheet: Sheet, layout: Layout, is_row: bool, line: int) -> str:
    return " ".join(next(filter(None, sheet.rows[line])).split()) if is_row else layout.heading(sheet, line)


def line_name(sheet: Sheet, is_row: bool, line: int) -> str:
    return str(sheet.row_numbers[line]) if is_row else sheet.letters(line)


def role_text(sheet: Sheet, is_row: bool, line: int, role: Role) -> str:
    return role.holds + (f" of {line_name(sheet, is_row, line + role.beside)}" if role.beside else "")


def roles_table(described: Sequence[tuple[Sheet, Layout, Layout]]) -> Table:
    """Each sheet's layout and what was said of it, as `--roles` reads them.

    Lines that come with each further language or concept are left to the guess, so that the list can grow.
    """
    rows = []
    for sheet, layout, said in described:
        rows.append([sheet.name, _SHAPE, "", layout.shape])
        for is_row, roles, told in ((False, layout.columns, said.columns), (True, layout.rows, said.rows)):
            start = min(form_lines(roles, len(sheet.rows if is_row else sheet.rows[0])), default=0)
            for line, role in sorted(roles.items()):
                is_fixed = line < start if is_row else layout.shape == "words" or (role != FORM and not role.beside)
                if line in told or (is_fixed and role != SKIP):  # what is empty now may be filled by then
                    names = line_name(sheet, is_row, line), line_heading(sheet, layout, is_row, line)
                    rows.append([sheet.name, *names, role_text(sheet, is_row, line, role)])
    return Table(["SHEET", "LINE", "HEADING", "HOLDS"], rows)
