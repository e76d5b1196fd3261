"""Average linkage for use inside other kernels, where SciPy's cannot be called and pairs may be unobserved."""

import numpy as np

from urform.core.jit import kernel


@kernel
def average_linkage(sums: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Join the most similar clusters until one is left, by chains of nearest neighbours.

    Two clusters' similarity is `sums / weights` over their pairs, and minus infinity with no weight. Both matrices
    (n, n) are symmetric and get overwritten. Returns the joins (n - 1, 2), each after those below it, in which the
    second cluster becomes part of the first; and the similarity of each.
    """
    n = len(sums)
    joins, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    living, chain, length = np.arange(n), np.empty(n + 1, np.int64), 0
    for step in range(n - 1):
        if length == 0:
            chain[0], length = 0, 1  # the lower number survives a join, so 0 always lives
        while True:
            a = chain[length - 1]
            b = chain[length - 2] if length > 1 else -1
            best = sums[a, b] / weights[a, b] if b >= 0 and weights[a, b] > 0 else -np.inf
            for other in living[: n - step]:
                if other != a:
                    similarity = sums[a, other] / weights[a, other] if weights[a, other] > 0 else -np.inf
                    if b < 0 or similarity > best:
                        b, best = other, similarity
            if length > 1 and b == chain[length - 2]:
                break
            chain[length], length = b, length + 1
        a, b, length = min(a, b), max(a, b), length - 2
        joins[step, 0], joins[step, 1], heights[step], kept = a, b, best, 0
        for other in living[: n - step]:
            if other != b:
                living[kept], kept = other, kept + 1
                if weights[b, other]:  # most pairs of a huge list are unobserved, and writing a column is slow
                    sums[a, other] = sums[other, a] = sums[a, other] + sums[b, other]
                    weights[a, other] = weights[other, a] = weights[a, other] + weights[b, other]
    return joins, heights
