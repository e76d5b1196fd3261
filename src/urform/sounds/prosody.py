"""Stress and syllables. A stressed vowel is the token `ˈa`, and a syllable break the token `.`."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Literal

from urform.sounds import chart
from urform.sounds.sound import sound

STRESS, SECONDARY_STRESS, BREAK, ACUTE = "ˈ", "ˌ", ".", "\u0301"
StressRule = Literal["initial", "final", "penultimate", "antepenultimate", "weight"]


@lru_cache(maxsize=65536)
def unstressed(token: str) -> str:
    return token.lstrip(STRESS + SECONDARY_STRESS) or token


def stress_of(token: str) -> str:
    """Its mark, if any."""
    return token[: len(token) - len(unstressed(token))]


@lru_cache(maxsize=65536)
def is_nucleus(token: str) -> bool:
    found = sound(token)
    return "syllabic" in found.traits or (found.kind == "vowel" and "non-syllabic" not in found.traits)


def stressed(text: str) -> str:
    """Segments parted by spaces, with a stress on the first nucleus."""
    tokens = text.split()
    first = next((at for at, token in enumerate(tokens) if is_nucleus(token)), None)
    return " ".join(STRESS * (at == first) + token for at, token in enumerate(tokens))


def without_acute(token: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", token).replace(ACUTE, ""))


@lru_cache(maxsize=65536)
def with_marks(tokens: tuple[str, ...], form: str) -> tuple[str, ...]:
    """The tokens, with the stress and the syllable breaks that they or the typed form show.

    A mark may stand before the syllable or before its vowel.
    """
    plain = [unstressed(token) for token in tokens if token not in (STRESS, SECONDARY_STRESS, BREAK)]
    marks = _marks_in(" ".join(tokens), plain) or _marks_in(form, plain)
    if not marks:
        return tuple(plain)
    breaks = {at for at, mark in marks if mark == BREAK or not is_nucleus(plain[at])}
    for at, mark in marks:
        nucleus = next((own for own in range(at, len(plain)) if is_nucleus(plain[own])), None)
        if mark != BREAK and nucleus is not None:
            plain[nucleus] = mark + unstressed(plain[nucleus])
    # A stress mark before a consonant is a break too, but says nothing of the word's other syllables.
    typed = breaks if any(mark == BREAK for _, mark in marks) else set()
    return tuple(part for at, token in enumerate(plain) for part in [BREAK] * (at in typed and at > 0) + [token])


@lru_cache(maxsize=65536)
def syllable_starts(word: tuple[str, ...]) -> tuple[int, ...]:
    """Where each syllable after the first begins. Typed breaks hold while they give each syllable its one nucleus.

    Otherwise an onset takes one consonant, or a stop or fricative with a liquid or glide.
    """
    nuclei, typed = (
        [at for at, token in enumerate(word) if is_nucleus(token)],
        [at for at, t in enumerate(word) if t == BREAK],
    )
    if typed and all(any(a < at < b for at in nuclei) for a, b in pairwise([-1, *typed, len(word)])):
        return tuple(typed)
    starts = []
    for first, second in pairwise(nuclei):
        inside = [at for at in range(first + 1, second) if word[at] not in (BREAK, "+")]
        if closing := [at for at in inside if word[at] == "_" or sound(word[at]).kind == "tone"]:
            starts.append(closing[-1] + 1)
        elif len(inside) > 1 and opens_cluster(word[inside[-2]]) and closes_cluster(word[inside[-1]]):
            starts.append(inside[-2])
        else:
            starts.append(inside[-1] if inside else second)
    return tuple(starts)


def opens_cluster(token: str) -> bool:
    return "obstruent" in sound(token).features and not {"sibilant", "glottal"} & sound(token).features


def closes_cluster(token: str) -> bool:
    return bool({"liquid", "glide"} & sound(token).features) and not is_nucleus(token)


def _marks_in(text: str, tokens: Sequence[str]) -> list[tuple[int, str]]:
    """Each mark with the token that it stands before, by counting letters or, if the spelling differs, vowels."""
    if "'" in text and not any(sound(own).traits & {"ejective", "preglottalized"} or "ʔ" in own for own in tokens):
        text = text.replace("'", STRESS)
    if not (STRESS in text or SECONDARY_STRESS in text or BREAK in text):
        return []
    for vowels_only in (False, True):
        starts, typed = ([0, *accumulate(_count(own, vowels_only) for own in each)] for each in (tokens, text))
        if starts[-1] == typed[-1]:
            places = {start: at for at, (start, stop) in enumerate(pairwise(starts)) if stop > start}
            found = [(places.get(typed[at]), own) for at, own in enumerate(text) if own in "ˈˌ."]
            return [(at, mark) for at, mark in found if at is not None and (mark != BREAK or not vowels_only)]
    return []


@lru_cache(maxsize=65536)
def _count(text: str, vowels_only: bool) -> int:
    letters = (own for own in unicodedata.normalize("NFD", text.lower()) if unicodedata.category(own) in ("Ll", "Lo"))
    return sum(not vowels_only or own in chart.VOWELS for own in letters)
