"""Goebl's indices, as distances: identity values for categories, and metrics for numbers."""

from functools import partial

import numpy as np

from urform.core.atlas import Atlas
from urform.dialects.sums import Sums, Variants, sum_items


def differences(atlas: Atlas, index: int) -> np.ndarray:
    """100 for unlike forms, so that the mean over items is 100 less the relative identity value."""
    return 100 * (1 - np.eye(len(atlas.items[index].forms)))


def gaps_between(atlas: Atlas, power: int, index: int) -> np.ndarray:
    values = np.array(atlas.items[index].forms, float)
    return np.abs(values[:, None] - values) ** power


def weighted_distance_values(atlas: Atlas, different: Sums, weight: float, variants: Variants) -> np.ndarray:
    """100 less WIV(weight), in which an agreement counts for more the fewer sites share it."""
    # Negated, so that a form's nearest variant is the one that agrees with it.
    agreeing = -sum_items(atlas, partial(_negated_agreements, atlas, weight), variants).total
    whole = different.total / 100 + agreeing
    return np.where(different.shared > 0, different.total / np.where(whole > 0, whole, 1), np.nan)


def _negated_agreements(atlas: Atlas, weight: float, index: int) -> np.ndarray:
    counts = atlas.items[index].form_counts()
    return -np.diag(1 - (counts - 1).clip(0) / (counts.sum() * weight))


def correlation_distances(values: np.ndarray) -> np.ndarray:
    """1 less Pearson's r between rows, over the columns that both have; NaN where either is constant in those."""
    known = np.isfinite(values).astype(float)
    values = np.nan_to_num(values - np.nansum(values, axis=1, keepdims=True) / known.sum(1, keepdims=True).clip(1))
    count, sums, squares = (known @ known.T).clip(1), values @ known.T, values**2 @ known.T
    variance = squares - sums**2 / count
    variance[variance <= 1e-12 * squares] = np.nan
    return (1 - (values @ values.T - sums * sums.T / count) / np.sqrt(variance * variance.T)).round(12).clip(0, 2)
