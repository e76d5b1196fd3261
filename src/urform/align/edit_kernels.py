"""Weighted edit distance. Every cheapest-alignment search in Urform is a call of these kernels.

Costs are float64 arrays indexed by symbol: `substitution` (a, b), `deletion` (a,) and `insertion` (b,). Infinity
forbids a step, and negated similarities make it a search for the best score. For costs that depend on position, pass
`arange` as the sequences. `table` is scratch space of at least (len(x) + 1, len(y) + 1).
"""

import numpy as np

from urform.core.jit import inner_kernel, kernel


@inner_kernel
def edit_cost(
    x: np.ndarray,
    y: np.ndarray,
    substitution: np.ndarray,
    deletion: np.ndarray,
    insertion: np.ndarray,
    table: np.ndarray,
    done: int = 0,
) -> float:
    """The least cost of turning x into y. `table` may already hold the rows of x's first `done` symbols."""
    table[0, 0] = 0.0
    for j in range(0 if done else len(y)):
        table[0, j + 1] = table[0, j] + insertion[y[j]]
    for i in range(done, len(x)):
        a = x[i]
        lost, diagonal = deletion[a], table[i, 0]
        left = table[i + 1, 0] = diagonal + lost
        for j in range(len(y)):
            b, above = y[j], table[i, j + 1]
            left = table[i + 1, j + 1] = min(diagonal + substitution[a, b], above + lost, left + insertion[b])
            diagonal = above
    return table[len(x), len(y)]


@inner_kernel
def edit_path(
    x: np.ndarray, y: np.ndarray, substitution: np.ndarray, deletion: np.ndarray, table: np.ndarray, path: np.ndarray
) -> int:
    """After `edit_cost`, write its columns to `path` (len(x) + len(y), 2) and return how many there are.

    A column holds a position in x and one in y, with -1 for a gap. Of equal paths, the one with later gaps wins.
    """
    i, j, length = len(x), len(y), 0
    while i or j:
        here = table[i, j]
        deletes = i > 0 and (j == 0 or here == table[i - 1, j] + deletion[x[i - 1]])
        pairs = not deletes and i > 0 and here == table[i - 1, j - 1] + substitution[x[i - 1], y[j - 1]]
        path[length, 0] = i - 1 if deletes or pairs else -1
        path[length, 1] = -1 if deletes else j - 1
        i -= deletes or pairs
        j -= not deletes
        length += 1
    for column in range(length // 2):
        for side in range(2):
            path[column, side], path[length - 1 - column, side] = path[length - 1 - column, side], path[column, side]
    return length


@kernel
def pair_costs(
    data: np.ndarray,
    offsets: np.ndarray,
    pairs: np.ndarray,
    substitution: np.ndarray,
    deletion: np.ndarray,
    insertion: np.ndarray,
) -> np.ndarray:
    """`edit_cost` for each row of `pairs` (n, 2), which indexes a `Sequences`."""
    longest = longest_of(offsets)
    table, costs = np.empty((longest + 1, longest + 1)), np.empty(len(pairs))
    for index in range(len(pairs)):
        x, y = sequence(data, offsets, pairs[index, 0]), sequence(data, offsets, pairs[index, 1])
        costs[index] = edit_cost(x, y, substitution, deletion, insertion, table)
    return costs


@kernel
def pair_paths(
    data: np.ndarray,
    offsets: np.ndarray,
    pairs: np.ndarray,
    substitution: np.ndarray,
    deletion: np.ndarray,
    insertion: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pair's cost; all their columns end to end, as symbols with -1 for a gap; and where each pair's begin."""
    longest, most = longest_of(offsets), 0
    for index in range(len(pairs)):
        most += len(sequence(data, offsets, pairs[index, 0])) + len(sequence(data, offsets, pairs[index, 1]))
    table, costs = np.empty((longest + 1, longest + 1)), np.empty(len(pairs))
    columns, starts = np.empty((most, 2), np.int32), np.zeros(len(pairs) + 1, np.int64)
    for index in range(len(pairs)):
        x, y = sequence(data, offsets, pairs[index, 0]), sequence(data, offsets, pairs[index, 1])
        costs[index] = edit_cost(x, y, substitution, deletion, insertion, table)
        path = columns[starts[index] :]
        length = edit_path(x, y, substitution, deletion, table, path)
        for column in range(length):
            path[column, 0] = x[path[column, 0]] if path[column, 0] >= 0 else -1
            path[column, 1] = y[path[column, 1]] if path[column, 1] >= 0 else -1
        starts[index + 1] = starts[index] + length
    return costs, columns[: starts[-1]], starts


@kernel
def sequence(data: np.ndarray, offsets: np.ndarray, index: int) -> np.ndarray:
    return data[offsets[index] : offsets[index + 1]]


@inner_kernel
def longest_of(offsets: np.ndarray) -> int:
    longest = 0
    for index in range(len(offsets) - 1):
        longest = max(longest, offsets[index + 1] - offsets[index])
    return longest
