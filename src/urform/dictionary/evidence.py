"""Two dictionaries compared: what sounds and meanings say about each candidate pair of their entries."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from urform.align.hmm import PairModel
from urform.align.learning import adapted, counts_over
from urform.align.prior import prior_model
from urform.core.sequences import Sequences
from urform.dictionary.lexicon import Lexicon, candidates, side_by_side
from urform.dictionary.matching import USUAL_RATES, matched
from urform.dictionary.vectors import products, total_product

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")
_ROUNDS, _STRENGTH = 2, 1.5
_OWN_COUNT = 0.7  # taken off each correspondence, so that a pair of words cannot vouch for itself
_WORTH_LEARNING_FROM, _WORTH_ANOTHER_LOOK, _WORTH_KEEPING = 0.05, 1e-6, 1e-3


@dataclass(frozen=True)
class Calibration:
    """What `scripts/fit_dictionary.py` fits."""

    sound_weights: list[float]  #: turn `sound_features` into a log likelihood ratio
    kondrak_weights: list[float]
    kondrak_threshold: float


@cache
def calibration() -> Calibration:
    return Calibration(**json.loads(CALIBRATION_FILE.read_text(encoding="utf-8")))


def compare(first: Lexicon, second: Lexicon) -> np.ndarray:
    """A row per pair that may be cognate: its entries, its sounds' log likelihood ratio, and each channel's product.

    A first row has each channel's sum over all pairs.
    """
    pairs, meanings, ratios, _ = learn(first, second)
    kept = np.exp(ratios) * (meanings @ USUAL_RATES) > _WORTH_KEEPING
    totals = [0, 0, 0, *map(total_product, first.meanings, second.meanings)]
    return np.vstack([totals, np.column_stack([pairs[kept], ratios[kept], meanings[kept]])]).astype(np.float32)


def learn(first: Lexicon, second: Lexicon) -> tuple[np.ndarray, np.ndarray, np.ndarray, PairModel]:
    """Learn the correspondences from the likely pairs. Returns the pairs, their meanings and ratios, and the model."""
    sounds, pairs = side_by_side(first, second), candidates(first, second)
    meanings = np.stack([products(x, y, pairs) for x, y in zip(first.meanings, second.meanings, strict=True)], 1)
    model = prior = prior_model(sounds.symbols, np.bincount(sounds.data, minlength=len(sounds.symbols)))
    for round_ in range(_ROUNDS + 1):
        features, variants = sound_features(first, second, sounds, pairs, model)
        ratios = np.minimum(features @ calibration().sound_weights, 60)
        if round_ == _ROUNDS:
            break
        odds = np.exp(ratios) * (meanings @ USUAL_RATES)
        ours, theirs = first.judged[pairs[:, 0]], second.judged[pairs[:, 1]]
        weights = np.where((ours > 0) & (theirs > 0), ours == theirs, matched(pairs, odds))
        likely, open_ = weights > _WORTH_LEARNING_FROM, odds > _WORTH_ANOTHER_LOOK
        model = _adapted(prior, counts_over(sounds, variants[likely], weights[likely], model))
        pairs, meanings = pairs[open_], meanings[open_]
    return pairs, meanings, ratios, model


def sound_features(
    first: Lexicon, second: Lexicon, sounds: Sequences, pairs: np.ndarray, model: PairModel
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's features, and its two rows of `sounds`: with or without reduplication, whichever fit better."""
    from urform.align.hmm_batches import pair_weights

    def log_odds(chosen: np.ndarray) -> np.ndarray:
        return np.log(pair_weights(sounds.data, sounds.offsets, chosen, model, False) + 1e-300)

    lengths, variants = sounds.lengths, pairs + np.array([0, len(first.sounds)])
    odds, simple = log_odds(variants), variants + np.array([len(first), len(second)])
    doubled = np.flatnonzero((lengths[simple] != lengths[variants]).any(1))
    without = log_odds(simple[doubled])
    better = without > odds[doubled]
    odds[doubled[better]], variants[doubled[better]] = without[better], simple[doubled[better]]
    typicality, (x, y) = np.concatenate([first.typicality, second.typicality]), variants.T
    columns = [odds, np.minimum(odds, 0), typicality[x] + typicality[y], np.minimum(lengths[x], lengths[y])]
    return np.column_stack([*columns, np.abs(lengths[x] - lengths[y]), np.ones(len(odds))]), variants


def _adapted(prior: PairModel, counts: PairModel) -> PairModel:
    # With two sets of symbols, only half of all pairs of symbols can meet, and so each does twice as often.
    counts = counts._replace(match=np.maximum(counts.match - _OWN_COUNT, 0))
    model = adapted(prior._replace(match=2 * prior.match), counts, _STRENGTH)
    return model._replace(match=model.match / 2)
