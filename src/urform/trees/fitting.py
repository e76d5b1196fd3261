"""A given tree, fitted to the languages of a list."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from urform.cognates.find import cognacy_scores
from urform.core.cognacy import CognacyScores
from urform.core.errors import InputError, Problem
from urform.core.names import match_names
from urform.core.progress import counted, listed, note
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.newick import TreeLike, as_tree
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.trees.joining import filled
from urform.trees.lexical import graded_distances


@dataclass(frozen=True)
class TreeFit(Tabular):
    """The fitted tree, and how it differs from the given one."""

    tree: Tree
    attached: dict[str, str]  #: each language that the tree lacked, with the language or subgroup now beside it
    pruned: tuple[str, ...]  #: the leaves that have no words

    @property
    def problems(self) -> list[Problem]:
        found = []
        if self.attached:
            places = listed((f"{name} (beside {sister})" for name, sister in self.attached.items()), 20)
            lacking = counted(len(self.attached), "language")
            found.append(Problem("tree", f"The tree lacks {lacking}, attached by the data: {places}."))
        if self.pruned:
            leaves = counted(len(self.pruned), "leaf", "leaves")
            found.append(Problem("tree", f"The tree has {leaves} with no words, pruned: {listed(self.pruned, 20)}."))
        return found

    def table(self) -> Table:
        rows = [[name, "attached", sister] for name, sister in self.attached.items()]
        return Table(["DOCULECT", "CHANGE", "BESIDE"], rows + [[name, "pruned", ""] for name in self.pruned])


def fit_tree(tree: TreeLike, words: WordlistLike) -> Tree:
    """The tree with exactly the list's languages as its leaves. What was attached or pruned is noted."""
    fit = tree_fit(tree, words)
    for problem in fit.problems:
        note(problem.message)
    return fit.tree


def tree_fit(tree: TreeLike, words: WordlistLike) -> TreeFit:
    """`fit_tree` with its changes as data. If the tree lacks languages, the words need a `COGID`."""
    own = as_wordlist(words)
    return fitted(as_tree(tree), own, lambda: cognacy_scores(own))


def fitted(given: Tree, words: Wordlist, scores: Callable[[], CognacyScores | None]) -> TreeFit:
    """The scores are asked for only if a language must be attached."""
    tree, pruned = restricted(given, words.doculects)
    missing = [name for name in words.doculects if name not in tree.leaves]
    if missing:
        matrix, number = filled(graded_distances(words, scores()).matrix), {n: i for i, n in enumerate(words.doculects)}
        while waiting := [name for name in missing if name not in tree.leaves]:
            order = [number[name] for name in (*tree.leaves, *waiting)]
            tree = _attach_nearest(tree, waiting, matrix[np.ix_(order, order)])
    return TreeFit(tree, {name: _sister(tree, tree.leaves[name]) for name in missing}, pruned)


def restricted(tree: Tree, languages: Collection[str]) -> tuple[Tree, tuple[str, ...]]:
    """The part of the tree that holds these languages, spelt as they are; and the leaves that were cut.

    A language that names an inner node, as Latin may, becomes a leaf of that node.
    """
    tips = [name for name, below in zip(tree.names, tree.children, strict=True) if not below]
    meant = match_names(tips, languages)
    if repeated := [name for name, times in Counter(tips).items() if times > 1 and name in meant]:
        raise InputError(f"The tree has more than one leaf named {listed(repeated)}.", "Keep one of each.")
    inner = {name: node for node, name in enumerate(tree.names) if name and tree.children[node]}
    ancestors = {inner[k]: v for k, v in match_names(inner, set(languages) - set(meant.values())).items()}
    if len(meant) + len(ancestors) < 2:
        raise InputError(
            f"The tree shares {counted(len(meant) + len(ancestors), 'name')} with the data, and needs at least 2.",
            f"The tree has {listed(filter(None, tips))}; the data have {listed(languages)}. Spell them alike.",
        )
    names = [
        ("" if node in ancestors else name) if tree.children[node] else meant.get(name, "")
        for node, name in enumerate(tree.names)
    ]
    grown = Tree.from_parents(
        [*tree.parents, *ancestors],
        [*names, *ancestors.values()],
        [*tree.lengths, *(0 * tree.lengths[tree.children[node][0]] for node in ancestors)],
        [*tree.supports, *[np.nan] * len(ancestors)],
    )
    return grown.pruned(languages), tuple(name for name in tips if name and name not in meant)


def _attach_nearest(tree: Tree, waiting: Sequence[str], matrix: np.ndarray) -> Tree:
    """Each language picks the branch that it would lengthen the tree least on, and each branch takes one.

    `matrix` holds the distances between the tree's leaves, then the waiting languages.
    """
    size = len(tree.leaves)
    _, beyond = _sides(tree, np.eye(size))
    to_under, to_beyond = _sides(tree, matrix[:size])
    across = (to_under[:, :size] * beyond).sum(1, keepdims=True)
    stems = (to_under[:, size:] + to_beyond[:, size:] - across) / 2
    # Both branches of a root with two children are one place: the nearer side gets the language.
    choices = (stems + 1e-9 * to_under[:, size:]).argmin(0)
    chosen: dict[int, int] = {}
    for index in np.argsort(stems.min(0), kind="stable"):
        chosen.setdefault(int(choices[index]), int(index))

    parents, names, lengths = list(tree.parents), list(tree.names), list(tree.lengths)
    depths = _depths_under(tree)
    for node, index in chosen.items():
        if tree.parents[node] == tree.root and to_under[node, size + index] > across[node, 0]:
            parents.append(tree.root)
            lengths.append(depths[tree.root])
        else:
            lengths[node] /= 2
            parents += [parents[node], len(parents)]
            parents[node] = len(parents) - 2
            lengths += [lengths[node], lengths[node] + depths[node]]
            names.append("")
        names.append(waiting[index])
    return Tree.from_parents(parents, names, lengths, [*tree.supports, *[np.nan] * (len(names) - len(tree))])


def _sides(tree: Tree, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each branch, the mean of the leaves' rows under it and beyond it, with siblings weighing alike."""
    under, beyond = np.zeros((2, len(tree), values.shape[1]))
    under[list(tree.leaves.values())] = values
    for node, below in enumerate(tree.children):
        if below:
            under[node] = under[list(below)].mean(0)
    for node in reversed(range(tree.root)):
        parent = tree.parents[node]
        siblings = len(tree.children[parent])
        beyond[node] = (siblings * under[parent] - under[node] + beyond[parent]) / (siblings - (parent == tree.root))
    return under[:-1], beyond[:-1]


def _depths_under(tree: Tree) -> list[float]:
    depths: list[float] = []
    for below in tree.children:
        depths.append(sum(depths[child] + tree.lengths[child] for child in below) / max(len(below), 1))
    return depths


def _sister(tree: Tree, leaf: int) -> str:
    others = [node for node in tree.children[tree.parents[leaf]] if node != leaf]
    return tree.label(others[0]) if len(others) == 1 else "all the others"
