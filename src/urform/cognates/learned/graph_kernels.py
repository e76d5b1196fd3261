"""What the other words of a concept say about a pair."""

import numpy as np

from urform.cognates.linking_kernels import cut, dense
from urform.core.jit import kernel
from urform.core.linkage_kernels import average_linkage

# Clusters are cut twice: cores that are all but certain, and likely sets.
_CUTS = (0.7, 0.45)
_PER_CUT, _OF_NEIGHBOURS = 6, 11
GRAPH_COLUMNS = _OF_NEIGHBOURS + len(_CUTS) * _PER_CUT


@kernel
def graph_features(
    word_starts: np.ndarray,
    pair_starts: np.ndarray,
    ends: np.ndarray,
    values: np.ndarray,
    languages: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """(pairs, GRAPH_COLUMNS), from each pair's probability of cognacy; and the number of each word's core."""
    features, cores = np.zeros((len(ends), GRAPH_COLUMNS), np.float32), np.arange(len(languages))
    for concept in range(len(word_starts) - 1):
        edges = slice(pair_starts[concept], pair_starts[concept + 1])
        spoken = languages[word_starts[concept] : word_starts[concept + 1]]
        if edges.stop > edges.start:
            sums, weights = dense(len(spoken), ends[edges], values[edges])
            _neighbours(sums, weights, ends[edges], values[edges], features[edges])
            joins, heights = average_linkage(sums, weights)
            _cophenetic(joins, heights, ends[edges], features[edges])
            for level in range(len(_CUTS)):
                clusters, first = cut(joins, heights, _CUTS[level]), _OF_NEIGHBOURS + level * _PER_CUT
                _between(clusters, spoken, ends[edges], values[edges], features[edges], first)
                for word in range(len(spoken) if level == 0 else 0):
                    cores[word_starts[concept] + word] = word_starts[concept] + clusters[word]
    return features, cores


@kernel
def _neighbours(
    alike: np.ndarray, known: np.ndarray, ends: np.ndarray, values: np.ndarray, features: np.ndarray
) -> None:
    n = len(alike)
    degree, compared, mass, strongest = np.zeros(n, np.int64), np.zeros(n), np.zeros(n), np.zeros(n)
    linked = np.empty((n, n), np.int32)  # only the words that may be cognate, which are few
    for edge in range(len(ends)):
        for side in range(2):
            a, b = ends[edge, side], ends[edge, 1 - side]
            compared[a] += 1
            mass[a] += values[edge]
            strongest[a] = max(strongest[a], values[edge])
            if values[edge] > 0.1:
                linked[a, degree[a]] = b
                degree[a] += 1
    for edge in range(len(ends)):
        row, bridge = features[edge], 0.0
        for side in range(2):
            a, b = ends[edge, side], ends[edge, 1 - side]
            shared = weight = 0.0
            step = 1 + degree[a] // 64  # a sample will do for a word with hundreds of cognates
            for index in range(0, degree[a], step):
                other = linked[a, index]
                shared += alike[a, other] * alike[b, other]
                weight += alike[a, other] * known[b, other]
                bridge = max(bridge, min(alike[a, other], alike[b, other]))
            row[side] = (shared + values[edge]) / (weight + 1)
            row[2 + side], row[4 + side] = mass[a] / compared[a], strongest[a]
            row[6 + side] = values[edge] / (strongest[a] + 1e-6)
        for column in range(0, 8, 2):
            row[column], row[column + 1] = min(row[column], row[column + 1]), max(row[column], row[column + 1])
        row[8] = bridge


@kernel
def _cophenetic(joins: np.ndarray, heights: np.ndarray, ends: np.ndarray, features: np.ndarray) -> None:
    """The mean similarity at which the two words' clusters join, and how far above that they last grew."""
    n = len(joins) + 1
    absorbed, below, last = np.empty(n, np.int64), np.empty(n - 1), np.ones(n)
    absorbed[0] = n
    for step in range(n - 1):
        absorbed[joins[step, 1]] = step
        below[step], last[joins[step, 0]] = min(last[joins[step, 0]], last[joins[step, 1]]), heights[step]
    for edge in range(len(ends)):
        a, b, step = np.int64(ends[edge, 0]), np.int64(ends[edge, 1]), 0
        while a != b:
            if absorbed[a] > absorbed[b]:
                a, b = b, a
            step = absorbed[a]
            a = joins[step, 0]
        features[edge, 9], features[edge, 10] = heights[step], below[step] - heights[step]


@kernel
def _between(
    clusters: np.ndarray,
    languages: np.ndarray,
    ends: np.ndarray,
    values: np.ndarray,
    features: np.ndarray,
    first: int,
) -> None:
    """How the two words' clusters stand to each other. Two that meet in one language are seldom one set."""
    number, sizes, count = np.empty(len(clusters), np.int64), np.zeros(len(clusters)), 0
    for word in range(len(clusters)):
        number[word] = count if clusters[word] == word else number[clusters[word]]
        count += clusters[word] == word
        sizes[number[word]] += 1
    totals = np.zeros((count, count, 4), np.float32)
    for edge in range(len(ends)):
        a, b = number[ends[edge, 0]], number[ends[edge, 1]]
        cell = totals[min(a, b), max(a, b)]
        cell[0] += 1
        cell[1] += values[edge]
        cell[2] = max(cell[2], values[edge])
        cell[3] += languages[ends[edge, 0]] == languages[ends[edge, 1]]
    for edge in range(len(ends)):
        a, b = number[ends[edge, 0]], number[ends[edge, 1]]
        cell, row, smaller = totals[min(a, b), max(a, b)], features[edge, first:], min(sizes[a], sizes[b])
        row[0], row[1], row[2], row[3] = a == b, cell[1] / cell[0], cell[2], cell[3] / smaller
        row[4], row[5] = smaller / len(clusters), max(sizes[a], sizes[b]) / len(clusters)
