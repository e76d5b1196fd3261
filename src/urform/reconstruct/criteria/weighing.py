"""Reconstruction with no forms given: a first guess at each column, then a second in the light of the whole."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from urform.core.boosting import logistic
from urform.reconstruct.arrays import in_slots, normalised
from urform.reconstruct.criteria.column_features import column_features, second_column_features
from urform.reconstruct.criteria.contrasts import Contrasts
from urform.reconstruct.criteria.sound_features import second_sound_features, sound_features
from urform.reconstruct.criteria.survey import Survey
from urform.reconstruct.network import Network, Rows, load_network
from urform.reconstruct.ranking import Ranking, best_first
from urform.reconstruct.sites import NOTHING

_FOR_CONTRAST = 6.0  # in log odds


@dataclass(frozen=True, eq=False)
class Weighing:
    """Each step is a property, so that the script that fits a network can stop at the rows which it is to weigh."""

    survey: Survey
    network: Callable[[str], Network] = load_network

    @cached_property
    def first_columns(self) -> Rows:
        return Rows.of(column_features(self.survey), np.ones(len(self.survey.sites), bool))

    @cached_property
    def first_sounds(self) -> Rows:
        return Rows.of(sound_features(self.survey), self.survey.candidates >= 0)

    @cached_property
    def first_guess(self) -> Contrasts:
        belief = normalised(self.network("first_sounds").probabilities(self.first_sounds))
        return Contrasts(self.survey, belief, self._inherited("first_columns", self.first_columns))

    @cached_property
    def second_columns(self) -> Rows:
        return self.first_columns.plus(second_column_features(self.survey, self.first_guess.inherited))

    @cached_property
    def second_sounds(self) -> Rows:
        return self.first_sounds.plus(second_sound_features(self.first_guess))

    @cached_property
    def _contrast_with_nothing(self) -> np.ndarray:
        """Where change is regular, a recurrent sound that its neighbours do not predict cannot have been inserted."""
        rows, patterns = self.first_columns, self.survey.patterns
        lone, automatic = (rows.values[:, rows.names.index(name)] for name in ("lone gaps", "automatic"))
        lone, automatic = (
            (np.bincount(patterns.best, each) / patterns.sizes[: patterns.best.max() + 1].clip(1))[patterns.best]
            for each in (lone, automatic)
        )
        return _FOR_CONTRAST * self.first_guess.strictness * (2 * lone).clip(max=1) * (1 - automatic / 0.8).clip(0)

    def _inherited(self, name: str, rows: Rows, bonus: np.ndarray | float = 0.0) -> np.ndarray:
        """A tone is inherited if most branches have one; a column in brackets never is."""
        tonal = logistic(8 * (self.survey.presence - 0.45))
        return (
            np.where(self.survey.tonal, tonal, self.network(name).probabilities(rows, -bonus))
            * ~self.survey.sites.ignored
        )

    @cached_property
    def ranking(self) -> Ranking:
        survey = self.survey
        inherited = self._inherited("second_columns", self.second_columns, self._contrast_with_nothing)
        belief = self.network("second_sounds").probabilities(self.second_sounds)
        penalties = Contrasts(survey, normalised(belief), inherited).penalties()
        belief = (
            self.network("second_sounds").probabilities(self.second_sounds, penalties) if penalties.any() else belief
        )
        candidates = np.hstack([np.full((len(belief), 1), NOTHING), survey.candidates])
        probabilities = np.column_stack([1 - inherited, inherited[:, None] * belief])
        order, candidates, probabilities = best_first(candidates, probabilities)
        criteria = self._criteria(order[:, 0] - 1, order[:, 1] - 1, penalties)
        # Experts name proto-tones as they please, so with no form to go by, tones are no part of being right.
        labels = ("", *survey.sites.symbols[1:])
        return Ranking(labels, candidates, probabilities, criteria, survey.sites.starts, ~survey.tonal)

    def _criteria(self, best: np.ndarray, rival: np.ndarray, penalties: np.ndarray) -> dict[str, np.ndarray]:
        """Between two sounds, the sound network's reasons. Between a sound and none (slot -1), the other's."""
        sounds, columns, slots = self.second_sounds, self.second_columns, (best.clip(0), rival.clip(0))
        which = sounds.by_criterion(self.network("second_sounds").contributions(*map(sounds.of_slots, slots)))
        which["biuniqueness"] += in_slots(penalties, slots[1]) - in_slots(penalties, slots[0])
        network = self.network("second_columns")
        whether = columns.by_criterion(network.contributions(columns.values, network.centre))
        whether["biuniqueness"] = self._contrast_with_nothing
        between_sounds, sign = (best >= 0) & (rival >= 0), np.where(best < 0, -1, 1)
        return {
            name: np.where(between_sounds, which.get(name, 0), sign * whether.get(name, 0)) for name in which | whether
        }
