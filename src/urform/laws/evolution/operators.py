"""The four atomic operators, each a law in the notation, and the stock of them that suits a paradigm."""

from dataclasses import replace
from itertools import product, takewhile

from urform.laws.evolution.paradigm import Paradigm, SoundSystem
from urform.laws.model import EDGE, Law
from urform.laws.notation import parse_law
from urform.laws.parser import BUILT_IN_CLASSES
from urform.laws.scanner import written


def deletion(sound: str, left: str = "", right: str = "") -> Law:
    return _law("deletion", f"{written(sound)} > ∅", left, right)


def metathesis(first: str, second: str) -> Law:
    return _law("metathesis", f"{written(first)} {written(second)} > {written(second)} {written(first)}")


def mutation(sound: str, result: str, left: str = "", right: str = "") -> Law:
    return _law("mutation", f"{written(sound)} > {written(result)}", left, right)


def assimilation(vowel: str, trigger: str, sounds: SoundSystem) -> Law | None:
    """The vowel moves one step toward the height of the next vowel, if the system has such a step."""
    own, goal = sounds.vowels[vowel], sounds.vowels[trigger]
    steps = [
        (abs(other.backness - own.backness), abs(other.height - own.height), abs(other.backness - goal.backness), name)
        for name, other in sounds.vowels.items()
        if own.height < other.height <= goal.height or goal.height <= other.height < own.height
    ]
    if not steps or min(steps)[0] > 1:
        return None
    is_ipa = all(BUILT_IN_CLASSES["C"].accepts(consonant) for consonant in sounds.consonants)
    skipped = "C*" if is_ipa else "{" + " ".join(map(written, sounds.consonants)) + "}*"
    return _law("assimilation", f"{written(vowel)} > {written(min(steps)[-1])} / _ {skipped} {written(trigger)}")


def _law(kind: str, change: str, left: str = "", right: str = "") -> Law:
    left, right = (side if side in ("", EDGE) else written(side) for side in (left, right))
    context = f"{left} _ {right}".strip()
    return replace(parse_law(f"{change} / {context}" if left or right else change), comment=kind)


def repertoire(paradigm: Paradigm) -> list[Law]:
    """The operators whose sounds stand together in the ancestor, or would after one loss or change of vowel.

    As in the paper, no consonant mutates. The stem must stay known, so no consonant is lost that every form has, and
    no operator is made for the inside of what all forms begin with.
    """
    sounds, forms = paradigm.sounds, [(EDGE, *form, EDGE) for form in paradigm.ancestor]
    vowels = [v for v in sounds.vowels if any(v in form for each in paradigm.dialects.values() for form in each)]
    stem = set.intersection(*map(set, forms)) - set(vowels)
    start = len(list(takewhile(lambda tokens: len(set(tokens)) == 1, zip(*forms, strict=False)))) - 1
    near = {pair for form in forms for gap in (1, 2) for pair in zip(form[start:], form[start + gap :], strict=False)}
    variants = {token: vowels if token in vowels else [token] for form in forms for token in form}
    pairs = sorted({pair for first, second in near for pair in product(variants[first], variants[second])})
    found: list[Law | None] = []
    for first, second in pairs:
        found += [deletion(first, right=second)] if first not in stem else []
        found += [deletion(second, left=first)] if second not in stem else []
        if EDGE not in (first, second) and (first in vowels) != (second in vowels) and (first, second) in near:
            found.append(metathesis(first, second))
        if (first, second) in near:
            found += [mutation(first, other, right=second) for other in vowels if other != first and first in vowels]
    found += [mutation(a, b) for a, b in product(vowels, vowels) if a != b]
    found += [assimilation(a, b, sounds) for a, b in product(vowels, vowels)]
    return list(dict.fromkeys(filter(None, found)))
