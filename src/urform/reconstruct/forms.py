"""From the sounds of columns to whole forms."""

import math
from collections.abc import Iterable, Sequence

from urform.core.aligned import AlignedSet
from urform.reconstruct.evidence import MOST_ALTERNATIVES
from urform.reconstruct.results import Option, ProtoSound, is_tone
from urform.sounds import GAP

_LEAST_ODDS = 0.02
_BEAM = MOST_ALTERNATIVES + 2  # the best form, and one to spare, since two choices can spell the same


def spelled(sounds: Iterable[str]) -> tuple[str, ...]:
    return tuple(" ".join(sounds).split())


def with_a_sound(columns: Sequence[ProtoSound], aligned: AlignedSet) -> Sequence[ProtoSound]:
    """A form cannot be empty, nor a bare tone: if it would be, the likeliest rejected sound is restored."""
    if any(_is_segmental(column.sound) for column in columns):
        return columns
    rejected = [
        (index, option)
        for index, column in enumerate(columns)
        for option in (*column.alternatives, *(Option(row[index], 0.0) for row in aligned.rows if row[index] != GAP))
        if not column.sound
    ]
    if not rejected:
        return columns
    index, option = max(rejected, key=lambda each: (_is_segmental(each[1].text), each[1].probability))
    others = (Option("", columns[index].probability), *(o for o in columns[index].alternatives if o != option))
    return [*columns[:index], ProtoSound(*option, others), *columns[index + 1 :]]


def next_best(columns: Sequence[ProtoSound], confidence: float) -> tuple[Option, ...]:
    """The likeliest other forms, each with its probability on the scale of the best form's `confidence`."""
    swaps = [
        (odds, index, text)
        for index, column in enumerate(columns)
        for text, probability in column.alternatives
        if (odds := min(probability / max(column.probability, 1e-9), 1.0)) >= _LEAST_ODDS
    ]
    # A form is no likelier than any swap in it, so the best forms are made of the best swaps.
    best = [column.sound for column in columns]
    beam = [(1.0, best)]
    for odds, index, text in sorted(swaps, key=lambda swap: -swap[0])[: _BEAM - 1]:
        beam += [(so_far * odds, [*s[:index], text, *s[index + 1 :]]) for so_far, s in beam if s[index] == best[index]]
        beam = sorted(beam, key=lambda entry: -entry[0])[:_BEAM]
    found: dict[tuple[str, ...], float] = {}
    for odds, sounds in beam:
        found.setdefault(spelled(sounds), odds)
    others = [(form, odds) for form, odds in list(found.items())[1:] if any(map(_is_segmental, form))]
    others = others[:MOST_ALTERNATIVES]
    scale = min(confidence, (1 - confidence) / (sum(odds for _, odds in others) or math.inf))
    return tuple(Option(" ".join(form), odds * scale) for form, odds in others)


def _is_segmental(text: str) -> bool:
    return bool(text) and not is_tone(text)
