"""Dialect groups by hierarchical clustering, and which of their borders survive noise."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from urform.core.distances import Distances
from urform.core.errors import InputError
from urform.core.progress import track
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.dialects.parameters import complete_sites
from urform.formats.matrices import DistancesLike, as_distances

Linkage = Literal["ward", "upgma", "wpgma", "complete", "single"]

_SCIPY_NAMES = {"upgma": "average", "wpgma": "weighted"}
_RUNS = 100
#: Each run adds to every distance up to this many standard deviations of all distances.
_NOISE = 1.0


@dataclass(frozen=True, eq=False)
class Clusters(Tabular):
    names: tuple[str, ...]
    members: np.ndarray  #: the positions of the sites in the dendrogram: those with all their distances
    merges: np.ndarray  #: SciPy's linkage matrix over `members`
    linkage: Linkage
    count: int

    @property
    def labels(self) -> np.ndarray:
        """Each site's cluster, from 1; 0 for a site that is not in the dendrogram."""
        return self.cut(self.count)

    def cut(self, count: int) -> np.ndarray:
        """`labels` for another number of clusters. The larger part of a cluster that splits keeps its number."""
        labels = np.zeros(len(self.names), int)
        labels[self.members] = node_labels(self.merges, count)[: len(self.members)]
        return labels

    def tree(self) -> Tree:
        return Tree.from_linkage([self.names[site] for site in self.members], self.merges)

    def table(self) -> Table:
        return Table(
            ["SITE", "CLUSTER"], [(n, k or None) for n, k in zip(self.names, self.labels.tolist(), strict=True)]
        )


def cluster_sites(distances: DistancesLike, *, count: int | None = None, linkage: Linkage = "ward") -> Clusters:
    """Without a `count`, about the square root of half the sites, and at most 8."""
    distances = as_distances(distances)
    members = complete_sites(distances.matrix)
    if len(members) < 2:
        raise InputError("No two sites have an item in common.", "Check that the atlas was read the right way round.")
    count = min(8, max(2, round((len(members) / 2) ** 0.5))) if count is None else count
    if not 1 <= count <= len(members):
        raise InputError(f"{len(members)} sites cannot make {count} clusters.", f"Ask for 1 to {len(members)}.")
    return Clusters(distances.names, members, _merges(_condensed(distances, members), linkage), linkage, count)


def node_labels(merges: np.ndarray, count: int) -> np.ndarray:
    """The cluster of each leaf, then of each merge. One above the cut has the number of its largest part."""
    leaves = len(merges) + 1
    sizes, labels = [1] * leaves + merges[:, 3].tolist(), [1] * (2 * leaves - 1)
    for splits, (left, right) in enumerate(merges[::-1, :2].astype(int).tolist(), 1):
        larger, smaller = (left, right) if sizes[left] >= sizes[right] else (right, left)
        labels[larger] = labels[-splits]
        labels[smaller] = splits + 1 if splits < count else labels[-splits]
    return np.array(labels)


def border_strengths(distances: Distances, clusters: Clusters, pairs: np.ndarray, *, seed: int = 0) -> np.ndarray:
    """For each pair (m, 2) of sites, the share of clusterings with added noise that part it; NaN if it is in none.

    The runs also take from half to one and a half times as many clusters, as a border should not hang on that choice.
    """
    random, condensed = np.random.default_rng(seed), _condensed(distances, clusters.members)
    noise, parted = _NOISE * condensed.std(), np.zeros(len(pairs))
    counts = np.linspace(0.5 * clusters.count, 1.5 * clusters.count, _RUNS).round().clip(2).astype(int)
    for count in track(counts.tolist(), "Clustering with noise", _RUNS):
        merges = _merges(condensed + noise * random.random(len(condensed)), clusters.linkage)
        parted += np.not_equal(*replace(clusters, merges=merges).cut(count)[pairs.T])
    return np.where(clusters.labels[pairs].all(axis=1), parted / _RUNS, np.nan)


def _condensed(distances: Distances, members: np.ndarray) -> np.ndarray:
    return distances.matrix[np.ix_(members, members)][np.triu_indices(len(members), 1)]


def _merges(condensed: np.ndarray, linkage: Linkage) -> np.ndarray:
    from scipy.cluster import hierarchy

    return hierarchy.linkage(condensed, _SCIPY_NAMES.get(linkage, linkage))
