"""Plots of learned sounds, of divergence and of an exploration."""

from collections import defaultdict

import numpy as np
from matplotlib.axes import Axes

from urform.core.distances import Distances
from urform.core.scaling import smacof
from urform.dialects import Exploration, Profiles, SoundModel
from urform.dialects.parameters import correlation
from urform.dialects.profiles import DEGREES, Fit
from urform.figures.dialect_maps import MOST_NAMED
from urform.figures.maps import category_colours
from urform.figures.style import ACCENT, CATEGORIES, INK, MUTED
from urform.sounds import sound

_MOST_SOUNDS, _MOST_VARIABLES = 30, 40


def common_sounds(model: SoundModel, kind: str) -> list[int]:
    """The commonest vowels or consonants: the scores of rare ones rest on little."""
    order = np.argsort(-model.frequencies, kind="stable")
    return [k for k in order if sound(model.symbols[k]).kind == kind and model.frequencies[k] > 5e-4][:_MOST_SOUNDS]


def draw_sounds(axes: Axes, model: SoundModel, kind: str) -> None:
    chosen = common_sounds(model, kind)
    axes.set_title(f"{kind.capitalize()}s: near ones replace each other", fontsize=10)
    axes.set_axis_off()
    if chosen:
        x, y = smacof(model.distances().matrix[np.ix_(chosen, chosen)]).T
        axes.scatter(x, y, s=60 + 6000 * model.frequencies[chosen], color=CATEGORIES[4], alpha=0.5, linewidths=0)
        for at, index in enumerate(chosen):
            axes.text(x[at], y[at], model.symbols[index], ha="center", va="center", fontsize=12)
        axes.margins(0.08)
        axes.set_aspect("equal", adjustable="datalim")


def draw_acoustic_check(axes: Axes, model: SoundModel, acoustic: Distances) -> None:
    pairs, scores, distances = model.beside(acoustic)
    draw_scatter(axes, scores, distances, "substitution score", "acoustic distance")
    for pair, x, y in zip(pairs, scores, distances, strict=True):
        axes.text(x, y, " " + "–".join(pair), fontsize=7, color=MUTED, va="bottom", clip_on=True)


def draw_scatter(axes: Axes, x: np.ndarray, y: np.ndarray, x_label: str, y_label: str) -> None:
    axes.scatter(x, y, s=14, color=ACCENT, linewidths=0)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.set_title(f"r = {correlation(x, y):.2f}", fontsize=10)


def draw_variances(axes: Axes, profiles: Profiles) -> None:
    variances = profiles.variances[:_MOST_VARIABLES]
    names = [name[:24] for name in profiles.variables[:_MOST_VARIABLES]]
    axes.bar(range(len(names)), variances, color=ACCENT)
    axes.set_xticks(range(len(names)), names, rotation=90 if max(map(len, names)) > 3 else 0)
    axes.set_ylabel("variance")
    axes.set_title(f"The {len(names)} of {len(profiles.variables):,} variables that vary most", fontsize=10)


def draw_fit(axes: Axes, profiles: Profiles, fit: Fit) -> None:
    x, y = (profiles.values[:, profiles.variables.index(name)] for name in (fit.x, fit.y))
    axes.scatter(x, y, s=9, color=MUTED, linewidths=0)
    along = np.linspace(x.min(), x.max(), 60)
    for degree, curve, error in zip(DEGREES, fit.curves, fit.errors, strict=True):
        axes.plot(along, curve(along), linewidth=1.2, label=f"{degree}: error {error:.3g}")
    axes.set(xlabel=fit.x[:40], ylabel=fit.y[:40])
    axes.set_title(f"{fit.verdict.capitalize()} (p = {fit.p:.2g})", fontsize=10)
    axes.legend(fontsize=7)


def draw_som(axes: Axes, exploration: Exploration) -> None:
    """Dark islands are the data, and light sea parts them, as in Moisl's figure."""
    if exploration.som is None:
        return
    image = axes.imshow(exploration.som.u_matrix.T, cmap="gray", vmin=-0.3, vmax=1)
    labels, names = exploration.clusterings["ward"].labels, exploration.profiles.sites
    colours, by_unit = category_colours(labels), defaultdict(list)
    for site, unit in enumerate(exploration.som.units.tolist()):
        by_unit[tuple(unit)].append(site)
    for (column, row), sites in by_unit.items():
        if len(names) <= MOST_NAMED:
            entries = [(f"{labels[site]} {names[site][:11]}", colours[site]) for site in sites]
        else:
            members = labels[sites].tolist()
            entries = [(f"{k} ×{members.count(k)}", colours[sites[members.index(k)]]) for k in sorted(set(members))]
        for line, (text, colour) in enumerate(entries):
            offset = (line - (len(entries) - 1) / 2) * min(0.24 if len(names) <= MOST_NAMED else 0.45, 1 / len(entries))
            box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": colour, "linewidth": 1.1}
            axes.text(column, row + offset, text, ha="center", va="center", fontsize=6, color=INK, bbox=box)
    axes.set_title("Self-organising map: sites with their Ward cluster", fontsize=10)
    axes.set_axis_off()
    key = axes.figure.colorbar(image, ax=axes, shrink=0.5, label="U-matrix: light is a boundary")
    key.ax.set_ylim(0, 1)
