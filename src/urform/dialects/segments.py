"""An atlas's transcriptions as sequences.

Dialectometry's segment is one letter with its marks. Unlike `sounds.segment`, this never joins letters that no tie
joins, so that [ts] differs from [s] by one segment; and it takes any letter or mark, as every atlas has its own.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from urform.core.atlas import Item
from urform.core.errors import InputError
from urform.core.sequences import Sequences, offsets_of
from urform.sounds import chart, sound

MOST_SEGMENTS = 200
_END = "\0"
_SAME = {"ɡ": "g", ":": "ː", "·": "ˑ", "’": "ʼ", "'": "ʼ", "ˈ": " ", "ˌ": " ", "ǝ": "ə"}
_PUNCTUATION = "+|=<>~`^"


@dataclass(frozen=True, eq=False)
class Segmented:
    """Every form of some items, with the same numbers for the same sounds."""

    items: Sequence[Item]
    forms: Sequences
    starts: np.ndarray  #: each item's first form, and the end

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.forms.symbols

    def of_item(self, index: int) -> Sequences:
        offsets = self.forms.offsets[self.starts[index] : self.starts[index + 1] + 1]
        return Sequences(self.symbols, self.forms.data[offsets[0] : offsets[-1]], offsets - offsets[0])

    def frequencies(self) -> np.ndarray:
        """Each symbol's share of all that the sites said."""
        weights = np.concatenate([item.form_counts() for item in self.items])
        counts = np.bincount(self.forms.data, weights[self.forms.owners], len(self.symbols))
        return counts / counts.sum()


def segmented(items: Sequence[Item], *, diacritics: bool = True, diphthongs: bool = False) -> Segmented:
    """Stress marks, spaces and punctuation are dropped. With `diphthongs`, two vowels in a row are one segment."""
    texts = [form for item in items for form in item.forms]
    text = _END.join(texts) + _END
    for written, read in _SAME.items():
        text = text.replace(written, read)
    tokens = _pattern(set(text), diphthongs).findall(text)
    spelled = {token: token if diacritics else _without_marks(token) for token in set(tokens) - {_END}}
    symbols = tuple(sorted(set(spelled.values())))
    position = {symbol: index for index, symbol in enumerate(symbols)}
    number = {token: position[symbol] for token, symbol in spelled.items()} | {_END: -1}
    data = np.fromiter(map(number.__getitem__, tokens), np.int32, len(tokens))
    lengths = np.diff(np.flatnonzero(data < 0), prepend=-1)[: len(texts)] - 1
    if lengths.max(initial=0) > MOST_SEGMENTS:
        cause = f"The answer that begins “{texts[lengths.argmax()][:30]}” has more than {MOST_SEGMENTS} segments."
        raise InputError(cause, "Cut the text into words, and make each an item.")
    starts = offsets_of(np.array([len(item.forms) for item in items]))
    return Segmented(items, Sequences(symbols, data[data >= 0], offsets_of(lengths)), starts)


def base_of(symbol: str) -> str:
    """The letter under the marks."""
    found = sound(symbol)
    return unicodedata.normalize("NFD", symbol)[0] if found.kind == "unknown" else found.base


def elements_of(symbol: str) -> tuple[str, str]:
    """The first and second vowel of a diphthong; any other segment twice."""
    vowels = [index for index, character in enumerate(symbol) if _is_vowel(character)]
    if len(vowels) < 2:
        return symbol, symbol
    return symbol[: vowels[1]].rstrip(chart.TIES), symbol[vowels[1] :]


def _without_marks(token: str) -> str:
    first, second = elements_of(token)
    return base_of(token) if first == token else base_of(first) + base_of(second)


def _is_vowel(character: str) -> bool:
    return sound(character).kind == "vowel"


def _pattern(characters: set[str], diphthongs: bool) -> re.Pattern[str]:
    def any_of(members: set[str]) -> str:
        return f"[{re.escape(''.join(sorted(members)))}]" if members else r"[^\s\S]"

    tones = characters & set(chart.TONE_LETTERS)
    category = {c: unicodedata.category(c) for c in characters - tones - set(_PUNCTUATION + chart.TIES)}
    marks = {c for c, kind in category.items() if kind in ("Mn", "Mc", "Lm", "Sk")}
    letters = {c for c, kind in category.items() if kind in ("Ll", "Lu", "Lt", "Lo", "Sm", "So", "Co") or c in "@?"}
    letter = any_of(letters) + any_of(marks) + "*"
    segment = f"{any_of(marks & set(chart.PREFIXES))}?{letter}"
    if characters & set(chart.TIES):
        segment += f"(?:[{chart.TIES}]{any_of(marks)}*{letter})*"
    vowel = any_of(set(filter(_is_vowel, letters))) + any_of(marks) + "*"
    return re.compile(f"{vowel}[{chart.TIES}]?{vowel}|" * diphthongs + f"{segment}|{_END}|{any_of(tones)}+")
