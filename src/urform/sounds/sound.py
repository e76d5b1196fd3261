"""What a written segment says about its articulation."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from urform.sounds import chart

Kind = Literal["consonant", "vowel", "tone", "mark", "boundary", "unknown"]

_SPELLING = re.compile("|".join(map(re.escape, chart.SPELLINGS)))
_REGIONS = {
    "labial": chart.PLACES[:2],
    "coronal": chart.PLACES[2:7],
    "dorsal": chart.PLACES[7:10],
    "guttural": chart.PLACES[10:],
}
_MANNER_CLASSES = {
    "obstruent": ("stop", "implosive", "click", "affricate", "fricative"),
    "sonorant": ("nasal", "trill", "tap", "approximant"),
    "continuant": ("fricative", "trill", "tap", "approximant"),
}
_HEIGHT_CLASSES = {"high": chart.HEIGHTS[:2], "mid": chart.HEIGHTS[2:5], "low": chart.HEIGHTS[5:]}


@dataclass(frozen=True)
class Sound:
    """A segment. A diphthong has the articulation of its nucleus, and the trait `diphthong`."""

    text: str
    kind: Kind
    base: str = ""  #: the chart's letters without diacritics; the whole text for other kinds
    place: str = ""
    manner: str = ""
    voiced: bool = False
    height: str = ""
    backness: str = ""
    rounded: bool = False
    traits: frozenset[str] = frozenset()  #: `long`, `aspirated`, `lateral`, `sibilant` and the like

    @cached_property
    def features(self) -> frozenset[str]:
        """Every name that is true of the sound, natural classes such as `obstruent` and `high` included."""
        names = {self.kind, *self.traits}
        if self.kind == "vowel":
            names |= {self.height, self.backness, "sonorant", "continuant"}
            names.add("rounded" if self.rounded else "unrounded")
            names |= {name for name, heights in _HEIGHT_CLASSES.items() if self.height in heights}
        elif self.kind == "consonant":
            names |= {self.place, self.manner}
            names |= {name for name, places in _REGIONS.items() if self.place in places}
            names |= {name for name, manners in _MANNER_CLASSES.items() if self.manner in manners}
            if self.manner in ("trill", "tap", "approximant"):
                names.add("glide" if self.base in "jwɥɰʍʋ" else "liquid")
        if self.kind in ("vowel", "consonant"):
            names.add("voiced" if self.voiced else "voiceless")
        return frozenset(names)


@lru_cache(maxsize=65536)
def sound(token: str) -> Sound:
    """Analyse one segment. Whatever the chart cannot explain has the kind `unknown`, and stays itself."""
    text = analysed_as(token)
    if text in chart.BOUNDARIES:
        return Sound(token, "boundary", text)
    if text == chart.NASAL_MARK:
        return Sound(token, "mark", text)
    if text and (text[0] in chart.TONE_LETTERS + chart.TONE_CLASSES or text.rstrip(chart.TONE_LETTERS) == "ᶜ"):
        return Sound(token, "tone", text)
    letters, traits = _letters_and_traits(text)
    if not letters:
        return Sound(token, "unknown", text)
    vowels = [letter for letter in letters if letter in chart.VOWELS]
    if vowels:
        return _vowel(token, letters, vowels, traits)
    return _consonant(token, letters, traits)


def analysed_as(token: str) -> str:
    """EDICTOR's `a/b` is written a and analysed as b, and its `a.i` is one grouped sound."""
    return (token.partition("/")[2] or token).replace(".", "") or token


def _letters_and_traits(text: str) -> tuple[str, set[str]]:
    """Part the chart's letters from the marks around them; no letters if any character is neither."""
    respelled = _SPELLING.sub(lambda match: chart.SPELLINGS[match[0]], unicodedata.normalize("NFC", text))
    letters, traits = "", set()
    for character in unicodedata.normalize("NFD", respelled).replace("c\u0327", "ç"):
        if character in chart.CONSONANTS or character in chart.VOWELS:
            letters += character
        elif not letters and character in chart.PREFIXES:
            traits.add(chart.PREFIXES[character])
        elif character in chart.DIACRITICS:
            traits.add(chart.DIACRITICS[character])
        elif unicodedata.category(character) not in ("Mn", "Lm", "Sk") and character not in chart.TONE_LETTERS:
            return "", traits
    if respelled.count("ː") > 1:
        traits.add("overlong")
    if len(letters) == 2 and letters[0] == letters[1]:
        return letters[0], traits | {"long"}
    return letters, traits


def _vowel(token: str, letters: str, vowels: list[str], traits: set[str]) -> Sound:
    nucleus = max(vowels, key=lambda letter: chart.HEIGHTS.index(chart.VOWELS[letter][0]))
    height, backness, rounded = chart.VOWELS[nucleus]
    if len(letters) > 1:
        traits = traits - {"non-syllabic"} | {"diphthong"}
    voiced = "devoiced" not in traits
    return Sound(token, "vowel", letters, "", "", voiced, height, backness, rounded, frozenset(traits))


def _consonant(token: str, letters: str, traits: set[str]) -> Sound:
    first = _letter(token, letters[0], traits)
    if len(letters) == 1:
        return first
    rest = _consonant(token, letters[1:], traits)
    if first.manner == "nasal" and rest.manner not in ("nasal", "approximant"):
        return replace(rest, traits=rest.traits | {"prenasalized"})
    if rest.manner == "click":
        return replace(rest, voiced=first.voiced)
    if first.manner == "stop" and rest.manner == "fricative" and rest.place != "glottal":
        return replace(rest, base=first.base + rest.base, manner="affricate", voiced=first.voiced)
    second = {"h": "aspirated", "ɦ": "breathy", "w": "labialized", "j": "palatalized", "ʔ": "glottalized"}
    if rest.base in second:
        return replace(first, traits=first.traits | {second[rest.base]})
    return replace(first, base=letters, traits=first.traits | {"cluster"})


def _letter(token: str, letter: str, traits: set[str]) -> Sound:
    place, manner, voiced, own = chart.CONSONANTS[letter]
    if "dental" in traits and place == "alveolar":
        place = "dental"
    if letter in chart.SIBILANTS:
        own |= {"sibilant"}
    voiced = "revoiced" in traits or (voiced and "devoiced" not in traits)
    return Sound(token, "consonant", letter, place, manner, voiced, traits=own | (traits - {"dental"}))
