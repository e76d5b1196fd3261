"""Diphthongs and geminates as units. Where `i e` answers to `eː`, or `t t` to `t`, two columns are one site."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

from urform.core.aligned import AlignedSet
from urform.reconstruct.results import Option, ProtoSound
from urform.reconstruct.sites import JOINT
from urform.sounds import GAP, sound


def fused(aligned: AlignedSet) -> tuple[AlignedSet, tuple[int, ...]]:
    """The set with such pairs of columns joined, and how many of its columns each new one stands for."""
    distinct = set(map(tuple, aligned.rows))
    columns, apart = list(zip(*distinct, strict=True)), set().union(*aligned.boundaries)
    spans: list[int] = []
    for at in range(len(columns)):
        is_free = spans[-1:] == [1] and at not in apart and aligned.ignored.isdisjoint((at - 1, at))
        if is_free and _are_one(frozenset(zip(columns[at - 1], columns[at], strict=True))):
            spans[-1] = 2
        else:
            spans.append(1)
    if len(spans) == aligned.width:
        return aligned, tuple(spans)
    starts = list(accumulate(spans[:-1], initial=0))
    rows = [
        [
            JOINT.join(cell for cell in row[at : at + span] if cell != GAP) or GAP
            for at, span in zip(starts, spans, strict=True)
        ]
        for row in aligned.rows
    ]
    boundaries = [frozenset(map(starts.index, own)) for own in aligned.boundaries]
    return replace(
        aligned, rows=rows, boundaries=boundaries, ignored=frozenset(map(starts.index, aligned.ignored))
    ), tuple(spans)


def unfused(columns: Sequence[ProtoSound], spans: Sequence[int], aligned: AlignedSet) -> list[ProtoSound]:
    """A proto-sound for each column of the original alignment. A single one goes where most words have a sound."""
    found: list[ProtoSound] = []
    for column, span in zip(columns, spans, strict=True):
        first, _, rest = column.sound.partition(" ")
        if span == 1:
            found.append(column)
        elif rest:
            found += [ProtoSound(first, 1.0), column._replace(sound=rest, alternatives=_after(first, column))]
        else:
            filled = [sum(_is_nucleus(row[len(found) + step]) for row in aligned.rows) for step in (0, 1)]
            found += [column, ProtoSound("", 1.0)][:: 1 if filled[0] >= filled[1] else -1]
    return found


def _after(first: str, column: ProtoSound) -> tuple[Option, ...]:
    return tuple(
        Option(text.removeprefix(first).strip(), share)
        for text, share in column.alternatives
        if text.split()[:1] == [first]
    )


def _is_nucleus(cell: str) -> bool:
    return cell != GAP and "glide" not in sound(cell).features


@lru_cache(maxsize=65536)
def _are_one(pairs: frozenset[tuple[str, str]]) -> bool:
    both = [(sound(a), sound(b)) for a, b in pairs if GAP not in (a, b)]
    single = [sound(a if b == GAP else b) for a, b in pairs if (a == GAP) != (b == GAP)]
    if not both or not single or any(JOINT in a + b for a, b in pairs):
        return False
    if all(a.text == b.text and a.kind == "consonant" for a, b in both):
        return True
    is_diphthong = all(
        "vowel" in (a.kind, b.kind) and all(s.kind == "vowel" or s.base in "jwɥ" for s in (a, b)) for a, b in both
    )
    # A lone glide has lost its vowel, and a glide before a vowel is an onset unless a mid vowel broke into both.
    is_breaking = all(
        a.kind == "vowel"
        or (("j" in a.base) == ("front" in b.features) and "mid" in b.features)
        or a.base + b.base == "we"
        for a, b in both
    )
    return is_diphthong and is_breaking and all(s.kind == "vowel" for s in single)
