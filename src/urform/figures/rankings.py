"""How constraints found their places, and how well the grammar then fits."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from urform.figures.style import ACCENT, CATEGORIES, MUTED, RULE, WARNING, drawing
from urform.formats.praat import plain_name
from urform.texts.ot import Grammar, ScriptStudy

_MOST_NAMED = 18


def plot_learning(grammar: Grammar) -> Figure:
    """Each constraint's ranking as learning went on, and the predicted shares against the observed."""
    with drawing(10, 4) as figure:
        curves, fit = figure.subplots(1, 2, width_ratios=[3, 2])
        _curves(curves, grammar)
        observed, predicted = _pooled(grammar)
        fit.axline((0, 0), (1, 1), color=RULE, zorder=0)
        fit.scatter(observed, predicted, s=18, color=ACCENT, alpha=0.7, linewidths=0)
        fit.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), aspect="equal", xlabel="Observed", ylabel="Predicted")
        fit.set_title("Candidates' shares of their inputs")
    return figure


def plot_hypotheses(study: ScriptStudy) -> Figure:
    """The first round's learning, and how often each hypothesis holds and fails in the words with a source."""
    standings = study.standings
    with drawing(10, max(3.5, 0.25 * len(standings))) as figure:
        curves, cases = figure.subplots(1, 2, width_ratios=[3, 2])
        _curves(curves, study.rounds[0])
        rows, holds = np.arange(len(standings)), [standing.holds for standing in standings]
        cases.barh(rows, holds, color=ACCENT, label="holds")
        cases.barh(rows, [standing.fails for standing in standings], left=holds, color=WARNING, label="fails")
        cases.set_yticks(rows, [f"{_short(standing.name)} ({standing.verdict})" for standing in standings])
        cases.invert_yaxis()
        cases.set(xlabel="Places in the words with a source", title="Evidence")
        cases.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
    return figure


def _pooled(grammar: Grammar) -> tuple[np.ndarray, np.ndarray]:
    """Candidates with the same prediction make one dot, since a single trial's share is always 0 or 1."""
    owners, frequencies = grammar.tableaux.owners, grammar.tableaux.frequencies
    predicted, pools = np.unique(grammar.predicted.round(3), return_inverse=True)
    with np.errstate(invalid="ignore"):
        return np.bincount(pools, frequencies) / np.bincount(pools, np.bincount(owners, frequencies)[owners]), predicted


def _curves(axes: Axes, grammar: Grammar) -> None:
    order: Sequence[int] = np.argsort(-grammar.tableaux.rankings, kind="stable").tolist()
    named = order[:_MOST_NAMED]
    lines = []
    for place, index in enumerate(named):
        colour, style = CATEGORIES[place % len(CATEGORIES)], "-" if place < len(CATEGORIES) else "--"
        lines += axes.plot(
            grammar.seen, grammar.history[:, index], color=colour, linestyle=style, marker=".", markevery=[-1]
        )
    if len(order) > len(named):
        axes.plot(grammar.seen, grammar.history[:, order[_MOST_NAMED:]], color=MUTED, linewidth=0.4, zorder=0)
    labels = [_short(plain_name(grammar.tableaux.constraints[index])) for index in named]
    axes.legend(lines, labels, loc="upper left", bbox_to_anchor=(1, 1), fontsize=8)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.locator_params(axis="x", nbins=4)
    axes.set(xlabel="Forms seen", ylabel="Ranking", title="Learning")


def _short(name: str) -> str:
    return name if len(name) <= 30 else name[:29] + "…"
