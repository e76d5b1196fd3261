"""Fit the networks that learn a language from its cognates: an ancestor from known forms, or a daughter from its words.

Usage: python scripts/fit_prediction.py DATA. It reads the `train` folders only.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from ancestor_lists import ATTESTED, Family, training_families, training_lists
from simulated_families import lexicons, simulated
from simulated_problems import problem, problem_texts
from train_network import Choices, calibration, choices, train

from urform.align import align
from urform.core.morphemes import by_morpheme
from urform.core.network import Network
from urform.core.wordlist import Wordlist
from urform.reconstruct.columns import Columns
from urform.reconstruct.comparative import by_comparison, taught_by_known
from urform.reconstruct.evidence import Evidence
from urform.reconstruct.features import MODELS
from urform.reconstruct.learning.learner import Learner, Weighed
from urform.reconstruct.model import Model
from urform.reconstruct.placing import place
from urform.reconstruct.prediction import taught_by_words, witnesses_and_answers
from urform.reconstruct.sites import Sites
from urform.reconstruct.suggestions import MOST_SUGGESTIONS

SIMULATIONS = 20


@dataclass
class HeldOutWords:
    """The evidence on some hidden words, and their true sounds."""

    weighed: Weighed
    truth: list[str]
    weight: float

    @classmethod
    def of(cls, learner: Learner, truth: list[str], weight: float) -> "HeldOutWords":
        return cls(learner.weighed(), [truth[site] for site in learner.asked], weight)

    def choices(self) -> Choices:
        texts = np.array(self.weighed.labels, object)[self.weighed.candidates]
        return choices(
            self.weighed.rows, texts == np.array(self.truth, object)[:, None], self.weight / len(self.truth) ** 0.7
        )

    def whole_words(self, network: Network) -> Choices:
        ranking = self.weighed.ranking(network)
        found, wanted = (
            np.split(np.array(each, object), ranking.starts[1:-1])
            for each in (np.array(ranking.labels, object)[ranking.candidates[:, 0]], self.truth)
        )
        right = [" ".join(a).split() == " ".join(b).split() for a, b in zip(found, wanted, strict=True)]
        return choices(ranking.word_rows(), np.array(right), self.weight / len(right) ** 0.7)


def ancestor_exams(
    family: Family, weight: float, rng: random.Random, shares: tuple[float, ...]
) -> Iterator[HeldOutWords]:
    """A share below 1 is of the forms; a whole number is a count, and twenty are those that Urform asks for."""
    sets = family.daughters.aligned_sets
    truth = Columns(family.daughters, family.tree, sets, family.ancestors).settled
    for share in shares:
        count = int(min(share if share > 1 else share * len(sets), 0.85 * len(sets)))
        chosen = rng.sample(sorted(family.ancestors), max(count, 1))
        if count == MOST_SUGGESTIONS:
            chosen = by_comparison(Evidence(family.daughters, family.tree, sets)).suggestions
        columns = Columns(family.daughters, family.tree, sets, {cogid: family.ancestors[cogid] for cogid in chosen})
        yield HeldOutWords.of(taught_by_known(Model(columns)), truth, weight)


def daughter_exams(words: Wordlist, rng: random.Random) -> Iterator[HeldOutWords]:
    """Groups of languages of several sizes, each with a few of its members as the target."""
    for size in (3, 5, 8, 12, 20):
        chosen = rng.sample(words.doculects, min(size, len(words.doculects)))
        group = by_morpheme(align(words.take(np.isin(words["DOCULECT"], chosen))))
        for target in rng.sample(range(len(chosen)), 3):
            witnesses, answers = witnesses_and_answers(group.aligned_sets, group.doculect_index, target)
            if len(witnesses) >= 30:
                order = rng.sample(range(len(witnesses)), len(witnesses))
                witnesses, answers = [witnesses[i] for i in order], [answers[i] for i in order]
                truth = place(Sites.of(witnesses, group.doculect_index, len(chosen)), dict(enumerate(answers))).texts
                cut = int(0.8 * len(witnesses))
                learner = taught_by_words(witnesses[:cut], answers[:cut], witnesses[cut:], group.doculect_index)
                yield HeldOutWords.of(learner, truth, 1.0)


def exams(data: Path) -> Iterator[HeldOutWords]:
    rng = random.Random(0)
    for family in training_families(data):
        weight = 0.7 if family.name in ATTESTED else 1.5
        yield from ancestor_exams(family, weight, rng, (rng.choice([2, 5, 10]), 20, rng.choice([0.3, 0.5]), 0.8, 0.8))
    for name in problem_texts():
        yield from ancestor_exams(problem(name, 0), 0.5, rng, (rng.choice([1, 3, 8]), rng.choice([20, 0.6])))
    sources = lexicons(data)
    for seed in range(1000, 1000 + SIMULATIONS):
        yield from ancestor_exams(simulated(sources, seed), 0.4, rng, (rng.choice([2, 5, 10, 25]), 0.8))
    for words in training_lists(data):
        yield from daughter_exams(words, rng)


def fit(taken: list[HeldOutWords]) -> dict[str, Network]:
    sounds = train([exam.choices() for exam in taken], hidden=32, members=2, steps=4000, decay=5e-4, dropout=0.03)
    words = calibration([exam.whole_words(sounds) for exam in taken])
    return {"learned_sounds": sounds, "whole_words": words}


if __name__ == "__main__":
    for name, network in fit(list(exams(Path(sys.argv[1])))).items():
        network.save(MODELS / f"{name}.npz")
