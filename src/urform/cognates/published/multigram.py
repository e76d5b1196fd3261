"""Cysouw and Jung (2007): link runs of letters by how often they occur together, and align the best link first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from urform.cognates.published.comparison import (
    Correspondence,
    LanguagePair,
    PairScores,
    Scores,
    compared,
    language_pairs,
    segments_of,
)
from urform.cognates.published.grams import Grams
from urform.core.errors import InputError
from urform.core.sequences import Sequences, ranges
from urform.formats.wordlists import WordlistLike, as_wordlist

THRESHOLD = 0.25
LEAST_SHARE = 0.02
_LONGEST, _ROUNDS, _SHUFFLES = 4, 30, 5
_LUCKY_MEETINGS = 1.5  # of so many rare runs, some meet this much more often than expected


@dataclass(frozen=True, eq=False)
class Round:
    """The state of one pair of languages after a round of alignment."""

    number: int
    languages: LanguagePair
    similarities: np.ndarray
    baselines: np.ndarray  #: for each pair, its words' mean similarity to random words
    correspondences: list[Correspondence]


def multigram(
    words: WordlistLike, *, least_share: float = LEAST_SHARE, evidence: bool = False, seed: int = 1
) -> PairScores:
    """Each pair's similarity, less that of its words to random words of the same lengths.

    Two runs of letters are linked only if they meet as often as `least_share` of the two languages' concepts.
    """
    words = as_wordlist(words)
    score = partial(_score, segments_of(words), words.concept_index, least_share, seed)
    columns = ["ABOVE_RANDOM", "SIMILARITY", "RANDOM", *(["ALIGNMENT"] if evidence else [])]
    return compared(words, score, columns, THRESHOLD, synonyms=False, evidence=evidence)


def multigram_rounds(
    words: WordlistLike, first: str, second: str, *, least_share: float = LEAST_SHARE, seed: int = 1
) -> list[Round]:
    """For two languages, the first three rounds and the last."""
    words = as_wordlist(words)
    both = words.take(words.rows_of(first) | words.rows_of(second))
    found = language_pairs(both, synonyms=False, evidence=True)
    if not found:
        raise InputError(f"{first} and {second} share no concept.", "Choose two other languages.")
    linker = _Linker.of(segments_of(both), both.concept_index, found[0], least_share)
    tables = list(enumerate(linker.tables(), 1))
    return [linker.described(number, dice, seed) for number, dice in tables if number <= 3 or number == len(tables)]


def length_matched(words: Sequences, random: np.random.Generator) -> Sequences:
    """For each word another, drawn at random, and repeated or cut at one end until it is as long."""
    lengths, pool = words.lengths, np.flatnonzero(words.lengths)
    if not len(pool):
        return words
    drawn = random.choice(pool, len(words))
    shifts = np.where(random.random(len(words)) < 0.5, 0, -lengths % lengths[drawn])
    within = ranges(shifts, lengths) % np.repeat(lengths[drawn], lengths)
    return replace(words, data=words.data[within + np.repeat(words.offsets[drawn], lengths)])


def _score(segments: Sequences, concepts: np.ndarray, least_share: float, seed: int, languages: LanguagePair) -> Scores:
    linker = _Linker.of(segments, concepts, languages, least_share)
    *_, (number, dice) = enumerate(linker.tables(), 1)
    last = linker.described(number, dice, seed)
    details = last.similarities, last.baselines, np.array(linker.alignments(dice) if languages.evidence else [], object)
    return Scores(last.similarities - last.baselines, last.correspondences, details)


@dataclass(frozen=True, eq=False)
class _Linker:
    languages: LanguagePair
    x: Grams
    y: Grams
    least: int  #: how often two grams must occur together to be linked

    @classmethod
    def of(cls, segments: Sequences, concepts: np.ndarray, languages: LanguagePair, least_share: float) -> "_Linker":
        if not 0 <= least_share <= 1:
            raise InputError(f"The least share is {least_share}.", "Give a number from 0 to 1, such as 0.02 for 2%.")
        least = max(2, round(least_share * len(np.unique(concepts[languages.pairs[:, 0]]))))
        x, y = (Grams.of(segments.take(rows), _LONGEST, least) for rows in languages.pairs.T)
        return cls(languages, x, y, least)

    def tables(self) -> Iterator[np.ndarray]:
        """The Dice coefficients of each round: first from whole words, then from the links of the round before."""
        in_x, in_y = self.x.occurrences(), self.y.occurrences()
        together, of_x, of_y = (in_x.T @ in_y).toarray(), in_x.sum(0), in_y.sum(0)
        # Less what chance gives, or the commonest letters would be linked first, and then keep each other.
        by_chance = np.outer(of_x, of_y) / in_x.shape[0] + _LUCKY_MEETINGS
        dice = self.dice(together, of_x, of_y) * np.maximum(1 - by_chance / np.maximum(together, 1), 0)
        for _ in range(_ROUNDS):
            yield dice
            counts = self.linked(self.x.ids, self.y.ids, dice)[1]
            previous, dice = dice, self.dice(counts, counts.sum(1), counts.sum(0))
            if np.array_equal(previous, dice):
                return

    def dice(self, together: np.ndarray, of_x: np.ndarray, of_y: np.ndarray) -> np.ndarray:
        dice, (x, y) = np.zeros(together.shape), np.divmod(np.flatnonzero(together >= self.least), together.shape[1])
        dice[x, y] = 2 * together[x, y] / (of_x[x] + of_y[y])
        return dice

    def linked(self, x_ids: np.ndarray, y_ids: np.ndarray, dice: np.ndarray) -> tuple[np.ndarray, ...]:
        from urform.cognates.published.multigram_kernels import link_words

        return link_words(x_ids, self.x.words.offsets, y_ids, self.y.words.offsets, dice)

    def described(self, number: int, dice: np.ndarray, seed: int) -> Round:
        x, y, random = self.x, self.y, self.languages.generator(seed)
        similarities, counts, *_ = self.linked(x.ids, y.ids, dice)
        shuffled = [(x.ids, y.ids_in(length_matched(y.words, random))) for _ in range(_SHUFFLES)]
        shuffled += [(x.ids_in(length_matched(x.words, random)), y.ids) for _ in range(_SHUFFLES)]
        baselines = np.mean([self.linked(*ids, dice)[0] for ids in shuffled], axis=0)
        found = []
        if self.languages.evidence:
            found = self.languages.correspondences((x.names(""), y.names("")), counts * (dice > 0), dice, self.least)
        return Round(number, self.languages, similarities, baselines, found)

    def alignments(self, dice: np.ndarray) -> list[str]:
        """As `w:в oo:о l:л`, with nothing on the side of a link that has no letters."""
        *_, links, starts = self.linked(self.x.ids, self.y.ids, dice)
        rows, texts = links.tolist(), []
        for pair, (start, stop) in enumerate(pairwise(starts.tolist())):
            x, y = self.x.words.decode(pair), self.y.words.decode(pair)
            ordered = sorted(rows[start:stop], key=lambda link: link[0] + link[2])
            texts.append(" ".join(f"{''.join(x[i : i + a])}:{''.join(y[j : j + b])}" for i, a, j, b, _ in ordered))
        return texts
