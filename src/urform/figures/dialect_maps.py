"""Each kind of dialect map, drawn on given axes so that two atlases can stand side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize
from matplotlib.transforms import Bbox

from urform.core.atlas import Item
from urform.core.scaling import point_distances
from urform.dialects import Survey
from urform.dialects.clusters import Clusters, node_labels
from urform.dialects.parameters import vectors
from urform.figures import maps
from urform.figures.style import CATEGORIES, INK, MUTED

_PARAMETERS = {
    "skewness": ("Skewness of each site's similarities", "low: much linguistic exchange; high: little"),
    "mean": ("Mean distance to the other sites", "distance"),
    "deviation": ("Standard deviation of each site's distances", "distance"),
    "minimum": ("Distance to the most similar site", "distance"),
    "maximum": ("Distance to the least similar site", "distance"),
}
#: A dendrogram or scatter plot names its sites up to so many.
MOST_NAMED = 80
_SMALLEST_NAME = 7


def draw_similarity(axes: Axes, survey: Survey, reference: int) -> None:
    chart, name = survey.require_chart(), survey.distances.names[reference]
    distances, key = survey.distances.matrix[reference], "distance from the star: warm is more alike"
    maps.draw_classes(axes, chart, f"Similarity to {name}", distances, key, warm="low", blank=reference)
    for point in chart.points[chart.sites == reference]:
        axes.plot(*point, marker="*", markersize=13, color="white", markeredgecolor=INK)


def draw_parameter(axes: Axes, survey: Survey, name: str) -> None:
    title, key = _PARAMETERS[name]
    maps.draw_classes(axes, survey.require_chart(), title, survey.parameters[name], key)


def draw_honeycomb(axes: Axes, survey: Survey) -> None:
    chart, distances = survey.require_chart(), _between_neighbours(survey)
    maps.draw_cells(axes, chart, "Honeycomb map: differences between neighbours")
    scale = maps.class_scale(distances, "low")
    maps.draw_lines(axes, chart.border_lines, scale.to_rgba(distances), _class_shares(scale, distances) ** 2)
    maps.draw_key(axes, scale, "distance: thick and cold is more different")


def draw_beams(axes: Axes, survey: Survey) -> None:
    chart, distances = survey.require_chart(), _between_neighbours(survey)
    maps.draw_cells(axes, chart, "Beam map: similarity between neighbours")
    scale, beams = maps.class_scale(distances, "low"), [[ends] for ends in chart.points[chart.neighbours]]
    maps.draw_lines(axes, beams, scale.to_rgba(distances), (1 - _class_shares(scale, distances)) ** 2)
    maps.draw_key(axes, scale, "distance: thick and warm is more alike")


def draw_clusters(axes: Axes, survey: Survey) -> None:
    chart, clusters = survey.require_chart(), survey.clusters
    title = f"{clusters.count} clusters ({linkage_name(clusters)})"
    maps.draw_cells(axes, chart, title, maps.category_colours(clusters.labels))
    labels = clusters.labels[chart.sites]
    if not labels.all():
        maps.draw_swatches(axes, [(maps.NO_DATA, maps.UNPLACED)], 1)
    for label in np.unique(labels[labels > 0]):
        points = chart.points[labels == label]
        maps.draw_label(axes, points[point_distances(points).sum(axis=1).argmin()], str(label))


def with_room_for_names(size: tuple[float, float], clusters: Clusters) -> tuple[float, float]:
    """A panel's inches, if it is to hold this dendrogram."""
    leaves = len(clusters.members)
    return size[0], max(size[1], 1.1 + leaves * 1.3 * _SMALLEST_NAME / 72) if leaves <= MOST_NAMED else size[1]


def draw_dendrogram(axes: Axes, clusters: Clusters) -> None:
    leaves, children = len(clusters.members), clusters.merges[:, :2].astype(int)
    sizes, tops = np.concatenate([np.ones(leaves), clusters.merges[:, 3]]), np.zeros(2 * leaves - 1)
    for node, (left, right) in reversed(list(enumerate(children, leaves))):
        tops[left], tops[right] = tops[node], tops[node] + sizes[left]
    rows, heights = tops.copy(), np.concatenate([np.zeros(leaves), clusters.merges[:, 2]])
    labels = node_labels(clusters.merges, clusters.count)
    colours, first_above_cut = maps.category_colours(labels), 2 * leaves - clusters.count
    lines, inks = [], []
    for node, pair in enumerate(children, leaves):
        rows[node] = rows[pair].mean()
        for child in pair:
            lines.append([(heights[child], rows[child]), (heights[node], rows[child]), (heights[node], rows[node])])
            inks.append(MUTED if child >= first_above_cut else colours[child])
            if child < first_above_cut <= node:
                maps.draw_label(axes, np.array([(heights[child] + heights[node]) / 2, rows[child]]), str(labels[child]))
    axes.add_collection(LineCollection(lines, colors=inks, linewidths=1.2 if leaves <= MOST_NAMED else 0.6))
    axes.set(xlim=(heights.max() * 1.02 or 1, 0), ylim=(leaves, -1), yticks=[], xlabel="height")
    axes.set_title(f"Dendrogram ({linkage_name(clusters)})", fontsize=10)
    axes.spines["left"].set_visible(False)
    if leaves <= MOST_NAMED:
        for row, site in zip(rows, clusters.members, strict=False):
            axes.text(
                0, row, f" {clusters.names[site][:30]}", va="center", fontsize=8 if leaves < 30 else _SMALLEST_NAME
            )


def draw_borders(axes: Axes, survey: Survey) -> None:
    chart, strengths = survey.require_chart(), survey.border_strengths()
    maps.draw_cells(axes, chart, "Cluster borders that survive noise")
    scale = ScalarMappable(Normalize(0, 1), "Greys")
    maps.draw_lines(
        axes, chart.border_lines, scale.to_rgba(strengths), np.where(strengths > 0.1, strengths / 2, np.nan)
    )
    maps.draw_key(axes, scale, "share of noisy clusterings with this border")


def draw_scaling_map(axes: Axes, survey: Survey) -> None:
    title = "MDS colours: like colours, like dialects"
    maps.draw_cells(axes, survey.require_chart(), title, maps.scaling_colours(survey.points))
    key = maps.scaling_key(survey.points, survey.distances.names)
    maps.draw_swatches(axes, key, 3, "Dimensions 1, 2 and 3 are red, green and blue")


def draw_scaling_plot(axes: Axes, survey: Survey) -> None:
    x, y, _ = survey.points.T
    axes.scatter(x, y, c=maps.category_colours(survey.clusters.labels), s=16, linewidths=0)
    if len(survey.distances) <= MOST_NAMED:
        axes.margins(0.12)
        members = survey.clusters.members
        draw_names(axes, x[members], y[members], [survey.distances.names[site][:30] for site in members], 5.5)
    axes.set(xlabel="dimension 1", ylabel="dimension 2")
    axes.set_aspect("equal", adjustable="datalim")
    axes.set_title("The sites by classical scaling, coloured by cluster", fontsize=10)


def draw_names(axes: Axes, x: np.ndarray, y: np.ndarray, names: Sequence[str], size: float) -> None:
    """Each name at a free corner of its point, the outermost first. One with no room is left out."""
    if not len(names):
        return
    box = np.array(axes.bbox.size) * 72 / axes.figure.dpi
    points = np.stack([x, y], 1) * (0.75 * box / np.maximum([np.ptp(x), np.ptp(y)], 1e-12)).min()
    taken: list[Bbox] = []
    for at in np.argsort(-np.linalg.norm(points - points.mean(0), axis=1), kind="stable"):
        for across, up in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            corner = points[at] + (across * 0.6 * size * (len(names[at]) + 1), up * size)
            if not (room := Bbox([points[at] + (across, up), corner])).count_overlaps(taken):
                taken.append(room)
                sides: Any = {"ha": "left" if across > 0 else "right", "va": "bottom" if up > 0 else "top"}
                axes.text(x[at], y[at], f" {names[at]} ", fontsize=size, color=MUTED, clip_on=True, **sides)
                break


def draw_vectors(axes: Axes, survey: Survey) -> None:
    chart = survey.require_chart()
    maps.draw_cells(axes, chart, "Vectors towards the most similar sites")
    spacing = (chart.outline.area / len(chart.points)) ** 0.5
    east, north = 1.5 * spacing * vectors(survey.distances.matrix, chart).T
    axes.scatter(chart.points[:, 0], chart.points[:, 1], s=3, color=MUTED, linewidths=0)
    axes.quiver(*chart.points.T, east, north, angles="xy", scale_units="xy", scale=1, width=0.0025, color=INK)


def draw_item(axes: Axes, survey: Survey, item: Item) -> None:
    """The commonest forms in colour. A site with variants shows the one that it gave most, or else the rarest."""
    chart = survey.require_chart()
    if survey.atlas and survey.atlas.kind == "numeric":
        maps.draw_shades(axes, chart, item.name, item.by_site(np.array(item.forms, float)), "value")
        return
    counts = item.form_counts()
    order = np.argsort(-counts, kind="stable")[: len(CATEGORIES)]
    colour_of = {item.forms[form]: colour for form, colour in zip(order, CATEGORIES, strict=False)}
    forms = item.leading_forms()
    colours = [colour_of.get(item.forms[form], "white") if form >= 0 else maps.NO_DATA for form in forms]
    maps.draw_cells(axes, chart, f"Variants of “{item.name[:60]}”", colours)
    entries = {colour: form[:30] for form, colour in colour_of.items()} | {"white": "other", maps.NO_DATA: "no answer"}
    maps.draw_swatches(axes, [entry for entry in entries.items() if entry[0] in colours], 4)


def linkage_name(clusters: Clusters) -> str:
    return {"ward": "Ward", "upgma": "UPGMA", "wpgma": "WPGMA"}.get(clusters.linkage, f"{clusters.linkage} linkage")


def _between_neighbours(survey: Survey) -> np.ndarray:
    chart = survey.require_chart()
    return chart.among(survey.distances.matrix)[tuple(chart.neighbours.T)]


def _class_shares(scale: ScalarMappable, values: np.ndarray) -> np.ndarray:
    """From 0 for the lowest class to 1 for the highest."""
    return np.where(np.isnan(values), np.nan, np.clip(scale.norm(values), 0, 5) / 5)
