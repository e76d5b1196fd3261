"""Choosing one of several candidates: a weighted sum of their evidence, plus a small network for what interacts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

_HIDDEN, _STEPS = 12, 70
_PULL_TO_PRIOR, _DECAY = 2.0, 4.0


@dataclass(frozen=True, eq=False)
class Groups:
    """Rows of candidates: those of choice i are `offsets[i]` to `offsets[i + 1]`, and there is at least one."""

    offsets: np.ndarray

    @cached_property
    def owners(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def spread(self, combine: np.ufunc, values: np.ndarray) -> np.ndarray:
        """For each row, the sum or the maximum of its group."""
        return combine.reduceat(values, self.offsets[:-1])[self.owners]

    def log_shares(self, scores: np.ndarray) -> np.ndarray:
        shifted = scores - self.spread(np.maximum, scores)
        return shifted - np.log(np.bincount(self.owners, np.exp(shifted)))[self.owners]

    def best(self, scores: np.ndarray) -> np.ndarray:
        """The first row of highest score in each group."""
        tops = np.flatnonzero(scores == self.spread(np.maximum, scores))
        return tops[np.searchsorted(tops, self.offsets[:-1])]


@dataclass(frozen=True, eq=False)
class Ranker:
    prior: np.ndarray  #: a weight for each column of evidence
    centre: np.ndarray
    scale: np.ndarray
    learned: np.ndarray  #: the corrections to `prior` and the network's weights, end to end

    def scores(self, evidence: np.ndarray) -> np.ndarray:
        return evidence @ self.prior + _network(self._inputs(evidence), self.learned)[0]

    def _inputs(self, evidence: np.ndarray) -> np.ndarray:
        """A row per kind of evidence, and one of ones: products with few, long rows are the faster."""
        inputs = np.ones((len(self.prior) + 1, len(evidence)), np.float32)
        inputs[:-1] = ((evidence - self.centre) / self.scale).T
        return inputs


def fit_ranker(evidence: np.ndarray, groups: Groups, right: np.ndarray, prior: np.ndarray) -> Ranker:
    """`right` counts how often each row was the answer. With few answers, the weights stay near `prior`."""
    from scipy.optimize import minimize

    width = len(prior) + 1
    start = np.concatenate([np.zeros(width), np.random.default_rng(0).normal(0, 0.2, (width + 1) * _HIDDEN)])
    useful = (groups.spread(np.add, right) > 0) & (groups.spread(np.add, np.ones(len(right))) > 1)
    if not useful.any():
        return Ranker(prior, prior * 0, prior * 0 + 1, start * 0)
    evidence, right = evidence[useful], right[useful]
    groups = Groups(np.unique(np.append(0, np.cumsum(useful))[groups.offsets]))
    ranker = Ranker(prior, evidence.mean(axis=0), evidence.std(axis=0) + 0.1, start)
    inputs, before, asked = ranker._inputs(evidence), evidence @ prior, groups.spread(np.add, right)
    penalty = np.where(np.arange(len(start)) < width, _PULL_TO_PRIOR, _DECAY)

    def loss(learned: np.ndarray) -> tuple[float, np.ndarray]:
        scores, hidden = _network(inputs, learned)
        logs = groups.log_shares(before + scores)
        errors = (asked * np.exp(logs) - right).astype(np.float32)
        into_outer = hidden @ errors
        hidden *= hidden  # in place, it becomes each unit's share of the errors
        np.subtract(1, hidden, out=hidden)
        hidden *= errors
        into_hidden = inputs @ hidden.T * learned[-_HIDDEN:]
        gradient = np.concatenate([inputs @ errors, into_hidden.ravel(), into_outer])
        return penalty @ learned**2 / 2 - right @ logs, gradient + penalty * learned

    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    return Ranker(prior, ranker.centre, ranker.scale, found.x)


def _network(inputs: np.ndarray, learned: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    direct, inner, outer = np.split(learned.astype(np.float32), [len(inputs), -_HIDDEN])
    hidden = inner.reshape(-1, _HIDDEN).T @ inputs
    np.tanh(hidden, out=hidden)
    return direct @ inputs + outer @ hidden, hidden
