"""Sankoff's algorithm under random addition and tree bisection and reconnection (TBR), on rooted trees.

A tree of n leaves is the parent of each of 2n nodes: the leaves, the inner nodes, and last the ancestor, whose only
child is the root. A loose node has the parent -1. A vector of costs is laid out as `Costs` describes.
"""

from typing import Any, NamedTuple

import numpy as np

from urform.core.jit import inner_kernel, kernel
from urform.trees.parsimony.packing import NEVER, Costs

# A bare constant as an argument would make Numba compile the callee once more, for that value.
_int64: Any = np.int64


class Workspace(NamedTuple):
    """Room for one search. Rows are nodes."""

    up: np.ndarray  #: the cost of the node's subtree and branch, for each state at the top of the branch
    side: np.ndarray  #: the cost of the rest of its part of the tree, for each state of a new node on its branch
    slot: np.ndarray  #: the cost of its whole part, for each state of that new node
    children: np.ndarray
    known: np.ndarray  #: the children from which `up` was computed
    orders: np.ndarray  #: (2, nodes): the nodes of the trunk and of the cut subtree, parents first
    summed: np.ndarray
    least: np.ndarray  #: (characters,)


def new_work(costs: Costs) -> Workspace:
    leaves, width = costs.leaves.shape
    up, side, slot = np.zeros((3, 2 * leaves, width), np.int32)
    up[:leaves] = costs.leaves
    children, known = np.full((2, 2 * leaves, 2), -1)
    summed, least = np.zeros((2, width), np.int32)
    return Workspace(up, side, slot, children, known, np.zeros((2, 2 * leaves), np.int64), summed, least)


@inner_kernel
def add_leaves(parents: np.ndarray, order: np.ndarray, costs: Costs, work: Workspace, ties: np.ndarray) -> None:
    """Build a tree in `parents` by putting each leaf in turn where it costs least."""
    for node in range(len(parents)):
        parents[node] = -1
    parents[order[0]] = len(parents) - 1
    for index in range(1, len(order)):
        parents[order[index]] = len(order) + index - 1
        _, cut_at, join_at, _ = _best_join(parents, order[index], costs, work, _int64(-1), ties, _int64(0))
        _join(parents, work.children, order[index], cut_at, join_at)


@inner_kernel
def swap_branches(parents: np.ndarray, costs: Costs, work: Workspace, ties: np.ndarray) -> tuple[int, int]:
    """Rearrange until no TBR shortens the tree. Returns its length and how many neighbours as short are in `ties`."""
    top = len(parents) - 1
    length, tied, unchanged, node = _int64(2**62), _int64(0), 0, _int64(0)
    while unchanged < top:
        joint, sister = parents[node], node
        if joint != top:
            for other in range(top):
                if parents[other] == joint and other != node:
                    sister = other
            parents[sister], parents[joint] = parents[joint], -1
        least, cut_at, join_at, tied = _best_join(parents, node, costs, work, length, ties, tied)
        if least < length:
            length, tied, unchanged = least, 0, 0
        else:
            cut_at, join_at, unchanged = node, sister, unchanged + 1
        _join(parents, work.children, node, cut_at, join_at)
        node = (node + 1) % top
    return length, tied


@kernel
def fingerprints(trees: np.ndarray, keys: np.ndarray, rooted: bool) -> np.ndarray:
    """A number for each tree that depends on its shape alone. `keys` holds a random uint64 for each leaf."""
    top = trees.shape[1] - 1
    prints, sums = np.zeros(len(trees), np.uint64), np.zeros(top + 1, np.uint64)
    for index in range(len(trees)):
        parents = trees[index]
        for node in range(top + 1):
            sums[node] = 0
        for leaf in range(len(keys)):
            node = leaf
            while node >= 0:
                sums[node] ^= keys[leaf]
                node = parents[node]
        for node in range(top):
            if parents[node] != top:
                key = sums[node] if rooted else min(sums[node], sums[node] ^ sums[top])
                # Unrooted, the root's two branches are one: each counts half.
                times = 1 if parents[parents[node]] == top and not rooted else 2
                prints[index] += (key ^ key >> np.uint64(31)) * key * np.uint64(times)
    return prints


@inner_kernel
def _best_join(
    parents: np.ndarray, cut: int, costs: Costs, work: Workspace, length: int, ties: np.ndarray, tied: int
) -> tuple[int, int, int, int]:
    """Try each branch of the subtree at `cut` against each of the trunk, and add the trees of `length` to `ties`.

    Returns the least length, the two branches that give it, and the new number of ties.
    """
    top, trunk, graft = len(parents) - 1, work.orders[0], work.orders[1]
    _find_children(parents, work.children)
    work.known[parents[cut], 0] = -1
    graft_size = _sum_upwards(parents, cut, graft, costs, work)
    _spread(graft[:graft_size], costs.free, costs.steps, costs, work)
    for node in graft[:graft_size]:
        _across_branch(work.side[node], work.up[node], costs.steps, costs, work, work.slot[node])
    if parents[cut] == top:  # the whole tree is cut, to find it another root
        trunk_size, trunk[0] = 1, top
        _add(costs.root, costs.free, work.slot[top])
    else:
        trunk_size = _sum_upwards(parents, work.children[top, 0], trunk, costs, work)
        _spread(trunk[:trunk_size], costs.root, costs.steps_back, costs, work)
        for node in trunk[:trunk_size]:
            _add(work.side[node], work.up[node], work.slot[node])

    best = (_int64(2**62), cut, top)
    for cut_at in graft[:graft_size]:
        if parents[cut_at] == cut:  # the same place as `cut` itself
            continue
        for join_at in trunk[:trunk_size]:
            total = _least_total(work.slot[cut_at], work.slot[join_at], costs.starts, work.least)
            if total < best[0]:
                best = (total, cut_at, join_at)
            if total == length and tied < len(ties):
                for node in range(len(parents)):
                    ties[tied, node] = parents[node]
                _join(ties[tied], work.children, cut, cut_at, join_at)
                tied += 1
    return best[0], best[1], best[2], tied


@inner_kernel
def _join(parents: np.ndarray, children: np.ndarray, cut: int, cut_at: int, join_at: int) -> None:
    """Root the subtree at `cut` on the branch of `cut_at`, and hang it from the branch of `join_at`."""
    if cut_at != cut:
        new_parent, node, above = cut, cut_at, parents[cut_at]
        parents[cut_at] = cut
        while above != cut:
            node, above = above, parents[above]
            parents[node], new_parent = new_parent, node
        parents[children[cut, 0] + children[cut, 1] - node] = new_parent
    joint = parents[cut]
    if joint != len(parents) - 1:
        parents[joint], parents[join_at] = parents[join_at], joint


@inner_kernel
def _find_children(parents: np.ndarray, children: np.ndarray) -> None:
    for node in range(len(parents)):
        children[node, 0] = children[node, 1] = -1
    for node in range(len(parents)):
        if parents[node] >= 0:
            children[parents[node], int(children[parents[node], 0] >= 0)] = node


@inner_kernel
def _sum_upwards(parents: np.ndarray, root: int, order: np.ndarray, costs: Costs, work: Workspace) -> int:
    """List a subtree in `order`, renew `up` where something under a node has moved, and return the subtree's size."""
    order[0], size, index = root, 1, 0
    while index < size:
        if work.children[order[index], 0] >= 0:
            order[size], order[size + 1] = work.children[order[index], 0], work.children[order[index], 1]
            size += 2
        index += 1
    for index in range(size - 1, -1, -1):
        node = order[index]
        left, right = work.children[node, 0], work.children[node, 1]
        if left >= 0 and (work.known[node, 0] != left or work.known[node, 1] != right):
            _across_branch(work.up[left], work.up[right], costs.steps, costs, work, work.up[node])
            work.known[node, 0], work.known[node, 1] = left, right
            work.known[parents[node], 0] = -1
    return size


@inner_kernel
def _spread(order: np.ndarray, first: np.ndarray, steps: np.ndarray, costs: Costs, work: Workspace) -> None:
    """Fill `side` from the top down. The trunk's costs run back against time; a subtree's turn with its new root."""
    _add(first, costs.free, work.side[order[0]])
    for node in order:
        if work.children[node, 0] >= 0:
            for which in range(2):
                child, sister = work.children[node, which], work.children[node, 1 - which]
                _across_branch(work.side[node], work.up[sister], steps, costs, work, work.side[child])


@inner_kernel
def _across_branch(
    a: np.ndarray, b: np.ndarray, steps: np.ndarray, costs: Costs, work: Workspace, out: np.ndarray
) -> None:
    """For each state at one end of a branch, the least cost of a change and of `a + b` at the other end."""
    starts, summed, least = costs.starts, work.summed, work.least
    if not len(steps):  # every change of a character costs the same
        _least_total(a, b, starts, least)
        for state in range(len(starts) - 1):
            start, stop = starts[state], starts[state + 1]
            x, y, row = a[start:stop], b[start:stop], out[start:stop]
            for index in range(len(row)):
                row[index] = min(np.int32(x[index] + y[index]), np.int32(least[index] + costs.weights[index]))
        return
    for index in range(len(out)):
        summed[index] = out[index] = min(np.int32(a[index] + b[index]), np.int32(NEVER))
    for state in range(len(starts) - 1):
        row = out[starts[state] : starts[state + 1]]
        for other in range(len(starts) - 1):
            if other != state:
                there, step = summed[starts[other] : starts[other + 1]], steps[state, other]
                for index in range(min(len(row), len(there))):
                    row[index] = min(row[index], np.int32(there[index] + step[index]))


@inner_kernel
def _least_total(a: np.ndarray, b: np.ndarray, starts: np.ndarray, least: np.ndarray) -> int:
    """Write each character's least of `a + b` over its states to `least`, and return their sum."""
    for index in range(starts[1]):
        least[index] = a[index] + b[index]
    for state in range(1, len(starts) - 1):
        x, y = a[starts[state] : starts[state + 1]], b[starts[state] : starts[state + 1]]
        for index in range(len(x)):
            least[index] = min(least[index], np.int32(x[index] + y[index]))
    total = 0
    for index in range(starts[1]):
        total += least[index]
    return total


@inner_kernel
def _add(a: np.ndarray, b: np.ndarray, out: np.ndarray) -> None:
    for index in range(len(out)):
        out[index] = a[index] + b[index]
