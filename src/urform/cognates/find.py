"""Cognate sets for a word list, by any method."""

from dataclasses import replace
from typing import get_args

import numpy as np

from urform.cognates.learned.detection import THRESHOLDS, Models, Unit, detect
from urform.cognates.linking import ConceptGraphs, link, numbered
from urform.cognates.methods import Measure, Method, published_measure
from urform.cognates.partial import partial_cognates
from urform.core.errors import InputError, Place
from urform.core.progress import listed
from urform.core.wordlist import Wordlist

MOST_WORDS_PER_CONCEPT, MOST_SYNONYMS = 10_000, 200
_PROBABILITIES = ("COGNATE_PROBABILITY", "LOAN_PROBABILITY")


def find_cognates(
    words: Wordlist, *, method: Method | Measure = "learned", partial: bool = False, threshold: float | None = None
) -> Wordlist:
    """The list with a `COGID` for every word or, with `partial`, with `COGIDS` for every morpheme.

    Judgements that the list has are kept, and teach the default method. That method also adds `COGNATE_PROBABILITY`,
    that a word belongs where it was put, and `LOAN_PROBABILITY`. A higher `threshold` splits more.
    """
    if isinstance(method, str) and method not in get_args(Method):
        raise InputError(f"There is no method {method}.", f"Choose from {listed(get_args(Method))}.")
    if threshold is not None and method == "learned" and not 0 <= threshold <= 1:
        raise InputError(f"The threshold {threshold:g} is no probability.", "Give a number from 0 to 1.")
    words.require_languages()
    if partial:
        return partial_cognates(words, lambda morphemes: _judged(morphemes, "morphemes", method, threshold))
    return _judged(words, "words", method, threshold)


def _judged(words: Wordlist, unit: Unit, method: Method | Measure, threshold: float | None) -> Wordlist:
    words.require_few_sounds()
    _check_sizes(words)
    rows = np.flatnonzero(words.cogids >= 0)  # a marked loan is in no set, and must not teach correspondences
    if not len(rows):
        return words
    inherited = words if len(rows) == len(words) else words.take(rows)
    leaders = np.arange(len(words))
    if method != "learned":
        leaders[rows] = rows[
            _linked(inherited, published_measure(method) if isinstance(method, str) else method, threshold)
        ]
        return words.without_columns(*_PROBABILITIES).with_columns(COGID=numbered(leaders, words.cogids))
    found = detect(inherited, Models.shipped(unit), THRESHOLDS[unit] if threshold is None else threshold)
    membership, loans = np.ones(len(words)), np.ones(len(words))
    leaders[rows], loans[rows] = rows[found.leaders], found.loans
    membership[rows] = np.where(inherited.cogids == 0, found.membership, 1)
    probabilities = dict(zip(_PROBABILITIES, (membership.round(3), loans.round(3)), strict=True))
    return replace(words.with_columns(COGID=numbered(leaders, words.cogids), **probabilities), likeness=found.likeness)


def _linked(words: Wordlist, measure: Measure, threshold: float | None) -> np.ndarray:
    similarities = measure(words)
    if threshold is not None:
        similarities = replace(similarities, threshold=threshold)
    return link(ConceptGraphs.of(words.concept_index, similarities.pairs), similarities, words.cogids)


def _check_sizes(words: Wordlist) -> None:
    """Every two words of a concept may be compared, so a column mistaken for the concepts would never finish."""
    slots = words.concept_index.astype(np.int64) * len(words.doculects) + words.doculect_index
    for keys, most, where in (
        (words.concept_index, MOST_WORDS_PER_CONCEPT, ""),
        (slots, MOST_SYNONYMS, " in one language"),
    ):
        _, first, counts = np.unique(keys, return_index=True, return_counts=True)
        if counts.max() > most:
            cause = f"The concept “{words['CONCEPT'][first[counts.argmax()]]}” has {counts.max():,} words{where}."
            raise InputError(
                cause, f"The limit is {most:,}: check which column holds the concepts.", Place(words.source)
            )
