"""The sites on a plane: their Voronoi cells, and the borders between neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from urform.core.atlas import Geography, positions_of
from urform.core.errors import InputError, Place
from urform.core.progress import listed
from urform.core.sequences import groups_of

EARTH_RADIUS_KM = 6371.0


@dataclass(frozen=True, eq=False)
class SiteMap:
    """The sites that have coordinates. Shapes are Shapely's, in kilometres east and north of the middle."""

    sites: np.ndarray  #: each cell's position among the atlas's sites
    degrees: np.ndarray  #: (n, 2): longitude and latitude
    points: np.ndarray  #: (n, 2)
    cells: np.ndarray
    neighbours: np.ndarray  #: (m, 2): pairs of cells that touch
    borders: np.ndarray  #: the line between each such pair
    outline: Any
    lines: list[np.ndarray]
    remarks: tuple[str, ...]  #: on the sites that could not be drawn as given

    @cached_property
    def rings(self) -> list[list[np.ndarray]]:
        """The `strokes` of each cell."""
        return [strokes(cell) for cell in self.cells]

    @cached_property
    def border_lines(self) -> list[list[np.ndarray]]:
        """The `strokes` of each border."""
        return [strokes(border) for border in self.borders]

    def among(self, matrix: np.ndarray) -> np.ndarray:
        """The rows and columns of the sites on the map."""
        return matrix[np.ix_(self.sites, self.sites)]

    def kilometres(self) -> np.ndarray:
        """Along great circles, (n, n)."""
        east, north = np.radians(self.degrees).T
        across = np.outer(np.cos(north), np.cos(north)) * np.sin((east[:, None] - east) / 2) ** 2
        return 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt((np.sin((north[:, None] - north) / 2) ** 2 + across).clip(0, 1)))


def site_map(names: Sequence[str], geography: Geography) -> SiteMap:
    """Cut the outline, or else a hull of the sites, into a cell for each site that has coordinates."""
    import shapely

    found = np.array(positions_of(names, geography.points))
    sites = np.flatnonzero(found >= 0)
    if len(sites) < 2:
        cause = (
            f"Fewer than two of the atlas's sites ({listed(names, 3)}) are among these ({listed(geography.points, 3)})."
        )
        raise InputError(cause, "Spell the names alike in both files.", Place(geography.source))
    remarks = []
    if unplaced := [names[site] for site in np.flatnonzero(found < 0).tolist()]:
        remarks.append(f"Measured, but on no map for want of coordinates: {listed(unplaced, 30)}.")
    degrees = np.array(list(geography.points.values()))[found[sites]]
    projected = _Projection(degrees)
    points = projected(degrees)
    spacing = float(np.ptp(points, axis=0).max() or 1) / np.sqrt(len(points))
    for group in _coinciding(points):
        remarks.append(f"At one place, and so sharing its cell: {listed((names[s] for s in sites[group]), 30)}.")
        turns = 2 * np.pi * np.arange(len(group)) / len(group)
        points[group] += spacing / 50 * np.stack([np.cos(turns), np.sin(turns)], axis=1)

    everywhere = shapely.multipoints(points)
    areas = [
        shapely.Polygon(projected(outer), [projected(hole) for hole in holes]) for outer, *holes in geography.areas
    ]
    outline = shapely.union_all(shapely.make_valid(areas, method="structure", keep_collapsed=False)) if areas else None
    if outline is None or outline.is_empty:
        outline = shapely.concave_hull(everywhere, ratio=0.5).buffer(spacing / 2, quad_segs=4)
    elif (outside := ~shapely.intersects_xy(outline, points)).any():
        if far := [names[site] for site in sites[shapely.distance(outline, shapely.points(points)) > spacing / 4]]:
            remarks.append(f"Outside the outline, and drawn as islands: {listed(far)}.")
        outline = outline.union(shapely.multipoints(points[outside]).buffer(spacing / 4, quad_segs=4))

    whole = shapely.get_parts(shapely.voronoi_polygons(everywhere, extend_to=outline, ordered=True))
    cells = shapely.intersection(shapely.make_valid(whole), outline)
    pairs = shapely.STRtree(whole).query(whole, "intersects").T
    pairs = pairs[pairs[:, 0] < pairs[:, 1]]
    pairs = pairs[np.lexsort(pairs.T)]
    borders = shapely.intersection(shapely.intersection(*shapely.boundary(whole)[pairs.T]), outline)
    real = shapely.length(borders) > 0
    lines = [projected(line) for line in geography.lines]
    return SiteMap(sites, degrees, points, cells, pairs[real], borders[real], outline, lines, tuple(remarks))


def strokes(shape: Any) -> list[np.ndarray]:
    """The coordinates of a shape's lines and rings. Holes wind against their outer ring."""
    import shapely

    found = []
    for part in shapely.get_parts(shapely.get_parts(shapely.orient_polygons(shape))):
        found += list(shapely.get_rings(part)) if part.area else [part] if part.length else []
    return [shapely.get_coordinates(line) for line in found]


class _Projection:
    """Lambert's azimuthal equal-area projection about the sites' middle, which may lie on the 180th meridian."""

    def __init__(self, degrees: np.ndarray) -> None:
        self.east = np.degrees(np.angle(np.exp(1j * np.radians(degrees[:, 0])).sum()))
        self.north = np.radians(degrees[:, 1].mean())

    def __call__(self, degrees: np.ndarray) -> np.ndarray:
        east, north = np.radians(degrees[:, 0] - self.east), np.radians(degrees[:, 1])
        x, y, z = np.cos(north) * np.sin(east), np.sin(north), np.cos(north) * np.cos(east)
        y, z = y * np.cos(self.north) - z * np.sin(self.north), y * np.sin(self.north) + z * np.cos(self.north)
        return EARTH_RADIUS_KM * np.sqrt(2 / (1 + z).clip(1e-9))[:, None] * np.stack([x, y], axis=1)


def _coinciding(points: np.ndarray) -> list[np.ndarray]:
    """The groups of points that stand on the same metre."""
    _, labels = np.unique(points.round(3), axis=0, return_inverse=True)
    return [group for group in groups_of(labels) if len(group) > 1]
