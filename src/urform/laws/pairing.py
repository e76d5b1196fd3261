"""Working out what each part of a law's result takes from its target."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

from urform.core.errors import InputError
from urform.laws.model import EDGE, Change, Choice, Pattern, Product, Run, Sounds, sounds_in
from urform.laws.scanner import Source, Token
from urform.sounds import MORPHEME_BOUNDARY
from urform.sounds.features import Features

MOST_READINGS = 2000


@dataclass(frozen=True)
class Pairing:
    source: Source
    first: Token  #: of the target
    second: Token  #: of the result
    bound: set[str]  #: the labels of the indexed classes in the context
    marks: Mapping[Sounds, Features]  #: what diacritics say of each class that bears some

    def changes(self, target: Pattern, replacement: Pattern) -> tuple[Change, ...]:
        for side, token in ((target, self.first), (replacement, self.second)):
            if any(s.accepts(EDGE) for s in sounds_in(side)):
                raise self.error("# belongs in the context.", "Write it after /, as in k > ∅ / _ #.", token)
            if any("break" in s.sees for s in sounds_in(side)):
                raise self.error("A syllable's edge belongs in the context.", "Write as in r > l / _ .", token)
        copied = {s.label for s in sounds_in(target) if s.label} | self.bound
        lists = [
            at
            for at, part in enumerate(replacement)
            if len(_options(part)) > 1 and not (isinstance(part, Sounds) and part.label in copied)
        ]
        partners = [at for at, part in enumerate(target) if len(_options(part)) > 1]
        if len(lists) > len(partners) or any(
            len(_options(target[a])) != len(_options(replacement[b])) for a, b in zip(partners, lists, strict=False)
        ):
            remedy = "Give it a set of the same size on the left, as in {p t k} > {b d g}."
            raise self.error("It is not clear which member of this set to write.", remedy, self.second)
        sizes = [len(_options(target[at])) for at in partners[: len(lists)]]
        self.check_count(math.prod(sizes))
        changes = []
        for picks in product(*map(range, sizes)):
            (written,) = self.readings(_picked(replacement, dict(zip(lists, picks, strict=True))), self.second, 1)
            for read in self.readings(_picked(target, dict(zip(partners, picks, strict=False))), self.first):
                changes.append(Change(read, tuple(self.product(read, written, at) for at in range(len(written)))))
            self.check_count(len(changes))
        return tuple(sorted(changes, key=lambda change: -len(change.target)))

    def error(self, cause: str, remedy: str, token: Token) -> InputError:
        return self.source.error(token.column, cause, remedy)

    def check_count(self, readings: int) -> None:
        if readings > MOST_READINGS:
            raise self.error(f"This can be read in over {MOST_READINGS:,} ways.", "Split the law.", self.first)

    def readings(self, pattern: Pattern, token: Token, most: int = MOST_READINGS) -> list[tuple[Sounds, ...]]:
        found: list[tuple[Sounds, ...]] = [()]
        for element in pattern:
            if isinstance(element, Run):
                raise self.error("* and … belong in the context.", "Write them after /.", token)
            options = element.options if isinstance(element, Choice) else ()
            ends = [end for option in options for end in self.readings(option, token)]
            self.check_count(len(found) * len(ends))
            found = [start + end for start in found for end in ([(element,)] if isinstance(element, Sounds) else ends)]
        if len(found) > most:
            raise self.error("It is not clear which of these to write.", "Give one result.", token)
        return found

    def product(self, target: tuple[Sounds, ...], written: tuple[Sounds, ...], at: int) -> Product:
        part = written[at]
        features = part.features if part.members or not part.name else ()
        features = tuple(dict.fromkeys(features + self.marks.get(part, ())))
        same = [index for index, sounds in enumerate(target) if part.label and sounds.label == part.label]
        if same:
            earlier = sum(other.label == part.label for other in written[:at])
            return self.copy(target, same[min(earlier, len(same) - 1)], features)
        if part.label in self.bound:
            return Product(label=part.label, features=features)
        if part.literal:
            return Product(sound=part.literal)
        if not part.members and not part.name and at < len(target) and target[at].literal != MORPHEME_BOUNDARY:
            return self.copy(target, at, features)
        remedy = "Write a sound, a change of features, or a class that also stands on the left."
        raise self.error(f"It is not clear which sound {part.label or 'this'} stands for.", remedy, self.second)

    def copy(self, target: tuple[Sounds, ...], at: int, features: Features) -> Product:
        """A diacritic that the result does not repeat is lost: `Vː > V` shortens."""
        lost = [(name, False) for name, _ in self.marks.get(target[at], ()) if name not in dict(features)]
        return Product(copy=at, features=(*lost, *features))


def listed_members(sounds: Sounds) -> tuple[str | Sounds, ...]:
    """Its members, if it is no more than a list of them."""
    return () if sounds.features else sounds.members


def _options(element: Sounds | Choice | Run) -> tuple[Pattern, ...]:
    if isinstance(element, Sounds):
        inner = element.members[0] if len(element.members) == 1 else ""
        if isinstance(inner, Sounds) and list(dict(element.features)) == ["stressed"]:  # as in {e o}[+stressed]
            return tuple((replace(element, members=(member,)),) for member in listed_members(inner))
        return tuple((Sounds((m,)) if isinstance(m, str) else m,) for m in listed_members(element))
    return element.options if isinstance(element, Choice) else ()


def _picked(pattern: Pattern, picks: dict[int, int]) -> Pattern:
    parts = (_options(element)[picks[at]] if at in picks else (element,) for at, element in enumerate(pattern))
    return tuple(element for part in parts for element in part)
