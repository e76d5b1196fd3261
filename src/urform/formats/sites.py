"""Where an atlas's sites lie: a table, KML, KMZ or GeoJSON."""

import io
import json
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from urform.core.atlas import Geography
from urform.core.errors import InputError, Place
from urform.core.progress import listed, note
from urform.formats.conversions import Source, as_source, loaded
from urform.formats.tables import Records, heading_key, read_records
from urform.formats.text import read_bytes, read_text

_NAMES = ["SITE", "SITES", "PLACE", "LOCATION", "LOCALITY", "VILLAGE", "DOCULECT", "DIALECT", "SPEAKER", "LANGUAGE"]
COLUMNS = dict.fromkeys(_NAMES, "SITE") | {
    "LATITUDE": "LATITUDE",
    "LONGITUDE": "LONGITUDE",
}  #: safe to look for in an atlas too, where `name` and `long` are items
_ALIASES = COLUMNS | {"NAME": "SITE", "LABEL": "SITE", "ID": "SITE", "LAT": "LATITUDE", "Y": "LATITUDE"}
_ALIASES |= dict.fromkeys(["LON", "LONG", "LNG", "X"], "LONGITUDE")
_AMOUNT = r"(\d+(?:\.\d*)?(?:E[-+]?\d+)?|\.\d+)"
_ANGLE = re.compile(rf"([-+NSEW]?){_AMOUNT}(?:[°º](?:{_AMOUNT}['′’](?:{_AMOUNT}(?:[\"″”]|''))?)?)?([NSEW]?)")
_MOST_UNPACKED = 200_000_000

#: A point's name or nothing; `Point`, `LineString` or `Polygon`; and its coordinates as GeoJSON nests them.
_Shape = tuple[str, str, Any]


SitesLike = Geography | Source


def as_sites(sites: SitesLike) -> Geography:
    return loaded(sites, Geography, read_sites, "sites")


def read_sites(path: Source, *, outline: str | os.PathLike[str] | None = None) -> Geography:
    """Named points, with the polygons and lines of the same file or else of `outline`."""
    path = as_source(path)
    found = _read(path)
    if not found.points:
        raise InputError("The file has no named site with coordinates.", "Add a point for each site.", Place(path))
    if outline is None:
        return found
    land = _read(outline)
    if not land.areas:
        raise InputError("The file has no polygon.", "Draw the outline as one or more polygons.", Place(outline))
    return Geography(found.points, land.areas, land.lines, found.source)


def geography_of(records: Records) -> Geography:
    """From the columns SITE, LATITUDE and LONGITUDE. A site with an empty cell has no point."""
    shapes: list[_Shape] = []
    for index, row in enumerate(records):
        if all(row[column].upper() not in ("", "?", "-", "NA", "N/A", "NAN") for column in ("LATITUDE", "LONGITUDE")):
            point = [_degrees(row[column], records.place(index, column)) for column in ("LONGITUDE", "LATITUDE")]
            shapes.append((row["SITE"], "Point", _positions([point], records.place(index))[0]))
    return _assembled(shapes, records.file)


def _read(path: str | os.PathLike[str]) -> Geography:
    suffix = Path(path).suffix.lower()
    if suffix not in (".kml", ".kmz", ".geojson", ".json"):
        return geography_of(read_records(path, ["SITE", "LATITUDE", "LONGITUDE"], _ALIASES))
    is_kml = suffix in (".kml", ".kmz")
    try:
        shapes = _kml_shapes(read_bytes(path)) if is_kml else _geojson_shapes(json.loads(read_text(path)))
        return _assembled(shapes, str(path))
    except _MALFORMED as error:
        cause = f"This is not valid {'KML' if is_kml else 'GeoJSON'} ({error})."
        raise InputError(
            cause, "Export it again, or give a table of SITE, LATITUDE and LONGITUDE.", Place(path)
        ) from None


# XML errors are SyntaxErrors, and the ones that defusedxml raises are ValueErrors.
_MALFORMED = (
    *(SyntaxError, ValueError, LookupError, TypeError, AttributeError, OverflowError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error, EOFError),
)


def _assembled(shapes: Iterable[_Shape], file: str) -> Geography:
    points: dict[str, set[tuple[float, float]]] = {}
    areas, lines = [], []
    for name, kind, coordinates in shapes:
        if kind == "Point" and name:
            longitude, latitude = _positions([coordinates], Place(file))[0].tolist()
            points.setdefault(unicodedata.normalize("NFC", name), set()).add((longitude, latitude))
        elif kind == "LineString" and len(coordinates) > 1:
            lines.append(_positions(coordinates, Place(file)))
        elif kind == "Polygon" and coordinates and len(coordinates[0]) > 2:
            areas.append([_positions(ring, Place(file)) for ring in coordinates if len(ring) > 2])
    if doubtful := [name for name, places in points.items() if len(places) > 1]:
        note(f"{file} gives more than one place for {listed(doubtful)}, so none of those is used.")
    return Geography({name: places.pop() for name, places in points.items() if len(places) == 1}, areas, lines, file)


def _positions(coordinates: Iterable[Any], place: Place) -> np.ndarray:
    positions = np.array([(float(point[0]), float(point[1])) for point in coordinates])
    for longitude, latitude in positions[~(np.abs(positions) <= (360, 90)).all(axis=1)][:1]:
        cause = f"There is no place at latitude {latitude:g} and longitude {longitude:g}."
        raise InputError(cause, "Give coordinates in degrees (WGS 84), and check that they are not swapped.", place)
    return positions


def _degrees(cell: str, place: Place) -> float:
    angle = _ANGLE.fullmatch("".join(cell.upper().replace(",", ".").replace("−", "-").split()))
    if not angle:
        raise InputError(f"“{cell}” is not a coordinate.", "Write it like 52.25, -4.5 or 52°15'N.", place)
    size = sum(float(part or 0) / 60**power for power, part in enumerate(angle.group(2, 3, 4)))
    return -size if {angle[1], angle[5]} & {"-", "S", "W"} else size


def _kml_shapes(data: bytes) -> Iterator[_Shape]:
    from defusedxml.ElementTree import fromstring

    def positions(element: Any) -> list[list[str]]:
        text = re.sub(r", +", ",", element.findtext(".//{*}coordinates", ""))
        return [position.split(",") for position in text.split()]

    for placemark in fromstring(_unpacked(data) if data[:2] == b"PK" else data.lstrip()).iterfind(".//{*}Placemark"):
        name = placemark.findtext("{*}name", "").strip()
        for point in placemark.iterfind(".//{*}Point"):
            yield from ((name, "Point", position) for position in positions(point)[:1])
        for line in placemark.iterfind(".//{*}LineString"):
            yield name, "LineString", positions(line)
        for polygon in placemark.iterfind(".//{*}Polygon"):
            rings = [polygon.findall(f"{{*}}{side}BoundaryIs/{{*}}LinearRing") for side in ("outer", "inner")]
            yield name, "Polygon", [positions(ring) for ring in rings[0] + rings[1]]


def _unpacked(kmz: bytes) -> bytes:
    """A KMZ's document is its first KML file."""
    with zipfile.ZipFile(io.BytesIO(kmz)) as archive:
        documents = [member for member in archive.infolist() if member.filename.lower().endswith(".kml")]
        if not documents or documents[0].file_size > _MOST_UNPACKED:
            raise ValueError(f"it holds no KML file of at most {_MOST_UNPACKED // 10**6} MB")
        return archive.read(documents[0])


def _geojson_shapes(node: Any, name: str = "") -> Iterator[_Shape]:
    kind = node["type"]
    if kind == "Feature":
        properties = {heading_key(key): value for key, value in (node.get("properties") or {}).items()}
        names = [properties.get(alias) for alias in ("SITE", "NAME", *_NAMES, "LABEL", "TITLE", "ID")] + [
            node.get("id")
        ]
        name = next((str(value).strip() for value in names if value not in (None, "")), "")
        yield from _geojson_shapes(node["geometry"], name) if node["geometry"] else ()
    elif kind in ("FeatureCollection", "GeometryCollection"):
        for member in node["features" if kind == "FeatureCollection" else "geometries"]:
            yield from _geojson_shapes(member, name)
    else:
        for part in node["coordinates"] if kind.startswith("Multi") else [node["coordinates"]]:
            yield from [(name, kind.removeprefix("Multi"), part)] if part else ()
