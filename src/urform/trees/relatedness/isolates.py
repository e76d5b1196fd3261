"""A quick check, for every run, that each language of a list is related to some other."""

from dataclasses import dataclass

import numpy as np

from urform.core.wordlist import Wordlist
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import sound
from urform.trees.relatedness.metrics import dolgopolsky_class
from urform.trees.relatedness.permutation import PermutationTest

_FEWEST_CONCEPTS, _MOST_CONCEPTS, _ALPHA = 20, 250, 0.05


@dataclass(frozen=True)
class Isolate:
    """A language with no significant tie to the rest, nor to the one language that is most like it."""

    doculect: str
    nearest: str
    p: float  #: of the better of the two ties, adjusted for the choice among all the languages

    def __str__(self) -> str:
        return (
            f"{self.doculect} shows no significant tie to the other languages (the nearest is {self.nearest}; "
            f"p = {self.p:.2g}). Its cognates and its place in the tree may be due to chance."
        )


def find_isolates(words: WordlistLike) -> list[Isolate]:
    """Kessler's test with the metric C1-Dolg and estimated p. Languages with under 20 concepts are not tested."""
    words = as_wordlist(words)
    profiles = _first_consonants(words)
    present, count = profiles.sum(2), len(profiles)
    flat, usual = profiles.reshape(count, -1), profiles.sum(1) / np.maximum(present.sum(1, keepdims=True), 1)
    shared = present @ present.T
    similarity = (flat @ flat.T - shared * (usual @ usual.T)) / np.sqrt(shared + 1)
    similarity[(shared < _FEWEST_CONCEPTS) | np.eye(count, dtype=bool)] = -np.inf
    everyone, found = profiles.sum(0), []
    for language in np.flatnonzero(np.isfinite(similarity).any(1)):
        own, nearest = profiles[language], int(similarity[language].argmax())
        p = _p(own, profiles[nearest]) * (count if count > 2 else 1)
        if p >= _ALPHA and (p := min(p, count * _p(own, everyone - own), 1)) >= _ALPHA:
            found.append(Isolate(words.doculects[language], words.doculects[nearest], p))
    return found


def _first_consonants(words: Wordlist) -> np.ndarray:
    """(languages, concepts, classes): the share of the words, loans aside, whose first consonant is of each class."""
    tokens = words.tokens
    names, classes = np.unique([dolgopolsky_class(symbol) for symbol in tokens.symbols], return_inverse=True)
    consonants = tokens.keeping(np.array([sound(symbol).kind == "consonant" for symbol in tokens.symbols])[tokens.data])
    firsts, has_one = tokens.data[tokens.offsets[:-1]], consonants.lengths > 0
    firsts[has_one] = consonants.data[consonants.offsets[:-1][has_one]]
    best_attested = np.argsort(-np.bincount(words.concept_index), kind="stable")
    ranks = np.argsort(best_attested)[words.concept_index]
    used = (words.cogids >= 0) & (ranks < 4 * _MOST_CONCEPTS)
    counts = np.zeros((len(words.doculects), min(len(words.concepts), 4 * _MOST_CONCEPTS), len(names)), np.float32)
    np.add.at(counts, (words.doculect_index[used], ranks[used], classes[firsts[used]]), 1)
    return counts / np.maximum(counts.sum(2, keepdims=True), 1)


def _p(ours: np.ndarray, theirs: np.ndarray) -> float:
    shared = np.flatnonzero((ours.sum(1) > 0.5) & (theirs.sum(1) > 0.5))[:_MOST_CONCEPTS]
    matrix = 1 - ours[shared] @ (theirs[shared] / theirs[shared].sum(1, keepdims=True)).T
    return PermutationTest(matrix, np.zeros(len(shared), int)).estimated_p()
