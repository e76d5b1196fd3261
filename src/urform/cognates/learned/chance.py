"""How easily each word resembles others by chance."""

import numpy as np

from urform.align.hmm import PairModel
from urform.cognates.learned.lexicon import Prepared
from urform.core.hashing import ring_neighbours
from urform.core.sequences import Sequences, group_sizes

_STRANGERS, _SMOOTHING, _USUAL_ODDS = 16, 8, 0.2


def chance_odds(prepared: Prepared, model: PairModel) -> np.ndarray:
    """Each word's log-odds with random words of other concepts: the mean of the best few, but for the very best."""
    from urform.align.hmm_batches import pair_weights

    sounds, concepts = prepared.sounds, prepared.lexicon.concepts
    own = np.repeat(np.arange(len(sounds)), _STRANGERS)
    everyone = np.zeros(len(sounds), np.int8)
    strangers = np.stack([ring_neighbours(prepared.hashes, everyone, draw) for draw in range(_STRANGERS)], 1).ravel()
    odds = pair_weights(sounds.data, sounds.offsets, np.stack([own, strangers], 1), model, False)
    odds[concepts[own] == concepts[strangers]] = _USUAL_ODDS
    return np.log(np.sort(odds.reshape(-1, _STRANGERS))[:, -6:-1] + 1e-30).mean(1)


def typicality(sounds: Sequences, word_languages: np.ndarray) -> np.ndarray:
    """How much likelier its language's phonotactics makes each word than its sounds' frequencies do, as a log."""
    size, languages = len(sounds.symbols) + 1, word_languages[sounds.owners]
    previous = np.roll(sounds.data, 1) + 1
    previous[sounds.offsets[:-1]] = 0
    contexts = languages * size + previous
    alone = group_sizes(languages * size + sounds.data) / group_sizes(languages)
    in_context = (group_sizes(contexts * size + sounds.data) - 1 + _SMOOTHING * alone) / (
        group_sizes(contexts) - 1 + _SMOOTHING
    )
    return np.bincount(sounds.owners, np.log(in_context / alone))
