"""The results of the test of relatedness."""

import numpy as np
from matplotlib.figure import Figure

from urform.figures.style import CATEGORIES, INK, MUTED, drawing
from urform.figures.trees import tree_figure
from urform.trees import Forest

_MOST_NUMBERED = 30


def forest_figure(forest: Forest) -> Figure:
    families = [group for group in forest.groups if len(group) > 1]
    colours = {name: CATEGORIES[index % len(CATEGORIES)] for index, group in enumerate(families) for name in group}
    caption = "Each number is the magnitude m of a join.\nGroups that stand apart have no significant tie."
    return tree_figure(forest.tree, title="Related languages", caption=caption, colours=colours, forest=True)


def heat_map(forest: Forest) -> Figure:
    """The magnitude m of every pair of languages, with a frame around each group."""
    order = {name: index for index, name in enumerate(name for group in forest.groups for name in group)}
    magnitudes, ps = np.full((2, len(order), len(order)), np.nan)
    for (a, b), tie in forest.pairs.items():
        cells = [order[a], order[b]], [order[b], order[a]]
        magnitudes[cells], ps[cells] = tie.m, tie.p
    numbered = len(order) <= _MOST_NUMBERED
    side = 2.5 + len(order) * (0.3 if numbered else 0.13)
    with drawing(side + 0.8, side) as figure:
        axes = figure.subplots()
        image = axes.imshow(magnitudes, cmap="Blues", vmin=0, vmax=max(float(np.nanmax(magnitudes)), 0.1))
        axes.set_xticks(range(len(order)), list(order), rotation=90)
        axes.set_yticks(range(len(order)), list(order))
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        for row, column in np.argwhere(ps < forest.design.alpha) if numbered else ():
            m = magnitudes[row, column]
            ink = "white" if m > 0.6 * image.get_clim()[1] else INK
            axes.text(column, row, f"{m:.2f}".removeprefix("0"), ha="center", va="center", fontsize=7, color=ink)
        for group in forest.groups:
            low, high = order[group[0]] - 0.5, order[group[-1]] + 0.5
            axes.plot([low, high, high, low, low], [low, low, high, high, low], color=INK, linewidth=1, clip_on=False)
        axes.set_title("How much closer words of the same meaning are than by chance")
        numbers = f"; a number stands where a pair alone has p < {forest.design.alpha:g}" * numbered
        axes.set_xlabel(f"Frames hold related languages{numbers}.", color=MUTED, fontsize=8)
        figure.colorbar(image, shrink=0.5, label="magnitude m")
    return figure
