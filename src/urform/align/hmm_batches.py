"""The pair HMM over many pairs: `pairs` (n, 2) indexes the `data` and `offsets` of a `Sequences`."""

import numpy as np

from urform.align.edit_kernels import longest_of, sequence
from urform.align.hmm import PairModel
from urform.align.hmm_kernels import backward, count_moves, count_symbols, forward, scratch
from urform.core.jit import kernel


@kernel
def pair_weights(data: np.ndarray, offsets: np.ndarray, pairs: np.ndarray, model: PairModel, best: bool) -> np.ndarray:
    """Each pair's weight over all its alignments or, with `best`, in its best one."""
    ahead, weights = scratch(longest_of(offsets)), np.empty(len(pairs))
    for index in range(len(pairs)):
        x, y = sequence(data, offsets, pairs[index, 0]), sequence(data, offsets, pairs[index, 1])
        weights[index] = forward(x, y, model, ahead, best)
    return weights


@kernel
def expected_counts(
    data: np.ndarray, offsets: np.ndarray, pairs: np.ndarray, repeats: np.ndarray, model: PairModel, counts: PairModel
) -> np.ndarray:
    """Baum-Welch's expectation: add each pair's counts, `repeats` times, to `counts`. Returns each pair's weight."""
    longest = longest_of(offsets)
    ahead, behind, weights = scratch(longest), scratch(longest), np.empty(len(pairs))
    for index in range(len(pairs)):
        x, y = sequence(data, offsets, pairs[index, 0]), sequence(data, offsets, pairs[index, 1])
        weights[index] = forward(x, y, model, ahead, np.bool_(False))
        if weights[index] > 0:
            backward(x, y, model, behind)
            count_symbols(x, y, ahead, behind, repeats[index] / weights[index], counts)
            count_moves(x, y, model, ahead, behind, repeats[index] / weights[index], counts)
    return weights
