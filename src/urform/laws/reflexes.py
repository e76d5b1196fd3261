"""Pairing each daughter's words with their etyma."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from urform.core.errors import InputError, Place
from urform.core.morphemes import by_morpheme, morphemes_of
from urform.core.sequences import groups_of
from urform.core.wordlist import Wordlist
from urform.laws.engine import Word
from urform.laws.model import identity
from urform.sounds import BOUNDARIES, sound_class

LONGEST_WORD = 200


class Reflex(NamedTuple):
    etymon: int  #: its row in `Family.etyma`
    row: int  #: in `Family.words`
    inherited: Word  #: the run of its morphemes that continues the etymon


@dataclass(frozen=True, eq=False)
class Family:
    """An ancestor's words beside its daughters'. Words that share a `COGID` above 0 are etymon and reflex."""

    ancestor: str
    etyma: Wordlist
    words: Wordlist

    @classmethod
    def of(cls, words: Wordlist, ancestor: str | Wordlist) -> "Family":
        words = by_morpheme(words)
        if isinstance(ancestor, Wordlist):
            family = cls(ancestor.doculects[0] if len(ancestor) else "Proto", ancestor, words)
        else:
            given = words.rows_of(ancestor)
            family = cls(ancestor, words.take(given), words.take(~given))
        for part in (family.etyma, family.words):
            longest = max(part["TOKENS"], key=len, default="")
            if longest.count(" ") >= LONGEST_WORD:
                cause = f"The word {longest[:30]}… has more than {LONGEST_WORD} segments."
                raise InputError(cause, "Laws apply to words: put one in each row.", Place(words.source))
        return family

    @cached_property
    def forms(self) -> list[Word]:
        """The etyma's segments."""
        return [tuple(tokens.split()) for tokens in self.etyma["TOKENS"]]

    @cached_property
    def sets(self) -> dict[int, np.ndarray]:
        return self.words.cognate_sets()

    @cached_property
    def _etyma_of(self) -> dict[int, list[int]]:
        return {cogid: rows.tolist() for cogid, rows in self.etyma.cognate_sets().items()}

    @cached_property
    def _rows_of(self) -> dict[str, np.ndarray]:
        return dict(zip(self.words.doculects, groups_of(self.words.doculect_index), strict=True))

    def reflexes(self, doculect: str) -> list[Reflex]:
        """The language's words that have an etymon. Of several etyma in one set, each takes the closest."""
        rows, found = self._rows_of.get(doculect, np.zeros(0, int)), []
        for row, cogid in zip(rows.tolist(), self.words.cogids[rows].tolist(), strict=True):
            tokens = self.words["TOKENS"][row]
            if options := [Reflex(e, row, _inherited(tokens, self.forms[e])) for e in self._etyma_of.get(cogid, ())]:
                found.append(self._closest(options) if len(options) > 1 else options[0])
        return found

    def _closest(self, options: list[Reflex]) -> Reflex:
        return min(options, key=lambda reflex: _remoteness(self.forms[reflex.etymon], reflex.inherited))


@lru_cache(maxsize=65536)
def compared(word: Word) -> Word:
    """A word as it is compared with another: its sounds, however they are spelled, and no boundaries."""
    return tuple(identity(token) for token in word if token not in BOUNDARIES)


def tidied(word: Sequence[str]) -> Word:
    """Without the boundaries that the loss of a whole morpheme leaves over."""
    if BOUNDARIES.isdisjoint(word):
        return tuple(word)
    kept = [
        token for at, token in enumerate(word) if token not in BOUNDARIES or (at and word[at - 1] not in BOUNDARIES)
    ]
    return tuple(kept[:-1] if kept and kept[-1] in BOUNDARIES else kept)


def _remoteness(etymon: Word, word: Word) -> int:
    """Edits of sounds and of their broad classes together, so that a likely change counts half."""
    sounds = compared(etymon), compared(word)
    return Levenshtein.distance(*sounds) + Levenshtein.distance(*([sound_class(s, "dolgo") for s in w] for w in sounds))


def _inherited(tokens: str, etymon: Word) -> Word:
    """Affixes and other morphemes that a daughter added are no business of sound laws."""
    word = tuple(tokens.split())
    if len(morphemes_of(tokens)) == 1:
        return word
    cuts = [-1, *(at for at, token in enumerate(word) if token in BOUNDARIES), len(word)]
    most = 2 + sum(token in BOUNDARIES for token in etymon)
    runs = [word[start + 1 : stop] for at, start in enumerate(cuts) for stop in cuts[at + 1 : at + 1 + most]]
    return min([word, *runs], key=lambda run: _remoteness(etymon, run))
