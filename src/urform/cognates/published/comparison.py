"""What the published methods share: the walk over pairs of languages, and the result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from urform.cognates.methods import Similarities, concept_pairs
from urform.core.parallel import parallel_map
from urform.core.sequences import Sequences, groups_of
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.sounds import BOUNDARIES

#: Longer entries are sentences, whose odds would overflow; only so many of their segments are compared.
MOST_SEGMENTS = 60


class Correspondence(NamedTuple):
    language_a: str
    language_b: str
    a: str
    b: str
    uses: float
    score: float  #: LexStat's score, the Bayesian model's probability, or the Dice coefficient


@dataclass(frozen=True, eq=False)
class LanguagePair:
    numbers: tuple[int, int]  #: positions in `Wordlist.doculects`
    names: tuple[str, str]
    pairs: np.ndarray  #: int32 (n, 2): the rows of their words for the same concept
    evidence: bool = False  #: whether to list correspondences, which for hundreds of languages fill the memory

    def generator(self, seed: int) -> np.random.Generator:
        return np.random.default_rng([seed % 2**64, *self.numbers])

    def correspondences(
        self, names: tuple[Sequence[str], Sequence[str]], counts: np.ndarray, scores: np.ndarray, least: float
    ) -> list[Correspondence]:
        """The cells with a count of `least` or more, the best score first."""
        a, b = np.nonzero((counts >= least) & self.evidence)
        order = np.argsort(-scores[a, b], kind="stable")
        cells = zip(*(column[order].tolist() for column in (a, b, counts[a, b], scores[a, b])), strict=True)
        return [Correspondence(*self.names, names[0][x], names[1][y], count, score) for x, y, count, score in cells]


class Scores(NamedTuple):
    """What a method finds for one pair of languages."""

    values: np.ndarray
    correspondences: list[Correspondence]
    details: tuple[np.ndarray, ...] = ()


@dataclass(frozen=True, eq=False)
class PairScores(Tabular):
    """Scores of word pairs and, if `evidence` was asked for, the correspondences that the scores rest on."""

    words: Wordlist
    similarities: Similarities
    correspondences: Sequence[Correspondence]
    columns: dict[str, np.ndarray]  #: the score under its own name, and any parts of it

    def table(self) -> Table:
        ends = self.similarities.pairs.T
        forms = np.array(self.words["FORM" if "FORM" in self.words else "TOKENS"], object)
        cells = {"ID": self.words.ids, "DOCULECT": np.array(self.words["DOCULECT"], object), "FORM": forms}
        named = {"CONCEPT": np.array(self.words["CONCEPT"], object)[ends[0]]}
        named |= {f"{name}_{side}": cells[name][rows] for side, rows in zip("AB", ends, strict=True) for name in cells}
        named |= self.columns
        return Table(list(named), list(zip(*(column.tolist() for column in named.values()), strict=True)))

    def correspondence_table(self) -> Table:
        return Table(["DOCULECT_A", "DOCULECT_B", "A", "B", "COUNT", "SCORE"], self.correspondences)


def segments_of(words: Wordlist) -> Sequences:
    """The words without their boundaries."""
    tokens = words.tokens
    sounds = tokens.keeping(~np.isin(tokens.symbols, list(BOUNDARIES))[tokens.data])
    return sounds.keeping(np.arange(len(sounds.data)) - sounds.offsets[sounds.owners] < MOST_SEGMENTS)


def language_pairs(words: Wordlist, *, synonyms: bool, evidence: bool = False) -> list[LanguagePair]:
    """Each two languages that share a concept and, with `synonyms`, each language that has some with itself."""
    words.require_languages()
    pairs, languages = concept_pairs(words), words.doculect_index
    pairs = np.where((languages[pairs[:, 0]] > languages[pairs[:, 1]])[:, None], pairs[:, ::-1], pairs)
    keys = languages[pairs[:, 0]].astype(np.int64) * len(words.doculects) + languages[pairs[:, 1]]
    found = []
    for rows in groups_of(keys):
        a, b = languages[pairs[rows[0]]].tolist()
        if synonyms or a != b:
            found.append(LanguagePair((a, b), (words.doculects[a], words.doculects[b]), pairs[rows], evidence))
    return found


def compared(
    words: Wordlist,
    score: Callable[[LanguagePair], Scores],
    columns: Sequence[str],
    threshold: float,
    *,
    synonyms: bool,
    evidence: bool = False,
) -> PairScores:
    """Score every pair of languages. `columns` names the values and then the details."""
    jobs = language_pairs(words, synonyms=synonyms, evidence=evidence)
    scored = parallel_map(score, jobs, "Comparing languages")
    pairs = np.concatenate([np.zeros((0, 2), np.int32), *(job.pairs for job in jobs)])
    named = {
        name: np.concatenate([np.zeros(0), *((found.values, *found.details)[index] for found in scored)])
        for index, name in enumerate(columns)
    }
    similarities = Similarities(pairs, named[columns[0]].astype(np.float32), threshold)
    return PairScores(words, similarities, [row for found in scored for row in found.correspondences], named)
