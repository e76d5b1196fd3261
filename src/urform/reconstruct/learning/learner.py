"""Learning one language's sounds from its cognates. The language is an ancestor, or one whose words are wanted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from urform.core.network import Network
from urform.core.sequences import offsets_of
from urform.laws.naturalness import change_costs
from urform.reconstruct.arrays import grouped_sums, in_slots, largest, normalised, picked
from urform.reconstruct.features import Feature, Rows, shipped
from urform.reconstruct.learning.featural import feature_table, featurewise_odds, sameness, surplus_features
from urform.reconstruct.learning.guess import Guess, guess_features
from urform.reconstruct.learning.neighbours import neighbour_features
from urform.reconstruct.learning.predictors import CountedPredictors, counted_predictors
from urform.reconstruct.learning.regression import fitted_probabilities
from urform.reconstruct.ranking import Ranking, best_first
from urform.reconstruct.sites import JOINT, NOTHING, Sites, at, nearest_after, nearest_before
from urform.sounds import GAP, sound

_SLOTS = 8
_CRITERIA = {
    "sound": "correspondence",
    "reflex": "correspondence",
    "pair": "pattern",
    "second pair": "pattern",
    "triple": "pattern",
}


class _Record(NamedTuple):
    """Each witness language's, at the taught sites."""

    foretells: np.ndarray  #: how well its sound foretells the answer
    equals: np.ndarray  #: how often its sound is the answer


@dataclass(frozen=True, eq=False)
class Weighed:
    labels: Sequence[str]
    candidates: np.ndarray  #: (sites, slots)
    rows: Rows
    starts: np.ndarray  #: where each word's sites begin
    taught: int  #: sites

    def ranking(self, network: Network) -> Ranking:
        rows, probabilities = self.rows, self.rows.probabilities(network)
        order, candidates, probabilities = best_first(self.candidates, probabilities)
        rival = np.where(rows.real[:, 1], order[:, 1], order[:, 0])
        chosen, counted = rows.of_slots(order[:, 0]), np.ones(len(candidates), bool)
        criteria = rows.by_criterion(network.contributions(chosen, rows.of_slots(rival)))
        sizes = np.array([len(label.replace(JOINT, " ").split()) for label in self.labels])[candidates]
        doubts = {
            "doubt of the regression": 1 - chosen[:, rows.names.index("fitted share")],
            "sounds at stake": (probabilities * np.maximum(sizes, sizes[:, :1]))[:, 1:].sum(1),
        }
        return Ranking(self.labels, candidates, probabilities, criteria, self.starts, counted, doubts, 1 / self.taught)


@dataclass(frozen=True, eq=False)
class Learner:
    sites: Sites
    answers: Sequence[str | None]  #: for each site, the language's sounds there; None at the sites to be worked out
    guess: Guess | None = None  #: what the comparative method alone makes of each site; its last witness, too

    @cached_property
    def labels(self) -> list[str]:
        """The witnesses' symbols, under their own numbers, and then the language's own."""
        return ["", *self.sites.symbols[1:], *sorted({text for text in self.answers if text} - {*self.sites.symbols})]

    @cached_property
    def _truth(self) -> np.ndarray:
        number = {label: index for index, label in enumerate(self.labels)}
        return np.array([-1 if text is None else number[text] for text in self.answers])

    @cached_property
    def asked(self) -> np.ndarray:
        return np.flatnonzero(self._truth < 0)

    @cached_property
    def _asked_cells(self) -> np.ndarray:
        """In the order of their sites."""
        cells = np.flatnonzero(self._truth[self.sites.cell_sites] < 0)
        return cells[np.argsort(self.sites.cell_sites[cells], kind="stable")]

    @cached_property
    def _cell_rows(self) -> np.ndarray:
        """For each asked cell, its site's position in `asked`."""
        return self.asked.searchsorted(self.sites.cell_sites[self._asked_cells])

    @cached_property
    def _frequencies(self) -> np.ndarray:
        return np.bincount(self._truth[self._truth >= 0], minlength=len(self.labels))

    @cached_property
    def _record(self) -> _Record:
        sites, cells = self.sites, np.flatnonzero(self._truth[self.sites.cell_sites] >= 0)
        truth = self._truth[sites.cell_sites[cells]]
        reflexes, languages = sites.cell_reflexes[cells], sites.cell_languages[cells]
        index = np.unique(reflexes * len(self.labels) + truth, return_inverse=True)[1]
        same = truth == sites.cell_sounds[cells]
        hits = (np.bincount(index)[index] - 1 + 0.5 * same) / np.bincount(reflexes)[reflexes]
        counted = (truth != NOTHING) | ~same
        seen = np.bincount(languages, counted, sites.language_count) + 10
        foretells, equals = (
            (np.bincount(languages, v * counted, len(seen)) + 10 * v[counted].mean()) / seen for v in (hits, same)
        )
        return _Record(foretells, equals)

    @cached_property
    def _predictors(self) -> dict[str, CountedPredictors]:
        return counted_predictors(self.sites, self._record.foretells, self._truth, len(self.labels))

    @cached_property
    def _fitted(self) -> csr_array:
        return fitted_probabilities(self.sites, self._predictors.values(), self._truth, len(self.labels))

    @cached_property
    def _votes(self) -> np.ndarray:
        """Each asked cell's weight in its site: reliable witnesses count for much more."""
        cells, foretells = self._asked_cells, self._record.foretells + 1e-3
        weights = (foretells / (1.1 - foretells))[self.sites.cell_languages[cells]] ** 2 / self.sites.synonyms[
            self.sites.cell_words[cells]
        ]
        return weights / np.bincount(self._cell_rows, weights)[self._cell_rows]

    def _tally(self, columns: np.ndarray, width: int) -> csr_array:
        """(asked sites, width): the votes, by the column that each cell names."""
        return csr_array(
            (self._votes[columns >= 0], (self._cell_rows[columns >= 0], columns[columns >= 0])),
            (len(self.asked), width),
        )

    @cached_property
    def _sound_votes(self) -> csr_array:
        """(asked sites, labels): the votes for the witnesses' own sounds."""
        return self._tally(self.sites.cell_sounds[self._asked_cells], len(self.labels))

    @cached_property
    def candidates(self) -> np.ndarray:
        support = self._fitted + 0.2 * self._sound_votes
        for name in ("reflex", "sound", "pair", "both"):
            numbers, counts = self._predictors[name]
            shares = csr_array(counts / (counts.sum(axis=1)[:, None] + 1))
            support += 0.3 * (self._tally(numbers[self._asked_cells], counts.shape[0]) @ shares)
        if self.guess:
            support += 0.3 * self.guess.informed.table(self.labels)[self.asked]
        return largest(csr_array(support.multiply(support > 0.002)), _SLOTS)

    def _features(self) -> Iterator[Feature]:
        sites, options, cells, rows = self.sites, self.candidates, self._asked_cells, self._cell_rows
        wanted, sounds, every = options[rows], sites.cell_sounds[cells], np.arange(len(self.asked))
        starts, witnesses = offsets_of(np.bincount(rows))[:-1], np.bincount(rows)[:, None]
        by_vote = csr_array((self._votes.astype(np.float32), (rows, np.arange(len(rows)))))
        base = ((self._frequencies + 0.2) / (self._frequencies.sum() + 10)).astype(np.float32)

        def counted(name: str) -> tuple[np.ndarray, np.ndarray]:
            numbers, counts = self._predictors[name]
            return picked(counts, numbers[cells], wanted), at(counts.sum(axis=1), numbers[cells], 0)[:, None]

        def logged(values: np.ndarray) -> np.ndarray:
            return np.log(values + 1e-3)

        fitted = picked(self._fitted, every, options)
        yield "pattern", "fitted", logged(fitted)
        yield "pattern", "fitted share", fitted
        same, costs = wanted == sounds[:, None], self._costs[sounds[:, None], wanted]
        yield "likeness", "same", by_vote @ same
        yield "likeness", "same in the like", by_vote @ (same * self._record.equals[sites.cell_languages[cells], None])
        yield "likeness", "present", np.logical_or.reduceat(same, starts)
        yield "likeness", "cost", by_vote @ costs
        alike = sameness(sites, self._truth)[cells, None]
        say = (alike / (1.05 - alike)) ** 2 + 1e-6
        yield "likeness", "same in the most like", np.maximum.reduceat(same * alike, starts)
        yield "likeness", "same by kind of sound", np.add.reduceat(same * say, starts) / np.add.reduceat(say, starts)
        seen, total = counted("sound")
        general = (seen + 2 * (0.5 * np.exp(-costs) + 0.3 * base[wanted])) / (total + 2)
        seen, total = counted("reflex")
        regular = (seen + 1.5 * general) / (total + 1.5)
        yield "correspondence", "sound", logged(by_vote @ general)
        yield "correspondence", "reflex", logged(by_vote @ regular)
        yield "correspondence", "reflex share", by_vote @ regular
        yield "correspondence", "surest", np.maximum.reduceat(regular, starts)
        yield "correspondence", "least sure", logged(np.minimum.reduceat(regular, starts))
        yield "correspondence", "unseen", by_vote @ (seen == 0)
        odds = np.log(regular / base[wanted] + 1e-2)
        yield "correspondence", "odds", by_vote @ odds
        joint = np.where(options < 0, -50, np.add.reduceat(odds, starts) / witnesses**0.5 + np.log(base[options]))
        joint = normalised(np.exp((joint - joint.max(1, keepdims=True)).clip(-50)))
        yield "correspondence", "joint", logged(joint)
        yield "", "attested", np.log1p(by_vote @ total)
        for name in [name for name in self._predictors if name not in ("sound", "reflex")]:
            seen, total = counted(name)
            lift = np.log((seen / (regular + 1e-6) + 2) / (total + 2))
            yield _CRITERIA.get(name, "context"), name, by_vote @ lift
            yield _CRITERIA.get(name, "context"), f"{name} share", by_vote @ ((seen + 0.5 * regular) / (total + 0.5))

        yield "inventory", "frequency", np.log(base[options])
        yield "inventory", "new", self._frequencies[options] == 0
        yield "inventory", "nothing", options == NOTHING
        yield "inventory", "several", np.array([" " in label for label in self.labels])[options]
        yield "", "witnesses", np.log(witnesses)
        yield "", "taught", np.full((1, 1), np.log(self._frequencies.sum()))
        yield (
            "",
            "reliability",
            np.maximum.reduceat(self._record.foretells[sites.cell_languages[cells]], starts)[:, None],
        )
        yield from self._kind_of_site()
        yield from self._by_class()
        yield from guess_features(self.guess, self.labels, self._truth, options, self._record.equals[-1])
        yield from neighbour_features(sites, self._record.foretells, self._truth, options)
        yield from self._phonotactics(normalised(fitted + joint + by_vote @ regular))

    def _by_class(self) -> Iterator[Feature]:
        sites, options, width, features = self.sites, self.candidates, len(self.labels), feature_table(self.labels)
        taught = np.flatnonzero(self._truth >= 0)
        reflexes = sites.table(np.ones(len(sites.cell_sounds)), sites.cell_sounds, width)[taught]
        answers = csr_array(grouped_sums(self._truth[taught], reflexes, width).T)
        yield "likeness", "feature by feature", featurewise_odds(answers, self._sound_votes, features, options)
        witnessed = (1 / reflexes.sum(axis=1)) @ reflexes
        guessed = self.guess.ranking.table(self.labels)[taught].sum(axis=0) if self.guess else witnessed
        for source, expected in (("the witnesses", witnessed), ("the guess", guessed)):
            yield from surplus_features(source, expected, self._frequencies, features, options)

    def _kind_of_site(self) -> Iterator[Feature]:
        sites = self.sites
        cells, filled = np.bincount(sites.cell_sites), sites.total(sites.cell_sounds != NOTHING)
        shares = {
            kind: sites.total(sites.having(kind)[sites.cell_sounds]) / filled.clip(1) for kind in ("tone", "vowel")
        }
        shares |= {
            name: sites.total(side < 0) / cells for name, side in (("first", sites.before), ("last", sites.after))
        }
        for name, values in {**shares, "filled": filled / cells}.items():
            yield "", name, values[self.asked, None]

    @cached_property
    def _costs(self) -> np.ndarray:
        """(symbols, labels), in whichever direction is cheaper. A label of several sounds counts as its first."""
        firsts, index = np.unique([label.partition(" ")[0] or GAP for label in self.labels], return_inverse=True)
        costs = change_costs(firsts.tolist())
        several = np.array([label.count(" ") for label in self.labels], np.float32)
        return np.minimum(costs, costs.T)[np.ix_(index[: len(self.sites.symbols)], index)] + 2 * several

    def _phonotactics(self, belief: np.ndarray) -> Iterator[Feature]:
        """How well each candidate sits between its neighbours' likeliest sounds, by the language's own words."""
        texts, sets = self._truth.copy(), self.sites.site_sets
        texts[self.asked] = in_slots(self.candidates, belief.argmax(1))
        pieces = [label.split() or [GAP] for label in self.labels]
        ends = np.unique([[piece[0] for piece in pieces], [piece[-1] for piece in pieces]], return_inverse=True)[1]
        first, last = ends.reshape(2, -1)
        edge, options, taught = first[NOTHING], self.candidates, self._truth > 0
        earlier, later = nearest_before(texts > 0, sets), nearest_after(texts > 0, sets)
        before, after = last[at(texts, earlier)], first[at(texts, later)]
        kinds = np.zeros(ends.max() + 1, int)
        kinds[ends.ravel()] = [_kind(piece[end]) for end in (0, -1) for piece in pieces]
        for name, grain in (("sounds", np.arange(len(kinds))), ("kinds", kinds)):
            counts = np.zeros((grain.max() + 1,) * 2)
            np.add.at(counts, (grain[before[taught]], grain[first[texts[taught]]]), 1)
            np.add.at(counts, (grain[last[texts[taught & (later < 0)]]], grain[edge]), 1)
            odds = np.log((counts + 0.5) / (np.outer(counts.sum(1), counts.sum(0)) / counts.sum() + 0.5))
            left, right = grain[before[self.asked], None], grain[after[self.asked], None]
            yield "phonotactics", f"{name} before", np.where(options == NOTHING, 0, odds[left, grain[first[options]]])
            yield "phonotactics", f"{name} after", np.where(options == NOTHING, 0, odds[grain[last[options]], right])
            yield "phonotactics", f"{name} meet", np.where(options == NOTHING, odds[left, right], 0)

    def weighed(self) -> Weighed:
        """The evidence on the asked sites."""
        starts = offsets_of(np.unique(self.sites.site_sets[self.asked], return_counts=True)[1])
        rows = Rows.of(self._features(), self.candidates >= 0)
        return Weighed(self.labels, self.candidates, rows, starts, len(self.sites) - len(self.asked))

    def ranking(self) -> Ranking:
        weighed = self.weighed()
        return weighed.ranking(shipped("learned_sounds", weighed.rows))


def _kind(token: str) -> int:
    kinds = ("vowel", "tone", "nasal", "glide", "sonorant", "consonant")
    return 0 if token == GAP else next((n for n, kind in enumerate(kinds, 1) if kind in sound(token).features), 7)
