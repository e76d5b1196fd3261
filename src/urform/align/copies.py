"""Reduplication. A root that stands twice in a word would be aligned half with each, so its copy is set aside first."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from urform.align.skeletons import broad_class
from urform.sounds import BOUNDARIES, GAP, sound

#: From each set's `TOKENS` cells to the `ALIGNMENT` of each.
Aligner = Callable[[Sequence[Sequence[str]]], list[dict[str, str]]]

_LEADING, _TRAILING = re.compile(r"((..+)[aiu]?\+?)\2"), re.compile(r"([^+].+)(\+?\1)$")
_MOST_WITNESSES = 12
_ACCIDENTAL = 0.003  # so many words repeat a syllable by chance, in a family that does not reduplicate


def around_copies(method: Aligner, sets: Sequence[Sequence[str]]) -> list[dict[str, str]]:
    """The method's alignments of the roots, with the copies in columns of their own."""
    parts = [_without_copies(forms) for forms in sets]
    if sum(map(len, parts)) < _ACCIDENTAL * sum(map(len, sets)):
        return method(sets)
    roots = [
        [" ".join(own[form][1]) if form in own else form for form in forms]
        for forms, own in zip(sets, parts, strict=True)
    ]
    return [_with_copies(*each) for each in zip(sets, parts, method(roots), strict=True)]


def copy_lengths(tokens: Sequence[str]) -> tuple[int, int]:
    """How many segments at the start repeat what follows, and at the end what precedes."""
    text = "".join(map(_letter, tokens))
    leading, trailing = _LEADING.match(text), _TRAILING.search(text)
    return len(leading[1]) if leading else 0, len(trailing[2]) if trailing else 0


@cache
def _letter(token: str) -> str:
    """A copy's vowels are often shortened or reduced."""
    own = sound(token)
    return "+" if token in BOUNDARIES else broad_class(token) if own.kind == "vowel" else own.base[0]


def _without_copies(forms: Sequence[str]) -> dict[str, tuple[list[str], list[str], list[str]]]:
    """The words that are more like the rest of their set without a copy: what goes before the root, it, and after."""
    split = {form: form.split() for form in sorted(set(forms))}
    copies = {form: lengths for form, tokens in split.items() if any(lengths := copy_lengths(tokens))}
    if not copies:
        return {}
    from rapidfuzz.distance.Indel import distance

    witnesses = sorted(forms)[:: len(forms) // _MOST_WITNESSES + 1]
    spelled, found = {form: _skeleton(split[form]) for form in witnesses}, {}
    plain = [_shape(split[form]) for form in witnesses if form not in copies]
    for form, (before, after) in copies.items():
        if 2 * plain.count(_shape(split[form])) > len(plain):
            continue  # the cognates have a syllable of their own in its place
        tokens, others = split[form], [spelled[other] for other in witnesses if other != form]
        spans = [(0, len(tokens)), (0, len(tokens) - after), (before, len(tokens))]
        costs = [sum(distance(_skeleton(tokens[start:stop]), other) for other in others) for start, stop in spans]
        # Others may have an affix in the copy's place, so it must do clearly better than nothing to be set aside.
        costs[0] -= len(others) // 2
        start, stop = spans[costs.index(min(costs))]
        if stop - start < len(tokens):
            found[form] = tokens[:start], tokens[start:stop], tokens[stop:]
    return found


def _skeleton(tokens: Sequence[str]) -> str:
    return "".join(broad_class(token) for token in tokens if token not in BOUNDARIES)


def _with_copies(
    forms: Sequence[str], parts: dict[str, tuple[list[str], list[str], list[str]]], roots: dict[str, str]
) -> dict[str, str]:
    if not parts:
        return roots
    # Only copies of one shape share columns, so that tones and boundaries keep to their own.
    shapes = [sorted({_shape(own[side]) for own in parts.values()}) for side in (0, 2)]

    def placed(copy: list[str], side: int) -> list[str]:
        return [cell for shape in shapes[side] for cell in (copy if shape == _shape(copy) else [GAP] * len(shape))]

    pieces = {form: parts.get(form) or ([], [form], []) for form in forms}
    return {
        form: " ".join([*placed(before, 0), roots[" ".join(root)], *placed(after, 1)])
        for form, (before, root, after) in pieces.items()
    }


def _shape(tokens: Sequence[str]) -> tuple[str, ...]:
    return tuple(sound(token).kind for token in tokens)
