"""Sound-Class-based Alignment (List 2012): words are as alike as the best alignment of their sound classes."""

from functools import partial

import numpy as np

from urform.cognates.published.classes import ClassWords, class_words
from urform.cognates.published.comparison import LanguagePair, PairScores, Scores, compared
from urform.formats.matrices import Matrix
from urform.formats.wordlists import WordlistLike, as_wordlist

THRESHOLD = 0.3


def sca(words: WordlistLike, *, similarities: Matrix | None = None) -> PairScores:
    """Compare words by a table of similarities between sound classes, the same for all languages."""
    words = as_wordlist(words)
    coded = class_words(words, similarities)
    score = partial(_score, coded, coded.self_scores(coded.similarity.diagonal()))
    return compared(words, score, ["SIMILARITY"], THRESHOLD, synonyms=True)


def normalised(costs: np.ndarray, self_scores: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """A pair's score over the mean of its two words' scores with themselves: 1 minus the distance of Downey et al."""
    return -2 * costs / np.maximum(self_scores[pairs].sum(1), 1e-9)


def _score(coded: ClassWords, self_scores: np.ndarray, languages: LanguagePair) -> Scores:
    from urform.align.edit_kernels import pair_costs

    words = coded.words
    costs = pair_costs(words.data, words.offsets, languages.pairs, -coded.similarity, coded.gaps, coded.gaps)
    return Scores(normalised(costs, self_scores, languages.pairs), [])
