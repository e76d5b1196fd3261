"""Average linkage over a sparse graph, in which a pair that is not listed has no similarity at all."""

import numpy as np

from urform.cognates.linking import ConceptGraphs, link
from urform.cognates.methods import Similarities
from urform.core.sequences import groups_of

_LARGEST_COMPONENT = 600


def clusters(pairs: np.ndarray, values: np.ndarray, judged: np.ndarray, threshold: float) -> np.ndarray:
    """For each node, one node of its cluster. Equal ids in `judged` join, and different ones never do."""
    components = _components(pairs, values, judged, threshold)
    within = [rows[np.stack(np.triu_indices(len(rows), 1), 1)] for rows in groups_of(components) if len(rows) > 1]
    if not within:
        return np.arange(len(judged))
    every = np.concatenate(within)
    similarities = Similarities(every, values_of(every, pairs, values), threshold)
    return link(ConceptGraphs.of(components, every), similarities, judged)


def values_of(sought: np.ndarray, pairs: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The value of each sought pair, in either order; 0 if it is not among `pairs`."""
    keys, wanted = (np.minimum(*each.T) << 32 | np.maximum(*each.T) for each in (pairs, sought))
    order = np.argsort(keys)
    at = np.searchsorted(keys[order], wanted)
    return np.append(values[order], 0)[at] * (np.append(keys[order], -1)[at] == wanted)


def _components(pairs: np.ndarray, values: np.ndarray, judged: np.ndarray, threshold: float) -> np.ndarray:
    """No cluster reaches beyond one. A component too large for a matrix loses its weakest links until it parts."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    order = np.argsort(judged, kind="stable")
    chained = np.stack([order[:-1], order[1:]], 1)[(np.diff(judged[order]) == 0) & (judged[order[1:]] != 0)]
    pairs, values = pairs[values > threshold], values[values > threshold]
    while True:
        edges = np.concatenate([chained, pairs])
        graph = coo_array((np.ones(len(edges)), tuple(edges.T)), shape=(len(judged), len(judged)))
        labels = connected_components(graph, directed=False)[1]
        crowded = np.bincount(labels)[labels[pairs[:, 0]]] > _LARGEST_COMPONENT
        if not crowded.any():
            return labels
        kept = ~crowded | (values > np.quantile(values[crowded], 0.1))
        pairs, values = pairs[kept], values[kept]
