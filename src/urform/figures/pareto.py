"""The Pareto front of emergent dialects, with the real ones placed on it."""

from matplotlib.figure import Figure

from urform.figures.style import ACCENT, MUTED, WARNING, drawing
from urform.laws.evolution import Evolution


def front_figure(evolution: Evolution) -> Figure:
    front, real = evolution.front, evolution.real
    with drawing(6.5, 4.2) as figure:
        axes = figure.subplots()
        efforts, confusions = [d.effort for d in front], [d.confusion for d in front]
        axes.plot(efforts, confusions, color=ACCENT, linewidth=0.7, drawstyle="steps-post")
        axes.scatter(efforts, confusions, s=10, color=ACCENT, label="Emergent dialects", zorder=3)
        axes.scatter(
            [d.effort for d in real],
            [d.confusion for d in real],
            s=45,
            marker="^",
            color=WARNING,
            label="Real dialects",
            zorder=4,
        )
        for dialect in real:
            place = dialect.effort, dialect.confusion
            axes.annotate(dialect.name, place, (0, 7), textcoords="offset points", ha="center", color=WARNING)
        for dialect in dict.fromkeys([front[0], *map(evolution.nearest, real), front[-1]]):
            place = dialect.effort, dialect.confusion
            axes.annotate(
                dialect.name, place, (-3, -10), textcoords="offset points", ha="right", color=MUTED, fontsize=7
            )
        axes.margins(0.08)
        axes.set(xlabel="Effort of articulation", ylabel="Confusion (mean inverse distance between forms)")
        axes.set_title("Dialects that none beats in both effort and distinctiveness")
        axes.legend(loc="upper right")
        return figure
