"""Dictionaries kept as tables, under the headings that their makers give them."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from urform.core.errors import InputError, Problem
from urform.core.progress import listed, note
from urform.formats.cells import is_missing
from urform.formats.dictionary_entries import UNKNOWN_LANGUAGE, Dictionary, Entry, Sense, no_headword
from urform.formats.entries import free_name
from urform.formats.frames import Frame
from urform.formats.headings import ALIASES, TRANSCRIPTIONS, kind_of
from urform.formats.tables import HEADER_DEPTH, Sheet, heading_key, read_sheets, standard_header


def _aliases(column: str) -> list[str]:
    return [alias for alias, name in ALIASES.items() if name == column]


# Where a table has several of one kind, the earlier name wins.
_FORMS = ["FORM", "HEADWORD", "LEMMA", *_aliases("FORM"), "LEXEME_FORM", "CITATION_FORM", "VERNACULAR", "LX"]
_GLOSSES = ["GLOSS", *_aliases("CONCEPT"), "DEFINITION", "DESCRIPTION", "SENSE", "ENGLISH", "DEFINITIONS", "GE", "DE"]
_OTHERS = {alias: name for alias, name in ALIASES.items() if name not in ("FORM", "CONCEPT")} | dict.fromkeys(
    ("POS", "PART_OF_SPEECH", "WORD_CLASS", "PS", "\\PS", "GRAMMATICAL_INFO", "GRAMMATICAL_CATEGORY"), "POS"
)
_GLOSS_WORDS = {"ENGLISH", "GLOSS", "GLOSSES", "MEANING", "MEANINGS", "DEFINITION", "DEFINITIONS", "TRANSLATION"}
_DEFINITIONS = ({"DEFINITION"}, {"DEFINITIONS"}, {"DEFINITION", "ENGLISH"})
_USAGE_LABELS = ("DIALECT", "VARIETY", "LECT", "SITE")  # a dictionary of one language notes these on some words
_NO_HEADWORDS = "|".join([*sorted(_GLOSS_WORDS), "ABBREV"])
_SAMPLE = 200


class _Header(NamedTuple):
    sheet: Sheet
    row: int
    form: int
    gloss: int
    usual: bool  #: both columns have a usual name
    guessed: bool  #: nothing shows the headwords but that no other column could hold them

    def names(self) -> tuple[str, str]:
        return self.sheet.rows[self.row][self.form], self.sheet.rows[self.row][self.gloss]


def table_dictionaries(path: str | os.PathLike[str]) -> list[Dictionary]:
    """The language is that of a column for it; or else the sheet's name, if several hold words; or else the file's."""
    sheets, stem = read_sheets(path), "" if isinstance(path, Frame) else Path(path).stem
    found = [header for sheet in sheets if (header := _header(sheet, stem))]
    if not found:
        raise _no_header(max(sheets, key=lambda sheet: len(sheet.rows)))
    headers = [header for header in found if not header.guessed] or found
    if others := [sheet.name for sheet in sheets if all(sheet is not header.sheet for header in headers)]:
        note(f"{path}: found no headwords and glosses in the sheet{'s' * (len(others) > 1)} {listed(others)}.")
    if len(headers) > 1:
        note(f"{path}: each sheet is read as a language. If they are parts of one dictionary, join them in one sheet.")
    entries: dict[str, list[Entry]] = {}
    problems: list[Problem] = []
    for header in headers:
        if not header.usual:
            note("{}: headwords are read from “{}”, and glosses from “{}”.".format(path, *header.names()))
        for language, entry in _entries(header, header.sheet.name if len(headers) > 1 else stem):
            if is_missing(entry.headword):
                problems.append(no_headword(entry.place))
            elif not language:
                raise InputError(
                    f"The word {entry.headword} has no language.", "Give it one under DOCULECT.", entry.place
                )
            else:
                entries.setdefault(language, []).append(entry)
    if not entries:
        raise InputError(
            "No row has a headword.", "Check which column holds them.", headers[0].sheet.place(headers[0].row)
        )
    first, *rest = (Dictionary(language, tuple(own)) for language, own in entries.items())
    return [replace(first, problems=tuple(problems)), *rest]


def _header(sheet: Sheet, stem: str) -> _Header | None:
    """The first row with usual headings or, failing that, one with others that has only titles above it."""
    language = _words(stem) | _words(sheet.name)
    found = []
    for row in range(min(len(sheet.rows), HEADER_DEPTH)):
        header = _as_header(sheet, row, language)
        if header and header.usual:
            return header
        if header and not any(above[header.form] and above[header.gloss] for above in sheet.rows[:row]):
            found.append(header)
    return found[0] if found else None


def _as_header(sheet: Sheet, row: int, language: set[str]) -> _Header | None:
    cells, below = sheet.rows[row], sheet.rows[row + 1 : row + _SAMPLE]
    keys = {
        column: heading_key(cell).removeprefix("\\")
        for column, cell in enumerate(standard_header(cells, _OTHERS))
        if cell and cell not in _OTHERS.values() and not _is_numbers([own[column] for own in below])
    }
    usual_forms, usual_glosses = _named(keys, _FORMS), _named(keys, _GLOSSES)
    for columns in (usual_forms, usual_glosses):
        if len(columns) > 1 and usual_forms and usual_glosses:
            raise InputError(f"Two columns are named {cells[columns[0]]}.", "Rename one of them.", sheet.place(row))
    glosses = usual_glosses or _gloss_columns(keys)
    rest = {at: key for at, key in keys.items() if at not in glosses and not re.search(_NO_HEADWORDS, key)}
    named_forms = usual_forms or [at for at, key in rest.items() if _names_headwords(_words(key), language)]
    forms = named_forms or [at for at, key in rest.items() if not kind_of(key) and len(_words(key) - {"WORD"}) == 1]
    if len(forms) != 1 or not glosses or forms[0] == glosses[0]:
        return None
    return _Header(sheet, row, forms[0], glosses[0], bool(usual_forms and usual_glosses), not named_forms)


def _named(keys: dict[int, str], names: list[str]) -> list[int]:
    name = next((name for name in names if name in keys.values()), None)
    return [column for column, key in keys.items() if key == name]


def _gloss_columns(keys: dict[int, str]) -> list[int]:
    """Such as `English definition` and `Gloss (Spanish)`, English first."""
    found = [at for at, key in keys.items() if _words(key) & _GLOSS_WORDS and not re.search("EXAMPLE|NOTE|LIT", key)]
    return sorted((at for at in found if len(_words(keys[at])) <= 3), key=lambda at: "ENGLISH" not in keys[at])


def _names_headwords(words: set[str], language: set[str]) -> bool:
    """Such as `Headword (Teop)`, or `Teop word` in a file of that name."""
    return bool(words & {"HEADWORD", "LEXEME"}) or (bool(words) and words <= language | set(_FORMS))


def _words(heading: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", heading_key(heading)))


def _is_numbers(cells: list[str]) -> bool:
    """As under `Entry` or `Sense`, where these count."""
    return 2 * sum(cell.replace(".", "").isdecimal() for cell in cells) > sum(map(bool, cells))


def _no_header(sheet: Sheet) -> InputError:
    row = max(range(len(sheet.rows[:HEADER_DEPTH])), key=lambda row: min(sum(map(bool, sheet.rows[row])), 2))
    cause = (
        f"It is not clear which columns hold the headwords and the glosses: {listed(filter(None, sheet.rows[row]))}."
    )
    return InputError(cause, "Head them FORM and GLOSS.", sheet.place(row))


def _entries(header: _Header, language: str) -> Iterator[tuple[str, Entry]]:
    sheet, headings = header.sheet, header.sheet.rows[header.row]
    rows, columns = sheet.rows[header.row + 1 :], dict[str, int]()
    for column, name in enumerate(standard_header(headings, _OTHERS)):
        if name == "DOCULECT" and heading_key(headings[column]) in _USAGE_LABELS:
            name = name if all(row[column] for row in rows if row[header.form]) else headings[column]
        if column not in (header.form, header.gloss) and (name or any(row[column] for row in rows)):
            columns[free_name(name or f"COLUMN_{sheet.letters(column)}", columns)] = column
    defined = next((name for name in columns if _words(name) in _DEFINITIONS), "")
    spoken = next((name for name in columns if heading_key(name) in (*TRANSCRIPTIONS, "PRONUNCIATION")), "")
    for index, row in enumerate(rows, header.row + 1):
        cells = {name: row[column] for name, column in columns.items()}
        texts = [
            ((UNKNOWN_LANGUAGE, " ".join(text.split())),) for text in (row[header.gloss], cells.get(defined)) if text
        ]
        sense = Sense(cells.pop("POS", ""), texts[0] if len(texts) > 1 else (), texts[-1] if texts else ())
        own, forms = cells.pop("DOCULECT", language), ((UNKNOWN_LANGUAGE, row[header.form]),)
        yield own, Entry(forms, (sense,), cells.get(spoken, ""), cells=cells, place=sheet.place(index))
