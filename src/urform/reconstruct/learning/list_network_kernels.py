"""A network that is fitted to one list: the sum of a site's predictors, one hidden layer, and a softmax over labels."""

import numpy as np

from urform.core.jit import inner_kernel


@inner_kernel
def run_sites(
    order: np.ndarray,
    offsets: np.ndarray,
    predictors: np.ndarray,
    labels: np.ndarray,
    embeddings: np.ndarray,
    outward: np.ndarray,
    rate: float,
    hidden: np.ndarray,
    back: np.ndarray,
    output: np.ndarray,
) -> None:
    """With a `rate` above 0, learn from the sites in `order` by gradient descent. With 0, write their probabilities.

    Site `i` has `predictors[offsets[i]:offsets[i + 1]]`, which index `embeddings` (predictors, units). `outward` is
    (units,
    labels), and `output` (sites or 1, labels). `hidden` and `back` (units,) are scratch.
    """
    units, count = outward.shape
    for step in range(len(order)):
        site, learning = order[step], rate > 0
        scores, size = output[0 if learning else step], np.float32(rate * (1 - step / len(order)))
        first, last = offsets[site], offsets[site + 1]
        used = 0
        for unit in range(units):
            hidden[unit] = back[unit] = 0
        for position in range(first, last):
            if not (learning and _dropped(step, position)):
                row, used = embeddings[predictors[position]], used + 1
                for unit in range(units):
                    hidden[unit] += row[unit]
        scale = np.float32(np.sqrt(last - first + 1.0) / (used + 1))
        for label in range(count):
            scores[label] = 0
        for unit in range(units):
            level = hidden[unit] = hidden[unit] * scale if unit else np.float32(1)
            if level > 0:
                row = outward[unit]
                for label in range(count):
                    scores[label] += level * row[label]
        top, total = scores[0], np.float32(0)
        for label in range(count):
            top = max(top, scores[label])
        for label in range(count):
            scores[label] = np.exp(scores[label] - top) if scores[label] > top - 9 else 1e-4
            total += scores[label]
        for label in range(count):
            scores[label] /= total
        if not learning:
            continue
        scores[labels[site]] -= 1
        for label in range(count):
            if abs(scores[label]) > 0.004:
                error = size * scores[label]
                for unit in range(units):
                    active = np.float32(hidden[unit] > 0)
                    back[unit] += error * active * outward[unit, label]
                    outward[unit, label] -= error * active * hidden[unit]
        if scores[labels[site]] < -0.004:
            for position in range(first, last):
                if not _dropped(step, position):
                    row = embeddings[predictors[position]]
                    for unit in range(units):
                        row[unit] -= scale * back[unit]


@inner_kernel
def _dropped(step: int, position: int) -> bool:
    """Half of the predictors are hidden at each visit, so that none is learned by rote."""
    mixed = (step * 0x9E3779B1 + position * 0x85EBCA6B) & 0x7FFFFFFF
    return (((mixed ^ (mixed >> 15)) * 0x2C1B3C6D) >> 20) & 1 == 1
