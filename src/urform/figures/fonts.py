"""Fonts for the letters that Matplotlib's own lack, such as those of Chinese names."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from urform.core.progress import listed, note

#: It ships with Matplotlib and covers the IPA.
FONT = "DejaVu Sans"


@contextmanager
def with_all_letters(figure: Figure) -> Iterator[None]:
    """Draw within the block. Each text gets the installed fonts that it needs, and what none has is said once."""
    lacking: set[str] = set()
    for text in _texts(figure):
        if not text.get_text().isascii():
            families = {letter: family_for(letter) for letter in text.get_text() if not letter.isspace()}
            lacking.update(letter for letter, family in families.items() if not family)
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *filter(None, families.values())])))
    if lacking and not getattr(figure, "lacks_letters", False):
        figure.lacks_letters = True  # type: ignore[attr-defined]
        note(
            f"No installed font has {listed(sorted(lacking))}, so a figure shows boxes. Noto has fonts for all scripts."
        )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def _texts(artist: Artist) -> Iterator[Text]:
    """To look into an axis makes its ticks, which is slow, and a map shows none."""
    if isinstance(artist, Text):
        yield artist
    elif not isinstance(artist, Axis) or artist.axes.axison:
        for child in artist.get_children():
            yield from _texts(child)


@cache
def family_for(letter: str) -> str:
    """The name of a font that has the letter, or nothing."""
    if _opened(str(font_manager.findfont(FONT))).get_char_index(ord(letter)):
        return FONT
    for path in _installed():
        with suppress(OSError, RuntimeError, ValueError, NotImplementedError):  # a font of bitmaps, or a broken one
            if (font := FT2Font(path)).get_char_index(ord(letter)) and "LastResort" not in font.postscript_name:
                _register(path)
                _installed().insert(0, _installed().pop(_installed().index(path)))  # the next letter is likely its too
                return font.family_name
    return ""


@cache
def _installed() -> list[str]:
    """Asked of the system, since Matplotlib's own list is as old as its first use. Plain sans-serif fonts lead."""

    def rank(path: str) -> tuple[bool, bool, str]:
        name = Path(path).stem.lower()
        return any(word in name for word in ("bold", "italic", "light", "thin", "black")), "sans" not in name, name

    return sorted(font_manager.findSystemFonts(), key=rank)


_opened = cache(FT2Font)
_register = cache(font_manager.fontManager.addfont)
