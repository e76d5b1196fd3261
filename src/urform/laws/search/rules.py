"""A rule as the search sees it, whatever the language, and how it is written in the notation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from urform.laws.features import with_features
from urform.laws.model import EDGE, Sounds, identity
from urform.laws.naturalness import is_epenthetic, is_plausible
from urform.laws.parser import BUILT_IN_CLASSES
from urform.laws.scanner import written
from urform.laws.search import layout as at
from urform.sounds.features import Features

_CONTEXTS = {
    at.LEFT: "{X}", at.LEFT_2: "{X} []", at.LEFT_VOWEL: "{X} {C}*", at.LEFT_CONSONANT: "{X} {V}*",
    at.LEFT_VOWEL_2: "{X} {C}* {V} {C}*", at.ONSET: "# {X} …",
    at.RIGHT: "{X}", at.RIGHT_2: "[] {X}", at.RIGHT_VOWEL: "{C}* {X}", at.RIGHT_CONSONANT: "{V}* {X}",
    at.RIGHT_VOWEL_2: "{C}* {V} {C}* {X}", at.SYLLABLE_TONE: "… {X}", at.SYLLABLE_END: ".",
}  # fmt: skip


class Style(NamedTuple):
    """What the wording of a law depends on."""

    polysyllabic: bool = False  #: whether a tone can stand inside a word
    redefined: frozenset[str] = frozenset()  #: the built-in classes to which the user gave another sense


class Condition(NamedTuple):
    slot: int
    sounds: Sounds
    negated: bool = False


@dataclass(frozen=True, eq=False)
class Rule:
    """Replaces `width` sounds, the first of which is among `sources`, by `prefix` and that source's product."""

    width: int
    sources: Sounds
    products: tuple[str, ...] = ()  #: one for all sources or one for each; the empty text is no sound
    shift: Features = ()  #: what changes in each source, if there are no products
    prefix: str = ""
    swaps: bool = False  #: whether the prefix is the second sound
    conditions: tuple[Condition, ...] = ()

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._hash == other._hash and self._fields == other._fields

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Rule, self._fields  # a hash holds in one process only

    @cached_property
    def _fields(self) -> tuple[object, ...]:
        return self.width, self.sources, self.products, self.shift, self.prefix, self.swaps, self.conditions

    @cached_property
    def _hash(self) -> int:
        return hash(self._fields)

    @cached_property
    def listed(self) -> tuple[str, ...]:
        """The sources, unless they are a natural class."""
        sounds = tuple(member for member in self.sources.members if isinstance(member, str))
        return sounds if len(sounds) == len(self.sources.members) else ()

    @property
    def skipped(self) -> list[int]:
        """The slots that it looks past and says nothing of."""
        slots = {condition.slot for condition in self.conditions}
        return [slot - 2 for slot in (at.LEFT_2, at.RIGHT_2) if slot in slots and slot - 2 not in slots]

    @property
    def affix(self) -> str:
        """`ending` or `prefix`, if it makes a change at the word's edge that no sound change would."""
        for name, slot in (("ending", at.RIGHT), ("prefix", at.LEFT)):
            if Condition(slot, Sounds((EDGE,))) in self.conditions and not self.swaps:
                if self.prefix and not is_epenthetic(self.prefix, slot == at.LEFT):
                    return name
                second = [c.sounds.literal for c in self.conditions if c.slot == at.SECOND]
                pairs = [(source, self.product(source)) for source in self.listed if self.product(source)]
                if pairs and not any(
                    is_plausible(old, new) for source, new in pairs for old in [source, *second] if old
                ):
                    return name
        return ""

    def product(self, source: str) -> str:
        if len(self.products) > 1:
            return self.products[[identity(token) for token in self.listed].index(identity(source))]
        return self.products[0] if self.products else with_features(source, self.shift)

    def restricted(self, pairs: Sequence[tuple[str, str]]) -> "Rule":
        """The rule for just these sources, each with its product."""
        sources, products = tuple(source for source, _ in pairs), tuple(product for _, product in pairs)
        products = products if len(set(products)) > 1 else products[:1] or ("",)
        return Rule(self.width, Sounds(sources), products, (), self.prefix, self.swaps, self.conditions)

    def text(self, style: Style) -> str:
        parts = [self.sources, *(c.sounds for c in self.conditions if c.slot == at.SECOND)][: self.width]
        target = [_text(sounds, style) for sounds in parts]
        for own in (c for c in self.conditions if c.slot == at.ITSELF):
            target[0] = _with_stress(target[0], dict(own.sounds.features)["stressed"] != own.negated)
        if self.swaps:
            target = [
                text + index * (not s.literal or "[" in text)
                for s, text, index in zip(parts, target, "₁₂", strict=True)
            ]
        replacement = target[::-1] if self.swaps else [_written(self.prefix), self._product_text()]
        sides, around = (" ".join(target) or "∅", " ".join(replacement).strip() or "∅"), self._around()
        shape = {"ending": "-{} > -{}", "prefix": "{}- > {}-", "": "{} > {}"}[self.affix]
        text = shape.format(*sides)
        if contexts := _contexts([c for c in around if not c.negated], style):
            text += " / " + " and ".join(contexts)
        if exceptions := [_contexts([condition], style)[0] for condition in around if condition.negated]:
            text += " except " + ", ".join(exceptions)
        return text

    def _around(self) -> list[Condition]:
        """The conditions that its target does not state."""
        edge = {"ending": at.RIGHT, "prefix": at.LEFT}.get(self.affix)
        return [c for c in self.conditions if c.slot not in (at.SECOND, at.ITSELF, edge)]

    def _product_text(self) -> str:
        if not self.listed:
            return _written(self.products[0]) if self.products else _features_text(self.shift)
        products = [_written(self.product(source)) for source in self.listed]
        return products[0] if len(set(products)) == 1 else "{" + " ".join(products) + "}"


def _with_stress(text: str, stressed: bool) -> str:
    feature = _features_text((("stressed", stressed),))
    return f"{text[:-1]} {feature[1:]}" if text.endswith("]") else text + feature


def _written(token: str) -> str:
    return token if token in ("", EDGE) else written(token)


def _features_text(features: Features) -> str:
    return "[" + " ".join(("+" if wanted else "-") + name for name, wanted in features) + "]"


def _text(sounds: Sounds | str, style: Style) -> str:
    if isinstance(sounds, str):
        return _written(sounds)
    if not sounds.members:
        return sounds.name if sounds.name and sounds.name not in style.redefined else _features_text(sounds.features)
    members = " ".join(_text(member, style) for member in sounds.members)
    if sounds.features:
        return (members if members.isalpha() else "{" + members + "}") + _features_text(sounds.features)
    return members if len(sounds.members) == 1 else "{" + members + "}"


def context_text(conditions: Sequence[Condition], style: Style) -> str:
    """What a sound must itself be stands in its place, as in `[+stressed] / _ C V`."""
    own = [_text(c.sounds, style) for c in conditions if c.slot == at.FIRST]
    return " and ".join([*own, *_contexts([c for c in conditions if c.slot != at.FIRST], style)])


def _contexts(conditions: Sequence[Condition], style: Style) -> list[str]:
    """As few contexts as can hold the conditions."""
    texts: list[tuple[int, str]] = [(c.slot, _text(c.sounds, style)) for c in sorted(conditions, key=lambda c: c.slot)]
    kinds = {name: _text(BUILT_IN_CLASSES[name], style) for name in "CV"}
    sides: tuple[list[str], list[str]] = [], []
    for slot, text in texts:
        pattern, side = _CONTEXTS[slot], sides[slot % 2]
        if slot == at.ONSET and style.polysyllabic:
            pattern = "{{# [tone]}} {X} …"
        nearer = next((text for other, text in texts if other == slot - 2), "")
        if "[]" in pattern and nearer and EDGE not in nearer:
            pattern, side[0] = "", pattern.format(X=text).replace("[]", nearer)
        side += [pattern.format(X=text, **kinds)] if pattern else []
    return [f"{left} _ {right}".strip() for left, right in zip_longest(*sides, fillvalue="")]
