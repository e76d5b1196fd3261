"""Dialect atlases: sites by items as Gabmap and LED-A take them, either way round, or a row per answer."""

import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from urform.core.atlas import VARIANT_SEPARATOR, Atlas, Item, Kind, name_key
from urform.core.distances import Distances
from urform.core.errors import InputError, Place
from urform.core.progress import counted, listed, note
from urform.formats.atlas_cells import guess_kind, looks_like_xsampa, splitter
from urform.formats.atlas_tables import NUMBERING, atlas_table, describing_columns
from urform.formats.conversions import Source, as_source, as_texts, loaded, one_of
from urform.formats.matrices import read_distances
from urform.formats.sites import COLUMNS, geography_of
from urform.formats.tables import Records, heading_key, standard_header
from urform.formats.workbooks import refuse_too_many_cells

MOST_SITES, MOST_FORMS = 5_000, 5_000
ITEM_COLUMNS = dict.fromkeys(["ITEM", "ITEMS", "CONCEPT", "GLOSS", "WORD", "FEATURE", "VARIABLE", "MAP"], "ITEM")
_HEADINGS = COLUMNS | ITEM_COLUMNS | dict.fromkeys(["FORM", "IPA", "TRANSCRIPTION", "VALUE", "ANSWER"], "FORM")

Side = Literal["rows", "columns"]


class _Grid(NamedTuple):
    sites: Sequence[str]
    items: Sequence[str]
    cells: Sequence[Sequence[str]]  #: by item, then by site
    place: Callable[[int, int], Place]  #: of an item's cell at a site


AtlasLike = Atlas | Source


def as_atlas(atlas: AtlasLike) -> Atlas:
    return loaded(atlas, Atlas, read_atlas, "atlas")


def read_atlas(
    path: Source,
    *,
    kind: Kind | None = None,
    sites_in: Side | None = None,
    xsampa: bool | None = None,
    known_sites: str | Iterable[str] = (),
) -> Atlas:
    """What is not said is told from the file, or from `known_sites`, such as the names on a map."""
    path = as_source(path)
    if kind is not None:
        one_of("kind", kind, Kind)
    if sites_in is not None:
        one_of("sites_in", sites_in, Side)
    known_sites = as_texts(known_sites, "known_sites")
    return _atlas(atlas_table(path), kind, sites_in, xsampa, known_sites)


def read_atlas_or_distances(
    path: str | os.PathLike[str],
    *,
    kind: Kind | None = None,
    sites_in: Side | None = None,
    xsampa: bool | None = None,
    known_sites: Sequence[str] = (),
) -> Atlas | Distances:
    """As `read_atlas`, but a table with the same names along both sides holds ready distances."""
    records = atlas_table(path)
    names = {row[0] for row in records.rows}
    if kind is None and len(names & set(records.header[1:])) > len(names) / 2:
        _check_sites(sorted(names), records.file)
        return replace(read_distances(path), heading="SITE")
    return _atlas(records, kind, sites_in, xsampa, known_sites)


def _atlas(
    records: Records, kind: Kind | None, sites_in: Side | None, xsampa: bool | None, known_sites: Sequence[str]
) -> Atlas:
    standard = replace(records, header=standard_header(records.header, _HEADINGS))
    # `word` and `answer` may be items too, but then no site has several rows.
    has_columns = {"SITE", "ITEM", "FORM"} <= set(standard.header)
    is_long = has_columns and len(set(standard.column("SITE"))) < 0.9 * len(standard)
    grid = _long(standard) if is_long else _wide(records, sites_in, known_sites)
    _check_sites(grid.sites, records.file)
    sample = [cell for cells in grid.cells for cell in cells[:: len(cells) // 20 + 1] if cell]
    if xsampa is None and kind in (None, "transcribed") and looks_like_xsampa(sample):
        note(f"{records.file} is read as X-SAMPA. If it is not, add --no-xsampa.")
        xsampa = True
    kind = kind or ("transcribed" if xsampa else guess_kind(grid.cells, sample, Place(records.file)))
    split = splitter(kind, grid.cells, xsampa=bool(xsampa))
    items = [_item(grid, index, split) for index in range(len(grid.items))]
    geography = geography_of(standard) if {"SITE", "LATITUDE", "LONGITUDE"} <= set(standard.header) else None
    atlas = Atlas(tuple(grid.sites), tuple(item for item in items if item.forms), kind, records.file, geography)
    if not atlas.items:
        raise InputError("The atlas has no answers.", "Fill in its cells.", Place(records.file))
    counts = atlas.answered.sum(axis=1)
    if counts.all():
        return atlas
    note(f"Left out for want of any answer: {listed(atlas.sites[site] for site in np.flatnonzero(counts == 0))}.")
    atlas = atlas.take(np.flatnonzero(counts).tolist())
    _check_sites(atlas.sites, records.file)
    return atlas


def _item(grid: _Grid, index: int, split: Callable[[str], list[str]]) -> Item:
    try:
        item = Item.parse(grid.items[index], grid.cells[index], split)
    except InputError:
        for site, cell in enumerate(grid.cells[index]):
            try:
                split(cell)
            except InputError as error:
                raise InputError(error.cause, error.remedy, grid.place(index, site)) from None
        raise
    if max(len(item.forms), len(item.variants) / 4) > MOST_FORMS:
        cause = f"The item {item.name} has more than {MOST_FORMS:,} different forms."
        raise InputError(cause, "Give each word its own item.", Place(grid.place(index, 0).file))
    return item


def _long(records: Records) -> _Grid:
    answers: dict[str, dict[str, list[str]]] = {}
    rows: dict[tuple[str, str], int] = {}
    typed_sites, typed_items = records.column("SITE"), records.column("ITEM")
    named = _one_spelling(typed_sites, typed_items), _one_spelling(typed_items, typed_sites)
    sites = list(dict.fromkeys(named[0]))
    for index, (site, item, form) in enumerate(zip(*named, records.column("FORM"), strict=True)):
        if form and not (site and item):
            raise InputError("This answer lacks its site or its item.", "Fill it in.", records.place(index))
        if form:
            answers.setdefault(item, {}).setdefault(site, []).append(form)
            rows[item, site] = index
    sites, items = list(filter(None, sites)), list(answers)
    refuse_too_many_cells(len(sites), len(items), Place(records.file))
    cells = [[VARIANT_SEPARATOR.join(answers[item].get(site, ())) for site in sites] for item in items]
    return _Grid(sites, items, cells, lambda item, site: records.place(rows.get((items[item], sites[site]), 0)))


def _one_spelling(names: list[str], others: list[str]) -> list[str]:
    """Names that differ only in letter case are one, unless they stand side by side, like the items `sie` and `Sie`."""
    first: dict[str, str] = {}
    usual = {name: first.setdefault(name_key(name), name) for name, _ in Counter(names).most_common()}
    if len(first) == len(usual):
        return names
    met: dict[str, set[str]] = {name: set() for name in usual}
    for name, other in zip(names, others, strict=True):
        met[name].add(name_key(other))
    apart = {name for name, own in met.items() if 2 * len(own & met[usual[name]]) > len(met[usual[name]])}
    return [name if name in apart else usual[name] for name in names]


def _wide(records: Records, sites_in: Side | None, known_sites: Sequence[str]) -> _Grid:
    keys = [heading_key(name) for name in records.header]
    first = _column_of_names(records, keys, known_sites)
    describing = describing_columns(records, first)
    kept = [c for c, key in enumerate(keys) if c != first and key not in ("", "LATITUDE", "LONGITUDE")]
    columns = [c for c in kept if c not in describing and (c > 0 or keys[c] not in NUMBERING)]
    if skipped := [records.header[c] for c in kept if c not in columns]:
        note(f"These columns are not taken as answers: {listed(skipped)}.")
    if records.rows and heading_key(records.rows[-1][first]) in ("TOTAL", "SUM"):
        note(f"The last row, {records.rows[-1][first]}, is not taken as answers.")
        records = replace(records, rows=records.rows[:-1])
    by_column = list(zip(*records.rows, strict=True))
    if not by_column or not columns:
        raise InputError("The atlas has no answers.", "Fill in its cells.", Place(records.file))
    down, across, cells = by_column[first], [records.header[c] for c in columns], [by_column[c] for c in columns]
    if "" in down:
        raise InputError(
            "This row has answers but no name.", "Put it in the first cell.", records.place(down.index(""))
        )
    if (sites_in or _side_of_sites(_HEADINGS.get(keys[first], ""), down, across, cells, known_sites)) == "rows":
        return _Grid(down, _numbered(across), cells, lambda item, site: records.place(site, across[item]))
    by_row = list(zip(*cells, strict=True))
    return _Grid(across, _numbered(down), by_row, lambda item, site: records.place(item, across[site]))


def _column_of_names(records: Records, keys: list[str], known_sites: Sequence[str]) -> int:
    """The first, unless that holds running numbers, regions or an item, and another is headed as the sites."""
    if 2 * len({row[0] for row in records.rows} & set(known_sites)) > len(records):  # the map goes by them
        return 0
    if keys[0] in NUMBERING and _HEADINGS.get(keys[1]) in ("SITE", "ITEM"):
        return 1
    if not keys[0] or keys[0] in _HEADINGS:
        return 0
    if "SITE" in keys:
        return keys.index("SITE")
    # `village` may be an item, but then its answers repeat and the first column's names do not.
    distinct = [c for c in range(len(keys)) if len({row[c] for row in records.rows}) == len(records)]
    return 0 if 0 in distinct else next((c for c in distinct if _HEADINGS.get(keys[c]) == "SITE"), 0)


def _side_of_sites(
    corner: str, down: Sequence[str], across: Sequence[str], columns: Sequence[Sequence[str]], known: Sequence[str]
) -> Side:
    keys = set(map(name_key, known))
    in_rows, in_columns = (sum(name_key(name) in keys for name in names) / len(names) for names in (down, across))
    if abs(in_rows - in_columns) > 0.5:
        return "rows" if in_rows > in_columns else "columns"
    if corner == "SITE":
        return "rows"
    # The answers for one item begin alike, and those of one site do not. Numbers tell nothing.
    starts = [[cell[:2].strip("0123456789.,-") for cell in column[:200]] for column in columns[:200]]
    within_columns, within_rows = _likeness(starts), _likeness(list(zip(*starts, strict=True)))
    if max(within_columns, within_rows) > 1.5 * min(within_columns, within_rows) + 0.05:
        return "rows" if within_columns > within_rows else "columns"
    return "columns" if corner == "ITEM" else "rows"


def _likeness(lines: Sequence[Sequence[str]]) -> float:
    """The chance that two filled cells of one line are equal."""
    counts = [Counter(filter(None, line)) for line in lines]
    pairs = sum(math.comb(count.total(), 2) for count in counts)
    return sum(math.comb(n, 2) for count in counts for n in count.values()) / max(pairs, 1)


def _numbered(names: Sequence[str]) -> list[str]:
    """An item may be asked twice."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return numbered


def _check_sites(sites: Sequence[str], file: str) -> None:
    if repeated := [site for site, count in Counter(sites).items() if count > 1]:
        remedy = "Give each site its own name, or put one site's answers in one cell as `a / b`."
        raise InputError(f"The site {repeated[0]} stands twice.", remedy, Place(file))
    if not 2 <= len(sites) <= MOST_SITES:
        remedy = f"Urform compares 2 to {MOST_SITES:,}. If sites and items were mixed up, use --sites-in."
        raise InputError(f"The atlas has {counted(len(sites), 'site')}.", remedy, Place(file))
