"""A published table of correspondences against those in the data."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from urform.core.errors import InputError, Place
from urform.core.names import match_names
from urform.core.progress import listed, note
from urform.core.table import Table, Tabular
from urform.correspondences.fields import MISSING, Field, split_values
from urform.correspondences.pivot import pivot
from urform.formats.tables import HEADER_DEPTH, Sheet
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import GAP

Verdict = Literal["confirmed", "not found", "not published"]


class Reflex(NamedTuple):
    sound: str  #: in the table's first language
    language: str
    reflex: str
    sites: int
    verdict: Verdict


@dataclass(frozen=True)
class PublishedCheck(Tabular):
    source: str  #: the table's first language
    reflexes: tuple[Reflex, ...]

    def table(self) -> Table:
        return Table([self.source, "DOCULECT", "REFLEX", "COUNT", "VERDICT"], self.reflexes)


def published_table(sheets: Sequence[Sheet], languages: Collection[str]) -> Table:
    """The columns that are headed by these languages, under whatever title. Notes in other columns are left out."""
    for sheet in sheets:
        for index, header in enumerate(sheet.rows[:HEADER_DEPTH]):
            names = match_names(header, languages)
            kept = [column for column, cell in enumerate(header) if cell in names]
            if len(kept) < 2:
                continue
            if kept[0] and header[0] and any(row[0].startswith("*") for row in sheet.rows[index + 1 :]):
                cause = f"The list has no language named {header[0]}."
                raise InputError(cause, "Head the column Proto to use Urform’s reconstruction.", sheet.place(index))
            if skipped := [cell for cell in header if cell and cell not in names]:
                note(f"Left out, as the list has no such language: {listed(skipped)}.")
            rows = [[row[column] for column in kept] for row in sheet.rows[index + 1 :]]
            return Table([names[header[column]] for column in kept], rows)
    remedy = f"Head each column with one of {listed(languages, 20)}."
    raise InputError("No row of the table names two of the list’s languages.", remedy, Place(sheets[0].file))


def compare_published(words: WordlistLike, published: Table) -> PublishedCheck:
    """Check a table with a column per language and a row per correspondence, read from its first column.

    A cell lists its reflexes with commas or slashes. An empty cell makes no claim.
    """
    words = as_wordlist(words)
    if len(published.header) < 2:
        raise InputError("The published table has fewer than two columns.", "Give it a column for each language.")
    source, *others = (Field.parse(name, words) for name in published.header)
    claims: dict[str, dict[Field, list[str]]] = {}
    for first, *cells in published.rows:
        for sound in _sounds(first):
            for field, cell in zip(others, cells, strict=True):
                if _sounds(cell):
                    claims.setdefault(sound, {}).setdefault(field, []).extend(_sounds(cell))
    tables = {field: pivot(words, rows=[source], columns=[field]) for field in others}
    reflexes = []
    for sound, by_language in claims.items():
        for field, claimed in by_language.items():
            found = {column[0]: len(sites) for (row, column), sites in tables[field].cells.items() if row == (sound,)}
            for reflex in dict.fromkeys([*claimed, *sorted(found, key=found.__getitem__, reverse=True)]):
                verdict: Verdict = "confirmed" if reflex in found else "not found"
                verdict = verdict if reflex in claimed else "not published"
                reflexes.append(Reflex(sound, str(field), reflex, found.get(reflex, 0), verdict))
    return PublishedCheck(str(source), tuple(reflexes))


def _sounds(cell: str) -> list[str]:
    # In print, the slashed O is zero and not a missing word.
    return [GAP if value in (MISSING, "0") else value for value in split_values(cell.replace("/", ","))]
