"""ALINE (Kondrak 2002): alignment by multivalued phonetic features, in which one sound may answer to two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from urform.core.sequences import Sequences
from urform.sounds import GAP, Sound, sound

SALIENCES = {
    "place": 40, "manner": 50, "nasal": 20, "retroflex": 10, "lateral": 10, "syllabic": 5, "voice": 5,
    "aspirated": 5, "high": 3, "back": 2, "round": 2, "long": 0,
}  # fmt: skip
_VOWELS_ONLY, _NOT_FOR_VOWELS = ("high", "back", "round", "long"), ("aspirated",)
_PLACES = {
    "bilabial": 1.0, "labiodental": 0.95, "dental": 0.9, "alveolar": 0.85, "retroflex": 0.8, "postalveolar": 0.75,
    "alveolopalatal": 0.75, "palatal": 0.7, "velar": 0.6, "uvular": 0.5, "pharyngeal": 0.3, "epiglottal": 0.3,
    "glottal": 0.1, "": -1.0,
}  # fmt: skip
_MANNERS = {
    "stop": 1.0, "nasal": 1.0, "implosive": 1.0, "click": 1.0, "affricate": 0.9, "fricative": 0.85, "trill": 0.7,
    "tap": 0.65, "approximant": 0.6, "": 0.5,
}  # fmt: skip
_UNLIKE = 200.0  # keeps a tone, a boundary or an unknown letter from all but its like


@dataclass(frozen=True, kw_only=True)
class AlineSettings:
    local: bool = True  #: align only the best-matching stretch of each word
    skip: float = -10
    substitution: float = 35
    expansion: float = 45  #: minus infinity forbids compressions and expansions
    vowel: float = 5  #: what each vowel takes off a score
    saliences: Mapping[str, float] = field(default_factory=lambda: SALIENCES)


class Scheme(NamedTuple):
    """The settings for one list of symbols, as the kernels take them."""

    differences: np.ndarray
    vowel_costs: np.ndarray
    skip: float
    substitution: float
    expansion: float
    floor: float  #: no partial score falls below it: 0 for a local alignment

    @classmethod
    def of(cls, symbols: Sequence[str], settings: AlineSettings | None = None) -> "Scheme":
        own, sounds = settings or AlineSettings(), [sound(symbol) for symbol in symbols]
        vowel = np.array([s.kind == "vowel" for s in sounds], bool)
        numbers = map(float, (own.skip, own.substitution, own.expansion, 0 if own.local else -np.inf))
        return cls(_differences(sounds, vowel, own.saliences), float(own.vowel) * vowel, *numbers)


class AlinePair(NamedTuple):
    score: float
    links: list[tuple[tuple[str, ...], tuple[str, ...]]]  #: none, one or two segments of each word
    starts: tuple[int, int]  #: where the links begin in each word


def aline(first: Sequence[str], second: Sequence[str], settings: AlineSettings | None = None) -> AlinePair:
    """The best alignment of two words, each a sequence of segments."""
    words = Sequences.encode([first, second])
    return _aligned(words, 0, 1, Scheme.of(words.symbols, settings))


def aline_scores(words: Sequences, pairs: np.ndarray, settings: AlineSettings | None = None) -> np.ndarray:
    """The score of each row of `pairs` (n, 2), which indexes `words`."""
    return _scores(words, pairs, Scheme.of(words.symbols, settings))


def aline_similarities(words: Sequences, pairs: np.ndarray, settings: AlineSettings | None = None) -> np.ndarray:
    """Each score over that of the longer word with itself, so that 1 is identity."""
    scheme = Scheme.of(words.symbols, settings)
    own = np.bincount(words.owners, scheme.substitution - 2 * scheme.vowel_costs[words.data], len(words))
    return _scores(words, pairs, scheme) / np.maximum(own[pairs[:, 0]], own[pairs[:, 1]])


def aline_words(sets: Sequence[Sequence[str]], settings: AlineSettings) -> list[dict[str, str]]:
    """As `align_words`: each set's words are aligned to the one that is most like the others."""
    forms = [sorted(set(each)) for each in sets]
    words = Sequences.encode(form.split() for each in forms for form in each)
    scheme, start, found = Scheme.of(words.symbols, settings), 0, []
    for each in forms:
        own = np.arange(start, start := start + len(each))
        pairs = np.stack([np.repeat(own, len(own)), np.tile(own, len(own))], 1)
        scores = _scores(words, pairs, scheme).reshape(len(own), -1)
        centre = own[np.argmax(scores.sum(1) - scores.diagonal())]
        placed = [
            _placed(_aligned(words, centre, word, scheme), words.decode(word), len(words[centre]))
            for word in own.tolist()
        ]
        columns = sorted(set().union(*placed))
        found.append({f: " ".join(row.get(c, GAP) for c in columns) for f, row in zip(each, placed, strict=True)})
    return found


def _scores(words: Sequences, pairs: np.ndarray, scheme: Scheme) -> np.ndarray:
    from urform.align.aline_kernels import pair_scores

    return pair_scores(words.data, words.offsets, np.ascontiguousarray(pairs, np.int64), scheme)


def _aligned(words: Sequences, first: int, second: int, scheme: Scheme) -> AlinePair:
    from urform.align.aline_kernels import best_path

    score, path = best_path(words[first], words[second], scheme)
    x, y, corners = words.decode(first), words.decode(second), path.tolist()
    links = [(tuple(x[i:k]), tuple(y[j:m])) for (i, j), (k, m) in pairwise(corners)]
    return AlinePair(score, links, tuple(corners[0]))


def _placed(pair: AlinePair, word: list[str], centre_length: int) -> dict[tuple[int, int], str]:
    """The word's segments by column: (i, 0) is under the centre's segment i, and (i, n) the nth after that."""
    at, extra = pair.starts[0] - 1, 0
    columns = [(-2, n - pair.starts[1]) for n in range(pair.starts[1])]
    for ours, theirs in pair.links:
        if ours:
            columns += [(at + 1, n) for n in range(len(theirs))]
            at, extra = at + len(ours), len(theirs) // 2
        else:
            columns.append((at, extra := extra + 1))
    columns += [(centre_length, n) for n in range(len(word) - len(columns))]
    return dict(zip(columns, word, strict=True))


def _differences(sounds: list[Sound], vowel: np.ndarray, saliences: Mapping[str, float]) -> np.ndarray:
    both, values = np.outer(vowel, vowel), list(map(_features, sounds))
    total = np.zeros(both.shape)
    for name, salience in saliences.items():
        column = np.array([own[name] for own in values], float)
        counts = both if name in _VOWELS_ONLY else ~both if name in _NOT_FOR_VOWELS else 1
        total += salience * np.abs(column[:, None] - column) * counts
    featureless = np.array([s.kind not in ("vowel", "consonant") for s in sounds], bool)
    bases = np.array([s.base for s in sounds])
    return np.where((featureless[:, None] | featureless) & (bases[:, None] != bases), _UNLIKE, total)


def _features(s: Sound) -> dict[str, float]:
    return {
        "place": _PLACES[s.place],
        "manner": _MANNERS[s.manner],
        "nasal": s.manner == "nasal" or not s.traits.isdisjoint(("nasalized", "prenasalized")),
        "retroflex": s.place == "retroflex" or s.base == "r" or "rhotacized" in s.traits,
        "lateral": "lateral" in s.traits,
        "syllabic": s.kind == "vowel" or "syllabic" in s.traits,
        "voice": s.voiced,
        "aspirated": "aspirated" in s.traits,
        "high": ("high" in s.features) + 0.5 * ("mid" in s.features),
        "back": {"front": 1.0, "central": 0.5}.get(s.backness, 0.0),
        "round": s.rounded,
        "long": "long" in s.traits,
    }
