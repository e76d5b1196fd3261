"""Multidimensional scaling: points whose distances follow a matrix."""

import numpy as np

_MOST_ROUNDS, _TOLERANCE = 1000, 1e-7


def classical_scaling(matrix: np.ndarray, dimensions: int = 2) -> np.ndarray:
    """Torgerson's points (n, dimensions) for a complete matrix (n, n). Axes that the distances do not need are 0."""
    from scipy.linalg import eigh

    count, squares = len(matrix), matrix**2
    products = -0.5 * (squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean())
    values, vectors = eigh(products, subset_by_index=(max(0, count - dimensions), count - 1))
    values = np.where(values > 1e-12 * values[-1], values, 0)
    points = np.zeros((count, dimensions))
    points[:, : len(values)] = (vectors * np.sqrt(values))[:, ::-1]
    # An eigenvector's sign is arbitrary, and differs between machines.
    return points * np.where(points[np.abs(points).argmax(0), np.arange(dimensions)] < 0, -1, 1)


def smacof(matrix: np.ndarray) -> np.ndarray:
    """Points (n, 2) of least stress, by majorisation from the classical ones. NaN distances have no say."""
    known = ~np.isnan(matrix)
    target = np.where(known, matrix, 0.0)
    points = classical_scaling(np.where(known, matrix, np.nanmean(matrix)), 2)
    inverse = np.linalg.pinv(np.diag(known.sum(1)) - known.astype(float), hermitian=True)
    previous = np.inf
    for _ in range(_MOST_ROUNDS):
        spans = point_distances(points)
        misfit = float((known * (spans - target) ** 2).sum())
        if misfit >= previous * (1 - _TOLERANCE):
            break
        previous = misfit
        pull = np.divide(target, spans, out=np.zeros_like(target), where=spans > 0)
        points = inverse @ (pull.sum(1)[:, None] * points - pull @ points)
    return points


def stress(matrix: np.ndarray, points: np.ndarray) -> float:
    """The root of the squared misfit over the squared distances: 0 for a perfect picture."""
    total = np.nansum(matrix**2)
    return float(np.sqrt(np.nansum((point_distances(points) - matrix) ** 2) / total)) if total else 0.0


def point_distances(points: np.ndarray) -> np.ndarray:
    from scipy.spatial.distance import cdist

    return cdist(points, points)
