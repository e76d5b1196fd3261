"""What a rule costs. It is worth having only if it puts right more sounds than that."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from urform.laws.search import layout as at
from urform.laws.search.classes import LISTED_LENGTH, length_of
from urform.laws.search.language import Language
from urform.laws.search.rules import Rule

# A law costs this much; more for each step of articulation, for a loss, for a sound that it adds, for a second sound.
_LAW, _DISTANCE, _LOSS, _ADDITION, _SECOND_SOUND = 0.1, 0.4, 0.4, 1.0, 0.1
# A source costs about half as much where all undergo the same change of features.
_SOURCE, _PARALLEL_SOURCE = 0.4, 0.22
# A condition costs this much for each sound's length of its class, and more the farther off it looks.
_SOUND, _NEGATION, _NEXT, _FAR, _FARTHEST = 0.5, 0.6, 0.5, 0.95, 2.0
# In longer lists more chance patterns turn up, and prices rise with this power of their length.
_SHORT_LIST, _GROWTH = 300, 0.2


class Edit(NamedTuple):
    """A change with no context yet, in a language's own numbers."""

    width: int
    prefix: int
    pairs: tuple[tuple[int, int], ...]  #: each source with its product


class RuleCosts:
    def __init__(self, language: Language, strictness: float = 1.0) -> None:
        self.language = language
        self.unit = strictness * max(1.0, len(language.etyma) / _SHORT_LIST) ** _GROWTH
        self.least_condition = self.unit * (_NEXT + 0.6 * _SOUND)
        self._known: dict[Rule, float] = {}

    @cached_property
    def of_classes(self) -> at.Prices:
        classes, each = self.language.classes, self.unit * _SOUND
        members = np.ascontiguousarray(classes.members, np.float32)
        prices, kinds = np.tile(each * classes.lengths, (at.SLOTS, 1)), self.language.kinds
        # `_ C* X` means the next vowel only if X holds no consonant.
        for slots, barred in (
            ([at.LEFT_VOWEL, at.RIGHT_VOWEL, at.LEFT_VOWEL_2, at.RIGHT_VOWEL_2], kinds == at.CONSONANT),
            ([at.LEFT_CONSONANT, at.RIGHT_CONSONANT], kinds == at.VOWEL),
            ([at.SECOND, at.ONSET], [at.EDGE]),
        ):
            prices[slots] = np.where(classes.members[barred].any(0), np.inf, prices[slots])
        return at.Prices(members, prices, each * LISTED_LENGTH, self.unit * _NEGATION)

    @cached_property
    def _slots(self) -> np.ndarray:
        """A row for each width of rule."""
        prices = np.full((3, at.SLOTS), _FAR)
        prices[:, [at.SECOND, at.LEFT, at.RIGHT]] = _NEXT
        prices[:, [at.LEFT_VOWEL_2, at.RIGHT_VOWEL_2]] = _FARTHEST
        prices[:, [at.ONSET, at.SYLLABLE_TONE]] = _FAR if at.TONE in self.language.kinds else np.inf
        prices[:2, at.SECOND] = prices[0, at.SYLLABLE_TONE] = np.inf
        return self.unit * prices

    def of_slots(self, edit: Edit) -> np.ndarray:
        """What it costs to test each slot; for FIRST, to name each source."""
        prices = self._slots[edit.width].copy()
        prices[at.FIRST] = self.of_source(edit)
        return prices

    def of_source(self, edit: Edit) -> float:
        parallel = len(edit.pairs) > 1 and len({product for _, product in edit.pairs}) > 1
        return self.unit * (_PARALLEL_SOURCE if parallel else _SOURCE)

    def of_change(self, edit: Edit) -> float:
        """Apart from its sources and conditions."""
        distances = self.language.distances
        oddness = min((_DISTANCE * distances.item(a, b) if b >= 0 else _LOSS for a, b in edit.pairs), default=0.0)
        extras = _ADDITION * (edit.prefix != at.NOTHING) + _SECOND_SOUND * (edit.width == 2)
        return self.unit * (_LAW + oddness + extras + _SOURCE) - self.of_source(edit)

    def of_rule(self, rule: Rule) -> float:
        if (price := self._known.get(rule)) is None:
            edit = self.edit(rule)
            sources = len(rule.listed) if rule.listed or not rule.width else 2
            price = self.of_change(edit) + self.of_source(edit) * max(sources, 1)
            for slot, sounds, negated in rule.conditions:
                price += self._slots.item(rule.width, slot)
                price += self.unit * (_SOUND * length_of(sounds) + _NEGATION * negated)
            self._known[rule] = price
        return price

    def edit(self, rule: Rule) -> Edit:
        prefix = at.SECOND_SOUND if rule.swaps else self.language.number(rule.prefix)
        return Edit(rule.width, prefix, self.language.pairs(rule))
