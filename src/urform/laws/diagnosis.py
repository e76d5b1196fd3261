"""Guessing why a word is not what the laws derive."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import Editop, Levenshtein

from urform.core.progress import counted
from urform.laws.engine import Word
from urform.laws.model import Law
from urform.laws.reflexes import Family, Reflex, compared
from urform.laws.results import Diagnosis

_LEAST_RECURRENCE = 3  # words that must share a difference before it looks like a law
_MOST_DONORS = 50


@dataclass(frozen=True, eq=False)
class DerivedPair:
    """A reflex beside the form derived for it, both as `compared` gives them."""

    reflex: Reflex
    derived: Word
    attested: Word

    @cached_property
    def edits(self) -> list[Editop]:
        return list(Levenshtein.editops(self.derived, self.attested))

    @cached_property
    def differences(self) -> tuple[tuple[str, str], ...]:
        """Each derived sound with the one attested in its place, in order and once each."""
        pairs = (
            (
                "∅" if e.tag == "insert" else self.derived[e.src_pos],
                "∅" if e.tag == "delete" else self.attested[e.dest_pos],
            )
            for e in self.edits
        )
        return tuple(dict.fromkeys(pairs))


class Diagnostician:
    """Judges one language's exceptions in the light of each other."""

    def __init__(self, family: Family, doculect: str, exceptions: Sequence[DerivedPair]) -> None:
        self.family, self.doculect = family, doculect
        self.recurrence = Counter(difference for word in exceptions for difference in word.differences)

    def diagnose(self, word: DerivedPair, broken: Sequence[Law]) -> Diagnosis:
        """`broken` are the laws that hold in most words but not in this one."""
        if word.reflex.irregular:
            return Diagnosis("irregular", word.reflex.irregular)
        length = max(len(word.derived), len(word.attested))
        is_close = 2 * len(word.edits) <= length
        if broken and is_close and len(word.attested) == length and (donor := self._donor(word)):
            return Diagnosis("loan", f"escapes {broken[0]}, and is closer to {donor}")
        if extra := _affix(word):
            return Diagnosis("affix", extra)
        rare = [difference for difference in word.differences if self.recurrence[difference] < _LEAST_RECURRENCE]
        if not is_close and len(rare) > 1:
            return Diagnosis("false cognate", f"{len(word.edits)} of {counted(length, 'sound')} differ")
        if not rare:
            shown = (f"{old} > {new} in {self.recurrence[old, new]} words" for old, new in word.differences)
            return Diagnosis("missing law", ", ".join(shown))
        return Diagnosis("unexplained", ", ".join(f"{old} > {new}" for old, new in rare))

    def _donor(self, word: DerivedPair) -> str:
        """The cognate in another language that the word resembles most, if more than its own expected form."""
        words, closest, least = self.family.words, "", min(len(word.edits), 2)
        for row in self.family.sets[int(words.cogids[word.reflex.row])][:_MOST_DONORS].tolist():
            tokens = tuple(words["TOKENS"][row].split())
            distance = Levenshtein.distance(word.attested, compared(tokens))
            if distance < least and words["DOCULECT"][row] != self.doculect:
                closest, least = f"{words['DOCULECT'][row]} {''.join(tokens)}", distance
        return closest


def _affix(word: DerivedPair) -> str:
    """What one form has beyond the other at its ends, if that is two sounds or more and the rest agrees."""
    for short, long, verb in ((word.derived, word.attested, "adds"), (word.attested, word.derived, "lacks")):
        extra = len(long) - len(short)
        for start in range(extra + 1) if extra > 1 and len(short) > 1 else ():
            if long[start : start + len(short)] == short:
                before, after = "".join(long[:start]), "".join(long[start + len(short) :])
                return f"{verb} " + " and ".join(filter(None, [before and f"{before}-", after and f"-{after}"]))
    return ""
