"""What a cross-table can ask about one language at one site."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from urform.core.errors import InputError
from urform.core.names import match_names, resolve_names
from urform.core.progress import listed
from urform.core.wordlist import STANDARD_COLUMNS, Wordlist
from urform.sounds import BOUNDARIES, GAP, chart, segment, sound, sound_class
from urform.sounds.features import CLASSES, FEATURE, Features, feature_of, features_of, has_features

MISSING, EDGE = "Ø", "#"
ASPECTS = ("sound", "class", "position", "previous", "next")
_OF_SOUNDS, _POSITIONS = ("sound", "previous", "next"), ("initial", "medial", "final")


@dataclass(frozen=True)
class Field:
    """A language, and one of `ASPECTS` or the name of a tier."""

    language: str
    aspect: str = "sound"

    def __str__(self) -> str:
        return self.language if self.aspect == "sound" else f"{self.language}:{self.aspect}"

    @classmethod
    def parse(cls, text: str, words: Wordlist) -> "Field":
        """From `Hawaiian` or `Hawaiian:next`, in any letter case."""
        language, asked = _parted(text.strip(), words.doculects)
        (language,) = resolve_names([language], words.doculects)
        aspect = _named(asked, ASPECTS) or _named(asked, tier_names(words))
        if not aspect:
            choices = listed([*ASPECTS, *tier_names(words)], 20)
            raise InputError(f"{text} asks for {asked or 'nothing'}.", f"After the colon, write one of: {choices}.")
        return cls(language, aspect)


@dataclass(frozen=True)
class Condition:
    """A field must have one of these values. Features and classes, as in laws, stand for sounds."""

    field: Field
    values: tuple[str, ...]

    @classmethod
    def parse(cls, text: str, words: Wordlist) -> "Condition":
        """From `Hawaiian=k,ʔ` or `Hawaiian:next=front vowel`."""
        field, equals, values = text.rpartition("=")
        if not equals or not split_values(values):
            raise InputError(f"{text} is not a filter.", "Write it like Hawaiian=k,ʔ or Hawaiian:position=initial.")
        return cls(Field.parse(field, words), split_values(values))

    def require_meaning(self, symbols: Collection[str], span: int) -> None:
        """A value that nothing could have is a slip, and an empty table would hide it."""
        aspect, size = self.field.aspect, span if self.field.aspect == "sound" else 1
        for value in self.values:
            if aspect == "position" and value not in (*_POSITIONS, MISSING):
                raise InputError(f"“{value}” is no position.", f"Write one of: {listed(_POSITIONS)}.")
            if aspect in _OF_SOUNDS and not (
                _are_sounds(value.split(), symbols, size) or _are_features(value, symbols)
            ):
                expected = "one sound" if size == 1 else f"a run of {size} sounds"
                remedy = "Part several with commas, as in k, ʔ, or name features, as in front vowel."
                raise InputError(f"“{value}” is neither {expected} nor a class of sounds.", remedy)

    def accepts(self, value: str) -> bool:
        if value in self.values:
            return True
        if self.field.aspect not in _OF_SOUNDS:
            return False
        tokens = [token for token in value.split() if token != GAP]
        wanted = map(_features, self.values)
        return bool(tokens) and any(all(has_features(t, names) for t in tokens) for names in wanted if names)


def _features(value: str) -> Features:
    """As in laws, `V[+front -high]`, or in words, `front vowel`."""
    kind = value[:1] if value[:1] in CLASSES and value[1:2] in ("", "[") else ""
    return (*CLASSES.get(kind, ()), *map(feature_of, FEATURE.finditer(value[len(kind) :])))


def _are_features(value: str, symbols: Collection[str]) -> bool:
    letters = (*symbols, *chart.CONSONANTS, *chart.VOWELS, "ts", "ai", "⁵")
    known = {*chart.DIACRITICS.values(), *(name for own in letters for name in features_of(own))}
    return known.issuperset(name for name, _ in _features(value))


def _are_sounds(tokens: Sequence[str], symbols: Collection[str], size: int) -> bool:
    """A sound that the list happens to lack is one too."""
    known = {*symbols, GAP, EDGE, MISSING}
    return len(tokens) == size and all(
        t in known or (sound(t).kind != "unknown" and len(segment(t)) < 3) for t in tokens
    )


def split_values(text: str) -> tuple[str, ...]:
    """Values parted by commas, as linguists type them: a star is dropped, and a zero sign is a gap."""
    values = (value.strip().lstrip("*") for value in unicodedata.normalize("NFC", text).split(","))
    return tuple(GAP if value in ("∅", "–") else value for value in values if value)


def tier_names(words: Wordlist) -> list[str]:
    """The columns in which most filled cells hold a value for each segment."""
    lengths = [tokens.count(" ") for tokens in words["TOKENS"]]

    def is_tier(cells: Sequence[str]) -> bool:
        fits = [cell.count(" ") == length for cell, length in zip(cells, lengths, strict=True) if cell]
        return 2 * sum(fits) > len(fits)

    return [name for name in words.columns if name not in STANDARD_COLUMNS and is_tier(words[name])]


def neighbour(row: Sequence[str], column: int, step: int) -> str:
    """The nearest sound in this direction, or the word's edge."""
    column += step
    while 0 <= column < len(row) and row[column] == GAP:
        column += step
    return row[column] if 0 <= column < len(row) else EDGE


def values_along(row: Sequence[str], aspect: str, span: int, tokens: str, tier: str) -> list[str]:
    """An aligned word's value at each run of `span` columns. `tier` is its cell in the tier that `aspect` names."""
    starts = range(len(row) - span + 1)
    if aspect == "previous":
        return [neighbour(row, start, -1) for start in starts]
    if aspect == "next":
        return [neighbour(row, start + span - 1, 1) for start in starts]
    if aspect == "position":
        edges = [(neighbour(row, start, -1), neighbour(row, start + span - 1, 1)) for start in starts]
        return ["initial" if left == EDGE else "final" if right == EDGE else "medial" for left, right in edges]
    if aspect == "class":
        row = [cell if cell == GAP else sound_class(cell) for cell in row]
    elif aspect != "sound":
        pairs = zip(tokens.split(), tier.split(), strict=True) if tier.count(" ") == tokens.count(" ") and tier else ()
        marks = (mark for token, mark in pairs if token not in BOUNDARIES)
        row = [cell if cell == GAP else next(marks, MISSING) for cell in row]
    return list(row) if span == 1 else [" ".join(row[start : start + span]) for start in starts]


def named_in(fields: Iterable[str], names: Collection[str]) -> list[str]:
    """Those of the names that these fields or filters are about."""
    texts = [text if _named(text, names) else text.rsplit("=", 1)[0] for text in fields]
    return list(filter(None, (_named(_parted(text, names)[0], names) for text in texts)))


def _parted(text: str, languages: Collection[str]) -> tuple[str, str]:
    """A language's own name may hold a colon."""
    name, colon, aspect = text.rpartition(":")
    return (name, aspect) if colon and not _named(text, languages) else (text, "sound")


def _named(text: str, names: Collection[str]) -> str:
    return match_names([text], names).get(text, "")
