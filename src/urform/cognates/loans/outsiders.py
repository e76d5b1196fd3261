"""Pointing out a language that behaves like a donor, or like no member of the family, when none is named."""

import numpy as np

from urform.align.skeletons import skeletons
from urform.cognates.loans.candidates import joined
from urform.core.wordlist import Wordlist

_FEW, _ALMOST_NONE = 0.3, 0.1  # of the concepts; and of what the usual language shares with its closest
_LEAST_CONCEPTS, _LEAST_LOANS = 40, 10
# Relatives that have replaced most of their words have changed the rest too, so such likeness means contact.
_NEARLY_THE_SAME, _LONG_ENOUGH = 0.8, 4


def outsider_hints(words: Wordlist) -> list[str]:
    """From the list's cognate sets."""
    words = words.take(words.cogids > 0) if words.cogids.min() <= 0 else words
    if len(words.doculects) < 3:
        return []
    shared, compared = (_overlaps(keys, words.doculect_index) for keys in (words.cogids, words.concept_index))
    shares = shared / np.maximum(compared, _LEAST_CONCEPTS)
    closest, remedy = shares.max(1), "If it is not of the family, name it with --donors."
    apart = np.flatnonzero((closest < _FEW) & (compared.max(1) >= _LEAST_CONCEPTS))
    for language in sorted(apart.tolist(), key=lambda own: (-shares[own].sum(), words.doculects[own]))[:3]:
        if _shares_loans(words, language):
            name = words.doculects[language]
            return [f"{name} looks like a donor: it shares few words with the others, but nearly unchanged. {remedy}"]
    alone = apart[closest[apart] < _ALMOST_NONE * np.median(closest)]
    return [f"{words.doculects[own]} shares almost no words with any other language. {remedy}" for own in alone]


def _overlaps(keys: np.ndarray, languages: np.ndarray) -> np.ndarray:
    """How many keys each two different languages have in common."""
    _, keys, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    kept = sizes[keys] > 1
    has = np.zeros((np.count_nonzero(sizes > 1), languages.max() + 1), np.float32)
    has[(np.cumsum(sizes > 1) - 1)[keys[kept]], languages[kept]] = 1
    return has.T @ has * (1 - np.eye(has.shape[1]))


def _shares_loans(words: Wordlist, language: int) -> bool:
    """Whether the language's words, where another has a cognate or a look-alike, are nearly the same as those."""
    from rapidfuzz.distance.Levenshtein import normalized_similarity
    from rapidfuzz.process import cpdist

    own, others = (np.flatnonzero((words.doculect_index == language) == side) for side in (True, False))
    first, second = joined(words.concept_index[own], words.concept_index[others])
    own, others, spelled = own[first], others[second], np.array(skeletons(words.tokens), object)
    likeness = cpdist(spelled[own], spelled[others], scorer=normalized_similarity)
    alike = (likeness >= _NEARLY_THE_SAME) & (words.tokens.lengths[own] >= _LONG_ENOUGH)
    shared = alike | (words.cogids[own] == words.cogids[others])
    return len(set(own[alike].tolist())) >= _LEAST_LOANS and likeness[shared].mean() > _NEARLY_THE_SAME
