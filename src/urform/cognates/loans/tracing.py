"""Tracing words to named donors: a mixture of native words and loans, fitted to the list by expectation-maximisation.

A loan renders a donor's word for the same concept, or for another, or a word that the list lacks and that only its
shape gives away. Nothing but the prior of sound correspondences comes from outside the list.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from urform.align.prior import prior_model
from urform.align.skeletons import skeletons
from urform.cognates.learned.lexicon import plain_sounds
from urform.cognates.loans.adaptation import Adaptation
from urform.cognates.loans.candidates import Candidates, candidates, related_concepts
from urform.cognates.loans.shapes import Phonotactics
from urform.core.parallel import parallel_map
from urform.core.sequences import Sequences, groups_of, offsets_of
from urform.core.wordlist import Wordlist
from urform.sounds import sound

UNDECIDED, NATIVE = -1, -2
_ROUNDS, _FIRST_RATE = 5, 0.05
# The shares of loans by their source's concept: the same, one that some language names alike, any other, or none.
_SAME, _RELATED, _OTHER, _UNLISTED = 0.76, 0.06, 0.06, 0.12
_CONCEPT_STRENGTH = 0.7  # loans that a concept is taken to have had, of as many expected
_TRUST, _SHAPE_TRUST = 0.9, 0.7  # the sounds of a word are not independent witnesses
_DONOR_WEIGHT = 0.3  # of a donor's own word, beside a loan, in the shape of loans


@dataclass(frozen=True, eq=False)
class Traces:
    """For each word. The donors' own words have the probability 0."""

    probability: np.ndarray  #: that it comes from any donor
    donor: np.ndarray  #: the likeliest, by its position among the donors
    source: np.ndarray  #: the row of the word that it renders, or -1 if that is not in the list


def trace_loans(words: Wordlist, donors: Sequence[str], decided: np.ndarray) -> Traces:
    """`decided` has for each word the position of the donor that the linguist gave it, NATIVE or UNDECIDED."""
    order = words.content_order
    languages, concepts, _ = words.content_keys[:, order]
    sounds = _segmental(plain_sounds(words.tokens.take(order))[0])
    affinity = prior_model(sounds.symbols, np.bincount(sounds.data, minlength=len(sounds.symbols))).match
    lent = [np.flatnonzero(words.rows_of(name)[order]) for name in donors]
    is_donor = np.isin(np.arange(len(order)), np.concatenate(lent))
    search = partial(candidates, skeletons(sounds), concepts, related_concepts(sounds, languages, concepts))
    borrowers = [
        _Borrower(sounds, rows, lent, [search(own, rows) for own in lent], affinity, decided[order][rows])
        for rows in groups_of(languages)
        if not is_donor[rows[0]]
    ]
    probability, donor, source = np.zeros(len(order)), np.zeros(len(order), int), np.full(len(order), -1)
    readiness = np.ones(len(order))
    for _ in range(_ROUNDS):
        borrowers = parallel_map(partial(_Borrower.improved, readiness=readiness), borrowers)
        for each in borrowers:
            probability[each.rows] = each.loans.sum(0)
        readiness = _readiness(probability, languages, concepts)
    for each in borrowers:
        donor[each.rows], source[each.rows] = each.loans.argmax(0), each.sources()
    back = np.argsort(order)
    return Traces(probability[back], donor[back], np.where(source < 0, -1, order[source])[back])


def _segmental(sounds: Sequences) -> Sequences:
    """Without tones, which a donor or its borrower may lack altogether."""
    kept = np.array([sound(symbol).kind != "tone" for symbol in sounds.symbols])[sounds.data]
    return sounds.keeping(kept | (np.bincount(sounds.owners, kept) == 0)[sounds.owners])


def _readiness(loans: np.ndarray, languages: np.ndarray, concepts: np.ndarray) -> np.ndarray:
    """How many times as often as their other words the other languages have borrowed each word's concept."""
    slots = np.unique(concepts * (languages.max() + 1) + languages, return_inverse=True)[1]
    usual = (np.bincount(languages, loans) / np.bincount(languages))[languages]
    seen, expected = (np.bincount(concepts, own)[concepts] - np.bincount(slots, own)[slots] for own in (loans, usual))
    return (seen + _CONCEPT_STRENGTH) / (expected + _CONCEPT_STRENGTH)


class _Borrower:
    """One language's share of the mixture. `loans` (donors, words) is its present belief."""

    def __init__(
        self,
        sounds: Sequences,
        rows: np.ndarray,
        lent: list[np.ndarray],
        found: list[Candidates],
        affinity: np.ndarray,
        decided: np.ndarray,
    ) -> None:
        self.rows, self.lent, self.words, self.decided = rows, lent, sounds.take(rows), decided
        self.phonotactics = Phonotactics(self.words, np.zeros(len(rows), int))
        self.adaptations = [
            Adaptation(sounds.take(own), self.words, self.phonotactics.forms, affinity, each.pairs)
            for own, each in zip(lent, found, strict=True)
        ]
        self.priors = [
            _SAME * each.same + _RELATED * each.related + _OTHER / len(own)
            for own, each in zip(lent, found, strict=True)
        ]
        self.loans, self.traced = np.zeros((2, len(lent), len(rows)))
        self.rates = np.full(len(lent), _FIRST_RATE / len(lent))
        self.posteriors: list[np.ndarray] = []

    def improved(self, readiness: np.ndarray) -> "_Borrower":
        size, native_share = len(self.rows), 1 - self.loans.sum(0)
        native, ends = self.phonotactics.probabilities(native_share)
        as_native = self.phonotactics.log_likelihoods(native_share)
        by_source = [
            each.odds(native, ends) ** _TRUST * prior for each, prior in zip(self.adaptations, self.priors, strict=True)
        ]
        listed = np.array(
            [np.bincount(a.pairs[:, 1], w, size) for a, w in zip(self.adaptations, by_source, strict=True)]
        )
        foreign = np.array([self._as_loan(donor) for donor in range(len(self.lent))]) - as_native
        odds = listed + _UNLISTED * np.exp(_SHAPE_TRUST * foreign.clip(-30, 30))
        weights = odds * (self.rates / (1 - self.rates.sum()))[:, None] * readiness[self.rows]
        is_open, given = self.decided == UNDECIDED, self.decided == np.arange(len(self.lent))[:, None]
        self.loans = np.where(is_open, weights / (1 + weights.sum(0)), given)
        self.traced = self.loans * listed / odds
        # Shape alone must not feed on itself, or any odd class of native words would become a layer of loans.
        self.rates = (self.traced.sum(1) / (1 - _UNLISTED) + 0.1) / (size + 1)
        self.rates *= min(1, 0.9 / self.rates.sum())
        self.posteriors = []
        for each, own, scale in zip(self.adaptations, by_source, self.loans / odds, strict=True):
            self.posteriors.append(own * scale[each.pairs[:, 1]])
            each.learn(self.posteriors[-1], native)
        return self

    def _as_loan(self, donor: int) -> np.ndarray:
        """Each word's log-likelihood among the donor's words as this language would say them, and its known loans."""
        adaptation, words = self.adaptations[donor], self.words
        lengths = np.concatenate([words.lengths, adaptation.sources.lengths])
        both = Sequences(words.symbols, np.concatenate([words.data, adaptation.rendered()]), offsets_of(lengths))
        weights = np.concatenate([self.traced[donor], np.full(len(adaptation.sources), _DONOR_WEIGHT)])
        return Phonotactics(both, np.zeros(len(both), int)).log_likelihoods(weights)[: len(words)]

    def sources(self) -> np.ndarray:
        """The word that holds most of each word's probability of being a loan, if one does."""
        found, likeliest = np.full(len(self.rows), -1), self.loans.argmax(0)
        for donor, (each, posteriors) in enumerate(zip(self.adaptations, self.posteriors, strict=True)):
            sources, words = each.pairs[rising := np.argsort(posteriors, kind="stable")].T
            chosen = (likeliest[words] == donor) & (posteriors[rising] > self.loans[donor, words] / 3)
            found[words[chosen]] = self.lent[donor][sources[chosen]]
        return found
