"""Which cells of a word list are Urform's suggestions, and how a table says so. All others are the linguist's."""

import json
import re
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

PROTOFORM = "DECIDED_PROTOFORM"
#: What the linguist says of a set, repeated beside each of its words.
SET_COLUMNS = (PROTOFORM, "SET_GLOSS", "SET_NOTE", "SET_SOURCE")
#: The columns that only files and data frames have. A `Wordlist` holds what they say as typed fields.
SUGGESTED, CHECKSUM, SETTINGS = BOOKKEEPING = "SUGGESTED", "CHECKSUM", "DECIDED_SETTINGS"
SUGGESTIBLE = ("COGID", "COGIDS", "ALIGNMENT", "DONOR", "DONOR_WORD")
#: Stored files depend on this order: add at the end.
CHECKED = ("FORM", "TOKENS", "COGID", "COGIDS", "ALIGNMENT", PROTOFORM, "DONOR", "DONOR_WORD")
#: What Urform works out from the judgements.
DERIVED = ("COGNATE_PROBABILITY", "LOAN_PROBABILITY", "ADDED", "CUTS")
#: A mask has a bit for each morpheme of a cell. The last bit stands for all later morphemes too.
WHOLE, LAST_BIT = 255, 7

_DIGITS = 6
_LONGEST_CELL = 30_000  # Excel's limit is 32,767
_CHECKSUM = re.compile(rf"u(?:[0-9a-f]{{{_DIGITS}}})+")
_SETTING = re.compile(r"(\w+) (\d+)/(\d+): <(.*)>", re.DOTALL)

Masks = dict[str, np.ndarray]  #: uint8 for each word, by column
Columns = Mapping[str, Sequence[str]]


def bookkeeping(columns: Columns, suggested: Masks, settings: Mapping[str, Any]) -> dict[str, Sequence[str]]:
    """The columns from which a reader restores the masks and settings, and tells which cells were edited since."""
    size, found = len(columns["ID"]), dict[str, Sequence[str]]()
    if suggested:
        rows = list(zip(*(mask.tolist() for mask in suggested.values()), strict=True))
        texts = {row: " ".join(filter(None, map(_mask_text, suggested, row))) for row in set(rows)}
        found[SUGGESTED] = [texts[row] for row in rows]
    if suggested or "FORM" in columns or PROTOFORM in columns:
        last = max(index for index, name in enumerate(CHECKED) if name in columns)
        parts = (_checksums(columns.get(name) or [""] * size) for name in CHECKED[: last + 1])
        found[CHECKSUM] = list(map("".join, zip(["u"] * size, *parts, strict=True)))
    if cells := [cell for name, value in settings.items() for cell in _setting_cells(name, value)]:
        found[SETTINGS] = [" | ".join(cells[row::size]) for row in range(size)]
    return found


def decided_part(column: str, cell: str, mask: int) -> str:
    """What is left of a cell without its suggestions. A morpheme that is not judged has 0, and one not aligned Ø."""
    if mask in (0, WHOLE) or not cell:
        return "" if mask else cell
    parts, blank, joint = (cell.split(), "0", " ") if column == "COGIDS" else (re.split(" [+_] ", cell), "Ø", " + ")
    return joint.join(blank if mask >> min(at, LAST_BIT) & 1 else part for at, part in enumerate(parts))


def is_checksum(cell: str) -> bool:
    return bool(_CHECKSUM.fullmatch(cell))


def stored_checksums(cells: Sequence[str], column: str) -> list[str]:
    """Of one column, from the `CHECKSUM` cells. A row that was added since has none."""
    start, empty = 1 + _DIGITS * CHECKED.index(column), _checksums([""])[0]
    return [cell[start : start + _DIGITS] or empty if cell else "" for cell in cells]


def edited(columns: Columns, column: str) -> np.ndarray:
    """Whether each cell differs from what Urform wrote."""
    stored = stored_checksums(columns[CHECKSUM], column)
    return np.array(stored) != np.array(_checksums(columns.get(column) or [""] * len(stored)))


def parse_masks(cells: Sequence[str]) -> Masks:
    parsed = {cell: dict(re.findall(r"(\w+)(?::([\d.]+))?", cell.upper())) for cell in set(cells)}
    masks = {
        name: {cell: _mask_of(own[name]) if name in own else 0 for cell, own in parsed.items()} for name in SUGGESTIBLE
    }
    return {name: np.array([own[cell] for cell in cells], np.uint8) for name, own in masks.items()}


def parse_settings(cells: Sequence[str]) -> dict[str, Any]:
    """Raises ValueError if a setting is incomplete or was changed beyond reading."""
    pieces: dict[tuple[str, int], dict[int, str]] = {}
    for piece in (piece for cell in cells if cell for piece in cell.split(" | ")):
        if not (match := _SETTING.fullmatch(piece)):
            raise ValueError(piece[:40])
        pieces.setdefault((match[1], int(match[3])), {})[int(match[2])] = match[4]
    if lacking := [name for (name, count), own in pieces.items() if len(own) != count]:
        raise ValueError(lacking[0])
    return {name: json.loads("".join(own[at] for at in sorted(own))) for (name, _), own in pieces.items()}


def after_edits(suggested: Masks, edits: Mapping[str, np.ndarray], old_sets: np.ndarray, cogids: np.ndarray) -> Masks:
    """The masks once the linguist has edited these cells.

    An edit confirms the sets that it touches. Otherwise an update could part a word from those that it was put with.
    """
    none = np.zeros(len(cogids), bool)
    moved, realigned, given = (edits.get(name, none) & (cogids > 0) for name in ("COGID", "ALIGNMENT", PROTOFORM))
    confirmed = {
        "COGID": np.isin(old_sets, old_sets[moved]) | np.isin(cogids, cogids[moved | realigned | given]),
        "ALIGNMENT": np.isin(cogids, cogids[realigned]),
    }
    return {name: mask * ~(edits.get(name, none) | confirmed.get(name, none)) for name, mask in suggested.items()}


def regrouped(old_sets: np.ndarray, new_sets: np.ndarray) -> np.ndarray:
    """Whether each word's set has other members than before."""
    (_, old, old_sizes), (_, new, new_sizes) = (
        np.unique(labels, return_inverse=True, return_counts=True) for labels in (old_sets, new_sets)
    )
    _, both, sizes = np.unique(old * len(new_sizes) + new, return_inverse=True, return_counts=True)
    return (sizes[both] != old_sizes[old]) | (sizes[both] != new_sizes[new])


def _checksums(cells: Sequence[str]) -> list[str]:
    known = {cell: f"{zlib.crc32(' '.join(cell.split()).encode()):08x}"[:_DIGITS] for cell in set(cells)}
    return list(map(known.__getitem__, cells))


def _mask_text(column: str, mask: int) -> str:
    if mask in (0, WHOLE):
        return column * bool(mask)
    return f"{column}:{'.'.join(str(bit + 1) for bit in range(LAST_BIT + 1) if mask >> bit & 1)}"


def _mask_of(morphemes: str) -> int:
    numbers = {int(number) for number in morphemes.split(".") if number}
    return sum(1 << bit for bit in range(LAST_BIT + 1) if bit + 1 in numbers) if numbers else WHOLE


def _setting_cells(name: str, value: Any) -> list[str]:
    text = json.dumps(value, ensure_ascii=False).replace("|", "\\u007c")
    parts = [text[start : start + _LONGEST_CELL] for start in range(0, len(text), _LONGEST_CELL)]
    return [f"{name} {number}/{len(parts)}: <{part}>" for number, part in enumerate(parts, 1)]
