"""Subgroups of a word list's languages, and the innovations that define them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from urform.core.sequences import groups_of
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.laws import Derivations, Law, LawEvidence
from urform.trees.parsimony.recoding import commonest_form


@dataclass(frozen=True, eq=False)
class SoundInnovation:
    """A law that all the languages of a subgroup underwent."""

    evidence: LawEvidence
    elsewhere: tuple[str, ...]  #: the languages outside the subgroup that have a law with the same result

    def __str__(self) -> str:
        return str(self.evidence.law)


@dataclass(frozen=True)
class WordInnovation:
    """A cognate set that most of a subgroup has and no other language, where an older set is known."""

    concept: str
    cogid: int
    form: str  #: the commonest of its words
    replaced: int  #: the older set

    def __str__(self) -> str:
        return f"{self.form} ‘{self.concept}’"


@dataclass(frozen=True, eq=False)
class Subgroup:
    node: int
    name: str
    members: tuple[str, ...]
    sounds: tuple[SoundInnovation, ...]  #: those found nowhere else first
    words: tuple[WordInnovation, ...]


@dataclass(frozen=True, eq=False)
class Subgroups(Tabular):
    """Every subgroup of a tree, from the root down. One with no innovation rests on likeness alone."""

    subgroups: tuple[Subgroup, ...]

    def __iter__(self) -> Iterator[Subgroup]:
        return iter(self.subgroups)

    def __len__(self) -> int:
        return len(self.subgroups)

    def table(self) -> Table:
        rows: list[list[object]] = []
        for group in self:
            head = group.name, ", ".join(group.members)
            rows += ([*head, "sound", str(s), s.evidence.tally, ", ".join(s.elsewhere)] for s in group.sounds)
            rows += ([*head, "word", str(w), f"set {w.cogid} for set {w.replaced}", ""] for w in group.words)
        return Table(["SUBGROUP", "MEMBERS", "KIND", "INNOVATION", "EVIDENCE", "ALSO_IN"], rows)


def find_subgroups(words: Wordlist, tree: Tree, derivations: Derivations) -> Subgroups:
    """The innovations of each subgroup: the laws in its section of `derivations`, and the words that it replaced."""
    sounds, replaced = _sound_innovations(tree, derivations), _word_innovations(words, tree)
    order = {name: index for index, name in enumerate(tree.leaves)}
    found = []
    for node in reversed(range(tree.root)):
        if tree.children[node]:
            members = tuple(sorted(tree.clades[node], key=order.__getitem__))
            laws = tuple(sorted(sounds.get(node, ()), key=lambda innovation: len(innovation.elsewhere)))
            found.append(Subgroup(node, tree.label(node), members, laws, tuple(replaced.get(node, ()))))
    return Subgroups(tuple(found))


def _sound_innovations(tree: Tree, derivations: Derivations) -> dict[int, list[SoundInnovation]]:
    holders: dict[object, set[str]] = {}
    for section in derivations.laws.sections:
        for result in (result for law in section.laws for result in _results(law)):
            holders.setdefault(result, set()).update(section.doculects)
    nodes = {clade: node for node, clade in enumerate(tree.clades)}
    found: dict[int, list[SoundInnovation]] = {}
    for section, evidence in derivations.sections:
        if (node := nodes.get(frozenset(section.members))) is not None:
            for each in evidence:
                others = set.intersection(*(holders[result] for result in _results(each.law))) - tree.clades[node]
                found.setdefault(node, []).append(SoundInnovation(each, tuple(sorted(others))))
    return found


def _results(law: Law) -> Iterator[object]:
    """What a law turns into what, contexts aside."""
    for change in law.changes:
        first = change.target[0] if change.target else None
        for member in first.members if first and first.members and not first.features else [first]:
            yield getattr(member, "literal", "") or member, change.target[1:], change.products


def _word_innovations(words: Wordlist, tree: Tree) -> dict[int, list[WordInnovation]]:
    """A set is older than a subgroup if the common ancestor of its languages is an ancestor of the subgroup."""
    leaves = np.array([tree.leaves.get(name, -1) for name in words.doculects])[words.doculect_index]
    usable = np.flatnonzero((words.cogids > 0) & (leaves >= 0))
    lowest = list(range(len(tree)))  # the nodes under a node are those from this number up to its own
    for node, parent in enumerate(tree.parents[:-1]):
        lowest[parent] = min(lowest[parent], lowest[node])
    found: dict[int, list[WordInnovation]] = {}
    for rows in (usable[members] for members in groups_of(words.concept_index[usable])):
        sets = [rows[members] for members in groups_of(words.cogids[rows]) if len(members) > 1]
        origins = [_ancestor(tree, lowest, leaves[members]) for members in sets]
        for members, node in zip(sets, origins, strict=True):
            inside = rows[(lowest[node] <= leaves[rows]) & (leaves[rows] <= node)]
            older = [(len(s), s[0]) for s, top in zip(sets, origins, strict=True) if lowest[top] <= node < top]
            if older and tree.children[node] and 3 * len(set(leaves[members])) > 2 * len(set(leaves[inside])):
                cogid, replaced = words.cogids[[members[0], max(older)[1]]].tolist()
                word = WordInnovation(words["CONCEPT"][rows[0]], cogid, commonest_form(words, members), replaced)
                found.setdefault(node, []).append(word)
    return found


def _ancestor(tree: Tree, lowest: list[int], leaves: np.ndarray) -> int:
    node, first = int(leaves.max()), leaves.min()
    while lowest[node] > first:
        node = tree.parents[node]
    return node
