"""What each part of an account costs, in log odds."""

from functools import cached_property
from math import lgamma

import numpy as np

from urform.laws.processes import insertion_cost, mixture, processes, processes_of
from urform.reconstruct.account import inventory
from urform.reconstruct.account.contexts import Contexts, shared_count
from urform.reconstruct.account.layout import PriceArrays, SiteArrays
from urform.reconstruct.account.sample import Sample
from urform.reconstruct.sites import JOINT, NOTHING, TONE_CLASSES, at, nearest_after, nearest_before

_TONE_CHANGE, _TONE_CLASS, _NO_TONE, _LISTED = 1.0, 6.0, 20.0, 8.0
# An exception's price by the log odds against one, which counts for more in a regular language.
_EXCEPTIONS = (0.7, 2.0, 3.0), (0.7, 2.0, 4.1)
_VARIATION, _FREE = 1.35, 1.15  # the weight of free variation's entropy; its price, in squares of an exception's
_ANY_CHANGE, _RARITY, _FOREIGN = 1.0, 1.35, 0.6  # for each law; of a phoneme's rarity; for one that no daughter keeps
_NATURAL, _UNNATURAL, _FAVOUR = 3.5, 0.45, 0.9  # what a change costs above the first counts more; a context's weight
_CONCENTRATION, _LEXICON = 100.0, 0.45  # how firmly sounds' typical frequencies are expected, and what they weigh
_DIPHTHONG, _UVULAR = 6.0, 2.5  # the price of one if no daughter has it: any vowel, or velar, could be taken for one
_KEPT_DIPHTHONG = 2.5  # taken off one that recurs in a daughter, since it is no phoneme of its own
_SHAPE = 1.1  # the weight of the forms' sequences of consonants and vowels
_INDEPENDENT, _UNEVEN = 8.0, 0.2  # so many languages count in full; the power of their votes that weighs them
_INHERITED, _SAME_CONTEXT = 0.35, 0.9  # taken off a law that the closest relative has; off a context that any has
# What is paid of the price of an irregular word's change, and of a law whose like the language has for another phoneme;
# what it costs to block a law in some context, and to name a second context.
_NOVELTY, _SERIES, _BLOCKING, _SECOND = 0.5, 0.58, 1.4, 1.3
_LOCAL, _POOLING, _TIDY = 0.55, 0.8, 0.02  # trust in a column's own evidence, which grows as a list is less tidy
# What that evidence leaves for a natural source of the likely sounds, for an attested sound, and for any sound.
_SOURCE, _SHARP, _ATTESTED, _ANY_SOUND = 1.7, 1.8, 0.2, 1e-4
_LEAST_BELIEF, _START = 0.005, 0.4  # the search starts with each column that is so likely to be inherited
_IN_PLACE = 2.5  # of the contexts in which a change happens to apply
_OWN_NOISE = 0.3  # what each site of a correspondence says of its tidiness, where the whole list says as much as five
_LONE, _AD_HOC = 0.3, 7.0  # trust on whether a lone sound is old; the price of inserting it beside just one sound
_PHONATION = 0.2  # what is paid of that for a glottal that may be one
_STRAY, _RUN = 3.3, 0.8  # of a sound that is not inherited; the power of its affix's length that divides its price


class Prices:
    def __init__(self, sample: Sample, belief: np.ndarray) -> None:
        columns, sites = sample.columns, sample.sites
        self.sample, self.symbols = sample, sites.symbols
        self.vowels, tones = sites.having("vowel"), sites.having("tone")
        self.tonal, self.stressed = columns.tonal[sample.chosen], sample.stressed
        self.long = sites.having("long") | sites.having("diphthong")
        # A glottal that is no onset of its own is as often a way to write phonation.
        usual, common = columns.commonest[sample.chosen], (columns.presence[sample.chosen] > 0.5) & ~self.tonal
        before, after = (at(usual, near(common, sample.sets)) for near in (nearest_before, nearest_after))
        is_onset = self.vowels[after] & (self.vowels[before] | (before == NOTHING))
        self.phonation = sites.having("glottal")[usual] & ~is_onset & (columns.presence[sample.chosen] < 0.25)
        self.classes = self.vowels + 2 * tones
        frequencies = np.bincount(sample.reflexes[sample.reflexes > 0], minlength=len(self.symbols))
        frequencies[NOTHING] = frequencies.sum() / 5
        self.contexts = Contexts(self.symbols, self.vowels, frequencies, bool(self.stressed.any()))
        extra = _UNNATURAL * (columns.costs - _NATURAL).clip(0) + _ANY_CHANGE * (columns.costs > 0)
        self.change = (columns.costs + extra).astype(np.float32)
        self.change[np.ix_(tones, tones)] = _TONE_CHANGE
        self.change[np.ix_(tones, ~tones)] = self.change[np.ix_(~tones, tones)] = 30.0
        self.change[tones, NOTHING] = _TONE_CHANGE
        self.kinds, self.conditions = self._conditions(np.flatnonzero(frequencies))

        common = inventory.widespread(self.symbols, frequencies > 2)
        foreign = np.where(sites.having("diphthong"), _DIPHTHONG, _FOREIGN) * (frequencies == 0)
        foreign += _UVULAR * sites.having("uvular") * (not frequencies[sites.having("uvular")].any())
        foreign -= _KEPT_DIPHTHONG * sites.having("diphthong") * (frequencies > 3)
        self.presence = _RARITY * np.log((1 - common) / common) + foreign
        shares = np.where(tones, 0.02, inventory.typical(self.symbols))
        self.presence[tones] = np.where(np.isin(self.symbols, TONE_CLASSES), _TONE_CLASS, np.inf)[tones]
        if listed := [columns.decisions.own_symbol(text).replace(" ", JOINT) for text in columns.decisions.inventory]:
            self.presence = np.where(
                tones, self.presence, np.where(np.isin(self.symbols, listed), -_LISTED, 10 * _LISTED)
            )
        self.presence[sample.decided[sample.decided > 0]] = 0
        self.expected = _CONCENTRATION * shares * 2
        self.uses = np.vstack(
            [0 * shares, -_LEXICON * np.log(self.expected + np.arange(len(sample))[:, None]).cumsum(0)]
        )
        self.uses = (self.uses + self.presence).astype(np.float32)
        self.uses[0] = 0

        odd, votes = sample.irregularity, sample.weights
        self.exception = np.interp(np.log((1 - odd) / odd), *_EXCEPTIONS)
        even = votes**_UNEVEN / (votes**_UNEVEN).sum()
        self.word_weights = np.minimum(_INDEPENDENT * even / (even @ (sample.cells >= 0)).mean(), 1)
        self.parallels = (even * min(len(even), _INDEPENDENT))[:, None] * (1 - _INHERITED * sample.kinship)
        np.fill_diagonal(self.parallels, np.maximum(even * min(len(even), _INDEPENDENT), 1 - _INHERITED))
        self.languages = np.stack([self.word_weights, self.exception, _FREE * self.exception**2], 1)
        counts = np.arange(len(sample) + 1.0)
        self.xlogx = _VARIATION * counts * np.log(counts.clip(1))
        self.local = self._local(belief)
        self.likeliest = np.where(belief[:, NOTHING] > 1 - _START, NOTHING, 1 + belief[:, 1:].argmax(1))
        self.arrays = PriceArrays(
            *(self.change, self.kinds, self.mixtures, self.conditions, self.languages, self.parallels, self.presence),
            *(self.xlogx, _NOVELTY, _SERIES, _BLOCKING, _SECOND, _SAME_CONTEXT),
        )

    def _local(self, belief: np.ndarray) -> np.ndarray:
        """(sites, symbols): what each column's own evidence makes each sound cost. A tidy pattern counts once."""
        sample, columns = self.sample, self.sample.columns
        best = columns.patterns.best[sample.chosen]
        sizes, deviation = np.bincount(best)[best], np.bincount(best, columns.deviation[sample.chosen])[best]
        noise = ((_OWN_NOISE * deviation + 5 * sample.noise) / (_OWN_NOISE * sizes + 5) / _TIDY).clip(0.7)
        trust = (_LOCAL * noise**1.7 * sizes ** -(_POOLING / noise.clip(1) ** 0.7) * ~self.tonal)[:, None]
        # The networks know affixes. Whether a lone sound that few daughters have is old, only its laws can tell.
        doubtful = np.append(belief[:, NOTHING] > _START, False) & np.append(~self.tonal, False)
        before, after = (doubtful[near(~self.tonal, sample.sets)] for near in (nearest_before, nearest_after))
        whether = np.where(before | after | self.phonation, 1.0, _LONE)[:, None]
        inherited = belief[:, 1:].sum(1, keepdims=True) + 1e-6
        sounds = (belief + _SOURCE * belief[:, 1:] @ np.exp(-_SHARP * columns.costs[:, 1:].T)) / inherited
        sounds += _ATTESTED / noise[:, None] ** 2 * np.sqrt(columns.shares[sample.chosen].toarray()) + _ANY_SOUND
        local = -np.log(sounds) - whether * np.log(inherited + _LEAST_BELIEF)
        local[:, NOTHING] = -whether[:, 0] * np.log(belief[:, NOTHING] + _LEAST_BELIEF)
        return (trust * local).astype(np.float32)

    def _conditions(self, attested: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each change's kind, and for each kind the price of each context and of none."""
        numbers: dict[tuple[int, ...], int] = {(): 0}
        kinds = np.zeros((len(self.symbols),) * 2, np.int16)
        for new in attested.tolist():
            near = np.flatnonzero(self.sample.columns.costs[:, new] < 8).tolist()
            found = (processes_of(self.symbols[old], self.symbols[new]) for old in near)
            kinds[near, new] = [numbers.setdefault(kind, len(numbers)) for kind in found]
        self.mixtures = mixtures = np.stack([mixture(kind) for kind in numbers])
        everywhere = mixtures @ np.array([process.everywhere for process in processes()])
        conditions = self.contexts.prices + _FAVOUR * mixtures @ self.contexts.favour
        return kinds, np.column_stack([conditions, everywhere]).astype(np.float32)

    @cached_property
    def own_contexts(self) -> np.ndarray:
        """(languages, sites): the bits of the conditions in the daughter's own word."""
        sites, first = self.sample.sites, shared_count()
        following = at(sites.cell_sounds, sites.after)[self.sample.cells]
        fits = self.contexts.fits[3, : len(self.symbols), first:]
        return (fits[following] @ (1 << np.arange(fits.shape[1]))).astype(np.uint8)


class Surroundings:
    """What the proto-forms as they stand imply for each site."""

    def __init__(self, prices: Prices, sounds: np.ndarray) -> None:
        sample = prices.sample
        self.prices, self.sounds = prices, sounds.copy()
        self.present = (sounds > 0) & ~prices.tonal
        self.left, self.right = nearest_before(self.present, sample.sets), nearest_after(self.present, sample.sets)
        holding = prices.contexts.holding(sounds, prices.stressed, prices.tonal, sample.sets)
        self.contexts = np.ascontiguousarray(holding[:, : shared_count()])
        lost = np.hstack([sample.reflexes == NOTHING, np.zeros((len(sample.reflexes), 1), bool)]).view(np.uint8)
        twins = (at(sounds, self.left) == sounds) | (at(sounds, self.right) == sounds)
        self.own = np.ascontiguousarray(prices.own_contexts | lost[:, self.left] << 2 | lost[:, self.right] << 3)
        before = at(sounds, self.left)
        light = prices.vowels[at(before, self.left)] & ~prices.long[at(before, self.left)] & ~prices.long[before]
        heavy = (self.right < 0) & (nearest_before(self.present & prices.vowels[sounds], sample.sets) >= 0) & ~light
        self.own |= twins.view(np.uint8) << 4 | (heavy & ~prices.vowels[before]).view(np.uint8) << 5
        self.shapes = np.where(self.present, 1 + prices.vowels[sounds], 0)
        self.favour = _IN_PLACE * (
            prices.contexts.beside[before, 0] + prices.contexts.beside[at(sounds, self.right), 1]
        )
        for shape in (1, 2):
            self.favour[self.shapes == shape] -= self.favour[self.shapes == shape].sum(0) / max(
                (self.shapes == shape).sum(), 1
            )
        self.series = np.full((len(sample.languages), len(prices.conditions)), -1)
        self._phonotactics()
        self.of_sites = prices.local + self.kept.astype(np.float32)[:, prices.classes]
        self.added = self._added() + prices.local[:, NOTHING]

    @property
    def arrays(self) -> SiteArrays:
        return SiteArrays(self.prices.sample.reflexes, self.contexts, self.own, self.favour, self.series, self.of_sites)

    def note_series(self, sounds: np.ndarray, laws: np.ndarray) -> None:
        """From the laws that the kernel gives for these phonemes."""
        regular = (laws[..., 1] >= 0) | (np.arange(laws.shape[2]) == 0)
        phonemes, languages, ranks = np.nonzero(regular & (laws[..., 0] >= 0))
        kinds = self.prices.kinds[sounds[phonemes], laws[phonemes, languages, ranks, 0]]
        lowest, highest = np.full(self.series.shape, len(self.prices.symbols)), np.full(self.series.shape, -1)
        np.minimum.at(lowest, (languages, kinds), sounds[phonemes])
        np.maximum.at(highest, (languages, kinds), sounds[phonemes])
        self.series = np.where(lowest < highest, 0, highest)
        self.series[:, 0] = -1

    def _phonotactics(self) -> None:
        """By triples of consonants, vowels and edges: the cost of all forms, and of having each site in its form."""
        prices, shapes, left, right = self.prices, self.shapes, self.left, self.right
        a, b = at(shapes, at(left, left, -1)), at(shapes, left)
        c, d = at(shapes, right), at(shapes, at(right, right, -1))
        keys = np.concatenate(
            [(9 * a + 3 * b + shapes)[self.present], (9 * b + 3 * shapes)[self.present & (right < 0)]]
        )
        counts = np.bincount(keys, minlength=27).reshape(3, 3, 3)
        logs = -_SHAPE * np.log((counts + 1) / (counts + 1).sum(2, keepdims=True))
        totals = np.bincount(prices.classes[self.sounds[self.sounds > 0]], minlength=3) + _CONCENTRATION
        self.form_cost = float((counts * logs).sum()) + _LEXICON * sum(map(lgamma, totals.tolist()))
        without = logs[a, b, c] + (c > 0) * logs[b, c, d]
        within = [logs[a, b, own] + logs[b, own, c] + (c > 0) * logs[own, c, d] - without for own in (1, 2)]
        #: (sites, classes of sound)
        self.kept = np.column_stack([*within, np.zeros(len(shapes))]) + _LEXICON * np.log(totals)

    def _added(self) -> np.ndarray:
        """What each site costs if it is not inherited: as a stray addition, or as its share of a law of insertion."""
        prices, sample = self.prices, self.prices.sample
        filled = sample.reflexes > 0
        languages, sites = np.nonzero(filled & ~prices.tonal)
        # An affix is paid for once, however many sounds it has.
        doubtful = ~self.present | (sample.columns.presence[sample.chosen] < 0.5)
        steps = np.diff(languages, prepend=-1) | np.diff(sample.sets[sites], prepend=-1)
        runs = np.cumsum((steps != 0) | ~doubtful[sites] | ~np.roll(doubtful[sites], 1))
        inside = (self.left[sites] >= 0) & (self.right[sites] >= 0)
        witnesses = prices.word_weights @ filled
        stray = prices.exception[languages] * (1 + 0.3 * inside) / np.bincount(runs)[runs] ** _RUN
        stray = (stray * witnesses[sites] ** 0.8 + _STRAY) * prices.word_weights[languages] / witnesses[sites]
        stray *= np.where(prices.phonation[sites], _PHONATION, 1)
        stray *= ~sample.columns.affixal[sample.cells[languages, sites]]
        gapped = (sample.reflexes == NOTHING).any(0)[sites]
        if gapped.any():
            stray[gapped] = np.minimum(
                stray[gapped],
                self._inserted(languages[gapped], sites[gapped]) / witnesses[sites[gapped]].clip(1) ** 0.5,
            )
        costs = np.bincount(sites, stray, len(sample))
        return np.where(prices.tonal, _NO_TONE * sample.columns.presence[sample.chosen] ** 2 * witnesses, costs)

    def _inserted(self, languages: np.ndarray, sites: np.ndarray) -> np.ndarray:
        """For these cells, the least share of the cost of a law that would insert their sounds, with its exceptions."""
        prices, sample, size = self.prices, self.prices.sample, len(self.prices.symbols)
        sounds = sample.reflexes[languages, sites].astype(np.int64)
        before, after = at(self.sounds, self.left), at(self.sounds, self.right)
        triples, index = np.unique((sounds * size + before[sites]) * size + after[sites], return_inverse=True)
        names = ["#", *prices.symbols[1:]]
        law = np.array(
            [
                insertion_cost(names[t // size // size], names[t // size % size], names[t % size])
                for t in triples.tolist()
            ]
        )
        law = law[index] + 1.0
        reflexes = np.unique(languages * size + sounds, return_inverse=True)[1]
        # Every place in the proto-forms where a sound could be inserted.
        last = np.flatnonzero(self.present & (self.right < 0))
        places = np.concatenate([np.flatnonzero(self.present), last])
        lefts = np.concatenate([before[self.present], self.sounds[last]])
        rights = np.concatenate([self.sounds[self.present], 0 * last])
        speakers, spoken = np.nonzero(sample.cells[:, places] >= 0)
        exact, shape, anything = np.arange(size), np.append(0, 1 + prices.vowels[1:]), np.zeros(size, int)
        best = np.full(len(sites), np.inf)
        for first, second in ((exact, anything), (anything, exact), (shape, shape), (exact, shape), (shape, exact)):
            width = second.max() + 1
            count = (first.max() + 1) * width
            keys = first[before[sites]] * width + second[after[sites]]
            own = reflexes * count + keys
            hits = np.bincount(own)[own]
            gaps = speakers * count + (first[lefts] * width + second[rights])[spoken]
            totals = np.bincount(gaps, minlength=len(sample.languages) * count)[languages * count + keys]
            if first is not anything and second is not anything:
                totals = totals + np.bincount(own, self.present[sites])[own]
            misses = (totals - hits).clip(0) * prices.exception[languages] * prices.word_weights[languages]
            best = np.minimum(
                best,
                (np.bincount(own, law)[own] / hits + misses + _AD_HOC * (exact is first or exact is second)) / hits,
            )
        return best
