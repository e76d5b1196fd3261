"""One language's etyma and reflexes in numeric form, with what its rules cost and what they achieve."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from urform.laws.engine import Alphabet, Word
from urform.laws.model import EDGE, Sounds, identity
from urform.laws.search import layout as at
from urform.laws.search.classes import distinct_classes
from urform.laws.search.rules import Rule
from urform.sounds import BOUNDARIES, MORPHEME_BOUNDARY, feature_distances, sound

T = dict(
    law=0.7,
    source=0.35,
    sound=0.6,
    near=0.3,
    far=0.9,
    farther=1.3,
    neg=0.4,
    sub0=0.8,
    sub1=0.25,
    common=0.5,
    spread=2,
    against=1.1,
    rival=0.5,
    per=0.5,
    rounds=8,
    minb=1.2,
    kin=3,
    big=0.5,
    bign=300,
    dist=0.0,
    ins=0.5,
    wide=0.4,
    merge=0.5,
    noise=0.0,
) | json.loads(os.environ.get("T", "{}"))

_KINDS = {"consonant": at.CONSONANT, "vowel": at.VOWEL, "tone": at.TONE}
_ROOM_TO_GROW = 12


class Language:
    def __init__(self, etyma: Sequence[Word], reflexes: Sequence[Word], strictness: float = 1.0) -> None:
        etyma = [tuple(token for token in word if token != MORPHEME_BOUNDARY) for word in etyma]
        reflexes = [tuple(token for token in word if token not in BOUNDARIES) for word in reflexes]
        self.alphabet, self.numbers = Alphabet(), {EDGE: at.EDGE}
        for placeholder in ("\0", "\1"):
            self.alphabet.number(placeholder)
        tokens = [token for words in (reflexes, etyma) for token, _ in Counter(chain(*words)).most_common()]
        for token in tokens:  # a sound is spelled as the language most often spells it
            if identity(token) not in self.numbers:
                self.numbers[identity(token)] = self.alphabet.number(token)
        for filler in range(len(self.tokens), at.FIELDS):
            self.alphabet.number("\1" * filler)
        room = max(map(len, (*etyma, *reflexes)), default=0) + _ROOM_TO_GROW
        number = {token: self.numbers[identity(token)] for token in tokens}
        self.etyma, attested = (_rows(words, number, room) for words in (etyma, reflexes))
        kinds = np.array([_KINDS.get(sound(token).kind, at.OTHER) for token in self.tokens])
        self.targets = at.Targets(attested, kinds, *_edit_costs(self.tokens, kinds))
        self.unit = strictness * max(1.0, len(etyma) / T["bign"]) ** T["big"]
        self._arrays: dict[Rule, np.ndarray] = {}

    @property
    def tokens(self) -> list[str]:
        return self.alphabet.tokens

    def number(self, token: str) -> int:
        return self.numbers.get(identity(token), at.FOREIGN) if token else at.NOTHING

    def mask(self, sounds: Sounds) -> np.ndarray:
        if not sounds.features and all(isinstance(member, str) for member in sounds.members):
            mask = np.zeros(len(self.tokens), bool)
            mask[[self.number(str(member)) for member in sounds.members]] = True
            mask[at.FOREIGN] = False
            return mask
        return self.alphabet.mask(sounds)

    @cached_property
    def classes(self) -> tuple[list[Sounds], np.ndarray, np.ndarray]:
        """The natural classes and the single sounds; their lengths; and their members (symbols, classes)."""
        named, lengths, members = distinct_classes(self.tokens)
        singles = np.eye(len(self.tokens), dtype=bool)[:, at.FOREIGN + 1 :]
        named += [Sounds((token,)) for token in self.tokens[at.FOREIGN + 1 :]]
        return named, np.append(lengths, np.ones(singles.shape[1])), np.hstack([members, singles])

    def blank(self, width: int, prefix: int) -> np.ndarray:
        """The array of a rule with no sources and no conditions."""
        array = np.full((at.ROWS, len(self.tokens)), at.UNTOUCHED, np.int64)
        array[at.HEAD, : at.TESTED] = width, prefix, -1
        return array

    def array(self, rule: Rule) -> np.ndarray:
        if (array := self._arrays.get(rule)) is None:
            array = self._arrays[rule] = self.blank(
                rule.width, at.SECOND_SOUND if rule.swaps else self.number(rule.prefix)
            )
            sources = np.flatnonzero(self.mask(rule.sources)).tolist() if rule.width else []
            for source in sources:
                array[at.BECOMES, source] = self.number(rule.product(self.tokens[source]))
            if rule.width:
                array[at.HEAD, at.SOURCE_BITS] = np.bitwise_or.reduce(1 << (np.array(sources, np.int64) & 63))
            for index, (slot, sounds, negated) in enumerate(rule.conditions):
                array[at.HEAD, at.TESTED + index], array[at.CONDITIONS + index] = slot, self.mask(sounds) != negated
        return array

    def arrays(self, rules: Sequence[Rule]) -> np.ndarray:
        return np.array([self.array(rule) for rule in rules], np.int64).reshape(-1, at.ROWS, len(self.tokens))

    def run(
        self, words: np.ndarray, rules: np.ndarray, *, measured: bool, targets=None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The words after the rules and, if `measured`, how far each is from its reflex."""
        from urform.laws.search.rewrite_kernels import rewritten

        out, losses = np.zeros_like(words), np.empty(len(words) * measured)
        rewritten(words, rules, targets or self.targets, out, losses)
        return out, losses

    def loss(self, rules: Sequence[Rule]) -> float:
        return float(self.run(self.etyma, self.arrays(rules), measured=True)[1].sum())


def _rows(words: Sequence[Word], number: dict[str, int], room: int) -> np.ndarray:
    rows = np.zeros((len(words), room), np.int32)
    lengths = np.array(list(map(len, words)), np.int32)
    rows[:, 0] = lengths + 2
    rows[:, 2:][np.arange(room - 2) < lengths[:, None]] = [number[token] for word in words for token in word]
    return rows


def _edit_costs(tokens: Sequence[str], kinds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """About 1 for each wrong sound, and a little less for a near miss."""
    substitution = T["sub0"] + T["sub1"] * feature_distances(tokens)
    is_tone = kinds == at.TONE
    substitution[is_tone[:, None] != is_tone] = substitution[at.EDGE] = np.inf
    np.fill_diagonal(substitution, 0.0)
    return substitution, (np.arange(len(tokens)) != at.EDGE).astype(float)
