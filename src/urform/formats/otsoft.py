"""OTSoft's table: rows of constraint names, then input, candidate, frequency and violations."""

import os
import re

from urform.core.errors import InputError, Place
from urform.core.table import Table
from urform.formats.tableaux import MOST_VIOLATIONS, Candidate, Tableaux
from urform.formats.tables import Sheet, read_sheets

_FREQUENCY = re.compile(r"\d{1,15}([.,]\d*)?(e[-+]?\d\d?)?|[.,]\d+", re.ASCII | re.IGNORECASE)
_FREQUENCY_HEADING = re.compile(r"|[n#%]|.*(freq|count|token|prob|obs|winner|optim|percent).*", re.I | re.S)
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_LAYOUT = "Each row has an input, a candidate, a frequency and violations, under a row of constraint names."


def read_otsoft(path: str | os.PathLike[str]) -> Tableaux:
    """Tableaux that recur, as they do with a trial in each, become one with the frequencies added."""
    sheet = read_sheets(path)[0]
    header = next((index for index, row in enumerate(sheet.rows) if any(row[3:])), None)
    if header is None or all(_is_mark(cell) for cell in sheet.rows[header][3:]):
        raise InputError("No row names the constraints, from the fourth column on.", _LAYOUT, Place(path))
    names = sheet.rows[header]
    if not _FREQUENCY_HEADING.fullmatch(names[2]):
        cause = f"The third column must hold the frequencies, but is headed {names[2]}."
        remedy = "If that is a constraint, insert a column of frequencies before it, with 1 for each winner."
        raise InputError(cause, f"{remedy} If not, head it Frequency.", sheet.place(header))
    body = [index for index in range(header + 1, len(sheet.rows)) if not sheet.rows[index][0].startswith("/**")]
    if body and not any(sheet.rows[body[0]][:3]):  # the row of short names
        names = [name or short for name, short in zip(names, sheet.rows[body.pop(0)], strict=True)]
    columns = [c for c in range(3, len(names)) if names[c] or any(sheet.rows[index][c] for index in body)]
    if unnamed := [column for column in columns if not names[column]]:
        raise InputError(
            "This column has violations and no name.", "Name it.", sheet.place(header, str(unnamed[0] + 1))
        )

    tableaux: list[tuple[str, dict[str, Candidate]]] = []
    for index in body:
        name, form, frequency = sheet.rows[index][:3]
        if not form or not (name or tableaux):
            raise InputError(f"This row has no {'input' if form else 'candidate'}.", _LAYOUT, sheet.place(index))
        if name and (not tableaux or name != tableaux[-1][0] or form in tableaux[-1][1]):
            tableaux.append((name, {}))
        if form in tableaux[-1][1]:
            raise InputError(f"The candidate {form} is listed twice.", "Remove one.", sheet.place(index))
        marks = tuple(_violations(sheet, index, column, names[column]) for column in columns)
        tableaux[-1][1][form] = Candidate(form, read_frequency(frequency.rstrip(" %"), sheet.place(index, "3")), marks)
    return Tableaux.from_candidates([names[column] for column in columns], _merged(tableaux), str(path))


def otsoft_table(tableaux: Tableaux) -> Table:
    """The tableaux as `read_otsoft` takes them, for `write_table`."""
    names = ["", "", "", *tableaux.constraints]
    inputs = dict(zip(tableaux.offsets.tolist(), tableaux.inputs, strict=False))
    rows = zip(tableaux.candidates, tableaux.frequencies.tolist(), tableaux.violations.tolist(), strict=True)
    return Table(names, [names, *([inputs.get(i, ""), form, n, *marks] for i, (form, n, marks) in enumerate(rows))])


def _merged(tableaux: list[tuple[str, dict[str, Candidate]]]) -> list[tuple[str, list[Candidate]]]:
    merged: dict[object, tuple[str, list[Candidate]]] = {}
    for name, candidates in tableaux:
        key = name, frozenset((c.form, c.violations) for c in candidates.values())
        _, earlier = merged.get(key, (name, [c._replace(frequency=0) for c in candidates.values()]))
        merged[key] = name, [c._replace(frequency=c.frequency + candidates[c.form].frequency) for c in earlier]
    return list(merged.values())


def _is_mark(cell: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,7}([.,]0)?|[*!]*", cell))


def _violations(sheet: Sheet, index: int, column: int, constraint: str) -> int:
    cell = sheet.rows[index][column]
    count = cell.count("*") if not cell.strip("*!") else int(re.split("[.,]", cell)[0]) if _is_mark(cell) else -1
    if not 0 <= count <= MOST_VIOLATIONS:
        remedy = "Write a whole number from 0, or an asterisk for each."
        raise InputError(f"'{cell}' is not a count of violations.", remedy, sheet.place(index, constraint))
    return count


def read_frequency(cell: str, place: Place) -> float:
    if _THOUSANDS.fullmatch(cell):
        raise InputError(f"The comma in {cell} may mark thousands or decimals.", "Drop it, or write a point.", place)
    if cell and not _FREQUENCY.fullmatch(cell):
        raise InputError(f"'{cell}' is not a frequency.", "Write a number from 0, or nothing.", place)
    return float(cell.replace(",", ".") or 0)
