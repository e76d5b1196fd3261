"""Adding words to an alignment without disturbing the words that are already in it."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from urform.align import AlignedSet, align, aligned_sets
from urform.align.sets import alignment_cells
from urform.core.wordlist import Wordlist
from urform.sounds import BOUNDARIES, GAP


def align_around(words: Wordlist) -> Wordlist:
    """The list with every `ALIGNMENT` filled. Sounds that stood in one column stay so; the given ones must be valid."""
    cells, tokens = list(words.get("ALIGNMENT")), words["TOKENS"]
    sets = {cogid: rows.tolist() for cogid, rows in words.cognate_sets().items()}
    open_sets = [rows for rows in sets.values() if len(rows) > 1 and not all(cells[row] for row in rows)]
    if open_sets:
        free = align(words.take([row for rows in open_sets for row in rows]).without_columns("ALIGNMENT"))
        for guide in aligned_sets(free):
            rows = sets[guide.cogid]
            if given := [index for index, row in enumerate(rows) if cells[row]]:
                kept = AlignedSet.parse(guide.cogid, np.array(given), [cells[rows[index]] for index in given])
                grid, ignored = _threaded(kept, guide.rows)
                filled = spelled_out(grid, [tokens[row] for row in rows], ignored)
            else:
                filled = [free["ALIGNMENT"][word] for word in guide.words]
            for row, cell in zip(rows, filled, strict=True):
                cells[row] = cell
    for rows in sets.values():
        for row, cell in zip(rows, _without_empty_columns([cells[row] or tokens[row] for row in rows]), strict=True):
            cells[row] = cell
    return words.with_columns(ALIGNMENT=[cell or word for cell, word in zip(cells, tokens, strict=True)])


def sounds_of(cell: str) -> list[str]:
    """The sounds in a `TOKENS` or `ALIGNMENT` cell."""
    return [token for token in alignment_cells(cell) if token != GAP and token not in BOUNDARIES]


def spelled_out(grid: Sequence[Sequence[str]], tokens: Sequence[str], ignored: Collection[int] = ()) -> list[str]:
    """`ALIGNMENT` cells for rows of sounds and gaps, with the words' boundaries put back in columns of their own."""
    marks = [_boundaries_before(row, word) for row, word in zip(grid, tokens, strict=True)]
    room: Counter[int] = Counter()
    for own in marks:
        room |= Counter({column: len(found) for column, found in own.items()})
    cells = []
    for row, own in zip(grid, marks, strict=True):
        parts = []
        for column, cell in enumerate([*bracketed(row, ignored), ""]):
            parts += [*(own.get(column, []) + [GAP] * room[column])[: room[column]], cell]
        cells.append(" ".join(parts[:-1]))
    return cells


def bracketed(row: Sequence[str], ignored: Collection[int]) -> list[str]:
    """The row's cells, with brackets around each run of ignored columns."""
    cells = list(row)
    for column in ignored:
        opening, closing = ("" if column - 1 in ignored else "( "), ("" if column + 1 in ignored else " )")
        cells[column] = opening + row[column] + closing
    return cells


def _boundaries_before(row: Sequence[str], tokens: str) -> dict[int, list[str]]:
    columns = [column for column, cell in enumerate(row) if cell != GAP] + [len(row)]
    found: dict[int, list[str]] = {}
    passed = 0
    for token in tokens.split():
        if token in BOUNDARIES:
            found.setdefault(columns[passed], []).append(token)
        elif token != GAP:
            passed += 1
    return found


def _threaded(kept: AlignedSet, guide: list[list[str]]) -> tuple[list[list[str]], set[int]]:
    """Each new sound goes to the column where most of its partners in `guide` stand, or else to a new one."""
    order = list(range(kept.width))  # the columns from left to right; new ones take new numbers
    places = {
        word: [column for column, cell in enumerate(row) if cell != GAP]
        for word, row in zip(kept.words.tolist(), kept.rows, strict=True)
    }
    filled = [[column for column, cell in enumerate(row) if cell != GAP] for row in guide]
    votes: list[Counter[int]] = [Counter() for _ in guide[0]]
    for word in [*places, *(word for word in range(len(guide)) if word not in places)]:
        if word not in places:
            places[word], after = [], 0
            for column in filled[word]:
                place = next((place for place, _ in votes[column].most_common() if place in order[after:]), len(order))
                if place == len(order):
                    order.insert(after, place)
                places[word].append(place)
                after = order.index(place) + 1
        for column, place in zip(filled[word], places[word], strict=True):
            votes[column][place] += 1
    grid = []
    for word, row in enumerate(guide):
        cells = {place: row[column] for column, place in zip(filled[word], places[word], strict=True)}
        grid.append([cells.get(place, GAP) for place in order])
    return grid, {order.index(place) for place in kept.ignored}


def _without_empty_columns(cells: list[str]) -> list[str]:
    """Words that have left a set leave such columns behind."""
    grid = [cell.split() for cell in cells]
    if GAP not in grid[0] or len(set(map(len, grid))) > 1:
        return cells
    columns = [column for column in zip(*grid, strict=True) if column.count(GAP) < len(column)]
    return [" ".join(row) for row in zip(*columns, strict=True)]
