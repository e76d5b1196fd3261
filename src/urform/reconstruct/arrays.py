"""Small operations on tables of counts and of candidates. Rows of candidates are padded with -1."""

import numpy as np
from scipy.sparse import csr_array

_DENSE_PER_LOOKUP = 4  # filling this many cells of a dense table is quicker than one search in a sparse one


def distinct(options: np.ndarray, most: int) -> np.ndarray:
    """Each row's first distinct candidates."""
    kept = options >= 0
    for column in range(1, options.shape[1]):
        kept[:, column] &= (options[:, :column] != options[:, [column]]).all(1)
    order = np.argsort(~kept, 1, kind="stable")[:, :most]
    return np.take_along_axis(np.where(kept, options, -1), order, 1)


def entry_rows(table: csr_array) -> np.ndarray:
    """The row of each item of `table.data`."""
    return np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))


def largest(table: csr_array, count: int) -> np.ndarray:
    """(rows, count): the columns of each row's largest positive values. Of equals, the first comes first."""
    table.sum_duplicates()
    rows = entry_rows(table)
    order = np.lexsort((-table.data.round(5), rows))
    ranks = np.arange(len(rows)) - table.indptr[rows]
    wanted = (ranks < count) & (table.data[order] > 0)
    found = np.full((table.shape[0], count), -1, np.int32)
    found[rows[wanted], ranks[wanted]] = table.indices[order][wanted]
    return found


def in_slots(values: np.ndarray, slots: np.ndarray) -> np.ndarray:
    """Each row's value in one slot."""
    return np.take_along_axis(values, slots[:, None], 1)[:, 0]


def grouped_sums(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """The rows of `values`, added up by group."""
    return (
        csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))), (count, len(groups))) @ values
    )


def normalised(values: np.ndarray) -> np.ndarray:
    return values / np.maximum(values.sum(-1, keepdims=True), 1e-30)


def picked(table: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """`table[rows[i], columns[i, j]]`, or 0 where the row or the column is -1."""
    real = (columns >= 0) & (rows >= 0)[:, None]
    if table.shape[0] * table.shape[1] < _DENSE_PER_LOOKUP * real.sum():
        return table.toarray().astype(np.float32, copy=False)[rows[:, None], columns] * real
    found = np.zeros(columns.shape, np.float32)
    table.sum_duplicates()
    if real.any():
        found[real] = table[np.repeat(rows, real.sum(1)), columns[real]]
    return found


def spread(candidates: np.ndarray, values: np.ndarray, width: int) -> csr_array:
    """Values (sites, slots) as a table (sites, width)."""
    real = (candidates >= 0) & (values > 0)
    return csr_array((values[real].astype(np.float32), (np.nonzero(real)[0], candidates[real])), (len(values), width))


def others_mean(keys: np.ndarray, values: np.ndarray, weights: np.ndarray, prior: np.ndarray | float) -> np.ndarray:
    """For each item, the weighted mean of the others with its key, pulled toward `prior`."""
    index = keys if keys.max() < 4 * len(keys) + 1000 else np.unique(keys, return_inverse=True)[1]
    sums, totals = np.bincount(index, values * weights)[index], np.bincount(index, weights)[index]
    return (sums - values * weights + 2 * prior) / (totals - weights + 2)
