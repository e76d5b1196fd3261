"""A rooted tree, with any number of children at a node."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered so that children come before their parent, and the root is last.

    A loop over the nodes therefore goes up the tree, and the reverse goes down: nothing needs recursion.
    """

    parents: tuple[int, ...]  #: -1 for the root
    names: tuple[str, ...]  #: empty for an unnamed inner node
    lengths: tuple[float, ...]  #: of the branch above each node; NaN if unknown
    supports: tuple[float, ...]  #: from 0 to 1; NaN if unknown

    @classmethod
    def from_linkage(cls, names: Sequence[str], merges: np.ndarray) -> "Tree":
        """The dendrogram of SciPy's linkage matrix, with each merge as high as its distance."""
        heights = np.concatenate([np.zeros(len(names)), merges[:, 2]])
        parents = np.full(len(heights), -1)
        parents[merges[:, :2].astype(int)] = np.arange(len(names), len(heights))[:, None]
        lengths = np.where(parents < 0, np.nan, (heights[parents] - heights).clip(0))
        return cls.from_parents(parents.tolist(), [*names, *[""] * len(merges)], lengths.tolist())

    @classmethod
    def from_parents(
        cls,
        parents: Sequence[int],
        names: Sequence[str],
        lengths: Sequence[float] | None = None,
        supports: Sequence[float] | None = None,
    ) -> "Tree":
        """Build a tree from nodes in any order. Siblings keep their order."""
        below: dict[int, list[int]] = {}
        for node, parent in enumerate(parents):
            below.setdefault(int(parent), []).append(node)
        order, waiting = [], list(below[-1])
        while waiting:
            order.append(waiting.pop())
            waiting += below.get(order[-1], [])
        order.reverse()
        number = {node: index for index, node in enumerate(order)} | {-1: -1}

        def ordered(values: Sequence[float] | None) -> tuple[float, ...]:
            # One NaN object, so that trees with unknown values compare equal.
            return tuple(math.nan if values is None or math.isnan(values[n]) else float(values[n]) for n in order)

        renumbered = tuple(number[int(parents[node])] for node in order)
        return cls(renumbered, tuple(names[node] for node in order), ordered(lengths), ordered(supports))

    @classmethod
    def flat(cls, names: Sequence[str]) -> "Tree":
        """Every leaf a child of the root."""
        return cls.from_parents([len(names)] * len(names) + [-1], [*names, ""])

    def __len__(self) -> int:
        return len(self.parents)

    @property
    def root(self) -> int:
        return len(self) - 1

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        below: list[list[int]] = [[] for _ in self.parents]
        for node, parent in enumerate(self.parents[:-1]):
            below[parent].append(node)
        return tuple(map(tuple, below))

    @cached_property
    def leaves(self) -> dict[str, int]:
        """Each leaf's name with its node, from left to right."""
        return {self.names[node]: node for node, below in enumerate(self.children) if not below}

    @cached_property
    def clades(self) -> tuple[frozenset[str], ...]:
        """The names of the leaves at or under each node."""
        found: list[frozenset[str]] = []
        for node, below in enumerate(self.children):
            found.append(frozenset().union(*(found[c] for c in below)) if below else frozenset([self.names[node]]))
        return tuple(found)

    def label(self, node: int) -> str:
        """The node's name or, for an unnamed subgroup, its outermost members."""
        if self.names[node] or node == self.root:
            return self.names[node] or "Proto"
        first = last = node
        while self.children[first]:
            first = self.children[first][0]
        while self.children[last]:
            last = self.children[last][-1]
        return f"{self.names[first]}–{self.names[last]}"

    def pruned(self, kept: Collection[str]) -> "Tree":
        """The tree of these leaves alone, with no node that has a single child."""
        wanted, lengths = set(kept), list(self.lengths)
        stands_for: dict[int, int] = {}
        parents: dict[int, int] = {}
        for node, below in enumerate(self.children):
            living = [stands_for[child] for child in below if child in stands_for]
            if len(living) == 1:
                stands_for[node] = living[0]
                lengths[living[0]] += lengths[node]
            elif living or (not below and self.names[node] in wanted):
                stands_for[node], parents[node] = node, -1
                parents.update(dict.fromkeys(living, node))
        lengths[stands_for[self.root]] = math.nan
        return replace(self, lengths=tuple(lengths)).rearranged(parents)

    def rearranged(self, parents: Mapping[int, int]) -> "Tree":
        """Just these nodes, each under the parent given or, for -1, as the root. Siblings come in this order."""
        number = {node: index for index, node in enumerate(parents)} | {-1: -1}
        return Tree.from_parents(
            [number[parent] for parent in parents.values()],
            [self.names[node] for node in parents],
            [self.lengths[node] for node in parents],
            [self.supports[node] for node in parents],
        )

    def __repr__(self) -> str:
        lines, waiting = [], [(self.root, "", "")]
        while waiting:
            node, branch, indent = waiting.pop()
            below = self.children[node]
            lines.append(branch + ("┐" if below else "") + (f" {self.names[node]}" if self.names[node] else ""))
            for child in reversed(below):
                last = child == below[-1]
                waiting.append((child, indent + ("└─" if last else "├─"), indent + ("  " if last else "│ ")))
        return "\n".join(lines)
