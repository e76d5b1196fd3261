"""Distances freed of what belongs to a site's record more than to its dialect."""

import numpy as np

from urform.dialects.sums import Sums

#: How much of a site is taken from the sites that are most like it, and the least of a distance that this leaves.
BLEND, _LEAST_KEPT = 0.5, 0.1
#: Each of those counts this much of the one before. Where there are few, the site keeps the rest.
_FALL = 0.5**0.5


def adjusted(sums: Sums) -> np.ndarray:
    """All three corrections, in the units and with the mean of the plain distances. No coordinates are used."""
    means, matrix = sums.means(), blended(levelled(for_missing_items(sums)))
    return matrix * (np.nansum(means) / np.nansum(matrix)) if np.nansum(matrix) else means


def for_missing_items(sums: Sums) -> np.ndarray:
    """Each distance over what is usual in the items compared, so that it matters less which are missing."""
    return np.where(sums.shared > 0, sums.total / np.where(sums.usual > 0, sums.usual, 1), np.nan)


def levelled(matrix: np.ndarray) -> np.ndarray:
    """Allow for each site's own level of difference from all others, which is often its transcriber's."""
    level = np.sqrt(np.nansum(matrix, axis=1) / np.isfinite(matrix).sum(1).clip(1))
    level[level == 0] = 1
    return matrix / np.outer(level, level)


def blended(matrix: np.ndarray, share: float = BLEND) -> np.ndarray:
    """Even out single informants' quirks: the energy distance between sites, each mixed with those most like it."""
    known = np.isfinite(matrix)
    others = known & ~np.eye(len(matrix), dtype=bool)
    weights = np.where(others, (1 - _FALL) * _FALL ** mean_ranks(np.where(others, matrix, np.inf)), 0)
    weights *= share
    weights += np.diag(1 - weights.sum(1))
    mixed = weights @ np.nan_to_num(matrix) @ weights.T
    if not known.all():
        mixed /= (weights @ known @ weights.T).clip(1e-300)
    energy = (mixed + mixed.T - (mixed.diagonal()[:, None] + mixed.diagonal())) / 2
    return np.where(matrix == 0, 0, np.maximum(energy, _LEAST_KEPT * matrix))


def mean_ranks(matrix: np.ndarray) -> np.ndarray:
    """Within each row, from 0. Ties share a rank, so that the order of the sites decides nothing."""
    rows = matrix.astype(np.float32)  # sums that differ only by rounding are ties
    ranks = [
        order.searchsorted(row) + order.searchsorted(row, "right")
        for row, order in zip(rows, np.sort(rows), strict=True)
    ]
    return (np.array(ranks) - 1) / 2
