"""Fit the networks that reconstruct with no forms given, on the `train` folders and on families simulated from them.

Usage: python scripts/fit_reconstruction.py DATA. Then run `fit_prediction.py`, which builds on these.
"""

import sys
from pathlib import Path

import numpy as np
from ancestor_lists import ATTESTED, Family, plain, training_families
from simulated_families import lexicons, simulated
from train_network import Choices, calibration, choices, train

from urform.reconstruct.criteria.survey import Survey
from urform.reconstruct.criteria.weighing import Weighing
from urform.reconstruct.evidence import Evidence
from urform.reconstruct.network import Network, Rows
from urform.reconstruct.placing import place
from urform.reconstruct.sites import NOTHING

SIMULATIONS = 300
SETTINGS = {"columns": {"decay": 2e-3, "dropout": 0.1}, "sounds": {"decay": 2e-3, "dropout": 0.12}}
# What one simulated family weighs beside a real one. Simulated sound change is truer to life than simulated affixes.
SIMULATED_WEIGHTS = {"columns": 0.03, "sounds": 0.2}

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


def weighted_families(data: Path) -> list[tuple[Family, float]]:
    """Real families, whole and with fewer daughters, and simulated ones."""
    real = [(family, 0.5 if family.name in ATTESTED else 1.0) for family in training_families(data)]
    thinned = [(f.thinned(n, n), 0.4 * w) for f, w in real for n in (3, 4, 7) if n < len(f.daughters.doculects) - 1]
    sources = lexicons(data)
    return real + thinned + [(simulated(sources, seed), 1.0) for seed in range(SIMULATIONS)]


class TrainingList:
    def __init__(self, family: Family, weight: float, networks: dict[str, Network]) -> None:
        self.family = family
        self.survey = Survey(Evidence(family.daughters, family.tree, family.daughters.aligned_sets))
        self.weighing, sites = Weighing(self.survey, networks.__getitem__), self.survey.sites
        placed = place(sites, {index: family.ancestors[aligned.cogid] for index, aligned in enumerate(sites.sets)})
        number = {symbol: index for index, symbol in enumerate(sites.symbols)} | {"": NOTHING}
        self.truth = np.array([number.get(text, len(number)) for text in placed.sounds])
        self.simulated = family.name.startswith("simulated")
        self.weight = weight * len(sites) ** -0.7  # a long list has few more sound changes than a short one

    def choices(self, name: str) -> Choices:
        rows, counted = getattr(self.weighing, name), ~self.survey.tonal
        weight = self.weight * (SIMULATED_WEIGHTS[name.partition("_")[2]] if self.simulated else 1)
        if name.endswith("columns"):
            return choices(rows, self.truth != NOTHING, weight * counted)
        return choices(
            rows, self.survey.candidates == self.truth[:, None], weight * (counted & (self.truth != NOTHING))
        )

    def whole_words(self) -> Choices:
        ranking, sites = self.weighing.ranking, self.survey.sites
        found = np.split(np.array(ranking.labels, object)[ranking.candidates[:, 0]], sites.starts[1:-1])
        right = [
            plain(form) == plain(self.family.ancestors[each.cogid])
            for form, each in zip(found, sites.sets, strict=True)
        ]
        return choices(ranking.word_rows(), np.array(right), self.weight)


def fit(families: list[tuple[Family, float]]) -> dict[str, Network]:
    networks: dict[str, Network] = {}
    lessons = [TrainingList(family, weight, networks) for family, weight in families]
    for name in ("first_columns", "first_sounds", "second_columns", "second_sounds"):
        settings = SETTINGS[name.partition("_")[2]] | {"signs": signs(getattr(lessons[0].weighing, name))}
        networks[name] = train([lesson.choices(name) for lesson in lessons], **settings)
    real = [lesson for lesson in lessons if not lesson.simulated]
    networks["whole_guesses"] = calibration([lesson.whole_words() for lesson in real])
    return networks


if __name__ == "__main__":
    for name, network in fit(weighted_families(Path(sys.argv[1]))).items():
        network.save(name)
