"""Aligned cognate sets, as later steps read them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from urform.sounds import BOUNDARIES, GAP
from urform.sounds.chart import MISSING

_NOT_SOUNDS = {GAP, *BOUNDARIES}
_MARKS = {*_NOT_SOUNDS, MISSING, "(", ")"}


@dataclass(frozen=True, eq=False)
class AlignedSet:
    """One set's alignment. Every column holds a sound, and every cell a sound or a gap."""

    cogid: int
    words: np.ndarray  #: each row's position in the word list
    rows: list[list[str]]
    boundaries: list[frozenset[int]]  #: for each row, the columns at which a morpheme after the first begins
    ignored: frozenset[int]  #: the columns that the linguist enclosed in brackets

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @classmethod
    def parse(cls, cogid: int, words: np.ndarray, cells: Sequence[str]) -> "AlignedSet":
        """From `ALIGNMENT` cells of equal length."""
        if len(cells) == 1 and _MARKS.isdisjoint(row := cells[0].split()):  # most sets of a diverse family
            return cls(cogid, words, [row], [frozenset()], frozenset())
        grid = {cell: alignment_cells(cell) for cell in set(cells)}  # the words of a large set repeat
        columns = zip(*grid.values(), strict=True)
        kept = [index for index, column in enumerate(columns) if not _NOT_SOUNDS.issuperset(column)]
        rows = {cell: [GAP if row[index] in BOUNDARIES else row[index] for index in kept] for cell, row in grid.items()}
        starts = {cell: _morpheme_starts(row, kept) for cell, row in grid.items()}
        enclosed = set().union(*(_enclosed(cell) for cell in grid if "(" in cell))
        ignored = frozenset(column for column, index in enumerate(kept) if index in enclosed)
        return cls(cogid, words, [rows[cell].copy() for cell in cells], [starts[cell] for cell in cells], ignored)


def alignment_cells(alignment: str) -> list[str]:
    """An `ALIGNMENT` without the brackets around ignored columns, and with a gap for what is missing."""
    return [GAP if cell == MISSING else cell for cell in alignment.split() if cell not in "()"]


def sounds_of(cell: str) -> list[str]:
    """The sounds in a `TOKENS` or `ALIGNMENT` cell."""
    return [token for token in cell.split() if token not in _MARKS]


def spells(alignment: str, tokens: str) -> bool:
    """Whether there is an alignment, and it has this word's sounds."""
    return bool(alignment) and (alignment == tokens or sounds_of(alignment) == sounds_of(tokens))


def _enclosed(alignment: str) -> set[int]:
    inside, index, found = False, 0, set()
    for cell in alignment.split():
        if cell in "()":
            inside = cell == "("
            continue
        if inside:
            found.add(index)
        index += 1
    return found


def _morpheme_starts(row: list[str], kept: list[int]) -> frozenset[int]:
    if BOUNDARIES.isdisjoint(row):
        return frozenset()
    starts = [
        next((column for column, index in enumerate(kept) if index > at and row[index] not in _NOT_SOUNDS), None)
        for at, cell in enumerate(row)
        if cell in BOUNDARIES
    ]
    return frozenset(start for start in starts if start is not None)
