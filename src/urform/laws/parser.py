"""Reading one law, or the members of one class."""

import difflib
import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from urform.core.errors import InputError
from urform.laws.features import feature_names, features_marked, with_features
from urform.laws.model import (
    EDGE,
    Change,
    Choice,
    Context,
    Environment,
    Law,
    Line,
    Pattern,
    Run,
    Sounds,
    sounds_around,
    sounds_in,
)
from urform.laws.pairing import MOST_READINGS, Pairing, listed_members
from urform.laws.scanner import Source, Token, scan
from urform.sounds import sound
from urform.sounds.features import CLASSES, FEATURE, Features, feature_of
from urform.sounds.prosody import is_nucleus

MOST_NESTING, MOST_VARIABLES = 10, 2
BUILT_IN_CLASSES: Mapping[str, Sounds] = {name: Sounds(features=own, name=name) for name, own in CLASSES.items()}

_STARTS = ("sound", "class", "features", "any", "nothing", "#", "+", ".", "{", "(")
_SHAPE = "A law looks like k > tʃ / _ i."
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


class Parser:
    """Reads a line from left to right."""

    def __init__(self, source: Source, classes: Mapping[str, Sounds | Choice], letters: bool, start: int = 0) -> None:
        self.source, self.classes = source, classes
        self.tokens, self.at = scan(source, classes, letters, start), 0
        self.marks: dict[Sounds, Features] = {}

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

    def law(self, affix: str = "") -> Law:
        first, target = self.next, self.side()
        self.expect("arrow", ">")
        second, replacement = self.next, self.side()
        environment = self.environment() if self.take("/") else ()
        exceptions = self.environment() if self.take("except") else ()
        repeats = self.take("repeat")
        if self.next.kind == "arrow":
            raise self.error("A law has one arrow.", "Write each step on a line of its own.")
        self.expect("end", "the end of the law" if environment or exceptions else "/ or the end of the law")
        if affix:
            edge = Context((), (Sounds((EDGE,)),)) if affix == "ending" else Context((Sounds((EDGE,)),), ())
            environment = tuple((edge, *contexts) for contexts in environment or [()])
        around = sounds_around(environment)
        bound = {sounds.label for sounds in around if sounds.index}
        changes = Pairing(self.source, first, second, bound, self.marks).changes(target, replacement)
        if not all(change.target for change in changes) and not around:
            remedy = "Say where, as in ∅ > e / # _ s C."
            raise self.error("This would insert a sound everywhere, without end.", remedy, first)
        variables = _variables(changes, around + sounds_around(exceptions))
        if len(variables) > MOST_VARIABLES:
            raise self.error(f"More than {MOST_VARIABLES} indexed classes must agree.", "Split the law.", first)
        place = Line(self.source.file, self.source.number, str(first.column + 1))
        matched = {*bound, *(sounds.label for change in changes for sounds in change.target)}
        shared, own = (tuple(v for v in variables if (v.label in matched) == wanted) for wanted in (True, False))
        return Law(self.source.text.strip(), changes, environment, exceptions, shared, own, repeats, affix, place=place)

    def definition(self, name: str) -> Sounds | Choice:
        members = self.members(0)
        self.expect("end", "a sound")
        if isinstance(members, Choice):
            return members
        only = members.members[0]
        return replace(only if len(members.members) == 1 and isinstance(only, Sounds) else members, name=name)

    def side(self) -> Pattern:
        """A target or a result. Commas make a set of it, as in `p, t, k > b, d, g`."""
        options: list[Pattern] = []
        while not options or self.take(","):
            if self.next.kind not in _STARTS:
                slash = self.next.kind == "/" and self.tokens[self.at + 1].kind == "sound" and self.at == 0
                raise self.error(
                    "A sound is missing here.", "Write p, not /p/." if slash else "Write ∅ or 0 for nothing."
                )
            options.append(self.pattern(0))
        return options[0] if len(options) == 1 else (_set_of(options),)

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
            raise self.error(
                "A law cannot look past #, the edge of the word.", "Put # first or last, and ; before a comment.", first
            )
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
        if isinstance(found, Choice) and self.next.kind in ("marks", "prefixes"):
            raise self.error("A set that holds sequences cannot take a diacritic.", "Write its members out.")
        return (self.modified(found, token),) if isinstance(found, Sounds) else (found,)

    def modified(self, sounds: Sounds, token: Token) -> Sounds | Run:
        """With the diacritics, index, features and asterisk that follow it, as in `Vː`, `V₁[+long]` and `C*`."""
        marks: Features = ()
        while self.next.attached and token.kind not in ("#", "+", "."):
            mark = self.next
            if self.take("*") or (mark.text in ("0", "₀") and self.take("index")):
                return Run(sounds)
            if self.take("index"):
                sounds = replace(sounds, index=mark.text.translate(_PLAIN_DIGITS))
            elif self.take("marks") or self.take("prefixes"):
                added = features_marked(mark.text, before=mark.kind == "prefixes")
                sounds, marks = _marked(sounds, added), marks + added
            elif (token.kind in ("class", "{") or _is_stress_of(token, mark)) and self.take("features"):
                sounds = Sounds((replace(sounds, index=""),), self.features(mark), sounds.name, sounds.index)
            else:
                break
        if marks:
            self.marks[sounds] = marks
        return sounds

    def members(self, depth: int) -> Sounds | Choice:
        """What spaces or commas part, each a sound, a class or a sequence written without spaces."""
        first, options = self.next, list[Pattern]()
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
        run = [part.literal if isinstance(part, Sounds) else "" for part in options[0]]
        if len(options) == 1 and len(run) > 1 and all(run):
            remedy = f'Part its members with spaces, as in {" ".join(run)}, or write one sound as "{"".join(run)}".'
            raise self.error(f"This set would hold just the sequence {''.join(run)}.", remedy, first)
        return _set_of(options)

    def features(self, token: Token) -> Features:
        found = []
        for match in FEATURE.finditer(token.text):
            name = match[2].lower()
            if name not in feature_names():
                near = difflib.get_close_matches(name, sorted(feature_names()), 1)
                remedy = f"Did you mean {near[0]}?" if near else "Features are names such as voiced, stop and front."
                if sound(match[2]).kind != "unknown" and len(match[2]) < 3 and not match[1]:
                    remedy = "Square brackets hold features. Write a set of sounds as {p t k}."
                if self.at == 1 and self.next.kind == "end":
                    remedy = f"To begin a language's section, write == {token.text[1:-1]}"
                raise self.source.error(token.column + match.start(2), f"No feature is named {match[2]}.", remedy)
            found.append(feature_of(match))
        return tuple(found)


def _is_stress_of(token: Token, mark: Token) -> bool:
    """`e[+stressed]` is one vowel, while `e[+voiced]` is a sequence."""
    is_vowel = token.kind == "sound" and (is_nucleus(token.text) or sound(token.text).kind == "vowel")
    return is_vowel and mark.text.strip("[]+-−– ") == "stressed"


def _set_of(options: list[Pattern]) -> Sounds | Choice:
    singles = [option[0] for option in options if len(option) == 1 and isinstance(option[0], Sounds)]
    if len(singles) < len(options):
        return Choice(tuple(options))
    return Sounds(tuple(member for single in singles for member in listed_members(single) or (single,)))


def _marked(sounds: Sounds, marks: Features) -> Sounds:
    """`Vː` is `V[+long]`, and `{p t}ʰ` is `{pʰ tʰ}`."""
    if not sounds.members and sounds.name:
        return Sounds((replace(sounds, index=""),), marks, sounds.name, sounds.index)
    members = tuple(with_features(m, marks) if isinstance(m, str) else _marked(m, marks) for m in sounds.members)
    return replace(sounds, members=members, features=sounds.features + marks * (not members or bool(sounds.features)))


def _looks_past_edge(pattern: Pattern, step: int) -> bool:
    """Whether anything stands beyond a `#` in a left (`step` 1) or right (-1) context."""
    outward = pattern[::step]
    options = outward[0].options if outward and isinstance(outward[0], Choice) else ()
    inner = any(sounds.accepts(EDGE) for sounds in sounds_in(outward[1:]))
    return inner or any(_looks_past_edge(option, step) for option in options)


def _size(element: str | Sounds | Choice | Run, depth: int) -> float:
    """The number of its parts; infinite if they are nested deeper than `depth`."""
    if isinstance(element, str) or depth < 0:
        return 1 if depth >= 0 else math.inf
    if isinstance(element, Choice):
        return 1 + sum(_size(part, depth - 1) for option in element.options for part in option)
    return 1 + sum(
        _size(part, depth - 1) for part in (element.members if isinstance(element, Sounds) else [element.sounds])
    )


def _variables(changes: tuple[Change, ...], around: list[Sounds]) -> tuple[Sounds, ...]:
    """The indexed classes that a law matches twice, or copies from its context."""
    found: dict[str, Sounds] = {}
    for change in changes:
        indexed = [sounds for sounds in (*change.target, *around) if sounds.index]
        uses = Counter([*(sounds.label for sounds in indexed), *(product.label for product in change.products)])
        found |= {sounds.label: sounds for sounds in indexed if uses[sounds.label] > 1}
    return tuple(found.values())
