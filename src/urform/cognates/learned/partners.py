"""Which languages to compare. In a large list each meets a bounded number, so that the work grows with the words."""

import numpy as np

from urform.align.prior import facets
from urform.cognates.learned.lexicon import CONSONANT, Prepared
from urform.sounds import sound

NEAREST, LANDMARKS = 16, 10  # with 24 of each, or with all, the sets are no better


def compares_all(languages: int) -> bool:
    return languages <= 1.75 * (NEAREST + LANDMARKS)


def language_pairs(prepared: Prepared) -> np.ndarray:
    """(n, 2): each language with itself, with its nearest, and with landmarks spread over the family."""
    count = len(prepared.lexicon.word_starts) - 1
    compared = np.ones((count, count), bool)
    if not compares_all(count):
        likeness = _rough_likeness(prepared)
        compared = np.eye(count, dtype=bool)
        np.put_along_axis(compared, np.argsort(-likeness, axis=1, kind="stable")[:, : NEAREST + 1], True, axis=1)
        compared[_landmarks(likeness)] = True
    return np.argwhere(np.triu(compared | compared.T))


def _rough_likeness(prepared: Prepared) -> np.ndarray:
    """The share of two languages' concepts whose words begin with consonants of the same two places."""
    lexicon, sounds, languages, *_ = prepared
    _, places = np.unique([facets(sound(symbol))[1] for symbol in sounds.symbols], return_inverse=True)
    consonants = sounds.keeping(lexicon.kinds == CONSONANT)
    codes = np.append(places[consonants.data] + 1, [0, 0])
    first, second = (np.where(consonants.lengths > n, codes[consonants.offsets[:-1] + n], 0) for n in range(2))
    table = np.zeros((lexicon.concepts.max() + 1, languages.max() + 1), np.int16)
    table[lexicon.concepts, languages] = 1 + first * 64 + second
    present = (table > 0).astype(np.float32)
    same = np.array([((table == own[:, None]) & (own[:, None] > 0)).sum(0) for own in table.T])
    return same / (present.T @ present + 10)


def _landmarks(likeness: np.ndarray) -> list[int]:
    """Greedily, the languages that bring the most others closest to one that is chosen."""
    chosen, covered = [], np.zeros(len(likeness))
    for _ in range(LANDMARKS):
        chosen.append(int(np.maximum(likeness - covered, 0).sum(1).argmax()))
        covered = np.maximum(covered, likeness[chosen[-1]])
    return chosen
