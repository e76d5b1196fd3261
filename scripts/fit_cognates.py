"""Fit the models of the default cognate method on the training lists.

python scripts/fit_cognates.py DATA && python scripts/fit_loans.py DATA
"""

import sys
from collections import Counter
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import lightgbm
import numpy as np
from export_trees import export
from train_network import Adam
from training_lists import lists

from urform.cognates.learned.borrowing import loan_features
from urform.cognates.learned.detection import MODEL_FOLDER, THRESHOLDS
from urform.cognates.learned.features import CONTEXT_NAMES, PAIR_NAMES, WORD_NAMES
from urform.cognates.learned.lexicon import Prepared, prepare
from urform.cognates.learned.pairs import (
    ComparedPairs,
    context_features,
    damped,
    map_comparisons,
    reconsider,
    standing,
    summarise,
)
from urform.cognates.learned.words import word_features
from urform.cognates.linking import ConceptGraphs, link
from urform.cognates.methods import Similarities
from urform.core.boosting import logistic
from urform.core.morphemes import by_morpheme
from urform.core.network import Network

ROWS_PER_LIST, FOLDS = 15_000, 4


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


def balanced(samples):
    """From (family, features, labels): rows, labels, weights and lists' numbers. No family outweighs the rest."""
    random, in_family = np.random.default_rng(0), Counter(family for family, _, _ in samples)
    rows, labels, weights = [], [], []
    for family, features, truth in samples:
        chosen = random.permutation(len(truth))[:ROWS_PER_LIST]
        rows.append(features[chosen])
        labels.append(truth[chosen])
        weights.append(np.full(len(chosen), min(ROWS_PER_LIST / len(chosen), 10) ** 0.5 / in_family[family] ** 0.5))
    owners = np.repeat(np.arange(len(labels)), list(map(len, labels)))
    return np.concatenate(rows), np.concatenate(labels), np.concatenate(weights), owners


def bagged(samples, names, units=20, **settings):
    """A network for each quarter of the families that is left out, by those families; and their mean as one network."""
    values, families, without = damped(balanced(samples)[0]), sorted({family for family, _, _ in samples}), {}
    for fold in range(FOLDS):
        left_out, network = families[fold::FOLDS], Network.untrained(names, values, units, fold)
        train(network, [sample for sample in samples if sample[0] not in left_out], fold, **settings)
        without |= dict.fromkeys(left_out, network)
    return without, Network.mean([without[family] for family in families[:FOLDS]])


def train(network, samples, seed, epochs=3, decay=1e-3, batch=512):
    """Each list has an intercept of its own, which takes up how much its author lumps and is not shipped."""
    rows, labels, weights, owners = balanced(samples)
    random, habits = np.random.default_rng(seed), np.zeros(len(samples), np.float32)
    inputs, weights = network.standard(damped(rows)), weights / weights.mean() / batch
    adam = Adam([*network.weights, habits], epochs * len(rows) // batch, 0.01, decay)
    for _ in range(adam.steps):
        chosen = random.integers(len(rows), size=batch)
        scores, hidden = network.forward(inputs[chosen])
        errors = np.float32((logistic(scores + habits[owners[chosen]]) - labels[chosen]) * weights[chosen])
        adam.step(
            [*network.gradients(inputs[chosen], hidden, errors), np.bincount(owners[chosen], errors, len(habits))]
        )


def boost(samples, names, trees, depth, rising=(), falling=()):
    """The odds can only rise with the features in `rising`, and only fall with those in `falling`."""
    rows, labels, weights, _ = balanced(samples)
    settings = {
        "objective": "binary", "max_depth": depth, "num_leaves": 2**depth, "learning_rate": 0.12, "max_bin": 63,
        "min_data_in_leaf": 200, "feature_fraction": 0.5, "lambda_l2": 20, "num_threads": 1, "verbose": -1,
        "monotone_constraints": [(name in rising) - (name in falling) for name in names],
    }  # fmt: skip
    data = lightgbm.Dataset(rows, labels, weight=weights, feature_name=list(names))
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
    """Each word's features, the set that it was put in, and its features as a loan."""
    graphs, compared = first_judgement(each, pairs)
    cognacy = logistic(reconsider(graphs, compared, each.prepared, context))
    leaders = link(graphs, Similarities(each.pairs, cognacy, threshold), each.prepared.lexicon.judged)
    described = word_features(each.prepared, compared, cognacy, leaders)
    return described, leaders, loan_features(each.prepared, compared, cognacy, described)


def fit(examples, threshold):
    """The second judgement learns from first ones that had not seen the family, as a user's will not have."""
    unseen, pairs = bagged([(each.family, each.features, each.cognate) for each in examples], PAIR_NAMES)
    in_context, memberships = [], []
    for each in examples:
        graphs, compared = first_judgement(each, unseen[each.family])
        languages, concepts = each.prepared.languages, each.prepared.lexicon.concepts
        features = context_features(graphs, compared, languages, standing(compared, languages, concepts))
        in_context.append((each.family, features, each.cognate[graphs.pairs]))
    unseen_context, context = bagged(in_context, CONTEXT_NAMES, decay=3e-3)
    for each in examples:
        features, leaders, _ = described_words(each, unseen[each.family], unseen_context[each.family], threshold)
        memberships.append((each.family, features, belongs(each.sets, leaders)))
    return {"pairs": pairs, "context": context, "membership": boost(memberships, WORD_NAMES, 60, 4)}


def some_languages(words, count, random):
    return words.take(np.isin(words.doculect_index, random.permutation(len(words.doculects))[:count]))


def word_examples(training):
    """Each list with up to thirty languages, and with five and two, as many users' lists have."""
    random = np.random.default_rng(0)
    return [
        example(family, some_languages(words, size, random)) for _, family, words in training for size in (30, 5, 2)
    ]


def morpheme_examples(training):
    """Few lists are judged by morpheme. In the others, simple words of random concepts play the rest of a compound."""
    random, examples = np.random.default_rng(0), []
    for (_, family, words), size in product(training, (14, 6)):
        if "COGIDS" in words:
            morphemes = by_morpheme(some_languages(words, size, random))
            examples.append(example(family, morphemes.take(morphemes.cogids > 0)))
            continue
        simple = some_languages(words.take(["+" not in tokens for tokens in words["TOKENS"]]), size, random)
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
        for name, model in fit(examples(training), THRESHOLDS[unit]).items():
            model.save(MODEL_FOLDER / f"{unit}_{name}.npz")
