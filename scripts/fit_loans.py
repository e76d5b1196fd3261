"""Fit the logistic regression that flags loans, after `fit_cognates.py`.

    python scripts/fit_loans.py DATA

Few lists mark loans, so more are planted in every list: from its other languages, and from another family.
"""

import sys
from pathlib import Path

import numpy as np
from fit_cognates import described_words, example, some_languages
from sklearn.linear_model import LogisticRegression
from training_lists import lists

from urform.cognates.learned.borrowing import NAMES
from urform.cognates.learned.detection import MODEL_FOLDER, THRESHOLDS
from urform.cognates.learned.features import CONTEXT_NAMES, PAIR_NAMES
from urform.core.network import Network, load_network
from urform.core.sequences import groups_of
from urform.sounds import feature_distances

FROM_WITHIN, FROM_OUTSIDE, WEIGHT_OF_PLANTED = 0.01, 0.03, 0.1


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


def loan_sample(words):
    """Each word's features, whether it is borrowed, and its set."""
    each, pairs = example("", words), load_network(MODEL_FOLDER / "words_pairs.npz", PAIR_NAMES)
    context = load_network(MODEL_FOLDER / "words_context.npz", CONTEXT_NAMES)
    _, leaders, features = described_words(each, pairs, context, THRESHOLDS["words"])
    return features, (np.array(words["BORROWED"]) == "1")[each.prepared.rows], leaders


def loan_samples(training):
    """Each with its family and its weight."""
    random, samples = np.random.default_rng(0), []
    for _, family, words in training:
        if words.get("BORROWED").count("1") > 10:
            samples.append((family, 1.0, *loan_sample(words)[:2]))
        native = some_languages(words.take([cell != "1" for cell in words.get("BORROWED")]), 30, random)
        others = [other for _, own, other in training if own != family]
        both = planted(planted(native, random, FROM_WITHIN), random, FROM_OUTSIDE, others[random.integers(len(others))])
        samples.append((family, WEIGHT_OF_PLANTED, *loan_sample(both)[:2]))
    return samples


def regress_loans(samples):
    _, weights, features, labels = zip(*samples, strict=True)
    rows, sizes = np.concatenate(features), list(map(len, labels))
    model, weights = Network.untrained(NAMES, rows, 0, 0), np.repeat(np.divide(weights, sizes), sizes)
    fitted = LogisticRegression(C=30).fit(model.standard(rows), np.concatenate(labels), sample_weight=weights)
    model.direct[:], model.bias[:] = fitted.coef_[0], fitted.intercept_
    return model


if __name__ == "__main__":
    regress_loans(loan_samples(list(lists(Path(sys.argv[1]))))).save(MODEL_FOLDER / "loans.npz")
