"""One language's etyma and reflexes in numeric form."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from urform.laws.engine import Word
from urform.laws.model import EDGE, Sounds, identity
from urform.laws.search import layout as at
from urform.laws.search.classes import Classes, distinct_classes, in_class
from urform.laws.search.rules import Rule
from urform.sounds import BOUNDARIES, MORPHEME_BOUNDARY, feature_distances, sound
from urform.sounds.prosody import BREAK, STRESS, closes_cluster, is_nucleus, opens_cluster, stress_of, unstressed

_KINDS = {"consonant": at.CONSONANT, "vowel": at.VOWEL, "tone": at.TONE}
_ROOM_TO_GROW = 12
# A wrong sound costs about 1, and a near miss a little less.
_NEAREST_MISS, _FOR_DISTANCE = 0.85, 0.2


class Language:
    def __init__(self, etyma: Sequence[Word], reflexes: Sequence[Word]) -> None:
        etyma = [tuple(token for token in word if token not in (MORPHEME_BOUNDARY, BREAK)) for word in etyma]
        reflexes = [
            tuple(unstressed(token) for token in word if token not in (*BOUNDARIES, BREAK)) for word in reflexes
        ]
        self.tokens, self._numbers = [EDGE, "", ""], {EDGE: at.EDGE, BREAK: at.EDGE}
        commonest_first = [token for words in (reflexes, etyma) for token, _ in Counter(chain(*words)).most_common()]
        self.has_stress = any(map(stress_of, commonest_first))
        plain = [unstressed(token) for token in commonest_first]
        twins = [STRESS + token for token in plain if self.has_stress and is_nucleus(token)]
        for token in (*plain, *twins):  # so that a sound is spelled as the language most often spells it
            if self._numbers.setdefault(identity(token), len(self.tokens)) == len(self.tokens):
                self.tokens.append(token)
        self.tokens += [""] * (at.FIELDS - len(self.tokens))
        room = max(map(len, (*etyma, *reflexes)), default=0) + _ROOM_TO_GROW
        number = {token: self.number(STRESS * bool(stress_of(token)) + unstressed(token)) for token in commonest_first}
        self.etyma, attested = (_rows(words, number, room) for words in (etyma, reflexes))
        self.kinds = np.array([_KINDS.get(sound(token).kind, at.OTHER) for token in self.tokens])
        self.plain = np.array([self.number(unstressed(t)) if stress_of(t) else n for n, t in enumerate(self.tokens)])
        self.stressed = np.arange(len(self.tokens))
        marked = np.flatnonzero(self.plain != self.stressed)
        self.stressed[self.plain[marked]] = marked
        substitution, gap = _edit_costs(feature_distances(self.tokens), self.kinds)
        described = np.array([self.kinds, list(map(_syllable_bits, self.tokens)), self.plain])
        self.targets = at.Targets(attested, described, substitution[self.plain], gap)
        self._arrays: dict[Rule, np.ndarray] = {}
        self._pairs: dict[Rule, tuple[tuple[int, int], ...]] = {}
        self._masks: dict[Sounds, np.ndarray] = {}

    def number(self, token: str) -> int:
        return self._numbers.get(identity(token), at.FOREIGN) if token else at.NOTHING

    def mask(self, sounds: Sounds) -> np.ndarray:
        if (mask := self._masks.get(sounds)) is None:
            if sounds.features or not all(isinstance(member, str) for member in sounds.members):
                mask = in_class(self.classes, sounds)
            else:
                mask = np.zeros(len(self.tokens), bool)
                mask[[self.number(str(member)) for member in sounds.members]] = True
                mask[at.FOREIGN] = False
                mask |= mask[self.plain]
            self._masks[sounds] = mask
        return mask

    @cached_property
    def classes(self) -> Classes:
        return distinct_classes(self.tokens)

    @cached_property
    def counts(self) -> list[int]:
        """How often each symbol stands in the etyma."""
        return np.bincount(self.plain[self.etyma[:, 1:].ravel()], minlength=len(self.tokens)).tolist()

    def unconditioned(self, width: int, prefix: int, pairs: Sequence[tuple[int, int]]) -> np.ndarray:
        """The array of a rule with no conditions. A stressed source gives a stressed product."""
        array = np.full((at.ROWS, len(self.tokens)), at.UNTOUCHED, np.int64)
        array[at.HEAD, : at.TESTED] = width, prefix
        for source, product in pairs if width else ():
            array[at.BECOMES, self.stressed[source]] = self.stressed[product] if product >= 0 else product
            array[at.BECOMES, source] = product
        return array

    def pairs(self, rule: Rule) -> tuple[tuple[int, int], ...]:
        """Each of the language's sounds that the rule changes, with its product."""
        if not rule.width:
            return ((at.NOTHING, at.NOTHING),)
        if (pairs := self._pairs.get(rule)) is None:
            sources = sorted(set(self.plain[self.mask(rule.sources)].tolist()))
            pairs = self._pairs[rule] = tuple((a, self.number(rule.product(self.tokens[a]))) for a in sources)
        return pairs

    def array(self, rule: Rule) -> np.ndarray:
        if (array := self._arrays.get(rule)) is None:
            prefix = at.SECOND_SOUND if rule.swaps else self.number(rule.prefix)
            array = self.unconditioned(rule.width, prefix, self.pairs(rule))
            for index, (slot, sounds, negated) in enumerate(rule.conditions):
                array[at.HEAD, at.TESTED + index], array[at.CONDITIONS + index] = slot, self.mask(sounds) != negated
            self._arrays[rule] = array
        return array

    def arrays(self, rules: Sequence[Rule]) -> np.ndarray:
        return np.array([self.array(rule) for rule in rules], np.int64).reshape(-1, at.ROWS, len(self.tokens))

    def forget_rules(self) -> None:
        """Free the arrays of all the rules tried so far."""
        self._arrays.clear()
        self._pairs.clear()
        self._masks.clear()


def _syllable_bits(token: str) -> int:
    tests = (at.NUCLEUS, is_nucleus), (at.OPENS_CLUSTER, opens_cluster), (at.CLOSES_CLUSTER, closes_cluster)
    return sum(bit for bit, test in tests if token and test(token))


def _rows(words: Sequence[Word], number: dict[str, int], room: int) -> np.ndarray:
    rows = np.zeros((len(words), room), np.int32)
    lengths = np.array(list(map(len, words)), np.int32)
    rows[:, 0] = lengths + 2
    rows[:, 2:][np.arange(room - 2) < lengths[:, None]] = [number[token] for word in words for token in word]
    return rows


def _edit_costs(distances: np.ndarray, kinds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    substitution, is_tone = _NEAREST_MISS + _FOR_DISTANCE * distances, kinds == at.TONE
    substitution[is_tone[:, None] != is_tone] = substitution[at.EDGE] = np.inf
    np.fill_diagonal(substitution, 0.0)
    return substitution, (np.arange(len(kinds)) != at.EDGE).astype(float)
