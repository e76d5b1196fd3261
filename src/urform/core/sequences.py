"""Many short sequences in the form that kernels take."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np


@dataclass(frozen=True, eq=False)
class Sequences:
    """Sequence `i` is `data[offsets[i]:offsets[i + 1]]`, and each number in it indexes `symbols`."""

    symbols: tuple[str, ...]
    data: np.ndarray  #: int32
    offsets: np.ndarray  #: int64, one more than there are sequences

    @classmethod
    def encode(cls, sequences: Iterable[Sequence[str]], symbols: Sequence[str] | None = None) -> "Sequences":
        """Number the symbols in sorted order, or as `symbols` lists them. A string is a sequence of letters."""
        rows = list(sequences)
        flat = list(chain.from_iterable(rows))
        names = tuple(sorted(set(flat)) if symbols is None else symbols)
        number = {name: index for index, name in enumerate(names)}
        data = np.fromiter(map(number.__getitem__, flat), np.int32, len(flat))
        return cls(names, data, offsets_of(np.fromiter(map(len, rows), np.int64, len(rows))))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> np.ndarray:
        return self.data[self.offsets[index] : self.offsets[index + 1]]

    def __iter__(self) -> Iterator[np.ndarray]:
        return (self[index] for index in range(len(self)))

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    @property
    def owners(self) -> np.ndarray:
        """For each item of `data`, the sequence that it belongs to."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def decode(self, index: int) -> list[str]:
        return [self.symbols[number] for number in self[index].tolist()]

    def take(self, indices: np.ndarray) -> "Sequences":
        starts = self.offsets[:-1][indices]
        lengths = self.offsets[1:][indices] - starts
        return Sequences(self.symbols, self.data[ranges(starts, lengths)], offsets_of(lengths))

    def keeping(self, kept: np.ndarray) -> "Sequences":
        """The same sequences with only the items of `data` where `kept` is true."""
        return Sequences(self.symbols, self.data[kept], offsets_of(kept)[self.offsets])


def offsets_of(lengths: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`range(start, start + length)` for each start, end to end."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def sums_of_others(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the sum of the values in the other rows of its group."""
    return np.maximum(np.bincount(groups, values)[groups] - values, 0)


def group_sizes(keys: np.ndarray) -> np.ndarray:
    """For each of these whole numbers from 0, how often it occurs."""
    if keys.max(initial=0) > 16 * len(keys):
        keys = np.unique(keys, return_inverse=True)[1]
    return np.bincount(keys)[keys]


def groups_of(labels: np.ndarray) -> list[np.ndarray]:
    """The positions of each distinct label, in the labels' sorted order."""
    order = np.argsort(labels, kind="stable")
    cuts = (np.flatnonzero(np.diff(labels[order])) + 1).tolist()
    return [order[start:stop] for start, stop in pairwise([0, *cuts, len(order)])] if len(order) else []
