"""Fit the boosted trees of the default cognate method on the training lists.

python scripts/fit_cognates.py DATA
"""

import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np
from export_trees import export
from training_lists import lists

from urform.cognates.learned.detection import MODEL_FOLDER, THRESHOLD, Models
from urform.cognates.learned.lexicon import Prepared, prepare
from urform.cognates.learned.pairs import (
    ComparedPairs,
    context_features,
    logistic,
    map_comparisons,
    reconsider,
    summarise,
)
from urform.cognates.learned.words import word_features
from urform.cognates.linking import ConceptGraphs, link
from urform.cognates.methods import Similarities

ROWS_PER_LIST = 15_000


@dataclass
class Example:
    family: str
    prepared: Prepared
    pairs: np.ndarray
    features: np.ndarray
    sets: np.ndarray
    borrowed: np.ndarray | None

    @property
    def cognate(self):
        return self.sets[self.pairs[:, 0]] == self.sets[self.pairs[:, 1]]


def example(family, words) -> Example:
    prepared = prepare(words.without_columns("COGID"))
    pairs, features = map(np.concatenate, zip(*map_comparisons(prepared, lambda *batch: batch), strict=True))
    sets = np.unique(words.cogids * len(words.concepts) + words.concept_index, return_inverse=True)[1]
    borrowed = (np.array(words["BORROWED"]) == "1")[prepared.rows] if "BORROWED" in words else None
    return Example(family, prepared, pairs, features, sets[prepared.rows], borrowed)


def boost(samples, trees, depth):
    """Fit on (family, features, labels), so that neither a long list nor a family with many lists outweighs the rest."""
    random, in_family = np.random.default_rng(0), Counter(family for family, _, _ in samples)
    rows, labels, weights = [], [], []
    for family, features, truth in samples:
        chosen = random.permutation(len(truth))[:ROWS_PER_LIST]
        rows.append(features[chosen])
        labels.append(truth[chosen])
        weights.append(np.full(len(chosen), (ROWS_PER_LIST / len(chosen) / in_family[family]) ** 0.5))
    settings = {
        "objective": "binary", "max_depth": depth, "num_leaves": 2**depth, "learning_rate": 0.12, "max_bin": 63,
        "min_data_in_leaf": 200, "feature_fraction": 0.5, "lambda_l2": 20, "num_threads": 1, "verbose": -1,
    }  # fmt: skip
    data = lightgbm.Dataset(np.concatenate(rows), np.concatenate(labels), weight=np.concatenate(weights))
    return export(lightgbm.train(settings, data, trees))


def belongs(sets, leaders):
    """Whether each word is cognate with at least half of the others in its set or, if it stands alone, with none."""
    _, both, agreeing = np.unique(sets * len(sets) + leaders, return_inverse=True, return_counts=True)
    others = np.bincount(leaders)[leaders] - 1
    return np.where(others > 0, 2 * (agreeing[both] - 1) >= others, np.bincount(sets)[sets] == 1)


def fit(examples) -> Models:
    pairs = boost([(each.family, each.features, each.cognate) for each in examples], 120, 6)
    compared = [ComparedPairs(each.pairs, summarise(each.features, pairs)) for each in examples]
    graphs = [ConceptGraphs.of(each.prepared.lexicon.concepts, each.pairs) for each in examples]
    stages = list(zip(examples, compared, graphs, strict=True))
    context = boost(
        [(e.family, context_features(g, c, e.prepared.languages), e.cognate[g.pairs]) for e, c, g in stages], 60, 5
    )
    memberships, loans = [], []
    for each, summaries, graph in stages:
        cognacy = logistic(reconsider(graph, summaries, each.prepared.languages, context))
        leaders = link(graph, Similarities(each.pairs, cognacy, THRESHOLD), each.prepared.lexicon.judged)
        features = word_features(each.prepared, summaries, cognacy, leaders)
        memberships.append((each.family, features, belongs(each.sets, leaders)))
        if each.borrowed is not None:
            loans.append((each.family, features, each.borrowed))
    return Models(pairs, context, boost(memberships, 60, 4), boost(loans, 50, 3))


if __name__ == "__main__":
    models = fit([example(family, words) for _, family, words in lists(Path(sys.argv[1]))])
    for name, trees in vars(models).items():
        trees.save(MODEL_FOLDER / f"{name}.npz")
