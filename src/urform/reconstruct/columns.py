"""What is known of a list's columns before any ancestor is chosen."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from urform.core.aligned import AlignedSet, alignment_cells
from urform.core.sequences import groups_of
from urform.core.tree import Tree
from urform.laws.prosody import marked_words
from urform.reconstruct.arrays import distinct, grouped_sums, largest, normalised
from urform.reconstruct.evidence import Evidence
from urform.reconstruct.fusion import fused
from urform.reconstruct.lineages import Lineages, whole_votes
from urform.reconstruct.mixture import SoftPatterns, soft_patterns
from urform.reconstruct.placing import place
from urform.reconstruct.sites import JOINT, NOTHING, Sites
from urform.sounds import BOUNDARIES, GAP
from urform.sounds.chart import MISSING, NASAL_MARK
from urform.sounds.prosody import BREAK, STRESS, unstressed
from urform.trees.agreement import collapsed

_FROM_COLUMN, _FROM_PATTERN, _UNATTESTED, SLOTS = 6, 2, 7, 11
_FOREIGN_COST = 0.5
_FIRM = 3.0  # a branch counts if it is this share of the tree's depth, divided by the number of languages
_LEAST_ODD, _TIMES_AS_ODD = 0.6, 6.0  # in whole columns of irregular reflexes; in times the mean
_OLD_WITNESS = 6.0  # its word counts as so many


def _without_notation(aligned: AlignedSet) -> AlignedSet:
    """EDICTOR's `a/b` is b. LingPy's `∼` only marks where a nasal would stand, and is no sound to reconstruct."""

    def analysed(cell: str) -> str:
        meant = cell.partition("/")[2]
        return cell if meant in ("", GAP, MISSING) else meant

    marks = {at for at, column in enumerate(zip(*aligned.rows, strict=True)) if {*column} <= {NASAL_MARK, GAP}}
    rows = [
        [GAP if cell == NASAL_MARK and at not in marks else analysed(cell) for at, cell in enumerate(row)]
        for row in aligned.rows
    ]
    return replace(aligned, rows=rows, ignored=aligned.ignored | marks)


@dataclass(frozen=True, eq=False)
class Columns(Evidence):
    """The evidence as the default method sees it: without stress, and with diphthongs and geminates as single sites."""

    fuses: bool = True

    @classmethod
    def of(cls, evidence: Evidence, *, fuses: bool = True) -> "Columns":
        return cls(**{name: getattr(evidence, name) for name in Evidence.__dataclass_fields__}, fuses=fuses)

    @cached_property
    def marked(self) -> dict[int, list[str]]:
        """By row, the sounds of each word that has a stress."""
        spoken = ((row, own) for row, own in enumerate(marked_words(self.words)) if any(t[0] in "ˈˌ" for t in own))
        return {row: [token for token in own if token not in BOUNDARIES and token != BREAK] for row, own in spoken}

    @cached_property
    def _units(self) -> list[tuple[AlignedSet, tuple[int, ...]]]:
        def plain(row: int, cells: list[str]) -> list[str]:
            sounds = map(unstressed, self.marked.get(row, ()))
            fits = len(self.marked.get(row, ())) == len(cells) - cells.count(GAP)
            return [cell if cell == GAP or not fits else next(sounds) for cell in cells]

        sets = (
            [replace(s, rows=list(map(plain, s.words.tolist(), s.rows))) for s in self.sets]
            if self.marked
            else self.sets
        )
        if any("/" in token or token == NASAL_MARK for token in self.words.tokens.symbols):
            sets = list(map(_without_notation, sets))
        return [fused(each) if self.fuses else (each, (1,) * each.width) for each in sets]

    @cached_property
    def sites(self) -> Sites:
        known = (unstressed(token) for form in self.known.values() for token in form if token not in BOUNDARIES)
        written = (*(own.proto for own in self.decisions.correspondences), *self.decisions.inventory)
        decided = (self.decisions.own_symbol(text).replace(" ", JOINT) for text in written if text)
        further = *known, *decided, *(self.laws.sources() if self.laws else ())
        return Sites.of([each for each, _ in self._units], self.language_index, len(self.languages), further)

    @cached_property
    def spans(self) -> np.ndarray:
        """For each site, how many columns of the alignment it stands for."""
        return np.fromiter(chain.from_iterable(spans for _, spans in self._units), int)

    @cached_property
    def rows(self) -> np.ndarray:
        """For each word of `sites`, its row in `words`."""
        return np.concatenate([each.words for each in self.sets])

    def _cells_of(self, chosen: dict[int, set[int]]) -> np.ndarray:
        """A mask of the cells that hold some of the words' sounds, which are given by row and counted from 0."""
        mask, word = np.zeros(len(self.sites.cell_sounds), bool), 0
        for aligned, (_, spans) in zip(self.sets, self._units, strict=True) if chosen else ():
            sites = [site for site, span in enumerate(spans) for _ in range(span)]
            for row, cells in zip(aligned.words.tolist(), aligned.rows, strict=True):
                if row in chosen:
                    own = [site for site, cell in zip(sites, cells, strict=True) if cell != GAP]
                    mask[[self.sites.rows.offsets[word] + own[at] for at in chosen[row] if at < len(own)]] = True
                word += 1
        return mask

    @cached_property
    def stresses(self) -> np.ndarray:
        """A mask of the cells with the main stress."""
        return self._cells_of(
            {row: {n for n, t in enumerate(own) if t[0] == STRESS} for row, own in self.marked.items()}
        )

    @cached_property
    def affixal(self) -> np.ndarray:
        """A mask of the cells that `ADDED` lists. A lone sound may well be old, unless the linguist says not."""
        chosen, suggested = {}, self.words.suggestion_mask("ALIGNMENT")
        for row, added in enumerate(self.words.get("ADDED")):
            if len(positions := added.split()) > suggested[row].clip(max=1):
                cells = enumerate(alignment_cells(self.words["ALIGNMENT"][row]), 1)
                sounds = [str(at) for at, cell in cells if cell != GAP and cell not in BOUNDARIES]
                chosen[row] = {number for number, at in enumerate(sounds) if at in positions}
        return self._cells_of(chosen)

    @cached_property
    def irregular(self) -> np.ndarray:
        """A mask of the words that the linguist marked as analogical or sporadic."""
        return np.array(self.words.get("IRREGULAR"), bool)[self.rows]

    @cached_property
    def settled(self) -> list[str | None]:
        known = {index: self.known.get(each.cogid) for index, each in enumerate(self.sets)}
        forms = {index: list(map(unstressed, form)) for index, form in known.items() if form is not None}
        texts, symbols = place(self.sites, forms).texts if forms else [None] * len(self.sites), set(self.sites.symbols)
        return [text.replace(" ", JOINT) if text and text.replace(" ", JOINT) in symbols else text for text in texts]

    @cached_property
    def _standing(self) -> np.ndarray:
        return np.where(np.isin(self.languages, self.decisions.old), _OLD_WITNESS, 1.0)

    @cached_property
    def firm_tree(self) -> Tree:
        """Without its short branches. Among few languages, one wrong subgroup or root would sway every vote."""
        tree, depths = self.tree, np.zeros(len(self.tree))
        for node in reversed(range(tree.root)):
            depths[node] = depths[tree.parents[node]] + tree.lengths[node]
        least = _FIRM / len(tree.leaves) * depths[list(tree.leaves.values())].mean()
        return collapsed(tree, [node for node in range(tree.root) if tree.lengths[node] < least])

    @cached_property
    def lineages(self) -> Lineages:
        return Lineages.of(self.sites, self.firm_tree, self.languages)

    def _votes(self, per_step: float) -> np.ndarray:
        sites = self.sites
        votes = self.lineages.votes(sites, self.firm_tree, per_step) * self._standing[sites.word_languages]
        votes *= np.where(self.irregular, 0.01, 1)
        return (votes / np.bincount(sites.word_sets, votes)[sites.word_sets])[sites.cell_words]

    @cached_property
    def votes(self) -> np.ndarray:
        """Each cell's weight in its site."""
        return self._votes(0.7)

    @cached_property
    def language_votes(self) -> np.ndarray:
        """The weight that each language would have in a set that all of them share."""
        return normalised(whole_votes(self.firm_tree, self.languages) * self._standing)

    @cached_property
    def presence(self) -> np.ndarray:
        """The share of each site's vote that has a sound."""
        return self.sites.total(self.votes * self.filled)

    @cached_property
    def commonest(self) -> np.ndarray:
        return largest(self.shares, 1)[:, 0]

    @cached_property
    def tonal(self) -> np.ndarray:
        return self.sites.having("tone")[self.commonest]

    @cached_property
    def patterns(self) -> SoftPatterns:
        return soft_patterns(self.sites, self.commonest, self.costs)

    @cached_property
    def usual_reflexes(self) -> np.ndarray:
        """(languages, patterns): the commonest sound, or -1 if the language does not attest the pattern."""
        sites, counts = self.sites, self.patterns.counts
        usual = np.full((sites.language_count, counts.shape[1]), -1)
        for own in groups_of(sites.reflex_languages):
            found = sites.reflex_sounds[own][counts[own].round(3).argmax(0)]
            usual[sites.reflex_languages[own[0]]] = np.where(counts[own].max(0) > 0.5, found, -1)
        return usual

    @cached_property
    def deviation(self) -> np.ndarray:
        """The share of each site's vote that does not have the usual reflex of its pattern."""
        sites = self.sites
        usual = self.usual_reflexes[sites.cell_languages, self.patterns.best[sites.cell_sites]]
        return sites.total(self.votes * (usual != sites.cell_sounds))

    @cached_property
    def outliers(self) -> np.ndarray:
        """A mask of the sets that break the correspondences far more than the others do, as a late loan does."""
        odd = np.bincount(self.sites.site_sets, self.deviation * self.presence)
        return odd > max(_LEAST_ODD, _TIMES_AS_ODD * odd.mean())

    @cached_property
    def branch_votes(self) -> np.ndarray:
        """The same, if the branches at each fork share its vote almost equally."""
        return self._votes(8.0)

    @cached_property
    def filled(self) -> np.ndarray:
        return self.sites.cell_sounds != NOTHING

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
    def agreement(self) -> np.ndarray:
        """The share of each site's `commonest` sound."""
        return self.shares.max(axis=1).toarray()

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
