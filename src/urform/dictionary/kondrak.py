"""Kondrak, Beck and Dilts's (2007) score of a word pair: phonetic similarity, correspondences and glosses."""

import numpy as np

from urform.align.aline import aline_similarities
from urform.core.sequences import Sequences, ranges
from urform.dictionary.evidence import calibration
from urform.dictionary.glosses import senses
from urform.dictionary.lexicon import Lexicon, candidates, side_by_side
from urform.dictionary.vectors import Vectors, products

#: Two dictionaries with no more pairs of entries than this are compared in full, as in the paper.
MOST_PAIRS_IN_FULL = 1_000_000
LEAST_THRESHOLD = 0.5
_MOST_ROUNDS = 10
# Melamed's method B: how often two sounds that stand in a word pair are linked, if they correspond and if not.
_LINKED_IF_TRUE, _LINKED_IF_FALSE = 0.5, 0.1


def compare(first: Lexicon, second: Lexicon) -> np.ndarray:
    """A row for each pair above the least threshold: its two entries and its score."""
    pairs, evidence = scored_pairs(first, second)
    scores = evidence @ calibration().kondrak_weights
    return np.column_stack([pairs, scores])[scores > LEAST_THRESHOLD].astype(np.float32)


def scored_pairs(first: Lexicon, second: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    """The pairs (n, 2), and their three scores (n, 3), each from 0 to 1."""
    from urform.align.edit_kernels import pair_costs

    if len(first) * len(second) <= MOST_PAIRS_IN_FULL:
        pairs = np.ascontiguousarray(np.indices((len(first), len(second))).reshape(2, -1).T)
    else:
        pairs = candidates(first, second)
    sounds, rows = side_by_side(first, second), pairs + np.array([0, len(first.sounds)])
    whole = products(first.meanings[0], second.meanings[0], pairs) > 0
    keyword = products(_first_words(first), _first_words(second), pairs) > 0
    recurrent, free = correspondences(sounds, rows[whole]) > 0, np.zeros(len(sounds.symbols))
    links = -pair_costs(sounds.data, sounds.offsets, rows, -1.0 * recurrent, free, free)
    longer = np.maximum(sounds.lengths[rows[:, 0]], sounds.lengths[rows[:, 1]])
    return pairs, np.column_stack([aline_similarities(sounds, rows), links / longer, np.where(whole, 1, keyword / 2)])


def correspondences(sounds: Sequences, pairs: np.ndarray) -> np.ndarray:
    """For each two symbols, the log-odds that they correspond: competitive linking, with links that may not cross."""
    from urform.align.edit_kernels import pair_paths

    size = len(sounds.symbols)
    x, y = (_symbol_counts(sounds, pairs[:, side]) for side in (0, 1))
    together = np.zeros((size, size))  # how often two sounds could be linked
    for times in range(1, int(x.max(initial=0)) + 1):
        together += (x >= times).T.astype(float) @ (y >= times)
    scores, free = _association(x > 0, y > 0), np.zeros(size)
    for _ in range(_MOST_ROUNDS):
        _, columns, _ = pair_paths(sounds.data, sounds.offsets, pairs, np.where(scores > 0, -scores, 1.0), free, free)
        linked = columns[(columns >= 0).all(1)]
        links = np.bincount(linked[:, 0] * size + linked[:, 1], minlength=size * size).reshape(size, size)
        previous, scores = scores, links * np.log(_LINKED_IF_TRUE / _LINKED_IF_FALSE)
        scores += (together - links) * np.log((1 - _LINKED_IF_TRUE) / (1 - _LINKED_IF_FALSE))
        scores[links < 2] = 0  # once is not recurrent
        if np.array_equal(previous, scores):
            break
    return scores


def _symbol_counts(sounds: Sequences, words: np.ndarray) -> np.ndarray:
    counts, lengths = np.zeros((len(words), len(sounds.symbols)), np.int16), sounds.lengths[words]
    np.add.at(
        counts, (np.repeat(np.arange(len(words)), lengths), sounds.data[ranges(sounds.offsets[words], lengths)]), 1
    )
    return counts


def _association(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Dunning's G² for two sounds that stand in the same word pairs more often than chance has it, and otherwise 0."""
    total, n = 0.0, max(len(x), 1)
    for ours in (~x, x):
        for theirs in (~y, y):
            seen, expected = ours.T.astype(float) @ theirs, np.outer(ours.sum(0), theirs.sum(0)) / n
            total += 2 * seen * np.log((seen + 1e-12) / (expected + 1e-12))
    return np.where(seen > expected, total, 0.0)


def _first_words(lexicon: Lexicon) -> Vectors:
    return Vectors.of_texts([[sense[0] for sense in senses(gloss)] for gloss in lexicon.glosses])
