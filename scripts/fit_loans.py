"""Fit the boosted trees that flag loans, after `fit_cognates.py`.

    python scripts/fit_loans.py DATA

Few lists mark loans, and most of those come from outside the list, where nothing can show them. So loans between the
languages of each list are planted beside the marked ones.
"""

import sys
from pathlib import Path

import numpy as np
from fit_cognates import boost, described_words, example
from training_lists import lists

from urform.cognates.learned.detection import MODEL_FOLDER, THRESHOLDS, Models
from urform.cognates.learned.features import WORD_NAMES
from urform.core.sequences import groups_of
from urform.sounds import feature_distances

PLANTED_SHARE = 0.04


def planted(words, random):
    """Replace some words by another language's word for the concept, in the nearest sounds that the borrower has."""
    tokens, language, by_concept = words.tokens, words.doculect_index, groups_of(words.concept_index)
    lacks = np.ones((len(words.doculects), len(tokens.symbols)))
    lacks[language[tokens.owners], tokens.data] = 0
    distances, cells, borrowed = feature_distances(tokens.symbols), list(words["TOKENS"]), list(words.get("BORROWED"))
    for row in np.flatnonzero(random.random(len(words)) < PLANTED_SHARE):
        source = random.choice(by_concept[words.concept_index[row]])
        loan = " ".join(tokens.symbols[s] for s in (distances[tokens[source]] + 9 * lacks[language[row]]).argmin(1))
        if language[source] != language[row] and loan != cells[row]:
            cells[row], borrowed[row] = loan, "1"
    return words.with_columns(TOKENS=cells, BORROWED=borrowed)


def loan_sample(family, words):
    each = example(family, words)
    models = Models.shipped("words")
    features, _ = described_words(each, models.pairs, models.context, THRESHOLDS["words"])
    return family, features, (np.array(words["BORROWED"]) == "1")[each.prepared.rows]


def boost_loans(samples):
    return boost(samples, WORD_NAMES, 80, 4)


if __name__ == "__main__":
    random = np.random.default_rng(0)
    samples = [loan_sample(family, planted(words, random)) for _, family, words in lists(Path(sys.argv[1]))]
    boost_loans(samples).save(MODEL_FOLDER / "loans.npz")
