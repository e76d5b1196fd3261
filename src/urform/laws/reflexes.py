"""Pairing each daughter's words with their etyma."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from urform.core.errors import InputError, Place
from urform.core.morphemes import by_morpheme
from urform.core.sequences import groups_of
from urform.core.wordlist import Wordlist
from urform.laws.engine import Word, apply_laws
from urform.laws.model import Law, identity
from urform.laws.notation import parse_law
from urform.laws.prosody import STRESS_LAWS, marked_words
from urform.sounds import BOUNDARIES, sound_class
from urform.sounds.prosody import BREAK, STRESS, stress_of, unstressed

LONGEST_WORD = 200
_MOST_MORPHEMES = 6


class Reflex(NamedTuple):
    etymon: int  #: its row in `Family.etyma`
    row: int  #: in `Family.words`
    source: Word  #: the run of the etymon's morphemes that the word continues
    inherited: Word  #: the run of the word's morphemes that continues them
    irregular: str = ""  #: the linguist's note, if the word is analogical or sporadic


@dataclass(frozen=True, eq=False)
class Family:
    """An ancestor's words beside its daughters'. Words that share a `COGID` above 0 are etymon and reflex."""

    ancestor: str
    etyma: Wordlist
    words: Wordlist
    _reflexes: dict[str, list[Reflex]] = field(default_factory=dict, repr=False)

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
        """The etyma's segments, with their stress and typed syllable breaks. The list's rule stresses the others."""
        return apply_laws(self.stress_rule, marked_words(self.etyma)) if self.stress_rule else marked_words(self.etyma)

    @cached_property
    def stress_rule(self) -> list[Law]:
        return [parse_law(text) for text in STRESS_LAWS.get(self.words.settings.get("stress", ""), ())]

    @cached_property
    def shows_stress(self) -> bool:
        """Whether the etyma's `TOKENS` have stress marks. Only then do derived ones."""
        return any(map(stress_of, self.etyma.tokens.symbols))

    def marks_stress(self, doculect: str) -> bool:
        """Whether the language's stress can be compared with the derived one."""
        cells = [self.words["TOKENS"][reflex.row] for reflex in self.reflexes(doculect)]
        return self.shows_stress and (not cells or 3 * sum(STRESS in cell for cell in cells) > len(cells))

    @cached_property
    def _spoken(self) -> list[Word]:
        return marked_words(self.words)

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
        if doculect not in self._reflexes:
            self._reflexes[doculect] = self._paired(doculect)
        return self._reflexes[doculect]

    def _paired(self, doculect: str) -> list[Reflex]:
        rows, found = self._rows_of.get(doculect, np.zeros(0, int)), []
        notes = self.words.get("IRREGULAR")
        for row, cogid in zip(rows.tolist(), self.words.cogids[rows].tolist(), strict=True):
            etyma = self._etyma_of.get(cogid, ())
            if options := [Reflex(e, row, *_common_parts(self.forms[e], self._spoken[row]), notes[row]) for e in etyma]:
                found.append(self._closest(options) if len(options) > 1 else options[0])
        return found

    def _closest(self, options: list[Reflex]) -> Reflex:
        return max(options, key=lambda reflex: _likeness(reflex.source, reflex.inherited))


@lru_cache(maxsize=65536)
def compared(word: Word) -> Word:
    """A word as it is compared with another: its sounds, however they are spelled, with no stress or boundaries."""
    return tuple(identity(unstressed(token)) for token in word if token not in BOUNDARIES and token != BREAK)


@lru_cache(maxsize=65536)
def tidied(word: Word) -> Word:
    """Without the boundaries that the loss of a whole morpheme leaves over, and without syllable breaks."""
    word = tuple(token for token in word if token != BREAK) if BREAK in word else word
    if BOUNDARIES.isdisjoint(word):
        return word
    kept = [
        token for at, token in enumerate(word) if token not in BOUNDARIES or (at and word[at - 1] not in BOUNDARIES)
    ]
    return tuple(kept[:-1] if kept and kept[-1] in BOUNDARIES else kept)


@lru_cache(maxsize=65536)
def _broad_classes(word: Word) -> Word:
    return tuple(sound_class(token, "dolgo") for token in compared(word))


def _likeness(etymon: Word, word: Word) -> float:
    """Sounds that agree, less some for those that do not. A change within a broad class counts half."""
    sounds = compared(etymon), compared(word)
    edits = Levenshtein.distance(*sounds) + Levenshtein.distance(_broad_classes(etymon), _broad_classes(word))
    return max(map(len, sounds)) + 0.1 * min(map(len, sounds)) - 0.8 * edits


@lru_cache(maxsize=65536)
def _common_parts(etymon: Word, word: Word) -> tuple[Word, Word]:
    """Morphemes that a daughter added or dropped are no business of sound laws."""
    if BOUNDARIES.isdisjoint(etymon + word):
        return etymon, word
    return max(product(_morpheme_runs(etymon), _morpheme_runs(word)), key=lambda pair: _likeness(*pair))


def _morpheme_runs(word: Word) -> list[Word]:
    """The whole word and, unless it is a long phrase, each run of its morphemes."""
    cuts = [-1, *(at for at, token in enumerate(word) if token in BOUNDARIES), len(word)]
    runs = [word[start + 1 : stop] for start, stop in combinations(cuts, 2)] if len(cuts) <= _MOST_MORPHEMES + 1 else []
    return list(dict.fromkeys([word, *filter(compared, runs)]))
