"""What happened on one tree: its length, the ancestral states, and the changes on each branch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from urform.core.characters import Change, Character, CharacterMatrix, cell_of
from urform.core.sequences import groups_of
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.trees.rooting import reroot

_EQUAL = 1e-9


@dataclass(frozen=True)
class BranchChange:
    node: int  #: the node under the branch; the root for a change between the ancestor and the first split
    character: Character
    change: Change
    origins: int  #: on how many branches this same change happened
    certain: bool  #: whether the states at both ends of the branch are the only ones that are most parsimonious

    @property
    def cost(self) -> float:
        return self.character.weight * self.change.cost

    def __str__(self) -> str:
        return self.character.name if self.character.is_gain else f"{self.character.name}: {self.change}"


@dataclass(frozen=True, eq=False)
class History(Tabular):
    """One most parsimonious history. Where several are as short, changes come as late as they can."""

    matrix: CharacterMatrix
    tree: Tree
    steps: np.ndarray  #: each character's length, before its weight
    states: list[np.ndarray]  #: for each character, the number of its state at each node
    possible: list[np.ndarray]  #: for each character, a mask (nodes, states) of all the most parsimonious states

    @property
    def length(self) -> float:
        return float(self.steps @ [character.weight for character in self.matrix.characters])

    @cached_property
    def changes(self) -> list[BranchChange]:
        """A step over several states counts as each of the changes on the way."""
        found, parents = [], np.array(self.tree.parents)
        for character, states, possible in zip(self.matrix.characters, self.states, self.possible, strict=True):
            names, sure, before = character.states, possible.sum(1) == 1, states[parents]
            before[-1] = names.index(character.ancestor) if character.ancestor else states[-1]
            moved = np.flatnonzero(before != states).tolist()
            made = [(node, c) for node in moved for c in character.path(names[before[node]], names[states[node]])]
            origins = Counter(change for _, change in made)
            found += [BranchChange(n, character, c, origins[c], bool(sure[n] & sure[parents[n]])) for n, c in made]
        return sorted(found, key=lambda change: -change.node)

    @property
    def measured_tree(self) -> Tree:
        """The tree with the weighted changes on each branch as its length."""
        lengths = [0.0] * len(self.tree)
        for made in self.changes:
            lengths[made.node] += made.cost
        return replace(self.tree, lengths=(*lengths[:-1], lengths[-1] or np.nan))

    def table(self) -> Table:
        rows = [
            [self.tree.label(c.node), c.character.name, *c.change[:2], c.cost, c.origins, "yes" if c.certain else "no"]
            for c in self.changes
        ]
        return Table(["BRANCH", "CHARACTER", "FROM", "TO", "COST", "ORIGINS", "CERTAIN"], rows)

    def ancestors(self) -> Table:
        """Every most parsimonious state of each character at each inner node."""
        inner = [node for node in reversed(range(len(self.tree))) if self.tree.children[node]]
        rows = [
            [character.name, *(cell_of(frozenset(np.compress(possible[node], character.states))) for node in inner)]
            for character, possible in zip(self.matrix.characters, self.possible, strict=True)
        ]
        return Table(["CHARACTER", *map(self.tree.label, inner)], rows)


def character_steps(matrix: CharacterMatrix, tree: Tree) -> np.ndarray:
    """Each character's length before its weight, on a tree of the matrix's languages. Polytomies are hard."""
    steps = np.zeros(len(matrix.characters))
    for members, batch in _batches(matrix, tree):
        steps[members] = (batch.inside[-1] + batch.root).min(1)
    return steps


def root_by_direction(tree: Tree, matrix: CharacterMatrix) -> Tree:
    """Root where directed characters need the fewest steps; of equal places, the one that is nearest the old root."""
    weights, depths = np.array([character.weight for character in matrix.characters]), np.zeros(len(tree))
    lengths = sum((batch.rerooted() @ weights[members] for members, batch in _batches(matrix, tree)), depths[:-1])
    for node in reversed(range(tree.root)):
        depths[node] = depths[tree.parents[node]] + 1
    best = int(np.lexsort((depths[:-1], lengths.round(6)))[0])
    return tree if tree.parents[best] == tree.root and len(tree.children[-1]) == 2 else reroot(tree, best)


def trace_history(matrix: CharacterMatrix, tree: Tree) -> History:
    """Sankoff's algorithm on a tree of the matrix's languages."""
    steps = np.zeros(len(matrix.characters))
    traced: dict[int, tuple[np.ndarray, np.ndarray]] = {}
    for members, batch in _batches(matrix, tree):
        totals, states = batch.inside + batch.outside(), batch.late_states()
        steps[members] = totals[-1].min(1)
        possible = totals <= steps[members, None] * (1 + _EQUAL)
        for column, index in enumerate(members.tolist()):
            traced[index] = states[:, column], possible[:, column, : len(matrix.characters[index].states)]
    ordered = [traced[index] for index in range(len(steps))]
    return History(matrix, tree, steps, [states for states, _ in ordered], [possible for _, possible in ordered])


class _Batch:
    """Characters with about as many states, on one tree. Costs are arrays (nodes, characters, states)."""

    def __init__(self, characters: Sequence[Character], tree: Tree, leaves: list[int]) -> None:
        count, most = len(characters), max(len(character.states) for character in characters)
        self.parents, self.children = tree.parents, tree.children
        self.steps, self.root = np.full((count, most, most), np.inf), np.full((count, most), np.inf)
        self.inside, self.lifted = np.zeros((2, len(tree), count, most))
        for index, character in enumerate(characters):
            size = len(character.states)
            self.steps[index, :size, :size], self.root[index, :size] = character.steps, character.root_costs
            self.inside[leaves, index, :size] = np.where(character.possible, 0, np.inf)
        for node, parent in enumerate(tree.parents[:-1]):
            self.lifted[node] = (self.steps + self.inside[node][:, None]).min(2)
            self.inside[parent] += self.lifted[node]

    def outside(self) -> np.ndarray:
        """The least cost of everything but a node's subtree, for each state of the node."""
        outside = np.empty_like(self.inside)
        outside[-1] = self.root
        for node in reversed(range(len(self.parents) - 1)):
            parent, own = self.parents[node], self.lifted[node]
            rest = outside[parent] + self.inside[parent] - np.where(np.isinf(own), 0, own)
            outside[node] = (rest[:, :, None] + self.steps).min(1)
        return outside

    def rerooted(self) -> np.ndarray:
        """The steps (nodes, characters) if the root stood on the branch above each node."""
        away = np.zeros_like(self.inside)
        for node in reversed(range(len(self.parents) - 1)):
            parent = self.parents[node]
            rest = away[parent] + sum(self.lifted[sister] for sister in self.children[parent] if sister != node)
            away[node] = (self.steps + rest[:, None]).min(2)
        return (self.root + self.lifted + away)[:-1].min(2)

    def late_states(self) -> np.ndarray:
        states, characters = np.zeros(self.inside.shape[:2], int), np.arange(len(self.root))
        states[-1] = (self.inside[-1] + self.root * (1 + _EQUAL)).argmin(1)
        for node in reversed(range(len(self.parents) - 1)):
            step = self.steps[characters, states[self.parents[node]]]
            states[node] = (self.inside[node] + step * (1 + _EQUAL)).argmin(1)
        return states


def _batches(matrix: CharacterMatrix, tree: Tree) -> Iterator[tuple[np.ndarray, _Batch]]:
    leaves = [tree.leaves[name] for name in matrix.languages]
    sizes = np.array([(len(character.states) - 1).bit_length() for character in matrix.characters])
    for members in groups_of(sizes):
        yield members, _Batch([matrix.characters[index] for index in members], tree, leaves)
