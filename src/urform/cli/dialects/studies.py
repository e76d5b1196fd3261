"""The commands that study an atlas's sounds."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from urform.cli.dialects import options as shared
from urform.cli.options import OutputFolder, Seed
from urform.core.errors import InputError


def divergence(
    atlas: shared.AtlasFile,
    /,
    *,
    output: OutputFolder,
    proto: Path | None = None,
    column: tuple[str, ...] = (),
    profile: Path | None = None,
    reconstruct: bool = False,
    method: Literal["graded", "levenshtein"] = "graded",
    logarithmic: Annotated[bool, Parameter(negative="--no-logarithmic")] = True,
    diacritics: shared.Diacritics = True,
    diphthongs: shared.Diphthongs = True,
    formats: shared.Formats = shared.ALL_FORMATS,
    reading: shared.Input = shared.AS_FOUND,
    sounds: shared.Sounds = shared.NO_SOUNDS,
) -> None:
    """Measure how far each site has moved from a proto-language.

    Example: `urform dialects divergence island_atlas.tsv --proto island_etyma.tsv --sites island_sites.kml -o moved`

    Parameters
    ----------
    proto
        A table of ITEM and proto-forms. Without it, Urform reconstructs them.
    column
        The column of proto-forms. Repeat it to correlate two proto-languages.
    profile
        An orthography profile, if the proto-forms are in spelling.
    reconstruct
        Set Urform's reconstruction beside the given proto-language.
    method
        Graded sound costs, or 1 for every edit.
    logarithmic
        Let small differences weigh more.
    """
    from urform import dialects
    from urform.dialects.geography import site_map
    from urform.formats.etyma import etyma_table
    from urform.formats.output import output_folder
    from urform.formats.tables import write_table
    from urform.report.dialects import write_divergence

    if (column or profile) and not proto:
        raise InputError("--column and --profile describe a table of proto-forms.", "Give it with --proto.")
    with output_folder(output, [atlas, proto, profile, *reading.files(), *sounds.files()]) as drafts:
        geography = reading.geography()
        source, costs, etyma = reading.atlas(atlas, geography), sounds.distances(), {}
        geography = geography or source.geography
        chart = site_map(source.sites, geography) if geography else None
        if proto:
            for name in column or [None]:
                etyma[name or proto.stem] = dialects.read_etyma(proto, column=name, profile=profile)
        if reconstruct or not proto:
            from urform.analysis.divergence import reconstruct_etyma

            etyma["Urform's reconstruction"] = reconstructed = reconstruct_etyma(source)
            write_table(drafts / "reconstructed.tsv", etyma_table(reconstructed))
        switches = {"logarithmic": logarithmic, "diacritics": diacritics, "diphthongs": diphthongs}
        results = {
            name: dialects.divergence(source, forms, method=method, sounds=costs, **switches)
            for name, forms in etyma.items()
        }
        findings = write_divergence(results, drafts, chart=chart, formats=formats)
    shared.tell(findings, output)


def explore(
    atlas: shared.AtlasFile,
    /,
    *,
    output: OutputFolder,
    variables: int = 12,
    relative: Annotated[bool | None, Parameter(negative="--raw")] = None,
    diacritics: shared.Diacritics = False,
    clusters: shared.ClusterCount = None,
    formats: shared.Formats = shared.ALL_FORMATS,
    seed: Seed = 0,
    reading: shared.Input = shared.AS_FOUND,
) -> None:
    """Screen segment frequencies for nonlinearity, and set trees beside a self-organising map.

    Example: `urform dialects explore island_atlas.tsv -o explored`

    Parameters
    ----------
    variables
        How many of the variables that vary most are screened, pair by pair.
    relative
        Take each value as a percentage of its site's total; by default, if the values are counts.
    """
    from urform import dialects
    from urform.formats.output import output_folder
    from urform.report.dialects import write_exploration

    with output_folder(output, [atlas, *reading.files()]) as drafts:
        source = reading.atlas(atlas, reading.geography())
        profiles = dialects.site_profiles(source, relative=relative, diacritics=diacritics)
        result = dialects.explore(profiles, variables=variables, clusters=clusters, seed=seed)
        findings = write_exploration(result, drafts, formats=formats)
    shared.tell(findings, output)


def sounds(
    atlas: shared.AtlasFile,
    /,
    *,
    output: OutputFolder,
    diacritics: shared.Diacritics = False,
    formats: shared.Formats = shared.ALL_FORMATS,
    reading: shared.Input = shared.AS_FOUND,
    measured: shared.Sounds = shared.NO_SOUNDS,
) -> None:
    """Learn distances between sounds with a pair HMM, and check them against any measured ones.

    Example: `urform dialects sounds island_atlas.tsv -o sounds`
    """
    from urform.dialects import learn_sounds
    from urform.formats.output import output_folder
    from urform.report.dialects import write_sounds

    with output_folder(output, [atlas, *reading.files(), *measured.files()]) as drafts:
        acoustic = measured.distances()
        model = learn_sounds(reading.atlas(atlas, reading.geography()), diacritics=diacritics)
        findings = write_sounds(model, drafts, acoustic=acoustic, formats=formats)
    shared.tell(findings, output)
