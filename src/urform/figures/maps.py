"""Drawing on the Voronoi cells of a `SiteMap`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib import colormaps, patheffects
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import BoundaryNorm, ListedColormap, Normalize, to_hex
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation, blended_transform_factory

from urform.dialects.geography import SiteMap, strokes
from urform.figures.style import CATEGORIES, INK, MUTED

NO_DATA, LAND = "#e3e4e6", "#fbfaf7"
UNPLACED = "too few answers to place"
#: Goebl's six classes, from warm to cold: ColorBrewer's RdYlBu.
SPECTRUM = ("#d73027", "#fc8d59", "#fee090", "#d4ebf2", "#91bfdb", "#4575b4")
_MORE_CATEGORIES = (*CATEGORIES, *(to_hex(colormaps["tab20"](index)) for index in range(20)))


def map_size(chart: SiteMap) -> tuple[float, float]:
    """Inches for one map with its title and key."""
    west, south, east, north = chart.outline.bounds
    shape = np.clip((north - south) / (east - west), 0.4, 1.6)
    return 6.2 / max(1, shape) ** 0.5, 6.2 * shape / max(1, shape) ** 0.5 + 0.8


def draw_cells(axes: Axes, chart: SiteMap, title: str, colours: Sequence[Any] | np.ndarray | None = None) -> None:
    """`colours` has one for each site of the atlas. Without it, the land is blank."""
    if colours is None:
        axes.add_collection(PathCollection([_path(strokes(chart.outline))], facecolors=LAND, edgecolors="none"))
    else:
        fills = [colours[site] for site in chart.sites]
        paths = list(map(_path, chart.rings))
        axes.add_collection(PathCollection(paths, facecolors=fills, edgecolors="#c8c8c890", linewidths=0.2))
    axes.add_collection(LineCollection([*strokes(chart.outline), *chart.lines], colors=MUTED, linewidths=0.5))
    axes.margins(0.02)
    axes.set_aspect("equal", adjustable="datalim")
    axes.autoscale_view()
    axes.set_title(title, fontsize=10)
    axes.set_axis_off()


def draw_classes(
    axes: Axes, chart: SiteMap, title: str, values: np.ndarray, key: str, *, warm: str = "high", blank: int = -1
) -> None:
    """Goebl's choropleth: three equal classes on each side of the mean, with the `warm` end `high` or `low`.

    The site `blank` is white, and does not count.
    """
    counted = values[chart.sites[chart.sites != blank]]
    scale = class_scale(counted, warm)
    colours = scale.to_rgba(np.ma.masked_invalid(values))
    colours[np.arange(len(values)) == blank] = 1
    draw_cells(axes, chart, title, colours)
    draw_key(axes, scale, key, missing=bool(np.isnan(counted).any()))


def draw_shades(axes: Axes, chart: SiteMap, title: str, values: np.ndarray, key: str) -> None:
    """Darker for more."""
    scale = ScalarMappable(Normalize(*_range(values[chart.sites])), colormaps["YlOrBr"].with_extremes(bad=NO_DATA))
    draw_cells(axes, chart, title, scale.to_rgba(np.ma.masked_invalid(values)))
    draw_key(axes, scale, key, missing=bool(np.isnan(values[chart.sites]).any()))


def draw_lines(axes: Axes, lines: list[list[np.ndarray]], colours: np.ndarray, weights: np.ndarray) -> None:
    """Each line with its colour, and a weight from 0 to 1; none where that is NaN. The heaviest lie on top."""
    drawn = [(index, stroke) for index in np.argsort(weights) if weights[index] >= 0 for stroke in lines[index]]
    order, widest = [index for index, _ in drawn], np.clip(110 / max(len(lines), 1) ** 0.5, 1.5, 4.5)
    widths = 0.2 + widest * weights[order]
    axes.add_collection(
        LineCollection([line for _, line in drawn], colors=colours[order], linewidths=widths, capstyle="round")
    )


def draw_label(axes: Axes, point: np.ndarray, text: str) -> None:
    halo = [patheffects.withStroke(linewidth=2.5, foreground="white")]
    label = axes.annotate(text, tuple(point), color=INK, fontweight="bold", path_effects=halo, ha="center", va="center")
    label.set_in_layout(False)


def draw_key(axes: Axes, scale: ScalarMappable, label: str, *, missing: bool = False) -> None:
    """A bar under the map, and the colour of the sites with no data if any is `missing`.

    It is made of plain shapes, since the axis of a colour bar takes as long to draw as the map.
    """
    low, high = scale.get_clim()
    if isinstance(scale.norm, BoundaryNorm):
        bounds = ticks = np.asarray(scale.norm.boundaries)
        places = np.linspace(0, 1, len(ticks))
    else:
        bounds, ticks = np.linspace(low, high, 49), np.asarray(MaxNLocator(5).tick_values(low, high))
        ticks = ticks[(low <= ticks) & (ticks <= high)]
        places = (ticks - low) / (high - low)
    left, width = (0.08, 0.7) if missing else (0.1, 0.8)
    spans = list(pairwise(np.linspace(left, left + width, len(bounds)))) + [(0.87, 0.93)] * missing
    colours = [*scale.to_rgba((bounds[1:] + bounds[:-1]) / 2), *[NO_DATA] * missing]
    foot: Any = axes.transAxes
    # Across in shares of the map, and down in inches from its foot.
    across = blended_transform_factory(axes.transAxes, axes.figure.dpi_scale_trans + ScaledTranslation(0, 0, foot))
    boxes = [[(start, -0.06), (stop, -0.06), (stop, -0.17), (start, -0.17)] for start, stop in spans]
    bar = PolyCollection(boxes, facecolors=colours, edgecolors=colours, linewidths=0.3, transform=across, clip_on=False)
    axes.add_collection(bar, autolim=False)
    texts = [(left + width * place, f"{tick:.3g}") for place, tick in zip(places, ticks, strict=True)]
    for x, text in texts + [(0.9, "no data")] * missing:
        axes.text(x, -0.22, text, transform=across, fontsize=8, ha="center", va="top")
    axes.text(left + width / 2, -0.4, label, transform=across, color=MUTED, ha="center", va="top")


def draw_swatches(axes: Axes, entries: Sequence[tuple[str, str]], columns: int, title: str | None = None) -> None:
    """A key under the map: each colour with its meaning."""
    patches = [Patch(facecolor=colour, edgecolor=MUTED, linewidth=0.3) for colour, _ in entries]
    labels = [f" {text}" for _, text in entries]  # Matplotlib hides a label that begins with _
    place: Any = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": columns, "handletextpad": 0.2}
    axes.legend(patches, labels, title=title, fontsize=8, title_fontsize=8, columnspacing=1, **place)


def class_scale(values: np.ndarray, warm: str) -> ScalarMappable:
    low, high = _range(values)
    mean = np.clip(np.nanmean(values), *np.linspace(low, high, 1001)[[1, -2]]) if np.isfinite(values).any() else 0
    bounds = [*np.linspace(low, mean, 4), *np.linspace(mean, high, 4)[1:]]
    colours = ListedColormap(SPECTRUM[::-1] if warm == "high" else SPECTRUM).with_extremes(bad=NO_DATA)
    return ScalarMappable(BoundaryNorm(bounds, len(SPECTRUM)), colours)


def category_colours(labels: np.ndarray) -> list[str]:
    """For labels from 1, with 0 for no data."""
    return [_MORE_CATEGORIES[(label - 1) % len(_MORE_CATEGORIES)] if label else NO_DATA for label in labels.tolist()]


def scaling_colours(points: np.ndarray) -> list[str]:
    """Three dimensions as red, green and blue."""
    low, span = np.nanmin(points, axis=0), np.nanmax(points, axis=0) - np.nanmin(points, axis=0)
    shares = 0.2 + 0.78 * (points - low) / np.where(span > 0, span, 1)
    return [NO_DATA if np.isnan(rgb).any() else to_hex(rgb) for rgb in shares]


def scaling_key(points: np.ndarray, names: Sequence[str]) -> list[tuple[str, str]]:
    """The colours of the sites at both ends of each dimension."""
    colours, key = scaling_colours(points), []
    for values, hue in zip(points.T, ("red", "green", "blue"), strict=True):
        if np.nanmax(values) > np.nanmin(values):
            ends = {"most": int(np.nanargmax(values)), "least": int(np.nanargmin(values))}
            key += [(colours[site], f"{end} {hue}: {names[site][:20]}") for end, site in ends.items()]
    return key + [(NO_DATA, UNPLACED)] * (NO_DATA in colours)


def _range(values: np.ndarray) -> tuple[float, float]:
    known = values[np.isfinite(values)]
    low, high = (known.min(), known.max()) if len(known) else (0, 0)
    return (low, high) if high - low > 1e-9 * abs(high) else (low - 0.5, high + 0.5)


def _path(rings: list[np.ndarray]) -> Path:
    return Path.make_compound_path(*(Path(ring, closed=True) for ring in rings))
