"""From evidence to probabilities, given that an entry has at most one counterpart in another dictionary."""

from collections.abc import Sequence

import numpy as np

from urform.core.sequences import sums_of_others

#: Where learning starts: how often a step along each channel of meaning leads from an entry to its cognate.
USUAL_RATES = np.array([0.1, 0.1, 0.1, 0.05, 0.05, 0.05, 0.1])
_ROUNDS, _PASSES, _PRIOR_LINKS = 6, 6, 3.0
_LEAST_FREE = 0.5  # or in a list of nearly all cognates, the last unlike words would be pressed together


def matched(pairs: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """Each pair's probability among its rivals, by belief propagation over all one-to-one matchings."""
    first, second = np.ascontiguousarray(pairs.T)
    odds = np.minimum(odds, 1e12)
    from_second = np.ones(len(odds))
    for _ in range(_PASSES):
        from_first = _left_free(first, odds * from_second)
        from_second = _left_free(second, odds * from_first)
    odds = odds * from_first * from_second
    return odds / (1 + odds)


def probabilities(comparisons: Sequence[np.ndarray]) -> np.ndarray:
    """For the pairs of all the results of `compare`, end to end.

    By expectation-maximisation, the family shows how far each channel of meaning is to be trusted, and each two
    languages how many cognates they share.
    """
    totals = np.array([each[0, 3:] for each in comparisons], float)
    rows = np.concatenate([each[1:] for each in comparisons])
    owner = np.repeat(np.arange(len(comparisons)), [len(each) - 1 for each in comparisons])
    # An entry has rivals within one comparison only.
    ends = [np.unique(owner << 32 | rows[:, side].astype(int), return_inverse=True)[1] for side in (0, 1)]
    pairs, ratios, meanings = np.stack(ends, 1), np.exp(rows[:, 2].astype(float)), rows[:, 3:]
    sizes = np.array([each[0, :2] for each in comparisons], float)
    rates, closeness, free = USUAL_RATES, np.ones(len(comparisons)), np.ones(len(comparisons))
    for _ in range(_ROUNDS):
        expected = meanings @ rates
        found = matched(pairs, ratios * expected * (closeness / free)[owner])
        links = rates * ((found / expected) @ meanings)
        rates = (links + _PRIOR_LINKS) / (closeness @ totals + _PRIOR_LINKS / USUAL_RATES)
        shared = np.bincount(owner, found, len(comparisons))
        closeness = (shared + _PRIOR_LINKS) / (totals @ rates + _PRIOR_LINKS)
        # A rate counts links among all entries, but odds are set against both entries being free.
        free = np.maximum(1 - shared[:, None] / (sizes + _PRIOR_LINKS), _LEAST_FREE).prod(1)
    return found


def _left_free(entries: np.ndarray, claims: np.ndarray) -> np.ndarray:
    """For each claim on an entry, the probability that no other claim takes it."""
    return 1 / (1 + sums_of_others(entries, claims))
