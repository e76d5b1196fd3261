"""Moisl's (2007) exploration: screen for nonlinearity, then set clusterings beside a self-organising map."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from urform.core.distances import Distances
from urform.core.errors import InputError, UrformError, import_extra
from urform.core.progress import counted, note
from urform.core.scaling import classical_scaling, point_distances
from urform.core.table import Table, Tabular
from urform.dialects.clusters import Clusters, Linkage, cluster_sites
from urform.dialects.parameters import correlation
from urform.dialects.profiles import Fit, Profiles, fit_pairs

_LINKAGES: tuple[Linkage, ...] = ("ward", "upgma", "complete", "single")
_STEPS, _MOST_SIDE, _MOST_VARIABLES = 8000, 20, 100


@dataclass(frozen=True, eq=False)
class SelfOrganisingMap:
    units: np.ndarray  #: (sites, 2): the column and row of each site's unit
    u_matrix: np.ndarray  #: (columns, rows): each unit's mean distance from its neighbours, with 1 for the greatest


@dataclass(frozen=True, eq=False)
class Exploration(Tabular):
    """Its table gives each site's cluster by each linkage, and its unit on the map."""

    profiles: Profiles
    fits: list[Fit]
    clusterings: dict[Linkage, Clusters]
    som: SelfOrganisingMap | None

    def verdict(self) -> str:
        if not self.fits:
            return "There are too few sites or distinct values to test for nonlinearity."
        strong, moderate = (sum(fit.verdict.startswith(how) for fit in self.fits) for how in ("strongly", "moderately"))
        counts = f"{len(self.fits) - strong - moderate} linear, {moderate} moderately and {strong} strongly nonlinear"
        curved = strong + moderate > len(self.fits) / 5
        advice = "Prefer the self-organising map to the trees." if curved else "Linear methods suit these data."
        return f"Of {counted(len(self.fits), 'pair')} of variables: {counts}. {advice}"

    def agreement(self) -> Table:
        """Between each two linkages: the adjusted Rand index of their clusters, and the correlation of their trees."""
        from scipy.cluster.hierarchy import cophenet

        rows = [
            (
                a.linkage,
                b.linkage,
                adjusted_rand(a.labels, b.labels),
                correlation(cophenet(a.merges), cophenet(b.merges)),
            )
            for a, b in combinations(self.clusterings.values(), 2)
        ]
        return Table(["LINKAGE", "OTHER", "ADJUSTED_RAND", "COPHENETIC_CORRELATION"], rows)

    def table(self) -> Table:
        columns = {linkage.upper(): clusters.labels for linkage, clusters in self.clusterings.items()}
        if self.som:
            columns |= {"SOM_COLUMN": self.som.units[:, 0] + 1, "SOM_ROW": self.som.units[:, 1] + 1}
        rows = zip(self.profiles.sites, *(column.tolist() for column in columns.values()), strict=True)
        return Table(["SITE", *columns], list(rows))


def explore(profiles: Profiles, *, variables: int = 12, clusters: int | None = None, seed: int = 0) -> Exploration:
    """The self-organising map needs the extra `som`; without it, the rest is still done."""
    if not 2 <= variables <= _MOST_VARIABLES:
        raise InputError(f"Pairs of {variables} variables cannot be screened.", f"Give 2 to {_MOST_VARIABLES}.")
    distances = Distances(profiles.sites, point_distances(profiles.values), "SITE")
    clusterings = {linkage: cluster_sites(distances, count=clusters, linkage=linkage) for linkage in _LINKAGES}
    try:
        som = self_organising_map(distances, seed=seed)
    except UrformError as error:
        note(f"No self-organising map is drawn. {error}")
        som = None
    return Exploration(profiles, fit_pairs(profiles, variables=variables), clusterings, som)


def self_organising_map(distances: Distances, *, seed: int = 0) -> SelfOrganisingMap:
    """Kohonen's map on a square lattice of about two units per site."""
    library = import_extra("minisom", "som")
    # The leading principal components keep the distances, and make thousands of variables as quick as a few.
    points = classical_scaling(distances.matrix, max(2, min(len(distances), 50)))
    points /= points[:, 0].std()
    side = min(_MOST_SIDE, max(3, round((2 * len(points)) ** 0.5)))
    som = library.MiniSom(
        side,
        side,
        points.shape[1],
        sigma=side / 3,
        random_seed=seed % 2**32,
        sigma_decay_function="linear_decay_to_one",
    )
    som.pca_weights_init(points)
    som.train(points, _STEPS, random_order=True)
    return SelfOrganisingMap(np.array([som.winner(point) for point in points]), som.distance_map(scaling="mean"))


def adjusted_rand(first: np.ndarray, second: np.ndarray) -> float:
    """1 for the same clusters, and about 0 for chance."""
    table = np.zeros((first.max() + 1, second.max() + 1))
    np.add.at(table, (first, second), 1)
    both, rows, columns, all_pairs = ((n * (n - 1)).sum() for n in (table, table.sum(1), table.sum(0), table.sum()))
    chance = rows * columns / all_pairs
    return float((both - chance) / ((rows + columns) / 2 - chance)) if rows + columns != 2 * chance else 1.0
