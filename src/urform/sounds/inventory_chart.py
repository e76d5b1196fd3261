"""Sounds laid out as the IPA chart does: consonants by manner and place, vowels by height and backness."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from urform.sounds import chart
from urform.sounds.sound import sound

_MANNERS = ("stop", "implosive", "click", "affricate", "fricative", "nasal", "trill", "tap", "lateral", "approximant")
_AXES = (_MANNERS, chart.PLACES), (chart.HEIGHTS, chart.BACKNESSES), (("diphthongs", "tones", "other"), ("",))


class Chart(NamedTuple):
    """With only the rows and columns that are in use."""

    rows: list[str]
    columns: list[str]
    cells: dict[tuple[str, str], list[str]]  #: by row and column: voiceless sounds first, and otherwise as given


def inventory_charts(tokens: Iterable[str]) -> list[Chart]:
    """Of the consonants, the vowels and whatever else there is."""
    cells: dict[tuple[str, str], list[str]] = {}
    for token in sorted(tokens, key=lambda token: sound(token).voiced):
        cells.setdefault(_cell(token), []).append(token)
    charts = []
    for rows, columns in _AXES:
        if own := {cell: found for cell, found in cells.items() if cell[0] in rows}:
            used_rows, used_columns = zip(*own, strict=True)
            charts.append(Chart([r for r in rows if r in used_rows], [c for c in columns if c in used_columns], own))
    return charts


@lru_cache(maxsize=65536)
def chart_position(token: str) -> tuple[int, int, int, bool, str]:
    """Sorts sounds as the charts are read: p t k, and not k p t."""
    row, column = _cell(token)
    number, (rows, columns) = next((number, axes) for number, axes in enumerate(_AXES) if row in axes[0])
    return number, rows.index(row), columns.index(column), sound(token).voiced, token


def _cell(token: str) -> tuple[str, str]:
    found = sound(token)
    if found.kind == "consonant":
        return "lateral" if "lateral" in found.traits else found.manner, found.place
    if found.kind == "vowel" and "diphthong" not in found.traits:
        return found.height, found.backness
    return {"vowel": "diphthongs", "tone": "tones"}.get(found.kind, "other"), ""
