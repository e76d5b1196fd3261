"""Adding words to an alignment without disturbing the words that are already in it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from urform.core.aligned import AlignedSet
from urform.sounds import BOUNDARIES, GAP


def extended(given: Mapping[int, str], guide: Sequence[str], tokens: Sequence[str]) -> list[str]:
    """`ALIGNMENT` cells for a set in which some words' are `given`, by position. `guide` is a free alignment of all."""
    kept = AlignedSet.parse(0, np.array(list(given)), list(given.values()))
    grid, ignored = _threaded(kept, AlignedSet.parse(0, np.arange(len(guide)), guide).rows)
    return spelled_out(grid, tokens, ignored)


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
