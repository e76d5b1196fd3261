"""The part of the family tree that each set's witnesses span."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from urform.core.tree import Tree
from urform.reconstruct.sites import Sites


@dataclass(frozen=True, eq=False)
class Lineages:
    """Each set's witnesses and the forks where their lines meet, children first, and all sets end to end."""

    nodes: np.ndarray  #: each one's node in the family tree
    parents: np.ndarray  #: positions in `nodes`; -1 for a set's last, the common ancestor of its witnesses
    starts: np.ndarray  #: where each set's begin
    word_nodes: np.ndarray  #: for each word, the position of its language

    @classmethod
    def of(cls, sites: Sites, tree: Tree, languages: tuple[str, ...]) -> "Lineages":
        parents, size = np.array(tree.parents), len(tree)
        words = sites.word_sets * size + np.array([tree.leaves[name] for name in languages])[sites.word_languages]

        def meetings(keys: np.ndarray) -> np.ndarray:
            """Where each node meets the next of its set. In post-order, that is its first ancestor not before it."""
            following = np.append(keys[1:], -1)
            goals, nodes = np.where(following // size == keys // size, following % size, 0), keys % size
            climbing = np.flatnonzero(nodes < goals)
            while len(climbing):
                nodes[climbing] = parents[nodes[climbing]]
                climbing = climbing[nodes[climbing] < goals[climbing]]
            return keys - keys % size + nodes

        leaves = np.unique(words)
        keys = np.union1d(leaves, meetings(leaves))
        above = meetings(keys)
        starts = np.searchsorted(keys, np.arange(len(sites.sets) + 1) * size)
        return cls(keys % size, np.where(above == keys, -1, keys.searchsorted(above)), starts, keys.searchsorted(words))

    @property
    def tops(self) -> np.ndarray:
        """The deepest node of the tree that each set reaches."""
        return self.nodes[self.starts[1:] - 1]

    @cached_property
    def forks(self) -> np.ndarray:
        """A mask of the nodes that are not languages."""
        return np.bincount(self.parents[self.parents >= 0], minlength=len(self.nodes)) > 0
