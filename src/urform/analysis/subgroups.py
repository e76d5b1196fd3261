"""Subgroups of a word list's languages, and the innovations that define them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from urform.analysis import history, steps
from urform.analysis.study import Study
from urform.core.sequences import groups_of
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.conversions import explains_calls
from urform.formats.newick import TreeLike
from urform.formats.wordlists import WordlistLike
from urform.laws import Derivations, LawEvidence
from urform.laws.model import Section, identity, sounds_around
from urform.laws.naturalness import change_cost
from urform.laws.outcomes import Outcome, outcomes
from urform.sounds import GAP
from urform.sounds.prosody import unstressed
from urform.trees.parsimony.recoding import commonest_form

_STRONG, _FAIR = 0.04, 0.12
_PRIOR_BRANCHES = 6  # a change's naturalness says as much as so many other branches of the family
_FOR_CONDITION, _FOR_AFFIX, _FOR_FEW_WORDS = 0.7, 3.0, 3.0


@dataclass(frozen=True, eq=False)
class SoundInnovation:
    """A law that all the languages of a subgroup underwent."""

    evidence: LawEvidence
    elsewhere: tuple[str, ...]  #: the languages outside the subgroup that have a law with the same result
    merges: bool  #: whether it makes two sounds one, or loses one, which cannot be undone
    parallel: float  #: a rough chance that a branch makes such a change by itself

    @property
    def weight(self) -> str:
        """As an argument for the subgroup."""
        kind = "a shared affix" if self.evidence.law.affix else "a merger or loss" if self.merges else "a shift"
        return f"{'strong' if self.parallel < _STRONG else 'fair' if self.parallel < _FAIR else 'weak'}: {kind}"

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
    sounds: tuple[SoundInnovation, ...]  #: the least likely to be parallel first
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
            rows += ([*head, "sound", str(s), s.evidence.tally, ", ".join(s.elsewhere), s.weight] for s in group.sounds)
            rows += ([*head, "word", str(w), f"set {w.cogid} for set {w.replaced}", "", ""] for w in group.words)
        return Table(["SUBGROUP", "MEMBERS", "KIND", "INNOVATION", "EVIDENCE", "ALSO_IN", "WEIGHT"], rows)


@explains_calls
def find_subgroups(
    words: WordlistLike, tree: TreeLike | None = None, derivations: Derivations | None = None
) -> Subgroups:
    """The innovations of each subgroup: the laws in its section of `derivations`, and the words that it replaced.

    The tree and the laws are found if they are not given.
    """
    study = steps.with_cognates(Study.of(words, tree=tree))
    if derivations is None:
        derivations = history.derivations_of(study := history.with_laws(study))
    return subgroups_of(study.daughters, study.tree or study.decided_tree or steps.tree_of(study), derivations)


def subgroups_of(words: Wordlist, tree: Tree, derivations: Derivations) -> Subgroups:
    sounds, replaced = _sound_innovations(tree, derivations), _word_innovations(words, tree)
    order = {name: index for index, name in enumerate(tree.leaves)}
    found = []
    for node in reversed(range(tree.root)):
        if tree.children[node]:
            members = tuple(sorted(tree.clades[node], key=order.__getitem__))
            laws = tuple(sorted(sounds.get(node, ()), key=lambda innovation: innovation.parallel))
            found.append(Subgroup(node, tree.label(node), members, laws, tuple(replaced.get(node, ()))))
    return Subgroups(tuple(found))


def _sound_innovations(tree: Tree, derivations: Derivations) -> dict[int, list[SoundInnovation]]:
    """A law that no word of the subgroup shows argues for nothing."""
    inherited = {identity(unstressed(token)) for word in derivations for token in word.etymon}
    tokens = inherited | {
        made.sound for s in derivations.laws.sections for law in s.laws for c in law.changes for made in c.products
    }
    results = {law: outcomes(law, tokens) for section in derivations.laws.sections for law in section.laws}
    holders: dict[Outcome, set[Section]] = {}
    for section in derivations.laws.sections:
        for result in (result for law in section.laws for result in results[law]):
            holders.setdefault(result, set()).add(section)
    nodes = {clade: node for node, clade in enumerate(tree.clades)}
    found: dict[int, list[SoundInnovation]] = {}
    for section, evidence in derivations.sections:
        if (node := nodes.get(frozenset(section.members))) is not None:
            for each in (each for each in evidence if each.support and results[each.law]):
                made, clade = results[each.law], tree.clades[node]
                others = [own for own in set.union(*map(holders.__getitem__, made)) if clade.isdisjoint(own.doculects)]
                branches = len(tree.leaves) - len(clade)
                parallel = (len(others) + _PRIOR_BRANCHES * _prior(each, made)) / (branches + _PRIOR_BRANCHES)
                # A sound that has itself moved on leaves room, as in a chain shift.
                moved = {old for law in section.laws if not law.environment for old, _ in results[law]}
                merges = any(
                    not new or (old and len(new) == 1 and new[0] in inherited and new not in moved) for old, new in made
                )
                names = tuple(sorted({name for own in others for name in own.doculects}))
                found.setdefault(node, []).append(SoundInnovation(each, names, merges, parallel))
    return found


def _prior(evidence: LawEvidence, made: set[Outcome]) -> float:
    """An odd change, a narrow condition and an affix are seldom repeated. A law of few words may be chance."""
    law = evidence.law
    cost = min(change_cost(old[0] if old else GAP, new[-1] if new else GAP) for old, new in made)
    cost += _FOR_CONDITION * len(sounds_around(law.environment + law.exceptions)) + _FOR_AFFIX * bool(law.affix)
    return math.exp(-0.8 * cost) + 0.5 * _FOR_FEW_WORDS ** (1 - len({word.cogid for word in evidence.support}))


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
