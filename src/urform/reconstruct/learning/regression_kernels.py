"""Multinomial logistic regression on sparse predictors, by stochastic gradient descent."""

import numpy as np

from urform.core.jit import inner_kernel


@inner_kernel
def run_sites(
    order: np.ndarray,
    offsets: np.ndarray,
    predictors: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    rate: float,
    output: np.ndarray,
) -> None:
    """With a `rate` above 0, learn from the sites in `order`. With 0, write their probabilities to `output`.

    Site `i` has `predictors[offsets[i]:offsets[i + 1]]`, which index `weights` (predictors, labels).
    """
    count, learning = weights.shape[1], rate > 0
    for step in range(len(order)):
        first, last, scores = offsets[order[step]], offsets[order[step] + 1], output[0 if learning else step]
        used = 0
        for label in range(count):
            scores[label] = 0
        for position in range(first, last):
            if not (learning and _dropped(step, position)):
                row, used = weights[predictors[position]], used + 1
                for label in range(count):
                    scores[label] += row[label]
        scale, top, total = np.float32(np.sqrt(last - first + 1.0) / (used + 1)), scores[0], np.float32(0)
        for label in range(count):
            top = max(top, scores[label])
        for label in range(count):
            behind = scale * (scores[label] - top)
            scores[label] = np.exp(behind) if behind > -9 else 0
            total += scores[label]
        for label in range(count):
            scores[label] /= total
        if learning and scores[labels[order[step]]] < 0.996:
            scores[labels[order[step]]] -= 1
            size = np.float32(rate * (1 - step / len(order))) * scale
            for position in range(first, last):
                if not _dropped(step, position):
                    row = weights[predictors[position]]
                    for label in range(count):
                        row[label] -= size * scores[label]


@inner_kernel
def _dropped(step: int, position: int) -> bool:
    """Half of the predictors are hidden at each visit, so that none is learned by rote."""
    mixed = (step * 0x9E3779B1 + position * 0x85EBCA6B) & 0x7FFFFFFF
    return (((mixed ^ (mixed >> 15)) * 0x2C1B3C6D) >> 20) & 1 == 1
