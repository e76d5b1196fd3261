"""Fit the boosted trees of the default cognate method on the training lists.

python scripts/fit_cognates.py DATA && python scripts/fit_loans.py DATA
"""

import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np
from export_trees import export
from training_lists import lists

from urform.cognates.learned.detection import MODEL_FOLDER, THRESHOLDS
from urform.cognates.learned.features import CONTEXT_NAMES, PAIR_NAMES, WORD_NAMES
from urform.cognates.learned.lexicon import Prepared, prepare
from urform.cognates.learned.pairs import (
    ComparedPairs,
    context_features,
    map_comparisons,
    reconsider,
    summarise,
)
from urform.cognates.learned.words import word_features
from urform.cognates.linking import ConceptGraphs, link
from urform.cognates.methods import Similarities
from urform.core.boosting import logistic
from urform.core.morphemes import by_morpheme

ROWS_PER_LIST = 15_000


@dataclass
class Example:
    family: str
    prepared: Prepared
    pairs: np.ndarray
    features: np.ndarray
    sets: np.ndarray

    @property
    def cognate(self):
        return self.sets[self.pairs[:, 0]] == self.sets[self.pairs[:, 1]]


def example(family, words) -> Example:
    prepared = prepare(words.without_columns("COGID"))
    pairs, features = map(np.concatenate, zip(*map_comparisons(prepared, lambda *batch: batch), strict=True))
    sets = np.unique(words.cogids * len(words.concepts) + words.concept_index, return_inverse=True)[1]
    return Example(family, prepared, pairs, features, sets[prepared.rows])


def boost(samples, names, trees, depth):
    """Fit on (family, features, labels), so that no long list, or family with many lists, outweighs the rest."""
    random, in_family = np.random.default_rng(0), Counter(family for family, _, _ in samples)
    rows, labels, weights = [], [], []
    for family, features, truth in samples:
        chosen = random.permutation(len(truth))[:ROWS_PER_LIST]
        rows.append(features[chosen])
        labels.append(truth[chosen])
        weights.append(np.full(len(chosen), min(ROWS_PER_LIST / len(chosen), 10) ** 0.5 / in_family[family] ** 0.5))
    settings = {
        "objective": "binary", "max_depth": depth, "num_leaves": 2**depth, "learning_rate": 0.12, "max_bin": 63,
        "min_data_in_leaf": 200, "feature_fraction": 0.5, "lambda_l2": 20, "num_threads": 1, "verbose": -1,
    }  # fmt: skip
    data = lightgbm.Dataset(
        np.concatenate(rows), np.concatenate(labels), weight=np.concatenate(weights), feature_name=list(names)
    )
    return export(lightgbm.train(settings, data, trees))


def belongs(sets, leaders):
    """Whether each word is cognate with at least half of the others in its set or, if it stands alone, with none."""
    _, both, agreeing = np.unique(sets * len(sets) + leaders, return_inverse=True, return_counts=True)
    others = np.bincount(leaders)[leaders] - 1
    return np.where(others > 0, 2 * (agreeing[both] - 1) >= others, np.bincount(sets)[sets] == 1)


def first_judgement(each, pairs):
    graphs = ConceptGraphs.of(each.prepared.lexicon.concepts, each.pairs)
    return graphs, ComparedPairs(each.pairs, summarise(each.features, pairs))


def described_words(each, pairs, context, threshold):
    """Each word's features, and the set that it was put in."""
    graphs, compared = first_judgement(each, pairs)
    cognacy = logistic(reconsider(graphs, compared, each.prepared.languages, context))
    leaders = link(graphs, Similarities(each.pairs, cognacy, threshold), each.prepared.lexicon.judged)
    return word_features(each.prepared, compared, cognacy, leaders), leaders


def fit(examples, threshold):
    pairs = boost([(each.family, each.features, each.cognate) for each in examples], PAIR_NAMES, 120, 6)
    in_context, memberships = [], []
    for each in examples:
        graphs, compared = first_judgement(each, pairs)
        features = context_features(graphs, compared, each.prepared.languages)
        in_context.append((each.family, features, each.cognate[graphs.pairs]))
    context = boost(in_context, CONTEXT_NAMES, 60, 5)
    for each in examples:
        features, leaders = described_words(each, pairs, context, threshold)
        memberships.append((each.family, features, belongs(each.sets, leaders)))
    return {"pairs": pairs, "context": context, "membership": boost(memberships, WORD_NAMES, 60, 4)}


def some_languages(words, count, random):
    return words.take(np.isin(words.doculect_index, random.permutation(len(words.doculects))[:count]))


def word_examples(training):
    """Each list whole, and cut down to two and to five languages, as many users' lists are."""
    random = np.random.default_rng(0)
    return [
        example(family, some_languages(words, size, random)) for _, family, words in training for size in (999, 5, 2)
    ]


def morpheme_examples(training):
    """Few lists are judged by morpheme. In the others, simple words of random concepts play the rest of a compound."""
    random, examples = np.random.default_rng(0), []
    for _, family, words in training:
        if "COGIDS" in words:
            morphemes = by_morpheme(words)
            examples.append(example(family, morphemes.take(morphemes.cogids > 0)))
            continue
        simple = some_languages(words.take(["+" not in tokens for tokens in words["TOKENS"]]), 20, random)
        own, count = simple.concept_index, len(simple.concepts)
        rows, concepts = [np.arange(len(simple))], [own]
        for _ in range(3):
            rows.append(np.flatnonzero(random.random(len(simple)) < random.beta(0.4, 1.6, count)[own]))
            concepts.append(random.permutation(count)[own[rows[-1]]])
        examples.append(
            example(family, simple.take(np.concatenate(rows)).with_columns(CONCEPT=np.concatenate(concepts)))
        )
    return examples


if __name__ == "__main__":
    training = list(lists(Path(sys.argv[1])))
    for unit, examples in (("words", word_examples), ("morphemes", morpheme_examples)):
        for name, trees in fit(examples(training), THRESHOLDS[unit]).items():
            trees.save(MODEL_FOLDER / f"{unit}_{name}.npz")
