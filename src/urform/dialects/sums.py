"""From distances between an item's forms to sums, over all items, between sites."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from urform.core.atlas import Atlas, Item
from urform.core.parallel import parallel_stream

Variants = Literal["nearest", "mean"]
#: Gives the matrix (forms, forms) of the item at a position.
FormDistances = Callable[[int], np.ndarray]


@dataclass(frozen=True, eq=False)
class Sums:
    """Matrices (sites, sites) over the items that both sites answered."""

    total: np.ndarray
    shared: np.ndarray  #: how many those items are
    usual: np.ndarray  #: what any two sites differ by in them, on average
    alpha: float  #: Cronbach's, over the items that vary

    def means(self) -> np.ndarray:
        return self.total / np.where(self.shared > 0, self.shared, np.nan)


def sum_items(atlas: Atlas, distances: FormDistances, variants: Variants = "nearest") -> Sums:
    from urform.dialects.sums_kernels import add_item

    compared = [index for index, item in enumerate(atlas.items) if item.answer_counts.sum() > 1]
    jobs = [(index, atlas.items[index]) for index in compared]
    sums = np.zeros((len(atlas.sites), len(atlas.sites), 2))
    means, scales = np.zeros((2, len(jobs)))
    results = parallel_stream(partial(_measured, distances, variants), jobs, "Comparing sites")
    for position, (between, mean, spread) in enumerate(results):
        means[position], scales[position] = mean, 1 / spread if spread else 0
        add_item(sums, between, jobs[position][1].answer_of, scales[position])
    total, scaled = (half + half.T for half in np.moveaxis(sums, 2, 0))
    answered = atlas.answered[:, compared].astype(float)

    def over_shared(values: np.ndarray) -> np.ndarray:
        return (answered * values) @ answered.T

    varied = scales > 0
    alpha = _alpha(scaled - over_shared(means * scales), over_shared(varied), int(varied.sum()))
    return Sums(total, answered @ answered.T, over_shared(means), alpha)


def between_answers(item: Item, between_forms: np.ndarray, variants: Variants = "nearest") -> np.ndarray:
    """The mean distance from each variant to the other answer's nearest, both ways, or over all pairs of variants."""
    if not item.has_variants:
        return between_forms
    one_way = item.over_variants(item.over_variants(between_forms, np.minimum if variants == "nearest" else None).T)
    return (one_way + one_way.T) / 2


def mean_between(between: np.ndarray, counts: np.ndarray) -> float:
    """Over pairs of different sites, given how many sites have each answer."""
    sites = counts.sum()
    return float((counts @ between @ counts - counts @ between.diagonal()) / (sites * (sites - 1)))


def mean_and_spread(between: np.ndarray, counts: np.ndarray) -> tuple[float, float]:
    """As `mean_between`, with the standard deviation."""
    mean = mean_between(between, counts)
    variance = mean_between(between**2, counts) - mean**2
    return mean, variance**0.5 if variance > 1e-10 * mean**2 else 0.0


def _measured(distances: FormDistances, variants: Variants, job: tuple[int, Item]) -> tuple[np.ndarray, float, float]:
    index, item = job
    between = between_answers(item, distances(index), variants)
    padded = np.zeros((len(between) + 1, len(between) + 1))
    padded[1:, 1:] = between
    return padded, *mean_and_spread(between, item.answer_counts.astype(float))


def _alpha(scores: np.ndarray, shared: np.ndarray, items: int) -> float:
    """The square of a sum of standard scores holds all their products, so no two items need be correlated."""
    pairs = ~np.eye(len(scores), dtype=bool)
    products = (shared * (shared - 1))[pairs].sum()
    if not products:
        return np.nan
    correlation = (scores**2 - shared)[pairs].sum() / products
    variance = 1 + (items - 1) * correlation
    return float(items * correlation / variance) if variance > 1e-9 else np.nan
