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
    names: np.ndarray  #: of the features, in the order of a row's columns

    def scores(self, rows: np.ndarray) -> np.ndarray:
        """The sum of the trees for each row of features: log-odds, for a classifier."""
        from urform.core.boosting_kernels import sum_trees

        if rows.shape[1] != len(self.names):
            raise ValueError(f"the trees take {len(self.names)} features, not {rows.shape[1]}")
        return sum_trees(np.ascontiguousarray(rows, np.float32), self.features, self.thresholds, self.leaves)

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        return logistic(self.scores(rows))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds.clip(-30, 30)))


def fitted_arrays(path: Path, names: tuple[str, ...]) -> dict[str, np.ndarray]:
    """A shipped model's. `names` are the features that the caller will give."""
    with np.load(path) as arrays:
        if tuple(arrays["names"]) != names:
            raise ValueError(f"{path.name} was fitted on other features: fit it again")
        return dict(arrays)


@cache
def load_trees(path: Path, names: tuple[str, ...]) -> BoostedTrees:
    return BoostedTrees(**fitted_arrays(path, names))
