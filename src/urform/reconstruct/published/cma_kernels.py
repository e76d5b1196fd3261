"""The dynamic programme of the Comparative Method Algorithm, for one column."""

import numpy as np

from urform.core.jit import kernel


@kernel
def best_trees(
    parents: np.ndarray, arity: np.ndarray, from_leaves: np.ndarray, gain: np.ndarray, own: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The log DOCE of the best tree under each candidate at the root, and how it is made.

    The nodes are the inner ones that have data, children first. A node's DOCE is `own` (levels, candidates), plus
    what its branches gain divided by its `arity`, which counts children without data too. `gain` is (ancestor, child),
    and `from_leaves` (nodes, candidates) the sum over a node's leaves. Only the root has levels above 0.

    Returns (levels, candidates) scores, and (levels, nodes, candidates): a node's candidate, given its parent's.
    """
    count, (levels, slots) = len(parents), own.shape
    best, picks = np.full((levels, count, slots), -np.inf), np.zeros((levels, count, slots), np.int64)
    for node in range(count):
        below = np.flatnonzero(parents == node)
        for a in range(slots):
            # The front holds each choice for the children so far that no other beats in both its sum and its product.
            sums, logs, choices = np.full(1, from_leaves[node, a]), np.zeros(1), np.zeros((1, len(below)), np.int64)
            for child in range(len(below)):
                more_sums, more_logs = np.empty(len(sums) * slots), np.empty(len(sums) * slots)
                for index in range(len(more_sums)):
                    more_sums[index] = sums[index // slots] + gain[a, index % slots]
                    more_logs[index] = logs[index // slots] + best[0, below[child], index % slots]
                order, kept = np.argsort(-more_sums), 0
                for index in order:
                    if not kept or more_logs[index] > more_logs[order[kept - 1]] + 1e-12:
                        order[kept], kept = index, kept + 1
                sums, logs, choices = more_sums[order[:kept]], more_logs[order[:kept]], choices[order[:kept] // slots]
                for index in range(kept):
                    choices[index, child] = order[index] % slots
            for level in range(levels if node == count - 1 else 1):
                for index in range(len(sums)):
                    score = np.log(own[level, a] + sums[index] / arity[node]) + logs[index]
                    if score > best[level, node, a]:
                        best[level, node, a] = score
                        for child in range(len(below)):
                            picks[level, below[child], a] = choices[index, child]
    return best[:, count - 1].copy(), picks
