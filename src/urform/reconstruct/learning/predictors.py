"""What each cell of a column says about a word that is missing from it: its sound, in contexts of several grains."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.sites import NOTHING, Sites, at, nearest_after, nearest_before

_FURTHEST_COUNTED = 3


class CountedPredictors(NamedTuple):
    """The predictors of one kind."""

    numbers: np.ndarray  #: each cell's predictor, or -1 if no taught cell has it
    counts: csr_array  #: (predictors, labels)


def counted_predictors(
    sites: Sites, reliability: np.ndarray, truth: np.ndarray, width: int
) -> dict[str, CountedPredictors]:
    """By kind. `truth` holds each site's label, or -1 if it is asked for; `reliability` is of each language."""
    labels, found = truth[sites.cell_sites], {}
    taught = labels >= 0
    weights = (1 / sites.synonyms[sites.cell_words[taught]]).astype(np.float32)
    for name, keys in _predictors(sites, reliability):
        distinct, index = np.unique(keys, return_inverse=True)
        seen = np.bincount(index[taught], minlength=len(distinct)) > 0
        numbers = np.where(seen, np.cumsum(seen) - 1, -1).astype(np.int32)[index]
        found[name] = CountedPredictors(
            numbers, csr_array((weights, (numbers[taught], labels[taught])), (seen.sum(), width))
        )
    return found


def _predictors(sites: Sites, reliability: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """Each kind of predictor, with an integer for each cell. Equal integers are the same predictor."""
    sounds, width, words = sites.cell_sounds.astype(np.int64), len(sites.symbols), sites.cell_words
    reflexes = sites.cell_languages * width + sounds

    def joined(first: np.ndarray, *more: np.ndarray, base: int = width) -> np.ndarray:
        for each in more:
            first = first * base + each
        return first

    before, after, classes = at(sounds, sites.before), at(sounds, sites.after), sites.classes
    yield "sound", sounds
    yield "reflex", reflexes
    yield "before", joined(reflexes, before)
    yield "after", joined(reflexes, after)
    yield "classes", joined(reflexes, classes[before], classes[after])
    yield "both", joined(reflexes, before, after)
    yield "two before", joined(reflexes, before, at(before, sites.before))
    yield "two after", joined(reflexes, after, at(after, sites.after))
    yield "sound before", joined(sounds, before)
    yield "sound after", joined(sounds, after)

    vowels, tones = sites.having("vowel")[sounds], sites.having("tone")[sounds]
    yield "vowel before", joined(reflexes, at(sounds, nearest_before(vowels, words)))
    yield "vowel after", joined(reflexes, at(sounds, nearest_after(vowels, words)))
    # Tones and the first consonants of their syllables condition each other.
    first = nearest_before(
        sites.segmental & ((sites.before < 0) | (sites.before < nearest_before(tones, words))), words
    )
    yield "tone", joined(reflexes, np.where(tones, at(sounds, first), at(sounds, nearest_after(tones, words))))
    running = np.concatenate([[0], np.cumsum(sites.segmental)])
    earlier = running[:-1] - running[sites.rows.offsets[words]]
    later = running[sites.rows.offsets[words + 1]] - running[1:]
    yield "position", joined(reflexes, earlier.clip(0, _FURTHEST_COUNTED), later.clip(0, _FURTHEST_COUNTED + 1))
    everywhere = np.ones(len(sounds), bool)
    beside = (at(sounds + 1, nearest(everywhere, words), NOTHING) for nearest in (nearest_before, nearest_after))
    yield "gaps", joined(reflexes, *(each.clip(0, 2) for each in beside), classes[after])

    # Each witness with the most reliable others.
    order = np.lexsort((reflexes, -reliability[sites.cell_languages], sites.cell_sites))
    starts = np.searchsorted(sites.cell_sites[order], np.arange(len(sites) + 1))
    ranks, site = np.argsort(order) - starts[sites.cell_sites], sites.cell_sites
    others = []
    for rank in range(2):
        position = starts[site] + rank + (ranks <= rank)
        others.append(at(reflexes[order] + 1, np.where(position < starts[site + 1], position, -1)))
    base = sites.language_count * width + 1
    yield "pair", joined(reflexes, others[0], base=base)
    yield "second pair", joined(reflexes, others[1], base=base)
    yield "triple", joined(reflexes, *others, base=base)
