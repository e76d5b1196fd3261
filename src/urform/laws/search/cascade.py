"""Building one language's ordered list: a rule is added, reworded, moved or dropped whenever that pays."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from urform.laws.features import Features
from urform.laws.model import Sounds
from urform.laws.search import layout as at
from urform.laws.search.classes import shifts_between
from urform.laws.search.language import Language, T
from urform.laws.search.rules import Condition, Rule

_MOST_ROUNDS = 8
_SLIGHT = 0.01


class Edit(NamedTuple):
    """A change with no context yet, in a language's own numbers."""

    width: int
    prefix: int
    pairs: tuple[tuple[int, int], ...]  #: each source with its product


class Stage(NamedTuple):
    """The words at some point of the list, the rules still to come, and each word's loss after them."""

    words: np.ndarray
    later: np.ndarray
    losses: np.ndarray


class Offer(NamedTuple):
    profit: float
    position: int
    rule: Rule


class Cascade:
    """A list of rules, with the words at any point of it."""

    def __init__(self, language: Language, rules: Sequence[Rule] = (), arrays: np.ndarray | None = None) -> None:
        self.language, self.rules = language, tuple(rules)
        self.arrays = language.arrays(rules) if arrays is None else arrays
        self._words = {0: language.etyma}

    @cached_property
    def losses(self) -> np.ndarray:
        return self.language.run(self.language.etyma, self.arrays, measured=True)[1]

    @cached_property
    def loss(self) -> float:
        return float(self.losses.sum())

    def words(self, position: int) -> np.ndarray:
        if position not in self._words:
            start = max(known for known in self._words if known < position)
            self._words[position] = self.language.run(self._words[start], self.arrays[start:position], measured=False)[
                0
            ]
        return self._words[position]

    def stage(self, position: int) -> Stage:
        return Stage(self.words(position), self.arrays[position:], self.losses)

    def spliced(self, start: int, stop: int, *rules: Rule) -> "Cascade":
        """With these rules in place of those from `start` to `stop`. Only the words that differ then are run again."""
        arrays = np.concatenate([self.arrays[:start], self.language.arrays(rules), self.arrays[stop:]])
        other, resumed = (
            Cascade(self.language, self.rules[:start] + rules + self.rules[stop:], arrays),
            start + len(rules),
        )
        other._words[start] = self.words(start)
        changed = (other.words(resumed) != self.words(stop)).any(1).nonzero()[0]
        final, other.losses = self.words(len(self.rules)).copy(), self.losses.copy()
        targets = self.language.targets._replace(words=self.language.targets.words[changed])
        final[changed], other.losses[changed] = self.language.run(
            other.words(resumed)[changed], arrays[resumed:], measured=True, targets=targets
        )
        other._words[len(other.rules)] = final
        return other

    def gain(self, rule: Rule, position: int) -> float:
        from urform.laws.search.rewrite_kernels import rule_gain

        words, later, losses = self.stage(position)
        return rule_gain(words, self.language.array(rule), later, self.language.targets, losses)


@dataclass
class Search:
    language: Language

    def rules(self) -> tuple[Rule, ...]:
        cascade = Cascade(self.language)
        self.depths = self._depths(self._bounds(cascade))
        failed: dict[Edit, float] = {}
        for _ in range(T["rounds"]):
            grown = self._grown(cascade, failed)
            if grown is cascade:
                break
            cascade = self._revised(grown)
        return self._generalised(cascade).rules

    # What rules cost

    @cached_property
    def prices(self) -> at.Prices:
        _, lengths, members = self.language.classes
        each = T["sound"] * self.language.unit
        return at.Prices(np.ascontiguousarray(members, np.float32), each * lengths, each, T["neg"] * self.language.unit)

    @cached_property
    def slot_prices(self) -> list[np.ndarray]:
        """For each width of a rule."""
        prices = np.full(at.SLOTS, T["far"])
        prices[[at.FIRST, at.SECOND, at.LEFT, at.RIGHT]] = T["source"], T["near"], T["near"], T["near"]
        prices[[at.LEFT_VOWEL_2, at.RIGHT_VOWEL_2]] = T["farther"]
        prices[[at.ONSET, at.SYLLABLE_TONE]] = T["far"] if at.TONE in self.language.targets.kinds else np.inf
        by_width = [self.language.unit * prices for _ in range(3)]
        by_width[0][[at.SECOND, at.SYLLABLE_TONE]] = by_width[1][at.SECOND] = np.inf
        return by_width

    def base_price(self, width: int, has_prefix: bool) -> float:
        return self.language.unit * (T["law"] + T["ins"] * has_prefix + T["wide"] * (width == 2))

    @cached_property
    def lengths(self) -> dict[Sounds, float]:
        return dict(zip(self.language.classes[0], self.language.classes[1].tolist(), strict=True))

    def price(self, rule: Rule) -> float:
        slots = self.slot_prices[rule.width]
        price = self.base_price(rule.width, bool(rule.prefix) or rule.swaps) + slots[at.FIRST] * max(
            len(rule.listed), 1
        )
        for slot, sounds, negated in rule.conditions:
            length = self.lengths.get(sounds, len(sounds.members))
            price += slots[slot] + self.prices.listed * length + self.prices.negation * negated
        return float(price)

    # Which changes to try

    def _bounds(self, cascade: Cascade) -> dict[tuple[int, int, int, int], float]:
        """The most that each single edit could gain, at the start of the list or at its end."""
        from urform.laws.search.rewrite_kernels import helpful_edits

        bounds: dict[tuple[int, int, int, int], float] = {}
        edits, gains = np.empty((self.language.etyma.size, 4), np.int64), np.empty(self.language.etyma.size)
        for position in {0, len(cascade.rules)}:
            words, later, losses = cascade.stage(position)
            count = helpful_edits(words, later, self.language.targets, losses, edits, gains)
            keys = (edits[:count] + 3) @ (1 << np.array([48, 32, 16, 0]))
            _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
            for edit, total in zip(edits[first].tolist(), np.bincount(inverse, gains[:count]).tolist(), strict=True):
                bounds[tuple(edit)] = max(total, bounds.get(tuple(edit), 0.0))
        return bounds

    def _families(self, width: int, prefix: int, source: int, product: int) -> Iterator[object]:
        """What the edit can have in common with others in one rule: a product, or a change of features."""
        tokens = self.language.tokens
        if prefix == at.SECOND_SOUND or not width:
            yield width, prefix, self.language.targets.kinds[source] * width
            return
        yield width, prefix, product, self.language.targets.kinds[source]
        if product >= 0 and prefix == at.NOTHING:
            yield from ((width, shift) for shift in shifts_between(tokens[source], tokens[product]))

    def _edits(self, bounds: dict[tuple[int, int, int, int], float]) -> dict[Edit, float]:
        """Single edits and families of them, each with the most that it could earn."""
        each = self.slot_prices[1][at.FIRST]
        families: dict[object, list[tuple[int, int, int, int]]] = {}
        best = {(edit[0], edit[2]): bound for edit, bound in sorted(bounds.items(), key=lambda item: item[1])}
        # A source joins others only for one of its main changes, lest a broad rule swallow it for a slight gain.
        for edit in (e for e, bound in bounds.items() if bound > max(each, T["minb"], T["rival"] * best[e[0], e[2]])):
            for family in self._families(*edit):
                families.setdefault(family, []).append(edit)
        groups = [*families.values(), *([edit] for edit, bound in bounds.items() if bound > each)]
        found = {}
        for group in groups:
            width, prefix = group[0][:2]
            least = self.base_price(width, prefix != at.NOTHING) + (width != 1) * self.prices.listed
            if (most := sum(bounds[edit] - each for edit in group) - least) > 0:
                found[Edit(width, prefix, tuple(sorted(edit[2:] for edit in group)))] = most
        return found

    def _depths(self, bounds: dict[tuple[int, int, int, int], float]) -> dict[int, int]:
        """How many links of a chain shift follow each sound: the last link must be the first law."""
        counts = np.bincount(self.language.etyma[:, 1:].ravel(), minlength=len(self.language.tokens))
        plain = [(bound, edit) for edit, bound in bounds.items() if edit[:2] == (1, at.NOTHING)]
        becomes = {edit[2]: edit[3] for bound, edit in sorted(plain) if bound > 0.25 * counts[edit[2]]}
        depths = {}
        for source in becomes:
            chain = [source]
            while chain[-1] in becomes and becomes[chain[-1]] not in chain:
                chain.append(becomes[chain[-1]])
            depths[source] = len(chain) - 1
        return depths

    def _depth(self, products: Iterable[int]) -> int:
        return max((self.depths.get(product, 0) for product in products), default=0)

    def _positions(self, cascade: Cascade, edit: Edit) -> Iterable[int]:
        """Where chain shifts would have the rule, and both ends of the list."""
        depth = self._depth(product for _, product in edit.pairs)
        if "depths" not in vars(cascade):
            cascade.depths = [self._depth(set(row)) for row in cascade.arrays[:, at.BECOMES].tolist()]
        deeper = (position for position, other in enumerate(cascade.depths) if other > depth)
        return dict.fromkeys([next(deeper, len(cascade.rules)), len(cascade.rules), 0])

    # Fitting a change

    def offer(self, cascade: Cascade, edit: Edit, positions: Iterable[int], least: float = 0.0) -> Offer | None:
        """The best rule for the change at any of these positions, if its profit is above `least`."""
        from urform.laws.search.context_kernels import best_conditions

        language, base = self.language, self.base_price(edit.width, edit.prefix != at.NOTHING)
        array = language.blank(edit.width, edit.prefix)
        for source, product in edit.pairs if edit.width else ():
            array[at.BECOMES, source] = product
        choice = np.empty((1 + at.MOST_CONDITIONS, 4))
        masks = np.empty((len(choice), len(language.tokens)), bool)
        best = None
        for position in positions:
            words, later, losses = cascade.stage(position)
            floor = base + _SLIGHT + (best.profit if best else least)
            slots = self.slot_prices[edit.width]
            if (
                best_conditions(words, array, later, language.targets, losses, self.prices, slots, floor, choice, masks)
                > floor
            ):
                rule = self._rule(edit, choice, masks)
                profit = cascade.gain(rule, position) - self.price(rule)
                if profit + base > floor:
                    best = Offer(profit, position, rule)
        return best

    def _rule(self, edit: Edit, choice: np.ndarray, masks: np.ndarray) -> Rule:
        tokens, conditions = self.language.tokens, []
        for (slot, number, negated, _), mask in zip(choice[1:].tolist(), masks[1:], strict=True):
            if slot >= 0:
                listed = Sounds(tuple(sorted(tokens[symbol] for symbol in mask.nonzero()[0])))
                sounds = listed if number == at.LISTED else self.language.classes[0][int(number)]
                conditions.append(Condition(int(slot), sounds, bool(negated)))
        pairs = sorted((tokens[a], tokens[b] if b >= 0 else "") for a, b in edit.pairs if edit.width and masks[0, a])
        products = tuple(product for _, product in pairs)
        return Rule(
            edit.width,
            Sounds(tuple(source for source, _ in pairs)),
            products if len(set(products)) > 1 else products[:1] or ("",),
            prefix=tokens[edit.prefix] if edit.prefix >= 0 else "",
            swaps=edit.prefix == at.SECOND_SOUND,
            conditions=tuple(sorted(conditions, key=lambda condition: condition.slot)),
        )

    def _edit_of(self, rule: Rule) -> Edit:
        array = self.language.array(rule)
        pairs = [(a, b) for a, b in enumerate(array[at.BECOMES].tolist()) if b != at.UNTOUCHED]
        return Edit(rule.width, int(array[at.HEAD, at.PREFIX]), tuple(pairs or [(at.NOTHING, at.NOTHING)]))

    # The moves

    def _grown(self, cascade: Cascade, failed: dict[Edit, float]) -> Cascade:
        """Add rules, the most profitable first. A profit is worked out afresh only when it heads the queue."""
        edits = self._edits(self._bounds(cascade))
        queue = [(-most, edit) for edit, most in edits.items() if abs(most - failed.get(edit, -9.0)) > 0.1 * most]
        heapq.heapify(queue)
        offers: dict[Edit, tuple[Cascade, Offer | None]] = {}
        while queue:
            _, edit = heapq.heappop(queue)
            made_for, offer = offers.get(edit, (None, None))
            if made_for is not cascade:
                offer = self.offer(cascade, edit, self._positions(cascade, edit))
            if not offer:
                failed[edit] = edits[edit]
                continue
            offers[edit] = cascade, offer
            rank = offer.profit / max(len(offer.rule.listed), 1) ** T["per"]
            if not queue or rank >= -0.9 * queue[0][0]:
                cascade = cascade.spliced(offer.position, offer.position, offer.rule)
            heapq.heappush(queue, (-rank, edit))
        return cascade

    def _revised(self, cascade: Cascade) -> Cascade:
        """Take out each rule in turn, and put back the best rule for its change, if any still pays."""
        for rule in cascade.rules:
            if rule not in cascade.rules:
                continue
            position = cascade.rules.index(rule)
            cascade.stage(position)
            without = cascade.spliced(position, position + 1)
            profit = without.loss - cascade.loss - self.price(rule)
            positions = dict.fromkeys([position, 0, len(without.rules)])
            offer = self.offer(without, self._edit_of(rule), positions, max(profit, 0.0))
            if offer:
                cascade = without.spliced(offer.position, offer.position, offer.rule)
            elif profit <= 0:
                cascade = without
        return self._merged(cascade)

    def _merged(self, cascade: Cascade) -> Cascade:
        """Put one rule in place of two that make the same kind of change, where that pays."""
        kin: dict[object, list[Rule]] = {}
        for rule in cascade.rules:
            edit = self._edit_of(rule)
            families = set.intersection(*(set(self._families(edit.width, edit.prefix, *pair)) for pair in edit.pairs))
            others = dict.fromkeys(other for family in sorted(families, key=str) for other in kin.get(family, ()))
            for other in list(others)[-T.get("kin", 3) :]:
                if (
                    other in cascade.rules
                    and rule in cascade.rules
                    and other != rule
                    and (joined := self._joined(cascade, other, rule))
                ):
                    cascade, rule = joined
                    break
            for family in families:
                kin.setdefault(family, []).append(rule)
        return cascade

    def _joined(self, cascade: Cascade, first: Rule, second: Rule) -> tuple[Cascade, Rule] | None:
        early, late = sorted(map(cascade.rules.index, (first, second)))
        without = cascade.spliced(late, late + 1).spliced(early, early + 1)
        profit = without.loss - cascade.loss - self.price(first) - self.price(second)
        edit = self._edit_of(first)
        edit = edit._replace(pairs=tuple(sorted({*edit.pairs, *self._edit_of(second).pairs})))
        offer = self.offer(without, edit, dict.fromkeys([early, late - 1]), profit)
        return offer and (without.spliced(offer.position, offer.position, offer.rule), offer.rule)

    def _generalised(self, cascade: Cascade) -> Cascade:
        """Name a natural class in place of a list of sources, if the sounds that it adds do no harm."""
        for position, rule in enumerate(cascade.rules):
            for wider in self._wider(rule, cascade.stage(position).words) if len(rule.listed) > 1 else ():
                trial = cascade.spliced(position, position + 1, wider)
                if trial.loss <= cascade.loss + _SLIGHT:
                    cascade = trial
                    break
        return cascade

    def _wider(self, rule: Rule, words: np.ndarray) -> Iterator[Rule]:
        shifts: list[Features] = [()]
        if len(rule.products) > 1 and not rule.swaps:
            each = [shifts_between(source, rule.product(source)) for source in rule.listed]
            shifts = [shift for shift in each[0] if all(shift in other for other in each)]
        named, lengths, members = self.language.classes
        present = np.zeros(len(members), bool)
        present[words[:, 1:][np.arange(words.shape[1] - 1) < words[:, :1]]] = True
        covering = members[self.language.mask(rule.sources)].all(0) & ~members[at.EDGE]
        extra = members[present].sum(0) - len(rule.listed)
        fitting = np.flatnonzero(covering & (extra <= 2 * len(rule.listed) - 2))
        for number in fitting[np.argsort(lengths[fitting] + 0.02 * extra[fitting], kind="stable")][:4].tolist():
            for shift in shifts[:1]:
                products = () if shift or rule.swaps else rule.products
                yield replace(rule, sources=named[number], products=products, shift=shift)
