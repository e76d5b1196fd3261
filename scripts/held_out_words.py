"""Hidden words of the `train` folders, on which the learner is fitted: an ancestor's, or a daughter's."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from ancestor_lists import ATTESTED, Family, family_of, fold_of, training_families, training_lists
from simulated_families import lexicons, simulated
from simulated_problems import problem, problem_texts
from train_network import Choices, calibration, choices, train

from urform.align import align
from urform.core.morphemes import by_morpheme
from urform.core.network import Network
from urform.core.wordlist import Wordlist
from urform.reconstruct.columns import Columns
from urform.reconstruct.comparative import taught_by_known
from urform.reconstruct.learning.learner import Learner, Weighed
from urform.reconstruct.model import Model
from urform.reconstruct.placing import place
from urform.reconstruct.prediction import taught_by_words, witnesses_and_answers
from urform.reconstruct.sites import Sites
from urform.reconstruct.suggestions import MOST_SUGGESTIONS, suggested_sets

SIMULATIONS = 20
SETTINGS = {"hidden": 40, "steps": 5000, "decay": 4e-4, "dropout": 0.03}


@dataclass
class HeldOutWords:
    """The evidence on some hidden words, and their true sounds."""

    weighed: Weighed
    truth: list[str]
    weight: float
    fold: int

    @classmethod
    def of(cls, learner: Learner, truth: list[str], weight: float, fold: int) -> "HeldOutWords":
        return cls(learner.weighed(), [truth[site] for site in learner.asked], weight, fold)

    def choices(self) -> Choices:
        texts = np.array(self.weighed.labels, object)[self.weighed.candidates]
        return choices(
            self.weighed.rows, texts == np.array(self.truth, object)[:, None], self.weight / len(self.truth) ** 0.7
        )

    def whole_words(self, networks: list[Network]) -> Choices:
        ranking = self.weighed.ranking(networks[self.fold])
        found, wanted = (
            np.split(np.array(each, object), ranking.starts[1:-1])
            for each in (np.array(ranking.labels, object)[ranking.candidates[:, 0]], self.truth)
        )
        right = [" ".join(a).split() == " ".join(b).split() for a, b in zip(found, wanted, strict=True)]
        return choices(ranking.word_rows(), np.array(right), self.weight / len(right) ** 0.7)


def ancestor_exams(
    family: Family, weight: float, rng: random.Random, shares: tuple[float, ...], networks: dict[str, list[Network]]
) -> Iterator[HeldOutWords]:
    """A share below 1 is of the forms; a whole number is a count, and twenty are those that Urform asks for."""

    def model(known: Iterable[int]) -> Model:
        columns = Columns(family.daughters, family.tree, sets, {cogid: family.ancestors[cogid] for cogid in known})
        return Model(columns, lambda name, _: networks[name][family.fold])

    sets = family.daughters.aligned_sets
    truth = model(family.ancestors).columns.settled
    for share in shares:
        count = int(min(share if share > 1 else share * len(sets), 0.85 * len(sets)))
        chosen = rng.sample(sorted(family.ancestors), max(count, 1))
        if share == MOST_SUGGESTIONS:
            unaided = model(())
            chosen = suggested_sets(unaided.columns, np.ones(len(sets), bool), unaided.probabilities.max(1))
        yield HeldOutWords.of(taught_by_known(model(chosen)), truth, weight, family.fold)


def with_daughter_as_ancestor(family: Family, rng: random.Random) -> Family:
    """A daughter differs from the guess in ways of its own, as another linguist's reconstruction would."""
    words = family.daughters
    name = rng.choices(words.doculects, np.bincount(words.doculect_index) ** 2)[0]
    own, others = words.take(words.rows_of(name)), words.take(~words.rows_of(name)).without_columns("ALIGNMENT")
    forms = {cogid: tuple(own["TOKENS"][rows[0]].split()) for cogid, rows in own.cognate_sets().items()}
    return family_of(family.name, others, family.tree, forms)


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
                yield HeldOutWords.of(learner, truth, 1.0, fold_of(Path(words.source).stem))


def exams(data: Path, networks: dict[str, list[Network]]) -> Iterator[HeldOutWords]:
    rng = random.Random(0)
    for family in training_families(data):
        shares = rng.choice([2, 5]), 10, 20, rng.choice([0.3, 0.5]), 0.8, 0.8, 0.8
        yield from ancestor_exams(family, 0.7 if family.name in ATTESTED else 1.5, rng, shares, networks)
        if len(family.daughters.doculects) > 6:
            yield from ancestor_exams(family.thinned(4, 1), 1.0, rng, (20, 0.8), networks)
        if len(family.daughters.doculects) > 3:
            yield from ancestor_exams(with_daughter_as_ancestor(family, rng), 0.5, rng, (20, 0.8), networks)
    for name in problem_texts():
        shares = rng.choice([1, 2, 4]), 10, rng.choice([20, 0.6])
        yield from ancestor_exams(problem(name, 0), 1.0, rng, shares, networks)
    sources = lexicons(data)
    for seed in range(1000, 1000 + SIMULATIONS):
        yield from ancestor_exams(simulated(sources, seed), 0.4, rng, (rng.choice([2, 5, 10, 25]), 0.8), networks)
    for words in training_lists(data):
        yield from daughter_exams(words, rng)


def fit_learner(taken: list[HeldOutWords], networks: dict[str, list[Network]]) -> None:
    sounds = train([exam.choices() for exam in taken], [exam.fold for exam in taken], **SETTINGS)
    networks["learned_sounds"], networks["whole_words"] = sounds, [calibration([e.whole_words(sounds) for e in taken])]
