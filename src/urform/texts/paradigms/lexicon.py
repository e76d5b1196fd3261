"""A lexicon of prefixes, stems and suffixes, fitted by EM. Its stems are then cut in turn, as a list of their own.

Chains need parents that are words or have many children. This model needs only morphs that recur, so it also finds
the bound roots, prefixes and derivational suffixes of a language whose every word is inflected.
"""

from dataclasses import dataclass

import numpy as np

from urform.core.sequences import Sequences, offsets_of, ranges
from urform.texts.paradigms.rates import joined

PREFIX, STEM, SUFFIX = range(3)
_ROUNDS, _LAYERS = 5, 4
_LONGEST_STEM, _LONGEST_AFFIX = 14, 7
_SIZES = np.arange(1, _LONGEST_STEM + 1)
#: (length - 1, role). A stem of one letter is a last resort.
_ALLOWED = np.column_stack([_SIZES <= _LONGEST_AFFIX, np.where(_SIZES > 1, 1, 1e-6), _SIZES <= _LONGEST_AFFIX])
_DISCOUNTS = np.array([3.0, 1.0, 3.0])  # by role, the uses that chance alone would give
#: (role, next role), with the edge of the word last
_PRIOR_MOVES = np.array([[0.1, 1, 0, 0], [0.01, 0.05, 1, 1], [0, 0, 0, 1], [0.2, 1, 0, 0]])


def lexicon_scores(words: Sequences, layers: int = _LAYERS) -> np.ndarray:
    """For each letter, a score from 0 to 1 for a boundary before it."""
    scores, (at, lengths, shares, numbers) = _outer_layer(words)
    if layers > 1 and len(at):
        _, first, stem_of = np.unique(numbers, return_index=True, return_inverse=True)
        stems = Sequences(words.symbols, words.data[ranges(at[first], lengths[first])], offsets_of(lengths[first]))
        inner = lexicon_scores(stems, layers - 1)[ranges(stems.offsets[stem_of], lengths)]
        scores += np.bincount(ranges(at, lengths), np.repeat(shares, lengths) * inner, len(scores))
    return np.minimum(scores, 1)


def _outer_layer(words: Sequences) -> tuple[np.ndarray, tuple[np.ndarray, ...]]:
    """The scores, and each likely use of a stem: its first letter, length, probability and number."""
    runs = _Runs.of(words)
    uses, counts = _fit(words, runs)
    at, last, role = np.nonzero(uses > 0.05)
    shares, numbers = uses[at, last, role], runs.numbers[at, last]
    scores, own = np.bincount(at, shares, len(words.data)), counts[numbers, role]
    # EM keeps a common chain such as Hungarian -ek-re whole. It is cut where both parts are commoner affixes.
    for cut in range(1, _LONGEST_AFFIX):
        rows = np.flatnonzero((role != STEM) & (last >= cut))
        left, right = runs.numbers[at[rows], cut - 1], runs.numbers[at[rows] + cut, last[rows] - cut]
        parts = np.minimum(counts[left, role[rows]], counts[right, role[rows]]) ** 2
        is_chain = np.minimum(1.5 * parts / (parts + (own[rows] + _DISCOUNTS[SUFFIX]) ** 2), 1)
        scores += np.bincount(at[rows] + cut, shares[rows] * is_chain, len(scores))
    scores[words.offsets[:-1]] = 0
    kept = (role == STEM) & (own > 0.5)
    return scores, (at[kept], last[kept] + 1, shares[kept], numbers[kept])


@dataclass(frozen=True, eq=False)
class _Runs:
    """Every run of letters in the words, numbered."""

    numbers: np.ndarray  #: int32 (first letter, length - 1), with 0 for a run past the end of its word
    lengths: np.ndarray
    spellings: np.ndarray  #: (run, role): the probability of its letters, given its length

    @classmethod
    def of(cls, words: Sequences) -> "_Runs":
        letters, kinds = words.data, len(words.symbols)
        anywhere = np.bincount(letters)[letters] / len(letters)
        initial = 0.9 * np.bincount(letters[words.offsets[:-1]], minlength=kinds)[letters] / len(words) + 0.1 * anywhere
        after_one = _given(letters, np.roll(letters, 1), anywhere)
        after_two = _given(letters, np.roll(letters, 2).astype(np.int64) * kinds + np.roll(letters, 1), after_one)
        numbers = np.zeros((len(letters), _LONGEST_STEM), np.int32)
        lengths, spellings = [np.zeros(1, int)], [np.zeros((1, 3))]
        room, rest, total = words.offsets[1:][words.owners] - np.arange(len(letters)), np.ones(len(letters)), 1
        for last in range(_LONGEST_STEM):
            at = np.flatnonzero(room > last)
            keys = numbers[at, last - 1].astype(np.int64) * kinds + letters[at + last]
            _, first, number = np.unique(keys, return_index=True, return_inverse=True)
            numbers[at, last], total, one = total + number, total + len(first), at[first]
            rest[at] *= (after_two if last > 1 else after_one)[at + last] if last else 1
            lengths.append(np.full(len(first), last + 1))
            spellings.append(rest[one, None] * np.column_stack([initial[one], initial[one], anywhere[one]]))
        return cls(numbers, np.concatenate(lengths), np.concatenate(spellings))


def _given(letters: np.ndarray, contexts: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """The probability of each letter in its context, by the other places that have that context."""
    seen = joined(contexts, letters)
    contexts = joined(contexts, np.zeros_like(letters))
    return (np.bincount(seen)[seen] - 1 + 10 * prior) / (np.bincount(contexts)[contexts] - 1 + 10)


def _fit(words: Sequences, runs: _Runs) -> tuple[np.ndarray, np.ndarray]:
    """Each run's probability of being a morph (first letter, length - 1, role), and its count (run, role).

    A morph is as likely as its uses in other places, plus the chance of spelling it anew.
    """
    from urform.texts.paradigms.lattice_kernels import count_morphs, expect_morphs, weigh_morphs

    first_guess = _ALLOWED / 4
    first_guess[:, STEM] *= (_SIZES / 4) ** 3
    uses = (runs.numbers > 0)[:, :, None] * first_guess.astype(np.float32)
    moved = expect_morphs(words.offsets, uses, _PRIOR_MOVES)
    counts = count_morphs(runs.numbers, uses, len(runs.lengths))
    for _ in range(_ROUNDS):
        is_morph = counts**2 / (counts**2 + 1)
        is_morph[:, STEM] = 1 - np.exp(-counts[:, STEM])
        by_length = np.column_stack([np.bincount(runs.lengths, own) + 0.1 for own in is_morph.T])
        weigh_morphs(runs.numbers, uses, counts, by_length[runs.lengths] * runs.spellings, _DISCOUNTS, _ALLOWED)
        moves = (moved + _PRIOR_MOVES) / (moved + _PRIOR_MOVES).sum(1, keepdims=True)
        moved = expect_morphs(words.offsets, uses, moves / np.append(counts.sum(0) + 1, 1))
        counts = count_morphs(runs.numbers, uses, len(runs.lengths))
    return uses, counts
