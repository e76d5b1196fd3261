"""Ellison (2007): two words are cognate if a parent language, whose sounds are correspondences, explains them best."""

import math
from functools import partial

import numpy as np

from urform.cognates.published.comparison import LanguagePair, PairScores, Scores, compared, segments_of
from urform.cognates.published.grams import Grams
from urform.core.errors import InputError
from urform.core.sequences import Sequences
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import GAP

THRESHOLD = 0.5
_LONGEST = 4
_STRENGTH = 15.0
# Without a discount on each count, chance pairings add up until they explain any two words of like length.
_DISCOUNT = 0.5
_GAP_SHARE, _LONGER_SHARE = 0.1, 0.1  # of a one-to-one correspondence's, before any are counted


def bayes(words: WordlistLike, *, degree: tuple[int, int] = (0, 1), evidence: bool = False) -> PairScores:
    """Each pair's probability of cognacy. `degree` gives the fewest and the most letters on a correspondence's side."""
    words = as_wordlist(words)
    if not (0 <= degree[0] <= 1 <= degree[1] <= _LONGEST):
        remedy = f"The first number is 0 or 1, and the second from 1 to {_LONGEST}."
        raise InputError(f"There are no correspondences of degree {degree[0]} to {degree[1]} here.", remedy)
    score = partial(_score, segments_of(words), degree)
    return compared(words, score, ["PROBABILITY"], THRESHOLD, synonyms=False, evidence=evidence)


def shape_shares(degree: tuple[int, int]) -> np.ndarray:
    """(most + 1, most + 1): the share of correspondences with so many letters on each side, before any are counted."""
    lengths = np.arange(degree[1] + 1)
    side = np.where(lengths == 0, _GAP_SHARE, _LONGER_SHARE ** (lengths - 1.0)) * (lengths >= degree[0])
    shares = np.outer(side, side)
    shares[0, 0] = 0
    return shares / shares.sum()


def _score(segments: Sequences, degree: tuple[int, int], languages: LanguagePair) -> Scores:
    from urform.cognates.published.bayes_kernels import fit, lattices

    x, y = (Grams.of(segments.take(rows), degree[1], 2) for rows in languages.pairs.T)
    (x_chance, x_end), (y_chance, y_end) = _chances(x), _chances(y)
    shares, cells = shape_shares(degree), (x.words.lengths + 1) * (y.words.lengths + 1)
    room = int(cells.sum() * np.count_nonzero(shares))
    steps, starts = lattices(x.ids, x.words.offsets, y.ids, y.words.offsets, shares, room)
    # Grams of one length have chances that sum to less than 1, since a word may end instead.
    lengths = np.arange(len(shares))
    ending = x_end * y_end
    shapes = shares * (1 - np.sqrt(ending)) / np.outer((1 - x_end) ** lengths, (1 - y_end) ** lengths)
    cognacy, counts = fit(steps, starts, cells, np.outer(x_chance, y_chance), shapes, ending, _STRENGTH, _DISCOUNT)
    frequencies = counts / max(counts.sum() + cognacy.sum(), 1)
    return Scores(cognacy, languages.correspondences((x.names(GAP), y.names(GAP)), counts, frequencies, 1.5))


def _chances(grams: Grams) -> tuple[np.ndarray, float]:
    """The probability of each gram, and of a word's end, if letters are drawn by their frequencies alone."""
    words = grams.words
    total = len(words.data) + len(words) + 1
    frequencies = (np.bincount(words.data, minlength=len(words.symbols)) / total).tolist()
    return np.array([math.prod(frequencies[letter] for letter in gram) for gram in grams.letters], float), len(
        words
    ) / total
