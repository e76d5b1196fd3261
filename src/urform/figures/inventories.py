"""The co-occurrence network of sounds, and its communities."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from urform.figures.style import ACCENT, CATEGORIES, INK, MUTED, WARNING, drawing
from urform.inventories import Communities, Community, Network

_PER_ROW, _MOST_COMMUNITIES, _MOST_IN_RING, _MOST_IN_COMMUNITY = 6, 24, 40, 12
_TITLES = {
    "common": "Among the common sounds",
    "rest": "Without the edges among common sounds",
    "implied": "Rarer sounds with the common ones that they imply",
}


def plot_communities(found: Communities) -> Figure:
    """The sounds' frequencies, the network of the commonest, and the chosen communities of each derived network."""
    shown = [_commonest(found, network) for network in found.networks]
    heights = [0.3 + 1.6 * max(0.2, -(-len(communities) // _PER_ROW)) for communities in shown]
    with drawing(9, 4 + sum(heights)) as figure:
        grid = figure.add_gridspec(4, 2, height_ratios=[4, *heights])
        _frequencies(figure.add_subplot(grid[0, 0]), found)
        _whole_network(figure.add_subplot(grid[0, 1]), found)
        for row, (network, threshold) in enumerate(zip(found.networks, found.thresholds, strict=True)):
            axes, total = figure.add_subplot(grid[row + 1, :]), len(found.chosen(network.name))
            some = f", the {len(shown[row])} commonest of {total}" if total > len(shown[row]) else ""
            axes.set_title(_TITLES[network.name] + (f" (S ≥ {threshold:.3g}{some})" if total else ": no community"))
            _community_grid(axes, network, shown[row])
    return figure


def _commonest(found: Communities, network: Network) -> list[Community]:
    chosen = sorted(found.chosen(network.name), key=lambda community: network.sounds.index(community.sounds[0]))
    return chosen[:_MOST_COMMUNITIES]


def _frequencies(axes: Axes, found: Communities) -> None:
    counts = found.whole.counts
    axes.scatter(
        np.arange(1, len(counts) + 1), counts, s=10, c=[WARNING if n > found.common else ACCENT for n in counts]
    )
    axes.axhline(max(found.common, 1), color=MUTED, linewidth=0.7, linestyle="--")
    axes.set(xscale="log", yscale="log", xlabel="Rank of the sound", ylabel="Languages")
    axes.set_title(f"Common sounds: in more than {found.common} of {found.whole.languages} languages")
    for axis in (axes.xaxis, axes.yaxis):  # the default labels of a log axis need mathtext
        axis.set_major_formatter("{x:g}")
        axis.set_minor_formatter("")


def _whole_network(axes: Axes, found: Communities) -> None:
    network = found.whole
    count = min(_MOST_IN_RING, len(network.sounds))
    groups = [*found.chosen("common"), *_commonest(found, found.networks[1])]
    group_of = {token: index for index, group in reversed(list(enumerate(groups))) for token in group.sounds}
    nodes = sorted(range(count), key=lambda node: group_of.get(network.sounds[node], len(groups)))
    places = [group_of.get(network.sounds[node]) for node in nodes]
    colours = [MUTED if place is None else CATEGORIES[place % len(CATEGORIES)] for place in places]
    _ring(axes, network, nodes, np.zeros(2), 1.0, colours)
    axes.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), aspect="equal", title=f"The {count} commonest sounds")
    axes.set_axis_off()


def _community_grid(axes: Axes, network: Network, communities: list[Community]) -> None:
    for index, community in enumerate(communities):
        centre = np.array([index % _PER_ROW, -1.1 * (index // _PER_ROW)])
        nodes = [network.sounds.index(token) for token in community.sounds[:_MOST_IN_COMMUNITY]]
        _ring(axes, network, nodes, centre, 0.2, [ACCENT] * len(nodes))
        more = len(community.sounds) - len(nodes)
        features = ", ".join(community.in_common) or "nothing in common"
        caption = textwrap.fill((f"and {more} more; " if more else "") + features, 24, max_lines=3, placeholder=" …")
        axes.text(centre[0], centre[1] - 0.38, caption, ha="center", va="top", size=7, color=MUTED)
    rows = max(1, -(-len(communities) // _PER_ROW))
    axes.set(xlim=(-0.5, _PER_ROW - 0.5), ylim=(0.4 - 1.1 * rows, 0.4))
    axes.set_axis_off()


def _ring(
    axes: Axes, network: Network, nodes: list[int], centre: np.ndarray, radius: float, colours: list[str]
) -> None:
    """Sounds on a circle. A dot's area shows its languages, and a line's width those that have both its ends."""
    angles = np.pi * (1 - 2 * np.arange(len(nodes)) / len(nodes))
    directions = np.c_[np.cos(angles), np.sin(angles)]
    points = centre + radius * directions
    weights = network.weights[np.ix_(nodes, nodes)]
    edges = np.argwhere(np.triu(weights))
    shares = weights[edges[:, 0], edges[:, 1]] / max(1, weights.max())
    shades = [(MUTED, alpha) for alpha in 0.05 + 0.6 * shares]
    axes.add_collection(LineCollection(list(points[edges]), linewidths=0.2 + 1.8 * shares, colors=shades))
    axes.scatter(points[:, 0], points[:, 1], s=10 + 90 * network.counts[nodes] / network.languages, c=colours, zorder=2)
    for node, (x, y) in zip(nodes, points + 0.12 * directions, strict=True):
        axes.text(x, y, network.sounds[node], ha="center", va="center", color=INK)
