"""What a parsed law is made of, and a file of laws with its sections."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from urform.core.errors import Place
from urform.core.table import Table, Tabular
from urform.sounds import MORPHEME_BOUNDARY, chart, sound
from urform.sounds.features import Features, has_features
from urform.sounds.prosody import BREAK, stress_of, unstressed
from urform.sounds.sound import analysed_as

EDGE = "#"
_SAME_SOUND = str.maketrans({"ɡ": "g", ":": "ː", **dict.fromkeys(chart.TIES)})


@lru_cache(maxsize=65536)
def identity(token: str) -> str:
    """One spelling for tokens that a law cannot tell apart. The `_` between two words is an edge of both."""
    return EDGE if token == "_" else analysed_as(token).translate(_SAME_SOUND) or token


def is_named(token: str, name: str) -> bool:
    """A vowel's name takes in the stressed vowel too."""
    return identity(name) in (identity(token), identity(unstressed(token)))


class Line(Place):
    """A place in a file that has lines, not rows."""

    def __str__(self) -> str:
        parts = [str(self.file), self.row and f"line {self.row}", self.column and f"column {self.column}"]
        return ", ".join(part for part in parts if part)


@dataclass(frozen=True)
class Sounds:
    """Matches one token: any of the members, or any sound if there are none, provided that it has the features."""

    members: tuple["str | Sounds", ...] = ()
    features: Features = ()
    name: str = ""  #: of a class, as in `V`
    index: str = ""  #: as in `V₁`

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Sounds, (self.members, self.features, self.name, self.index)  # a hash holds in one process only

    @cached_property
    def _hash(self) -> int:
        return hash((self.members, self.features, self.name, self.index))

    @property
    def label(self) -> str:
        return self.name + self.index

    @property
    def literal(self) -> str:
        """The one sound that this names, if it names just one."""
        only = self.members[0] if len(self.members) == 1 and not self.features else ""
        return only if isinstance(only, str) else only.literal

    @cached_property
    def _verdicts(self) -> dict[str, bool]:
        return {}

    def accepts(self, token: str) -> bool:
        if (verdict := self._verdicts.get(token)) is None:
            verdict = self._verdicts[token] = self._admits(token)
        return verdict

    def _admits(self, token: str) -> bool:
        if not self.members:
            is_tone = sound(token).kind == "tone"
            is_sound = identity(token) not in (EDGE, MORPHEME_BOUNDARY, BREAK)
            return is_sound and is_tone == (("tone", True) in self.features) and has_features(token, self.features)
        named = (is_named(token, m) if isinstance(m, str) else m.accepts(token) for m in self.members)
        return any(named) and has_features(token, self.features)

    @cached_property
    def sees(self) -> frozenset[str]:
        """Which it names of the kinds of token that patterns otherwise look through: `tone`, `boundary`, `break`."""
        kinds = {"tone"} if ("tone", True) in self.features else set()
        for member in self.members:
            kinds |= {hidden_kind(member)} if isinstance(member, str) else member.sees
        return frozenset(kinds - {""})


def hidden_kind(token: str) -> str:
    return {MORPHEME_BOUNDARY: "boundary", BREAK: "break"}.get(token) or ("tone" if sound(token).kind == "tone" else "")


@dataclass(frozen=True)
class Choice:
    """Any one of several sequences. An optional element is a choice between itself and nothing."""

    options: tuple["Pattern", ...]


@dataclass(frozen=True)
class Run:
    """Any number of these sounds, or none."""

    sounds: Sounds


Pattern = tuple[Sounds | Choice | Run, ...]


def sounds_in(pattern: Pattern) -> Iterator[Sounds]:
    for element in pattern:
        if isinstance(element, Choice):
            for option in element.options:
                yield from sounds_in(option)
        else:
            yield element.sounds if isinstance(element, Run) else element


@dataclass(frozen=True)
class Context:
    left: Pattern
    right: Pattern


#: Holds where all the contexts of any one alternative hold.
Environment = tuple[tuple[Context, ...], ...]


def sounds_around(environment: Environment) -> list[Sounds]:
    return [s for contexts in environment for context in contexts for s in sounds_in(context.left + context.right)]


@dataclass(frozen=True)
class Product:
    """One token that a law writes: a sound, a copy of part of its target, or the sound that an index stands for."""

    sound: str = ""
    copy: int = -1
    label: str = ""
    features: Features = ()


@dataclass(frozen=True)
class Change:
    target: tuple[Sounds, ...]
    products: tuple[Product, ...]

    @cached_property
    def keeps_stress(self) -> bool:
        """Whether a stress passes to the result: unless the law writes a stress mark, or changes the feature."""
        written = (*(sounds.literal for sounds in self.target), *(made.sound for made in self.products))
        return not any(map(stress_of, written)) and all("stressed" not in dict(own.features) for own in self.products)


@dataclass(frozen=True)
class Law:
    """One rewrite rule. Make one with `parse_law`."""

    text: str
    changes: tuple[Change, ...] = field(repr=False)  #: one for each way to read the sets and options of its target
    environment: Environment = field(default=(), repr=False)
    exceptions: Environment = field(default=(), repr=False)
    variables: tuple[Sounds, ...] = field(default=(), repr=False)  #: indexed classes that must agree
    exception_variables: tuple[Sounds, ...] = field(default=(), repr=False)  #: those that only its exceptions name
    repeats: bool = field(default=False, repr=False)
    affix: str = field(default="", repr=False)  #: `ending` or `prefix`, if it replaces one and is no sound law
    comment: str = field(default="", compare=False, repr=False)
    remarks: tuple[str, ...] = field(default=(), compare=False, repr=False)  #: the comment lines above it
    place: Place = field(default=Line(), compare=False, repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Section:
    """The laws of a language or, if it has members, of a subgroup. With no name, they hold for every language."""

    name: str = ""
    laws: tuple[Law, ...] = ()
    members: tuple[str, ...] = ()
    comment: str = field(default="", compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)  #: Urform's comment lines below its laws

    @cached_property
    def doculects(self) -> tuple[str, ...]:
        return self.members or ((self.name,) if self.name else ())

    @property
    def heading(self) -> str:
        members = ": " + ", ".join(map(_name_text, self.members)) if self.members else ""
        return f"== {_name_text(self.name)}{members}" if self.name else ""

    def text(self) -> str:
        lines = [*self.remarks, _commented(self.heading, self.comment)] if self.name else [*self.remarks]
        for law in self.laws:
            lines += [*law.remarks, _commented(law.text, law.comment)]
        return "\n".join([*lines, *self.notes])


@dataclass(frozen=True, repr=False)
class Laws(Tabular):
    """A file of laws. A language undergoes those of every section that covers it, from top to bottom."""

    sections: tuple[Section, ...] = ()
    definitions: tuple[str, ...] = ()  #: the lines that name classes
    remarks: tuple[str, ...] = field(default=(), compare=False)  #: the comment lines that end the file

    @cached_property
    def _covering(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {"": []}
        for number, section in enumerate(self.sections):
            for name in section.doculects or tuple(found):
                found.setdefault(name, list(found[""])).append(number)
        return found

    @property
    def classes(self) -> frozenset[str]:
        """The names that the file defines."""
        return frozenset(line.partition("=")[0].strip() for line in self.definitions if line[0] not in "#;")

    @property
    def doculects(self) -> tuple[str, ...]:
        """Every language that a section names."""
        return tuple(self._covering)[1:]

    def sections_of(self, doculect: str = "") -> list[Section]:
        return [self.sections[number] for number in self._covering.get(doculect, self._covering[""])]

    def of(self, doculect: str = "") -> list[Law]:
        """A language's laws in order, with those of its subgroups; for no name, those that hold for all."""
        return [law for section in self.sections_of(doculect) for law in section.laws]

    def sources(self) -> dict[str, set[str]]:
        """Each sound that a law names as all that it changes, with the sounds that it writes for it; `-` for none."""
        found: dict[str, set[str]] = {}
        for change in (change for section in self.sections for law in section.laws for change in law.changes):
            for member in change.target[0].members if len(change.target) == 1 else ():
                if (source := getattr(member, "literal", member)) and not hidden_kind(str(source)):
                    found.setdefault(str(source), set()).update([made.sound for made in change.products] or ["-"])
        return found

    def among(self, doculects: Collection[str]) -> "Laws":
        """Without the sections and members that name other languages."""
        sections = (s for s in self.sections if not s.name or any(name in doculects for name in s.doculects))
        kept = (replace(s, members=tuple(name for name in s.members if name in doculects)) for s in sections)
        return replace(self, sections=tuple(kept))

    def text(self) -> str:
        """The laws in the notation that `parse_laws` reads."""
        blocks = ["\n".join(self.definitions), *(section.text() for section in self.sections), "\n".join(self.remarks)]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def table(self) -> Table:
        rows = [(s.name, ", ".join(s.members), law.text, law.comment) for s in self.sections for law in s.laws]
        return Table(("SECTION", "MEMBERS", "LAW", "COMMENT"), rows)

    def __repr__(self) -> str:
        return self.text()


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _name_text(name: str) -> str:
    return quoted(name) if re.search(r'[:;,="]|^\s|\s$', name) else name


def _commented(text: str, comment: str) -> str:
    return f"{text:<34} ; {comment}" if comment else text
