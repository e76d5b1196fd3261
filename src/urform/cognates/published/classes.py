"""Words as List's methods see them: sound classes, each in its prosodic context, with scores for aligning them."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from urform.cognates.published.comparison import segments_of
from urform.core.errors import InputError, Place
from urform.core.progress import listed, note
from urform.core.sequences import Sequences
from urform.core.wordlist import Wordlist
from urform.formats.matrices import Matrix, read_matrix
from urform.sounds import sound, sound_class

SHIPPED_TABLE = Path(__file__).parents[2] / "examples" / "sound_class_similarities.tsv"

#: Each context with how much a gap costs there: sounds are lost most easily at the end of a syllable or word.
CONTEXTS = {
    "initial": 1.5, "rising": 1.25, "falling": 0.9, "final": 0.6,
    "first vowel": 1.0, "vowel": 0.8, "final vowel": 0.5, "tone": 0.5,
}  # fmt: skip
_SONORITY = {"affricate": 2, "fricative": 3, "nasal": 4, "trill": 5, "tap": 5, "approximant": 5}
_GLIDE, _VOWEL, _TONE = 6, 7, -1
_SAME_CONTEXT = 0.3
_IDENTITY = 10.0  #: the table is scaled so that the list's sounds score this with themselves, on average
_GAP_COST = 3.0


@dataclass(frozen=True, eq=False)
class ClassWords:
    words: Sequences  #: a symbol is a class in a context
    classes: tuple[str, ...]
    class_of: np.ndarray  #: for each symbol
    similarity: np.ndarray  #: (symbols, symbols)
    vocalic: np.ndarray  #: for each symbol, whether it is a vowel or a tone
    gaps: np.ndarray  #: for each symbol, the cost of leaving it alone

    def self_scores(self, diagonal: np.ndarray) -> np.ndarray:
        return np.bincount(self.words.owners, diagonal[self.words.data], len(self.words))


def read_similarities(path: str | os.PathLike[str]) -> Matrix:
    """A symmetric table, or one triangle of it, whose names are SCA classes or sounds."""
    table = read_matrix(path)
    values = np.where(np.isnan(table.values), table.values.T, table.values)
    faults = {
        "is missing or infinite": ~np.isfinite(values),
        "differs from the one back": ~np.isclose(values, values.T, rtol=1e-4),
        "must be above 0, as this is no table of distances": np.diag(values.diagonal() <= 0),
    }
    for fault, cells in faults.items():
        for a, b in np.argwhere(cells)[:1]:
            cause = f"The similarity of {table.names[a]} to {table.names[b]} {fault}."
            raise InputError(cause, "Correct the table.", Place(path))
    return Matrix(table.names, values, table.heading)


@cache
def shipped_similarities() -> Matrix:
    return read_similarities(SHIPPED_TABLE)


def class_words(words: Wordlist, table: Matrix | None = None) -> ClassWords:
    segments, given = segments_of(words), table or shipped_similarities()
    named = [_name_in(given, symbol) for symbol in segments.symbols]
    classes, class_of_segment = np.unique(named, return_inverse=True)
    rows = np.array([given.names.index(name) if name in given.names else -1 for name in classes])
    used = {segments.symbols[index] for index in np.unique(segments.data) if rows[class_of_segment[index]] < 0}
    if used:
        note(f"The table of similarities lacks {listed(sorted(used))}; each is taken to be like itself only.")
    of_segments = class_of_segment[segments.data]
    known = np.where(np.outer(rows >= 0, rows >= 0), given.values[np.ix_(rows, rows)], 0.0)
    np.fill_diagonal(known, np.where(rows >= 0, known.diagonal(), given.values.diagonal().mean()))
    known *= _IDENTITY / known.diagonal()[of_segments].mean() if len(of_segments) else 1

    symbols, data = np.unique(of_segments * len(CONTEXTS) + prosodic_contexts(segments), return_inverse=True)
    class_of, context = np.divmod(symbols, len(CONTEXTS))
    similarity = known[np.ix_(class_of, class_of)]
    similarity += _SAME_CONTEXT * np.maximum(similarity, 0) * (context[:, None] == context)
    names = tuple(f"{classes[c]} ({list(CONTEXTS)[place]})" for c, place in zip(class_of, context, strict=True))
    coded = Sequences(names, data.astype(np.int32), segments.offsets)
    gaps = _GAP_COST * np.array(list(CONTEXTS.values()))[context]
    return ClassWords(
        coded, tuple(classes.tolist()), class_of, similarity, context >= list(CONTEXTS).index("first vowel"), gaps
    )


def prosodic_contexts(words: Sequences) -> np.ndarray:
    """For each segment its position in `CONTEXTS`, from the rise and fall of sonority. A tone ends a syllable."""
    sonority = np.array([_sonority(symbol) for symbol in words.symbols], int)[words.data]
    place = np.arange(len(sonority)) - words.offsets[words.owners]
    following, tone, vowel = np.roll(sonority, -1), sonority == _TONE, sonority == _VOWEL
    first = (place == 0) | np.roll(tone, 1)
    last = (place == words.lengths[words.owners] - 1) | (following == _TONE)
    earlier = np.concatenate([[0], vowel.cumsum()])
    first_vowel = earlier[:-1] == earlier[words.offsets[words.owners]]
    cases = {
        "tone": tone,
        "first vowel": vowel & first_vowel,
        "final vowel": vowel & last,
        "vowel": vowel,
        "initial": first,
        "final": last,
        "rising": following > sonority,
    }
    number = list(CONTEXTS).index
    return np.select(list(cases.values()), [number(name) for name in cases], number("falling"))


def _sonority(token: str) -> int:
    found = sound(token)
    if found.kind in ("vowel", "tone"):
        return _VOWEL if found.kind == "vowel" else _TONE
    return _GLIDE if "glide" in found.features else _SONORITY.get(found.manner, 1)


def _name_in(table: Matrix, token: str) -> str:
    """A table may name the sound itself, its letters without diacritics, or its class."""
    own = () if sound(token).kind == "tone" and token.isascii() else (token, sound(token).base)
    return next((name for name in own if name in table.names), sound_class(token))
