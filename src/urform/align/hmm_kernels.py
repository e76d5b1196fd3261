"""The pair HMM's passes. Every sum over alignments in Urform is a call of these kernels.

`ahead` and `behind` are scratch space from `scratch`. Cell (i, j, state) of `ahead` sums the paths that have used i
symbols of x and j of y and are in that state; `behind` sums the ways on from there to the end. Words are short enough
for float64 without logs.
"""

import numpy as np

from urform.align.hmm import DELETE, INSERT, MATCH, OUTSIDE, PairModel
from urform.core.jit import inner_kernel, kernel


@kernel
def scratch(longest: int) -> np.ndarray:
    return np.zeros((longest + 2, longest + 2, 3))


@inner_kernel
def _edge(position: int, length: int, edges: np.ndarray) -> float:
    """The factor on a gap that stands at this position of the other word."""
    return edges[0] if position == 0 else edges[1] if position == length else 1.0


@inner_kernel
def _join(a: float, b: float, c: float, best: bool) -> float:
    return max(a, b, c) if best else a + b + c


@inner_kernel
def forward(x: np.ndarray, y: np.ndarray, model: PairModel, ahead: np.ndarray, best: bool) -> float:
    """The summed weight of all alignments or, with `best`, that of the best one (Viterbi)."""
    n, m, t, edges = len(x), len(y), model.moves, model.edges
    if n + m == 0:
        return t[OUTSIDE, OUTSIDE]
    mm, md, mi = t[MATCH, MATCH], t[MATCH, DELETE], t[MATCH, INSERT]
    dm, dd, di = t[DELETE, MATCH], t[DELETE, DELETE], t[DELETE, INSERT]
    im, id_, ii = t[INSERT, MATCH], t[INSERT, DELETE], t[INSERT, INSERT]
    ahead[0, 0, MATCH] = ahead[0, 0, DELETE] = ahead[0, 0, INSERT] = 0.0
    arriving = t[OUTSIDE, INSERT]
    for j in range(1, m + 1):
        inserted = arriving * model.insert[y[j - 1]] * edges[0]
        ahead[0, j, MATCH], ahead[0, j, DELETE], ahead[0, j, INSERT] = 0.0, 0.0, inserted
        arriving = inserted * ii
    for i in range(1, n + 1):
        a, row_edge = x[i - 1], _edge(i, n, edges)
        lost = model.delete[a]
        to_match = t[OUTSIDE, MATCH] if i == 1 else ahead[i - 1, 0, DELETE] * dm
        to_delete = t[OUTSIDE, DELETE] if i == 1 else ahead[i - 1, 0, DELETE] * dd
        matched, deleted, inserted = 0.0, to_delete * lost * edges[0], 0.0
        ahead[i, 0, MATCH], ahead[i, 0, DELETE], ahead[i, 0, INSERT] = matched, deleted, inserted
        for j in range(1, m + 1):
            b = y[j - 1]
            up_m, up_d, up_i = ahead[i - 1, j, MATCH], ahead[i - 1, j, DELETE], ahead[i - 1, j, INSERT]
            inserted = _join(matched * mi, deleted * di, inserted * ii, best) * (model.insert[b] * row_edge)
            deleted = _join(up_m * md, up_d * dd, up_i * id_, best) * (lost * edges[1] if j == m else lost)
            matched = to_match * model.match[a, b]
            to_match = _join(up_m * mm, up_d * dm, up_i * im, best)
            ahead[i, j, MATCH], ahead[i, j, DELETE], ahead[i, j, INSERT] = matched, deleted, inserted
    matched, deleted, inserted = ahead[n, m, MATCH], ahead[n, m, DELETE], ahead[n, m, INSERT]
    return _join(matched * t[MATCH, OUTSIDE], deleted * t[DELETE, OUTSIDE], inserted * t[INSERT, OUTSIDE], best)


@inner_kernel
def backward(x: np.ndarray, y: np.ndarray, model: PairModel, behind: np.ndarray) -> None:
    """Fill `behind`. Then x[i] pairs with y[j] in the share `(ahead * behind)[i + 1, j + 1, MATCH] / total`."""
    n, m, t, edges = len(x), len(y), model.moves, model.edges
    mm, md, mi = t[MATCH, MATCH], t[MATCH, DELETE], t[MATCH, INSERT]
    dm, dd, di = t[DELETE, MATCH], t[DELETE, DELETE], t[DELETE, INSERT]
    im, id_, ii = t[INSERT, MATCH], t[INSERT, DELETE], t[INSERT, INSERT]
    for state in range(3):
        behind[n, m, state] = t[state, OUTSIDE]
    for j in range(m - 1, -1, -1):
        inserted = behind[n, j + 1, INSERT] * model.insert[y[j]] * _edge(n, n, edges)
        behind[n, j, MATCH], behind[n, j, DELETE], behind[n, j, INSERT] = mi * inserted, di * inserted, ii * inserted
    for i in range(n - 1, -1, -1):
        a, row_edge = x[i], _edge(i, n, edges)
        lost = model.delete[a]
        deleted = behind[i + 1, m, DELETE] * lost * _edge(m, m, edges)
        onward = id_ * deleted
        behind[i, m, MATCH], behind[i, m, DELETE], behind[i, m, INSERT] = md * deleted, dd * deleted, onward
        for j in range(m - 1, -1, -1):
            b = y[j]
            matched = behind[i + 1, j + 1, MATCH] * model.match[a, b]
            deleted = behind[i + 1, j, DELETE] * (lost * edges[0] if j == 0 else lost)
            inserted = onward * (model.insert[b] * row_edge)
            onward = im * matched + id_ * deleted + ii * inserted
            behind[i, j, MATCH] = mm * matched + md * deleted + mi * inserted
            behind[i, j, DELETE] = dm * matched + dd * deleted + di * inserted
            behind[i, j, INSERT] = onward


@inner_kernel
def count_symbols(
    x: np.ndarray, y: np.ndarray, ahead: np.ndarray, behind: np.ndarray, scale: float, counts: PairModel
) -> None:
    """After both passes, add the expected uses of each emission. `scale` is the pair's weight over its total."""
    for i in range(len(x) + 1):
        for j in range(len(y) + 1):
            if i:
                counts.delete[x[i - 1]] += ahead[i, j, DELETE] * behind[i, j, DELETE] * scale
            if j:
                counts.insert[y[j - 1]] += ahead[i, j, INSERT] * behind[i, j, INSERT] * scale
            if i and j:
                counts.match[x[i - 1], y[j - 1]] += ahead[i, j, MATCH] * behind[i, j, MATCH] * scale


@inner_kernel
def count_moves(
    x: np.ndarray,
    y: np.ndarray,
    model: PairModel,
    ahead: np.ndarray,
    behind: np.ndarray,
    scale: float,
    counts: PairModel,
) -> None:
    """As `count_symbols`, for the moves between states and for the gaps at the edges."""
    n, m = len(x), len(y)
    for i in range(n + 1):
        for j in range(m + 1):
            matched = behind[i + 1, j + 1, MATCH] * model.match[x[i], y[j]] if i < n and j < m else 0.0
            deleted = behind[i + 1, j, DELETE] * model.delete[x[i]] * _edge(j, m, model.edges) if i < n else 0.0
            inserted = behind[i, j + 1, INSERT] * model.insert[y[j]] * _edge(i, n, model.edges) if j < m else 0.0
            for state in range(OUTSIDE, OUTSIDE + 1) if i + j == 0 else range(0, OUTSIDE):
                here = scale if state == OUTSIDE else ahead[i, j, state] * scale
                deleting = here * model.moves[state, DELETE] * deleted
                inserting = here * model.moves[state, INSERT] * inserted
                counts.moves[state, MATCH] += here * model.moves[state, MATCH] * matched
                counts.moves[state, DELETE] += deleting
                counts.moves[state, INSERT] += inserting
                if i == n and j == m:
                    counts.moves[state, OUTSIDE] += here * model.moves[state, OUTSIDE]
                if j in (0, m):
                    counts.edges[0 if j == 0 else 1] += deleting
                if i in (0, n):
                    counts.edges[0 if i == 0 else 1] += inserting
