"""The part of the family tree that each set's witnesses span."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from urform.core.tree import Tree
from urform.reconstruct.sites import Sites

_PER_STEP = 0.7  # the length of a branch between forks, where the end of each language's own line has 1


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

    def votes(self, sites: Sites, tree: Tree, per_step: float) -> np.ndarray:
        """Each word's weight in its set, which adds up to 1: branches are weighed, and not languages."""
        return _votes(tree, self.nodes, self.parents, per_step)[self.word_nodes] / sites.synonyms

    def likelihoods(self, sites: Sites, candidates: np.ndarray, costs: np.ndarray) -> np.ndarray:
        """(sites, slots): how well each candidate at the common ancestor explains the column, up to a factor."""
        from urform.reconstruct.lineage_kernels import explain_columns

        bounds = np.stack([sites.starts, sites.word_starts, self.starts], 1)
        scratch = np.full((np.diff(self.starts).max(), candidates.shape[1] + 1), -1.0)
        likelihoods, rows = np.zeros(candidates.shape), sites.rows
        odds, options = np.exp(-costs, dtype=np.float64), np.ascontiguousarray(candidates, np.int64)
        explain_columns(
            rows.data, rows.offsets, bounds, self.word_nodes, self.parents, options, odds, scratch, likelihoods
        )
        return likelihoods

    def inner_nodes(self, root: int) -> list[list[int]]:
        """For each set, the nodes below the root at which lines of its witnesses meet."""
        forks = (np.bincount(self.parents[self.parents >= 0], minlength=len(self.nodes)) > 0) & (self.nodes != root)
        return [self.nodes[start:stop][forks[start:stop]].tolist() for start, stop in pairwise(self.starts.tolist())]

    @property
    def tops(self) -> np.ndarray:
        """The deepest node of the tree that each set reaches."""
        return self.nodes[self.starts[1:] - 1]


def whole_votes(tree: Tree, languages: tuple[str, ...]) -> np.ndarray:
    """The weight that each language would have in a set that all of them share."""
    return _votes(tree, np.arange(len(tree)), np.array(tree.parents))[[tree.leaves[name] for name in languages]]


def _votes(tree: Tree, nodes: np.ndarray, parents: np.ndarray, per_step: float = _PER_STEP) -> np.ndarray:
    from urform.reconstruct.lineage_kernels import share_votes

    depths = np.zeros(len(tree))
    for node in reversed(range(tree.root)):
        depths[node] = depths[tree.parents[node]] + 1
    steps, leaves = depths[nodes] - depths[nodes[parents]], np.array([not below for below in tree.children])
    votes = np.empty(len(nodes))
    share_votes(parents, np.sqrt(np.abs(steps)) * per_step + leaves[nodes] + 1e-9, np.zeros(len(nodes)), votes)
    return votes
