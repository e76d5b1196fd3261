"""Moving the root of a tree."""

import math
from collections.abc import Iterable

import numpy as np

from urform.core.errors import InputError
from urform.core.names import resolve_names
from urform.core.progress import listed
from urform.core.tree import Tree
from urform.formats.conversions import as_texts
from urform.formats.newick import TreeLike, as_tree


def reroot(tree: Tree, node: int, share: float = 0.5) -> Tree:
    """The same tree with its root on the branch above `node`, this share of the way up."""
    if node == tree.root:
        return tree
    parents, lengths, supports = [*tree.parents, -1], [*tree.lengths, math.nan], [*tree.supports, math.nan]
    names = [*tree.names, ""]
    parents[node], lengths[node] = len(tree), share * tree.lengths[node]
    new_parent, below, length = len(tree), node, (1 - share) * tree.lengths[node]
    while (above := tree.parents[below]) >= 0:  # turn each branch on the way to the old root
        parents[above], lengths[above], supports[above] = new_parent, length, tree.supports[below]
        names[above] = ""  # other languages now descend from this node
        new_parent, below, length = above, above, tree.lengths[above]
    return Tree.from_parents(parents, names, lengths, supports).pruned(tree.leaves)


def root_by_outgroup(tree: TreeLike, outgroup: str | Iterable[str]) -> Tree:
    """Root on the branch that parts these languages from the rest."""
    tree = as_tree(tree)
    outgroup = as_texts(outgroup, "outgroup")
    wanted = frozenset(resolve_names(outgroup, tree.leaves))
    sides = (wanted, frozenset(tree.leaves) - wanted)
    if not all(sides):
        raise InputError("An outgroup must leave some languages out, and hold some.", "Name fewer or more.")
    for node, clade in enumerate(tree.clades):
        if clade in sides:
            return reroot(tree, node)
    raise InputError(
        f"No branch of the tree parts the outgroup ({listed(sorted(wanted))}) from the other languages.",
        "Name one of them alone.",
    )


def root_by_clock(tree: Tree) -> Tree:
    """Root where the leaves' depths have the least variance (Mai, Sayyari and Mirarab 2017)."""
    variances, shares = clock_roots(tree)
    return reroot(tree, best := int(variances.argmin()), float(shares[best])) if len(variances) else tree


def clock_roots(tree: Tree) -> tuple[np.ndarray, np.ndarray]:
    """For the branch above each node: the depths' least variance, in the tree's scale, and how far up that root is."""
    lengths, leaves = np.nan_to_num(tree.lengths, nan=1.0), list(tree.leaves.values())
    # For each node: the number of leaves under it, and the sums of their distances from it and of the squares.
    under, size = np.zeros((len(tree), 3)), len(leaves)
    under[leaves, 0] = 1
    for node, parent in enumerate(tree.parents[:-1]):
        under[parent] += _further(under[node], lengths[node])
    everywhere = under.copy()
    variances, shares = np.full(tree.root, np.inf), np.full(tree.root, 0.5)
    for node in reversed(range(tree.root)):
        length = lengths[node]
        beyond = _further(everywhere[tree.parents[node]] - _further(under[node], length), length)
        everywhere[node] += beyond
        if beyond[0]:
            up = float(np.clip((beyond[1] / beyond[0] - under[node, 1] / under[node, 0]) / 2, 0, length))
            _, total, squares = _further(under[node], up) + _further(beyond, -up)
            variances[node], shares[node] = round(squares - total**2 / size, 10), up / length if length else 0.5
    return variances.clip(0) / max(everywhere[:, 2].min(), 1e-12), shares


def ladderised(tree: Tree) -> Tree:
    """The same tree with smaller groups first, and equal ones by name, whatever the order of the input was."""
    keys: list[tuple[int, str]] = []
    for name, below in zip(tree.names, tree.children, strict=True):
        keys.append((sum(keys[c][0] for c in below), min(keys[c][1] for c in below)) if below else (1, name))
    return tree.rearranged({node: tree.parents[node] for node in sorted(range(len(tree)), key=keys.__getitem__)})


def _further(moments: np.ndarray, by: float) -> np.ndarray:
    count, total, squares = moments
    return np.array([count, total + count * by, squares + 2 * by * total + count * by * by])
