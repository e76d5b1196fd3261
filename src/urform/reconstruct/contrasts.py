"""Biuniqueness, judged over all patterns at once: which may share a proto-sound, and which must not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.arrays import grouped_sums, normalised, spread
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before
from urform.reconstruct.survey import Survey

_CLASSES = (
    "vowel",
    "consonant",
    "front",
    "rounded",
    "high",
    "low",
    "nasal",
    "labial",
    "coronal",
    "dorsal",
    "voiceless",
)
_COMMONEST_NEIGHBOURS = 16
_LEAST_ATTESTED, _LEAST_PURITY = 2.5, 0.75
_SEPARATED = 0.85  # how much more often one pattern than the other has a context, if they are complementary
_PENALTY, _MOST_PENALTY, _IRREGULAR = 6.0, 9.0, 0.1


@dataclass(frozen=True, eq=False)
class Contrasts:
    survey: Survey
    belief: np.ndarray  #: (sites, slots): the probability of each candidate
    inherited: np.ndarray  #: (sites,)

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
        return ((counts >= _LEAST_ATTESTED) & (counts >= _LEAST_PURITY * totals)).astype(np.float32)

    @cached_property
    def irregularity(self) -> float:
        """The share of sites with a reflex that is not regular."""
        survey, sites = self.survey, self.survey.sites
        odd = sites.total(1 - self._regular[sites.cell_reflexes, survey.patterns.best[sites.cell_sites]]) > 0
        return float(odd.mean())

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
        sounds = np.take_along_axis(survey.candidates, self.belief.argmax(1)[:, None], 1)[:, 0]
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
                *(grains[each, :7] for each in far),
                vowel[near[0]] & vowel[near[1]],
                tones[:, None] == np.argsort(-np.bincount(tones), kind="stable")[:5],
            ]
        )

    def penalties(self) -> np.ndarray:
        """(patterns, symbols): what it costs each to take a sound, once every pattern has one that suits all.

        In a list full of irregular words a split needs no explaining, so the penalty fades as they grow.
        """
        strictness = _PENALTY * max(1 - self.irregularity / _IRREGULAR, 0) ** 0.5
        clash = np.minimum(strictness * self.contrast, _MOST_PENALTY)
        own_costs, patterns = -np.log(self.claims + 1e-6), np.arange(len(clash))
        chosen = own_costs.argmin(1)
        for _ in range(2 * len(clash)):
            penalties = grouped_sums(chosen, clash, own_costs.shape[1]).T
            costs = own_costs + penalties
            gains = costs[patterns, chosen] - costs.min(1)
            if gains.max() < 1e-6:
                break
            chosen[gains.argmax()] = costs[gains.argmax()].argmin()
        return penalties
