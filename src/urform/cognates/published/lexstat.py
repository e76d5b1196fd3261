"""LexStat (List 2012): two sounds score by how much more often they align in translations than in shuffled words."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from urform.cognates.published.classes import ClassWords, class_words
from urform.cognates.published.comparison import LanguagePair, PairScores, Scores, compared
from urform.cognates.published.sca import normalised
from urform.core.errors import InputError
from urform.core.sequences import groups_of
from urform.formats.matrices import Matrix
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import GAP

THRESHOLD = 0.3
_ATTESTED_ABOVE = -0.15  # the SCA similarity from which a pair counts as evidence
_DERIVED_SHARE, _VOWEL_SCALE = 0.6, 0.5
_SMOOTHING = 0.2
_MOST_RUNS = 1_000_000


def lexstat(
    words: WordlistLike, *, similarities: Matrix | None = None, runs: int = 1000, evidence: bool = False, seed: int = 1
) -> PairScores:
    """Learn scores for each pair of languages, against `runs` shuffled pairs of their words."""
    words = as_wordlist(words)
    if not 1 <= runs <= _MOST_RUNS:
        raise InputError(f"{runs:,} shuffled pairs cannot be drawn.", f"Give 1 to {_MOST_RUNS:,}.")
    scorer = _Scorer(class_words(words, similarities), groups_of(words.doculect_index), runs, seed)
    return compared(
        words, partial(scorer.score, scorer.self_scores()), ["SIMILARITY"], THRESHOLD, synonyms=True, evidence=evidence
    )


@dataclass(frozen=True, eq=False)
class _Scorer:
    coded: ClassWords
    rows: list[np.ndarray]  #: of each language
    runs: int
    seed: int

    @cached_property
    def class_self_scores(self) -> np.ndarray:
        return self.coded.self_scores(self.coded.similarity.diagonal())

    def self_scores(self) -> np.ndarray:
        """Each word against itself, by its language's scores against itself."""
        found = np.zeros(len(self.coded.words))
        for language, rows in enumerate(self.rows):
            scores = self.learned(LanguagePair((language, language), ("", ""), np.zeros((0, 2), np.int32)))[1]
            own = self.coded.words.take(rows)
            found[rows] = np.bincount(own.owners, scores.diagonal()[own.data], len(rows))
        return found

    def score(self, self_scores: np.ndarray, languages: LanguagePair) -> Scores:
        from urform.align.edit_kernels import pair_costs

        attested, scores = self.learned(languages)
        words, costs = self.coded.words, -scores
        steps = costs[:-1, :-1].copy(), costs[:-1, -1].copy(), costs[-1, :-1].copy()
        values = normalised(
            pair_costs(words.data, words.offsets, languages.pairs, *steps), self_scores, languages.pairs
        )
        names = (*words.symbols, GAP)
        regular = attested * (scores > 0) * (languages.numbers[0] != languages.numbers[1])
        return Scores(values, languages.correspondences((names, names), regular, scores, 2))

    def learned(self, languages: LanguagePair) -> tuple[np.ndarray, np.ndarray]:
        """The attested counts and the scores, (symbols + 1, symbols + 1) with the gap last."""
        first, second = (self.rows[number] for number in languages.numbers)
        translations = np.c_[first, first] if first is second else languages.pairs
        attested = self.aligned_counts(translations, _ATTESTED_ABOVE)
        random = languages.generator(self.seed)
        shuffled = np.c_[random.choice(first, self.runs), random.choice(second, self.runs)]
        expected = self.aligned_counts(shuffled, -np.inf)
        expected = expected * (attested.sum() / max(expected.sum(), 1))
        derived = 2 * np.log2((attested + _SMOOTHING) / (expected + _SMOOTHING))

        coded, scores = self.coded, _DERIVED_SHARE * derived
        scores[:-1, :-1] += (1 - _DERIVED_SHARE) * coded.similarity
        scores[:-1, :-1] *= np.where(np.outer(coded.vocalic, coded.vocalic), _VOWEL_SCALE, 1)
        scores[:-1, -1] -= (1 - _DERIVED_SHARE) * coded.gaps
        scores[-1, :-1] -= (1 - _DERIVED_SHARE) * coded.gaps
        return attested, scores

    def aligned_counts(self, pairs: np.ndarray, least: float) -> np.ndarray:
        """How often each two symbols share a column, in the SCA alignments of the pairs that are alike enough."""
        from urform.align.edit_kernels import pair_paths

        coded, size = self.coded, len(self.coded.gaps) + 1
        arrays = coded.words.data, coded.words.offsets, pairs.astype(np.int32)
        costs, columns, starts = pair_paths(*arrays, -coded.similarity, coded.gaps, coded.gaps)
        kept = np.repeat(normalised(costs, self.class_self_scores, pairs) > least, np.diff(starts))
        cells = columns[:, 0] % size * size + columns[:, 1] % size
        return np.bincount(cells[kept], minlength=size * size).reshape(size, size)
