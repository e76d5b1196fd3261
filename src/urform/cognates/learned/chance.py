"""How easily each word resembles others by chance."""

import numpy as np

from urform.align.hmm import PairModel
from urform.cognates.learned.lexicon import Prepared
from urform.core.sequences import Sequences

_STRANGERS, _SMOOTHING = 16, 8


def chance_odds(sounds: Sequences, model: PairModel) -> np.ndarray:
    """Each word's log-odds with random words: the mean of the best few, leaving out the very best, a possible cognate."""
    from urform.align.hmm_batches import pair_weights

    count = len(sounds)
    strangers = np.random.default_rng(0).integers(count, size=count * _STRANGERS)
    pairs = np.stack([np.repeat(np.arange(count), _STRANGERS), strangers], 1)
    odds = pair_weights(sounds.data, sounds.offsets, pairs, model, False).reshape(count, _STRANGERS)
    return np.log(np.sort(odds)[:, -6:-1] + 1e-30).mean(1)


def typicality(prepared: Prepared) -> np.ndarray:
    """How much likelier its language's phonotactics makes each word than its sounds' frequencies do, as a log."""
    sounds = prepared.sounds
    size, languages = len(sounds.symbols) + 1, prepared.languages[sounds.owners]
    previous = np.roll(sounds.data, 1) + 1
    previous[sounds.offsets[:-1]] = 0
    contexts = languages * size + previous
    alone = _counts(languages * size + sounds.data) / _counts(languages)
    in_context = (_counts(contexts * size + sounds.data) - 1 + _SMOOTHING * alone) / (
        _counts(contexts) - 1 + _SMOOTHING
    )
    return np.bincount(sounds.owners, np.log(in_context / alone))


def _counts(keys: np.ndarray) -> np.ndarray:
    _, positions, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[positions]
