"""A network with one hidden layer, as plain arrays. `scripts/fit_cognates.py` fits it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

_WIDEST = 4.0  # standard deviations, beyond which a feature says no more
_BLOCK = 512  # rows that stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Network:
    names: np.ndarray  #: of the features, in the order of a row's columns
    means: np.ndarray
    spreads: np.ndarray
    inner: np.ndarray  #: (features, units)
    inner_bias: np.ndarray
    outer: np.ndarray  #: (units,)
    outer_bias: np.ndarray

    def inputs(self, rows: np.ndarray) -> np.ndarray:
        values = damped(rows)
        values -= self.means
        values /= self.spreads
        return values.clip(-_WIDEST, _WIDEST, out=values)

    def hidden(self, inputs: np.ndarray) -> np.ndarray:
        units = inputs @ self.inner
        units += self.inner_bias
        units *= units > 0
        return units

    def scores(self, rows: np.ndarray) -> np.ndarray:
        """The log-odds for each row of features."""
        scores = np.empty(len(rows), np.float32)
        for start in range(0, len(rows), _BLOCK):
            block = slice(start, start + _BLOCK)
            scores[block] = self.hidden(self.inputs(rows[block])) @ self.outer
        return scores + self.outer_bias

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))


def damped(rows: np.ndarray) -> np.ndarray:
    """Odds and counts have long tails. This is arcsinh, which NumPy itself is slower at."""
    values = np.square(rows, dtype=np.float32)
    values += 1
    np.sqrt(values, out=values)
    values += np.abs(rows)
    return np.copysign(np.log(values, out=values), rows, out=values)


@cache
def load_network(path: Path, names: tuple[str, ...]) -> Network:
    """`names` are the features that the caller will give."""
    with np.load(path) as arrays:
        if tuple(arrays["names"]) != names:
            raise ValueError(f"{path.name} was fitted on other features: fit it again")
        return Network(**arrays)
