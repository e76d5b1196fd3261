"""The pairs' probabilities of cognacy, laid out by concept and language for the tree."""

import numpy as np

from urform.cognates.learned.partners import compares_all
from urform.core.boosting import logistic
from urform.core.cognacy import CognacyScores
from urform.core.sequences import groups_of
from urform.core.wordlist import Wordlist

_MOST_CELLS = 5_000_000


def can_grade(words: Wordlist) -> bool:
    return len(words.concepts) * len(words.doculects) ** 2 <= _MOST_CELLS


def graded(words: Wordlist, pairs: np.ndarray, log_odds: np.ndarray, sets: np.ndarray) -> CognacyScores:
    """As the model sees it, but as judged where the linguist judged both words. `pairs` (2, n) are rows."""
    (a, b), decided, languages = pairs, words.decided_cogids, words.doculect_index
    judged = (decided[a] != 0) & (decided[b] != 0)
    cognacy = np.where(judged, decided[a] == decided[b], logistic(log_odds)).astype(np.float32)
    values = np.zeros((len(words.concepts), len(words.doculects), len(words.doculects)), np.float32)
    if not compares_all(len(words.doculects)):
        uncompared = np.ones(values.shape[1:], bool)
        uncompared[languages[a], languages[b]] = uncompared[languages[b], languages[a]] = False
        _fill_by_sets(values, words, pairs, cognacy, sets)
        values *= uncompared
    np.maximum.at(
        values.ravel(),
        np.ravel_multi_index((words.concept_index[a], languages[a], languages[b]), values.shape),
        cognacy,
    )
    return CognacyScores(words.concepts, words.doculects, np.maximum(values, values.transpose(0, 2, 1)))


def _fill_by_sets(
    values: np.ndarray, words: Wordlist, pairs: np.ndarray, cognacy: np.ndarray, sets: np.ndarray
) -> None:
    """Two words that were not compared are as likely to be cognate as the other pairs from their two sets."""
    local = np.empty(len(words), np.int64)
    for own in groups_of(words.concept_index[pairs[0]]):
        concept = words.concept_index[pairs[0, own[0]]]
        rows = np.flatnonzero(words.concept_index == concept)
        names, local[rows] = np.unique(sets[rows], return_inverse=True)
        size, languages = len(names), words.doculect_index[rows]
        cells = local[pairs[0, own]] * size + local[pairs[1, own]]
        sums, counts = (np.bincount(cells, each, size**2).reshape(size, size) for each in (cognacy[own], None))
        means = np.divide(sums + sums.T, counts + counts.T, out=np.eye(size), where=counts + counts.T > 0)
        spread = means.astype(np.float32)[np.ix_(local[rows], local[rows])]
        np.maximum.at(
            values[concept].ravel(), (languages[:, None] * values.shape[1] + languages).ravel(), spread.ravel()
        )
