"""Biuniqueness, judged over all patterns at once: which may share a proto-sound, and which must not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.arrays import grouped_sums, in_slots, normalised, spread
from urform.reconstruct.criteria.survey import Survey
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before

_VOWEL_CLASSES = ("vowel", "consonant", "front", "rounded", "high", "low")
_CLASSES = (*_VOWEL_CLASSES, "nasal", "labial", "coronal", "dorsal", "voiceless")
_COMMONEST_NEIGHBOURS = 16
_LEAST_PURITY = 0.75
_SEPARATED = 0.85  # how much more often one pattern than the other has a context, if they are complementary
_PENALTY, _MOST_PENALTY, _FOR_UNITY = 6.0, 12.0, 1.5
_IRREGULAR, _BY_CHANCE, _PASSES = 0.1, 0.8, 2


@dataclass(frozen=True, eq=False)
class Contrasts:
    survey: Survey
    belief: np.ndarray  #: (sites, slots): the probability of each candidate
    inherited: np.ndarray  #: (sites,)

    @cached_property
    def likeliest(self) -> np.ndarray:
        """Each site's sound, if it is inherited."""
        return in_slots(self.survey.candidates, self.belief.argmax(1))

    @cached_property
    def members(self) -> csr_array:
        """(patterns, sites): the inherited sites, in as far as they belong to each pattern."""
        return csr_array(self.survey.patterns.membership.T * (self.inherited > 0.5))

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.members.sum(axis=1)

    @cached_property
    def claims(self) -> np.ndarray:
        """(patterns, symbols): what each pattern is believed to go back to."""
        survey = self.survey
        table = spread(survey.candidates, self.belief * survey.witnesses[:, None], len(survey.costs))
        return normalised((self.members @ table).toarray())

    @cached_property
    def _regular(self) -> np.ndarray:
        """(reflexes, patterns): whether this is the language's regular reflex."""
        sites, counts = self.survey.sites, self.survey.patterns.counts
        totals = grouped_sums(sites.reflex_languages, counts, sites.language_count)[sites.reflex_languages]
        return ((counts > self.survey.patterns.least - 0.5) & (counts >= _LEAST_PURITY * totals)).astype(np.float32)

    @cached_property
    def _conforming(self) -> np.ndarray:
        """A mask of the sites at which every language has its pattern's regular reflex."""
        sites = self.survey.sites
        return sites.total(1 - self._regular[sites.cell_reflexes, self.survey.patterns.best[sites.cell_sites]]) == 0

    @cached_property
    def irregularity(self) -> float:
        return 1 - float(self._conforming.mean())

    @cached_property
    def strictness(self) -> np.ndarray:
        """For each site, from 0 to 1: how far sound change is taken to have no exceptions.

        In a list full of irregular words a split needs no explaining, and only the fitted weights speak.
        """
        return self._conforming * max(1 - self.irregularity / _IRREGULAR, 0) ** 0.5

    @cached_property
    def differences(self) -> np.ndarray:
        """(patterns, patterns): in how many languages their regular reflexes differ."""
        sites = self.survey.sites
        attested = grouped_sums(sites.reflex_languages, self._regular, sites.language_count)
        return attested.T @ attested - self._regular.T @ self._regular

    @cached_property
    def separation(self) -> np.ndarray:
        """(patterns, patterns): 1 if some context always holds for one and never for the other."""
        shares = (self.members @ self._contexts().astype(np.float32)) / np.maximum(self.sizes, 1e-6)[:, None]
        return np.array([np.abs(shares - row).max(1) for row in shares])

    @cached_property
    def contrast(self) -> np.ndarray:
        """(patterns, patterns): about how many words show that the two stand in the same context."""
        overlap = np.maximum(_SEPARATED - self.separation, 0)
        return np.minimum.outer(self.sizes, self.sizes) * overlap * (self.differences > 0)

    def _contexts(self) -> np.ndarray:
        """(sites, contexts), at several grains: edges, classes and single sounds, next door and a syllable away."""
        survey, sites = self.survey, self.survey.sites
        sounds = self.likeliest
        kept, numbers = (self.inherited > 0.5) & ~survey.tonal, np.arange(len(sites.symbols))
        common = np.argsort(-np.bincount(sounds[kept], minlength=len(numbers)), kind="stable")[:_COMMONEST_NEIGHBOURS]
        grains = np.vstack([numbers == NOTHING, *map(sites.having, _CLASSES), numbers == common[:, None]]).T
        vowel = sites.having("vowel")
        near, far = (
            [at(sounds, nearest(marked, sites.site_sets)) for nearest in (nearest_before, nearest_after)]
            for marked in (kept, kept & vowel[sounds])
        )
        tones = at(sounds, nearest_after(survey.tonal, sites.site_sets))
        return np.column_stack(
            [
                *(grains[each] for each in near),
                *(grains[each, : 1 + len(_VOWEL_CLASSES)] for each in far),
                vowel[near[0]] & vowel[near[1]],
                tones[:, None] == np.argsort(-np.bincount(tones), kind="stable")[:5],
            ]
        )

    def penalties(self) -> np.ndarray:
        """(sites, slots): what it costs to take each sound, once every pattern has one that suits all the others."""
        survey = self.survey
        if not self.strictness.any():
            return np.zeros(survey.candidates.shape, np.float32)
        # A few words can fall into separate contexts by chance.
        sizes = np.bincount(survey.patterns.best, self.inherited > 0.5, len(self.sizes))
        smaller = np.minimum.outer(sizes, sizes)
        doubted = (_SEPARATED - self.separation * smaller / (smaller + _BY_CHANCE)).clip(0)
        clash = np.minimum(_PENALTY * smaller * doubted * (self.differences > 0), _MOST_PENALTY)
        chosen = _assignment(-np.log(self.claims + 1e-6), clash)
        penalties = grouped_sums(chosen, clash, self.claims.shape[1]).T
        penalties[np.arange(len(chosen)), chosen] -= _FOR_UNITY  # the same pattern has the same ancestor everywhere
        return (self.strictness[:, None] * penalties[survey.patterns.best[:, None], survey.candidates]).astype(
            np.float32
        )


def _assignment(own_costs: np.ndarray, clash: np.ndarray) -> np.ndarray:
    """Each pattern's sound, for a low sum of their own costs and of the clashes between those that share one."""
    patterns = np.arange(len(clash))

    def total(chosen: np.ndarray) -> float:
        return own_costs[patterns, chosen].sum() + clash[chosen[:, None] == chosen].sum() / 2

    def settled(chosen: np.ndarray, pinned: int = -1) -> np.ndarray:
        """Move the pattern that gains most, until none gains."""
        while True:
            costs = own_costs + grouped_sums(chosen, clash, own_costs.shape[1]).T
            gains = (costs[patterns, chosen] - costs.min(1)) * (patterns != pinned)
            if gains.max() < 1e-4:
                return chosen
            chosen = np.where(patterns == gains.argmax(), costs.argmin(1), chosen)

    best = settled(own_costs.argmin(1))
    # A pattern may have a better claim to a sound than the one that took it first.
    for pattern in np.flatnonzero(clash.any(1)).tolist() * _PASSES:
        for sound in np.argsort(own_costs[pattern], kind="stable")[:2].tolist():
            if sound != best[pattern] and (best == sound).any():
                best = min(best, settled(np.where(patterns == pattern, sound, best), pattern), key=total)
    return best
