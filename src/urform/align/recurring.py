"""Beginnings and endings that a language has in more words than chance would give: its likely affixes."""

from typing import NamedTuple

import numpy as np

from urform.core.sequences import Sequences, group_sizes


class Recurring(NamedTuple):
    """One side of every word, as tables (words, depth) that run from the edge inward."""

    items: np.ndarray  #: the sounds, as positions in the words' `data`
    valid: np.ndarray  #: whether a cut after this sound leaves any
    strings: np.ndarray  #: a number for the language and the sounds from the edge to here
    recurrence: np.ndarray  #: the share of the language's other words that have those
    excess: np.ndarray  #: the share of these that is not due to chance


def recurring(sounds: Sequences, languages: np.ndarray, longest: int, is_end: bool) -> Recurring:
    depths, lengths, groups = np.arange(longest), sounds.lengths[:, None], languages.astype(np.int64)
    edge, step = (sounds.offsets[1:] - 1, -1) if is_end else (sounds.offsets[:-1], 1)
    items = (edge[:, None] + step * np.minimum(depths, lengths - 1)).clip(0, len(sounds.data) - 1)
    valid, size, spoken = depths < lengths - 1, len(sounds.symbols), groups[sounds.owners]
    shares, total = group_sizes(spoken * size + sounds.data) / group_sizes(spoken), group_sizes(groups)[:, None]
    strings, first = np.zeros(items.shape, np.int64), 1
    for depth in range(longest):
        rows = np.flatnonzero(valid[:, depth])
        found, groups[rows] = np.unique(groups[rows] * size + sounds.data[items[rows, depth]], return_inverse=True)
        strings[rows, depth], first = first + groups[rows], first + len(found)
    counts = np.bincount(strings.ravel())[strings] * valid
    expected = total * np.cumprod(np.minimum(2.5 * shares[items], 1), 1)  # phonotactics doubles the chances
    return Recurring(items, valid, strings, (counts - 1) / total, np.maximum(counts - 2 - expected, 0) / (counts + 2))


def inward(table: np.ndarray) -> np.ndarray:
    """The greatest value at each depth or further in: a sound goes with any cut beyond it."""
    return np.maximum.accumulate(table[:, ::-1], 1)[:, ::-1]
