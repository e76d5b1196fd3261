"""Aligning signs with sounds: the consonants line up by Smith's weighted features, and the vowels fall between."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from urform.core.sequences import Sequences
from urform.laws.engine import Word
from urform.sounds import chart, sound
from urform.texts.ot.signs import Reading

#: Table 1 of Smith (2007). Place of articulation, which is not binary, weighs 8.
WEIGHTS = {
    **dict.fromkeys(["delayed release", "voice", "labiodental", "anterior", "distributed", "strident"], 1),
    **dict.fromkeys(["approximant", "continuant", "nasal", "lateral", "round", "low", "pharyngeal"], 2),
    **dict.fromkeys(["syllabic", "consonantal", "constricted glottis", "spread glottis", "high", "front", "back"], 4),
    "sonorant": 8,
}
_PLACE_WEIGHT = 8
_PLACES = ("labial", "coronal", "dorsal", "guttural")
_GLIDES = {"j": "i", "w": "u", "ɥ": "y", "ɰ": "ɯ"}

# Two consonants pair up if they are less than two gaps apart. Vowels cost so little that they never part such a pair.
_CONSONANT_GAP, _VOWEL_GAP, _VOWEL_SCALE = 8.0, 1.0, 1 / 16
_LENGTH = 1 / 64  # no feature of the table, but it decides between forms that are otherwise as near


@lru_cache(maxsize=4096)
def _features(token: str) -> tuple[frozenset[str], str]:
    """The binary features that are true of a sound, and its place."""
    own = sound(token)
    glide = own.base in _GLIDES
    has = sound(_GLIDES[own.base]).features if glide else own.features
    vocalic, glottal = "vowel" in has, own.place == "glottal"
    holds = {
        "delayed release": own.manner == "affricate",
        "voice": own.voiced,
        "labiodental": "labiodental" in has,
        "anterior": own.place in ("dental", "alveolar"),
        "distributed": own.place in ("dental", "postalveolar", "alveolopalatal"),
        "strident": "sibilant" in has,
        "approximant": vocalic or bool(has & {"liquid", "glide"}),
        "continuant": "continuant" in has,
        "nasal": bool(own.features & {"nasal", "nasalized"}),
        "lateral": "lateral" in has,
        "round": bool(has & {"rounded", "labialized"}),
        "low": "low" in has,
        "pharyngeal": bool(has & {"pharyngeal", "pharyngealized"}),
        "syllabic": "syllabic" in own.traits or (own.kind == "vowel" and "non-syllabic" not in own.traits),
        "consonantal": not (vocalic or glottal),
        "constricted glottis": bool(has & {"ejective", "glottalized", "creaky", "implosive"}) or own.base == "ʔ",
        "spread glottis": bool(has & {"aspirated", "breathy"}) or (glottal and own.manner == "fricative"),
        "high": bool(has & {"high", "palatal", "velar"}),
        "front": bool(has & {"front", "palatal"}) and "low" not in has,
        "back": bool(has & {"back", "velar", "uvular"}),
        "sonorant": "sonorant" in has,
    }
    place = "dorsal" if vocalic else next((name for name in _PLACES if name in has), "")
    return frozenset(name for name, true in holds.items() if true), place


def feature_distance(a: str, b: str) -> int:
    """The summed weights of the features in which two sounds differ."""
    (of_a, place_a), (of_b, place_b) = _features(a), _features(b)
    return sum(WEIGHTS[name] for name in of_a ^ of_b) + _PLACE_WEIGHT * (place_a != place_b)


def _is_vocalic(token: str) -> bool:
    return sound(token).base in _GLIDES or sound(token).base[:1] in chart.VOWELS


@lru_cache(maxsize=2**18)
def _pairing_cost(a: str, b: str) -> float:
    if _is_vocalic(a) != _is_vocalic(b):
        return np.inf
    length = _LENGTH * (("long" in sound(a).traits) != ("long" in sound(b).traits))
    return feature_distance(a, b) * (_VOWEL_SCALE if _is_vocalic(a) else 1) + length


@dataclass(frozen=True, eq=False)
class Alignments:
    """Many pairs' columns, end to end."""

    costs: np.ndarray
    starts: np.ndarray  #: each pair's first column, and the number of all columns
    filled: np.ndarray  #: bool (columns, 2): whether the first and the second word have a sound there

    def columns(self, side: int) -> np.ndarray:
        """The column of each sound of one side's words, end to end."""
        return np.flatnonzero(self.filled[:, side])

    def partners(self, pair: int) -> list[int]:
        """For each letter of the first word, the position of its sound in the second, or -1."""
        filled = self.filled[self.starts[pair] : self.starts[pair + 1]]
        return np.where(filled[:, 1], filled[:, 1].cumsum() - 1, -1)[filled[:, 0]].tolist()


def align_pairs(firsts: Sequence[Word], seconds: Sequence[Word]) -> Alignments:
    from urform.align.edit_kernels import pair_paths

    words = Sequences.encode([*firsts, *seconds])
    pairing = np.array([[_pairing_cost(a, b) for b in words.symbols] for a in words.symbols]).reshape(
        len(words.symbols), -1
    )
    gaps = np.array([_VOWEL_GAP if _is_vocalic(symbol) else _CONSONANT_GAP for symbol in words.symbols])
    pairs = np.arange(len(words), dtype=np.int64).reshape(2, -1).T.copy()
    costs, columns, starts = pair_paths(words.data, words.offsets, pairs, pairing, gaps, gaps)
    return Alignments(costs, starts, columns >= 0)


def fits(letters: Word, partners: list[int]) -> bool:
    """Whether most written consonants found a sound. A nasal may lack one, since a nasal vowel can license it."""
    consonants = [
        (letter, partner) for letter, partner in zip(letters, partners, strict=True) if not _is_vocalic(letter)
    ]
    alone = sum(partner < 0 and sound(letter).manner != "nasal" for letter, partner in consonants)
    return alone <= sum(partner >= 0 for _, partner in consonants)


def licences(reading: Reading, form: Word, partners: list[int]) -> list[tuple[str, str]]:
    """The sounds behind each sign. A consonant anchors its edge; a free edge reaches to the next anchor."""
    anchors = [-1 if _is_vocalic(letter) else at for letter, at in zip(reading.letters, partners, strict=True)]
    found = []
    for sign, (start, stop) in zip(reading.signs, reading.spans, strict=True):
        left = anchors[start] if anchors[start] >= 0 else max([-1, *anchors[:start]]) + 1
        following = min([len(form), *(anchor for anchor in anchors[stop:] if anchor >= 0)])
        right = anchors[stop - 1] + 1 if anchors[stop - 1] >= 0 else following
        left, right = (0 if start == 0 else left), (len(form) if stop == len(anchors) else right)
        found.append((sign, "".join(form[left:right])))
    return found
