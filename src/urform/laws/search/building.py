"""Building one language's list: a rule is added, reworded, moved, merged or dropped whenever that pays."""

import heapq
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

import numpy as np

from urform.laws.features import with_features
from urform.laws.parser import BUILT_IN_CLASSES
from urform.laws.search import layout as at
from urform.laws.search.candidates import SLIGHT, Candidate, best_candidate
from urform.laws.search.cascade import Cascade
from urform.laws.search.classes import shifts_between
from urform.laws.search.costs import Edit, RuleCosts
from urform.laws.search.proposals import Bounds, bounds_of, chain_depths, families, promising_edits
from urform.laws.search.rules import Condition, Rule
from urform.sounds.features import Features

_MOST_ROUNDS, _LEAST_PROGRESS = 8, 0.004
_NOTABLE = 0.1  # the share by which a figure must move before what failed is tried again
# Where this share of the words is left underived, a rule of the usual price fits so many words by chance.
_NOISY, _CHANCE = 0.4, 2.5
_LONG_LIST, _ODDNESS = (300, 900), 8.0
_LEAST_BOUND = 0.5
_MOST_PARTNERS, _MOST_WIDENINGS = 3, 4


def built_rules(costs: RuleCosts) -> tuple[Rule, ...]:
    builder = _Builder(costs)
    for _ in range(_MOST_ROUNDS):
        before = builder.cascade
        builder.grow()
        if builder.cascade is before:
            break
        builder.revise()
        builder.merge()
        if builder.cascade.loss > (1 - _LEAST_PROGRESS) * before.loss:
            break
    return _spelled_out(_widened(_regular(builder.cascade, costs))).rules


class _Builder:
    def __init__(self, costs: RuleCosts) -> None:
        self.costs, self.language, self.cascade = costs, costs.language, Cascade.of(costs.language)
        self.sound_depths: dict[int, int] = {}
        self.rule_depths: tuple[Cascade, list[int]] = self.cascade, []  # the deepest up to each rule
        self.failed: dict[Edit, float] = {}
        self.settled: dict[Rule, float] = {}
        self.apart: set[tuple[Rule, Rule]] = set()

    def bounds(self) -> Bounds:
        bounds = bounds_of(self.cascade, _LEAST_BOUND * self.costs.unit)
        if not self.cascade.rules:
            self.sound_depths = chain_depths(bounds, self.language)
        return bounds

    def grow(self) -> None:
        """Add rules, the highest net gain first. That is worked out afresh only when it heads the queue."""
        edits = promising_edits(self.bounds(), self.costs)
        queue = [(-most, edit) for edit, most in edits.items() if _differs(most, self.failed.get(edit))]
        heapq.heapify(queue)
        offers: dict[Edit, Candidate] = {}
        while queue:
            _, edit = heapq.heappop(queue)
            candidate = offers.get(edit) or best_candidate(self.cascade, self.costs, edit, self.positions(edit))
            if not candidate:
                self.failed[edit] = edits[edit]
                continue
            # A merger of many sounds waits, in case some of them have a better law of their own.
            merged = len(candidate.rule.listed) if len(candidate.rule.products) == 1 else 1
            offers[edit], rank = (
                candidate,
                candidate.net_gain / max(merged, 1) ** 0.5 / self.delay(candidate.rule, edit),
            )
            if not queue or rank >= (_NOTABLE - 1) * queue[0][0]:
                self.cascade = self.cascade.with_rule(candidate.rule, candidate.position)
                offers.clear()
            heapq.heappush(queue, (-rank, edit))

    def delay(self, rule: Rule, edit: Edit) -> float:
        """In a long list an intricate or odd rule gains much by doing several laws' work badly, so it waits."""
        weight = float(np.interp(len(self.language.etyma), _LONG_LIST, (0, 1)))
        price = self.costs.of_rule(rule) / self.costs.unit
        return (price * max(edit.width, 1) * (1 + _ODDNESS * self.costs.oddness(edit))) ** weight

    def positions(self, edit: Edit) -> tuple[int, ...]:
        """Where chain shifts would have the rule, and both ends of the list."""
        if self.rule_depths[0] is not self.cascade:
            depths = (self.depth(self.costs.edit(rule)) for rule in self.cascade.rules)
            self.rule_depths = self.cascade, list(accumulate(depths, max))
        return bisect_right(self.rule_depths[1], self.depth(edit)), len(self.cascade), 0

    def depth(self, edit: Edit) -> int:
        return max(self.sound_depths.get(product, 0) for _, product in edit.pairs)

    def revise(self) -> None:
        """Take out each rule in turn, and put back the best rule for its change, if any still pays."""
        for rule in dict.fromkeys(self.cascade.rules):
            position = self.cascade.rules.index(rule)
            without = self.cascade.without(position)
            net_gain = without.gain(rule, position) - self.costs.of_rule(rule)
            if net_gain > 0 and not _differs(net_gain, self.settled.get(rule)):
                continue
            self.settled[rule], positions = net_gain, (position, 0, len(without))
            if candidate := best_candidate(without, self.costs, self.costs.edit(rule), positions, max(net_gain, 0)):
                self.cascade = without.with_rule(candidate.rule, candidate.position)
            elif net_gain <= 0:
                self.cascade = without

    def merge(self) -> None:
        """Put one rule in place of two that make the same kind of change, where that pays."""
        kin: dict[object, list[Rule]] = {}
        for rule in self.cascade.rules:
            width, prefix, pairs = self.costs.edit(rule)
            each = [list(families(self.language, width, prefix, *pair)) for pair in pairs]
            common = [family for family in each[0] if all(family in other for other in each)]
            partners = list(dict.fromkeys(other for family in common for other in kin.get(family, ())))
            merged = next(filter(None, (self.join(other, rule) for other in partners[-_MOST_PARTNERS:])), rule)
            for family in common:
                kin.setdefault(family, []).append(merged)

    def join(self, first: Rule, second: Rule) -> Rule | None:
        rules = self.cascade.rules
        if (first, second) in self.apart or first == second or first not in rules or second not in rules:
            return None
        self.apart.add((first, second))
        early, late = sorted(map(rules.index, (first, second)))
        one_less = self.cascade.without(late)
        without = one_less.without(early)
        net_gain = one_less.gain(rules[late], late) + without.gain(rules[early], early)
        net_gain -= self.costs.of_rule(first) + self.costs.of_rule(second)
        edit = self.costs.edit(first)
        edit = edit._replace(pairs=tuple(sorted({*edit.pairs, *self.costs.edit(second).pairs})))
        if candidate := best_candidate(without, self.costs, edit, (early, late - 1), max(net_gain, 0)):
            self.cascade = without.with_rule(candidate.rule, candidate.position)
        return candidate.rule if candidate else None


def _differs(value: float, earlier: float | None) -> bool:
    return earlier is None or abs(value - earlier) > _NOTABLE * value


def _regular(cascade: Cascade, costs: RuleCosts) -> Cascade:
    """Drop the rules that would fail in too many new words.

    The search fits chance too: the more so, the longer a rule is, and the more words are left underived.
    """
    noise = float((cascade.losses > 0).mean()) if len(cascade.losses) else 0.0
    for position in reversed(range(len(cascade))):
        without, rule = cascade.without(position), cascade.rules[position]
        changed = cascade.changed(position)
        support = int(((without.losses - cascade.losses)[changed] > SLIGHT).sum())
        chance = _CHANCE * min(noise / _NOISY, 1) ** 2 * (costs.of_rule(rule) / costs.unit) ** 0.5
        if support <= max(2 * (against := changed.sum() - support), against + chance):
            cascade = without
    return cascade


def _widened(cascade: Cascade) -> Cascade:
    """Name a natural class in place of a list of sources, if the sounds that it adds do no harm."""
    for position, rule in enumerate(cascade.rules):
        for wider in _widenings(cascade, position) if len(rule.listed) > 1 else ():
            trial = cascade.spliced(position, position + 1, wider)
            if trial.loss <= cascade.loss + SLIGHT and trial.errors(position) <= cascade.errors(position):
                cascade = trial
                break
    return cascade


def _spelled_out(cascade: Cascade) -> Cascade:
    """Say what stands in a place that a rule only counts, if the words allow: `_ C i` for `_ [] i`."""
    for position, rule in enumerate(cascade.rules):
        for slot in rule.skipped if len(rule.conditions) < at.MOST_CONDITIONS else ():
            for kind in "CV":
                conditions = (*rule.conditions, Condition(slot, BUILT_IN_CLASSES[kind]))
                trial = cascade.spliced(position, position + 1, replace(rule, conditions=conditions))
                cascade = trial if trial.loss <= cascade.loss + SLIGHT else cascade
    return cascade


def _widenings(cascade: Cascade, position: int) -> Iterator[Rule]:
    rule, words, classes = cascade.rules[position], cascade.words(position), cascade.language.classes
    shifts: list[Features] = [()]
    if len(rule.products) > 1 and not rule.swaps:
        each = [shifts_between(source, rule.product(source)) for source in rule.listed]
        shifts = [shift for shift in each[0] if all(shift in other for other in each)]
        # A change of features would write g and ts where the list has ɡ and t͡s.
        shifts = [own for own in shifts if all(with_features(old, own) == rule.product(old) for old in rule.listed)]
    present = np.bincount(cascade.language.plain[words[:, 1:].ravel()], minlength=len(classes.members)) > 0
    covering = classes.members[cascade.language.mask(rule.sources)].all(0) & ~classes.members[at.EDGE]
    count = len(rule.listed)
    extra = classes.members[present].sum(0) - count
    fitting = np.flatnonzero(covering & (extra < 2 * count - 1) & (classes.lengths < count - 0.7))
    for number in fitting[np.argsort(classes.lengths[fitting] + 0.02 * extra[fitting], kind="stable")][
        :_MOST_WIDENINGS
    ]:
        for shift in shifts[:1]:
            products = () if shift or rule.swaps else rule.products
            yield replace(rule, sources=classes.sounds[number], products=products, shift=shift)
