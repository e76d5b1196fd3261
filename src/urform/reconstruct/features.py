"""The evidence on each site as rows of features, and the shipped networks that weigh it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from urform.core.network import Network, load_network
from urform.core.sequences import offsets_of

MODELS = Path(__file__).with_name("models")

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

    def probabilities(self, network: Network) -> np.ndarray:
        """In the shape of `real`. Of a site's slots one at most is right, and what is left over is for none."""
        odds = np.zeros(self.real.shape, np.float32)
        odds[self.real] = np.exp(network.scores(self.values).clip(-30, 30))
        return odds / (1 + (odds.sum(1, keepdims=True) if odds.ndim > 1 else odds))


def shipped(name: str, rows: Rows) -> Network:
    """`scripts/fit_reconstruction.py` fits them."""
    return load_network(MODELS / f"{name}.npz", tuple(rows.names))
