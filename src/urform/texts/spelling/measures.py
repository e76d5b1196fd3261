"""Distances from a historical spelling to a modern one. All take folded words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from urform.core.sequences import Sequences
from urform.texts.spelling.costs import EditCosts
from urform.texts.trie import Trie


class Measure(ABC):
    @abstractmethod
    def between(self, old: Sequence[str], new: Sequence[str]) -> np.ndarray:
        """The distances (old, new)."""

    @abstractmethod
    def nearest(
        self, queries: Sequence[str], words: Sequence[str], top: int, *, words_are_old: bool = False
    ) -> tuple[np.ndarray, np.ndarray]:
        """The positions (queries, top) of the nearest words, the earlier of equals first, and their distances.

        The words are distinct, and there are at least `top`.
        """


@dataclass(frozen=True)
class Weighted(Measure):
    """The cheapest sequence of edits."""

    costs: EditCosts

    def between(self, old: Sequence[str], new: Sequence[str]) -> np.ndarray:
        from urform.align.edit_kernels import pair_costs

        both = Sequences.encode([*old, *new])
        pairs = np.indices((len(old), len(new))).reshape(2, -1).T + np.array([0, len(old)])
        totals = pair_costs(both.data, both.offsets, np.ascontiguousarray(pairs), *self.costs.over(both.symbols))
        return totals.reshape(len(old), len(new))

    def nearest(
        self, queries: Sequence[str], words: Sequence[str], top: int, *, words_are_old: bool = False
    ) -> tuple[np.ndarray, np.ndarray]:
        both = Sequences.encode([*words, *queries])
        trie, costs = Trie.of(both.take(np.arange(len(words)))), self.costs.over(both.symbols)
        return trie.nearest(
            both.take(np.arange(len(words), len(both))), costs.reversed() if words_are_old else costs, top
        )
