"""What the taught sites have that are most like an asked one: a vote of nearest neighbours."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from urform.core.parallel import spans
from urform.reconstruct.features import Feature
from urform.reconstruct.sites import Sites

_MOST_TAUGHT, _ASKED_AT_ONCE = 2000, 1000


def neighbour_features(
    sites: Sites, reliability: np.ndarray, truth: np.ndarray, candidates: np.ndarray
) -> Iterator[Feature]:
    """For the `candidates` (asked sites, slots). `truth` holds each site's label or -1; `reliability`, languages'."""
    taught, asked = np.flatnonzero(truth >= 0), np.flatnonzero(truth < 0)
    taught = taught[:: len(taught) // _MOST_TAUGHT + 1]
    weights = reliability[sites.cell_languages] / np.sqrt(sites.synonyms[sites.cell_words])
    reflexes, languages = sites.table(weights, sites.cell_reflexes), sites.table(weights, sites.cell_languages)
    own_reflexes, own_languages = (table[taught].T.toarray() for table in (reflexes, languages))
    first, last = (sites.total(side < 0) / np.bincount(sites.cell_sites) for side in (sites.before, sites.after))
    width = max(truth.max(), candidates.max()) + 1
    answers = csr_array(
        (np.ones(len(taught), np.float32), (truth[taught], np.arange(len(taught)))), (width, len(taught))
    )
    votes, totals = np.empty((2, *candidates.shape), np.float32), np.empty((2, len(asked), 1), np.float32)
    for start, stop in spans(len(asked), _ASKED_AT_ONCE):
        rows = asked[start:stop]
        # The share of the languages that both sites have, which have the same reflex at both.
        alike = (reflexes[rows] @ own_reflexes + 0.05) / (languages[rows] @ own_languages + 0.35)
        apart = sum(np.abs(np.subtract.outer(edge[rows], edge[taught], dtype=np.float32)) for edge in (first, last))
        sharp = np.square(np.square(alike)) * alike
        for kind, kernel in enumerate((sharp * alike, sharp * np.exp(-1.5 * apart))):
            sums = (answers @ kernel.T).T
            votes[kind, start:stop] = np.take_along_axis(sums, candidates[start:stop].clip(0), 1)
            totals[kind, start:stop, 0] = sums.sum(1)
    for name, own, total in zip(("like sites", "like sites in the same place"), votes, totals, strict=True):
        yield "pattern", name, own / (total + 0.02)
        yield "pattern", f"odds of {name}", np.log((own + 0.003) / (total + 0.02))
        yield "", f"number of {name}", np.log(total + 0.01)
