"""The search for the shortest trees."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from urform.core.characters import CharacterMatrix
from urform.core.errors import InputError
from urform.core.parallel import parallel_map
from urform.core.progress import counted
from urform.core.tree import Tree
from urform.trees.parsimony.packing import Costs, pack

MOST_LANGUAGES = 500


@dataclass(frozen=True)
class Search:
    """How hard to look."""

    replicates: int = 100  #: random orders in which the languages are added, each followed by TBR
    most_trees: int = 1000  #: the most equally short trees that are kept
    seed: int = 0

    def __post_init__(self) -> None:
        if not (1 <= self.replicates <= 100_000 and 1 <= self.most_trees <= 100_000) or self.seed < 0:
            remedy = "Give from 1 to 100,000 replicates and trees, and a seed of 0 or more."
            raise InputError("The search cannot run with these settings.", remedy)


def shortest_trees(matrix: CharacterMatrix, search: Search) -> tuple[list[Tree], bool]:
    """The shortest binary trees found, and whether they are all that TBR reaches from them at that length."""
    if not 2 <= len(matrix.languages) <= MOST_LANGUAGES:
        cause = (
            f"Parsimony takes from 2 to {MOST_LANGUAGES} languages, not {counted(len(matrix.languages), 'language')}."
        )
        raise InputError(cause, "For more, use neighbour joining.")
    costs = pack(matrix.characters)
    if costs is None:
        return [Tree.flat(matrix.languages)], True
    random = np.random.default_rng(search.seed)
    orders = [random.permutation(len(matrix.languages)) for _ in range(search.replicates)]
    climbed = parallel_map(partial(_climb, costs), orders, "Searching for trees")
    least = min(length for length, _ in climbed)
    found = np.array([parents for length, parents in climbed if length == least])
    trees, complete = _equally_short(found, least, costs, matrix.directed, search.most_trees)
    names = [*matrix.languages, *[""] * (len(matrix.languages) - 1)]
    return [Tree.from_parents(np.where(t == len(names), -1, t)[:-1].tolist(), names) for t in trees], complete


def _climb(costs: Costs, order: np.ndarray) -> tuple[int, np.ndarray]:
    from urform.trees.parsimony.search_kernels import add_leaves, new_work, swap_branches

    parents, no_ties, work = np.empty(2 * len(order), int), np.empty((0, 2 * len(order)), int), new_work(costs)
    add_leaves(parents, order, costs, work, no_ties)
    return swap_branches(parents, costs, work, no_ties)[0], parents


def _equally_short(
    found: np.ndarray, length: int, costs: Costs, rooted: bool, most: int
) -> tuple[list[np.ndarray], bool]:
    """Walk from tree to tree of this length by TBR, and start again wherever a shorter one turns up."""
    from urform.trees.parsimony.search_kernels import fingerprints, new_work, swap_branches

    nodes, work = found.shape[1], new_work(costs)
    keys = np.random.default_rng(0).integers(2**64, size=nodes // 2, dtype=np.uint64)
    ties, seen = np.empty((min(8 * most, 8000) + 4 * nodes, nodes), int), set[int]()
    trees: list[np.ndarray] = []
    swapped, complete = 0, True
    while True:
        for parents, key in zip(found, fingerprints(found, keys, rooted).tolist(), strict=True):
            if key not in seen:
                seen.add(key)
                trees.append(parents.copy())
        if swapped == len(trees) or len(trees) > most:
            return trees[:most], complete and len(trees) <= most
        parents = trees[swapped].copy()
        reached, tied = swap_branches(parents, costs, work, ties)
        if reached < length:
            found, length, trees, seen, swapped, complete = parents[None], reached, [], set(), 0, True
        else:
            found, swapped, complete = ties[:tied], swapped + 1, complete and tied < len(ties)
