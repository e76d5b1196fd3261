"""Characters in a spreadsheet: a row per character, or a row per language."""

import os
from dataclasses import replace

from urform.core.characters import CharacterMatrix
from urform.core.errors import InputError, Place
from urform.formats.characters.drafts import Draft, cell_states, state_name
from urform.formats.headings import ALIASES, kind_of
from urform.formats.tables import HEADER_DEPTH, Sheet, heading_key, number_in, read_records, read_sheets
from urform.formats.totals import without_totals

_NAMING = ("ID", "NUMBER", "NO", "CHARACTER", "FEATURE", "NAME", "PROTO_SOUND", "CONTEXT")
_DESCRIBING = ("WEIGHT", "ANCESTOR", "DERIVATION", "REVERSIBLE", "CHARTYPE")
_EXPLAINING = ("DESCRIPTION", "DEFINITION", "EXAMPLE", "EXAMPLES", "CATEGORY", "TYPE", "CHANGE", "ENVIRONMENT")


def read_character_table(path: str | os.PathLike[str], changes: str | os.PathLike[str] | None) -> CharacterMatrix:
    """Every heading that has no other meaning is a language."""
    (top, header), *rows = _character_rows(path)
    keys = [heading_key(cell) for cell in header]
    columns = [index for index, key in enumerate(keys) if index and key not in (*_NAMING, *_DESCRIBING, *_EXPLAINING)]
    columns = [index for index in columns if kind_of(header[index]) != "NOTE"]
    rows = [(place, row) for place, row in rows if any(row[index] for index in columns)]  # not a footer or subheading
    languages = tuple(header[index] for index in columns if header[index])
    if len(set(languages)) < len(languages) or any(row[i] for i in columns if not header[i] for _, row in rows):
        raise InputError("A language has no name, or the name of another.", "Give each its own.", top)
    if not rows or len(languages) < 2:
        remedy = "A table has a row per character and a column per language; a typed file has a line `languages: A, B`."
        raise InputError("This is not a matrix of characters in two or more languages.", remedy, top)
    drafts = [_draft(dict(zip(keys, row, strict=True)), row[0], place) for place, row in rows]
    for draft, (_, row) in zip(drafts, rows, strict=True):
        draft.cells = {header[index]: cell_states(row[index]) for index in columns}
    if changes:
        _add_changes(changes, {row[0]: draft for draft, (_, row) in zip(drafts, rows, strict=True)})
    ticks = not any(d.changes or d.ancestor or len(frozenset[str]().union(*d.cells.values())) > 1 for d in drafts)
    if ticks and not all(row[index] for _, row in rows for index in columns if header[index]):
        remedy = "An empty cell counts as unknown. Where a language lacks a feature, write 0 or no."
        raise InputError("No character has more than one state.", remedy, top)
    return CharacterMatrix(languages, tuple(draft.character(languages) for draft in drafts))


def header_row(sheet: Sheet) -> int:
    """The first row that is mostly filled."""
    return next((i for i, row in enumerate(sheet.rows[:HEADER_DEPTH]) if 2 * sum(map(bool, row)) > len(row)), 0)


def _character_rows(path: str | os.PathLike[str]) -> list[tuple[Place, list[str]]]:
    """The header and a row per character, with any title above them left out."""
    sheet = without_totals(read_sheets(path)[0])
    top = header_row(sheet)
    keys = [heading_key(cell) for cell in sheet.rows[top]]
    naming = [at for at, key in enumerate(keys) if key in ("CHARACTER", "FEATURE") or ALIASES.get(key) == "DOCULECT"]
    if naming and keys[0] and keys[0] not in _NAMING and not kind_of(keys[0]):  # the names are not in the first column
        at = naming[0]
        sheet = replace(sheet, rows=[[row[at], *row[:at], *row[at + 1 :]] for row in sheet.rows])
    if ALIASES.get(heading_key(sheet.rows[top][0])) == "DOCULECT":
        turned = zip(*sheet.rows[top:], strict=True)
        return [
            (sheet.place(top, sheet.letters(index)), list(cells))
            for index, cells in enumerate(turned)
            if kind_of(cells[0]) not in ("NOTE", "LANGUAGE_DATA")
        ]
    return [(sheet.place(index), row) for index, row in enumerate(sheet.rows) if index >= top]


def _draft(cells: dict[str, str], first: str, place: Place) -> Draft:
    names = dict.fromkeys([first, *(cell for key, cell in cells.items() if key in _NAMING)])
    draft = Draft(" ".join(filter(None, names)), place)
    draft.weight = number_in(cells.get("WEIGHT") or "1", place)
    draft.ancestor = state_name(cells.get("ANCESTOR", "").strip("?")) or None
    draft.reversible = cells.get("REVERSIBLE", "").lower() not in ("", "no", "false", "0")
    draft.add_derivation(cells.get("DERIVATION", ""))
    if cells.get("CHARTYPE", "").lower() not in ("", "standard", "unordered") and not draft.changes:
        cause = f"Character {draft.name} has the type {cells['CHARTYPE']}, which does not say what changes it allows."
        raise InputError(cause, "List them in a column DERIVATION, like 0 > 1.", place)
    return draft


def _add_changes(path: str | os.PathLike[str], drafts: dict[str, Draft]) -> None:
    aliases = {"NUMBER": "CHARACTER", "ID": "CHARACTER", "FROM": "SOURCE", "TO": "TARGET", "WEIGHT": "COST"}
    records = read_records(path, ["CHARACTER", "SOURCE", "TARGET"], aliases)
    for index, row in enumerate(records):
        if row["CHARACTER"] not in drafts:
            remedy = "Name it as the matrix's first column does."
            raise InputError(f"The matrix has no character {row['CHARACTER']}.", remedy, records.place(index))
        cost = number_in(row.get("COST") or "1", records.place(index, "COST"))
        drafts[row["CHARACTER"]].add_change(state_name(row["SOURCE"]), state_name(row["TARGET"]), cost)
