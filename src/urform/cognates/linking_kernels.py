import numpy as np

from urform.core.jit import kernel
from urform.core.linkage_kernels import average_linkage

_DECIDED = 1e12


@kernel
def link_concepts(
    word_starts: np.ndarray,
    pair_starts: np.ndarray,
    ends: np.ndarray,
    values: np.ndarray,
    judged: np.ndarray,
    threshold: float,
) -> np.ndarray:
    leaders = np.empty(word_starts[-1], np.int64)
    for concept in range(len(word_starts) - 1):
        first, n = word_starts[concept], word_starts[concept + 1] - word_starts[concept]
        if n == 0:
            continue
        edges = slice(pair_starts[concept], pair_starts[concept + 1])
        sums, weights = dense(n, ends[edges], values[edges])
        for a in range(n):
            for b in range(a if judged[first + a] else 0):
                if judged[first + b]:
                    weights[a, b] = weights[b, a] = 1.0
                    sums[a, b] = sums[b, a] = _DECIDED if judged[first + a] == judged[first + b] else -_DECIDED
        joins, heights = average_linkage(sums, weights)
        clusters = cut(joins, heights, threshold)
        for a in range(n):
            leaders[first + a] = first + clusters[a]
    return leaders


@kernel
def dense(n: int, ends: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A graph's values as a matrix, and a matrix with 1 for each pair that has one."""
    sums, weights = np.zeros((n, n)), np.zeros((n, n))
    for edge in range(len(ends)):
        a, b = ends[edge, 0], ends[edge, 1]
        sums[a, b] = sums[b, a] = values[edge]
        weights[a, b] = weights[b, a] = 1.0
    return sums, weights


@kernel
def cut(joins: np.ndarray, heights: np.ndarray, threshold: float) -> np.ndarray:
    """Each word's cluster, named by its lowest member, when only joins above the threshold are made."""
    clusters = np.arange(len(joins) + 1)
    for step in range(len(joins) - 1, -1, -1):
        if heights[step] > threshold:
            clusters[joins[step, 1]] = clusters[joins[step, 0]]
    return clusters
