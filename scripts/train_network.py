"""Fit a `Network` that chooses among each site's candidates, or none of them."""

from typing import NamedTuple

import numpy as np

from urform.core.network import Network
from urform.core.sequences import offsets_of, ranges
from urform.reconstruct.features import Rows


class Choices(NamedTuple):
    rows: np.ndarray  #: (candidates, features), site after site
    right: np.ndarray  #: a mask of the rows
    sizes: np.ndarray  #: candidates at each site
    weights: np.ndarray  #: of each site
    names: list[str]


def choices(rows: Rows, right: np.ndarray, weights: np.ndarray | float) -> Choices:
    """`right` has the shape of `rows.real`. Sites of no weight are left out."""
    sizes = rows.real.reshape(len(rows.real), -1).sum(1)
    weights = np.broadcast_to(weights, len(sizes))
    kept = np.repeat(weights > 0, sizes)
    return Choices(rows.values[kept], right[rows.real][kept], sizes[weights > 0], weights[weights > 0], rows.names)


class Adam:
    """Changes the `weights` in place, at a rate that falls to nothing over the steps."""

    def __init__(self, weights, steps: int, rate: float, decay: float) -> None:
        self.state = [(each, np.zeros_like(each), np.zeros_like(each)) for each in weights]
        self.steps, self.rate, self.decay, self.taken = steps, rate, decay, 0

    def step(self, gradients) -> None:
        self.taken += 1
        size = self.rate * (1 - self.taken / self.steps)
        for (weight, mean, square), gradient in zip(self.state, gradients, strict=True):
            gradient = gradient + self.decay * weight
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weight -= size * mean / (np.sqrt(square / (1 - 0.99**self.taken)) + 1e-7)


def train(
    parts: list[Choices], folds=(), *, hidden=24, steps=1500, decay=3e-4, dropout=0.1, signs=None
) -> list[Network]:
    """A network for each of the parts' `folds`, fitted by Adam without that fold; or with no folds, one on all parts.

    `signs` holds 1 for a feature that may only raise a score, -1 for one that may only lower it, and 0 for the rest.
    """
    rows, right, sizes, weights = (np.concatenate([part[index] for part in parts]) for index in range(4))
    networks = [Network.untrained(parts[0].names, rows, hidden, seed) for seed in range(max(folds, default=0) + 1)]
    rows, starts, rng = networks[0].standard(rows), offsets_of(sizes), np.random.default_rng(0)
    for fold, network in enumerate(networks):
        drawn = weights * np.repeat(np.not_equal(folds or [-1] * len(parts), fold), [len(part.sizes) for part in parts])
        adam = Adam(network.weights, steps, 0.015, decay)
        for batch in rng.choice(len(sizes), (steps, 256), p=drawn / drawn.sum()):
            taken, own = ranges(starts[batch], sizes[batch]), sizes[batch]
            # A feature is hidden from all of a site's candidates at once, so that none is relied on alone.
            seen = np.repeat(rng.random((len(batch), rows.shape[1]), "f") >= dropout, own, 0)
            inputs = rows[taken] * seen / np.float32(1 - dropout)
            scores, layer = network.forward(inputs)
            odds = np.exp(scores.clip(-30, 30))
            errors = odds / np.repeat(1 + np.add.reduceat(odds, offsets_of(own)[:-1]), own) - right[taken]
            adam.step(network.gradients(inputs, layer, errors / np.float32(len(batch))))
            if signs is not None:
                network.direct[network.direct * signs < 0] = 0
                network.inward[network.inward * np.outer(signs, network.outward) < 0] = 0
    return networks


def calibration(parts: list[Choices]) -> Network:
    """A logistic curve that can only fall as its features rise."""
    return train(parts, hidden=0, dropout=0.0, signs=-np.ones(len(parts[0].names)))[0]
