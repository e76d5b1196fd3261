"""The sets of figures that the dialect commands give, each with its file's name and its caption."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from urform.core.atlas import position_of
from urform.core.distances import Distances
from urform.core.errors import InputError
from urform.dialects import AtlasComparison, Divergence, Exploration, SoundModel, Survey
from urform.dialects.geography import SiteMap
from urform.figures import dialect_maps as kinds
from urform.figures import dialect_plots as plots
from urform.figures import maps
from urform.figures.style import drawing

Panel = Callable[[Axes], None]


@dataclass(frozen=True)
class Plate:
    """A figure of one or more panels, drawn only when asked for."""

    name: str
    caption: str
    size: tuple[float, float]  #: of one panel, in inches
    panels: Sequence[Panel]
    columns: int = 2
    headings: Sequence[str] = ()  #: one above each panel's own title

    def figure(self) -> Figure:
        columns = min(self.columns, len(self.panels))
        rows = -(-len(self.panels) // columns)
        with drawing(self.size[0] * columns, self.size[1] * rows) as figure:
            for index, panel in enumerate(self.panels):
                axes = figure.add_subplot(rows, columns, index + 1)
                panel(axes)
                if self.headings:
                    axes.set_title(f"{self.headings[index]}\n{axes.get_title('left')}", fontsize=10)
        return figure


def survey_plates(survey: Survey, *, reference: str | None = None, items: Sequence[str] = ()) -> Iterator[Plate]:
    """The reference site is by default the most central, and the item the best marker of any cluster."""
    site, atlas = reference_site(survey, reference), survey.atlas
    if items and not (atlas and survey.chart):
        raise InputError("An item's map needs an atlas and its sites' coordinates.", "Give both, or leave out --item.")
    dendrogram = partial(kinds.draw_dendrogram, clusters=survey.clusters)
    scatter = partial(kinds.draw_scaling_plot, survey=survey)
    if survey.chart is None:
        yield Plate(
            "clusters", "The sites' dendrogram.", kinds.with_room_for_names((6, 7), survey.clusters), [dendrogram]
        )
        yield Plate("mds", "Sites that lie close together speak alike.", (7, 6), [scatter])
        return
    size = maps.map_size(survey.chart)

    def plate(name: str, caption: str, draw: Callable[..., None], *beside: Panel, **options: object) -> Plate:
        return Plate(name, caption, size, [partial(draw, survey=survey, **options), *beside])

    areas = plate("clusters", "Dialect areas beside their tree.", kinds.draw_clusters, dendrogram)
    yield replace(areas, size=kinds.with_room_for_names(size, survey.clusters))
    yield plate(
        "mds", "The continuum: three scaled dimensions as red, green and blue.", kinds.draw_scaling_map, scatter
    )
    yield plate("borders", "Clustering is unstable: trust the dark borders.", kinds.draw_borders)
    yield plate("similarity", "Warm sites are more like the star than average.", kinds.draw_similarity, reference=site)
    yield plate("honeycomb", "Thick sides are bundles of isoglosses.", kinds.draw_honeycomb)
    yield plate("beams", "Thick beams join the cores of dialect areas.", kinds.draw_beams)
    yield plate("vectors", "Arrows part at a border, and a dialect island points away.", kinds.draw_vectors)
    for name in survey.parameters:
        caption = f"The {name} of each site's row of the matrix; warm is above the mean."
        yield Plate(name, caption, size, [partial(kinds.draw_parameter, survey=survey, name=name)])
    if atlas:
        names = [item.name for item in atlas.items]
        for number, name in enumerate(items or [leading_item(survey)], 1):
            item = atlas.items[position_of(name, names, "item")]
            yield plate(f"item{number}", "One item's answers.", kinds.draw_item, item=item)


def reference_site(survey: Survey, name: str | None) -> int:
    return position_of(name, survey.distances.names, "site") if name else survey.central_site


def leading_item(survey: Survey) -> str:
    """The marker whose typical form best tells its cluster from the rest."""
    if survey.markers:
        return max(survey.markers, key=lambda marker: marker.share_inside - marker.share_outside).item
    return survey.atlas.items[0].name if survey.atlas else ""


def comparison_plates(
    comparison: AtlasComparison, names: Sequence[str], *, reference: str | None = None
) -> Iterator[Plate]:
    sides, chart = (comparison.first, comparison.second), comparison.first.chart
    site = reference_site(comparison.first, reference)
    if chart:
        size, title = maps.map_size(chart), "Correlation between the two atlases"
        draw = partial(maps.draw_classes, chart=chart, title=title, values=comparison.site_correlations, key="r")
        yield Plate("correlation", "Warm sites stand in the same relation to the others in both.", size, [draw])
        drawn: dict[str, Callable[..., None]] = {
            "similarity": partial(kinds.draw_similarity, reference=site),
            "skewness": partial(kinds.draw_parameter, name="skewness"),
            "honeycomb": kinds.draw_honeycomb,
            "clusters": kinds.draw_clusters,
        }
        for name, kind in drawn.items():
            caption = f"The {name} maps. Each has its own classes and colours."
            yield Plate(name, caption, size, [partial(kind, survey=side) for side in sides], headings=names)
    trees = [partial(kinds.draw_dendrogram, clusters=side.clusters) for side in sides]
    yield Plate(
        "dendrograms", "The two trees.", kinds.with_room_for_names((5.5, 6.5), sides[0].clusters), trees, headings=names
    )


def divergence_plates(results: Mapping[str, Divergence], chart: SiteMap | None) -> Iterator[Plate]:
    if chart:
        for part in ("overall", "vowels", "consonants"):
            draw = partial(maps.draw_shades, chart=chart, title=f"Divergence: {part}", key="cost per word")
            panels = [partial(draw, values=result.parts[part]) for result in results.values()]
            caption = "Light sites are conservative, and dark ones innovative."
            yield Plate(part, caption, maps.map_size(chart), panels, headings=list(results))
    if len(results) > 1:
        (first, x), (second, y) = [(name, result.parts["overall"]) for name, result in results.items()][:2]
        scatter = partial(plots.draw_scatter, x=x, y=y, x_label=first, y_label=second)
        yield Plate("correlation", "Each site's divergence from two proto-languages.", (5, 4.5), [scatter])


def exploration_plates(exploration: Exploration) -> Iterator[Plate]:
    profiles, fits = exploration.profiles, exploration.fits
    ranking = partial(plots.draw_variances, profiles=profiles)
    yield Plate("variances", "Variables that hardly vary cannot tell sites apart.", (9, 3.5), [ranking])
    if fits:
        shown = [
            fits[index]
            for index in np.unique(np.linspace(0, len(fits) - 1, 6) ** 2 // max(len(fits) - 1, 1)).astype(int)
        ]
        panels = [partial(plots.draw_fit, profiles=profiles, fit=fit) for fit in shown]
        yield Plate("fits", "Pairs of variables, from the least linear to the most.", (3.6, 3.2), panels, columns=3)
    trees = [partial(kinds.draw_dendrogram, clusters=clusters) for clusters in exploration.clusterings.values()]
    size = kinds.with_room_for_names((5.5, 6), exploration.clusterings["ward"])
    yield Plate("dendrograms", "Trust the clusters that all four linkages find.", size, trees)
    if exploration.som:
        som = partial(plots.draw_som, exploration=exploration)
        yield Plate("som", "Read the shading, not the distance on the lattice.", (10, 9), [som])


def sound_plates(model: SoundModel, acoustic: Distances | None = None) -> Iterator[Plate]:
    panels = [partial(plots.draw_sounds, model=model, kind=kind) for kind in ("vowel", "consonant")]
    yield Plate("sounds", "Learned distances, scaled to a plane. Larger sounds are commoner.", (5.5, 5), panels)
    if acoustic:
        check = partial(plots.draw_acoustic_check, model=model, acoustic=acoustic)
        yield Plate("acoustics", "Sounds that are acoustically close should score high.", (6.5, 5), [check])
