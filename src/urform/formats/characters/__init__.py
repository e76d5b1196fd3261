"""Character matrices in and out: typed text, tables and NEXUS."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from urform.core.characters import CharacterMatrix
from urform.core.errors import InputError, Place
from urform.core.tree import Tree
from urform.formats.characters.nexus import characters_nexus, parse_nexus
from urform.formats.characters.sheets import header_row, read_character_table
from urform.formats.characters.typed import parse_typed
from urform.formats.conversions import Source, as_source, loaded
from urform.formats.headings import kind_of
from urform.formats.output import write_text
from urform.formats.tables import heading_key, read_sheets, write_table
from urform.formats.text import decoded, read_bytes
from urform.formats.wordlists import NEXUS_EXTENSIONS
from urform.formats.workbooks import is_workbook

_NEXUS = re.compile(r"\s*#nexus", re.IGNORECASE)
_TYPED = re.compile(r"^[ \t]*(languages *:|matrix:? *$)", re.IGNORECASE | re.MULTILINE)


MatrixLike = CharacterMatrix | Source


def as_matrix(matrix: MatrixLike) -> CharacterMatrix:
    return loaded(matrix, CharacterMatrix, read_characters, "matrix")


def read_characters(path: Source, changes: str | os.PathLike[str] | None = None) -> CharacterMatrix:
    """The matrix in a file of any of the three kinds. `changes` is a table of the changes that a table's rows allow."""
    path = as_source(path)
    text = _text(path)
    if changes and (_NEXUS.match(text) or _TYPED.search(text)):
        raise InputError("This file states its own changes.", "Give a table of changes only with a table.", Place(path))
    if _NEXUS.match(text):
        return parse_nexus(text, Place(path))
    return parse_typed(text, Place(path)) if _TYPED.search(text) else read_character_table(path, changes)


def holds_words(path: Path) -> bool:
    """Whether the file is a word list, not a matrix: a table is one if a heading names concepts or forms."""
    if path.is_dir() or path.suffix.lower() in (".json", ".urform"):
        return True
    if _NEXUS.match(text := _text(path)) or _TYPED.search(text):
        return False
    sheet = read_sheets(path)[0]
    header = sheet.rows[header_row(sheet)]
    return heading_key(header[0]) != "CHARACTER" and not {"CONCEPT", "FORM", "TOKENS"}.isdisjoint(map(kind_of, header))


def write_characters(matrix: MatrixLike, path: str | os.PathLike[str], trees: Sequence[Tree] = ()) -> None:
    """Write NEXUS, with these trees, or a table, as the extension says."""
    matrix = as_matrix(matrix)
    if Path(path).suffix.lower() in NEXUS_EXTENSIONS:
        write_text(path, characters_nexus(matrix, trees))
    else:
        write_table(path, matrix)


def _text(path: str | os.PathLike[str]) -> str:
    data = read_bytes(path)
    return "" if is_workbook(data) else decoded(data, Place(path))


__all__ = ["holds_words", "read_characters", "write_characters"]
