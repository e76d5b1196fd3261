"""Character matrices in and out: typed text, tables and NEXUS."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from urform.core.characters import CharacterMatrix
from urform.core.errors import Place
from urform.core.tree import Tree
from urform.formats.characters.nexus import characters_nexus, parse_nexus
from urform.formats.characters.sheets import read_character_table
from urform.formats.characters.typed import parse_typed
from urform.formats.output import write_text
from urform.formats.tables import write_table
from urform.formats.text import decoded, read_bytes
from urform.formats.workbooks import is_workbook

NEXUS_EXTENSIONS = (".nex", ".nexus", ".nxs")


def read_characters(path: str | os.PathLike[str], changes: str | os.PathLike[str] | None = None) -> CharacterMatrix:
    """The matrix in a file of any of the three kinds. `changes` is a table of the changes that a table's rows allow."""
    data = read_bytes(path)
    text = "" if changes or is_workbook(data) else decoded(data, Place(path))
    if re.match(r"\s*#nexus", text, re.IGNORECASE):
        return parse_nexus(text, Place(path))
    if re.search(r"^[ \t]*languages *:|^matrix:? *$", text, re.IGNORECASE | re.MULTILINE):
        return parse_typed(text, Place(path))
    return read_character_table(path, changes)


def write_characters(matrix: CharacterMatrix, path: str | os.PathLike[str], trees: Sequence[Tree] = ()) -> None:
    """Write NEXUS, with these trees, or a table, as the extension says."""
    if Path(path).suffix.lower() in NEXUS_EXTENSIONS:
        write_text(path, characters_nexus(matrix, trees))
    else:
        write_table(path, matrix)


__all__ = ["NEXUS_EXTENSIONS", "read_characters", "write_characters"]
