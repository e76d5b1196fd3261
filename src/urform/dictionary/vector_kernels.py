import numpy as np

from urform.core.jit import inner_kernel, kernel
from urform.dictionary.vectors import Vectors


@kernel
def most_similar(own: Vectors, other: Vectors, places: np.ndarray, most: int, most_postings: int) -> np.ndarray:
    """For each of our entries, the others with the greatest dot product, found through their index.

    `places` has the place of each of our features in their vocabulary, or -1.
    """
    count, size = len(own.offsets) - 1, len(other.offsets) - 1
    pairs, found = np.empty((count * most, 2), np.int64), 0
    sums, met, best = np.zeros(size), np.empty(size + 1, np.uint32), np.empty(most)
    for entry in range(count):
        seen = _sum_products(own, entry, places, other, most_postings, sums, met)
        kept = 0
        for partner in met[:seen]:
            value, sums[partner] = sums[partner], 0.0
            if kept == most and value <= best[most - 1]:
                continue
            place, kept = min(kept, most - 1), min(kept + 1, most)
            while place and best[place - 1] < value:
                best[place], pairs[found + place, 1] = best[place - 1], pairs[found + place - 1, 1]
                place -= 1
            best[place], pairs[found + place, 1], pairs[found + kept - 1, 0] = value, partner, entry
        found += kept
    return pairs[:found]


@inner_kernel
def _sum_products(
    own: Vectors, entry: int, places: np.ndarray, other: Vectors, most_postings: int, sums: np.ndarray, met: np.ndarray
) -> int:
    """Add the entry's products to `sums`, list in `met` the others that have one, and count them."""
    seen = 0
    for item in range(own.offsets[entry], own.offsets[entry + 1]):
        start, stop = other.posting_offsets[places[item]], other.posting_offsets[places[item] + 1]
        if places[item] >= 0 and stop - start <= most_postings:
            weight, partners, weights = (
                own.weights[item],
                other.posting_entries[start:stop],
                other.posting_weights[start:stop],
            )
            for posting in range(len(partners)):
                partner = met[np.uint32(seen)] = np.uint32(partners[posting])
                seen += sums[partner] == 0  # without a branch, which could not be predicted
                sums[partner] += weight * weights[posting]
    return seen


@kernel
def dot_products(first: Vectors, second: Vectors, pairs: np.ndarray) -> np.ndarray:
    sums = np.zeros(len(pairs))
    for index in range(len(pairs)):
        a, b = pairs[index, 0], pairs[index, 1]
        i, j = first.offsets[a], second.offsets[b]
        while i < first.offsets[a + 1] and j < second.offsets[b + 1]:
            x, y = first.features[i], second.features[j]
            if x == y:
                sums[index] += first.weights[i] * second.weights[j]
            i, j = i + (x <= y), j + (y <= x)
    return sums
