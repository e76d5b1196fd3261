"""Orthography profiles (Moran and Cysouw 2018): what each letter or group of letters of a spelling stands for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from urform.sounds.chart import SPELLINGS
from urform.sounds.segmentation import APOSTROPHES, segment
from urform.sounds.sound import sound

# What practical spellings mostly mean by these.
_USUAL = {
    "ng": "ŋ", "ny": "ɲ", "sh": "ʃ", "zh": "ʒ", "ch": "tʃ", "ts": "ts", "tz": "ts", "dz": "dz", "gh": "ɣ",
    "wh": "ʍ", "ph": "pʰ", "th": "tʰ", "kh": "kʰ", "y": "j", "'": "ʔ",
    **{vowel * 2: vowel + "ː" for vowel in "aeiou"},
    **{long: vowel + "ː" for long, vowel in zip("āēīōū", "aeiou", strict=True)},
}  # fmt: skip
_ONE_APOSTROPHE = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
_DIGRAPHS = "|".join(key for key in _USUAL if len(key) > 1)
_GRAPHEME = re.compile(f"(?:ch|t[sz]|[bdptkq])'|{_DIGRAPHS}|[^\\s+=.*-][\u0300-\u036fː:]*")


@dataclass(frozen=True)
class Profile:
    """Each grapheme with its segments, parted by spaces. `^` and `$` in a grapheme stand for the edges of a word."""

    sounds: Mapping[str, str]

    def apply(self, form: str) -> tuple[str, list[str]]:
        """The form's segments by longest match, and the letters that the profile lacks, which are read as IPA."""
        tokens: list[str] = []
        lacking: list[str] = []
        for word in self._comparable(form).strip("*").split():
            for known, other in self._pattern.findall(f"^{word}$"):
                if known:
                    tokens += self._table[known].split()
                elif other not in "^$":
                    tokens += ["+"] if other in "-=+" else segment(other)
                    lacking += [other] * (other not in "-=+.")
            tokens.append("+")
        return " ".join(tokens[:-1]), lacking

    @cached_property
    def _table(self) -> dict[str, str]:
        return {self._comparable(grapheme): sounds for grapheme, sounds in reversed(list(self.sounds.items()))}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        known = "|".join(map(re.escape, sorted(self._table, key=len, reverse=True))) or "(?!)"
        return re.compile(f"({known})(?![\u0300-\u036f])|(.[\u0300-\u036f]*)")

    @cached_property
    def _distinctions(self) -> tuple[bool, bool]:
        letters = "".join(self.sounds)
        return letters != letters.lower(), len(set(letters) & set(APOSTROPHES)) > 1

    def _comparable(self, text: str) -> str:
        """Letter case and the shape of an apostrophe count only in a profile that tells them apart."""
        by_case, by_apostrophe = self._distinctions
        text = unicodedata.normalize("NFC", text if by_case else text.lower())
        return text if by_apostrophe else text.translate(_ONE_APOSTROPHE)


@dataclass(frozen=True)
class Grapheme:
    """A row of a drafted profile."""

    text: str
    ipa: str
    count: int
    examples: tuple[str, ...]

    @property
    def remark(self) -> str:
        if sound(self.ipa).kind == "unknown":
            return "not IPA: fill in"
        return "" if self.ipa == self.text else "a guess: check"


def draft_profile(forms: Iterable[str]) -> list[Grapheme]:
    """The letters and usual digraphs of these forms, the commonest first, each with a guess at its sound."""
    counts: Counter[str] = Counter()
    examples: dict[str, dict[str, None]] = {}
    for form in forms:
        for grapheme in _GRAPHEME.findall(unicodedata.normalize("NFC", form.lower()).translate(_ONE_APOSTROPHE)):
            counts[grapheme] += 1
            if len(examples.setdefault(grapheme, {})) < 3:
                examples[grapheme][form] = None
    return [Grapheme(text, _guess(text), count, tuple(examples[text])) for text, count in counts.most_common()]


def _guess(grapheme: str) -> str:
    if grapheme[1:].endswith("'"):
        return _guess(grapheme[:-1]) + "ʼ"
    return _USUAL.get(grapheme) or SPELLINGS.get(grapheme) or "".join(segment(grapheme)) or grapheme
