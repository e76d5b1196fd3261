"""Choosing one of several candidates: a weighted sum of their evidence, plus a small network for what interacts."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from urform.core.network import Network

_HIDDEN, _STEPS = 12, 70
_PULL_TO_PRIOR, _DECAY, _LEAST_SPREAD = 2.0, 4.0, 0.1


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
    correction: Network | None

    def scores(self, evidence: np.ndarray) -> np.ndarray:
        return evidence @ self.prior + (self.correction.scores(evidence) if self.correction else 0)


def fit_ranker(evidence: np.ndarray, groups: Groups, right: np.ndarray, prior: np.ndarray) -> Ranker:
    """`right` counts how often each row was the answer. With few answers, the weights stay near `prior`."""
    from scipy.optimize import minimize

    useful = (groups.spread(np.add, right) > 0) & (groups.spread(np.add, np.ones(len(right))) > 1)
    if not useful.any():
        return Ranker(prior, None)
    evidence, right = evidence[useful], right[useful]
    groups = Groups(np.unique(np.append(0, np.cumsum(useful))[groups.offsets]))
    first = Network.untrained([""] * len(prior), evidence, _HIDDEN, 0)
    first = replace(first, scale=first.scale + _LEAST_SPREAD)
    inputs, before, asked = first.standard(evidence), evidence @ prior, groups.spread(np.add, right)
    start, ends = np.concatenate(first.weights, None), np.cumsum([each.size for each in first.weights])
    penalty = np.where(np.arange(len(start)) < len(prior), _PULL_TO_PRIOR, _DECAY)

    def network(learned: np.ndarray) -> Network:
        parts = zip(np.split(learned.astype(np.float32), ends[:-1]), first.weights, strict=True)
        return first.with_weights([part.reshape(like.shape) for part, like in parts])

    def loss(learned: np.ndarray) -> tuple[float, np.ndarray]:
        tried = network(learned)
        scores, hidden = tried.forward(inputs)
        logs = groups.log_shares(before + scores)
        gradients = tried.gradients(inputs, hidden, (asked * np.exp(logs) - right).astype(np.float32))
        return penalty @ learned**2 / 2 - right @ logs, np.concatenate(gradients, None) + penalty * learned

    return Ranker(prior, network(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x))
