"""Rearranging meanings at random."""

import numpy as np

from urform.core.jit import inner_kernel


@inner_kernel
def count_as_close(
    matrix: np.ndarray, firsts: np.ndarray, partners: np.ndarray, bound: float, most: int, enough: int, seed: int
) -> tuple[int, int]:
    """How many rearrangements sum to `bound` or less, and how many were made: `most`, or until `enough` did.

    Concept i is swapped among those from `firsts[i]` on, which are of its class. `partners` starts as 0, 1, 2...
    """
    state, hits, half = np.uint64(seed), 0, np.uint64(32)
    for made in range(1, most + 1):
        total = 0.0
        for row in range(len(matrix) - 1, -1, -1):  # Fisher and Yates's shuffle, on Knuth's congruential generator
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            other = np.uint64(firsts[row]) + ((state >> half) * np.uint64(row - firsts[row] + 1) >> half)
            partner = partners[other]
            partners[other], partners[row] = partners[row], partner
            total += matrix[row, partner]
        hits += total <= bound
        if hits == enough:
            return hits, made
    return hits, most
