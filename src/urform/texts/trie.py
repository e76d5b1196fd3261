"""A word list as a tree of shared beginnings, in which the nearest words are found without looking at them all."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from urform.core.parallel import parallel_map, spans
from urform.core.sequences import Sequences

_QUERIES_PER_JOB = 256


class Nodes(NamedTuple):
    """Numbered level by level from the root, 0, so that the children of n are `first[n]` to `first[n + 1]`."""

    first: np.ndarray  #: int32
    symbol: np.ndarray  #: int32, rising among siblings
    word: np.ndarray  #: int32: the word that ends here, or -1
    depth: int  #: the length of the longest word


class Costs(NamedTuple):
    """What `align.edit_kernels` takes to turn a query into a word. No cost is negative."""

    substitution: np.ndarray
    deletion: np.ndarray
    insertion: np.ndarray

    def reversed(self) -> "Costs":
        return Costs(np.ascontiguousarray(self.substitution.T), self.insertion, self.deletion)


@dataclass(frozen=True, eq=False)
class Trie:
    nodes: Nodes

    @classmethod
    def of(cls, words: Sequences) -> "Trie":
        """The words must be distinct."""
        size, lengths = max(len(words.symbols), 1), words.lengths
        keys, at = [np.array([-size])], np.zeros(len(words), np.int64)
        going, count = np.arange(len(words)), 1
        for depth in range(lengths.max(initial=0)):
            going = going[lengths[going] > depth]
            level, inverse = np.unique(at[going] * size + words.data[words.offsets[going] + depth], return_inverse=True)
            at[going] = count + inverse
            keys.append(level)
            count += len(level)
        parent, symbol = np.divmod(np.concatenate(keys), size)
        word = np.full(count, -1)
        word[at] = np.arange(len(words))
        first = np.searchsorted(parent, np.arange(len(parent) + 1))
        return cls(Nodes(first.astype(np.int32), symbol.astype(np.int32), word.astype(np.int32), len(keys) - 1))

    def nearest(
        self, queries: Sequences, costs: Costs, top: int, limits: np.ndarray | float = np.inf
    ) -> tuple[np.ndarray, np.ndarray]:
        """The words (queries, top) of least edit cost, and those costs. Of equal words the earlier comes first.

        Places that no word fills within the query's limit hold -1 and infinity.
        """
        search = partial(self._search, queries, costs, top, np.full(len(queries), limits, float))
        found = parallel_map(search, spans(len(queries), _QUERIES_PER_JOB) or [(0, 0)])
        return np.concatenate([words for words, _ in found]), np.concatenate([totals for _, totals in found])

    def _search(
        self, queries: Sequences, costs: Costs, top: int, limits: np.ndarray, span: tuple[int, int]
    ) -> tuple[np.ndarray, np.ndarray]:
        from urform.texts.trie_kernels import nearest_words

        start, stop = span
        words, totals = np.full((stop - start, top), -1), np.repeat(limits[start:stop, None], top, axis=1)
        nearest_words(self.nodes, queries.data, queries.offsets[start : stop + 1], costs.reversed(), words, totals)
        return words, np.where(words < 0, np.inf, totals)
