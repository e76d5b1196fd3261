"""The loop over pairs of sites."""

import numpy as np

from urform.core.jit import kernel


@kernel
def add_item(sums: np.ndarray, between: np.ndarray, answer_of: np.ndarray, scale: float) -> None:
    """Add each two sites' distance, and that times `scale`, to the lower triangle of `sums` (sites, sites, 2).

    `between` has a first row and column of zeros, for the sites with no answer.
    """
    cells = (answer_of + 1).astype(np.uint32)
    for i in range(len(cells)):
        if cells[i]:
            row, into = between[cells[i]], sums[i]
            for j in range(i):
                distance = row[cells[j]]
                into[j, 0] += distance
                into[j, 1] += distance * scale
