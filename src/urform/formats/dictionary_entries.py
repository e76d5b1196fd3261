"""A dictionary as its file has it: headwords with senses."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from urform.core.errors import Place, Problem
from urform.core.progress import listed

#: Texts, each after the code of its language.
Texts = tuple[tuple[str, str], ...]
UNKNOWN_LANGUAGE = "und"
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Unread:
    """What a LIFT element has beyond the fields that Urform uses, so that it can be written back."""

    attributes: Mapping[str, str] = field(default_factory=dict)
    children: tuple[str, ...] = ()  #: as XML


@dataclass(frozen=True)
class Sense:
    part_of_speech: str = ""
    glosses: Texts = ()
    definitions: Texts = ()
    subsenses: tuple["Sense", ...] = ()
    unread: Unread = field(default_factory=Unread)

    def flattened(self) -> list["Sense"]:
        return [self, *(each for below in self.subsenses for each in below.flattened())]

    def meaning(self, language: str) -> str:
        """The definition, after each gloss that adds to it. Beside one, a code such as `3SG` adds nothing."""
        definition = "; ".join(text for code, text in self.definitions if code == language)
        glosses = [text.replace("_", " ") for code, text in self.glosses if code == language and text]
        added = [text for text in glosses if not definition or (text[0].isalpha() and not _says(definition, text))]
        return "; ".join(filter(None, [*added, definition]))


@dataclass(frozen=True)
class Entry:
    forms: Texts  #: the headword in each of its writing systems
    senses: tuple[Sense, ...] = ()
    pronunciation: str = ""
    unread: Unread = field(default_factory=Unread)
    borrowed: bool = False
    cells: Mapping[str, str] = field(default_factory=dict)  #: the other columns of a table
    place: Place = field(default=Place(), compare=False)
    writing_system: str = field(default="", compare=False)  #: that of the headword; nothing for the first

    @property
    def headword(self) -> str:
        return next((text for code, text in self.forms if text and self.writing_system in ("", code)), "")

    @property
    def all_senses(self) -> list[Sense]:
        return [each for sense in self.senses for each in sense.flattened()]

    def meaning(self, language: str) -> str:
        return " | ".join(filter(None, dict.fromkeys(sense.meaning(language) for sense in self.all_senses)))


@dataclass(frozen=True)
class Dictionary:
    language: str = field(compare=False)
    entries: tuple[Entry, ...] = field(repr=False)
    unread: Unread = field(default_factory=Unread, repr=False)
    problems: tuple[Problem, ...] = field(default=(), compare=False, repr=False)

    def gloss_languages(self) -> Counter[str]:
        """How many senses each language explains."""
        senses = (sense for entry in self.entries for sense in entry.all_senses)
        return Counter(
            code for sense in senses for code in dict.fromkeys(c for c, _ in (*sense.definitions, *sense.glosses))
        )


def _says(definition: str, gloss: str) -> bool:
    """In whole words: `organ of hearing` does not say `ear`."""
    whole, part = (f" {' '.join(_WORD.findall(text.lower()))} " for text in (definition, gloss))
    return part in whole


def no_headword(place: Place) -> Problem:
    return Problem("set aside", "This record has no headword, so it is compared with nothing.", place)


def is_audio(code: str) -> bool:
    """FieldWorks keeps the names of recordings under a writing system of their own."""
    return "zxxx" in code.lower() or code.lower().endswith("audio")


def is_phonetic(code: str) -> bool:
    return bool(re.search(r"fonipa|(?<![a-z])ipa\b|x-e[tm]ic", code, re.IGNORECASE))


def in_one_writing_system(entries: Sequence[Entry]) -> tuple[tuple[Entry, ...], list[Problem]]:
    """Headwords in two scripts cannot be compared. The IPA is taken if half the entries have it, else the commonest."""
    uses = Counter(code for entry in entries for code, text in entry.forms if text and not is_audio(code))
    chosen = max(
        uses, key=lambda code: (is_phonetic(code) and 2 * uses[code] >= max(uses.values()), uses[code]), default="none"
    )
    found, problems = tuple(replace(entry, writing_system=chosen) for entry in entries), []
    if others := [code for code in uses if code != chosen]:
        message = f"Headwords were read in the writing system {chosen}, and not in {listed(others)}."
        problems.append(Problem("writing system", message, Place(entries[0].place.file)))
    for entry in (entry for entry in found if not entry.headword):
        message = f"This entry has no headword in {chosen}, so it is compared with nothing."
        problems.append(
            Problem("set aside", message, entry.place)
            if any(own for _, own in entry.forms)
            else no_headword(entry.place)
        )
    return found, problems
