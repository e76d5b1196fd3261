"""Sound inventories: tables in the style of UPSID and PHOIBLE, and the sounds of one language."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.names import match_names
from urform.core.progress import listed
from urform.core.table import Table
from urform.formats import wordlists
from urform.formats.conversions import Source, as_source, loaded
from urform.formats.tables import HEADER_DEPTH, heading_key, read_records, read_sheets
from urform.sounds import Sound, sound
from urform.sounds.chart import GAP, MISSING

MOST_LANGUAGES, MOST_SOUNDS = 20_000, 5_000

_COLUMNS = {
    **dict.fromkeys(["DOCULECT", "LANGUAGENAME", "LANGUAGE_NAME", "LANGUAGE_ID"], "LANGUAGE"),
    **dict.fromkeys(["SEGMENTS", "PHONEME", "PHONEMES", "SOUND", "SOUNDS", "VALUE"], "SEGMENT"),
    **dict.fromkeys(["INVENTORYID", "INVENTORY_ID", "CONTRIBUTION_ID"], "INVENTORY"),
    **dict.fromkeys(["SEGMENTCLASS", "SEGMENT_CLASS"], "CLASS"),
}
_CLASSES = {"vowel", "consonant", "diphthong", "tone"}


@dataclass(frozen=True, eq=False)
class Inventories:
    languages: tuple[str, ...]
    sounds: tuple[str, ...]  #: the commonest first
    classes: tuple[str, ...]  #: of each sound: vowel, consonant, diphthong, tone or unknown
    present: np.ndarray  #: bool (languages, sounds)
    source: str = ""

    @classmethod
    def from_sounds(
        cls, inventories: Mapping[str, Iterable[str]], classes: Mapping[str, str] | None = None, source: str = ""
    ) -> "Inventories":
        """From each language's sounds. A sound's class is read from its IPA symbols unless `classes` gives it."""
        held = [set(sounds) for sounds in inventories.values()]
        counts = Counter(token for sounds in held for token in sounds)
        if len(held) > MOST_LANGUAGES or len(counts) > MOST_SOUNDS:
            cause = f"The table has {len(held):,} languages and {len(counts):,} different sounds."
            raise InputError(cause, f"The limits are {MOST_LANGUAGES:,} and {MOST_SOUNDS:,}.", Place(source))
        number = {token: index for index, token in enumerate(sorted(counts, key=lambda token: (-counts[token], token)))}
        present = np.zeros((len(held), len(number)), bool)
        for row, sounds in zip(present, held, strict=True):
            row[[number[token] for token in sounds]] = True
        named = tuple(_class_of(token, (classes or {}).get(token, "")) for token in number)
        return cls(tuple(inventories), tuple(number), named, present, source)


def phoneme(token: str) -> Sound:
    """PHOIBLE writes `t̪|t` where its source does not say which of the two a language has."""
    return sound(token.rpartition("|")[2] or token)


InventoriesLike = Inventories | Source


def as_inventories(inventories: InventoriesLike) -> Inventories:
    return loaded(inventories, Inventories, read_inventories, "inventories")


def read_inventories(path: Source) -> Inventories:
    """A table with a row for each sound of each language, or with a row for each language."""
    path = as_source(path)
    records = read_records(path, ["LANGUAGE", "SEGMENT"], _COLUMNS)
    language = "INVENTORY" if "INVENTORY" in records.header else "LANGUAGE"  # PHOIBLE has several of some languages
    inventories: dict[str, list[str]] = {}
    classes, name = {}, ""
    given = records.column("CLASS") if "CLASS" in records.header else [""] * len(records)
    for index, (owner, cell) in enumerate(zip(records.column(language), records.column("SEGMENT"), strict=True)):
        name = owner or name  # spreadsheets often name a language on its first row only
        if cell and not name:
            raise InputError("This sound has no language.", "Fill in the cell.", records.place(index, language))
        for token in typed_sounds(cell):
            inventories.setdefault(name, []).append(token)
            classes[token] = given[index].lower()
    if not inventories:
        raise InputError("The table holds no sounds.", "Fill in the column SEGMENT.", Place(path))
    return Inventories.from_sounds(inventories, classes, str(path))


def typed_sounds(text: str) -> list[str]:
    """Sounds parted by spaces or commas, with any asterisks, slashes or brackets around them."""
    plain = unicodedata.normalize("NFC", text).replace("ɡ", "g").replace(":", "ː")
    return [token for part in re.split(r"[\s,;]+", plain) if (token := part.strip("*/[]()"))]


def read_sounds(path: str | os.PathLike[str], *, doculect: str | None = None) -> Counter[str]:
    """How many forms have each sound, in a table with `TOKENS` or a word list. In a plain list, each counts as 0."""
    rows = [row for sheet in read_sheets(path) for row in sheet.rows]
    headings = {heading_key(cell) for row in rows[:HEADER_DEPTH] for cell in row}
    if "TOKENS" in headings:
        table: Table = read_records(path, ["TOKENS"], {"DOCULECT": "DOCULECT", "LANGUAGE": "DOCULECT"})
    elif doculect or "FORM" in headings:
        table = wordlists.read(path).table()
    else:
        return Counter(dict.fromkeys(typed_sounds(" ".join(cell for row in rows for cell in row)), 0))
    cells = _forms_of(table, doculect, Place(path))
    forms = [{token.rpartition("/")[2] for token in typed_sounds(cell)} for cell in cells]
    sounds = (token for form in forms for token in sorted(form) if token not in (GAP, "?", MISSING, ""))
    return Counter(token for token in sounds if sound(token).kind not in ("boundary", "mark"))


def _forms_of(table: Table, doculect: str | None, place: Place) -> list[str]:
    owners = table.column("DOCULECT") if "DOCULECT" in table.header else []
    names = list(dict.fromkeys(owners))
    if doculect is None and len(names) < 2:
        return table.column("TOKENS")
    if not (name := match_names([doculect or ""], names).get(doculect or "")):
        remedy = f"Give --language one of {listed(names, 20)}." if names else "Leave out --language."
        cause = f"The table has no language named {doculect}." if doculect else "The table holds several languages."
        raise InputError(cause, remedy, place)
    return [cell for cell, owner in zip(table.column("TOKENS"), owners, strict=True) if owner == name]


def _class_of(token: str, given: str) -> str:
    found = phoneme(token)
    if "diphthong" in found.traits and given != "consonant":  # PHOIBLE files them under vowels
        return "diphthong"
    return next((name for name in (given, found.kind) if name in _CLASSES), "unknown")
