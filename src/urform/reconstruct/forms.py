"""From the sounds of columns to whole forms."""

import math
from collections.abc import Sequence

from urform.align.sets import AlignedSet
from urform.reconstruct.evidence import MOST_ALTERNATIVES
from urform.reconstruct.results import Option, ProtoSound, is_tone

_LEAST_ODDS = 0.02


def spelled(sounds: Sequence[str]) -> tuple[str, ...]:
    return tuple(" ".join(sounds).split())


def with_a_sound(columns: Sequence[ProtoSound], aligned: AlignedSet) -> Sequence[ProtoSound]:
    """A form cannot be empty, nor a bare tone: if it would be, the likeliest rejected sound is restored."""
    if any(column.sound and not is_tone(column.sound) for column in columns):
        return columns
    rejected = [
        (option.probability, -index, option)
        for index, column in enumerate(columns)
        for option in (*column.alternatives, *(Option(row[index], 0.0) for row in aligned.rows if row[index] != "-"))
        if not column.sound
    ]
    if not rejected:
        return columns
    _, place, option = max(rejected)
    others = (Option("", columns[-place].probability), *(o for o in columns[-place].alternatives if o != option))
    return [*columns[:-place], ProtoSound(*option, others), *columns[1 - place :]]


def next_best(columns: Sequence[ProtoSound], confidence: float) -> tuple[Option, ...]:
    """The likeliest other forms, each with its probability on the scale of the best form's `confidence`."""
    beam: list[tuple[float, dict[int, str]]] = [(1.0, {})]
    for index, column in enumerate(columns):
        for text, probability in column.alternatives:
            odds = min(probability / max(column.probability, 1e-9), 1.0)
            if odds >= _LEAST_ODDS:
                beam += [(so_far * odds, {**swaps, index: text}) for so_far, swaps in beam if index not in swaps]
        beam = sorted(beam, key=lambda entry: -entry[0])[: MOST_ALTERNATIVES + 2]
    found: dict[str, float] = {}
    for odds, swaps in beam:
        found.setdefault(" ".join(spelled([swaps.get(i, column.sound) for i, column in enumerate(columns)])), odds)
    others = [(text, odds) for text, odds in list(found.items())[1:] if text][:MOST_ALTERNATIVES]
    scale = min(confidence, (1 - confidence) / (sum(odds for _, odds in others) or math.inf))
    return tuple(Option(text, odds * scale) for text, odds in others)
