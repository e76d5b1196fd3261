"""What a proto-language's inventory is likely to hold, and how often each sound is used. Model-compiled."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress

import numpy as np

from urform.sounds import sound

# Roughly the share of the world's languages that have the sound.
_WIDESPREAD = {
    0.92: "i a u m n k p t", 0.8: "j e o w s l", 0.6: "ŋ b h d g r", 0.4: "aj aw ai au f ɲ tʃ ʔ ʃ ɛ ɔ",
    0.25: "z v dʒ ts ɾ ə x", 0.15: "ɨ ɣ c ɟ ʒ ɪ ʊ β dz q æ y ɯ", 0.08: "ø θ ð ɬ ʎ ɸ χ ʈ ɖ ɓ ɗ ʂ ɑ tɕ ɕ ʈʂ",
}  # fmt: skip
# Roughly its share of the sounds in a word list, where a language has it.
_TYPICAL = {
    0.16: "a", 0.09: "i", 0.065: "u", 0.05: "e o k t n", 0.04: "m r", 0.03: "p s l", 0.02: "w j h b d ŋ ə",
    0.015: "g ʔ ɛ ɔ ɨ ɾ ɪ ʊ q æ ɯ ɑ", 0.01: "aj aw ai au tʃ ts ʃ ɲ f v x z dʒ",
}  # fmt: skip
_RARE_IN_THE_WORLD, _RARE_IN_USE = 0.04, 0.006
#: The share of languages with a letter that also have it with the mark.
_MARKED = {
    "long": 0.4, "aspirated": 0.25, "ejective": 0.2, "nasalized": 0.2, "labialized": 0.15, "prenasalized": 0.12,
    "palatalized": 0.08, "breathy": 0.08,
}  # fmt: skip
_OTHER_MARK, _IN_THE_LETTER = 0.05, {"sibilant", "lateral", "labiovelar", "diphthong"}


def widespread(symbols: Sequence[str], attested: np.ndarray | None = None) -> np.ndarray:
    """Languages use a mark for a whole series. So one that two `attested` vowels, or consonants, have is no rarity."""
    marks = [[(own.kind, trait) for trait in own.traits - _IN_THE_LETTER] for own in map(sound, symbols)]
    uses = Counter(chain.from_iterable(compress(marks, () if attested is None else attested)))
    shares = [np.prod([_MARKED.get(mark[1], _OTHER_MARK) for mark in own if uses[mark] < 2]) for own in marks]
    return _graded(symbols, _WIDESPREAD, _RARE_IN_THE_WORLD) * shares


def typical(symbols: Sequence[str]) -> np.ndarray:
    marks = np.array([len(sound(text).traits - _IN_THE_LETTER) for text in symbols])
    return _graded(symbols, _TYPICAL, _RARE_IN_USE) * 0.35**marks


def _graded(symbols: Sequence[str], grades: dict[float, str], otherwise: float) -> np.ndarray:
    values = {letter: value for value, letters in grades.items() for letter in letters.split()}
    return np.array([values.get(sound(symbol).base, otherwise) for symbol in symbols])
