"""Orders and random draws that follow from content, so that names and the order of rows change no result."""

import zlib
from collections.abc import Sequence

import numpy as np

from urform.core.sequences import groups_of


def hashes_of(texts: Sequence[str]) -> np.ndarray:
    """uint64, the same on every machine."""
    known = {text: zlib.crc32(text.encode()) for text in set(texts)}
    return mixed(np.fromiter(map(known.__getitem__, texts), np.uint64, len(texts)), 0)


def mixed(hashes: np.ndarray, salt: np.ndarray | int) -> np.ndarray:
    """Other hashes, independent for each salt: the finaliser of SplitMix64."""
    value = hashes + np.atleast_1d(salt + 1).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        value = (value ^ (value >> np.uint64(shift))) * np.uint64(factor)
    return value ^ (value >> np.uint64(31))


def content_ranks(groups: np.ndarray, *hashes: np.ndarray) -> np.ndarray:
    """Each group's rank by its members' lowest hashes, which one more member seldom changes."""
    keys = [[np.sort(each[rows]).astype(">u8").tobytes() for each in hashes] for rows in groups_of(groups)]
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))


def ring_neighbours(hashes: np.ndarray, groups: np.ndarray, salt: int) -> np.ndarray:
    """For each item, a random other one of its group (consistent hashing): a new item changes just one other's draw."""
    order = np.lexsort((mixed(hashes, salt), groups))
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    following = np.arange(1, len(order) + 1)
    following[np.append(starts[1:], len(order)) - 1] = starts
    neighbours = np.empty_like(order)
    neighbours[order] = order[following]
    return neighbours
