"""What is known of a list's columns before any ancestor is chosen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.arrays import distinct, grouped_sums, largest, normalised
from urform.reconstruct.criteria.mixture import SoftPatterns, soft_patterns
from urform.reconstruct.evidence import Evidence
from urform.reconstruct.lineages import whole_votes
from urform.reconstruct.sites import NOTHING, Sites

_FROM_COLUMN, _FROM_PATTERN, _UNATTESTED, SLOTS = 6, 2, 5, 10
_FOREIGN_COST = 0.5


@dataclass(frozen=True, eq=False)
class Survey:
    evidence: Evidence

    @property
    def sites(self) -> Sites:
        return self.evidence.sites

    @property
    def costs(self) -> np.ndarray:
        return self.evidence.costs

    @cached_property
    def votes(self) -> np.ndarray:
        """Each cell's weight in its site."""
        return self.evidence.lineages.votes(self.sites, self.evidence.tree)[self.sites.cell_words]

    @cached_property
    def branch_votes(self) -> np.ndarray:
        """The same, if the branches at each fork share its vote almost equally."""
        return self.evidence.lineages.votes(self.sites, self.evidence.tree, per_step=8.0)[self.sites.cell_words]

    @cached_property
    def filled(self) -> np.ndarray:
        return self.sites.cell_sounds != NOTHING

    @cached_property
    def presence(self) -> np.ndarray:
        """The share of each site's vote that has a sound."""
        return self.sites.total(self.votes * self.filled)

    @cached_property
    def witnesses(self) -> np.ndarray:
        """How many languages have a sound at each site."""
        return self.sites.total(self.filled / self.sites.synonyms[self.sites.cell_words])

    @cached_property
    def sound_votes(self) -> np.ndarray:
        """Each cell's weight among the sounds of its site."""
        return self.votes * self.filled / self.presence[self.sites.cell_sites]

    @cached_property
    def shares(self) -> csr_array:
        """(sites, symbols)."""
        return self.sites.table(self.sound_votes, self.sites.cell_sounds, len(self.costs))

    @cached_property
    def commonest(self) -> np.ndarray:
        return largest(self.shares, 1)[:, 0]

    @cached_property
    def agreement(self) -> np.ndarray:
        """The share of each site's `commonest` sound."""
        return self.shares.max(axis=1).toarray()

    @cached_property
    def tonal(self) -> np.ndarray:
        return self.sites.having("tone")[self.commonest]

    @cached_property
    def patterns(self) -> SoftPatterns:
        return soft_patterns(self.sites, self.commonest, self.costs)

    @cached_property
    def language_votes(self) -> np.ndarray:
        """The weight that each language would have in a set that all of them share."""
        return whole_votes(self.evidence.tree, self.evidence.languages)

    @cached_property
    def pattern_shares(self) -> np.ndarray:
        """(patterns, symbols): the vote of all languages, those too that a site lacks. Gaps have a share."""
        sites, counts = self.sites, self.patterns.counts
        seen = grouped_sums(sites.reflex_languages, counts, sites.language_count)[sites.reflex_languages]
        votes = self.language_votes[sites.reflex_languages, None] * counts / (seen + 1)
        return normalised(grouped_sums(sites.reflex_sounds, votes, len(self.costs)).T)

    @cached_property
    def pattern_sounds(self) -> np.ndarray:
        """`pattern_shares` among the sounds alone."""
        return normalised(self.pattern_shares * (np.arange(len(self.costs)) != NOTHING))

    @cached_property
    def rates(self) -> np.ndarray:
        """(languages, symbols): how much of each language's speech each sound is."""
        sites, rates = self.sites, np.zeros((self.sites.language_count, len(self.costs)), np.float32)
        rates[sites.reflex_languages, sites.reflex_sounds] = np.bincount(sites.cell_reflexes, self.filled)
        return normalised(rates)

    @cached_property
    def scarcity(self) -> np.ndarray:
        """(languages, symbols): how much rarer, in logs, a sound is than in the language that has most of it."""
        return -np.log((self.rates + 0.002) / (self.rates.max(0) + 0.002))

    @cached_property
    def candidates(self) -> np.ndarray:
        """(sites, SLOTS), padded with -1: the column's sounds, its pattern's, and their likely sources."""
        best = self.patterns.best
        sources = (self.pattern_sounds + self.pattern_shares) / 2 @ self.costs.T + _FOREIGN_COST * ~self.rates.any(0)
        sources[:, self.sites.having("tone")] = sources[:, NOTHING] = np.inf
        own = largest(self.shares, _FROM_COLUMN)
        # A rare sound is put in the nearest pattern, which may have nothing to do with it.
        related = (self.pattern_sounds[best, self.commonest] > 0.01)[:, None]
        borrowed = largest(csr_array(self.pattern_sounds * (self.pattern_sounds > 0.05)), _FROM_PATTERN)[best]
        unattested = np.argsort(sources, 1, kind="stable")[:, :_UNATTESTED][best]
        others = np.where(related, np.hstack([borrowed, np.where(self.tonal[:, None], -1, unattested)]), -1)
        return distinct(np.hstack([own, self.sites.plain[own[:, :1]], others]).astype(np.int32), SLOTS)

    def among_sounds(self, cell_values: np.ndarray) -> np.ndarray:
        """Each site's mean over the words that have a sound there."""
        return self.sites.total(self.sound_votes * cell_values)

    def among_gaps(self, cell_values: np.ndarray) -> np.ndarray:
        return self.sites.total(self.votes * ~self.filled * cell_values) / np.maximum(1 - self.presence, 1e-6)

    def over_sites(self, cell_values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The weighted sums of values (cells, slots) over each site."""
        cells = self._cells
        return (
            csr_array((weights.astype(np.float32)[cells.indices], cells.indices, cells.indptr), cells.shape)
            @ cell_values
        )

    @cached_property
    def _cells(self) -> csr_array:
        return self.sites.table(np.ones(len(self.votes)), np.arange(len(self.votes)))

    @cached_property
    def matches(self) -> np.ndarray:
        """(cells, slots): whether the cell has the candidate."""
        return self.candidates[self.sites.cell_sites] == self.sites.cell_sounds[:, None]

    @cached_property
    def candidate_shares(self) -> np.ndarray:
        return self.over_sites(self.matches, self.sound_votes)

    def absorbed(self, inherited: np.ndarray) -> np.ndarray:
        """For each cell, how surely its word has lost an inherited sound right beside it."""
        lost, words = (inherited * ~self.tonal)[self.sites.cell_sites] * ~self.filled, self.sites.cell_words
        has_next = np.append(words[1:] == words[:-1], False)
        return np.maximum(np.roll(lost, -1) * has_next, np.roll(lost * has_next, 1))
