"""The default segmenter: the boundaries on which chains of words and a lexicon of morphs agree well enough."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from operator import call

import numpy as np

from urform.core.parallel import parallel_map
from urform.core.sequences import Sequences
from urform.texts.paradigms.chains import chain_scores
from urform.texts.paradigms.lexicon import lexicon_scores
from urform.texts.paradigms.links import endings, forks

_CHAINS_WEIGHT = 0.6
# Chains miss boundaries where few stems are words. There the threshold falls, until the lexicon alone can pass it.
_FREE_SHARES, _THRESHOLDS = (0.4, 0.6), (0.35, 0.5)
_PRIOR_FREE = 300  # so that in a short list the lexicon alone never does


def find_boundaries(counts: Mapping[str, float]) -> list[list[int]]:
    """For each word, how many letters precede each of its boundaries."""
    words, frequencies = list(counts), np.array(list(counts.values()), float)
    mirrored = [word[::-1] for word in words]
    forward, backward = (endings(own, forks(own)) for own in (words, mirrored))
    if _affixation(backward) > _affixation(forward):  # stems and changes are sought on the side that inflects
        found = zip(words, _boundaries(mirrored, frequencies, backward), strict=True)
        return [[len(word) - cut for cut in reversed(cuts)] for word, cuts in found]
    return _boundaries(words, frequencies, forward)


def _affixation(forked: Counter[str]) -> int:
    """How many words end in one of the ten commonest endings of two letters or more."""
    return sum(sorted(uses for ending, uses in forked.items() if len(ending) > 1)[-10:])


def _boundaries(words: list[str], frequencies: np.ndarray, forked: Counter[str]) -> list[list[int]]:
    letters = Sequences.encode(words)
    models = partial(chain_scores, words, frequencies, forked), partial(lexicon_scores, letters)
    by_chains, by_lexicon = parallel_map(call, models, "Finding morphs")
    known = set(words)
    free = [
        word[: cuts[-1]] in known for word, cuts in zip(words, _cuts(letters, by_lexicon > 0.5), strict=True) if cuts
    ]
    threshold = np.interp((sum(free) + _PRIOR_FREE) / (len(free) + _PRIOR_FREE), _FREE_SHARES, _THRESHOLDS)
    return _cuts(letters, _CHAINS_WEIGHT * by_chains + (1 - _CHAINS_WEIGHT) * by_lexicon > threshold)


def _cuts(words: Sequences, is_boundary: np.ndarray) -> list[list[int]]:
    places = np.flatnonzero(is_boundary)
    cuts = (places - words.offsets[words.owners[places]]).tolist()
    return [cuts[start:stop] for start, stop in pairwise(np.searchsorted(places, words.offsets).tolist())]
