"""Reading one law, or the members of one class."""

import difflib
import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from urform.core.errors import InputError
from urform.laws.features import Features, feature_named, feature_names
from urform.laws.model import (
    EDGE,
    Change,
    Choice,
    Context,
    Environment,
    Law,
    Line,
    Pattern,
    Product,
    Run,
    Sounds,
    sounds_around,
    sounds_in,
)
from urform.laws.scanner import Source, Token, scan
from urform.sounds import MORPHEME_BOUNDARY

MOST_NESTING, MOST_READINGS, MOST_VARIABLES = 10, 2000, 2
BUILT_IN_CLASSES: Mapping[str, Sounds] = {
    "C": Sounds(features=(("consonant", True),), name="C"),
    "V": Sounds(features=(("vowel", True),), name="V"),
    "N": Sounds(features=(("consonant", True), ("nasal", True)), name="N"),
}

_STARTS = ("sound", "class", "features", "any", "nothing", "#", "+", "{", "(")
_SHAPE = "A law looks like k > tʃ / _ i."
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


class Parser:
    """Reads a line from left to right."""

    def __init__(self, source: Source, classes: Mapping[str, Sounds | Choice], letters: bool, start: int = 0) -> None:
        self.source, self.classes = source, classes
        self.tokens, self.at = scan(source, classes, letters, start), 0

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self, kind: str) -> bool:
        found = self.next.kind == kind
        self.at += found
        return found

    def error(self, cause: str, remedy: str = _SHAPE, token: Token | None = None) -> InputError:
        return self.source.error((token or self.next).column, cause, remedy)

    def expect(self, kind: str, wanted: str) -> None:
        if not self.take(kind):
            found = f"{self.next.text} stands" if self.next.text else "The line ends"
            raise self.error(f"{found} where {wanted} should be.")

    def law(self) -> Law:
        first, target = self.next, self.side()
        self.expect("arrow", ">")
        second, replacement = self.next, self.side()
        environment = self.environment() if self.take("/") else ()
        exceptions = self.environment() if self.take("except") else ()
        repeats = self.take("repeat")
        if self.next.kind == "arrow":
            raise self.error("A law has one arrow.", "Write each step on a line of its own.")
        self.expect("end", "the end of the law" if environment or exceptions else "/ or the end of the law")
        around = sounds_around(environment)
        changes = _Pairing(self, first, second, {s.label for s in around if s.index}).changes(target, replacement)
        if not all(change.target for change in changes) and not around:
            remedy = "Say where, as in ∅ > e / # _ s C."
            raise self.error("This would insert a sound everywhere, without end.", remedy, first)
        variables = _variables(changes, around + sounds_around(exceptions))
        if len(variables) > MOST_VARIABLES:
            raise self.error(f"More than {MOST_VARIABLES} indexed classes must agree.", "Split the law.", first)
        place = Line(self.source.file, self.source.number, str(first.column + 1))
        return Law(self.source.text.strip(), changes, environment, exceptions, variables, repeats, place=place)

    def definition(self, name: str) -> Sounds | Choice:
        members = self.members(0)
        self.expect("end", "a sound")
        if isinstance(members, Choice):
            return members
        only = members.members[0]
        return replace(only if len(members.members) == 1 and isinstance(only, Sounds) else members, name=name)

    def side(self) -> Pattern:
        if self.next.kind not in _STARTS:
            raise self.error("A sound is missing here.", "Write ∅ or 0 for nothing.")
        return self.pattern(0)

    def environment(self) -> Environment:
        alternatives: list[tuple[Context, ...]] = []
        while not alternatives or self.take(","):
            contexts = [self.context()]
            while self.take("and"):
                contexts.append(self.context())
            alternatives.append(tuple(contexts))
        return tuple(alternatives)

    def context(self) -> Context:
        first, left = self.next, self.pattern(0)
        self.expect("focus", "_, the place of the change,")
        right = self.pattern(0)
        if _looks_past_edge(left, 1) or _looks_past_edge(right, -1):
            raise self.error("A law cannot look past #, the edge of the word.", "Put # first or last.", first)
        return Context(left, right)

    def pattern(self, depth: int) -> Pattern:
        elements: Pattern = ()
        while self.next.kind in _STARTS:
            elements += self.element(depth)
        return elements

    def element(self, depth: int) -> Pattern:
        token = self.next
        if depth > MOST_NESTING:
            raise self.error(f"Brackets are nested more than {MOST_NESTING} deep.", "Name a class.")
        self.at += 1
        if token.kind == "nothing":
            return ()
        if token.kind == "any":
            return (Run(Sounds()),)
        if token.kind == "(":
            inside = self.pattern(depth + 1)
            self.expect(")", ")")
            return (Choice((inside, ())),)
        found: Sounds | Choice
        if token.kind == "{":
            found = self.members(depth + 1)
            self.expect("}", "}")
        elif token.kind == "class":
            found = self.classes[token.text]
        elif token.kind == "features":
            found = Sounds(features=self.features(token))
        else:
            found = Sounds((token.text,))
        return (self.modified(found, token),) if isinstance(found, Sounds) else (found,)

    def modified(self, sounds: Sounds, token: Token) -> Sounds | Run:
        """With the index, features and asterisk that follow it, as in `V₁[+long]` and `C*`."""
        while self.next.attached and token.kind not in ("#", "+"):
            mark = self.next
            if self.take("*") or (mark.text in ("0", "₀") and self.take("index")):
                return Run(sounds)
            if self.take("index"):
                sounds = replace(sounds, index=mark.text.translate(_PLAIN_DIGITS))
            elif token.kind in ("class", "{") and self.take("features"):
                sounds = Sounds((replace(sounds, index=""),), self.features(mark), sounds.name, sounds.index)
            else:
                break
        return sounds

    def members(self, depth: int) -> Sounds | Choice:
        """What spaces or commas part, each a sound, a class or a sequence written without spaces."""
        options: list[Pattern] = []
        while self.next.kind in _STARTS:
            option = self.element(depth)
            while self.next.attached and self.next.kind in _STARTS:
                option += self.element(depth)
            options.append(option)
            self.take(",")
        if not options:
            raise self.error("This set has no members.", "List them, as in {p t k}.")
        if _size(Choice(tuple(options)), 4 * MOST_NESTING) > 2 * MOST_READINGS:
            raise self.error("This set is too large, or its classes are nested too deeply.", "Split it.")
        singles = [option[0] for option in options if len(option) == 1 and isinstance(option[0], Sounds)]
        if len(singles) < len(options):
            return Choice(tuple(options))
        return Sounds(tuple(member for single in singles for member in _listed(single) or (single,)))

    def features(self, token: Token) -> Features:
        found = []
        for match in re.finditer(r"([+\-−–]?)\s*([^\s,+\-−–\[\]][^\s,+\[\]]*)", token.text):
            name = match[2].lower()
            if name not in feature_names():
                near = difflib.get_close_matches(name, sorted(feature_names()), 1)
                remedy = f"Did you mean {near[0]}?" if near else "Features are names such as voiced, stop and front."
                if self.at == 1 and self.next.kind == "end":
                    remedy = f"To begin a language's section, write == {token.text[1:-1]}"
                raise self.source.error(token.column + match.start(2), f"No feature is named {match[2]}.", remedy)
            found.append((feature_named(name), match[1] in ("", "+")))
        return tuple(found)


class _Pairing:
    """Works out what each part of a replacement takes from the target."""

    def __init__(self, parser: Parser, first: Token, second: Token, bound: set[str]) -> None:
        self.parser, self.first, self.second, self.bound = parser, first, second, bound

    def changes(self, target: Pattern, replacement: Pattern) -> tuple[Change, ...]:
        for side, token in ((target, self.first), (replacement, self.second)):
            if any(s.accepts(EDGE) for s in sounds_in(side)):
                raise self.parser.error("# belongs in the context.", "Write it after /, as in k > ∅ / _ #.", token)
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
            raise self.parser.error("It is not clear which member of this set to write.", remedy, self.second)
        sizes = [len(_options(target[at])) for at in partners[: len(lists)]]
        self.check_count(math.prod(sizes))
        changes = []
        for picks in product(*map(range, sizes)):
            (written,) = self.readings(_picked(replacement, dict(zip(lists, picks, strict=True))), self.second, 1)
            for read in self.readings(_picked(target, dict(zip(partners, picks, strict=False))), self.first):
                changes.append(Change(read, tuple(self.product(read, written, at) for at in range(len(written)))))
            self.check_count(len(changes))
        return tuple(sorted(changes, key=lambda change: -len(change.target)))

    def check_count(self, readings: int) -> None:
        if readings > MOST_READINGS:
            raise self.parser.error(f"This can be read in over {MOST_READINGS:,} ways.", "Split the law.", self.first)

    def readings(self, pattern: Pattern, token: Token, most: int = MOST_READINGS) -> list[tuple[Sounds, ...]]:
        found: list[tuple[Sounds, ...]] = [()]
        for element in pattern:
            if isinstance(element, Run):
                raise self.parser.error("* and … belong in the context.", "Write them after /.", token)
            options = element.options if isinstance(element, Choice) else ()
            ends = [end for option in options for end in self.readings(option, token)]
            self.check_count(len(found) * len(ends))
            found = [start + end for start in found for end in ([(element,)] if isinstance(element, Sounds) else ends)]
        if len(found) > most:
            raise self.parser.error("It is not clear which of these to write.", "Give one result.", token)
        return found

    def product(self, target: tuple[Sounds, ...], written: tuple[Sounds, ...], at: int) -> Product:
        part = written[at]
        features = part.features if part.members or not part.name else ()
        same = [index for index, sounds in enumerate(target) if part.label and sounds.label == part.label]
        if same:
            earlier = sum(other.label == part.label for other in written[:at])
            return Product(copy=same[min(earlier, len(same) - 1)], features=features)
        if part.label in self.bound:
            return Product(label=part.label, features=features)
        if part.literal:
            return Product(sound=part.literal)
        if not part.members and not part.name and at < len(target) and target[at].literal != MORPHEME_BOUNDARY:
            return Product(copy=at, features=features)
        remedy = "Write a sound, a change of features, or a class that also stands on the left."
        raise self.parser.error(f"It is not clear which sound {part.label or 'this'} stands for.", remedy, self.second)


def _looks_past_edge(pattern: Pattern, step: int) -> bool:
    """Whether anything stands beyond a `#` in a left (`step` 1) or right (-1) context."""
    outward = pattern[::step]
    options = outward[0].options if outward and isinstance(outward[0], Choice) else ()
    inner = any(sounds.accepts(EDGE) for sounds in sounds_in(outward[1:]))
    return inner or any(_looks_past_edge(option, step) for option in options)


def _listed(sounds: Sounds) -> tuple[str | Sounds, ...]:
    return () if sounds.features else sounds.members


def _size(element: str | Sounds | Choice | Run, depth: int) -> float:
    """The number of its parts; infinite if they are nested deeper than `depth`."""
    if isinstance(element, str) or depth < 0:
        return 1 if depth >= 0 else math.inf
    if isinstance(element, Choice):
        return 1 + sum(_size(part, depth - 1) for option in element.options for part in option)
    return 1 + sum(
        _size(part, depth - 1) for part in (element.members if isinstance(element, Sounds) else [element.sounds])
    )


def _options(element: Sounds | Choice | Run) -> tuple[Pattern, ...]:
    if isinstance(element, Sounds):
        return tuple((Sounds((m,)) if isinstance(m, str) else m,) for m in _listed(element))
    return element.options if isinstance(element, Choice) else ()


def _picked(pattern: Pattern, picks: dict[int, int]) -> Pattern:
    parts = (_options(element)[picks[at]] if at in picks else (element,) for at, element in enumerate(pattern))
    return tuple(element for part in parts for element in part)


def _variables(changes: tuple[Change, ...], around: list[Sounds]) -> tuple[Sounds, ...]:
    """The indexed classes that a law matches twice, or copies from its context."""
    found: dict[str, Sounds] = {}
    for change in changes:
        indexed = [sounds for sounds in (*change.target, *around) if sounds.index]
        uses = Counter([*(sounds.label for sounds in indexed), *(product.label for product in change.products)])
        found |= {sounds.label: sounds for sounds in indexed if uses[sounds.label] > 1}
    return tuple(found.values())
