"""What became of the ancestor's stress. The search for the other laws is blind to the daughters'."""

from collections import Counter
from functools import reduce
from operator import eq

from urform.laws.engine import Lexicon, Word
from urform.laws.model import Law, Laws
from urform.laws.notation import parse_law
from urform.laws.prosody import STRESS_LAWS
from urform.laws.reflexes import Family
from urform.sounds.prosody import is_nucleus, stress_of, unstressed

_LOSS = "V > [-stressed]"
_FIXED, _LEAST_GAIN = 0.85, 3


def stress_laws(family: Family, doculect: str, kept: Laws) -> tuple[Law, ...]:
    """Its loss, if the language's words show none; a new rule, if they follow one; else nothing, as it stays put."""
    if not family.shows_stress or any(_moves_stress(law) for law in kept.of(doculect)):
        return ()
    pairs = [(reflex.source, reflex.inherited) for reflex in family.reflexes(doculect)]
    if not family.marks_stress(doculect):
        return (parse_law(_LOSS),)
    pairs = [(etymon, word) for etymon, word in pairs if len(_stresses(word)) > 1 and any(_stresses(word))]
    plain, marks = Lexicon.of(tuple(map(unstressed, word)) for _, word in pairs), [_stresses(word) for _, word in pairs]
    # A stress that stayed is still as far from one end or the other.
    stayed = sum(any(_place(a, side) == _place(b, side) for side in (1, -1)) for a, b in pairs)
    least = max(_FIXED * len(pairs), stayed + _LEAST_GAIN)
    # Each rule stresses one of these places, and the one by weight either of two.
    places = Counter(own[::-1].index(True) for own in marks)
    if max(sum(own[0] for own in marks), places[0], places[1] + places[2]) < least:
        return ()
    scores = {
        texts: sum(map(eq, map(_stresses, reduce(Lexicon.after, map(parse_law, texts), plain).words()), marks))
        for texts in STRESS_LAWS.values()
    }
    best = max(scores, key=scores.__getitem__)
    return tuple(map(parse_law, (_LOSS, *best))) if scores[best] >= least else ()


def _moves_stress(law: Law) -> bool:
    return any(("stressed", False) in made.features for change in law.changes for made in change.products)


def _stresses(word: Word) -> list[bool]:
    return [stress_of(token) == "ˈ" for token in word if is_nucleus(token)]


def _place(word: Word, side: int) -> int:
    return [*_stresses(word)[::side], True].index(True)
