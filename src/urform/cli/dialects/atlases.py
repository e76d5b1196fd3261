"""The commands that measure and map distances between sites."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from urform.cli.dialects import options as shared
from urform.cli.options import Output, OutputFolder, Seed
from urform.core.progress import note


def run(
    atlas: shared.AtlasFile,
    /,
    *,
    output: OutputFolder,
    clusters: shared.ClusterCount = None,
    linkage: shared.Linkage = "ward",
    reference: shared.Reference = None,
    item: Annotated[tuple[str, ...], Parameter(help="An item to map for print; may be repeated.")] = (),
    formats: shared.Formats = shared.ALL_FORMATS,
    seed: Seed = 0,
    reading: shared.Input = shared.AS_FOUND,
    measuring: shared.Measuring = shared.BY_DEFAULT,
    sounds: shared.Sounds = shared.NO_SOUNDS,
) -> None:
    """Go from an atlas, or a square table of distances, to maps and a report.

    Example: `urform dialects run island_atlas.tsv --sites island_sites.kml -o island`
    """
    from urform.dialects import Atlas, survey
    from urform.formats.output import output_folder
    from urform.report.dialects import write_survey

    with output_folder(output, [atlas, *reading.files(), *sounds.files()]) as drafts:
        geography = reading.geography()
        source = reading.atlas_or_distances(atlas, geography)
        answers = source if isinstance(source, Atlas) else None
        measured = measuring.distances(source, sounds)
        result = survey(measured, atlas=answers, sites=geography, clusters=clusters, linkage=linkage, seed=seed)
        findings = write_survey(result, drafts, title=atlas.stem, reference=reference, items=item, formats=formats)
    shared.tell(findings, output)


def distances(
    atlas: shared.AtlasFile,
    /,
    *,
    output: Output,
    reading: shared.Input = shared.AS_FOUND,
    measuring: shared.Measuring = shared.BY_DEFAULT,
    sounds: shared.Sounds = shared.NO_SOUNDS,
) -> None:
    """Write the distances between sites as a square table.

    Example: `urform dialects distances island_atlas.tsv -o distances.tsv`
    """
    from urform.dialects.geography import site_map
    from urform.dialects.surveys import describe, quality
    from urform.formats.output import output_file
    from urform.formats.tables import write_table

    with output_file(output, [atlas, *reading.files(), *sounds.files()]) as draft:
        geography = reading.geography()
        source = reading.atlas(atlas, geography)
        geography = geography or source.geography
        chart = site_map(source.sites, geography) if geography else None
        measured = measuring.distances(source, sounds)
        write_table(draft, measured)
    for finding in (f"{source.summary()}: {measured.measure}.", *describe(quality(measured, chart))):
        note(finding)
    for remark in chart.remarks if chart else ():
        note(remark)


def compare(
    first: shared.AtlasFile,
    second: Annotated[Path, Parameter(help="Another atlas or period. Either may be a square table of distances.")],
    /,
    *,
    output: OutputFolder,
    clusters: shared.ClusterCount = None,
    linkage: shared.Linkage = "ward",
    reference: shared.Reference = None,
    formats: shared.Formats = shared.ALL_FORMATS,
    reading: shared.Input = shared.AS_FOUND,
    measuring: shared.Measuring = shared.BY_DEFAULT,
    sounds: shared.Sounds = shared.NO_SOUNDS,
) -> None:
    """Map two atlases or periods side by side, with their correlation.

    Example: `urform dialects compare island_atlas.tsv island_later.tsv --sites island_sites.kml -o periods`
    """
    from urform import dialects
    from urform.formats.output import output_folder
    from urform.report.dialects import write_comparison

    with output_folder(output, [first, second, *reading.files(), *sounds.files()]) as drafts:
        geography = reading.geography()
        sources = [reading.atlas_or_distances(path, geography) for path in (first, second)]
        own = [source.geography for source in sources if isinstance(source, dialects.Atlas) and source.geography]
        sides = [measuring.distances(source, sounds) for source in sources]
        result = dialects.compare(*sides, sites=geography or next(iter(own), None), clusters=clusters, linkage=linkage)
        names = [first.stem, second.stem] if first.stem != second.stem else [str(first), str(second)]
        findings = write_comparison(result, drafts, names=names, reference=reference, formats=formats)
    shared.tell(findings, output)
