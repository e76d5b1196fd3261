"""Correspondence patterns that allow for irregular words, so that a thin column can borrow from full ones like it.

The patterns of `urform.correspondences` are exact, for reading. These are the classes of a mixture model.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from urform.core.parallel import spans
from urform.reconstruct.arrays import entry_rows
from urform.reconstruct.sites import NOTHING, Sites

_MOST_PATTERNS, _LEAST_SITES, _LEAST_SPLIT_SHARE = 250, 3, 0.12
_TIDY = 0.02  # with fewer one-off reflexes a site than this, as in a textbook, two words make a pattern
_SPLITS, _ROUNDS, _SMOOTHING = 4, 2, 1.0
_MOST_LEARNING_CELLS, _SITES_AT_ONCE = 150_000, 10_000


@dataclass(frozen=True, eq=False)
class SoftPatterns:
    membership: csr_array  #: (sites, patterns): probabilities
    best: np.ndarray  #: each site's likeliest pattern
    counts: np.ndarray  #: (reflexes, patterns)
    least: int  #: the fewest words that make a reflex regular

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.best, minlength=self.counts.shape[1])


def soft_patterns(sites: Sites, commonest: np.ndarray, costs: np.ndarray) -> SoftPatterns:
    """Start with a pattern for each `commonest` sound; then split off recurrent minorities, and let sites move."""
    has = sites.table(1 / sites.synonyms[sites.cell_words], sites.cell_reflexes)
    mixture = _Mixture(sites, costs)
    mostly_gaps = 2 * sites.total(sites.cell_sounds == NOTHING) > sites.total(np.ones(len(sites.cell_sounds)))
    step = has.nnz // _MOST_LEARNING_CELLS + 1
    sample, labels = has[::step], (2 * commonest + mostly_gaps)[::step]
    tidy = bool((_counts(sample, _renumbered(labels)) == 1).sum() < _TIDY * len(labels))
    for splits in range(_SPLITS + 1):
        labels = _renumbered(mixture.split(sample, labels, tidy) if splits else labels)
        for _ in range(_ROUNDS):
            labels = _renumbered(mixture.scorer(sample, labels)(sample, labels).argmax(1))
    score, own, parts, best = mixture.scorer(sample, labels), np.full(len(sites), -1), [], []
    own[::step] = labels
    for start, stop in spans(len(sites), _SITES_AT_ONCE):
        scores = score(has[start:stop], own[start:stop])
        odds = np.exp(scores - scores.max(1, keepdims=True))
        odds[odds < 0.03] = 0
        odds /= odds.sum(1, keepdims=True)
        parts.append(csr_array(odds))
        best.append(odds.argmax(1))
    membership = csr_array(vstack(parts))
    counts = (has.T @ membership).toarray()
    return SoftPatterns(membership, np.concatenate(best), counts, 2 if tidy else _LEAST_SITES)


def _renumbered(labels: np.ndarray) -> np.ndarray:
    """Patterns by falling size, with -1 for the sites of those that are too small or too many."""
    sizes = np.bincount(labels + 1)[1:]
    kept = np.argsort(-sizes, kind="stable")[: np.clip((sizes >= 2).sum(), 1, _MOST_PATTERNS)]
    numbers = np.full(len(sizes) + 1, -1)
    numbers[kept] = np.arange(len(kept))
    return numbers[labels]


def _counts(has: csr_array, labels: np.ndarray) -> np.ndarray:
    placed = np.flatnonzero(labels >= 0)
    members = csr_array((np.ones(len(placed), np.float32), (placed, labels[placed])), (len(labels), labels.max() + 1))
    return (has.T @ members).toarray()


class _Mixture:
    def __init__(self, sites: Sites, costs: np.ndarray) -> None:
        self.languages, self.sounds = sites.reflex_languages, sites.reflex_sounds
        ones, reflexes = np.ones(len(self.sounds), np.float32), np.arange(len(self.sounds))
        self.by_language = csr_array((ones, (self.languages, reflexes)))
        self.by_sound = csr_array((ones, (self.sounds, reflexes)), (len(costs), len(reflexes)))
        self.likeness = np.exp(-np.minimum(costs, costs.T))

    def scorer(self, taught: csr_array, labels: np.ndarray) -> Callable[[csr_array, np.ndarray], np.ndarray]:
        """A function from sites and their own patterns to log scores (sites, patterns). No site vouches for itself."""
        counts = _counts(taught, labels)
        totals = (self.by_language @ counts)[self.languages] + _SMOOTHING
        expected = (self.likeness @ (self.by_sound @ counts))[self.sounds]
        expected *= _SMOOTHING / (self.by_language @ expected)[self.languages]
        logs = np.log((counts + expected) / totals)
        sizes = np.bincount(labels[labels >= 0])

        def score(has: csr_array, own: np.ndarray) -> np.ndarray:
            scores = has @ logs + np.log(sizes, dtype=np.float32)
            rows = entry_rows(has)
            cell = has.indices, own[rows]
            without = (np.maximum(counts[cell] - has.data, 0) + expected[cell]) / np.maximum(
                totals[cell] - 1, _SMOOTHING
            )
            placed = np.flatnonzero(own >= 0)
            alone = np.bincount(rows, has.data * np.log(without), len(own)) + np.log(sizes[own] - 0.9)
            scores[placed, own[placed]] = alone[placed]
            return scores

        return score

    def split(self, has: csr_array, labels: np.ndarray, tidy: bool) -> np.ndarray:
        """Give a new pattern to the sites that have their pattern's commonest minority reflex."""
        counts = _counts(has, labels)
        firsts = np.flatnonzero(np.diff(self.languages, prepend=-1))
        spread = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(counts)))
        most, totals = (reduce.reduceat(counts, firsts)[spread] for reduce in (np.maximum, np.add))
        minority = (counts >= 2) if tidy else (counts >= _LEAST_SITES) & (counts >= _LEAST_SPLIT_SHARE * totals)
        minority &= (counts < most) | (2 * counts <= totals)
        strength = minority * counts * counts / np.maximum(totals, 1)
        reflexes = np.append(np.where(strength.any(0), strength.argmax(0), -1), -1)
        rows, moved = entry_rows(has), labels.copy()
        moved[rows[has.indices == reflexes[labels[rows]]]] += counts.shape[1]
        return moved
