"""The stress and syllables of a list's words, however they were typed, and rules that assign stress."""

import unicodedata
from collections import Counter
from functools import lru_cache
from sys import intern

from urform.core.wordlist import Wordlist
from urform.laws.model import Law
from urform.sounds import sound
from urform.sounds.prosody import ACUTE, STRESS, is_nucleus, unstressed, with_marks, without_acute

Word = tuple[str, ...]
_UNMARKED = "except ˈV … _, _ … ˈV"
#: A rule is a few laws, so that a file of laws can state it. A word that has a stress mark keeps it.
STRESS_LAWS: dict[str, tuple[str, ...]] = {
    name: tuple(f"V > [+stressed] / {context} {_UNMARKED}" for context in contexts)
    for name, contexts in (
        ("initial", ["# C* _"]),
        ("final", ["_ C* #"]),
        ("penultimate", ["_ C* V C* #", "# C* _"]),
        ("antepenultimate", ["_ C* V C* V C* #", "# C* _"]),
        ("weight", ["_ C* V[-long -diphthong] . C* V C* #", "_ C* V C* #", "# C* _"]),
    )
}
_TONE_MARKS = set("\u0300\u0302\u030c\u030b\u030f")


def is_stress_rule(law: Law) -> bool:
    return law.text.endswith(_UNMARKED)


@lru_cache(maxsize=65536)
def word_of(tokens: str) -> Word:
    """The segments of a `TOKENS` cell. Equal words and segments are one object, or a large list would not fit."""
    return tuple(map(intern, tokens.split()))


def marked_words(words: Wordlist) -> list[Word]:
    """Each word's segments with stress and typed syllable breaks: from `TOKENS`, `FORM`, `STRESS` or accents."""
    found = list(map(word_of, words["TOKENS"]))
    forms, tiers = words.get("FORM"), words.get("STRESS")
    if any(mark in text for text in ("".join(forms), "".join(words.tokens.symbols)) for mark in "ˈˌ.'"):
        found = [
            word if any(len(t) > 1 and "." in t for t in word) else with_marks(word, form)
            for word, form in zip(found, forms, strict=True)
        ]
    for row, tier in enumerate(tiers if any(tiers) else ()):
        if len(values := tier.split()) == len(tokens := words["TOKENS"][row].split()):
            marks = (
                STRESS * (value in ("1", STRESS) and is_nucleus(own)) for value, own in zip(values, tokens, strict=True)
            )
            found[row] = tuple(mark + unstressed(own) for mark, own in zip(marks, tokens, strict=True))
    accented = _accented_languages(words)
    for row, language in enumerate(words["DOCULECT"] if accented else ()):
        if language in accented:
            found[row] = tuple(
                STRESS + plain if is_nucleus(t) and (plain := without_acute(t)) != t else t for t in found[row]
            )
    return found


def _accented_languages(words: Wordlist) -> set[str]:
    """Where most longer words have one acute, none has two, and no other tone is marked, the acute is a stress."""
    spelled = {symbol: unicodedata.normalize("NFD", symbol) for symbol in words.tokens.symbols}
    acutes = {symbol for symbol, text in spelled.items() if ACUTE in text and is_nucleus(symbol)}
    tones = {
        symbol for symbol, text in spelled.items() if sound(symbol).kind == "tone" or not _TONE_MARKS.isdisjoint(text)
    }
    counts: dict[str, Counter[int]] = {name: Counter() for name in words.doculects}
    for language, cell in zip(words["DOCULECT"], words["TOKENS"], strict=True) if acutes else ():
        for part in cell.split(" _ "):
            if sum(map(is_nucleus, tokens := part.split())) > 1:
                counts[language][2 if tones.intersection(tokens) else min(sum(own in acutes for own in tokens), 2)] += 1
    return {name for name, own in counts.items() if own[1] > own[0] and own[2] <= 0.02 * own.total()}
