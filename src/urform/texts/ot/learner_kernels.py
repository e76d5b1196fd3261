"""Stochastic Optimality Theory. Arrays are those of `Tableaux`."""

import numpy as np

from urform.core.jit import inner_kernel, kernel


@inner_kernel
def _beats(violations: np.ndarray, a: int, b: int, points: np.ndarray) -> int:
    """1 if the highest constraint that tells the two candidates apart prefers a, -1 if b, and 0 if none does."""
    highest, verdict = -np.inf, 0
    for constraint in range(len(points)):
        difference = violations[b, constraint] - violations[a, constraint]
        if difference and points[constraint] > highest:
            highest, verdict = points[constraint], 1 if difference > 0 else -1
    return verdict


@inner_kernel
def _winner(violations: np.ndarray, start: int, stop: int, points: np.ndarray) -> int:
    """The first of the best candidates."""
    best = start
    for candidate in range(start + 1, stop):
        if _beats(violations, candidate, best, points) > 0:
            best = candidate
    return best


@kernel
def learn(
    violations: np.ndarray,
    offsets: np.ndarray,
    owners: np.ndarray,
    observed: np.ndarray,
    steps: np.ndarray,
    noise: np.ndarray,
    rankings: np.ndarray,
    plasticities: np.ndarray,
    fixed: np.ndarray,
) -> None:
    """Change `rankings` by each observed candidate in turn, with its step and its row of `noise`."""
    points = np.empty(len(rankings))
    for datum in range(len(observed)):
        real, step = observed[datum], steps[datum]
        for constraint in range(len(points)):
            points[constraint] = rankings[constraint] + noise[datum, constraint]
        rival = _winner(violations, offsets[owners[real]], offsets[owners[real] + 1], points)
        if rival == real:
            continue
        for constraint in range(len(points)):
            difference = violations[rival, constraint] - violations[real, constraint]
            if difference:
                rankings[constraint] += step * plasticities[constraint] * (1 if difference > 0 else -1)
        for pair in range(len(fixed)):
            rankings[fixed[pair, 1]] = min(rankings[fixed[pair, 1]], rankings[fixed[pair, 0]] - step)


@kernel
def count_wins(violations: np.ndarray, offsets: np.ndarray, points: np.ndarray) -> np.ndarray:
    """How often each candidate is the first of the best, over the rows of `points` (samples, constraints)."""
    wins = np.zeros(len(violations))
    for sample in range(len(points)):
        for tableau in range(len(offsets) - 1):
            wins[_winner(violations, offsets[tableau], offsets[tableau + 1], points[sample])] += 1
    return wins
