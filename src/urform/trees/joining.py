"""Trees from a distance matrix."""

import numpy as np

from urform.core.distances import Distances
from urform.core.parallel import spans
from urform.core.tree import Tree
from urform.formats.matrices import DistancesLike, as_distances
from urform.trees.rooting import root_by_clock

_CACHED_CELLS = 60_000


def neighbour_joining(distances: DistancesLike) -> Tree:
    """Saitou and Nei's tree, rooted where the leaves' depths vary least. No branch is shorter than 0."""
    distances = as_distances(distances)
    return root_by_clock(unrooted_joining(distances)) if len(distances) > 2 else upgma(distances)


def unrooted_joining(distances: Distances) -> Tree:
    """`neighbour_joining` with its root wherever the last three groups meet."""
    if len(distances) < 3:
        return upgma(distances)
    count, matrix = len(distances), filled(distances.matrix)
    parents, lengths = np.full(2 * count - 2, -1), np.zeros(2 * count - 2)
    nodes, totals = np.arange(count), matrix.sum(1)
    for new, left in enumerate(range(count, 3, -1), count):
        live = matrix[:left, :left]
        a, b = _neighbours(live, totals[:left] / (left - 2))
        imbalance = (totals[a] - totals[b]) / (left - 2)
        parents[nodes[[a, b]]], lengths[nodes[[a, b]]] = new, (live[a, b] + np.array([imbalance, -imbalance])) / 2
        joined = (live[a] + live[b] - live[a, b]) / 2
        totals[:left] += joined - live[a] - live[b]
        live[a] = live[:, a] = joined
        nodes[a], totals[a] = new, joined.sum()
        # The last row takes the place of b, so that the live rows stay together.
        live[b] = live[-1]
        live[:, b] = live[:, -1]
        nodes[b], totals[b] = nodes[left - 1], totals[left - 1]
    last = matrix[:3, :3]
    parents[nodes[:3]], lengths[nodes[:3]] = 2 * count - 3, last.sum(1) - last.sum() / 4
    names = [*distances.names, *[""] * (count - 2)]
    return Tree.from_parents(parents.tolist(), names, np.where(parents < 0, np.nan, lengths.clip(0)).tolist())


def upgma(distances: DistancesLike) -> Tree:
    """Average linkage: a rooted tree with every leaf at the same depth."""
    from scipy.cluster.hierarchy import linkage

    distances = as_distances(distances)
    condensed = filled(distances.matrix)[np.triu_indices(len(distances), 1)]
    return Tree.from_linkage(distances.names, linkage(condensed / 2, "average") if len(condensed) else np.empty((0, 4)))


def filled(matrix: np.ndarray) -> np.ndarray:
    """A copy in which a pair that could not be compared is as far apart as its best go-between suggests."""
    full, unknown = matrix.astype(float), np.isnan(matrix)
    farthest = float(np.nanmax(matrix, initial=0)) or 1.0
    for row in np.flatnonzero(unknown.any(1)):
        through = np.maximum(matrix[row], matrix[unknown[row]])  # the bound that holds under a clock
        full[row, unknown[row]] = np.nan_to_num(through, nan=farthest).min(1)
    np.fill_diagonal(full, 0)
    return full


def _neighbours(matrix: np.ndarray, divergences: np.ndarray) -> tuple[int, int]:
    best, a, b = np.inf, 0, 1
    for start, stop in spans(len(matrix), _CACHED_CELLS // len(matrix) + 1):  # the lower triangle, in blocks
        net = matrix[start:stop, :stop] - divergences[:stop]
        np.fill_diagonal(net[:, start:], np.inf)
        row = int((lowest := net.min(1) - divergences[start:stop]).argmin())
        if lowest[row] < best:
            best, a, b = lowest[row], start + row, int(net[row].argmin())
    return min(a, b), max(a, b)
