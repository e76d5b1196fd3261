"""Drawing on the Voronoi cells of a `SiteMap`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps, patheffects
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import BoundaryNorm, ListedColormap, Normalize, to_hex
from matplotlib.path import Path

from urform.dialects.geography import SiteMap, strokes
from urform.figures.style import CATEGORIES, INK, MUTED

NO_DATA, LAND = "#e3e4e6", "#fbfaf7"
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


def draw_classes(axes: Axes, chart: SiteMap, title: str, values: np.ndarray, key: str, *, warm: str = "high") -> None:
    """Goebl's choropleth: three equal classes on each side of the mean, with the `warm` end `high` or `low`."""
    scale = class_scale(values[chart.sites], warm)
    draw_cells(axes, chart, title, scale.to_rgba(np.ma.masked_invalid(values)))
    draw_key(axes, scale, key)


def draw_shades(axes: Axes, chart: SiteMap, title: str, values: np.ndarray, key: str) -> None:
    """Darker for more."""
    scale = ScalarMappable(Normalize(*_range(values[chart.sites])), colormaps["YlOrBr"].with_extremes(bad=NO_DATA))
    draw_cells(axes, chart, title, scale.to_rgba(np.ma.masked_invalid(values)))
    draw_key(axes, scale, key)


def draw_lines(axes: Axes, lines: list[list[np.ndarray]], colours: np.ndarray, weights: np.ndarray) -> None:
    """Each line with its colour, and a weight from 0 to 1; none where that is NaN. The heaviest lie on top."""
    drawn = [(index, stroke) for index in np.argsort(weights) if weights[index] >= 0 for stroke in lines[index]]
    order, widest = [index for index, _ in drawn], np.clip(110 / max(len(lines), 1) ** 0.5, 1.5, 4.5)
    widths = 0.2 + widest * weights[order]
    axes.add_collection(
        LineCollection([line for _, line in drawn], colors=colours[order], linewidths=widths, capstyle="round")
    )


def draw_label(axes: Axes, point: np.ndarray, text: str, *, above: float = 0) -> None:
    halo = [patheffects.withStroke(linewidth=2.5, foreground="white")]
    place: Any = {"xytext": (0, above), "textcoords": "offset points", "ha": "center", "va": "center"}
    axes.annotate(text, tuple(point), color=INK, fontweight="bold", path_effects=halo, **place).set_in_layout(False)


def draw_key(axes: Axes, scale: ScalarMappable, label: str) -> None:
    bar = axes.figure.colorbar(
        scale, cax=axes.inset_axes((0.1, -0.04, 0.8, 0.022)), location="bottom", format="{x:.3g}"
    )
    bar.set_label(label, color=MUTED)
    bar.ax.tick_params(labelsize=8, color=MUTED)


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


def _range(values: np.ndarray) -> tuple[float, float]:
    known = values[np.isfinite(values)]
    low, high = (known.min(), known.max()) if len(known) else (0, 0)
    return (low, high) if high - low > 1e-9 * abs(high) else (low - 0.5, high + 0.5)


def _path(rings: list[np.ndarray]) -> Path:
    return Path.make_compound_path(*(Path(ring, closed=True) for ring in rings))
