"""What each dialect command leaves in its folder: tables, figures for print, and a page that shows them."""

import base64
import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, groupby
from pathlib import Path
from typing import Literal, cast

import numpy as np

from urform.core.distances import Distances
from urform.core.progress import counted, listed, track
from urform.core.table import Table, Tabular
from urform.dialects import AtlasComparison, Divergence, Exploration, SoundModel, Survey
from urform.dialects.geography import SiteMap
from urform.dialects.markers import Marker, marker_table
from urform.dialects.parameters import correlation
from urform.dialects.profiles import fit_table
from urform.dialects.surveys import describe
from urform.figures import dialects as figures
from urform.figures.maps import category_colours
from urform.figures.style import figure_svg, fix_layout, save_figure
from urform.formats.conversions import as_texts
from urform.formats.newick import write_tree
from urform.formats.output import write_text
from urform.formats.tables import write_table
from urform.report.dialect_explorer import explorer_data
from urform.report.pages import render

Folder = str | os.PathLike[str]
FigureFormat = Literal["svg", "pdf", "png"]
ALL_FORMATS: tuple[FigureFormat, ...] = ("svg", "pdf", "png")


def write_survey(
    survey: Survey,
    folder: Folder,
    *,
    title: str = "Dialect atlas",
    reference: str | None = None,
    items: Sequence[str] = (),
    formats: Sequence[FigureFormat] = ALL_FORMATS,
) -> list[str]:
    """Like the other writers here, this returns its findings as sentences."""
    items = as_texts(items, "items")
    formats = cast(Sequence[FigureFormat], as_texts(formats, "formats"))
    plates = list(figures.survey_plates(survey, reference=reference, items=items))
    tables: dict[str, Tabular] = {"distances": survey.distances, "site_results": survey}
    if survey.markers:
        tables["markers"] = marker_table(survey.markers)
    write_tree(survey.clusters.tree(), Path(folder, "dendrogram.nwk"))
    size = survey.atlas.summary() if survey.atlas else counted(len(survey.distances), "site")
    findings = [f"{size}: {survey.distances.measure}.", *describe(survey.statistics), *survey.remarks]
    if survey.chart is None:
        findings.append("There are no maps without the sites' coordinates: give them with --sites.")
    item = items[0] if items else figures.leading_item(survey)
    explorer = explorer_data(survey, figures.reference_site(survey, reference), item) if survey.chart else None
    return _write(folder, title, findings, plates, formats, tables, cards=_cards(survey), explorer=explorer)


def write_comparison(
    comparison: AtlasComparison,
    folder: Folder,
    *,
    names: Sequence[str] = ("First", "Second"),
    reference: str | None = None,
    formats: Sequence[FigureFormat] = ALL_FORMATS,
) -> list[str]:
    sides = (comparison.first, comparison.second)
    findings = [
        f"On {len(sides[0].distances):,} shared sites, the distances correlate at {_r(comparison.correlation)}."
    ]
    findings += [f"{name}: {side.distances.measure}." for name, side in zip(names, sides, strict=True)]
    if comparison.unmatched:
        findings.append(f"Left out, as they are in one atlas only: {listed(comparison.unmatched, 30)}.")
    findings += dict.fromkeys(sides[0].remarks + sides[1].remarks)
    plates = figures.comparison_plates(comparison, names, reference=reference)
    return _write(folder, " and ".join(names), findings, plates, formats, {"comparison": comparison})


def write_divergence(
    results: Mapping[str, Divergence],
    folder: Folder,
    *,
    chart: SiteMap | None = None,
    formats: Sequence[FigureFormat] = ALL_FORMATS,
) -> list[str]:
    """`results` holds the divergence from each proto-language, by its name."""
    findings, rows = [], []
    for name, result in results.items():
        overall = result.parts["overall"]
        order = [result.sites[site] for site in np.argsort(overall) if np.isfinite(overall[site])]
        findings.append(f"Nearest to {name}: {', '.join(order[:3])}. Farthest: {', '.join(order[:-4:-1])}.")
        rows += [[name, *row] for row in result.table().rows]
    for (name, result), (other_name, other) in combinations(results.items(), 2):
        parts = ", ".join(f"{part} {_r(r)}" for part, r in list(result.correlations(other).items())[:3])
        findings.append(f"Divergence from {name} and from {other_name} correlates: {parts}.")
    table = Table(["PROTO", *next(iter(results.values())).table().header], rows)
    findings += chart.remarks if chart else ()
    plates = figures.divergence_plates(results, chart)
    return _write(folder, "Divergence", findings, plates, formats, {"divergence": table}, shown=["divergence"])


def write_exploration(
    exploration: Exploration, folder: Folder, *, formats: Sequence[FigureFormat] = ALL_FORMATS
) -> list[str]:
    profiles, agreement = exploration.profiles, exploration.agreement()
    rand = agreement.column("ADJUSTED_RAND")
    findings = [
        f"{counted(len(profiles.sites), 'site')} by {counted(len(profiles.variables), 'variable')}"
        + (", as percentages of each site's total." if profiles.relative else "."),
        exploration.verdict(),
        f"The linkages' {exploration.clusterings['ward'].count} clusters agree at an adjusted Rand index of "
        f"{min(rand):.2f} to {max(rand):.2f}.",
    ]
    tables = {"profiles": profiles, "variances": profiles.ranking(), "linkages": agreement}
    tables |= {"fits": fit_table(exploration.fits), "site_results": exploration}
    plates = figures.exploration_plates(exploration)
    return _write(folder, "Exploration", findings, plates, formats, tables, shown=["linkages", "fits"])


def write_sounds(
    model: SoundModel,
    folder: Folder,
    *,
    acoustic: Distances | None = None,
    formats: Sequence[FigureFormat] = ALL_FORMATS,
) -> list[str]:
    findings = [f"The pair HMM has learned scores for {counted(len(model.symbols), 'sound')}."]
    if acoustic:
        pairs, scores, distances = model.beside(acoustic)
        r = _r(correlation(scores, distances))
        findings.append(f"Over {counted(len(pairs), 'pair')} of sounds, they correlate with acoustic distance at {r}.")
    tables = {"sound_pairs": model, "sound_distances": model.distances()}
    return _write(folder, "Learned sounds", findings, figures.sound_plates(model, acoustic), formats, tables)


def _cards(survey: Survey) -> list[tuple[int, str, str, list[Marker]]]:
    """Each cluster that has markers, with its colour and its sites."""
    labels, names = survey.clusters.labels, np.array(survey.distances.names)
    colours = category_colours(np.arange(survey.clusters.count + 1))
    by_cluster = groupby(survey.markers, lambda marker: marker.cluster)
    return [(k, colours[k], listed(names[labels == k], 4), list(markers)) for k, markers in by_cluster]


def _r(value: float) -> str:
    return f"r = {value:.2f}" if np.isfinite(value) else "no r that can be told"


def _write(
    folder: Folder,
    title: str,
    findings: list[str],
    plates: Iterable[figures.Plate],
    formats: Sequence[FigureFormat],
    tables: Mapping[str, Tabular],
    shown: Sequence[str] = (),
    cards: Sequence[tuple[int, str, str, list[Marker]]] = (),
    explorer: dict[str, object] | None = None,
) -> list[str]:
    for name, table in tables.items():
        write_table(Path(folder, f"{name}.tsv"), table)
    pictures, plates = [], list(plates)
    for plate in track(plates, "Drawing", len(plates)):
        figure = plate.figure()
        fix_layout(figure)
        svg = figure_svg(figure)
        for extension in formats:
            path = Path(folder, "figures", f"{plate.name}.{extension}")
            write_text(path, svg) if extension == "svg" else save_figure(figure, path)
        pictures.append((plate, base64.b64encode(svg.encode()).decode()))
    values: dict[str, object] = {"title": title, "findings": findings, "pictures": pictures, "formats": formats}
    values |= {"files": list(tables), "tables": {name: tables[name].table() for name in shown}}
    write_text(Path(folder, "report.html"), render("dialects.html", cards=cards, explorer=explorer, **values))
    return findings
