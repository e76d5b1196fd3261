"""Two dictionaries compared: what sounds and meanings say about each candidate pair of their entries."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from urform.align.hmm import PairModel
from urform.align.learning import adapted, counts_over
from urform.align.prior import prior_model
from urform.core.sequences import Sequences
from urform.dictionary.embeddings import Neighbourhood
from urform.dictionary.lexicon import BY_MEANING, Lexicon, candidates, side_by_side
from urform.dictionary.matching import USUAL_RATES, matched
from urform.dictionary.vectors import distinct, products, total_product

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


class PairEvidence(NamedTuple):
    pairs: np.ndarray
    meanings: np.ndarray  #: for each pair, the product of each of `CHANNELS`, and then that of the embeddings
    totals: list[float]  #: those products summed over all pairs, shortlisted or not
    ratios: np.ndarray  #: the log likelihood ratio of each pair's sounds
    model: PairModel
    sizes: tuple[int, int]

    def packed(self) -> np.ndarray:
        """A row for each pair that may be cognate: its entries, ratio and meanings. Sizes and totals head them."""
        kept = np.exp(self.ratios) * (self.meanings @ USUAL_RATES) > _WORTH_KEEPING
        rows = np.column_stack([self.pairs[kept], self.ratios[kept], self.meanings[kept]])
        return np.vstack([[*self.sizes, 0, *self.totals], rows]).astype(np.float32)


def compare(first: Lexicon, second: Lexicon) -> np.ndarray:
    return learn(first, second).packed()


def learn(first: Lexicon, second: Lexicon) -> PairEvidence:
    """Learn two languages' correspondences from their likely pairs, and weigh the pairs by them."""
    sounds, (pairs, meanings, totals) = side_by_side(first, second), _meanings(first, second)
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
    return PairEvidence(pairs, meanings, totals, ratios, model, (len(first), len(second)))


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
    # The HMM's chance is that of sounds drawn one by one, but unrelated words share their languages' usual shapes.
    columns = [odds, typicality[x] + typicality[y], np.minimum(lengths[x], lengths[y])]
    return np.column_stack([*columns, np.abs(lengths[x] - lengths[y]), np.ones(len(odds))]), variants


def _meanings(first: Lexicon, second: Lexicon) -> tuple[np.ndarray, np.ndarray, list[float]]:
    pairs, near = candidates(first, second), None
    if first.embeddings is not None and second.embeddings is not None:
        near = Neighbourhood(first.embeddings, second.embeddings, BY_MEANING)
        pairs = distinct(pairs, near.shortlist)
    columns = [products(x, y, pairs) for x, y in zip(first.meanings, second.meanings, strict=True)]
    totals = [*map(total_product, first.meanings, second.meanings), near.total if near else 0.0]
    return pairs, np.stack([*columns, near.products(pairs) if near else np.zeros(len(pairs))], 1), totals


def _adapted(prior: PairModel, counts: PairModel) -> PairModel:
    # With two sets of symbols, only half of all pairs of symbols can meet, and so each does twice as often.
    counts = counts._replace(match=np.maximum(counts.match - _OWN_COUNT, 0))
    model = adapted(prior._replace(match=2 * prior.match), counts, _STRENGTH)
    return model._replace(match=model.match / 2)
