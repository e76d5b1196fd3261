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

import urform
from urform.dictionary import evidence, kondrak
from urform.dictionary.lexicon import lexicons, side_by_side
from urform.dictionary.matching import probabilities

LANGUAGES_PER_LIST, MOST_CONCEPTS, STEPS = 4, 200, 6
UNCALIBRATED = [1, -0.5, 0, 0, 0]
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


def families(folder):
    """For each list, each two of its dictionaries with the matrix of their cognates."""
    for path in sorted(folder.glob("*.tsv")):
        if ".languages" not in path.name and "polynesian" not in path.name:
            words, gold = as_dictionary(urform.read(path))
            yield [(a, b, gold[a.rows][:, None] == gold[b.rows]) for a, b in combinations(lexicons(words), 2)]


def refitted(lists):
    """One step of Newton's method on the log loss of the pairs' final probabilities."""
    features, found, cognate = [], [], []
    for family in lists:
        comparisons = []
        for first, second, gold in family:
            learned = evidence.learn(first, second)
            comparisons.append(learned.packed())
            pairs = comparisons[-1][1:, :2].astype(int, order="C")
            features.append(
                evidence.sound_features(first, second, side_by_side(first, second), pairs, learned.model)[0]
            )
            cognate.append(gold[tuple(pairs.T)])
        found.append(probabilities(comparisons))
    features, found, cognate = map(np.concatenate, (features, found, cognate))
    curvature = features.T @ (features * (found * (1 - found))[:, None])
    return evidence.calibration().sound_weights + np.linalg.solve(curvature, features.T @ (cognate - found))


def save(**fitted):
    text = json.dumps({name: np.round(value, 3).tolist() for name, value in fitted.items()})
    evidence.CALIBRATION_FILE.write_text(text + "\n", encoding="utf-8")
    evidence.calibration.cache_clear()
    print(text)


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
    lists = list(families(Path(sys.argv[1])))
    weights, threshold = kondrak_settings([comparison for family in lists for comparison in family])
    save(sound_weights=UNCALIBRATED, kondrak_weights=weights, kondrak_threshold=threshold)
    for _ in range(STEPS):
        save(sound_weights=refitted(lists), kondrak_weights=weights, kondrak_threshold=threshold)
