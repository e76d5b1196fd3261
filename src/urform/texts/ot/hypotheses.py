"""The file in which a user states hypotheses about a script. Its patterns and rules are those of the sound laws."""

import os
import re
import unicodedata
from dataclasses import dataclass, field

from urform.core.errors import InputError
from urform.formats.text import read_text
from urform.laws import Law, parse_laws
from urform.laws.model import Line

MOST_LINES = 500

_RULE = re.compile(r"(signs|source|rival|underlying)\s*:(.*)", re.IGNORECASE)
_CLAIM = re.compile(r"(written|spoken)\s(.*)", re.IGNORECASE)
_VERBS = {"written": "means", "spoken": "is written"}
_NAMED = re.compile(r"([^:>/=]+(?=:)|[^:>/= ]+)(?::(.*))?")
_FORMS = (
    "A line is a heading (== H1), a hypothesis (H1a: its title), a claim (written … means …, spoken … is written …), "
    "or a rule after signs:, source:, rival: or underlying:."
)


@dataclass(frozen=True)
class Claim:
    """Wherever one tier has the premise, the other has the conclusion. Only the laws' targets and contexts count."""

    from_spelling: bool
    premise: Law
    conclusion: Law


@dataclass(frozen=True)
class Hypothesis:
    name: str
    title: str
    group: str
    place: Line
    claims: list[Claim] = field(default_factory=list)


@dataclass(frozen=True)
class Hypotheses:
    hypotheses: list[Hypothesis] = field(default_factory=list)
    signs: list[Law] = field(default_factory=list)  #: from the letters of a sign to their usual sounds
    source: list[Law] = field(default_factory=list)  #: from a source form's letters to IPA
    rival: list[Law] = field(default_factory=list)  #: GEN
    underlying: list[Law] = field(default_factory=list)  #: anti-GEN


def read_hypotheses(path: str | os.PathLike[str]) -> Hypotheses:
    return parse_hypotheses(read_text(path), file=str(path))


def parse_hypotheses(text: str, *, file: str = "") -> Hypotheses:
    reader = _Reader()
    lines = [line.partition(";")[0].strip() for line in unicodedata.normalize("NFC", text).splitlines()]
    statements = [(number, line) for number, line in enumerate(lines, 1) if line and not line.startswith("#")]
    if len(statements) > MOST_LINES:
        raise InputError(f"The file has more than {MOST_LINES} lines.", "Test the groups apart.", Line(file))
    for number, line in statements:
        try:
            reader.read(" ".join(line.split()), Line(file, number))
        except InputError as error:
            raise InputError(error.cause, error.remedy, Line(file, number)) from error
    found = reader.found
    if not found.hypotheses:
        raise InputError("The file states no hypothesis.", _FORMS, Line(file))
    if empty := [hypothesis for hypothesis in found.hypotheses if not hypothesis.claims]:
        raise InputError(f"The hypothesis {empty[0].name} claims nothing.", _FORMS, empty[0].place)
    if not found.rival:
        remedy = "Add a rule for rival spellings, such as rival: C[long] > [-long]"
        raise InputError("Nothing competes with the real spellings.", remedy, Line(file))
    return found


@dataclass
class _Reader:
    found: Hypotheses = field(default_factory=Hypotheses)
    classes: str = ""  #: the lines that define classes
    group: str = ""

    def read(self, line: str, place: Line) -> None:
        hypotheses = self.found.hypotheses
        if line.startswith("=="):
            self.group = line.strip("= ").partition(":")[0].strip()
        elif match := _RULE.fullmatch(line):
            getattr(self.found, match[1].lower()).append(self.rule(match[2]))
        elif match := _CLAIM.fullmatch(line):
            if not hypotheses or hypotheses[-1].group != self.group:
                raise InputError("This claim belongs to no hypothesis.", "Name one above it, as in H1a: its title")
            hypotheses[-1].claims.append(self.claim(match[1].lower(), match[2]))
        elif re.match(r"\w+ ?=(?!>)", line):
            self.classes += line + "\n"
            parse_laws(self.classes)
        elif (match := _NAMED.fullmatch(line)) and ">" not in line:
            name = match[1].strip()
            if any(name == hypothesis.name for hypothesis in hypotheses):
                raise InputError(f"Another hypothesis is named {name}.", "Rename one.")
            hypotheses.append(Hypothesis(name, (match[2] or "").strip(), self.group, place))
        else:
            raise InputError("This line cannot be read.", _FORMS)

    def rule(self, text: str) -> Law:
        laws = parse_laws(self.classes + text).of()
        if not laws:
            raise InputError("A rule or pattern is missing here.", "A rule looks like t > d / V _ V.")
        if laws[0].repeats:
            raise InputError("A rule here cannot repeat.", "Remove the word repeat.")
        return laws[0]

    def claim(self, tier: str, text: str) -> Claim:
        sides = re.split(f" {_VERBS[tier]} ", text, flags=re.IGNORECASE)
        if len(sides) != 2:
            example = f"{tier} [stop long] / V _ V {_VERBS[tier]} [stop long]"
            raise InputError(f"A claim needs '{_VERBS[tier]}' between two patterns.", f"For example: {example}")
        return Claim(tier == "written", self.pattern(sides[0]), self.pattern(sides[1]))

    def pattern(self, text: str) -> Law:
        if ">" in text or "→" in text:
            raise InputError("A claim has patterns, not rules.", "Leave out the arrow and what follows it.")
        law = self.rule(re.sub(r"(?=/| except |$)", " > ∅ ", text, count=1))
        if not all(change.target for change in law.changes):
            raise InputError("This pattern can match nothing at all.", "Name a sound, as in V / _ C.")
        return law
