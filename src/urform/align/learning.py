"""Adapting the pair HMM to the correspondences of one list."""

import numpy as np

from urform.align.hmm import PairModel
from urform.core.sequences import Sequences, ranges

_MOST_PAIRS = 20_000


def adapted(prior: PairModel, counts: PairModel, strength: float) -> PairModel:
    """Odds from expected counts, held to the prior as if it had been seen `strength` times in each cell."""
    matched, alone = counts.match + counts.match.T, counts.delete + counts.insert
    uses = matched.sum(1) + alone + 1e-9
    by_prior = prior.match * np.outer(uses, uses) * matched.sum() / uses.sum() ** 2
    gaps = prior.delete * (alone + strength) / (prior.delete * uses * alone.sum() / uses.sum() + strength)
    return prior._replace(match=prior.match * (matched + strength) / (by_prior + strength), delete=gaps, insert=gaps)


def counts_over(words: Sequences, pairs: np.ndarray, weights: np.ndarray, model: PairModel) -> PairModel:
    from urform.align.hmm_batches import expected_counts

    counts = model.zeros()
    expected_counts(words.data, words.offsets, pairs, weights, model, counts)
    return counts


def pairs_within(starts: np.ndarray) -> np.ndarray:
    """Each word with the one halfway round its group, thinned evenly. Group i runs from `starts[i]` to the next."""
    sizes = np.diff(starts)
    first, size = np.repeat(starts[:-1], sizes), np.repeat(sizes, sizes)
    words = ranges(starts[:-1], sizes)
    pairs = np.stack([words, first + (words - first + size // 2) % size], 1)[size > 1]
    return np.ascontiguousarray(pairs[:: len(pairs) // _MOST_PAIRS + 1])
