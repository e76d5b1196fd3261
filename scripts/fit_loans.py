"""Fit the boosted trees that flag loans, after `fit_cognates.py`.

    python scripts/fit_loans.py DATA

Few lists mark loans, so more are planted in every list: from its other languages, and from another family.
"""

import sys
from pathlib import Path

import numpy as np
from fit_cognates import boost, described_words, example, some_languages
from training_lists import lists

from urform.cognates.learned.detection import MODEL_FOLDER, THRESHOLDS, Models
from urform.cognates.learned.features import WORD_NAMES
from urform.core.sequences import groups_of
from urform.sounds import feature_distances

FROM_WITHIN, FROM_OUTSIDE, WEIGHT_OF_MARKED = 0.01, 0.03, 4


def planted(words, random, share, lender=None):
    """Replace some words by loans, in the nearest sounds that the borrower has.

    They are another language's word for the concept or, with a `lender`, one of two words drawn from that list.
    """
    tokens, language, concept = words.tokens, words.doculect_index, words.concept_index
    forms, choices = words["TOKENS"], groups_of(concept)
    if lender is not None:
        forms, choices = lender["TOKENS"], random.integers(len(lender), size=(len(choices), 2))
    symbols = sorted({*tokens.symbols, *" ".join(forms).split()})
    lacks = np.ones((len(words.doculects), len(symbols)))
    lacks[language[tokens.owners], np.searchsorted(symbols, tokens.symbols)[tokens.data]] = 0
    distances, cells, borrowed = feature_distances(symbols), list(words["TOKENS"]), list(words.get("BORROWED"))
    # Some languages borrow far more than others, and so do some concepts: above all those whose words change often.
    sets = np.unique(words.cogids, return_inverse=True)[1]
    diversity = np.bincount(concept, 1 / np.bincount(sets)[sets])
    by_language, by_concept = (random.gamma(0.7, 1 / 0.7, size) for size in (len(lacks), len(diversity)))
    chances = share * by_language[language] * (by_concept * diversity / diversity.mean())[concept]
    for row in np.flatnonzero(random.random(len(words)) < chances):
        source = random.choice(choices[concept[row]])
        sounds = np.searchsorted(symbols, [token for token in forms[source].split() if token not in "+_"])
        adapts = random.random((len(sounds), 1)) < 0.95
        loan = " ".join(symbols[s] for s in (distances[sounds] + 9 * adapts * lacks[language[row]]).argmin(1))
        if loan not in ("", cells[row]) and (lender is not None or language[source] != language[row]):
            cells[row], borrowed[row] = loan, "1"
    return words.with_columns(TOKENS=cells, BORROWED=borrowed)


def loan_sample(family, words):
    """The family, each word's features, whether it is borrowed, and its language."""
    each = example(family, words)
    models = Models.shipped("words")
    features, _ = described_words(each, models.pairs, models.context, THRESHOLDS["words"])
    return family, features, (np.array(words["BORROWED"]) == "1")[each.prepared.rows], each.prepared.languages


def loan_samples(training):
    random, samples = np.random.default_rng(0), []
    for _, family, words in training:
        if words.get("BORROWED").count("1") > 10:
            samples += [
                (f"{family} {copy}", *own[1:3])
                for own in [loan_sample(family, words)]
                for copy in range(WEIGHT_OF_MARKED)
            ]
        native = some_languages(words.take([cell != "1" for cell in words.get("BORROWED")]), 30, random)
        others = [other for _, own, other in training if own != family]
        within = planted(native, random, FROM_WITHIN)
        samples.append(
            loan_sample(family, planted(within, random, FROM_OUTSIDE, others[random.integers(len(others))]))[:3]
        )
    return samples


def boost_loans(samples):
    return boost(samples, WORD_NAMES, 80, 3)


if __name__ == "__main__":
    boost_loans(loan_samples(list(lists(Path(sys.argv[1]))))).save(MODEL_FOLDER / "loans.npz")
