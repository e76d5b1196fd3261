"""How much more than the model the linguist lumps or splits, or the list asks for."""

import numpy as np

from urform.cognates.learned.lexicon import Prepared
from urform.cognates.linking import ConceptGraphs, link
from urform.cognates.methods import Similarities
from urform.core.boosting import logistic

_SIZES = 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0
_WORDS_TO_CONVINCE = 8  # so many must then be placed rightly, for a shift of 1
_COMPLETE = 0.9
_FEW_PAIRS = 20


def leaning(scores: np.ndarray) -> float:
    """The mean log-odds of the doubtful pairs, as a shift for all.

    Where they lean towards cognacy they are the tail of the cognates, and otherwise that of the chance likenesses. So
    the shift moves the threshold towards the valley between the two.
    """
    doubt = np.exp(-(scores.astype(float) ** 2) / 2)
    return float((doubt * scores).sum() / (doubt.sum() + _FEW_PAIRS))


def lumping_bias(
    prepared: Prepared, graphs: ConceptGraphs, pairs: np.ndarray, scores: np.ndarray, threshold: float
) -> float:
    """The shift of the pairs' log-odds with which the model alone would come closest to the linguist's sets.

    Sets are compared and not probabilities, so that confirming a set of the model's moves nothing.
    """
    judged = prepared.lexicon.judged
    first, second = fair = pairs[_fairly_judged(prepared, pairs)].T
    if not len(first):
        return 0.0
    met = np.bincount(fair.ravel())
    weights, together = 1 / met[first] + 1 / met[second], judged[first] == judged[second]

    def cost(shift: float) -> float:
        sets = link(graphs, Similarities(pairs, logistic(scores + shift), threshold), np.zeros_like(judged))
        return weights[(sets[first] == sets[second]) != together].sum() + _penalty(shift)

    costs = {0.0: cost(0.0)}
    for size in _SIZES:
        if _penalty(size) < min(costs.values()):
            costs |= {shift: cost(shift) for shift in (-size, size)}
    return min(costs, key=costs.__getitem__)


def _penalty(shift: float) -> float:
    return _WORDS_TO_CONVINCE * abs(shift) * min(abs(shift), 2)


def _fairly_judged(prepared: Prepared, pairs: np.ndarray) -> np.ndarray:
    """The pairs of whole concepts or whole languages. Single sets are picked for being sure or wrong, and mislead."""
    is_judged = prepared.lexicon.judged != 0
    if not is_judged.any():
        return np.zeros(len(pairs), bool)
    in_concept, in_language = (
        is_judged & (np.bincount(groups, is_judged) >= _COMPLETE * np.bincount(groups))[groups]
        for groups in (prepared.lexicon.concepts, prepared.languages)
    )
    return in_concept[pairs].all(1) | in_language[pairs].all(1)
