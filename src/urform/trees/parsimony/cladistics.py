"""A whole cladistic analysis."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from urform.core.characters import CharacterMatrix
from urform.core.errors import InputError
from urform.core.names import resolve_names
from urform.core.progress import counted, listed
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.formats.characters import MatrixLike, as_matrix
from urform.formats.conversions import as_texts
from urform.formats.newick import TreeLike, as_tree
from urform.trees.agreement import collapsed, consensus, with_supports
from urform.trees.fitting import restricted
from urform.trees.parsimony.history import History, character_steps, trace_history
from urform.trees.parsimony.indices import Fit, fewest_steps
from urform.trees.parsimony.parallels import Parallels, parallel_changes
from urform.trees.parsimony.search import Search, shortest_trees
from urform.trees.rooting import ladderised, root_by_clock, root_by_outgroup

_MOST_REWEIGHTINGS, _TREES_FOR_WEIGHTS = 10, 20
_THOROUGH = Search()


@dataclass(frozen=True, eq=False)
class Cladogram(Tabular):
    """The shortest trees, and the history of the characters on the first."""

    trees: tuple[Tree, ...]  #: binary; unless the matrix is directed, their roots mean nothing
    complete: bool  #: false if there are more equally short trees than were kept
    history: History  #: on the first tree, rooted, without its branches that have no change

    @property
    def matrix(self) -> CharacterMatrix:
        """The characters, with the weights that were used."""
        return self.history.matrix

    @property
    def length(self) -> float:
        return self.history.length

    @cached_property
    def tree(self) -> Tree:
        """The first tree with its branch lengths and, if there are more, the share of them that has each branch."""
        tree = self.history.measured_tree
        return with_supports(tree, self.trees, rooted=self.matrix.directed) if len(self.trees) > 1 else tree

    @property
    def strict_consensus(self) -> Tree:
        doubtful = [node for node, support in enumerate(self.tree.supports) if support < 1 and len(self.trees) > 1]
        tree = collapsed(self.tree, doubtful)
        return Tree.from_parents(tree.parents, tree.names)

    @property
    def majority_consensus(self) -> Tree:
        return consensus(self.trees, rooted=self.matrix.directed, majority=True)

    @cached_property
    def fit(self) -> Fit:
        return Fit.of(self.matrix, self.history.steps)

    @property
    def parallels(self) -> Parallels:
        return parallel_changes(self.history, dict(self.matrix.clades))

    def summary(self) -> str:
        return f"{'' if self.complete else 'More than '}{counted(len(self.trees), 'tree')}. {self.fit.summary()}."

    def table(self) -> Table:
        return self.history.table()


def find_cladogram(
    matrix: MatrixLike, *, search: Search = _THOROUGH, reweight: bool = False, outgroup: str | Iterable[str] = ()
) -> Cladogram:
    """Find the most parsimonious trees.

    Args:
        reweight: Weigh each character by its consistency index and search again, until the weights settle.
        outgroup: Root beside these languages. Directed characters find their own root; others, without one, are
            rooted by the clock.
    """
    matrix = as_matrix(matrix)
    outgroup = as_texts(outgroup, "outgroup")
    if resolve_names(outgroup, matrix.languages) and matrix.directed:
        raise InputError("These characters have a direction, which roots the tree.", "Leave out the outgroup.")
    trees, complete = shortest_trees(matrix, search)
    if reweight:
        matrix, trees, complete = _successively_weighted(matrix, trees, complete, search)
    first = trees[0]
    if outgroup:
        first = root_by_outgroup(first, outgroup)
    elif not matrix.directed:
        first = root_by_clock(trace_history(matrix, first).measured_tree)
    lengths = trace_history(matrix, first).measured_tree.lengths
    # Unrooted, the root's branches are one, and the changes may all have gone to the other.
    kept = () if matrix.directed or not any(lengths[n] for n in first.children[-1]) else first.children[-1]
    empty = [node for node in range(first.root) if not lengths[node] and node not in kept]
    return Cladogram(tuple(trees), complete, trace_history(matrix, ladderised(collapsed(first, empty))))


def cladogram_of(matrix: MatrixLike, tree: TreeLike) -> Cladogram:
    """The same account of a tree that you give. Its leaves without characters are cut; its polytomies are hard."""
    matrix = as_matrix(matrix)
    tree = as_tree(tree)
    tree, _ = restricted(tree, matrix.languages)
    if missing := [name for name in matrix.languages if name not in tree.leaves]:
        raise InputError(f"The tree lacks {listed(missing)}.", "Add them to it, or leave them out of the matrix.")
    return Cladogram((tree,), True, trace_history(matrix, tree))


def _successively_weighted(
    matrix: CharacterMatrix, trees: list[Tree], complete: bool, search: Search
) -> tuple[CharacterMatrix, list[Tree], bool]:
    """Farris's (1969) successive approximations, with each character's best fit on the current trees."""
    fewest, weighted = np.array([fewest_steps(character) for character in matrix.characters]), matrix
    for _ in range(_MOST_REWEIGHTINGS):
        sample = trees[:: -(-len(trees) // _TREES_FOR_WEIGHTS)]
        steps = np.min([character_steps(matrix, tree) for tree in sample], axis=0)
        fits = np.divide(fewest, steps, out=np.ones(len(steps)), where=steps > 0).tolist()
        characters = tuple(replace(c, weight=c.weight * fit) for c, fit in zip(matrix.characters, fits, strict=True))
        if characters == weighted.characters:
            break
        weighted = replace(matrix, characters=characters)
        trees, complete = shortest_trees(weighted, search)
    return weighted, trees, complete
