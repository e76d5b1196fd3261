"""Fit `dictionary/calibration.json` on word lists with expert cognates, recast as dictionaries.

Usage: python scripts/fit_dictionary.py DATA/cognates/train

The lists and their authors are those of DATA/cognates/SOURCES.tsv. The Polynesian list is left out, because its words
are also in the Polynesian dictionary on which the method is scored.
"""

import json
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

import urform
from urform.dictionary import evidence, kondrak
from urform.dictionary.lexicon import lexicons, side_by_side

LANGUAGES_PER_LIST, MOST_CONCEPTS = 4, 200
random = np.random.default_rng(0)


def as_dictionary(words):
    """A few languages, with each form once. A third of the glosses lose their meaning, and a third gain a word."""
    words = words.take((words.cogids > 0) & (words.concept_index < MOST_CONCEPTS))
    chosen = random.choice(len(words.doculects), LANGUAGES_PER_LIST, replace=False)
    words = words.take(np.isin(words.doculect_index, chosen))
    keys = list(zip(words["DOCULECT"], words["TOKENS"], strict=True))
    words = words.take([row for row, key in enumerate(keys) if keys.count(key) == 1])

    def blurred(concept):
        noise = "".join(random.choice(list("bdfgklmnprt"), 6))
        return random.choice([concept, f"{concept} {noise}", noise])

    return words.without_columns("COGID").with_columns(GLOSS=map(blurred, words["CONCEPT"])), words.cogids


def language_pairs(folder):
    for path in sorted(folder.glob("*.tsv")):
        if ".languages" not in path.name and "polynesian" not in path.name:
            words, gold = as_dictionary(urform.read(path))
            for first, second in combinations(lexicons(words), 2):
                yield first, second, gold[first.rows][:, None] == gold[second.rows]


def sound_weights(comparisons):
    """A logistic regression of cognates against all other pairs, weighted equally, gives the likelihood ratio."""
    rows, labels, weights = [], [], []
    for first, second, cognate in comparisons:
        pairs = np.ascontiguousarray(np.indices(cognate.shape).reshape(2, -1).T)
        model = evidence.learn(first, second)[-1]
        features, _ = evidence.sound_features(first, second, side_by_side(first, second), pairs, model)
        cognate = cognate.ravel()
        chance = np.where(cognate | (features[:, 0] > 2), 1, 0.03)
        kept = random.random(len(pairs)) < chance
        rows.append(features[kept]), labels.append(cognate[kept]), weights.append(1 / chance[kept])
    rows, labels, weights = map(np.concatenate, (rows, labels, weights))
    fitted = LogisticRegression(C=1e3, solver="newton-cholesky").fit(rows[:, :-1], labels, weights)
    prior = np.log(weights[labels].sum() / weights[~labels].sum())
    return [*fitted.coef_[0], fitted.intercept_[0] - prior]


def kondrak_settings(comparisons):
    """The weights, in tenths, and the threshold with the best F over word pairs."""
    scores = np.concatenate([kondrak.scored_pairs(first, second)[1] for first, second, _ in comparisons])
    cognate = np.concatenate([cognate.ravel() for _, _, cognate in comparisons])
    total, hopeful = cognate.sum(), scores.sum(1) > 0.8
    scores, cognate, tried = scores[hopeful], cognate[hopeful], []
    for first, second in combinations(range(1, 10), 2):
        weights = np.diff([0, first, second, 10]) / 10
        combined = scores @ weights
        for threshold in np.arange(0.3, 0.8, 0.02):
            found = combined > threshold
            tried.append((2 * (found & cognate).sum() / (found.sum() + total), weights.tolist(), threshold))
    return max(tried)[1:]


if __name__ == "__main__":
    comparisons = list(language_pairs(Path(sys.argv[1])))
    weights, threshold = kondrak_settings(comparisons)
    fitted = {"sound_weights": sound_weights(comparisons), "kondrak_weights": weights, "kondrak_threshold": threshold}
    text = json.dumps({name: np.round(value, 3).tolist() for name, value in fitted.items()})
    evidence.CALIBRATION_FILE.write_text(text + "\n", encoding="utf-8")
    print(text)
