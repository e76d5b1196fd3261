"""Reading what the linguist types into a field, as the importer reads a cell."""

import re
from collections.abc import Mapping

from urform.core.aligned import sounds_of
from urform.core.errors import InputError
from urform.core.progress import note
from urform.formats.cells import Cell, read_cell
from urform.formats.transcriptions import MOST_SEGMENTS
from urform.sounds import GAP, segment
from urform.sounds.spelling import Spelling
from urform.workbench.open_project import OpenProject


def typed_cell(text: str) -> Cell:
    """The synonyms in a field, without their notes."""
    cell = read_cell(text)
    if not cell.forms:
        raise InputError("There are no sounds in this.", "Type a form, or its segments parted by spaces.")
    if cell.doubt:
        note(cell.doubt)
    return cell


def segmented(form: str, opened: OpenProject, language: str = "") -> str:
    """The form's segments in the language's spelling, with those joined that it, or else the list, has as one."""
    words = [word for word in opened.words.values() if word["language"] == language]
    inventory = set(" ".join(word["tokens"] for word in words or opened.words.values()).split())
    spelling = Spelling.of((word["form"], word["tokens"]) for word in words)
    waiting, found = spelling.apply(form).split() if words else segment(form), []
    while waiting:
        size = next((size for size in (3, 2) if "".join(waiting[:size]) in inventory), 1)
        found.append("".join(waiting[:size]))
        waiting = waiting[size:]
    return " ".join(found)


def checked_segments(tokens: str) -> str:
    if not sounds_of(tokens):
        raise InputError("There are no sounds in this.", "Type a form, or its segments parted by spaces.")
    if {GAP, "(", ")", "()"} & set(tokens.split()):
        raise InputError("A hyphen or bracket cannot be a segment.", "Write + between morphemes.")
    if re.search(r"^[+_] | [+_]$|[+_] [+_]", tokens):
        raise InputError("A morpheme has no sounds.", "Write + between two sounds.")
    if tokens.count(" ") >= MOST_SEGMENTS:
        raise InputError(f"This has more than {MOST_SEGMENTS} segments.", "Enter one word.")
    return tokens


def with_cells(cells: Mapping[str, str], changed: Mapping[str, str]) -> dict[str, str]:
    """An empty cell makes no new column."""
    return {**cells, **{name: cell for name, cell in changed.items() if cell or name in cells}}
