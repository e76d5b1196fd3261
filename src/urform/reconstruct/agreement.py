"""The networks judge each site alone. These make the sites agree with the account, and with each other."""

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.arrays import grouped_sums, picked, spread
from urform.reconstruct.columns import Columns
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before

_MOST_SAY, _SURE = 6.0, 3.0  # in log odds: what the account can add, and the regret at which it is sure
_WHETHER, _WHICH = 0.05, 0.027  # the noise at which it has half that say on whether a site is old, and on its sound
_LEAST_SAY, _MOST_DEVIATION = 0.75, 0.3


def following(
    columns: Columns, options: np.ndarray, probabilities: np.ndarray, regrets: np.ndarray, noise: float
) -> np.ndarray:
    """At regular sites, keep what the account keeps, and let no two of its phonemes fall together."""
    sites, patterns, chosen = columns.sites, columns.patterns, regrets.argmin(1)
    is_regular = (columns.deviation < _MOST_DEVIATION) & (patterns.sizes[patterns.best] > 2)
    whether, which = (_MOST_SAY / (1 + (noise / half) ** 4) * is_regular[:, None] for half in (_WHETHER, _WHICH))
    sounds, is_taken = probabilities[:, 1:], np.isin(options[:, 1:], chosen) & (chosen > 0)[:, None]
    # A rival may have little regret only because its own phoneme could be renamed, which no single site can do.
    against = np.tanh(np.take_along_axis(regrets, options[:, 1:], 1) / _SURE).clip(_LEAST_SAY)
    sounds = _like(sounds * np.exp(-which * against * is_taken * (options[:, 1:] != chosen[:, None])), sounds)
    # It has no say on a final glottal or a first vowel, which are more often a daughter's habit than old.
    common, vowels = (columns.presence > 0.5) & ~columns.tonal, sites.having("vowel")
    is_first, after = nearest_before(common, sites.site_sets) < 0, nearest_after(common, sites.site_sets)
    is_coda = sites.having("glottal")[columns.commonest] & ~vowels[at(columns.commonest, after)]
    whether = whether * ~(is_coda | (is_first & vowels[columns.commonest]))[:, None]
    against = np.where(options == NOTHING, regrets[:, :1], regrets[:, 1:].min(1, keepdims=True))
    return _like(np.hstack([probabilities[:, :1], sounds]) * np.exp(-whether * np.tanh(against / _SURE)), probabilities)


def _like(odds: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Scaled to the same sum at each site."""
    return odds * (probabilities.sum(1, keepdims=True) / odds.sum(1, keepdims=True).clip(1e-12))


def pooled(columns: Columns, options: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """One correspondence has one ancestor: sites with just the usual reflexes of a pattern share their odds."""
    regular, best = columns.deviation < 1e-6, columns.patterns.best
    inherited, width = 1 - probabilities[:, :1], len(columns.costs)
    weights = (regular * inherited[:, 0] * columns.witnesses)[:, None]
    table = spread(options[:, 1:], probabilities[:, 1:] / inherited.clip(1e-9) * weights, width)
    totals = np.bincount(best, weights[:, 0], len(columns.patterns.sizes))
    sums = csr_array(grouped_sums(best, table, len(totals)))
    shared = picked(sums, best, options[:, 1:]) / totals[best, None].clip(1e-9)
    sounds = np.where(regular[:, None], inherited * shared * (options[:, 1:] >= 0), probabilities[:, 1:])
    return np.column_stack([probabilities[:, 0], sounds])
