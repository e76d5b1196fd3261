import numpy as np

from urform.core.jit import kernel
from urform.dictionary.vectors import Vectors


@kernel
def likest(own: Vectors, other: Vectors, most: int, most_postings: int) -> np.ndarray:
    """For each of our entries, the others with the greatest dot product, found through their index."""
    count, size = len(own.offsets) - 1, len(other.offsets) - 1
    pairs, found = np.empty((count * most, 2), np.int64), 0
    sums, met, best = np.zeros(size), np.empty(size, np.int64), np.empty(most)
    for entry in range(count):
        seen = 0
        for item in range(own.offsets[entry], own.offsets[entry + 1]):
            at = np.searchsorted(other.vocabulary, own.features[item])
            if at == len(other.vocabulary) or other.vocabulary[at] != own.features[item]:
                continue
            start, stop = other.posting_offsets[at], other.posting_offsets[at + 1]
            for posting in range(start, stop if stop - start <= most_postings else start):
                partner = other.posting_entries[posting]
                if sums[partner] == 0:
                    met[seen], seen = partner, seen + 1
                sums[partner] += own.weights[item] * other.posting_weights[posting]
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
