"""The sound odds of a whole list, from which each pair of languages starts."""

import numpy as np

from urform.align.hmm import PairModel
from urform.align.learning import adapted, counts_over
from urform.align.prior import prior_model
from urform.cognates.learned.lexicon import Prepared
from urform.core.hashing import mixed, ring_neighbours
from urform.core.progress import note
from urform.sounds import sound

_SAMPLE, _MOST_DRAWS = 10_000, 32
_ROUNDS, _STRENGTH = 2, 20.0
_SCRIPT_ROUNDS, _SCRIPT_STRENGTH = 15, 1.0


def family_model(prepared: Prepared) -> PairModel:
    """The prior, adapted to the same-concept pairs that it finds likely to be cognate."""
    sounds, pairs = prepared.sounds, _sample(prepared)
    frequencies = np.bincount(sounds.data, minlength=len(sounds.symbols))
    prior = prior_model(sounds.symbols, frequencies)
    foreign = np.array([sound(symbol).kind == "unknown" for symbol in sounds.symbols])
    in_other_script = np.bincount(prepared.languages[sounds.owners], foreign[sounds.data] - 0.5) > 0
    if not len(pairs):
        return prior
    if not in_other_script.any():
        return _learn(prepared, pairs, prior, _ROUNDS, _STRENGTH, doubt=10)
    note(
        "Some languages are not in IPA and have no profile, so their letter correspondences are learned from the list."
    )
    flat = prior._replace(match=_open_minded(prior, foreign, frequencies))
    return _learn(prepared, pairs, flat, _SCRIPT_ROUNDS, _SCRIPT_STRENGTH, doubt=3)


def _learn(
    prepared: Prepared, pairs: np.ndarray, prior: PairModel, rounds: int, strength: float, doubt: float
) -> PairModel:
    """`doubt` is the odds against a pair being cognate before its sounds are seen."""
    from urform.align.hmm_batches import pair_weights

    model, sounds, hashes = prior, prepared.sounds, prepared.hashes
    others = ring_neighbours(hashes[pairs[:, 0]] ^ mixed(hashes[pairs[:, 1]], 0), np.zeros(len(pairs), np.int8), 0)
    strangers = np.column_stack([pairs[:, 0], pairs[others, 1]])
    for _ in range(rounds):
        odds = pair_weights(sounds.data, sounds.offsets, pairs, model, False)
        chance = np.quantile(pair_weights(sounds.data, sounds.offsets, strangers, model, False), 0.8)
        model = adapted(prior, counts_over(sounds, pairs, odds / (odds + doubt * chance + 1e-300), model), strength)
    return model


def _open_minded(prior: PairModel, foreign: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """Odds by which a foreign letter may answer to any other, though rather to itself."""
    unknown = foreign[:, None] | foreign
    return np.where(
        unknown, 0.7 + np.diag(0.3 * frequencies.sum() / np.maximum(frequencies, 1)).clip(0, 30), prior.match
    )


def _sample(prepared: Prepared) -> np.ndarray:
    """Random pairs of words of one concept in two languages."""
    hashes, words = prepared.hashes, np.arange(len(prepared.hashes))
    draws = range(min(-(-_SAMPLE // len(words)), _MOST_DRAWS))
    first = np.tile(words, len(draws))
    second = np.concatenate([ring_neighbours(hashes, prepared.lexicon.concepts, draw) for draw in draws])
    drawn = np.argsort(np.concatenate([mixed(hashes, _MOST_DRAWS + draw) for draw in draws]))[:_SAMPLE]
    pairs = np.stack([first, second], 1)[drawn]
    return np.unique(np.sort(pairs[prepared.languages[pairs[:, 0]] != prepared.languages[pairs[:, 1]]]), axis=0)
