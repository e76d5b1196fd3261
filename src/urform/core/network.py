"""The one neural network: a linear score plus a hidden layer, as plain float32 arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from urform.core.boosting import fitted_arrays

_FURTHEST = 4.0  # in standard deviations; a feature beyond it says no more
_BLOCK = 1024  # rows that stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Network:
    names: np.ndarray  #: of the features, in the order of a row's columns
    centre: np.ndarray
    scale: np.ndarray
    direct: np.ndarray  #: (features,)
    inward: np.ndarray  #: (features, units)
    offsets: np.ndarray  #: (units,)
    outward: np.ndarray  #: (units,)
    bias: np.ndarray  #: (1,)

    @classmethod
    def untrained(cls, names: Sequence[str], rows: np.ndarray, units: int, seed: int) -> "Network":
        """With random weights, for features that are spread like those of `rows`."""
        rng, width = np.random.default_rng(seed), len(names)
        spread = rows.mean(0, np.float64), rows.std(0, np.float64) + 1e-3
        layers = rng.normal(0, width**-0.5, (width, units)), np.zeros(units), rng.normal(0, 0.1, units), np.zeros(1)
        return cls(np.array(list(names)), *(each.astype(np.float32) for each in (*spread, np.zeros(width), *layers)))

    @classmethod
    def mean(cls, members: Sequence["Network"]) -> "Network":
        """One network that gives the mean score of several with the same `centre` and `scale`."""
        direct, inward, offsets, outward, bias = zip(*(member.weights for member in members), strict=True)
        layer = np.hstack(inward), np.hstack(offsets), np.hstack(outward) / len(members)
        return members[0].with_weights([np.mean(direct, 0), *layer, np.mean(bias, 0)])

    @property
    def weights(self) -> tuple[np.ndarray, ...]:
        return self.direct, self.inward, self.offsets, self.outward, self.bias

    def with_weights(self, weights: Sequence[np.ndarray]) -> "Network":
        direct, inward, offsets, outward, bias = weights
        return replace(self, direct=direct, inward=inward, offsets=offsets, outward=outward, bias=bias)

    def standard(self, rows: np.ndarray) -> np.ndarray:
        inputs = np.subtract(rows, self.centre, dtype=np.float32)
        inputs /= self.scale
        return inputs.clip(-_FURTHEST, _FURTHEST, out=inputs)

    def forward(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The scores of `standard` rows, and their hidden layer."""
        hidden = inputs @ self.inward
        hidden += self.offsets
        hidden *= hidden > 0
        return inputs @ self.direct + hidden @ self.outward + self.bias, hidden

    def gradients(self, inputs: np.ndarray, hidden: np.ndarray, errors: np.ndarray) -> tuple[np.ndarray, ...]:
        """For each of the `weights`, given the loss's slope at each row's score."""
        back = (hidden > 0) * errors[:, None]
        into_layer = inputs.T @ back * self.outward, errors @ (hidden > 0) * self.outward
        return errors @ inputs, *into_layer, errors @ hidden, errors.sum(keepdims=True)

    def scores(self, rows: np.ndarray) -> np.ndarray:
        """The log odds for each row of features."""
        scores = np.empty(len(rows), np.float32)
        for start in range(0, len(rows), _BLOCK):
            scores[start : start + _BLOCK] = self.forward(self.standard(rows[start : start + _BLOCK]))[0]
        return scores

    def contributions(self, rows: np.ndarray, rivals: np.ndarray) -> np.ndarray:
        """Each feature's part in the lead of each row's score over its rival's. The parts add up to the lead."""
        ours, theirs = self.standard(rows), self.standard(rivals)
        high, low = (each @ self.inward + self.offsets for each in (ours, theirs))
        active = (np.maximum(high, 0) + np.maximum(low, 0)) / (np.abs(high) + np.abs(low) + 1e-9)
        return (ours - theirs) * (self.direct + (active * self.outward) @ self.inward.T)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))


@cache
def load_network(path: Path, names: tuple[str, ...]) -> Network:
    return Network(**fitted_arrays(path, names))
