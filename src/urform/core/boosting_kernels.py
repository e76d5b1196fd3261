import numpy as np

from urform.core.jit import kernel

_BLOCK = 64


@kernel
def sum_trees(rows: np.ndarray, features: np.ndarray, thresholds: np.ndarray, leaves: np.ndarray) -> np.ndarray:
    """Walk a block of rows down a tree together, so that the processor overlaps their loads."""
    totals = np.zeros(len(rows), np.float32)
    nodes = np.empty(_BLOCK, np.uint32)
    inner = np.uint32(features.shape[1])
    for start in range(0, len(rows), _BLOCK):
        block, sums = rows[start : start + _BLOCK], totals[start : start + _BLOCK]
        for tree in range(len(features)):
            feature, threshold, leaf = features[tree], thresholds[tree], leaves[tree]
            for row in range(len(block)):
                nodes[row] = 1 + (block[row, np.uint32(feature[0])] > threshold[0])
            while nodes[0] < inner:
                for row in range(len(block)):
                    node = nodes[row]
                    nodes[row] = 2 * node + 1 + (block[row, np.uint32(feature[node])] > threshold[node])
            for row in range(len(block)):
                sums[row] += leaf[nodes[row] - inner]
    return totals
