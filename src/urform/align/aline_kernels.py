"""ALINE's recurrence. Compressions and a local floor are what `edit_kernels` cannot express."""

import numpy as np

from urform.align.aline import Scheme
from urform.align.edit_kernels import longest_of, sequence
from urform.core.jit import inner_kernel, kernel

# How many segments of each word a step takes. Of equal steps, the earlier is chosen.
_STEPS = ((1, 2), (2, 1), (0, 1), (1, 0), (1, 1))


@inner_kernel
def _step(x: np.ndarray, y: np.ndarray, i: int, j: int, down: int, across: int, scheme: Scheme) -> float:
    """The score of the step that ends after x[i - 1] and y[j - 1]."""
    if down == 0 or across == 0:
        return scheme.skip
    a, b, vowel = x[i - 1], y[j - 1], scheme.vowel_costs
    if down == across:
        return scheme.substitution - scheme.differences[a, b] - vowel[a] - vowel[b]
    one, last, other = (a, b, y[j - 2]) if across == 2 else (b, a, x[i - 2])
    unlike = scheme.differences[one, last] + scheme.differences[one, other]
    return scheme.expansion - unlike - vowel[one] - max(vowel[last], vowel[other])


@inner_kernel
def _fill(x: np.ndarray, y: np.ndarray, scheme: Scheme, table: np.ndarray) -> tuple[int, int]:
    """Fill the table, and return the cell in which the best alignment ends."""
    one, two = np.int64(1), np.int64(2)
    for j in range(len(y) + 1):
        table[0, j] = max(j * scheme.skip, scheme.floor)
    top, row, column = 0.0, 0, 0
    for i in range(1, len(x) + 1):
        table[i, 0] = max(i * scheme.skip, scheme.floor)
        for j in range(1, len(y) + 1):
            best = max(table[i - 1, j - 1] + _step(x, y, i, j, one, one, scheme), scheme.floor)
            if j > 1:
                best = max(best, table[i - 1, j - 2] + _step(x, y, i, j, one, two, scheme))
            if i > 1:
                best = max(best, table[i - 2, j - 1] + _step(x, y, i, j, two, one, scheme))
            table[i, j] = best = max(best, max(table[i - 1, j], table[i, j - 1]) + scheme.skip)
            if best > top:
                top, row, column = best, i, j
    return (row, column) if scheme.floor == 0 else (len(x), len(y))


@kernel
def pair_scores(data: np.ndarray, offsets: np.ndarray, pairs: np.ndarray, scheme: Scheme) -> np.ndarray:
    longest = longest_of(offsets)
    table, scores = np.empty((longest + 1, longest + 1)), np.empty(len(pairs))
    for index in range(len(pairs)):
        x, y = sequence(data, offsets, pairs[index, 0]), sequence(data, offsets, pairs[index, 1])
        scores[index] = table[_fill(x, y, scheme, table)]
    return scores


@kernel
def best_path(x: np.ndarray, y: np.ndarray, scheme: Scheme) -> tuple[float, np.ndarray]:
    """The best score, and the cells (n, 2) through which its alignment runs."""
    table, path = np.empty((len(x) + 1, len(y) + 1)), np.empty((len(x) + len(y) + 1, 2), np.int64)
    i, j = _fill(x, y, scheme, table)
    score, at = table[i, j], len(path) - 1
    path[at, 0], path[at, 1] = i, j
    while (i or j) and table[i, j] > scheme.floor:
        for down, across in _STEPS:
            if down > i or across > j:
                continue
            if table[i - down, j - across] + _step(x, y, i, j, down, across, scheme) > table[i, j] - 1e-6:
                i, j = i - down, j - across
                break
        at -= 1
        path[at, 0], path[at, 1] = i, j
    return score, path[at:]
