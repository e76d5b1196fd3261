"""Correspondence patterns across all languages."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from urform.core.aligned import AlignedSet
from urform.core.morphemes import by_morpheme
from urform.core.sequences import Sequences, offsets_of
from urform.core.table import Table, Tabular
from urform.correspondences.fields import EDGE, MISSING, neighbour
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import GAP, sound

MOST_LANGUAGE_COLUMNS = 200


class Site(NamedTuple):
    """A column of one set's alignment, counted from 0 as `aligned_sets` gives it."""

    cogid: int
    column: int


@dataclass(frozen=True)
class Pattern:
    reflexes: dict[str, str]  #: each attested language's sound, or a gap
    sites: tuple[Site, ...]
    proto: str  #: the commonest proto-sound at its sites; empty if none was given
    contexts: dict[str, int]  #: such as `#_V` and `V_V`, the commonest first
    following: dict[str, int]  #: the next sound, the commonest first


@dataclass(frozen=True, repr=False)
class Patterns(Tabular):
    """The commonest pattern first."""

    languages: tuple[str, ...]
    patterns: tuple[Pattern, ...]

    def __len__(self) -> int:
        return len(self.patterns)

    def __iter__(self) -> Iterator[Pattern]:
        return iter(self.patterns)

    def table(self) -> Table:
        wide = len(self.languages) <= MOST_LANGUAGE_COLUMNS

        def row(number: int, pattern: Pattern) -> list[object]:
            cells = [pattern.reflexes.get(name, MISSING) for name in self.languages] if wide else [_by_sound(pattern)]
            sites = " ".join(f"{cogid}:{column + 1}" for cogid, column in pattern.sites)
            contexts = _counts(pattern.contexts), _counts(pattern.following)
            return [number, pattern.proto, len(pattern.sites), *cells, *contexts, sites, pattern.proto]

        header = ["ID", "PROTO", "COUNT", *(self.languages if wide else ["REFLEXES"]), "CONTEXTS", "BEFORE", "SITES"]
        return Table([*header, "SUGGESTED"], [row(number, pattern) for number, pattern in enumerate(self.patterns, 1)])


class _Column(NamedTuple):
    site: Site
    languages: list[int]
    sounds: tuple[str, ...]
    proto: str
    previous: str
    following: str


def find_patterns(words: WordlistLike, *, protoforms: Mapping[int, Sequence[str]] | None = None) -> Patterns:
    """Group the sites of an aligned list. Sites that differ only in missing languages are one pattern.

    `protoforms` gives sets a proto-sound or gap for each column. Contexts are read from these, or else from each
    column's commonest sound.
    """
    words = as_wordlist(words)
    words = by_morpheme(words)
    columns = [
        column
        for aligned in words.aligned_sets
        for column in _columns(aligned, words.doculect_index, (protoforms or {}).get(aligned.cogid))
    ]
    # The fullest sites found the patterns, so that two patterns are never joined on the word of a fragment.
    columns.sort(key=lambda column: -len(column.languages))
    groups: dict[int, list[_Column]] = {}
    for column, number in zip(columns, _grouped(columns, len(words.doculects)), strict=True):
        groups.setdefault(number, []).append(column)
    ranked = sorted(groups.values(), key=lambda group: -len(group))
    return Patterns(words.doculects, tuple(_pattern(group, words.doculects) for group in ranked))


def _columns(aligned: AlignedSet, language_of: np.ndarray, proto: Sequence[str] | None) -> Iterator[_Column]:
    witnesses: dict[int, list[str]] = {}
    for language, row in zip(language_of[aligned.words].tolist(), aligned.rows, strict=True):
        witnesses.setdefault(language, row)
    if len(witnesses) < 2:
        return
    languages, columns = list(witnesses), list(zip(*witnesses.values(), strict=True))
    typical = proto or [max(dict.fromkeys(column), key=column.count) for column in columns]
    for index, column in enumerate(columns):
        if index not in aligned.ignored and column.count(GAP) < len(column):
            around = neighbour(typical, index, -1), neighbour(typical, index, 1)
            yield _Column(Site(aligned.cogid, index), languages, column, proto[index] if proto else "", *around)


def _grouped(columns: list[_Column], language_count: int) -> list[int]:
    from urform.correspondences.patterns_kernels import group_sites

    sounds = Sequences.encode(column.sounds for column in columns)
    languages = np.fromiter(chain.from_iterable(column.languages for column in columns), np.int32, len(sounds.data))
    starts = offsets_of(np.bincount(languages, minlength=language_count))
    return group_sites(sounds.offsets, languages, sounds.data, starts).tolist()


def _pattern(group: list[_Column], names: Sequence[str]) -> Pattern:
    reflexes: dict[int, str] = {}
    for column in group:
        reflexes.update(zip(column.languages, column.sounds, strict=True))
    return Pattern(
        {names[language]: reflexes[language] for language in sorted(reflexes)},
        tuple(sorted(column.site for column in group)),
        next(iter(_ranked([column.proto for column in group if column.proto])), ""),
        _ranked([f"{_kind(column.previous)}_{_kind(column.following)}" for column in group]),
        _ranked([column.following for column in group]),
    )


def _ranked(values: list[str]) -> dict[str, int]:
    return dict.fromkeys(values, 1) if len(values) < 2 else dict(Counter(values).most_common())


def _kind(token: str) -> str:
    return token if token == EDGE else {"vowel": "V", "tone": "T"}.get(sound(token).kind, "C")


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{value} {count}" for value, count in counts.items())


def _by_sound(pattern: Pattern) -> str:
    languages: dict[str, list[str]] = {}
    for language, reflex in pattern.reflexes.items():
        languages.setdefault(reflex, []).append(language)
    return "; ".join(f"[{reflex}] {', '.join(names)}" for reflex, names in languages.items())
