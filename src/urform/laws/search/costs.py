"""What a rule costs. It is worth having only if it puts right more sounds than that."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from urform.laws.model import EDGE, Law
from urform.laws.naturalness import change_costs
from urform.laws.notation import parse_law
from urform.laws.outcomes import outcomes
from urform.laws.processes import favouring, mixture, processes, processes_of
from urform.laws.search import layout as at
from urform.laws.search.classes import LISTED_LENGTH, is_stress, length_of
from urform.laws.search.language import Language
from urform.laws.search.rules import Rule, Style
from urform.sounds import GAP

# A law costs this much; more for a sound that it adds, and for a second sound.
_LAW, _ADDITION, _SECOND_SOUND = 0.1, 1.0, 0.1
# The worth of one unit of log odds: in a change's own cost above the usual, and in what its context adds or takes off.
_ODDNESS, _USUAL_COST, _FAVOUR, _LEAST_CONDITION = 0.1, 2.5, 0.25, 0.25
# A source costs about half as much where all undergo the same change of features.
_SOURCE, _PARALLEL_SOURCE = 0.3, 0.17
# A condition costs this much for each sound's length of its class, and more the farther off it looks.
_SOUND, _NEGATION, _NEXT, _FAR, _FARTHEST, _SKIPPING = 0.5, 0.6, 0.65, 1.05, 2.1, 0.3
# In longer lists more chance patterns turn up, and prices rise with this power of their length.
_SHORT_LIST, _GROWTH = 300, 0.2


class Edit(NamedTuple):
    """A change with no context yet, in a language's own numbers."""

    width: int
    prefix: int
    pairs: tuple[tuple[int, int], ...]  #: each source with its product


class RuleCosts:
    def __init__(self, language: Language, strictness: float = 1.0, rejected: Sequence[Law] = ()) -> None:
        self.language, self.rejected = language, rejected
        self.unit = strictness * max(1.0, len(language.etyma) / _SHORT_LIST) ** _GROWTH
        self.least_condition = self.unit * (_NEXT + 0.6 * _SOUND)
        self._known: dict[Rule, float] = {}
        self._changes: dict[tuple[int, int], tuple[float, tuple[int, ...]]] = {}
        self._prices: dict[tuple[tuple[int, ...], ...], at.Prices] = {}
        self._favours: dict[tuple[tuple[int, ...], ...], np.ndarray] = {}
        self._of_changes: dict[Edit, float] = {}

    @cached_property
    def _costs(self) -> np.ndarray:
        """Between the symbols. The last is no sound."""
        return change_costs([*(token or GAP for token in self.language.tokens), GAP])

    def _change(self, source: int, product: int) -> tuple[float, tuple[int, ...]]:
        """Its oddness where nothing favours it, and its processes."""
        if (source, product) not in self._changes:
            old, new = (self.language.tokens[own] or GAP if own >= 0 else GAP for own in (source, product))
            kinds = processes_of(old, new)
            cost = self._costs.item(source, product) + sum(processes()[kind].everywhere for kind in kinds) / max(
                len(kinds), 1
            )
            is_tone = self.language.kinds[source] == at.TONE
            oddness = 0.0 if old == new or is_tone or source < 0 else _ODDNESS * max(cost - _USUAL_COST, 0)
            self._changes[source, product] = oddness, kinds
        return self._changes[source, product]

    @cached_property
    def _favouring(self) -> np.ndarray:
        """(processes, slots, symbols)."""
        favours = favouring(self.language.tokens)
        favours[:, at.ITSELF], favours[:, at.FIRST] = favours[:, at.FIRST], 0
        return favours

    def _favour(self, edit: Edit) -> np.ndarray:
        """(slots, symbols): what each adds to the price of the edit."""
        key = tuple(self._change(*pair)[1] for pair in edit.pairs) * (edit[:2] == (1, at.NOTHING))
        if key not in self._favours:
            weights, table = sum(map(mixture, key), mixture(())) / max(len(key), 1), self._favouring
            self._favours[key] = (self.unit * _FAVOUR * weights @ table.reshape(len(table), -1)).reshape(
                table.shape[1:]
            )
        return self._favours[key]

    @cached_property
    def _frequencies(self) -> np.ndarray:
        return np.array(self.language.counts, np.float32)[self.language.plain] + 0.5

    @cached_property
    def _plain_prices(self) -> tuple[at.Prices, np.ndarray]:
        """With no regard to the change; and (2, symbols, classes) the shares of each class and of its complement."""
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
        prices[at.ITSELF, [not is_stress(sounds) for sounds in classes.sounds]] = np.inf
        prices[at.SYLLABLE_END, [sounds.literal != EDGE for sounds in classes.sounds]] = np.inf
        negated = prices + self.unit * _NEGATION
        negated[at.ITSELF], negated[at.SYLLABLE_END] = np.inf, prices[at.SYLLABLE_END] + self.unit * _SKIPPING
        shares = np.stack([members, 1 - members]) * self._frequencies[:, None]
        return at.Prices(members, np.stack([prices, negated]), each * LISTED_LENGTH), shares / shares.sum(
            1, keepdims=True
        ).clip(1e-9)

    def of_classes(self, edit: Edit) -> at.Prices:
        key = tuple(sorted({self._change(*pair)[1] for pair in edit.pairs})) * (edit[:2] == (1, at.NOTHING))
        if key not in self._prices:
            (prices, shares), least = self._plain_prices, self.unit * _LEAST_CONDITION - self._slots[1][:, None]
            self._prices[key] = prices._replace(classes=np.maximum(prices.classes + self._favour(edit) @ shares, least))
        return self._prices[key]

    @cached_property
    def _slots(self) -> np.ndarray:
        """A row for each width of rule."""
        prices, tonal = np.full((3, at.SLOTS), _FAR), at.TONE in self.language.kinds
        prices[:, [at.SECOND, at.LEFT, at.RIGHT]] = _NEXT
        prices[:, [at.LEFT_VOWEL_2, at.RIGHT_VOWEL_2]] = _FARTHEST
        prices[:, [at.ONSET, at.SYLLABLE_TONE]] = _FAR if tonal else np.inf
        prices[:, at.ITSELF] = _NEXT if self.language.has_stress else np.inf
        prices[:, at.SYLLABLE_END] = np.inf if tonal else _NEXT
        prices[:2, at.SECOND] = prices[0, [at.SYLLABLE_TONE, at.ITSELF, at.SYLLABLE_END]] = np.inf
        return self.unit * prices

    def oddness(self, edit: Edit) -> float:
        """Of its least natural change."""
        return max((self._change(*pair)[0] for pair in edit.pairs), default=0.0)

    def of_slots(self, edit: Edit) -> np.ndarray:
        """What it costs to test each slot; for FIRST, to name each source."""
        prices = self._slots[edit.width].copy()
        prices[at.FIRST] = self.of_source(edit)
        return prices

    def of_source(self, edit: Edit) -> float:
        parallel = len(edit.pairs) > 1 and len({product for _, product in edit.pairs}) > 1
        return self.unit * (_PARALLEL_SOURCE if parallel else _SOURCE)

    def of_change(self, edit: Edit) -> float:
        """Apart from its sources and conditions, and for the most natural of its changes."""
        if (price := self._of_changes.get(edit)) is None:
            oddness = min([self._change(*pair)[0] for pair in edit.pairs], default=0.0)
            extras = _ADDITION * (edit.prefix != at.NOTHING) + _SECOND_SOUND * (edit.width == 2)
            price = self._of_changes[edit] = self.unit * (_LAW + oddness + extras + _SOURCE) - self.of_source(edit)
        return price

    def of_rule(self, rule: Rule) -> float:
        if (price := self._known.get(rule)) is None:
            edit, language = self.edit(rule), self.language
            sources = len(rule.listed) if rule.listed or not rule.width else 2
            price = self.of_change(edit) + self.of_source(edit) * max(sources, 1)
            oddness = [self._change(*pair)[0] for pair in edit.pairs if rule.listed] or [0.0]
            price += self.unit * (_SKIPPING * len(rule.skipped) + sum(oddness) - len(oddness) * min(oddness))
            favour = self._favour(edit)
            for slot, sounds, negated in rule.conditions:
                weights = self._frequencies * (language.mask(sounds) != negated)
                own = min(self._slots.item(rule.width, slot), self.unit * _FARTHEST)
                own += self.unit * (
                    _SOUND * length_of(sounds) + negated * (_SKIPPING if slot == at.SYLLABLE_END else _NEGATION)
                )
                price += max(
                    own + float(favour[slot] @ weights) / max(float(weights.sum()), 1e-9), self.unit * _LEAST_CONDITION
                )
            self._known[rule] = price
        return price

    def is_rejected(self, rule: Rule) -> bool:
        """Whether the linguist struck out a law that makes one of its changes, under whatever condition."""
        if not self.rejected:
            return False
        own = outcomes(parse_law(rule.text(Style())), self.language.tokens[at.FOREIGN + 1 :])
        return any(own & outcomes(law, self.language.tokens[at.FOREIGN + 1 :]) for law in self.rejected)

    def edit(self, rule: Rule) -> Edit:
        prefix = at.SECOND_SOUND if rule.swaps else self.language.number(rule.prefix)
        return Edit(rule.width, prefix, self.language.pairs(rule))
