"""Cognate sets for a word list, by any method."""

from dataclasses import replace

import numpy as np

from urform.cognates.learned.detection import THRESHOLDS, Models, Unit, detect
from urform.cognates.learned.graded import can_grade
from urform.cognates.linking import ConceptGraphs, link, numbered
from urform.cognates.loans.donors import DonorsLike, donor_rows, donors_of, set_aside, with_donors, with_traced_loans
from urform.cognates.loans.outsiders import outsider_hints
from urform.cognates.methods import Measure, Method, published_measure
from urform.cognates.partial import partial_cognates
from urform.core.cognacy import CognacyScores
from urform.core.errors import InputError, Place
from urform.core.precompiling import compiles_in_parallel
from urform.core.progress import note
from urform.core.wordlist import Wordlist
from urform.formats.conversions import explains_calls, flag, number, one_of
from urform.formats.wordlists import WordlistLike, as_wordlist

MOST_WORDS_PER_CONCEPT, MOST_SYNONYMS = 10_000, 200
_PROBABILITIES = ("COGNATE_PROBABILITY", "LOAN_PROBABILITY")


@explains_calls
@compiles_in_parallel
def find_cognates(
    words: WordlistLike,
    *,
    method: Method | Measure = "learned",
    partial: bool = False,
    threshold: float | None = None,
    donors: DonorsLike | None = None,
) -> Wordlist:
    """The list with a `COGID` for every word or, with `partial`, with `COGIDS` for every morpheme.

    The linguist's judgements are kept, and teach the default method; Urform's earlier suggestions are made again. The
    default method also adds `COGNATE_PROBABILITY`, that a word belongs where it was put, and `LOAN_PROBABILITY`. A
    higher `threshold` splits more. `donors` are languages, or files, that may have lent words: each likely loan gets
    `DONOR` and `DONOR_WORD`, and stays out of the sets.
    """
    words = with_donors(as_wordlist(words), donors)
    if isinstance(method, str):
        one_of("method", method, Method)
    if threshold is not None and not 0 <= number("threshold", threshold) <= 1 and method == "learned":
        raise InputError(f"The threshold {threshold:g} is no probability.", "Give a number from 0 to 1.")
    words = with_traced_loans(words.without_columns(*_PROBABILITIES).without_suggestions("DONOR", "DONOR_WORD"))
    if flag("partial", partial):
        return judge_morphemes(words.without_suggestions("COGIDS"), method, threshold)
    return judge_words(words.without_suggestions("COGID"), method, threshold)[0]


def judge_morphemes(words: Wordlist, method: Method | Measure = "learned", threshold: float | None = None) -> Wordlist:
    words.require_languages()
    return partial_cognates(words, lambda morphemes: judge_words(morphemes, method, threshold, "morphemes")[0])


def judge_words(
    words: Wordlist, method: Method | Measure = "learned", threshold: float | None = None, unit: Unit = "words"
) -> tuple[Wordlist, CognacyScores | None]:
    """Put each word that has no set into one. The scores are those of `cognacy_scores`, which come for free here."""
    words.require_languages()
    words.require_few_sounds()
    _check_sizes(words)
    words = set_aside(words)
    rows, inherited = _inherited(words)
    leaders = np.arange(len(words))
    if method != "learned":
        measure = published_measure(method) if isinstance(method, str) else method
        leaders[rows] = rows[_linked(inherited, measure, threshold)] if len(rows) else rows
        return words.with_suggestions(COGID=numbered(leaders, words.cogids)), None
    membership, loans, scores = np.ones(len(words)), 1.0 * (words.decided_cogids < 0), None
    if len(rows):
        found = detect(inherited, Models.shipped(unit), THRESHOLDS[unit] if threshold is None else threshold)
        leaders[rows], loans[rows], scores = rows[found.leaders], found.loans, found.scores
        membership[rows] = np.where(inherited.decided_cogids == 0, found.membership, 1)
    if donors_of(words):
        loans = np.maximum(loans, [float(cell or 0) for cell in words.get("LOAN_PROBABILITY")])
    probabilities = dict(zip(_PROBABILITIES, (membership.round(3), loans.round(3)), strict=True))
    judged = words.with_suggestions(COGID=numbered(leaders, words.cogids), **probabilities)
    for hint in outsider_hints(judged) if unit == "words" and not donors_of(words) else ():
        note(hint)
    return judged, scores


def cognacy_scores(words: Wordlist) -> CognacyScores | None:
    """Where the default method suggested the sets, its pairwise probabilities. They follow from the decisions alone."""
    if "COGID" not in words.suggested or "COGNATE_PROBABILITY" not in words:
        return None
    rows, inherited = _inherited(words)
    if not len(rows) or not can_grade(inherited):
        return None
    return detect(inherited, Models.shipped("words"), THRESHOLDS["words"]).scores


def _inherited(words: Wordlist) -> tuple[np.ndarray, Wordlist]:
    """Loans, the donors' own words and those with nothing to compare are in no set, and must teach nothing."""
    rows = np.flatnonzero((words.cogids >= 0) & ~donor_rows(words))
    rows = rows[words.take(rows).without_columns("COGID").comparable]
    return rows, words.take(rows)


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
