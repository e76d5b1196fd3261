"""From similarities of pairs to cognate sets, around the linguist's judgements."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from urform.cognates.methods import Similarities
from urform.core.parallel import parallel_map, spans
from urform.core.sequences import offsets_of

R = TypeVar("R")
_PAIRS_PER_JOB = 40_000


@dataclass(frozen=True, eq=False)
class ConceptGraphs:
    """Words and pairs in order of concept, so that kernels can take one concept at a time."""

    words: np.ndarray  #: the words' rows, by concept
    word_starts: np.ndarray
    pairs: np.ndarray  #: the pairs' positions, by concept
    pair_starts: np.ndarray
    ends: np.ndarray  #: int32 (pairs, 2): by concept, each word as its number within its concept

    @classmethod
    def of(cls, concepts: np.ndarray, pairs: np.ndarray) -> "ConceptGraphs":
        sizes = np.bincount(concepts)
        words, word_starts = np.argsort(concepts, kind="stable"), offsets_of(sizes)
        within = np.empty(len(concepts), np.int32)
        within[words] = np.arange(len(words)) - np.repeat(word_starts[:-1], sizes)
        of_pair = concepts.astype(np.min_scalar_type(len(sizes)))[pairs[:, 0]]  # narrow integers sort in linear time
        order = np.argsort(of_pair, kind="stable")
        return cls(
            words, word_starts, order, offsets_of(np.bincount(of_pair, minlength=len(sizes))), within[pairs[order]]
        )

    def map(self, function: Callable[["ConceptGraphs"], R], label: str = "") -> list[R]:
        """Call the function on runs of whole concepts, in parallel."""
        count = len(self.word_starts) - 1
        size = max(1, _PAIRS_PER_JOB * count // max(len(self.pairs), 1))
        return parallel_map(function, [self._part(*span) for span in spans(count, size)], label)

    def _part(self, start: int, stop: int) -> "ConceptGraphs":
        words, pairs = self.word_starts[start : stop + 1], self.pair_starts[start : stop + 1]
        chosen = slice(pairs[0], pairs[-1])
        rows = self.words[words[0] : words[-1]]
        return ConceptGraphs(rows, words - words[0], self.pairs[chosen], pairs - pairs[0], self.ends[chosen])


def link(graphs: ConceptGraphs, similarities: Similarities, judged: np.ndarray) -> np.ndarray:
    """Average linkage. Each word gets the row of one word of its set. Equal ids in `judged` join, others never do."""
    from urform.cognates.linking_kernels import link_concepts

    def link_part(part: ConceptGraphs) -> np.ndarray:
        values = similarities.values[part.pairs].astype(np.float32)
        arrays = part.word_starts, part.pair_starts, part.ends, values, judged[part.words]
        return part.words[link_concepts(*arrays, float(similarities.threshold))]

    leaders = np.empty(len(judged), np.int64)
    leaders[graphs.words] = np.concatenate(graphs.map(link_part))
    return leaders


def numbered(leaders: np.ndarray, given: np.ndarray) -> np.ndarray:
    """Set ids: a set with a judged word takes its id, and the others get new ones in order of first appearance."""
    ids = np.zeros(len(leaders), np.int64)
    ids[leaders[given != 0]] = given[given != 0]
    unnamed, first = np.unique(leaders[ids[leaders] == 0], return_index=True)
    ids[unnamed[np.argsort(first)]] = np.abs(given).max() + 1 + np.arange(len(unnamed))
    return np.where(given != 0, given, ids[leaders])
