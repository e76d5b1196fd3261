"""The options that the dialect commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from urform.core.errors import InputError, Place
from urform.core.progress import note

if TYPE_CHECKING:
    from urform.core.atlas import Atlas, Geography
    from urform.core.distances import Distances
    from urform.dialects import SiteDistances

AtlasFile = Annotated[Path, Parameter(help="A table of sites by items, either way round, with `a / b` for variants.")]
ClusterCount = Annotated[int | None, Parameter(help="How many clusters; by default 2 to 8, by the number of sites.")]
Linkage = Annotated[Literal["ward", "upgma", "wpgma", "complete", "single"], Parameter(help="How clusters are joined.")]
Reference = Annotated[str | None, Parameter(help="The similarity map's site; by default the most central.")]
Formats = Annotated[
    tuple[Literal["svg", "pdf", "png"], ...], Parameter(consume_multiple=True, help="The figures' file formats.")
]
Diacritics = Annotated[bool, Parameter(negative="--no-diacritics", help="Tell letters apart by their marks.")]
Diphthongs = Annotated[bool, Parameter(negative="--no-diphthongs", help="Take two vowels in a row as one segment.")]
ALL_FORMATS: Formats = ("svg", "pdf", "png")


@Parameter(name="*", group="Reading the atlas")
@dataclass(frozen=True)
class Input:
    sites: Path | None = None
    """The sites' coordinates: a table of SITE, LATITUDE and LONGITUDE, or KML, KMZ or GeoJSON."""
    outline: Path | None = None
    """KML or GeoJSON with the area's polygons, if --sites has none."""
    kind: Literal["transcribed", "categorical", "numeric"] | None = None
    """What the cells hold; by default it is told from them."""
    sites_in: Literal["rows", "columns"] | None = None
    """Where the sites stand; by default it is told from the file."""
    xsampa: Annotated[bool | None, Parameter(negative="--no-xsampa")] = None
    """Whether transcriptions are in X-SAMPA; by default it is told from them."""

    def files(self) -> list[Path | None]:
        return [self.sites, self.outline]

    def geography(self) -> "Geography | None":
        from urform.formats.sites import read_sites

        if self.outline and not self.sites:
            raise InputError("An outline is of no use without the sites.", "Give them with --sites.")
        return read_sites(self.sites, outline=self.outline) if self.sites else None

    def atlas_or_distances(self, path: Path, geography: "Geography | None") -> "Atlas | Distances":
        from urform.formats.atlases import read_atlas_or_distances

        known = list(geography.points) if geography else []
        return read_atlas_or_distances(
            path, kind=self.kind, sites_in=self.sites_in, xsampa=self.xsampa, known_sites=known
        )

    def atlas(self, path: Path, geography: "Geography | None") -> "Atlas":
        from urform.core.atlas import Atlas

        found = self.atlas_or_distances(path, geography)
        if not isinstance(found, Atlas):
            raise InputError("This table holds distances.", "This command needs the atlas itself.", Place(path))
        return found


@Parameter(name="*", group="Graded sound costs")
@dataclass(frozen=True)
class Sounds:
    costs: Path | None = None
    """A square table of distances between sounds, with `-` for the gap."""
    formants: Path | None = None
    """A table of vowel formants: SOUND, F1, F2 and, if known, SPEAKER."""
    recordings: Path | None = None
    """A folder of WAV files, each named for its sound."""

    def files(self) -> list[Path | None]:
        return [self.costs, self.formants, self.recordings]

    def distances(self) -> "Distances | None":
        from urform import dialects
        from urform.formats.matrices import read_distances

        if self.files().count(None) < 2:
            raise InputError("Sound costs can have only one source.", "Give --costs, --formants or --recordings.")
        if self.formants:
            return dialects.formant_distances(dialects.read_formants(self.formants))
        if self.recordings:
            return dialects.spectral_distances(dialects.read_recordings(self.recordings))
        return read_distances(self.costs) if self.costs else None


@Parameter(name="*", group="Measuring")
@dataclass(frozen=True)
class Measuring:
    method: (
        Literal["pmi", "plain", "levenshtein", "graded", "hmm", "riv", "wiv", "euclidean", "manhattan", "correlation"]
        | None
    ) = None
    """By default pmi for transcriptions and riv for categories, both adjusted, and euclidean for numbers."""
    adjust: Annotated[bool | None, Parameter(negative="--no-adjust")] = None
    """Allow for missing items, transcribers and informants. On unless a method is chosen."""
    normalise: bool = False
    """Divide each edit distance by the length of the longer word."""
    diacritics: Diacritics = True
    diphthongs: Diphthongs = False
    variants: Literal["nearest", "mean"] = "nearest"
    """Compare each variant with the other site's nearest, or with all."""
    logarithmic: bool = False
    """For graded: let small differences weigh more."""
    score: Literal["viterbi", "forward", "viterbi-odds", "forward-odds"] | None = None
    """For hmm: the score; by default viterbi-odds."""
    weight: float | None = None
    """For wiv: from 1, the default and the most weighting, upwards."""

    def distances(self, source: "Atlas | Distances", sounds: Sounds) -> "SiteDistances":
        from urform.dialects import Atlas, SiteDistances, site_distances

        if isinstance(source, Atlas):
            return site_distances(source, sounds=sounds.distances(), **vars(self))
        if (self, sounds) != (Measuring(), Sounds()):
            note("The options for measuring do not apply to a table of ready distances.")
        return SiteDistances.of(source)


AS_FOUND, NO_SOUNDS, BY_DEFAULT = Input(), Sounds(), Measuring()


def tell(findings: list[str], output: Path) -> None:
    for finding in findings:
        note(finding)
    note(f"Open {output / 'report.html'} in a browser.")
