"""Comparing the aligned cognates of every two languages."""

import numpy as np

from urform.core.jit import inner_kernel

_GAP_WEIGHT = 2  # a lost sound does not come back, so a loss tells more than a shift


@inner_kernel
def compare_language(
    language: int, grid: np.ndarray, words: np.ndarray, worth: np.ndarray, counts: np.ndarray, out: np.ndarray
) -> None:
    """Compare a language with each earlier one.

    `grid` (languages, columns) holds sound classes: 0 for a gap, and -1 where a language is not in a set. A row of
    `words`, sorted by unit, holds one of this language's sets: its unit, how often that counts, and its first and last
    column. `worth[n]` is what a correspondence found n times is worth, and `counts` (classes, classes) is scratch.
    Column b of `out` gets the units in which language b has a cognate, the worth of its correspondences between equal
    sounds, and that of all.
    """
    ours = grid[language]
    for other in range(language):
        theirs, shared, last_unit = grid[other], 0, -1
        for index in range(len(words)):
            unit, times, first, last = words[index, 0], words[index, 1], words[index, 2], words[index, 3]
            if theirs[first] >= 0:
                shared += times if unit != last_unit else 0
                last_unit = unit
                for column in range(np.uint64(first), np.uint64(last + 1)):
                    counts[np.uint8(ours[column]), np.uint8(theirs[column])] += times
        counts[0, 0] = 0
        equal = total = 0.0
        for a in range(len(counts)):
            equal += worth[counts[a, a]]
            for b in range(len(counts)):
                if counts[a, b]:
                    total += worth[counts[a, b]] * (1 if a and b else _GAP_WEIGHT)
                    counts[a, b] = 0
        out[0, other], out[1, other], out[2, other] = shared, equal, total
