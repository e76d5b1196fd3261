"""The best rule that can be made of a change."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from urform.laws.model import Sounds
from urform.laws.search import layout as at
from urform.laws.search.cascade import Cascade
from urform.laws.search.context_kernels import best_conditions
from urform.laws.search.costs import Edit, RuleCosts
from urform.laws.search.language import Language
from urform.laws.search.rules import Condition, Rule
from urform.sounds.inventory_chart import chart_position

#: A difference in loss that is only rounding.
SLIGHT = 0.01


class Candidate(NamedTuple):
    rule: Rule
    position: int
    net_gain: float  #: its gain less its price


def best_candidate(
    cascade: Cascade, costs: RuleCosts, edit: Edit, positions: Iterable[int], least: float = 0
) -> Candidate | None:
    """At any of these positions, if its net gain is above `least`. Of equals the first wins."""
    language, base, slots = cascade.language, costs.of_change(edit), costs.of_slots(edit)
    array, prices = language.unconditioned(*edit), costs.of_classes(edit)
    choice = np.empty((1 + at.MOST_CONDITIONS, 4))
    masks = np.empty((len(choice), len(language.tokens)), bool)
    best = None
    for position in dict.fromkeys(positions):
        stage = cascade.words(position), array, cascade.arrays[position:], language.targets, cascade.losses
        floor = base + least + SLIGHT
        if best_conditions(*stage, prices, slots, floor, choice, masks) > floor:
            # The kernel adds up sites one by one. Where a word has several, their joint gain can differ.
            rule = _rule(language, edit, choice, masks)
            net_gain = cascade.gain(rule, position) - costs.of_rule(rule)
            if net_gain > least + SLIGHT and not costs.is_rejected(rule):
                best, least = Candidate(rule, position, net_gain), net_gain
    return best


def _rule(language: Language, edit: Edit, choice: np.ndarray, masks: np.ndarray) -> Rule:
    tokens, conditions = language.tokens, []
    for row, (slot, number, negated, _) in sorted(enumerate(choice[1:].tolist(), 1), key=lambda entry: entry[1]):
        if slot >= 0 and number == at.LISTED:
            listed = sorted({tokens[symbol] for symbol in language.plain[masks[row]].tolist()}, key=chart_position)
            conditions.append(Condition(int(slot), Sounds(tuple(listed))))
        elif slot >= 0:
            conditions.append(Condition(int(slot), language.classes.sounds[int(number)], bool(negated)))
    pairs = [(tokens[a], tokens[b] if b >= 0 else "") for a, b in edit.pairs if edit.width and masks[0, a]]
    pairs.sort(key=lambda pair: chart_position(pair[0]))
    prefix = tokens[edit.prefix] if edit.prefix >= 0 else ""
    rule = Rule(edit.width, Sounds(), (), (), prefix, edit.prefix == at.SECOND_SOUND, tuple(conditions))
    return rule.restricted(pairs)
