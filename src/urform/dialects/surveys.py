"""Everything that is mapped of one atlas."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from urform.core.atlas import Atlas, positions_of
from urform.core.errors import InputError
from urform.core.progress import listed
from urform.core.scaling import point_distances
from urform.core.table import Table, Tabular
from urform.dialects import parameters
from urform.dialects.clusters import Clusters, Linkage, border_strengths, cluster_sites
from urform.dialects.geography import SiteMap, site_map
from urform.dialects.markers import Marker, find_markers
from urform.dialects.measures import SiteDistances
from urform.formats.atlases import AtlasLike, as_atlas
from urform.formats.conversions import one_of
from urform.formats.matrices import DistancesLike, as_distances
from urform.formats.sites import SitesLike, as_sites


@dataclass(frozen=True, eq=False)
class Survey(Tabular):
    """Each part is computed when first used. The table has a row per site."""

    distances: SiteDistances
    clusters: Clusters
    atlas: Atlas | None
    chart: SiteMap | None
    seed: int

    @cached_property
    def parameters(self) -> dict[str, np.ndarray]:
        return parameters.site_parameters(self.distances.matrix)

    @cached_property
    def points(self) -> np.ndarray:
        """(sites, 3), by classical scaling."""
        return parameters.scaled_points(self.distances.matrix)

    @cached_property
    def markers(self) -> list[Marker]:
        return find_markers(self.atlas, self.clusters.labels) if self.atlas else []

    @cached_property
    def statistics(self) -> dict[str, float]:
        """By name; NaN for one that cannot be told."""
        scaled = parameters.matrix_correlation(self.distances.matrix, point_distances(self.points))
        return quality(self.distances, self.chart) | {"Correlation with MDS in 3 dimensions": scaled}

    @property
    def remarks(self) -> list[str]:
        """On the sites that some result lacks."""
        remarks = list(self.chart.remarks) if self.chart else []
        names = self.distances.names
        if twins := [f"{names[a]} and {names[b]}" for a, b in np.argwhere(np.triu(self.distances.matrix == 0, 1))]:
            remarks.append(f"With no difference between them: {listed(twins)}.")
        if left_out := [name for name, cluster in self.clusters.table().rows if not cluster]:
            remarks.append(f"In no cluster and no scaling, for want of some distances: {listed(left_out, 30)}.")
        return remarks

    @property
    def central_site(self) -> int:
        """The site, on the map if there is one, that is most like all others."""
        candidates = self.chart.sites if self.chart else np.arange(len(self.distances))
        return int(candidates[np.nan_to_num(self.parameters["mean"][candidates], nan=np.inf).argmin()])

    def require_chart(self) -> SiteMap:
        if self.chart is None:
            raise InputError("A map needs the sites' coordinates.", "Give them with --sites.")
        return self.chart

    def border_strengths(self) -> np.ndarray:
        """For each of the chart's borders."""
        chart = self.require_chart()
        return border_strengths(self.distances, self.clusters, chart.sites[chart.neighbours], seed=self.seed)

    def table(self) -> Table:
        values = np.column_stack([self.points, *self.parameters.values()]).tolist()
        header = ["SITE", "CLUSTER", "MDS1", "MDS2", "MDS3", *map(str.upper, self.parameters)]
        return Table(header, [[*site, *row] for site, row in zip(self.clusters.table().rows, values, strict=True)])


def survey(
    distances: DistancesLike,
    *,
    atlas: AtlasLike | None = None,
    sites: SitesLike | None = None,
    clusters: int | None = None,
    linkage: Linkage = "ward",
    seed: int = 0,
) -> Survey:
    """Maps need `sites`; markers and maps of items need the `atlas` that the distances came from."""
    distances = as_distances(distances)
    atlas = None if atlas is None else as_atlas(atlas)
    sites = None if sites is None else as_sites(sites)
    one_of("linkage", linkage, Linkage)
    if atlas and atlas.sites != distances.names:
        raise InputError("The atlas and the distances have different sites.", "Measure the distances on this atlas.")
    sites = sites or (atlas.geography if atlas else None)
    chart = site_map(distances.names, sites) if sites else None
    return Survey(
        SiteDistances.of(distances), cluster_sites(distances, count=clusters, linkage=linkage), atlas, chart, seed
    )


def quality(distances: SiteDistances, chart: SiteMap | None) -> dict[str, float]:
    found = {"Cronbach's alpha": distances.alpha}
    if chart:
        placed, kilometres = chart.among(distances.matrix), chart.kilometres()
        found["Local incoherence"] = parameters.local_incoherence(placed, kilometres)
        found["Correlation with kilometres"] = parameters.matrix_correlation(placed, kilometres)
    return found


def describe(statistics: dict[str, float]) -> list[str]:
    """A sentence for each that could be told."""
    return [f"{name}: {value:.3f}." for name, value in statistics.items() if np.isfinite(value)]


@dataclass(frozen=True, eq=False)
class AtlasComparison(Tabular):
    """Two atlases or periods on the sites that both have."""

    first: Survey
    second: Survey
    unmatched: tuple[str, ...]  #: the sites of only one

    @property
    def correlation(self) -> float:
        return parameters.matrix_correlation(self.first.distances.matrix, self.second.distances.matrix)

    @cached_property
    def site_correlations(self) -> np.ndarray:
        return parameters.site_correlations(self.first.distances.matrix, self.second.distances.matrix)

    def table(self) -> Table:
        columns = [self.site_correlations.tolist()]
        columns += [side.clusters.table().column("CLUSTER") for side in (self.first, self.second)]
        columns += [side.parameters["skewness"].tolist() for side in (self.first, self.second)]
        header = ["SITE", "CORRELATION", "CLUSTER_1", "CLUSTER_2", "SKEWNESS_1", "SKEWNESS_2"]
        return Table(header, list(zip(self.first.distances.names, *columns, strict=True)))


def compare(
    first: DistancesLike,
    second: DistancesLike,
    *,
    sites: SitesLike | None = None,
    clusters: int | None = None,
    linkage: Linkage = "ward",
) -> AtlasComparison:
    """Sites are matched by name."""
    first = as_distances(first, "first")
    second = as_distances(second, "second")
    sites = None if sites is None else as_sites(sites)
    one_of("linkage", linkage, Linkage)
    found = np.array(positions_of(first.names, second.names))
    shared = np.flatnonzero(found >= 0)
    if len(shared) < 4:
        cause = f"Fewer than four sites are both among {listed(first.names, 3)} and among {listed(second.names, 3)}."
        raise InputError(cause, "Give corresponding sites the same name.")
    names, sides, unmatched = tuple(first.names[site] for site in shared), [], []
    for distances, kept in ((first, shared), (second, found[shared])):
        narrowed = replace(distances, names=names, matrix=distances.matrix[np.ix_(kept, kept)])
        sides.append(survey(narrowed, sites=sites, clusters=clusters, linkage=linkage))
        unmatched += np.delete(distances.names, kept).tolist()
    return AtlasComparison(sides[0], sides[1], tuple(unmatched))
