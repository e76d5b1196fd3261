"""Moving the changes that a whole subgroup underwent to its branch of the tree."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from urform.core.tree import Tree
from urform.laws.model import Sounds
from urform.laws.search.cascade import Search
from urform.laws.search.language import Language, T
from urform.laws.search.rules import Rule

_Change = tuple[object, ...]


@dataclass
class Member:
    """A language, with the rules that it has from its subgroups and its own."""

    language: Language
    own: tuple[Rule, ...]
    shared: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        self.search = Search(self.language)
        self.loss = self.language.loss(self.own)

    def changes(self, rule: Rule) -> dict[str, _Change]:
        """What the rule does to each of the language's sounds, contexts aside."""
        sources = rule.listed or [self.language.tokens[n] for n in self.language.mask(rule.sources).nonzero()[0]]
        return {s: _change(rule, s) for s in (sources if rule.width else [""])}

    def given(self, rule: Rule) -> tuple[float, float, tuple[Rule, ...]]:
        """The profit, the loss and the own rules that the language would have, if it inherited this rule."""
        if self.own[:1] == (rule,):
            return self.search.price(rule), self.loss, self.own[1:]
        done = set(self.changes(rule).values())
        same = [at for at, own in enumerate(self.own) if not done.isdisjoint(self.changes(own).values())]
        options = [(0.0, self.own)] * (rule not in self.own)
        for at in same:
            rest = _without(self.own[at], {s for s, change in self.changes(self.own[at]).items() if change in done})
            saved = self.search.price(self.own[at]) - sum(map(self.search.price, rest))
            options.append((saved, self.own[:at] + rest + self.own[at + 1 :]))
        losses = [self.language.loss((*self.shared, rule, *own)) for _, own in options]
        outcomes = ((saved + self.loss - loss, loss, own) for (saved, own), loss in zip(options, losses, strict=True))
        return max(outcomes, key=lambda outcome: outcome[0])


@lru_cache(maxsize=65536)
def _change(rule: Rule, source: str) -> _Change:
    return rule.width, rule.prefix, rule.swaps, source, source and rule.product(source)


def _without(rule: Rule, sources: set[str]) -> tuple[Rule, ...]:
    kept = tuple(source for source in rule.listed if source not in sources)
    if not kept:
        return ()
    products = tuple(map(rule.product, kept))
    return (replace(rule, sources=Sounds(kept), products=products if len(set(products)) > 1 else products[:1]),)


def shared_rules(tree: Tree, members: Mapping[str, Member]) -> dict[int, list[Rule]]:
    """Each inner node's rules, from the root down. They leave the members' own rules."""
    found = {}
    for node in reversed(range(len(tree))):
        branches = [[members[name] for name in sorted(tree.clades[child])] for child in tree.children[node]]
        if len(branches) > 1 and (rules := _hoisted(branches)):
            found[node] = rules
    return found


def _hoisted(branches: Sequence[Sequence[Member]]) -> list[Rule]:
    hoisted: list[Rule] = []
    while True:
        before = len(hoisted)
        hoisted += (rule for rule in _candidates(branches) if rule not in hoisted and _inherit(rule, branches))
        if len(hoisted) == before:
            return hoisted


def _candidates(branches: Sequence[Sequence[Member]]) -> list[Rule]:
    """Rules whose changes are common in the subgroup and known in two of its branches; the commonest wording first."""
    smallest_first = sorted(branches, key=len)
    wordings: Counter[Rule] = Counter()
    changes: dict[Rule, set[_Change]] = {}
    spread: Counter[_Change] = Counter()
    common: Counter[_Change] = Counter()
    for branch in smallest_first:
        seen: set[_Change] = set()
        for member in branch[:: 1 + len(branch) // 20]:
            wordings.update(member.own)
            changes |= {rule: set(member.changes(rule).values()) for rule in member.own if rule not in changes}
            own = set().union(*(changes[rule] for rule in member.own))
            common.update(own)
            seen |= own
        spread.update(seen)
    least = T["common"] * sum(len(branch[:: 1 + len(branch) // 20]) for branch in branches)
    frequent = {change for change, count in common.items() if count >= least and spread[change] >= T["spread"]}
    return [rule for rule, _ in wordings.most_common() if 2 * len(changes[rule] & frequent) > len(changes[rule])]


def _inherit(rule: Rule, branches: Sequence[Sequence[Member]]) -> bool:
    """Give the rule to every member, if that pays, none speaks against it, and two branches speak for it."""
    outcomes, witnesses, total = [], set(), 0.0
    for number, branch in enumerate(sorted(branches, key=len)):
        for member in branch:
            profit, loss, own = member.given(rule)
            if profit < -T["against"] * member.language.unit:
                return False
            if profit > 0:
                witnesses.add(number)
            outcomes.append((member, loss, own))
            total += profit
    if len(witnesses) < 2 or total <= outcomes[0][0].search.price(rule):
        return False
    for member, loss, own in outcomes:
        member.shared, member.own, member.loss = (*member.shared, rule), own, loss
    return True
