"""What a matrix of distances says about each site, and about how dialects follow the map."""

import warnings

import numpy as np

from urform.core.scaling import classical_scaling, point_distances
from urform.dialects.adjustment import mean_ranks
from urform.dialects.geography import SiteMap

_NEIGHBOURS = 8


def site_parameters(matrix: np.ndarray) -> dict[str, np.ndarray]:
    """Goebl's parameters of each site's distances to the others. The skewness is that of similarities, as his is."""
    rows = _without_diagonal(matrix)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # NaN is right for a site with no distances
        mean, deviation = np.nanmean(rows, axis=1), np.nanstd(rows, axis=1)
        skewness = -np.nanmean((rows - mean[:, None]) ** 3, axis=1) / deviation**3
        least, most = np.nanmin(rows, axis=1), np.nanmax(rows, axis=1)
    skewness[deviation <= 1e-9 * mean] = np.nan
    return {"skewness": skewness, "mean": mean, "deviation": deviation, "minimum": least, "maximum": most}


def local_incoherence(matrix: np.ndarray, kilometres: np.ndarray) -> float:
    """Nerbonne and Kleiweg's: how much farther off a site's 8 most similar sites lie than its 8 nearest. 0 is best."""
    excess = []
    for distances, ways in zip(_without_diagonal(matrix), kilometres, strict=True):
        known = np.isfinite(distances)
        _, rank, sizes = np.unique(distances[known], return_inverse=True, return_counts=True)
        by_speech = np.repeat(np.bincount(rank, ways[known]) / sizes, sizes)[:_NEIGHBOURS]  # ties take their mean
        weights = 0.5 ** (np.arange(len(by_speech)) / 2)
        if least := np.sort(ways[known])[:_NEIGHBOURS] @ weights:
            excess.append(by_speech @ weights / least - 1)
    return float(np.mean(excess)) if excess else np.nan


def correlation(first: np.ndarray, second: np.ndarray) -> float:
    """Pearson's r where both are known; NaN with fewer than three such, or if either is constant."""
    known = np.isfinite(first) & np.isfinite(second)
    if known.sum() < 3 or not (np.ptp(first[known]) and np.ptp(second[known])):
        return np.nan
    return float(np.corrcoef(first[known], second[known])[0, 1])


def matrix_correlation(first: np.ndarray, second: np.ndarray) -> float:
    """Over the pairs of sites."""
    return correlation(_without_diagonal(first), second)


def site_correlations(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For each site, between its distances to the others in two matrices: Goebl's correlation map."""
    return np.array([correlation(*rows) for rows in zip(_without_diagonal(first), second, strict=True)])


def vectors(matrix: np.ndarray, chart: SiteMap) -> np.ndarray:
    """(n, 2), of length at most 1: the mean direction from each site on the map to the sites that are most like it."""
    rows = _without_diagonal(chart.among(matrix))
    known = np.isfinite(rows)
    weights = known * np.exp(-mean_ranks(np.where(known, rows, np.inf)) / max(1, len(rows) / 20))
    weights /= weights.sum(1, keepdims=True).clip(1e-300) * point_distances(chart.points).clip(1e-9)
    return weights @ chart.points - weights.sum(1, keepdims=True) * chart.points


def complete_sites(matrix: np.ndarray) -> np.ndarray:
    """Positions of sites with a distance between every two: those that lack the most are left out, one by one."""
    lacking = np.isnan(matrix)
    counts, kept = lacking.sum(1), np.ones(len(matrix), bool)
    while counts.max() > 0:
        worst = len(counts) - 1 - counts[::-1].argmax()
        counts -= lacking[worst]
        counts[worst], kept[worst] = 0, False
    return np.flatnonzero(kept)


def scaled_points(matrix: np.ndarray) -> np.ndarray:
    """(sites, 3) by classical scaling; NaN for a site that is not among `complete_sites`."""
    kept, points = complete_sites(matrix), np.full((len(matrix), 3), np.nan)
    points[kept] = classical_scaling(matrix[np.ix_(kept, kept)], 3)
    return points


def _without_diagonal(matrix: np.ndarray) -> np.ndarray:
    return np.where(np.eye(len(matrix), dtype=bool), np.nan, matrix)
