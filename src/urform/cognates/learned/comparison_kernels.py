"""Comparing two languages: learn their correspondences by EM, then weigh each word pair without its own counts."""

from typing import NamedTuple

import numpy as np

from urform.align.edit_kernels import longest_of, sequence
from urform.align.hmm import MATCH, PairModel
from urform.align.hmm_kernels import backward, forward, scratch
from urform.cognates.learned import features as f
from urform.cognates.learned.evidence_kernels import describe_pair
from urform.cognates.learned.lexicon import Lexicon
from urform.core.jit import inner_kernel, kernel

_ROUNDS = 2
_DOUBT = 15.0  # a pair must be so much more alike than chance makes its words before it teaches much
_STRENGTH = 3.0  # the family's odds count as so many sightings of each sound
_GAP_STRENGTH, _GAP_RATE = 8.0, 0.2
_NEGLIGIBLE = 0.01


class Tally(NamedTuple):
    """Expected counts over the likely cognates of two languages, with what is needed to turn them into odds."""

    paired: np.ndarray  #: (a, b)
    first: np.ndarray  #: (2, a): how often each sound of the first language is paired, and how often it occurs
    second: np.ndarray
    first_shares: np.ndarray
    second_shares: np.ndarray


@kernel
def compare_languages(
    lexicon: Lexicon, languages: np.ndarray, family: PairModel, chance: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """All word pairs of each row of `languages` (n, 2), and their features. `chance` is per word."""
    starts, nowhere = np.zeros(len(languages) + 1, np.int64), np.empty((0, 2), np.int32)
    for index in range(len(languages)):
        starts[index + 1] = starts[index] + _word_pairs(lexicon, languages[index, 0], languages[index, 1], nowhere)
    pairs, features = np.empty((starts[-1], 2), np.int32), np.zeros((starts[-1], f.PAIR_COLUMNS), np.float32)
    longest, offers = longest_of(lexicon.offsets), np.empty((len(lexicon.concepts), 2))
    for index in range(len(languages)):
        a, b, own = languages[index, 0], languages[index, 1], slice(starts[index], starts[index + 1])
        if _word_pairs(lexicon, a, b, pairs[own]):
            _compare(lexicon, a, b, family, chance, pairs[own], features[own], longest)
            _rivals(lexicon, pairs[own], features[own], offers)
    return pairs, features


@inner_kernel
def _word_pairs(lexicon: Lexicon, a: int, b: int, pairs: np.ndarray) -> int:
    """Count the pairs that share a concept, and write as many as `pairs` holds."""
    count, start, stop = 0, lexicon.word_starts[b], lexicon.word_starts[b + 1]
    for x in range(lexicon.word_starts[a], lexicon.word_starts[a + 1]):
        while start < stop and (lexicon.concepts[start] < lexicon.concepts[x] or start <= x):
            start += 1
        y = start
        while y < stop and lexicon.concepts[y] == lexicon.concepts[x]:
            if count < len(pairs):
                pairs[count, 0], pairs[count, 1] = x, y
            count, y = count + 1, y + 1
    return count


@kernel
def _compare(
    lexicon: Lexicon,
    a: int,
    b: int,
    family: PairModel,
    chance: np.ndarray,
    pairs: np.ndarray,
    features: np.ndarray,
    longest: int,
) -> None:
    first = slice(lexicon.inventory_starts[a], lexicon.inventory_starts[a + 1])
    second = slice(lexicon.inventory_starts[b], lexicon.inventory_starts[b + 1])
    p, q = lexicon.shares[first], lexicon.shares[second]
    prior = _restricted(family, lexicon.inventory[first], lexicon.inventory[second], p, q)
    tally = Tally(np.zeros((len(p), len(q))), np.zeros((2, len(p))), np.zeros((2, len(q))), p, q)
    model, nothing = _blank(family, len(p), len(q)), _blank_tally(tally)

    cells, concepts = np.zeros(len(pairs) + 1, np.int64), 0
    for index in range(len(pairs)):
        concepts += index == 0 or lexicon.concepts[pairs[index, 0]] != lexicon.concepts[pairs[index - 1, 0]]
        cells[index + 1] = cells[index] + _length(lexicon, pairs[index, 0]) * _length(lexicon, pairs[index, 1])
    ahead, behind = scratch(longest), scratch(longest)
    posteriors, weights = np.zeros(cells[-1]), np.zeros(len(pairs))
    inventory = np.empty(max(len(p), len(q), longest), np.int32)
    for index in range(len(inventory)):
        inventory[index] = index

    share = kinship = 0.3
    for round_ in range(_ROUNDS):
        _estimate(inventory[: len(p)], inventory[: len(q)], prior, tally, nothing, model)
        tally, total = _blank_tally(tally), 0.0
        for index in range(len(pairs)):
            x = sequence(lexicon.local, lexicon.offsets, np.int64(pairs[index, 0]))
            y = sequence(lexicon.local, lexicon.offsets, np.int64(pairs[index, 1]))
            odds = forward(x, y, model, ahead, np.bool_(False)) + 1e-300
            if round_ == 0:
                features[index, f.FAMILY_ODDS] = np.log(odds)
            doubt = _DOUBT * np.exp((chance[pairs[index, 0]] + chance[pairs[index, 1]]) / 2)
            weight = odds * share / (odds * share + doubt * (1 - share))
            one, other = lexicon.judged[pairs[index, 0]], lexicon.judged[pairs[index, 1]]
            if one and other:
                weight = 1.0 if one == other else 0.0
            total += weight
            weights[index] = weight if weight > _NEGLIGIBLE else 0.0
            if weights[index]:
                backward(x, y, model, behind)
                own = posteriors[cells[index] : cells[index + 1]]
                _posteriors(len(x), len(y), ahead, behind, odds, own)
                _count(x, y, own, weight, tally)
        share, kinship = (total + 1.5) / (len(pairs) + 5), min((total + 1.5) / (concepts + 5), 0.98)

    own_counts, placed = nothing, _blank(family, longest, longest)
    paired, work = np.zeros(longest * longest), np.zeros((4, longest))
    for index in range(len(pairs)):
        one, other = np.int64(pairs[index, 0]), np.int64(pairs[index, 1])
        x, y = sequence(lexicon.local, lexicon.offsets, one), sequence(lexicon.local, lexicon.offsets, other)
        own = posteriors[cells[index] : cells[index + 1]]
        _count(x, y, own, weights[index], own_counts)
        _estimate(x, y, prior, tally, own_counts, placed)
        odds = forward(inventory[: len(x)], inventory[: len(y)], placed, ahead, np.bool_(False)) + 1e-300
        backward(inventory[: len(x)], inventory[: len(y)], placed, behind)
        _posteriors(len(x), len(y), ahead, behind, odds, paired)
        row = features[index]
        row[f.ODDS], row[f.COGNATE_SHARE], row[f.SAME_LANGUAGE] = np.log(odds), kinship, a == b
        describe_pair(
            lexicon, one, other, paired, placed.match, prior.match, tally.paired, own_counts.paired, work, row
        )
        _count(x, y, own, -weights[index], own_counts)


@inner_kernel
def _length(lexicon: Lexicon, word: int) -> int:
    return lexicon.offsets[word + 1] - lexicon.offsets[word]


@kernel
def _blank(like: PairModel, rows: int, columns: int) -> PairModel:
    return PairModel(np.zeros((rows, columns)), np.zeros(rows), np.zeros(columns), like.moves, like.edges)


@kernel
def _blank_tally(like: Tally) -> Tally:
    counts = np.zeros(like.paired.shape), np.zeros(like.first.shape), np.zeros(like.second.shape)
    return Tally(counts[0], counts[1], counts[2], like.first_shares, like.second_shares)


@kernel
def _restricted(family: PairModel, first: np.ndarray, second: np.ndarray, p: np.ndarray, q: np.ndarray) -> PairModel:
    """The family's odds for two inventories, rescaled so that each sound has one partner on average."""
    model = _blank(family, len(first), len(second))
    rows, columns = np.zeros(len(first)), np.zeros(len(second))
    unseen_first, unseen_second = _unseen(p), _unseen(q)
    for i in range(len(first)):
        for j in range(len(second)):
            rows[i] += family.match[first[i], second[j]] * q[j]
            columns[j] += family.match[first[i], second[j]] * p[i]
    for i in range(len(first)):
        model.delete[i] = family.delete[first[i]]
        for j in range(len(second)):
            model.insert[j] = family.insert[second[j]]
            scale = np.sqrt((rows[i] + unseen_second) * (columns[j] + unseen_first))
            model.match[i, j] = family.match[first[i], second[j]] / scale
    return model


@inner_kernel
def _unseen(shares: np.ndarray) -> float:
    seen = 0.0
    for share in shares:  # a kernel that calls `sum` makes Numba load SciPy's BLAS at each start
        seen += share
    return max(1 - seen, 0.0) + 0.05


@inner_kernel
def _estimate(x: np.ndarray, y: np.ndarray, prior: PairModel, tally: Tally, own: Tally, model: PairModel) -> None:
    """Fill `model`, by position in x and y, with the odds that the tally gives when `own` is left out of it."""
    for j in range(len(y)):
        b = y[j]
        paired, seen = tally.second[0, b] - own.second[0, b], tally.second[1, b] - own.second[1, b]
        model.insert[j] = ((seen - paired) / _GAP_RATE + _GAP_STRENGTH * prior.insert[b]) / (seen + _GAP_STRENGTH)
    for i in range(len(x)):
        a = x[i]
        paired, seen = tally.first[0, a] - own.first[0, a], tally.first[1, a] - own.first[1, a]
        model.delete[i] = ((seen - paired) / _GAP_RATE + _GAP_STRENGTH * prior.delete[a]) / (seen + _GAP_STRENGTH)
        for j in range(len(y)):
            b = y[j]
            count, expected = max(tally.paired[a, b] - own.paired[a, b], 0.0), _STRENGTH * prior.match[a, b]
            given_a = (count / tally.second_shares[b] + expected) / (paired + _STRENGTH)
            given_b = (count / tally.first_shares[a] + expected) / (tally.second[0, b] - own.second[0, b] + _STRENGTH)
            model.match[i, j] = (given_a + given_b) / 2


@inner_kernel
def _posteriors(n: int, m: int, ahead: np.ndarray, behind: np.ndarray, total: float, paired: np.ndarray) -> None:
    scale = 1 / total
    for i in range(n):
        for j in range(m):
            paired[i * m + j] = ahead[i + 1, j + 1, MATCH] * behind[i + 1, j + 1, MATCH] * scale


@inner_kernel
def _count(x: np.ndarray, y: np.ndarray, paired: np.ndarray, weight: float, tally: Tally) -> None:
    if weight == 0:
        return
    for j in range(len(y)):
        tally.second[1, y[j]] += weight
    for i in range(len(x)):
        tally.first[1, x[i]] += weight
        for j in range(len(y)):
            count = weight * paired[i * len(y) + j]
            tally.paired[x[i], y[j]] += count
            tally.first[0, x[i]] += count
            tally.second[0, y[j]] += count


@inner_kernel
def _rivals(lexicon: Lexicon, pairs: np.ndarray, features: np.ndarray, offers: np.ndarray) -> None:
    """For each word of a pair: how many words the other language offers it, and how much better the best fits."""
    for side in range(2):
        for index in range(len(pairs)):
            offers[pairs[index, side], 0], offers[pairs[index, side], 1] = 0, -np.inf
        for index in range(len(pairs)):
            word = pairs[index, side]
            offers[word, 0], offers[word, 1] = offers[word, 0] + 1, max(offers[word, 1], features[index, f.ODDS])
        for index in range(len(pairs)):
            swapped = _length(lexicon, pairs[index, 0]) > _length(lexicon, pairs[index, 1])
            word, column = pairs[index, side], f.PER_WORD + f.WORD_COLUMNS * (side ^ swapped)
            features[index, column + f.SYNONYMS] = offers[word, 0]
            features[index, column + f.BEHIND_RIVAL] = offers[word, 1] - features[index, f.ODDS]
