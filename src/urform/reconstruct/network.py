"""The small networks that weigh the evidence. The scripts `fit_reconstruction.py` and `fit_prediction.py` fit them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from urform.core.sequences import offsets_of

MODELS = Path(__file__).with_name("models")
FURTHEST = 5.0  #: in standard deviations; a feature beyond anything seen in fitting counts as that
_ROWS_AT_ONCE = 8192


#: The criterion that it speaks for (or none), the feature's own name, and its values.
Feature = tuple[str, str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Rows:
    """Features side by side, with a row for each site or for each `real` slot of each site."""

    criteria: list[str]
    names: list[str]
    values: np.ndarray
    real: np.ndarray

    @classmethod
    def of(cls, features: Iterable[Feature], real: np.ndarray) -> "Rows":
        kept = [(c, name, np.broadcast_to(v, real.shape)[real].astype(np.float32)) for c, name, v in features]
        criteria, names, columns = zip(*kept, strict=True)
        return cls(list(criteria), list(names), np.stack(columns, 1), real)

    def plus(self, features: Iterable[Feature]) -> "Rows":
        more = Rows.of(features, self.real)
        return Rows(
            self.criteria + more.criteria, self.names + more.names, np.hstack([self.values, more.values]), self.real
        )

    def of_slots(self, slots: np.ndarray) -> np.ndarray:
        """The row of one slot of each site."""
        return self.values[offsets_of(self.real.sum(1))[:-1] + slots]

    def by_criterion(self, contributions: np.ndarray) -> dict[str, np.ndarray]:
        criteria = np.array(self.criteria)
        return {name: contributions[:, criteria == name].sum(1) for name in dict.fromkeys(self.criteria) if name}


@dataclass(frozen=True, eq=False)
class Network:
    """A linear score plus one hidden layer. All arrays are float32."""

    names: np.ndarray  #: of the features
    centre: np.ndarray
    scale: np.ndarray
    direct: np.ndarray  #: (features,)
    inward: np.ndarray  #: (features, hidden)
    offsets: np.ndarray  #: (hidden,)
    outward: np.ndarray  #: (hidden,)
    bias: np.ndarray

    def standard(self, rows: np.ndarray) -> np.ndarray:
        return ((rows - self.centre) / self.scale).clip(-FURTHEST, FURTHEST)

    def scores(self, rows: np.ndarray) -> np.ndarray:
        scores = np.empty(len(rows), np.float32)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            part = self.standard(rows[start : start + _ROWS_AT_ONCE])
            hidden = np.maximum(part @ self.inward + self.offsets, 0)
            scores[start : start + _ROWS_AT_ONCE] = part @ self.direct + hidden @ self.outward + self.bias
        return scores

    def probabilities(self, rows: Rows) -> np.ndarray:
        """In the shape of `rows.real`. Of a site's slots one at most is right, and what is left over is for none."""
        odds = np.zeros(rows.real.shape, np.float32)
        odds[rows.real] = np.exp(self.scores(rows.values).clip(-30, 30))
        return odds / (1 + (odds.sum(1, keepdims=True) if odds.ndim > 1 else odds))

    def contributions(self, rows: np.ndarray, rivals: np.ndarray) -> np.ndarray:
        """Each feature's part in the lead of each row's score over its rival's. The parts add up to the lead."""
        ours, theirs = self.standard(rows), self.standard(rivals)
        high, low = (each @ self.inward + self.offsets for each in (ours, theirs))
        active = (np.maximum(high, 0) + np.maximum(low, 0)) / (np.abs(high) + np.abs(low) + 1e-9)
        return (ours - theirs) * (self.direct + (active * self.outward) @ self.inward.T)

    def save(self, name: str) -> None:
        np.savez_compressed(MODELS / f"{name}.npz", **vars(self))


@cache
def load_network(name: str) -> Network:
    with np.load(MODELS / f"{name}.npz") as arrays:
        return Network(**arrays)
