"""The sites that the account is worked out on: one word for each language and set, and not too many of either."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from urform.core.sequences import ranges
from urform.reconstruct.columns import Columns
from urform.reconstruct.sites import NOTHING, Sites

MOST_SITES, MOST_LANGUAGES = 1500, 16
#: In place of a reflex: the language has no word, or its word lacks this part altogether.
UNKNOWN = -1
_REGULAR = 0.03
_ABSENT_RUN = 3  # so many gaps in a row are a missing morpheme, and no sound change


@dataclass(frozen=True, eq=False)
class Sample:
    columns: Columns
    chosen: np.ndarray  #: sites
    languages: np.ndarray
    decided: np.ndarray  #: for each chosen site, the sound that the linguist gave it, or -1

    @classmethod
    def of(
        cls, columns: Columns, decided: np.ndarray, most_sites: int = MOST_SITES, most_languages: int = MOST_LANGUAGES
    ) -> "Sample":
        """The sets with most witnesses, but no undecided outlier, and the languages that have most say in them."""
        sites, votes = columns.sites, columns.votes
        taught = np.minimum.reduceat(decided, sites.starts[:-1]) >= 0
        taught &= np.cumsum(taught * np.diff(sites.starts)) < most_sites / 2  # the others need room too
        order = np.lexsort((-np.diff(sites.word_starts), ~taught))
        order = order[(~columns.outliers | (np.maximum.reduceat(decided, sites.starts[:-1]) >= 0))[order]]
        widths = np.diff(sites.starts)[order]
        kept = np.sort(order[np.cumsum(widths) - widths < most_sites])
        say = np.bincount(sites.cell_languages, votes * np.isin(sites.site_sets, kept)[sites.cell_sites])
        languages = np.argsort(-say.round(4), kind="stable")[: min(most_languages, np.count_nonzero(say))]
        chosen = ranges(sites.starts[kept], np.diff(sites.starts)[kept])
        return cls(columns, chosen, languages, decided[chosen])

    def __len__(self) -> int:
        return len(self.chosen)

    @property
    def sites(self) -> Sites:
        return self.columns.sites

    @cached_property
    def sets(self) -> np.ndarray:
        return self.sites.site_sets[self.chosen]

    @cached_property
    def cells(self) -> np.ndarray:
        """(languages, sites): the cell of each, or -1. Of synonyms, the one most like its cognates counts."""
        sites, columns = self.sites, self.columns
        shares = sites.table(columns.votes, sites.cell_sounds, len(sites.symbols))
        support = np.bincount(sites.cell_words, shares[sites.cell_sites, sites.cell_sounds]).round(5)
        spelling = np.bincount(sites.cell_words, sites.cell_sounds * np.sqrt(sites.cell_sites + 2.0)).round(5)
        order = np.lexsort((spelling[sites.cell_words], support[sites.cell_words]))
        rows, places = np.full(sites.language_count, -1), np.full(len(sites), -1)
        rows[self.languages], places[self.chosen] = np.arange(len(self.languages)), np.arange(len(self))
        order = order[(rows[sites.cell_languages[order]] >= 0) & (places[sites.cell_sites[order]] >= 0)]
        cells = np.full((len(self.languages), len(self)), -1)
        cells[rows[sites.cell_languages[order]], places[sites.cell_sites[order]]] = order
        return cells

    @cached_property
    def reflexes(self) -> np.ndarray:
        """(languages, sites)."""
        sites, columns = self.sites, self.columns
        wanted = ((columns.presence > 0.4) & ~columns.tonal)[sites.cell_sites] & ~sites.segmental
        runs = np.cumsum(sites.segmental | (np.diff(sites.cell_words, prepend=-1) > 0))
        absent = (np.bincount(runs, wanted)[runs] >= _ABSENT_RUN) & (sites.cell_sounds == NOTHING)
        sounds = np.where(absent | columns.irregular[sites.cell_words] | self._in_loans(), UNKNOWN, sites.cell_sounds)
        return np.where(self.cells < 0, UNKNOWN, sounds[self.cells]).astype(np.int16)

    def _in_loans(self) -> np.ndarray:
        """A mask of cells. In a regular language, a word with an odd sound may be a loan: its others prove nothing."""
        sites, columns, is_regular = self.sites, self.columns, np.zeros(self.sites.language_count, bool)
        is_regular[self.languages] = self.irregularity < _REGULAR
        patterns = columns.patterns.best[sites.cell_sites]
        is_odd = (columns.patterns.counts[sites.cell_reflexes, patterns] < 1.5) & (columns.patterns.sizes[patterns] > 5)
        is_odd &= is_regular[sites.cell_languages] & columns.filled & (columns.presence > 0.5)[sites.cell_sites]
        return (np.bincount(sites.cell_words, is_odd) > 0)[sites.cell_words] & ~is_odd

    @cached_property
    def filled_in(self) -> np.ndarray:
        """`reflexes`, with what each site's correspondence has for a language that lacks the word."""
        usual = self.columns.usual_reflexes[self.languages][:, self.columns.patterns.best[self.chosen]]
        return np.where(self.reflexes < 0, usual, self.reflexes)

    @cached_property
    def stressed(self) -> np.ndarray:
        return (self.sites.total(self.columns.stresses * 1.0) > 0)[self.chosen]

    @cached_property
    def weights(self) -> np.ndarray:
        """Each language's share of the vote, among those of the sample."""
        votes = self.columns.language_votes[self.languages]
        return votes / votes.sum()

    @cached_property
    def kinship(self) -> np.ndarray:
        """(languages, languages): the share of the other languages that are outside the pair's smallest subgroup."""
        number = {self.columns.languages[own]: at for at, own in enumerate(self.languages.tolist())}
        kinship, count = np.zeros((len(number),) * 2), len(number)
        for clade in reversed(self.columns.firm_tree.pruned(list(number)).clades):  # from the root down
            inside = [number[name] for name in clade]
            kinship[np.ix_(inside, inside)] = (count - len(clade)) / max(count - 2, 1)
        return kinship

    @cached_property
    def irregularity(self) -> np.ndarray:
        """For each language, the share of its sounds that are not the usual ones of their correspondence."""
        sites, patterns = self.sites, self.columns.patterns
        counts = patterns.counts
        firsts = np.flatnonzero(np.diff(sites.reflex_languages, prepend=-1))
        most, totals = (reduce.reduceat(counts, firsts).sum(1) for reduce in (np.maximum, np.add))
        odd = np.zeros((2, sites.language_count))
        odd[:, sites.reflex_languages[firsts]] = totals - most, totals
        overall = (odd[0].sum() + 1) / (odd[1].sum() + 50)
        return ((odd[0] + 100 * overall) / (odd[1] + 100))[self.languages]

    @cached_property
    def noise(self) -> float:
        """The mean `irregularity`: about 0.02 in a textbook problem, and 0.1 in a real list."""
        return float(self.irregularity @ self.weights)
