"""A logistic regression fitted to one list, which weighs predictors that say much the same thing."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from urform.core.sequences import offsets_of
from urform.reconstruct.arrays import spread
from urform.reconstruct.learning.predictors import CountedPredictors
from urform.reconstruct.sites import Sites

_RATE, _MOST_LABELS = 1.0, 160
_VISITS, _EPOCHS = 100_000, (4, 8)


def fitted_probabilities(sites: Sites, kinds: Iterable[CountedPredictors], truth: np.ndarray, width: int) -> csr_array:
    """(asked sites, width). `truth` holds each site's label, or -1 if it is asked for."""
    from urform.reconstruct.learning.regression_kernels import run_sites

    offsets, predictors, count = _recurrent(sites, kinds)
    frequencies, asked = np.bincount(truth[truth >= 0]), np.flatnonzero(truth < 0)
    common = np.argsort(-frequencies, kind="stable")[: min(np.count_nonzero(frequencies), _MOST_LABELS)]
    outputs = np.full(width + 1, -1)
    outputs[common] = np.arange(len(common))
    wanted, rng = outputs[truth], np.random.default_rng(0)
    taught = np.flatnonzero(wanted >= 0)
    order = np.concatenate([rng.permutation(taught) for _ in range(np.clip(_VISITS // len(taught), *_EPOCHS))])
    weights, found = np.zeros((count, len(common)), np.float32), np.empty((len(asked), len(common)), np.float32)
    for visited, rate in ((order, _RATE), (asked, 0.0)):
        run_sites(visited, offsets, predictors, wanted, weights, rate, found)
    return spread(np.broadcast_to(common, found.shape), found * (found > 1e-3), width)


def _recurrent(sites: Sites, kinds: Iterable[CountedPredictors]) -> tuple[np.ndarray, np.ndarray, int]:
    """The predictors that taught sites have twice or more: where each site's begin, their new numbers, and how many."""
    numbered, total = [], 0
    for numbers, counts in kinds:
        recurs = np.append(counts.sum(axis=1) >= 2, False)
        numbered.append(np.where(recurs, total + np.cumsum(recurs) - 1, -1).astype(np.int32)[numbers])
        total += recurs.sum()
    by_site = np.stack(numbered, 1)[np.argsort(sites.cell_sites, kind="stable")]
    offsets = offsets_of((by_site >= 0).sum(1))[offsets_of(np.bincount(sites.cell_sites))]
    return offsets, by_site[by_site >= 0], total
