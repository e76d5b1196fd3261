"""What several trees of the same languages agree on."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from urform.core.tree import Tree


def with_supports(tree: Tree, others: Iterable[Tree], *, rooted: bool = False) -> Tree:
    """The tree with, at each inner node, the share of the other trees that have its branch."""
    bits = {name: 1 << index for index, name in enumerate(tree.leaves)}
    counts, total = Counter[int](), 0
    for other in others:
        counts.update(set(_splits(other, bits, rooted)))
        total += 1
    tested = [bool(below) and node != tree.root for node, below in enumerate(tree.children)]
    if not rooted:  # every unrooted tree parts one leaf from the rest
        tested = [inner and len(clade) < len(bits) - 1 for inner, clade in zip(tested, tree.clades, strict=True)]
    splits = zip(_splits(tree, bits, rooted), tested, strict=True)
    return replace(tree, supports=tuple(counts[split] / total if inner else np.nan for split, inner in splits))


def collapsed(tree: Tree, nodes: Collection[int]) -> Tree:
    """The tree without the branches above these inner nodes: their children move up."""
    parents, gone = list(tree.parents), {node for node in nodes if tree.children[node]}
    for node in reversed(range(tree.root)):
        if parents[node] in gone:
            parents[node] = parents[parents[node]]
    return tree.rearranged({node: parent for node, parent in enumerate(parents) if node not in gone})


def consensus(trees: Collection[Tree], *, rooted: bool = True, majority: bool = False) -> Tree:
    """The groups that all the trees have or, with `majority`, more than half; each with its share as support."""
    names = list(next(iter(trees)).leaves)
    bits = {name: 1 << index for index, name in enumerate(names)}
    counts = Counter(split for tree in trees for split in dict.fromkeys(_splits(tree, bits, rooted)))
    least = len(trees) // 2 + 1 if majority else len(trees)
    groups = [split for split, count in counts.items() if count >= least and 1 < split.bit_count() < len(names)]
    nodes = [*bits.values(), *sorted(groups, key=int.bit_count), sum(bits.values())]
    inner = range(len(names), len(nodes))
    parents = [next((n for n in inner if nodes[n] & own == own != nodes[n]), -1) for own in nodes]
    supports = [counts[own] / len(trees) if own in groups else np.nan for own in nodes]
    return Tree.from_parents(parents, names + [""] * len(inner), None, supports)


def _splits(tree: Tree, bits: dict[str, int], rooted: bool) -> list[int]:
    """The leaves under each node, as bits; unrooted, the side of its branch that lacks the first leaf."""
    under = [0 if below else bits[name] for name, below in zip(tree.names, tree.children, strict=True)]
    for node, parent in enumerate(tree.parents[:-1]):
        under[parent] |= under[node]
    return under if rooted else [own ^ under[-1] if own & 1 else own for own in under]
