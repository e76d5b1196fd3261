"""Sums over all strings of correspondences. The pair HMM cannot do this, as its steps take one symbol at most."""

import numpy as np

from urform.core.jit import inner_kernel, kernel

_MOST_ROUNDS, _SETTLED = 30, 0.005


@inner_kernel
def _list_steps(x: np.ndarray, y: np.ndarray, shapes: np.ndarray, steps: np.ndarray) -> int:
    """Write each possible correspondence as (from cell, to cell, gram, gram, length, length), earlier cells first."""
    count, width = 0, len(y)
    for i in range(len(x)):
        for j in range(width):
            for a in range(min(len(shapes), len(x) - i)):
                for b in range(min(len(shapes), width - j)):
                    if shapes[a, b] > 0 and x[i, a] >= 0 and y[j, b] >= 0:
                        step = steps[count]
                        step[0], step[1] = i * width + j, (i + a) * width + j + b
                        step[2], step[3], step[4], step[5] = x[i, a], y[j, b], a, b
                        count += 1
    return count


@kernel
def lattices(
    x_ids: np.ndarray, x_offsets: np.ndarray, y_ids: np.ndarray, y_offsets: np.ndarray, shapes: np.ndarray, room: int
) -> tuple[np.ndarray, np.ndarray]:
    """The steps of all pairs end to end, and where each pair's begin. `room` is at least their number."""
    steps, starts = np.empty((room, 6), np.int32), np.zeros(len(x_offsets), np.int64)
    for pair in range(len(x_offsets) - 1):
        x, y = x_ids[x_offsets[pair] : x_offsets[pair + 1] + 1], y_ids[y_offsets[pair] : y_offsets[pair + 1] + 1]
        starts[pair + 1] = starts[pair] + _list_steps(x, y, shapes, steps[starts[pair] :])
    return steps[: starts[-1]], starts


@inner_kernel
def sum_paths(steps: np.ndarray, weights: np.ndarray, ahead: np.ndarray, behind: np.ndarray) -> float:
    """The summed weight of all paths from the first cell to the last. Each weight becomes its step's part of it."""
    ahead[:] = 0.0
    behind[:] = 0.0
    ahead[0] = behind[-1] = 1.0
    for step in range(len(steps)):
        ahead[steps[step, 1]] += ahead[steps[step, 0]] * weights[step]
    for step in range(len(steps) - 1, -1, -1):
        onward = weights[step] * behind[steps[step, 1]]
        behind[steps[step, 0]] += onward
        weights[step] = ahead[steps[step, 0]] * onward
    return ahead[-1]


@kernel
def fit(
    steps: np.ndarray,
    starts: np.ndarray,
    cells: np.ndarray,
    chance: np.ndarray,
    shapes: np.ndarray,
    ending: float,
    strength: float,
    discount: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's probability of cognacy, and each correspondence's expected count.

    `chance` is a correspondence's probability in unrelated words, and `ending` that of both words' ends. Before any
    counts, correspondences are as likely as `chance * shapes`, with the weight of `strength` counts. A pair is scored
    with its own counts taken out, and then puts its new ones in. `discount` is taken off every count.
    """
    counts, own, cognacy = np.zeros(chance.shape), np.zeros(len(steps)), np.zeros(len(cells))
    ahead, behind = np.empty(cells.max()), np.empty(cells.max())
    total, cognates, prior = 0.0, 0.0, 0.5
    for _ in range(_MOST_ROUNDS):
        before = cognacy.copy()
        for pair in range(len(cells)):
            mine, shares = steps[starts[pair] : starts[pair + 1]], own[starts[pair] : starts[pair + 1]]
            for step in range(len(mine)):
                counts[mine[step, 2], mine[step, 3]] -= shares[step]
                total -= shares[step]
            cognates -= cognacy[pair]
            scale = 1 / (total + cognates + strength)
            for step in range(len(mine)):
                a, b = mine[step, 2], mine[step, 3]
                learned = max(counts[a, b] - discount, 0) / chance[a, b]
                shares[step] = (learned + strength * shapes[mine[step, 4], mine[step, 5]]) * scale
            paths = sum_paths(mine, shares, ahead[: cells[pair]], behind[: cells[pair]])
            odds = paths * (cognates + strength * np.sqrt(ending)) * scale / ending * prior / (1 - prior)
            cognacy[pair] = odds / (1 + odds)
            scale = cognacy[pair] / paths if paths > 0 else 0.0
            for step in range(len(mine)):
                shares[step] *= scale
                counts[mine[step, 2], mine[step, 3]] += shares[step]
                total += shares[step]
            cognates += cognacy[pair]
        prior = (cognates + 1) / (len(cells) + 2)
        if np.abs(cognacy - before).max() < _SETTLED:
            break
    return cognacy, counts
