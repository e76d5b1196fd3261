"""How far apart languages are, by their words."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, get_args

import numpy as np

from urform.core.distances import Distances
from urform.core.errors import InputError, Place
from urform.core.sequences import groups_of
from urform.core.wordlist import Wordlist
from urform.sounds import sound, sound_class

Evidence = Literal["both", "cognates", "sounds"]

_CHANCE = 0.02  # keeps languages with nothing in common at a finite distance
_LEAST_OVERLAP = 0.1  # of the usual number of shared concepts; a pair with fewer counts as not compared
_MOST_SYNONYMS = 5  # on average; beyond it the concepts are placeholders


def language_distances(words: Wordlist, *, evidence: Evidence = "both") -> Distances:
    """Minus the log of the share of their vocabulary that two languages have in common. The words need a `COGID`.

    For each concept, languages with no cognate share nothing, and cognates share the sounds that are still alike.
    `cognates` counts a cognate whole, and `sounds` leaves out the concepts with no cognate.
    """
    vocabulary = Vocabulary(words, evidence)
    return vocabulary.distances(vocabulary.likenesses(), np.ones(len(vocabulary.units)))


class Vocabulary:
    """The judged words that are not loans, by the unit in which languages are compared."""

    def __init__(self, words: Wordlist, evidence: Evidence) -> None:
        if evidence not in get_args(Evidence):
            raise InputError(f"{evidence} is no kind of evidence.", f"Choose from {', '.join(get_args(Evidence))}.")
        rows = np.flatnonzero(words.cogids > 0)
        if not len(rows):
            raise InputError("The list has no cognate sets.", "Find them first: find_cognates.", Place(words.source))
        self.words, self.evidence = words, evidence
        rows = rows[np.argsort(words.doculect_index[rows], kind="stable")]
        slots = np.unique(words.concept_index[rows].astype(int) * len(words.doculects) + words.doculect_index[rows])
        keys = words.cogids if len(rows) > _MOST_SYNONYMS * len(slots) else words.concept_index
        self.units = [rows[members] for members in groups_of(keys[rows])]

    def likenesses(self) -> Iterator[np.ndarray]:
        """For each unit, a matrix of what each two languages' closest cognates share: above 0 if they have any."""
        count = len(self.words.doculects)
        for rows in self.units:
            likeness = np.zeros((count, count), np.float32)
            for members in (rows[found] for found in groups_of(self.words.cogids[rows]) if len(found) > 1):
                languages, firsts = np.unique(self.words.doculect_index[members], return_index=True)
                alike = self._alike(members)
                if len(languages) < len(members):
                    alike = np.maximum.reduceat(np.maximum.reduceat(alike, firsts), firsts, axis=1)
                cells = languages[:, None] * count + languages
                likeness.put(cells, np.maximum(likeness.take(cells), alike))
            yield likeness

    def distances(self, likenesses: Iterable[np.ndarray], weights: np.ndarray) -> Distances:
        """With each unit counted so many times."""
        count = len(self.words.doculects)
        shared, compared = np.zeros((2, count, count))
        for likeness, weight in zip(likenesses, weights, strict=True):
            if weight:
                shared += likeness if weight == 1 else weight * likeness
                if self.evidence == "sounds":
                    compared += weight * (likeness > 0)
        if self.evidence != "sounds":
            compared = (self._attested.T * weights) @ self._attested
        enough = compared > _LEAST_OVERLAP * np.median(compared)
        matrix = np.log((1 + _CHANCE) / (shared / np.where(enough, compared, np.nan) + _CHANCE))
        np.fill_diagonal(matrix, 0)
        return Distances(self.words.doculects, matrix.round(9))

    @cached_property
    def _attested(self) -> np.ndarray:
        attested = np.zeros((len(self.units), len(self.words.doculects)))
        for unit, rows in enumerate(self.units):
            attested[unit, self.words.doculect_index[rows]] = 1
        return attested

    @cached_property
    def _spellings(self) -> list[np.ndarray]:
        """Each word with a letter per sound, and with a letter per sound class; without tones and boundaries."""
        tokens = self.words.tokens
        segmental = np.array([sound(symbol).kind in ("consonant", "vowel", "unknown") for symbol in tokens.symbols])
        tokens = tokens.keeping(segmental[tokens.data])
        classes = np.unique([sound_class(symbol) for symbol in tokens.symbols], return_inverse=True)[1]
        texts = ("".join(map(chr, letters.tolist())) for letters in (tokens.data, classes[tokens.data]))
        spans = list(map(slice, tokens.offsets[:-1].tolist(), tokens.offsets[1:].tolist()))
        return [np.array([text[span] for span in spans], object) for text in texts]

    def _alike(self, rows: np.ndarray) -> np.ndarray:
        from rapidfuzz.distance import Levenshtein
        from rapidfuzz.process import cdist

        if self.evidence == "cognates":
            return np.ones((len(rows), len(rows)), np.float32)
        forms = (spelling[rows].tolist() for spelling in self._spellings)
        exact, rough = (cdist(texts, texts, scorer=Levenshtein.normalized_similarity) for texts in forms)
        return np.maximum((exact + rough) / 2, 1e-6)
