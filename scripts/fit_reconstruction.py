"""Fit the networks of reconstruction and prediction, on the `train` folders and on families simulated from them.

Usage: python scripts/fit_reconstruction.py DATA

Each shipped network is the mean of `FOLDS`, which each leave out a share of the families. A later network is fitted on
the output of the earlier ones that did not see that family, so it learns how far they can be trusted on a new one.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from ancestor_lists import ATTESTED, Family, plain, training_families
from held_out_words import exams, fit_learner
from rapidfuzz.distance import Levenshtein
from simulated_families import lexicons, simulated, simulated_problem
from simulated_problems import problem, problem_texts
from train_network import Choices, calibration, choices, train

from urform.core.network import Network
from urform.laws.model import identity
from urform.reconstruct.columns import Columns
from urform.reconstruct.comparative import final_ranking
from urform.reconstruct.features import MODELS, Rows
from urform.reconstruct.model import Model
from urform.reconstruct.placing import place
from urform.reconstruct.ranking import Ranking
from urform.reconstruct.sites import JOINT, NOTHING
from urform.sounds.prosody import unstressed

SIMULATED_FAMILIES, SIMULATED_PROBLEMS, VERSIONS = 80, 160, 3
# What a list of each kind weighs in fitting the columns, and the sounds. Simulated affixes are not true to life.
WEIGHTS = {
    "real": (1.0, 1.0), "attested": (0.5, 0.5), "thinned": (0.4, 0.4),
    "problem": (0.25, 0.35), "simulated problem": (0.08, 0.15), "simulated": (0.04, 0.12),
}  # fmt: skip
SETTINGS = {"decay": 3e-3, "dropout": 0.1, "steps": 2000}

# A criterion may only count in the direction that a linguist would give it, which is upward but for these features.
AGAINST = {
    "marks", "swollen", "before", "after", "absorbs", "clash", "unexplained", "second unexplained", "run of gaps",
    "outside the root", "common prefix", "recurrent prefix", "common suffix", "recurrent suffix", "repeats",
    "automatic", "longer than most", "length",
}  # fmt: skip
EITHER_WAY = {
    "long", "sounds before", "sounds after", "gaps at the edge before", "gaps at the edge after", "pattern size",
    "recurs", "pattern agrees", "keepers lose it too", "reflex against gaps",
}  # fmt: skip


def signs(rows: Rows) -> np.ndarray:
    named = zip(rows.criteria, rows.names, strict=True)
    return np.array([-1 if name in AGAINST else int(bool(why) and name not in EITHER_WAY) for why, name in named])


def training_material(data: Path) -> Iterator[tuple[Family, str]]:
    """Each list with its kind."""
    for family in training_families(data):
        yield family, "attested" if family.name in ATTESTED else "real"
        if len(family.daughters.doculects) > 6:
            yield family.thinned(4, 0), "thinned"
    yield from ((problem(name, seed), "problem") for seed in range(VERSIONS) for name in problem_texts())
    yield from ((simulated_problem(seed), "simulated problem") for seed in range(SIMULATED_PROBLEMS))
    sources = lexicons(data)
    yield from ((simulated(sources, seed), "simulated") for seed in range(SIMULATED_FAMILIES))


class TrainingList:
    def __init__(self, family: Family, kind: str, networks: dict[str, list[Network]]) -> None:
        self.family, self.kind, sets = family, kind, family.daughters.aligned_sets
        self.columns = Columns(family.daughters, family.tree, sets)
        self.model, sites = Model(self.columns, lambda name, _: networks[name][family.fold]), self.columns.sites
        placed = place(sites, {at: list(map(unstressed, family.ancestors[own.cogid])) for at, own in enumerate(sets)})
        number = {identity(symbol): index for index, symbol in enumerate(sites.symbols)} | {"": NOTHING}
        self.truth = np.array(
            [
                number.get(identity(whole.replace(" ", JOINT)), number.get(identity(single), len(number)))
                for whole, single in zip(placed.texts, placed.sounds, strict=True)
            ]
        )
        self.size = len(sites) ** -0.7  # a long list has few more sound changes than a short one

    def choices(self, name: str) -> Choices:
        rows, counted = getattr(self.model, name), ~self.columns.tonal
        weight = self.size * WEIGHTS[self.kind][name.endswith("sounds")]
        if name.endswith("columns"):
            return choices(rows, self.truth != NOTHING, weight * counted)
        right = self.columns.candidates == self.truth[:, None]
        return choices(rows, right, weight * (counted & (self.truth != NOTHING)))

    def edits(self, ranking: Ranking) -> np.ndarray:
        """Of each form from the experts'."""
        found = np.split(np.array(ranking.labels, object)[ranking.candidates[:, 0]], ranking.starts[1:-1])
        forms = (" ".join(own).replace(JOINT, " ").split() for own in found)
        wanted = (self.family.ancestors[aligned.cogid] for aligned in self.columns.sets)
        return np.array([Levenshtein.distance(plain(a), plain(b)) for a, b in zip(forms, wanted, strict=True)])

    def whole_words(self) -> Choices:
        ranking = final_ranking(self.model, np.ones(len(self.truth), bool))
        return choices(ranking.word_rows(), self.edits(ranking) == 0, self.size * WEIGHTS[self.kind][0])


def fit_guesses(material: Iterable[tuple[Family, str]], networks: dict[str, list[Network]]) -> list[TrainingList]:
    """Add the networks that reconstruct with no forms given."""
    lists = [TrainingList(family, kind, networks) for family, kind in material]
    for name in ("first_columns", "first_sounds", "second_columns", "second_sounds"):
        parts, folds = [each.choices(name) for each in lists], [each.family.fold for each in lists]
        networks[name] = train(parts, folds, **SETTINGS, signs=signs(getattr(lists[0].model, name)))
    networks["whole_guesses"] = [calibration([each.whole_words() for each in lists if "simulated" not in each.kind])]
    return lists


if __name__ == "__main__":
    data, fitted = Path(sys.argv[1]), {}
    fit_guesses(training_material(data), fitted)
    fit_learner(list(exams(data, fitted)), fitted)
    for name, members in fitted.items():
        Network.mean(members).save(MODELS / f"{name}.npz")
