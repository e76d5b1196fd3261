"""The default method: what each column says alone, the shortest account of them all, and the two weighed together."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from urform.core.boosting import logistic
from urform.core.network import Network
from urform.reconstruct.account.prices import Prices
from urform.reconstruct.account.sample import Sample
from urform.reconstruct.account.search import MOST_REGRET, shortest_account
from urform.reconstruct.agreement import following, pooled
from urform.reconstruct.arrays import grouped_sums, in_slots, normalised, spread
from urform.reconstruct.columns import Columns
from urform.reconstruct.constraints import decided_sounds, known_sounds
from urform.reconstruct.criteria.column_features import column_features, second_column_features
from urform.reconstruct.criteria.sound_features import second_sound_features, sound_features
from urform.reconstruct.features import Feature, Rows, shipped
from urform.reconstruct.ranking import Ranking, best_first
from urform.reconstruct.sites import NOTHING, TONE_CLASSES

_ACCOUNT = "the whole account"
_TEMPERATURE = 3.0  # of the account's regrets, as probabilities


@dataclass(frozen=True, eq=False)
class Model:
    """Each step is a property, so that the script that fits a network can stop at the rows which it is to weigh."""

    columns: Columns
    networks: Callable[[str, Rows], Network] = shipped

    def network(self, name: str) -> Network:
        """The one that weighs the rows of that name."""
        return self.networks(name, getattr(self, name))

    @cached_property
    def options(self) -> np.ndarray:
        """(sites, slots): no sound, and then the candidates."""
        return np.hstack([np.full((len(self.columns.sites), 1), NOTHING), self.columns.candidates])

    @cached_property
    def decided(self) -> tuple[np.ndarray, np.ndarray]:
        return decided_sounds(self.columns)

    @cached_property
    def sample(self) -> Sample:
        known, (sounds, exact) = known_sounds(self.columns), self.decided
        return Sample.of(self.columns, np.where(known >= 0, known, np.where(exact, sounds, -1)))

    @cached_property
    def first_columns(self) -> Rows:
        return Rows.of(column_features(self.columns), np.ones(len(self.columns.sites), bool))

    @cached_property
    def first_sounds(self) -> Rows:
        return Rows.of(sound_features(self.columns), self.columns.candidates >= 0)

    @cached_property
    def local(self) -> np.ndarray:
        """The probability of each of the `options`, before the account."""
        return self._probabilities("first", self.first_columns, self.first_sounds)

    @cached_property
    def prices(self) -> Prices:
        sample, width = self.sample, len(self.columns.costs)
        belief = spread(self.options[sample.chosen], self.local[sample.chosen], width).toarray()
        return Prices(sample, belief)

    @cached_property
    def regrets(self) -> np.ndarray:
        """(sites, symbols). A site outside the sample has the mean of its correspondence's, or none in an outlier."""
        chosen, patterns = self.sample.chosen, self.columns.patterns
        found, count = shortest_account(self.prices).regrets, len(patterns.sizes)
        sums = grouped_sums(patterns.best[chosen], np.exp(-found / _TEMPERATURE), count)
        shares = sums / np.maximum(sums.max(1, keepdims=True), 1e-9) + (sums.max(1, keepdims=True) == 0)
        regrets = (-_TEMPERATURE * np.log(shares + 1e-9)).clip(0, MOST_REGRET).astype(np.float32)[patterns.best]
        regrets[self.columns.outliers[self.columns.sites.site_sets]] = 0
        regrets[chosen] = found
        return regrets

    @cached_property
    def _guess(self) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's probability if the site is inherited, and the probability that it is."""
        regrets = np.take_along_axis(self.regrets, self.options, 1)
        both = normalised(self.local) + normalised(np.exp(-regrets / _TEMPERATURE) * (self.options >= 0))
        return normalised(both[:, 1:]), (1 - both[:, 0] / 2) * ~self.columns.sites.ignored

    def _account_features(self, margins: np.ndarray) -> Iterator[Feature]:
        """From how much shorter the account is with a choice than with its best rival."""
        sample = self.sample
        regularity = float(np.log(0.06 / sample.noise).clip(0, 1.5))
        yield "", "regularity", np.full((1,) * margins.ndim, regularity)
        for name, values in (("chosen", np.tanh(margins)), ("margin", np.arcsinh(margins / 3))):
            yield _ACCOUNT, name, values
            yield _ACCOUNT, f"{name} where regular", values * regularity

    @cached_property
    def second_columns(self) -> Rows:
        margins = self.regrets[:, NOTHING] - self.regrets[:, 1:].min(1)
        own = second_column_features(self.columns, self._guess[1])
        return self.first_columns.plus([*own, *self._account_features(margins)])

    @cached_property
    def second_sounds(self) -> Rows:
        candidates = self.columns.candidates
        regrets = np.where(candidates >= 0, np.take_along_axis(self.regrets, candidates, 1), MOST_REGRET)
        best, second = np.sort(regrets, 1)[:, :2].T[:, :, None]
        margins = np.where(regrets == best, second, best) - regrets
        return self.first_sounds.plus(
            [*second_sound_features(self.columns, *self._guess), *self._account_features(margins)]
        )

    @cached_property
    def _weighed(self) -> np.ndarray:
        return self._probabilities("second", self.second_columns, self.second_sounds)

    @cached_property
    def probabilities(self) -> np.ndarray:
        """Of each of the `options`. What is left over is for a sound that is none of them."""
        return following(self.columns, self.options, self._weighed, self.regrets, self.sample.noise)

    def _probabilities(self, stage: str, of_columns: Rows, of_sounds: Rows) -> np.ndarray:
        """A tone is inherited if most branches have one; a column in brackets never is."""
        columns, weighed = self.columns, of_columns.probabilities(self.network(f"{stage}_columns"))
        inherited = np.where(columns.tonal, logistic(8 * (columns.presence - 0.45)), weighed) * ~columns.sites.ignored
        belief = of_sounds.probabilities(self.network(f"{stage}_sounds"))
        return np.column_stack([1 - inherited, inherited[:, None] * belief])

    def ranking(self, *, local: bool = False) -> Ranking:
        """Each site's candidates, best first: by all the evidence or, if `local`, before the account."""
        columns, options, labels = self.columns, self.options.copy(), ["", *self.columns.sites.symbols[1:]]
        probabilities = self.local.copy() if local else pooled(columns, options, self.probabilities)
        if not local and columns.tonal.any():
            self._give_tone_classes(options, probabilities, labels)
        order, candidates, probabilities = best_first(options, probabilities)
        criteria = {} if local else self._criteria(order[:, 0] - 1, order[:, 1] - 1)
        # Experts name proto-tones as they please, so with no form to go by, tones are no part of being right.
        doubts = {"doubt of the column": 1 - in_slots(self.local, order[:, 0]), "irregular reflexes": columns.deviation}
        starts, noise = columns.sites.starts, self.sample.noise
        return Ranking(labels, candidates, probabilities, criteria, starts, ~columns.tonal, doubts, noise)

    def _give_tone_classes(self, options: np.ndarray, probabilities: np.ndarray, labels: list[str]) -> None:
        """The account alone gives the tones. They are numbered by frequency, around any that the linguist uses."""
        tonal, tones = (
            self.columns.tonal,
            np.flatnonzero(np.isfinite(self.prices.presence) & (self.prices.classes == 2)),
        )
        odds = np.exp(-self.regrets[np.ix_(tonal, tones)] / _TEMPERATURE)
        order = np.argsort(-odds, 1, kind="stable")[:, : options.shape[1] - 1]
        options[tonal, 1:], probabilities[tonal, 1:] = -1, 0
        options[tonal, 1 : 1 + order.shape[1]] = tones[order]
        shares = normalised(np.take_along_axis(odds, order, 1)) * (1 - self.columns.deviation[tonal, None])
        probabilities[tonal, 1 : 1 + order.shape[1]] = (1 - probabilities[tonal, :1]) * shares
        given = set(self.sample.decided.tolist())
        free = [tone for tone in map(labels.index, TONE_CLASSES) if tone not in given]
        uses, renamed = np.bincount(tones[order[:, 0]], minlength=len(labels)), np.arange(len(labels) + 1)
        renamed[sorted(free, key=lambda tone: -uses[tone])], renamed[-1] = free, -1
        options[tonal] = renamed[options[tonal]]

    def _criteria(self, best: np.ndarray, rival: np.ndarray) -> dict[str, np.ndarray]:
        """Between two sounds, the sound network's reasons. Between a sound and none (slot -1), the other's."""
        sounds, of_columns, last = self.second_sounds, self.second_columns, (self.columns.candidates >= 0).sum(1) - 1
        rows = (sounds.of_slots(slots.clip(0, last)) for slots in (best, rival))
        which = sounds.by_criterion(self.network("second_sounds").contributions(*rows))
        network = self.network("second_columns")
        whether = of_columns.by_criterion(network.contributions(of_columns.values, network.centre))
        between_sounds, sign = (best >= 0) & (rival >= 0), np.where(best < 0, -1, 1)
        found = {
            name: np.where(between_sounds, which.get(name, 0), sign * whether.get(name, 0)) for name in which | whether
        }
        say = np.log((self.probabilities + 1e-9) / (self._weighed + 1e-9))
        found[_ACCOUNT] = found[_ACCOUNT] + in_slots(say, best + 1) - in_slots(say, rival + 1)
        return {name: values * ~self.columns.tonal for name, values in found.items()}
