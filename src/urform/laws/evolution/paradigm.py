"""A paradigm in an ancestor and its real dialects, and the sounds that they use."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from urform.core.errors import InputError, Place
from urform.core.progress import listed
from urform.formats.tables import read_records
from urform.laws.engine import Word
from urform.sounds import BOUNDARIES, chart, segment, sound

MOST_FORMS, LONGEST_FORM = 200, 40

_NOT_A_DIALECT = re.compile("attributes|id|gloss|notes?|remarks?|comments?", re.IGNORECASE)
_LEVELS = dict(zip(chart.HEIGHTS, (3, 3, 2, 2, 1, 1, 0), strict=True))


class Vowel(NamedTuple):
    height: int  #: from 0, the lowest
    backness: int  #: 0 front, 1 central, 2 back


@dataclass(frozen=True)
class SoundSystem:
    vowels: Mapping[str, Vowel]
    consonants: tuple[str, ...]

    @classmethod
    def of_ipa(cls, tokens: Iterable[str]) -> "SoundSystem":
        sounds = [sound(token) for token in sorted(set(tokens))]
        vowels = {
            s.text: Vowel(_LEVELS[s.height], chart.BACKNESSES.index(s.backness)) for s in sounds if s.kind == "vowel"
        }
        return cls(vowels, tuple(s.text for s in sounds if s.kind != "vowel"))


@dataclass(frozen=True)
class Paradigm:
    attributes: tuple[tuple[str, ...], ...]  #: of each cell, such as tense, aspect and person
    dialects: Mapping[str, tuple[Word, ...]]  #: a form for each cell; the first dialect is the ancestor
    sounds: SoundSystem

    @property
    def ancestor(self) -> tuple[Word, ...]:
        return next(iter(self.dialects.values()))


def read_paradigm(path: str | os.PathLike[str], sounds: str | os.PathLike[str] | None = None) -> Paradigm:
    """A table with the column ATTRIBUTES, then one for each dialect. Without `sounds`, forms are IPA."""
    records, system = read_records(path, ["ATTRIBUTES"]), _read_sounds(sounds) if sounds else None
    names = [name for name in records.header if name and not _NOT_A_DIALECT.fullmatch(name)]
    if not names or len(set(names)) < len(names) or not 2 < len(records) <= MOST_FORMS:
        remedy = f"Give 3 to {MOST_FORMS} rows, and a column with a name of its own for the ancestor and each dialect."
        raise InputError("This is not a paradigm.", remedy, Place(path))
    dialects = {
        name: tuple(_form(cell, system, records.place(row, name)) for row, cell in enumerate(records.column(name)))
        for name in names
    }
    system = system or SoundSystem.of_ipa(token for forms in dialects.values() for form in forms for token in form)
    attributes = tuple(tuple(re.findall(r"[^\s,;.]+", cell.casefold())) for cell in records.column("ATTRIBUTES"))
    if () in attributes:
        place = records.place(attributes.index(()), "ATTRIBUTES")
        raise InputError("This cell of the paradigm has no attributes.", "Name them, as in: present 1 singular.", place)
    return Paradigm(attributes, dialects, system)


def _form(cell: str, system: SoundSystem | None, place: Place) -> Word:
    if system:
        known = sorted((*system.vowels, *system.consonants), key=len, reverse=True)
        tokens = re.findall("|".join([*map(re.escape, known), r"[^\s+\-]"]), cell)
        unknown = [token for token in tokens if token not in known]
    else:
        tokens = [token for token in (cell.split() if " " in cell else segment(cell)) if token not in BOUNDARIES]
        unknown = [token for token in tokens if sound(token).kind == "unknown"]
    if unknown:
        remedy = "Add it to the table of sounds." if system else "Write the forms in IPA, or give a table of sounds."
        raise InputError(f"{listed(dict.fromkeys(unknown))} is not a known sound.", remedy, place)
    if not 0 < len(tokens) <= LONGEST_FORM:
        raise InputError("The form is missing or too long.", f"Give one of 1 to {LONGEST_FORM} sounds.", place)
    return tuple(tokens)


def _read_sounds(path: str | os.PathLike[str]) -> SoundSystem:
    records = read_records(path, ["SOUND", "HEIGHT"], {"BACKNESS": "BACKNESS"})
    vowels, consonants = {}, []
    for row, record in enumerate(records):
        token, height, backness = record["SOUND"], record["HEIGHT"], record.get("BACKNESS", "").lower() or "central"
        if not re.fullmatch(r"[^\s#+_]+", token):
            raise InputError("This is not one sound.", "Give one in each row.", records.place(row, "SOUND"))
        if not re.fullmatch("[0-9]?", height):
            remedy = "Give a vowel a whole number from 0, the lowest, to 9. Leave a consonant's empty."
            raise InputError(f"{height} is not a height.", remedy, records.place(row, "HEIGHT"))
        if backness not in chart.BACKNESSES:
            remedy = "Write front, central or back."
            raise InputError(f"{backness} is not a backness.", remedy, records.place(row, "BACKNESS"))
        if height:
            vowels[token] = Vowel(int(height), chart.BACKNESSES.index(backness))
        else:
            consonants.append(token)
    return SoundSystem(vowels, tuple(consonants))
