"""The sets whose proto-forms would teach most."""

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.columns import Columns

MOST_SUGGESTIONS = 20
_LEFT_BY_AN_EXAMPLE = 0.35


def suggested_sets(columns: Columns, open_sets: np.ndarray, certainty: np.ndarray) -> tuple[int, ...]:
    """Greedily, the sets with most of the patterns that are common, doubtful, and not yet shown by a known form.

    `certainty` is for the sites of the `open_sets`.
    """
    sites, patterns = columns.sites, columns.patterns
    asked, count = open_sets[sites.site_sets], len(patterns.sizes)
    doubt = np.bincount(patterns.best[asked], (1.15 - certainty) * columns.presence[asked], count)
    value = doubt * _LEFT_BY_AN_EXAMPLE ** (np.bincount(patterns.best[~asked], minlength=count) ** 0.5)
    # A site is a good example of its pattern if it surely belongs there, and many languages attest it.
    quality = patterns.membership.max(axis=1).toarray() * np.sqrt(columns.witnesses / columns.witnesses.max())
    shows = csr_array((quality, (sites.site_sets, patterns.best)), (len(open_sets), count))
    shows.data = shows.data.clip(max=1)
    chosen, waiting = [], open_sets.copy()
    for _ in range(min(MOST_SUGGESTIONS, int(waiting.sum()))):
        best = int(np.where(waiting, shows @ value, -1).argmax())
        value *= _LEFT_BY_AN_EXAMPLE ** shows[[best]].toarray()[0]
        waiting[best] = False
        chosen.append(sites.sets[best].cogid)
    return tuple(chosen)
