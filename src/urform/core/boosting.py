"""Boosted trees as plain arrays. `scripts/export_trees.py` makes them from a LightGBM model."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    """Complete binary trees of one depth, each laid out level by level, so that a walk needs no branch."""

    features: np.ndarray  #: int32 (trees, 2 ** depth - 1)
    thresholds: np.ndarray  #: float32, the same shape; a greater value goes right
    leaves: np.ndarray  #: float32 (trees, 2 ** depth)

    def scores(self, rows: np.ndarray) -> np.ndarray:
        """The sum of the trees for each row of features: log-odds, for a classifier."""
        from urform.core.boosting_kernels import sum_trees

        return sum_trees(np.ascontiguousarray(rows, np.float32), self.features, self.thresholds, self.leaves)

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        return logistic(self.scores(rows))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, features=self.features, thresholds=self.thresholds, leaves=self.leaves)


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds.clip(-30, 30)))


@cache
def load_trees(path: Path) -> BoostedTrees:
    with np.load(path) as arrays:
        return BoostedTrees(**arrays)
