"""A spelling read at face value: ⟨hu-ut-ta⟩ is h u tː a, with each sign's share of those letters."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from urform.laws import Law, apply_laws
from urform.laws.engine import Word
from urform.sounds import segment, sound
from urform.texts.ot.sites import Edit, edited

_DETERMINATIVE = re.compile(r"\{[^{}]*\}|\^\w+[.^]|[ᵈᵐᶠʰ](?=\w)")
_EDITORIAL = re.compile(r"[\[\]⸢⸣⌈⌉˹˺<>⟨⟩()#?!*]")
_SIGN_BREAK = re.compile(r"[-‐‑–.\s]+")
_SIGN_INDEX = re.compile(r"[0-9₀-₉ₓ]+$|(?<=[aeiu])[\u0300\u0301]")


@dataclass(frozen=True)
class Reading:
    signs: tuple[str, ...]
    letters: Word
    spans: tuple[tuple[int, int], ...]  #: each sign's letters; neighbours share a repeated vowel, or a geminate
    syllabic: bool
    fault: str = ""  #: why it cannot be read as sounds

    def respelled(self, edit: Edit) -> str:
        """The spelling after a change to its letters, with new signs only where the change touches it."""
        if not self.syllabic:
            return "".join(_undoubled(edited(self.letters, [edit])))
        reach = edit.start == edit.stop  # a new letter joins the signs on both its sides
        touched = [i for i, (a, b) in enumerate(self.spans) if a < edit.stop + reach and b > edit.start - reach]
        first, last = touched[0], touched[-1]
        start, stop = self.spans[first][0], self.spans[last][1]
        letters = _undoubled((*self.letters[start : edit.start], *edit.made, *self.letters[edit.stop : stop]))
        if first and self.spans[first - 1][1] > start and not _is_vowel(self.letters[start]):
            letters = letters[1:]  # half of this geminate stays with the sign before
        if last + 1 < len(self.spans) and self.spans[last + 1][0] < stop and not _is_vowel(self.letters[stop - 1]):
            letters = letters[:-1]
        if start and _is_vowel(self.letters[start - 1]) and not any(map(_is_vowel, letters[:2])):
            start, letters = start - 1, [self.letters[start - 1], *letters]  # a new coda repeats the vowel before it
        signs = _syllable_signs(letters)
        if first and signs and self.spans[first - 1][1] > start and signs[0] == self.letters[start]:
            signs = signs[1:]
        return "-".join([*self.signs[:first], *signs, *self.signs[last + 1 :]]) or "∅"


def read_signs(spellings: Sequence[str], values: Sequence[Law] = ()) -> list[Reading]:
    """Each spelling without its determinatives and sign indices. `values` rewrite the letters of each sign."""
    plain = [_EDITORIAL.sub("", _DETERMINATIVE.sub("", spelling)) for spelling in spellings]
    cut = [tuple(filter(None, _SIGN_BREAK.split(text))) for text in plain]
    syllabic = any(len(signs) > 1 for signs in cut)
    marks_logograms = syllabic and any(sign.islower() for signs in cut for sign in signs)
    distinct = list(dict.fromkeys(sign for signs in cut for sign in signs))
    bare = [_SIGN_INDEX.sub("", unicodedata.normalize("NFD", s.lower())) if syllabic else s.lower() for s in distinct]
    letters_of = dict(zip(distinct, apply_laws(values, map(_letters, bare)), strict=True))

    def fault(signs: tuple[str, ...]) -> str:
        for sign in signs:
            if marks_logograms and sign.isupper() and (len(sign) > 1 or sign != signs[0]):
                return f"{sign} is a logogram"
            if (syllabic and sign == "x") or not _are_sounds(letters_of[sign]):
                return f"{sign} cannot be read as sounds"
        return "" if signs else "it has no sign with a sound value"

    return [Reading(signs, *_joined([letters_of[s] for s in signs], syllabic), syllabic, fault(signs)) for signs in cut]


def read_sources(forms: Sequence[str], values: Sequence[Law] = ()) -> list[Word]:
    """Source forms as sounds; nothing for one that has none."""
    words = [[t for part in form.lower().strip("*/[] ").split() for t in _letters(part)] for form in forms]
    kept = ([token for token in word if _are_sounds([token])] for word in apply_laws(values, words))
    return [_joined([word], False)[0] for word in kept]


def _letters(text: str) -> list[str]:
    return segment(text) if text.strip() else []


def _are_sounds(letters: Sequence[str]) -> bool:
    return bool(letters) and all(sound(letter).kind in ("vowel", "consonant") for letter in letters)


def _is_vowel(letter: str) -> bool:
    return sound(letter).kind == "vowel"


def _joined(signs: Sequence[Sequence[str]], telescoping: bool) -> tuple[Word, tuple[tuple[int, int], ...]]:
    """A doubled letter is long, but for the vowel that a syllabary repeats to write one syllable with two signs."""
    letters: list[str] = []
    spans = []
    for sign in signs:
        start = len(letters)
        for index, letter in enumerate(sign):
            if letters and letters[-1] == letter:
                start -= index == 0
                letters[-1] += "" if telescoping and _is_vowel(letter) else "ː"
            else:
                letters.append(letter)
        spans.append((start, len(letters)))
    return tuple(letters), tuple(spans)


def _undoubled(letters: Word) -> list[str]:
    return [half for letter in letters for half in ([letter[:-1]] * 2 if letter.endswith("ː") else [letter])]


def _syllable_signs(letters: list[str]) -> list[str]:
    """CV, VC and V signs; a consonant with no vowel beside it stands alone."""
    vowels = [False, *map(_is_vowel, letters), False]
    signs = []
    for index, letter in enumerate(letters):
        before, here, after = vowels[index : index + 3]
        if here and (index == 0 or before) and (after or index + 1 == len(letters) or vowels[index + 3]):
            signs.append(letter)
        elif not here:
            signs.append(letter + letters[index + 1] if after else letters[index - 1] + letter if before else letter)
    return signs
