"""How unlike two words are: Kessler's (2007) seven metrics, and Urform's own."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal

import numpy as np

from urform.core.sequences import Sequences
from urform.formats.conversions import one_of
from urform.sounds import Sound, sound, sound_class

Metric = Literal["c1-place", "p1-place", "c1-dolg", "p1-dolg", "p1-voice", "dolg-seq", "dolg-cross", "prior"]
#: From the positions of some words and of others, the matrix of their distances.
Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]

# The paper fixes the lips, postalveolar, velar and postvelar, and the palatal by its example of two vowels.
_PLACES = {
    "bilabial": 0, "labiodental": 1, "dental": 2, "alveolar": 3, "postalveolar": 4, "retroflex": 4,
    "alveolopalatal": 5, "palatal": 6, "front": 6, "central": 8, "velar": 9, "back": 9,
}  # fmt: skip
_POSTVELAR = 10
_ODDS_OF_COGNACY, _LONG = 0.25, 9
_SECONDARY_PLACES = {"labialized": 0, "palatalized": 6, "velarized": 9, "labiovelar": 9, "pharyngealized": 10}


def word_distance(a: str | Sequence[str], b: str | Sequence[str], metric: Metric) -> float:
    """The distance between two words, given as segments."""
    return float(measure_for([a, b], metric)(np.array([0]), np.array([1]))[0, 0])


def measure_for(words: Sequence[Sequence[str]], metric: Metric) -> Measure:
    one_of("metric", metric, Metric)
    phones = [[token for token in word if _is_phone(token)] or list(word) for word in words]
    if metric == "prior":
        return _by_prior(phones)
    consonants = [[token for token in word if sound(token).kind == "consonant"] or word[:1] for word in phones]
    if metric in ("dolg-seq", "dolg-cross"):
        classes = Sequences.encode(list(map(dolgopolsky_class, word)) for word in consonants)
        return _in_sequence(classes) if metric == "dolg-seq" else _crosswise(classes)
    firsts = [word[0] for word in (consonants if metric.startswith("c1") else phones)]
    if metric.endswith("place"):
        return _by_place(firsts)
    _, kinds = np.unique(
        list(map(_is_voiced if metric == "p1-voice" else dolgopolsky_class, firsts)), return_inverse=True
    )
    return lambda rows, columns: 1.0 * (kinds[rows, None] != kinds[columns])


@cache
def dolgopolsky_class(token: str) -> str:
    """All vowels are one class, and sibilant affricates go with the velars."""
    found = sound(token)
    if found.kind == "vowel":
        return "V"
    return "K" if found.manner == "affricate" and "sibilant" in found.traits else sound_class(token, "dolgo")


@cache
def _is_phone(token: str) -> bool:
    return sound(token).kind in ("consonant", "vowel", "unknown")


def _is_voiced(token: str) -> bool:
    return sound(token).voiced or "breathy" in sound(token).traits


def _places(s: Sound) -> list[int]:
    secondary = [value for trait, value in _SECONDARY_PLACES.items() if trait in s.traits]
    return [_PLACES.get(s.place or s.backness, _POSTVELAR), *secondary]


def _by_place(firsts: list[str]) -> Measure:
    symbols, kinds = np.unique(firsts, return_inverse=True)
    places = [_places(sound(symbol)) for symbol in symbols.tolist()]
    table = np.array([[min(abs(x - y) for x in a for y in b) for b in places] for a in places]) + 0.5
    np.fill_diagonal(table, 0)
    return lambda rows, columns: table[np.ix_(kinds[rows], kinds[columns])]


def _in_sequence(classes: Sequences) -> Measure:
    lengths, size = classes.lengths, len(classes.symbols)
    slots = np.zeros((len(classes), lengths.max() * size), np.float32)
    slots[classes.owners, (np.arange(len(classes.data)) - classes.offsets[classes.owners]) * size + classes.data] = 1
    return lambda rows, columns: 1 - slots[rows] @ slots[columns].T / np.minimum.outer(lengths[rows], lengths[columns])


def _crosswise(classes: Sequences) -> Measure:
    shares = np.zeros((len(classes), len(classes.symbols)))
    np.add.at(shares, (classes.owners, classes.data), 1 / classes.lengths[classes.owners])
    return lambda rows, columns: 1 - shares[rows] @ shares[columns].T


def _by_prior(phones: list[list[str]]) -> Measure:
    """The probability that two words are not cognate, less what their lengths alone account for.

    Nothing here depends on which words share a meaning, so the test stays valid.
    """
    from urform.align.hmm_batches import pair_weights
    from urform.align.prior import prior_model

    words = Sequences.encode(phones)
    model, lengths = prior_model(words.symbols), np.minimum(words.lengths, _LONG)

    def measure(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        pairs = np.stack(np.meshgrid(rows, columns, indexing="ij"), -1).reshape(-1, 2)
        distances = 1 / (1 + _ODDS_OF_COGNACY * pair_weights(words.data, words.offsets, pairs, model, False))
        shapes = lengths[pairs] @ [_LONG + 1, 1]
        usual = np.bincount(shapes, distances)[shapes] / np.bincount(shapes)[shapes]
        return (distances - usual + distances.mean()).reshape(len(rows), len(columns))

    return measure
