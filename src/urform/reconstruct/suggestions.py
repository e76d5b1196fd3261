"""The sets whose proto-forms would teach most."""

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.columns import Columns

MOST_SUGGESTIONS = 20
_LEFT_BY_AN_EXAMPLE = 0.25
_OWN_DOUBT = 10.0  # an answer settles its own word for sure, and the others only perhaps


def suggested_sets(columns: Columns, open_sets: np.ndarray, certainty: np.ndarray) -> tuple[int, ...]:
    """Greedily, the doubtful sets with most of the patterns that are common, doubtful, and shown by no known form.

    `certainty` is for the sites of the `open_sets`.
    """
    sites, patterns = columns.sites, columns.patterns
    asked, count = open_sets[sites.site_sets], len(patterns.sizes)
    doubt = np.bincount(patterns.best[asked], (1.05 - certainty) * columns.presence[asked], count)
    left = _LEFT_BY_AN_EXAMPLE ** (np.bincount(patterns.best[~asked], minlength=count) ** 0.5)
    # A site is a good example of its pattern if it surely belongs there, and many languages attest it.
    quality = patterns.membership.max(axis=1).toarray() * (columns.witnesses / columns.witnesses.max()) ** 0.25
    shows = csr_array((quality, (sites.site_sets, patterns.best)), (len(open_sets), count))
    shows.data = shows.data.clip(max=1)
    own = csr_array(
        ((1 - certainty) * ~columns.tonal[asked], (sites.site_sets[asked], patterns.best[asked])), shows.shape
    )
    chosen, waiting = [], open_sets.copy()
    for _ in range(min(MOST_SUGGESTIONS, int(waiting.sum()))):
        best = int(np.where(waiting, shows @ (doubt * left) + _OWN_DOUBT * (own @ left**0.4), -1).argmax())
        left *= _LEFT_BY_AN_EXAMPLE ** shows[[best]].toarray()[0]
        waiting[best] = False
        chosen.append(sites.sets[best].cogid)
    return tuple(chosen)
