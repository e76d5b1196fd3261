"""How well the check of an inventory finds a sound taken from, or added to, a language that it has not seen.

Usage: python benchmarks/accuracy/inventories.py DATA
"""

import sys
from pathlib import Path

import numpy as np

from urform.inventories import read_inventories
from urform.inventories.expectations import expected_presence
from urform.inventories.oddities import GAP_ABOVE, UNEXPECTED_BELOW, broadened

FOLDS = 5


def rank(scores, among, sound):
    return 1 + (scores[among] > scores[sound]).sum()


def main(data):
    _, present, _ = broadened(read_inventories(data / "inventories" / "upsid.tsv"), {"vowel", "consonant"})
    targets = np.flatnonzero(present.mean(0) >= 0.02)
    random, measured = np.random.default_rng(1), []
    for fold in range(FOLDS):
        held_out = np.arange(len(present)) % FOLDS == fold
        known, real = present[~held_out], present[held_out]
        shares = known.mean(0)[targets]
        taken = [random.choice(np.flatnonzero(row)) for row in real[:, targets]]
        added = [random.choice(len(targets), p=shares * ~row / (shares * ~row).sum()) for row in real[:, targets]]
        fewer, more = real.copy(), real.copy()
        fewer[np.arange(len(real)), targets[taken]] = False
        more[np.arange(len(real)), targets[added]] = True
        expected = expected_presence(known, np.vstack([real, fewer, more]), targets).reshape(3, len(real), -1)
        for row, has in enumerate(real[:, targets]):
            as_is, without, extra = expected[:, row]
            measured.append(
                {
                    "removed sound among the first 3 gaps": rank(without, ~has, taken[row]) <= 3,
                    "  by frequency alone": rank(shares, ~has, taken[row]) <= 3,
                    "added sound among the 3 oddest": rank(-extra, has, added[row]) <= 3,
                    "  by frequency alone ": rank(-shares, has, added[row]) <= 3,
                    "gaps reported in a real language": (as_is[~has] > GAP_ABOVE).sum(),
                    "unexpected sounds in a real language": (as_is[has] < UNEXPECTED_BELOW).sum(),
                }
            )
    for name in measured[0]:
        print(f"{name:40}{np.mean([row[name] for row in measured]):.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
