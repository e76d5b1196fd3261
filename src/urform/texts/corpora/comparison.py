"""Distances between languages from their raw text (Singh and Surana 2007)."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from urform.core.distances import Distances
from urform.core.errors import InputError
from urform.core.progress import counted, note
from urform.core.sequences import Sequences
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.sounds.profiles import Profile
from urform.texts.corpora.measures import Matches, cross_entropies, find_matches, scaled, sound_costs
from urform.texts.corpora.transcription import Vocabulary, transcribe

LIST_SIZE, THRESHOLD = 2000, 0.05
_FEWEST_SOUNDS, _FEWEST_WORDS, _FEWEST_LANGUAGES = 4, 20, 3
_MOST_LANGUAGES, _HALVINGS = 150, 3


@dataclass(frozen=True, eq=False)
class CorpusComparison(Tabular):
    """Each measure runs from 0 to 1 among these languages, and means nothing beside another set's."""

    sce: Distances  #: symmetric cross entropy
    ccd: Distances  #: cognate coverage
    pdc: Distances  #: phonetic distance of cognates
    by_size: Mapping[int, Distances]  #: `ccd` with lists of each size
    spellings: tuple[list[str], ...]  #: each language's list
    matches: Matches

    @property
    def names(self) -> tuple[str, ...]:
        return self.ccd.names

    @property
    def mean(self) -> Distances:
        return Distances(self.names, (self.sce.matrix + self.ccd.matrix + self.pdc.matrix) / 3)

    def table(self) -> Table:
        """Every pair, the closest first. `COGNATES` is the mean of the two directions."""
        counts = self.matches.counts
        columns = [*(d.matrix for d in (self.sce, self.ccd, self.pdc, self.mean)), (counts + counts.T) / 2]
        rows = sorted(self._by_pair(columns), key=lambda row: row[5])
        return Table(("DOCULECT_A", "DOCULECT_B", "SCE", "CCD", "PDC", "MEAN", "COGNATES"), rows)

    def neighbours(self) -> Table:
        """Each language's two nearest by each measure."""
        rows = []
        for measure, distances in (("SCE", self.sce), ("CCD", self.ccd), ("PDC", self.pdc)):
            for own, row in enumerate(distances.matrix):
                nearest = [other for other in np.lexsort((self.mean.matrix[own], row)) if other != own]
                rows += [(measure, self.names[own], self.names[other], float(row[other])) for other in nearest[:2]]
        return Table(("MEASURE", "DOCULECT", "NEIGHBOUR", "DISTANCE"), rows)

    def tree(self) -> Tree:
        """By neighbour joining on the mean of the measures."""
        from urform.trees import neighbour_joining

        return neighbour_joining(self.mean)

    def sizes(self) -> Table:
        rows = self._by_pair([distances.matrix for distances in self.by_size.values()])
        return Table(("DOCULECT_A", "DOCULECT_B", *(f"CCD_{size}" for size in self.by_size)), rows)

    def cognates(self) -> Table:
        """The word pairs that were counted, inherited or borrowed."""
        found = np.nonzero(self.matches.words >= 0)
        columns = (*found, self.matches.words[found], self.matches.costs[found].round(4))
        rows = [
            (self.names[a], self.spellings[a][word], self.names[b], self.spellings[b][other], cost)
            for a, b, word, other, cost in zip(*(column.tolist() for column in columns), strict=True)
        ]
        return Table(("DOCULECT_A", "WORD_A", "DOCULECT_B", "WORD_B", "COST"), rows)

    def _by_pair(self, matrices: list[np.ndarray]) -> list[tuple[str | float, ...]]:
        pairs = combinations(enumerate(self.names), 2)
        return [(first, second, *(float(matrix[a, b]) for matrix in matrices)) for (a, first), (b, second) in pairs]


def compare_corpora(
    corpora: Mapping[str, Mapping[str, float]],
    *,
    profiles: Mapping[str, Profile] | None = None,
    size: int = LIST_SIZE,
    threshold: float = THRESHOLD,
) -> CorpusComparison:
    """Measure how far apart languages are. Their texts need not be translations of each other.

    Args:
        corpora: Each language's words with their counts.
        profiles: For languages that are written neither in a Brahmi script of India nor in letters close to the IPA.
        size: How many of each language's commonest words are searched for cognates.
        threshold: The greatest cost, per sound, between two words that count as cognates.
    """
    if len(corpora) < _FEWEST_LANGUAGES:
        cause = f"The measures are relative, and {counted(len(corpora), 'text')} cannot give them a scale."
        raise InputError(cause, f"Give texts in at least {_FEWEST_LANGUAGES} languages, a file for each.")
    if len(corpora) > _MOST_LANGUAGES:
        raise InputError(f"There are more than {_MOST_LANGUAGES} texts.", "Join those of one language into one file.")
    if size < _FEWEST_WORDS or not 0 <= threshold <= 1:
        raise InputError("The size or the threshold is out of range.", f"Give {_FEWEST_WORDS} or more, and 0 to 1.")
    names, vocabularies = tuple(corpora), transcribe(corpora, profiles or {})
    lists = _lists(vocabularies, size)
    size, listed_words = len(lists[0]), Sequences.encode(word for words in lists for word in words)
    sizes = [size >> times for times in range(_HALVINGS, -1, -1) if size >> times >= _FEWEST_WORDS]
    found = find_matches(listed_words, len(names), sound_costs(listed_words.symbols), threshold, sizes)
    by_size = {part: Distances(names, own.coverage_distances()) for part, own in zip(sizes, found, strict=True)}
    matches = found[-1]
    spellings = tuple([own[word][0] for word in words] for own, words in zip(vocabularies.values(), lists, strict=True))
    sce, pdc = Distances(names, _entropies(list(vocabularies.values()))), Distances(names, matches.phonetic_distances())
    return CorpusComparison(sce, by_size[size], pdc, by_size, spellings, matches)


def _lists(vocabularies: dict[str, Vocabulary], size: int) -> list[list[tuple[str, ...]]]:
    """Equally many words of each language. Very short words match by chance, and are left out."""
    lists = {n: list(islice((w for w in own if len(w) >= _FEWEST_SOUNDS), size)) for n, own in vocabularies.items()}
    name, fewest = min(((name, len(words)) for name, words in lists.items()), key=lambda item: item[1])
    found = f"{name} has only {counted(fewest, 'different word')} of {_FEWEST_SOUNDS} sounds or more"
    if fewest < _FEWEST_WORDS:
        raise InputError(f"{found}.", "Give a longer text, or leave it out.")
    if fewest < size:
        note(f"{found}, so every list is cut to that size.")
    return [words[:fewest] for words in lists.values()]


def _entropies(vocabularies: list[Vocabulary]) -> np.ndarray:
    words = Sequences.encode(word for own in vocabularies for word in own)
    counts = np.array([count for own in vocabularies for _, count in own.values()], float)
    language = np.repeat(np.arange(len(vocabularies)), list(map(len, vocabularies)))
    return scaled(cross_entropies(words, counts, language))
