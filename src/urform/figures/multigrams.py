"""The plots of Cysouw and Jung (2007) for one pair of languages."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from urform.cognates.published import Round
from urform.cognates.published.multigram import THRESHOLD
from urform.figures.style import ACCENT, MUTED, RULE, drawing

_MOST_LINKS = 60


def plot_multigrams(rounds: Sequence[Round]) -> Figure:
    """The best links by their Dice coefficients, and for each round the real similarities against the random ones."""
    with drawing(11, 6.2) as figure:
        grid = figure.add_gridspec(2, len(rounds))
        _links(figure.add_subplot(grid[0, :]), rounds[-1])
        for column, state in enumerate(rounds):
            _scatter(figure.add_subplot(grid[1, column]), state)
    return figure


def _links(axes: Axes, state: Round) -> None:
    links = state.correspondences[:_MOST_LINKS]
    axes.bar(range(len(links)), [link.score for link in links], color=ACCENT)
    axes.set_xticks(range(len(links)), [f"{link.a} : {link.b}" for link in links], rotation=90)
    axes.set(xlim=(-1, max(20, len(links))), ylim=(0, 1), ylabel="Dice coefficient")
    first, second = state.languages.names
    axes.set_title(f"{first} : {second}, the best {len(links)} of {len(state.correspondences)} links")


def _scatter(axes: Axes, state: Round) -> None:
    above = state.similarities - state.baselines > THRESHOLD
    axes.axline((0, 0), (1, 1), color=RULE, zorder=0)
    for chosen, colour in ((~above, MUTED), (above, ACCENT)):
        x, y = state.similarities[chosen], state.baselines[chosen]
        axes.scatter(x, y, s=7, color=colour, alpha=0.5, linewidths=0, rasterized=len(above) > 3000)
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal", title=f"Round {state.number}")
    axes.set(xlabel="Similarity to the translation", ylabel="Similarity to random words")
