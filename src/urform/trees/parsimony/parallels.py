"""Changes that happened more than once, by parallel development or by borrowing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from urform.core.errors import InputError
from urform.core.names import resolve_names
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.trees.parsimony.history import History

_DEFAULT_CLADES = 4


@dataclass(frozen=True, eq=False)
class Parallels(Tabular):
    """Table 3 of Gaillard-Corvaglia, Léonard and Darlu (2007)."""

    clades: dict[str, tuple[str, ...]]
    counts: np.ndarray  #: (clades, clades): the pairs of branches, one in each clade, that made the same change

    @property
    def rates(self) -> np.ndarray:
        """The counts per pair of languages that could have exchanged a change; NaN within a single language."""
        sizes = np.array([len(members) for members in self.clades.values()], float)
        pairs = np.outer(sizes, sizes)
        np.fill_diagonal(pairs, sizes * (sizes - 1) / 2)
        return self.counts / np.where(pairs > 0, pairs, np.nan)

    def table(self) -> Table:
        clades = zip(self.clades.items(), self.rates.tolist(), strict=True)
        rows = [[name, *rates, ", ".join(members)] for (name, members), rates in clades]
        return Table(["CLADE", *self.clades, "LANGUAGES"], rows)


def parallel_changes(history: History, clades: Mapping[str, Collection[str]] | None = None) -> Parallels:
    """Count within and between these clades, or the tree's main ones. A branch is in a clade if all its leaves are."""
    tree = history.tree
    groups = {name: tuple(resolve_names(names, tree.leaves)) for name, names in (clades or _main_clades(tree)).items()}
    if sum(map(len, groups.values())) > len(set().union(*groups.values())):
        raise InputError("A language stands twice in the clades.", "Put each language in one clade at most.")
    inside = np.array([[clade.issubset(members) for members in groups.values()] for clade in tree.clades], int)
    origins: dict[object, np.ndarray] = {}
    for made in history.changes:
        key = id(made.character), made.change
        origins[key] = origins.get(key, 0) + inside[made.node]
    table = np.array(list(origins.values()), int).reshape(-1, len(groups))
    counts = table.T @ table
    np.fill_diagonal(counts, (table * (table - 1) // 2).sum(0))
    return Parallels(groups, counts)


def _main_clades(tree: Tree) -> dict[str, list[str]]:
    """Split the largest clade until there are four of two or more languages, or none can be split into such."""
    nodes = list(tree.children[tree.root])

    def size(node: int) -> int:
        return len(tree.clades[node])

    while sum(size(node) > 1 for node in nodes) < _DEFAULT_CLADES and size(largest := max(nodes, key=size)) > 4:
        nodes = [node for node in nodes if node != largest] + list(tree.children[largest])
    kept = sorted(node for node in nodes if size(node) > 1) or [tree.root]
    return {tree.label(node): [name for name in tree.leaves if name in tree.clades[node]] for node in kept}
