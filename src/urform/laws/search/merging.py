"""Fitting found laws in among those that the user wrote."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from urform.laws.engine import Lexicon, Word
from urform.laws.model import Law, Laws, Section
from urform.laws.reflexes import compared

_MOST_GAPS = 12
_LEAST_GAIN = 2


class Gap(NamedTuple):
    """The place before a law of the user's."""

    section: int
    law: int


def earlier_laws(
    kept: Laws, doculect: str, found: Sequence[Law], etyma: Sequence[Word], reflexes: Sequence[Word]
) -> dict[Gap, list[Law]]:
    """Those of the laws found freely that do good before some law of the user's, and cannot after them all."""
    covering = [(number, s) for number, s in enumerate(kept.sections) if not s.name or doculect in s.doculects]
    cascade: list[tuple[Gap, Law, bool]] = [
        (Gap(number, at), law, at == 0 or section.doculects == (doculect,))
        for number, section in covering
        for at, law in enumerate(section.laws)
    ]
    start, targets = Lexicon.of(etyma), list(map(compared, reflexes))

    def loss(lexicon: Lexicon, laws: Sequence[Law]) -> int:
        for law in laws:
            lexicon = lexicon.after(law)
        return sum(map(Levenshtein.distance, map(compared, lexicon.words()), targets))

    placed: dict[Gap, list[Law]] = {}
    for law in found:
        laws = [each for _, each, _ in cascade]
        if any(law.changes == each.changes and law.environment == each.environment for each in laws):
            continue
        stages = list(accumulate(laws, Lexicon.after, initial=start))
        usable = [
            at for at, (_, _, is_open) in enumerate(cascade) if is_open and stages[at].after(law) is not stages[at]
        ]
        tried = usable[:: 1 + len(usable) // _MOST_GAPS]
        least, at = min(((loss(stages[at], [law, *laws[at:]]), -at) for at in tried), default=(0, None))
        if at is not None and least + _LEAST_GAIN <= min(loss(stages[-1], []), loss(stages[-1], [law])):
            placed.setdefault(cascade[-at][0], []).append(law)
            cascade.insert(-at, (cascade[-at][0], law, False))
    return placed


def merged(kept: Laws, earlier: dict[str, dict[Gap, list[Law]]], everyone: tuple[str, ...]) -> Laws:
    """The user's sections, with each language's found laws in their gaps."""
    sections = []
    for number, section in enumerate(kept.sections):
        here = {name: earlier[name] for name in section.doculects or earlier if name in earlier}
        if len(section.doculects) == 1:
            gaps = here.get(section.doculects[0], {})
            laws = (each for at, law in enumerate(section.laws) for each in (*gaps.get(Gap(number, at), ()), law))
            section = replace(section, laws=tuple(laws))
        elif before := [Section(n, tuple(gaps[Gap(number, 0)])) for n, gaps in here.items() if Gap(number, 0) in gaps]:
            sections += before
            section = section if section.name else replace(section, name="All", members=everyone)
        sections.append(section)
    return replace(kept, sections=tuple(sections))
