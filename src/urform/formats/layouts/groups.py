"""The lines that belong to one language or concept: its forms, and the sets, spellings and notes beside them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from urform.formats.headings import NOTATIONS
from urform.formats.layouts.description import FORM, KEEP, SKIP, Role, Roles
from urform.formats.layouts.evidence import CODE, Line, are_sets, likeness, spread

_BESIDE = ("set", "loan", "source", "note", "proto")


@dataclass(frozen=True, eq=False)
class Member:
    index: int
    name: str  #: of its language or concept; nothing if it goes on with the one before
    topic: str  #: what its headings say that it holds
    subheading: str
    line: Line
    is_first: bool  #: the first line under its name

    @property
    def may_hold_forms(self) -> bool:
        if self.topic in NOTATIONS:
            return bool(self.line.sample) and self.line.share("digits") < 0.8
        return not self.topic and (self.line.may_hold_words if self.is_first else self.line.holds_words)


def role_by_topic(topic: str) -> str:
    return topic if topic in _BESIDE else "keep"


def group_roles(groups: Sequence[Sequence[Member]], *, one_form: bool) -> Roles:
    """Each group has a line that may hold forms. With `one_form`, a full line without a name is suspect."""
    roles: Roles = {}
    owners = [_main(group) for group in groups]
    is_usual = max(1, len(groups) / 3)
    coded = sum(any(not own.topic and own.line.holds_codes for own in group) for group in groups)
    coded *= _may_be_sets(groups, owners, one_form)
    doubled = sum(sum(own.may_hold_forms for own in group) > 1 for group in groups)
    topics = Counter(topic for group in groups for topic in {own.topic for own in group})
    for group, main in zip(groups, owners, strict=True):
        taken: set[str] = set()
        for own in sorted(group, key=lambda own: (own.topic not in ("spelling", "set"), own.index)):
            if own is main:
                holds = "form"
            elif not own.line.sample:
                holds = "skip"
            elif one_form and own.may_hold_forms and _stands_apart(own, group):
                holds = "keep"
            elif own.may_hold_forms:
                holds = _second_notation(own, main, one_form, doubled > is_usual)
                main = own if holds == "form" and not one_form else main
            elif own.topic:
                holds = role_by_topic(own.topic)
            elif own.line.holds_codes:
                holds = "set" if coded > is_usual or coded == len(groups) else "keep"
            else:
                holds = "note"
            holds = "keep" if holds in taken and holds not in ("form", "skip", "loan") else holds
            taken = set() if holds == "form" and own is main and not one_form else taken | {holds}
            # A heading that stands once, such as `Notes` at the end, is about the whole row.
            is_alone = not own.name and not own.subheading and topics[own.topic] < 2 and own.topic not in NOTATIONS
            if holds in ("form", "skip"):
                roles[own.index] = FORM if holds == "form" else SKIP
            elif one_form and (is_alone if own.topic else holds == "keep" and not own.subheading):
                roles[own.index] = Role(holds) if own.topic else KEEP
            else:
                roles[own.index] = Role(holds, main.index - own.index)
    return roles


def _may_be_sets(groups: Sequence[Sequence[Member]], owners: Sequence[Member], are_languages: bool) -> bool:
    """Sets recur within a concept, unlike pages. Under a heading such as `Cl.`, they must also group like words."""
    lines = [
        (own, main)
        for group, main in spread(list(zip(groups, owners, strict=True)))
        for own in group
        if not own.topic and own.line.holds_codes
    ]
    words = [
        (label, form, at if are_languages else main.index)
        for own, main in lines
        for at, (label, form) in enumerate(zip(own.line.cells[:300], main.line.cells, strict=False))
        if CODE.fullmatch(label)
    ]
    if len(lines) < 2 or len(words) < 30:
        return True
    if all(own.subheading[:1].isalpha() for own, _ in lines):
        return are_sets(*zip(*words, strict=True))
    return 10 * len({(label, concept) for label, _, concept in words}) < 9 * len(words)


def _stands_apart(own: Member, group: Sequence[Member]) -> bool:
    """A key or a reminder is typed beside the table, past an empty column."""
    before = group[max(group.index(own) - 1, 0)]
    return not (before.line.sample or any(one.name or one.topic or one.subheading for one in (before, own)))


def _main(group: Sequence[Member]) -> Member:
    """The line whose words are read: a transcription before a spelling."""
    first, *rest = [own for own in group if own.may_hold_forms]
    if not rest:
        return first
    if any(own.topic for own in (first, *rest)):
        ranks = {"transcription": 0, "form": 1, "": 1, "spelling": 2}
        return min([first, *rest], key=lambda own: (ranks[own.topic], "PHONETIC" in own.subheading.upper()))
    copies = [own for own in rest if 2 * own.line.fill > first.line.fill and _is_respelling(first.line, own.line)]
    return max([first, *copies], key=lambda own: own.line.share("phonetic"))


def _second_notation(own: Member, main: Member, one_form: bool, is_usual: bool) -> str:
    """What a further line of words is: synonyms, the same words in another notation, or something else."""
    if own.topic != main.topic or (is_usual and _is_respelling(own.line, main.line)):
        return "spelling"
    if own.subheading.rstrip(" _.0123456789") != main.subheading.rstrip(" _.0123456789"):
        return "keep"
    if not one_form:
        return "form"
    if own.line.holds_notes:
        return "note"
    is_full = own.line.fill > 0.7 * main.line.fill
    if is_full and is_usual and own.line.glosses(False) > 0.5:
        return "keep"
    return "keep" if is_full and not (is_usual or own.name or own.subheading) else "form"


def _is_respelling(a: Line, b: Line) -> bool:
    """Whether one line is in the IPA and the other is not, with the same words or in another script."""
    plain, phonetic = sorted((a.share("phonetic"), b.share("phonetic")))
    if phonetic < 0.1 or plain > phonetic / 4 or min(a.fill, b.fill) < max(a.fill, b.fill) / 2:
        return False
    return likeness(a.cells, b.cells) > 0.5 or any(min(map(min, own.sample)) > "\u036f" for own in (a, b))
