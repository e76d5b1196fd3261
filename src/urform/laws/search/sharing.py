"""What relatives have in common: rules that one suggests to another, and rules of a whole subgroup."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from urform.core.tree import Tree
from urform.laws.search.candidates import SLIGHT
from urform.laws.search.cascade import Cascade
from urform.laws.search.costs import RuleCosts
from urform.laws.search.layout import BITS, FOREIGN
from urform.laws.search.rewrite_kernels import rewritten
from urform.laws.search.rules import Rule

_NEIGHBOURS, _MOST_SUGGESTIONS = 15, 40
_SUGGESTED_PRICE = 0.6
_MOST_HARM = 0.3  # to any one member of a subgroup
_LEAST_SHARE = 0.35  # of the members, who must have found a change themselves
_MOST_ASKED = 20  # members of each branch

#: What a rule does to one sound, contexts aside.
_Change = tuple[object, ...]


class _Outcome(NamedTuple):
    net_gain: float
    own: tuple[Rule, ...]


class _Standing(NamedTuple):
    """A member's words under its present rules."""

    inherited: np.ndarray  #: the words after the shared rules
    arrays: np.ndarray  #: of its own rules
    losses: np.ndarray
    applied: np.ndarray  #: for each word, the bits of its own rules that change it


@dataclass(eq=False)
class Member:
    """A language with its own rules, which follow any that it inherits from its subgroups."""

    costs: RuleCosts
    own: tuple[Rule, ...]
    _changes: dict[Rule, dict[_Change, str]] = field(default_factory=dict)
    _standing: _Standing | None = None

    def changes(self, rule: Rule) -> dict[_Change, str]:
        """Each with its source."""
        if rule not in self._changes:
            language = self.costs.language
            sources = (rule.listed or [language.tokens[a] for a, _ in language.pairs(rule)]) if rule.width else [""]
            self._changes[rule] = {(rule.width, rule.prefix, rule.swaps, s, s and rule.product(s)): s for s in sources}
        return self._changes[rule]

    def inheriting(self, rule: Rule) -> _Outcome:
        """What comes of putting the rule before all its own, of which one may then be needless in whole or in part."""
        price, language = self.costs.of_rule, self.costs.language
        if self.own[:1] == (rule,):
            return _Outcome(price(rule), self.own[1:])
        start, _, changed = rewritten(self.standing.inherited, language.array(rule)[None], language.targets, False)
        done, outcomes = self.changes(rule).keys(), []
        if rule not in self.own:
            outcomes.append(_Outcome(self._gain(start, self.standing.arrays, changed), self.own))
        for at, own in enumerate(self.own):
            if own == rule or not done.isdisjoint(self.changes(own)):
                left = [(s, own.product(s)) for change, s in self.changes(own).items() if change not in done]
                rest = (own.restricted(left),) if left and own.listed else ()
                net_gain = price(own) - sum(map(price, rest)) + self._gain_by_replacing(at, rest, start, changed)
                outcomes.append(_Outcome(net_gain, self.own[:at] + rest + self.own[at + 1 :]))
        return max(outcomes, key=lambda outcome: outcome.net_gain)

    def undoes(self, rule: Rule, own: Sequence[Rule]) -> bool:
        """Whether one of these rules would turn the rule's products back."""
        done = {(change[4], change[3]) for change in self.changes(rule) if change[:3] == (1, "", False)}
        done |= {(rule.prefix, "")} if not rule.width else set()
        undoing = ((c[3], c[4]) if c[0] else ("", c[1]) for other in own for c in self.changes(other) if c[0] != 2)
        return not done.isdisjoint(undoing)

    def inherit(self, rule: Rule, own: tuple[Rule, ...]) -> None:
        language = self.costs.language
        self._settle(rewritten(self.standing.inherited, language.array(rule)[None], language.targets, False)[0], own)

    def drop_idle_rules(self) -> None:
        """Those of its own that the inherited ones have left nothing to do."""
        for at in reversed(range(len(self.own))):
            if self._gain_by_replacing(at, (), self.standing.inherited, 0) >= -SLIGHT:
                self._settle(self.standing.inherited, self.own[:at] + self.own[at + 1 :])

    @property
    def standing(self) -> _Standing:
        return self._standing or self._settle(self.costs.language.etyma, self.own)

    def _settle(self, inherited: np.ndarray, own: tuple[Rule, ...]) -> _Standing:
        arrays = self.costs.language.arrays(own)
        _, losses, applied = rewritten(inherited, arrays, self.costs.language.targets, True)
        self.own, self._standing = own, _Standing(inherited, arrays, losses, applied)
        return self._standing

    def _gain_by_replacing(self, at: int, part: Sequence[Rule], start: np.ndarray, changed: np.ndarray | int) -> float:
        """With one of its own rules cut down to a part of itself, or to nothing."""
        _, arrays, _, applied = self.standing
        arrays = np.concatenate([arrays[:at], self.costs.language.arrays(part), arrays[at + 1 :]])
        return self._gain(start, arrays, changed | applied & 1 << at % BITS)

    def _gain(self, start: np.ndarray, arrays: np.ndarray, affected: np.ndarray) -> float:
        """Of running these rules on these words. Only those that are `affected` can end otherwise than now."""
        rows, targets = affected.nonzero()[0], self.costs.language.targets
        losses = rewritten(start[rows], arrays, targets._replace(words=targets.words[rows]), True)[1]
        return float((self.standing.losses[rows] - losses).sum())


def take_suggestions(members: Sequence[Member]) -> None:
    """A rule that two relatives found costs a language little. Relatives stand near each other in `members`."""
    wordings: dict[Rule, Rule] = {}  # one object for each, since rules are quickest compared by identity
    for member in members:
        member.own = tuple(wordings.setdefault(rule, rule) for rule in member.own)
    found = [member.own for member in members]
    for index, member in enumerate(members):
        near = Counter(rule for own in found[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1] for rule in own)
        cascade, own = Cascade.of(member.costs.language, member.own), set(member.own)
        for rule, count in near.most_common(_MOST_SUGGESTIONS):
            if count > 1 and rule not in own and _is_native(rule, member) and not member.costs.is_rejected(rule):
                gain, position = max((cascade.gain(rule, position), position) for position in (0, len(cascade)))
                if gain > _SUGGESTED_PRICE * member.costs.unit:
                    cascade = cascade.with_rule(rule, position)
        member.own = cascade.rules
        member.costs.language.forget_rules()


def _is_native(rule: Rule, member: Member) -> bool:
    """Whether the language has all the sounds that the rule lists as its products."""
    return all(member.costs.language.number(token) != FOREIGN for token in (*rule.products, rule.prefix))


def shared_rules(tree: Tree, members: Mapping[str, Member]) -> dict[int, list[Rule]]:
    """Each inner node's rules, from the root down. They leave the members' own rules."""
    found: dict[int, list[Rule]] = {}
    for node in reversed(range(len(tree))):
        branches = sorted(([members[name] for name in sorted(tree.clades[c])] for c in tree.children[node]), key=len)
        hoisted: list[Rule] = []
        # One rule may have to move up before another can.
        while more := [rule for rule in _candidates(branches) if rule not in hoisted and _inherit(rule, branches)]:
            found[node] = hoisted = hoisted + more
    for name in sorted(frozenset[str]().union(*(tree.clades[node] for node in found))):
        members[name].drop_idle_rules()
    return found


def _candidates(branches: Sequence[Sequence[Member]]) -> list[Rule]:
    """Rules whose changes are common in the subgroup and known in two of its branches; the commonest wording first."""
    asked = [branch[:: 1 + len(branch) // _MOST_ASKED] for branch in branches]
    wordings = Counter(rule for branch in asked for member in branch for rule in member.own)
    changes = {rule: member.changes(rule).keys() for branch in asked for member in branch for rule in member.own}
    made = [[{change for rule in member.own for change in changes[rule]} for member in branch] for branch in asked]
    members = Counter(change for branch in made for own in branch for change in own)
    spread = Counter(change for branch in made for change in set().union(*branch))
    least = _LEAST_SHARE * sum(map(len, asked))
    common = {change for change, count in members.items() if count >= least and spread[change] > 1}
    return [rule for rule, _ in wordings.most_common() if 2 * len(changes[rule] & common) > len(changes[rule])]


def _inherit(rule: Rule, branches: Sequence[Sequence[Member]]) -> bool:
    """Give the rule to every member, if that pays, none speaks against it, and two branches speak for it."""
    outcomes, witnesses = {}, set()
    for number, branch in enumerate(branches):
        for member in branch:
            outcomes[member] = outcome = member.inheriting(rule)
            is_barred = member.undoes(rule, outcome.own) or member.costs.is_rejected(rule)
            if is_barred or outcome.net_gain < -_MOST_HARM * member.costs.unit:
                return False
            if outcome.net_gain > SLIGHT:
                witnesses.add(number)
    if len(witnesses) < 2 or sum(o.net_gain for o in outcomes.values()) <= branches[0][0].costs.of_rule(rule):
        return False
    for member, outcome in outcomes.items():
        member.inherit(rule, outcome.own)
    return True
