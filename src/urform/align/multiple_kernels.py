"""Multiple alignment that maximises the expected number of rightly paired sounds.

An alignment is the column of each sound. The pair HMM gives the probability that two sounds belong together; groups
of words are merged along a guide tree by the sum of those, and each split of the tree is then aligned again.
"""

import numpy as np

from urform.align.edit_kernels import edit_cost, edit_path, longest_of, sequence
from urform.align.hmm import MATCH, PairModel
from urform.align.hmm_kernels import backward, forward, scratch
from urform.core.jit import kernel
from urform.core.linkage_kernels import average_linkage

#: Two sounds share a column only if they are about this likely to belong together.
CAUTION = 0.35
#: Only so many words of a set are compared with all the others, which keeps the work linear in a huge set.
ANCHORS = 100
# Like words align more surely than unlike ones, and chains of them bridge the unlike.
_TRUST_IN_LIKENESS = 4.0
_ABSENT, _FIRST, _SECOND = 0, 1, 2


@kernel
def align_sets(
    data: np.ndarray, offsets: np.ndarray, starts: np.ndarray, model: PairModel, affinity: np.ndarray
) -> np.ndarray:
    """The column of each item of `data`, where set i is the words from `starts[i]` to `starts[i + 1]`.

    `affinity` (symbols, symbols) is added to the probability of each pair of sounds that share a column.
    """
    columns = np.empty(len(data), np.int64)
    for index in range(len(starts) - 1):
        bounds = offsets[starts[index] : starts[index + 1] + 1]
        first, last = bounds[0], bounds[-1]
        local = np.empty(len(bounds), np.int64)
        for word in range(len(bounds)):
            local[word] = bounds[word] - first
        _align_set(data[first:last], local, model, affinity, columns[first:last])
    return columns


@kernel
def _align_set(
    data: np.ndarray, offsets: np.ndarray, model: PairModel, affinity: np.ndarray, columns: np.ndarray
) -> None:
    n = len(offsets) - 1
    anchors = min(n, ANCHORS)
    for word in range(n):
        for item in range(offsets[word], offsets[word + 1]):
            columns[item] = item - offsets[word]
    gains, similarity = _gains(data, offsets, anchors, model, affinity)
    joins, _ = average_linkage(similarity, np.ones((anchors, anchors)))
    sides, cluster = np.empty(n, np.int64), np.arange(n)
    for step in range(anchors - 1):
        for word in range(n):
            sides[word] = _ABSENT
            if cluster[word] == joins[step, 0] or cluster[word] == joins[step, 1]:
                sides[word] = _FIRST if cluster[word] == joins[step, 0] else _SECOND
                cluster[word] = joins[step, 0]
        _merge(data, offsets, sides, gains, affinity, columns)
    cluster = np.arange(n)
    for step in range(anchors - 1 if anchors > 2 else 0):
        for side in range(2):
            for word in range(anchors):
                sides[word] = _SECOND if cluster[word] == joins[step, side] else _FIRST
            _merge(data, offsets, sides, gains, affinity, columns)
        for word in range(anchors):
            if cluster[word] == joins[step, 1]:
                cluster[word] = joins[step, 0]
    for late in range(anchors, n):
        for word in range(late + 1):
            sides[word] = _SECOND if word == late else _FIRST
        _merge(data, offsets, sides, gains, affinity, columns)


@kernel
def _gains(
    data: np.ndarray, offsets: np.ndarray, anchors: int, model: PairModel, affinity: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """What each sound gains from sharing a column with each sound of an anchor, and how alike the anchors are."""
    longest = longest_of(offsets)
    ahead, behind = scratch(longest), scratch(longest)
    gains, similarity = np.zeros((len(data), offsets[anchors])), np.zeros((anchors, anchors))
    for a in range(len(offsets) - 1):
        for b in range(min(a, anchors)):
            x, y = sequence(data, offsets, a), sequence(data, offsets, b)
            total = forward(x, y, model, ahead, np.bool_(False)) + 1e-300
            backward(x, y, model, behind)
            likeness = np.log(total) / (len(x) + len(y))
            trust = np.exp(_TRUST_IN_LIKENESS * (likeness - 1))
            for i in range(len(x)):
                for j in range(len(y)):
                    paired = ahead[i + 1, j + 1, MATCH] * behind[i + 1, j + 1, MATCH] / total
                    gain = trust * (paired + affinity[x[i], y[j]])
                    gains[offsets[a] + i, offsets[b] + j] = gain
                    if a < anchors:
                        gains[offsets[b] + j, offsets[a] + i] = gain
            if a < anchors:
                similarity[a, b] = similarity[b, a] = likeness
    return gains, similarity


@kernel
def _merge(
    data: np.ndarray,
    offsets: np.ndarray,
    sides: np.ndarray,
    gains: np.ndarray,
    affinity: np.ndarray,
    columns: np.ndarray,
) -> None:
    """Align the words of the first side with those of the second, keeping the columns within each side."""
    first, first_width = _side(offsets, sides, np.int64(_FIRST), columns)
    second, second_width = _side(offsets, sides, np.int64(_SECOND), columns)
    costs = np.zeros((first_width, second_width))
    for item in second:
        for other in first:
            if other < gains.shape[1]:
                costs[columns[other], columns[item]] -= gains[item, other]
            else:  # no anchor has a say: like sounds share a column, and a tone or boundary keeps to its kind
                costs[columns[other], columns[item]] -= 1e-6 * (affinity[data[item], data[other]] + CAUTION)
    x, y = np.empty(first_width, np.int32), np.empty(second_width, np.int32)
    for positions in (x, y):
        for position in range(len(positions)):
            positions[position] = position
    free, table = np.zeros(first_width + second_width), np.empty((first_width + 1, second_width + 1))
    path = np.empty((first_width + second_width, 2), np.int32)
    edit_cost(x, y, costs, free, free, table)
    for column in range(edit_path(x, y, costs, free, table, path)):
        if path[column, 0] >= 0:
            x[path[column, 0]] = column
        if path[column, 1] >= 0:
            y[path[column, 1]] = column
    for item in first:
        columns[item] = x[columns[item]]
    for item in second:
        columns[item] = y[columns[item]]


@kernel
def _side(offsets: np.ndarray, sides: np.ndarray, side: int, columns: np.ndarray) -> tuple[np.ndarray, int]:
    """The sounds of one side and its width, after closing the columns that it leaves empty."""
    items, used, count = np.empty(len(columns), np.int64), np.zeros(len(columns), np.int64), 0
    for word in range(len(sides)):
        if sides[word] == side:
            for item in range(offsets[word], offsets[word + 1]):
                items[count], used[columns[item]] = item, 1
                count += 1
    width = 0
    for column in range(len(used)):
        used[column], width = width, width + used[column]
    for item in items[:count]:
        columns[item] = used[columns[item]]
    return items[:count], width
