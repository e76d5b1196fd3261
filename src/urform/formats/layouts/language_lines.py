"""The roles of a wide table's lines across the concepts: which are languages, and what the others are."""

import re
from bisect import bisect
from collections import Counter
from functools import cached_property
from itertools import dropwhile, takewhile
from statistics import median

from urform.formats.headings import ALIASES, NOTATIONS, parse_heading
from urform.formats.layouts.description import CONCEPT, FORM, HEADING, KEEP, SKIP, Role, Roles, lines_with
from urform.formats.layouts.evidence import Line, kinship, likeness, spread
from urform.formats.layouts.frames import SHORT_NAMES, Frame, are_headings
from urform.formats.layouts.glosses import names_gloss_language
from urform.formats.layouts.groups import Member, group_roles, role_by_topic
from urform.formats.tables import heading_key

_NO_SETS = re.compile("ton[eo]|class|page|freq|count|gender|year", re.IGNORECASE)


class LanguageLines:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.rows, self.down = frame, frame.rows, frame.down
        self.label, self.top, self.start = frame.label, frame.top, frame.start

    def _member(self, column: int) -> Member:
        name, topic = parse_heading(" ".join(self.rows[row][column] for row in self.frame.name_rows))
        subheading = next(filter(None, (self.rows[row][column] for row in reversed(self.frame.subheadings))), "")
        line = self.down(column)
        if self.frame.is_under_a_name and column - 1 in (self.label, *self.frame.further_labels):
            name = name or self.rows[self.top][column - 1]
        if subheading:
            name = (" ".join(self.rows[self.top][column].split()) or name) if topic not in NOTATIONS and name else name
            topic = parse_heading(subheading).topic
        elif not name and not topic:
            above = (self.rows[row][column] for row in range(self.start - 1, -1, -1))
            topic = next((own.topic for own in map(parse_heading, above) if own.topic and not own.name), "")
        is_lone = not subheading and not name and topic in NOTATIONS and self._topic_uses[topic] == 1
        is_name = is_lone and len(self._plain) > 2 and heading_key(self.rows[self.top][column]) not in ALIASES
        is_name |= self.rows[self.top][column].upper() == "PL" and self._topic_uses[topic] == 1  # Polish
        if topic == "language" or is_name or self.frame.said.columns.get(column) == FORM:
            name, topic = name or self.rows[self.top][column], ""
        elif topic in ("concept data", "language data") and line.holds_words and self._could_be_a_language(column):
            name, topic = self.rows[self.top][column], ""
        elif topic in ("", "concept data") and not subheading and line.holds_codes and self._follows_each(column):
            name, topic, subheading = "", "", self.rows[self.top][column].removeprefix(self.rows[self.top][column - 1])
        is_first = bool(name) and self.rows[self.top][column - 1] != self.rows[self.top][column]
        return Member(column, name, topic, subheading, line, is_first)

    def _follows_each(self, column: int) -> bool:
        """Whether a column of codes is headed like `Kola #` after `Kola`, or like that after every other language."""
        header = self.rows[self.top]
        if column <= self.label + 1 or not header[column - 1] or _NO_SETS.search(header[column]):
            return False
        first = header.index(header[column])  # a second block of the languages may hold their sets
        is_repeated = header.count(header[column]) > 1 and not self.down(first).holds_words
        return header[column].startswith(header[column - 1]) or is_repeated

    @cached_property
    def _topic_uses(self) -> Counter[str]:
        return Counter(parse_heading(cell).topic for cell in self.rows[self.top])

    def _could_be_a_language(self, column: int) -> bool:
        """`No`, `Lat` and `ID` are short for languages too, and `Long Lama` is one."""
        heading, line = self.rows[self.top][column], self.down(column)
        is_short = heading.upper() in SHORT_NAMES and not any(map(str.isdigit, "".join(line.sample)))
        return line.variety > 0.7 and (is_short or self._kinship(column) > 0.2)

    @cached_property
    def _plain(self) -> list[int]:
        """The columns that nothing speaks against."""
        names = self.rows[self.top]
        unmarked = (c for c in self.frame.others if _may_name_a_language(names[c]))
        return [c for c in unmarked if self.down(c).holds_words and self.down(c).words.variety > 0.4]

    def _kinship(self, column: int) -> float:
        near = sorted((c for c in self._plain if c != column), key=lambda c: abs(c - column))[:5]
        return kinship(self.down(column).cells[:500], [self.down(c).cells[:500] for c in near])

    @cached_property
    def _usual_kinship(self) -> float:
        return median([self._kinship(column) for column in spread(self._plain[::-1], 5)] or [0])

    def _stands_out(self, column: int) -> bool:
        return len(self._plain) > 2 and self._usual_kinship > 0.15 and self._kinship(column) < self._usual_kinship / 3

    def _other_than_language(self, own: Member, at_margin: bool, at_end: bool) -> str:
        """The role of a named column of words that is no language; nothing if it is one."""
        line = own.line.words
        if self.frame.said.columns.get(own.index) == FORM or own.topic or line.share("starred") > 0.5:
            return ""
        others = [self.down(column).words for column in spread(self._plain, 6) if column != own.index]
        if not others:
            return ""
        size, variety = len(line.sample), median(other.variety for other in others)
        if line.share("verdicts") > 0.8 or (size >= 8 and line.variety < 0.3 < variety - 0.3):
            return "keep"
        if (line.capitals > 0.8 and others[-1].capitals < 0.3) and (line.variety < 0.8 or self._stands_out(own.index)):
            return "keep"
        if own.index < self.label and own.line.share("digits") > 0.5:  # numbers, with the titles of sections
            return "keep"
        if own.index in self._leading_glosses:
            return "keep"
        if not at_margin and not at_end:
            return ""
        if any(parse_heading(row[own.index]) == ("", "concept") for row in self.rows[: self.start]):  # `Meaning 2`
            return "keep"
        if size >= 20 and len(set(map(len, line.sample))) == 1:  # a code, such as a letter for each language's set
            return "keep"
        if line.holds_notes and not others[len(others) // 2].holds_notes:
            return "note"
        if size >= 4 and line.variety <= 0.5 and variety > 0.7 and self._kinship(own.index) < 0.1:
            return "keep"
        if line.share("phonetic") > 0.1:
            return ""
        if line.glosses(False) > 0.5 and self._only_one_of_its_kind(own.index):
            is_copy = likeness(own.line.cells, self.down(self.label).cells) > 0.8
            if is_copy or self._kinship(own.index) < 0.1:
                return "keep"
        if names_gloss_language(own.name):
            least = max(0.6 * self._usual_kinship, 0.1 + 0.55 / size**0.5)  # a few words may be alike by chance
            is_unlike = len(self._plain) > 2 and self._kinship(own.index) < least
            return "keep" if at_margin and is_unlike and self._only_one_of_its_kind(own.index) else ""
        if at_margin and own.name.partition(" ")[2].islower() and self._stands_out(own.index):  # `Scientific name`
            return "keep" if line.capitalised > 0.7 or self._only_spelled(own.index) else ""
        is_foreign = _in_other_script(line) and not any(map(_in_other_script, others))
        is_spelled = at_margin and self._only_spelled(own.index)
        if not (is_spelled or (at_margin and is_foreign)) or not self._stands_out(own.index):
            return ""
        return "keep" if (is_spelled and _in_other_script(line)) or line.glosses(True) > 0.5 else ""

    @cached_property
    def _leading_glosses(self) -> list[int]:
        """Several columns of glosses before the first in the IPA are akin to each other, but not to the languages."""
        leading = list(takewhile(lambda column: self.down(column).share("phonetic") < 0.1, self._plain))
        languages = [self.down(column).cells[:500] for column in self._plain[len(leading) :][:5]]
        if len(leading) < 3 or len(languages) < 2:
            return []
        unlike = [column for column in leading if kinship(self.down(column).cells[:500], languages) < 0.15]
        return unlike if 2 * sum(self.down(column).glosses(True) > 0.5 for column in unlike) > len(leading) else []

    def _only_one_of_its_kind(self, column: int) -> bool:
        """Among French, Latin and Turkish, English is a language like the others."""
        names = [name for own in self.frame.others[:200] if (name := parse_heading(self.rows[self.top][own]).name)]
        further = list(dropwhile(names_gloss_language, names))
        well_known = [name for name in further if names_gloss_language(name) and name != self.rows[self.top][column]]
        return len(names) - len(further) < 4 and 5 * len(well_known) < len(further)

    def _only_spelled(self, column: int) -> bool:
        """Whether the table is in the IPA, but for this column."""
        shares = [self.down(own).words.share("phonetic") for own in spread(self._plain, 7) if own != column]
        return len(self.down(column).sample) > 5 and median(shares or [0]) > 0.3 and self._kinship(column) < 0.15

    def roles(self) -> tuple[Roles, list[tuple[int, str]]]:
        """Every column's role, and the columns that the linguist should check."""
        labels = sorted({self.label, *lines_with(self.frame.said.columns, "concept"), *self.frame.further_labels})
        roles = dict.fromkeys(labels, CONCEPT) | (self._header_roles(labels) if self.frame.turned else {})
        members = [self._member(column) for column in self.frame.others if column not in roles]
        groups, loose = self._groups(members, labels, roles)
        _give_leading_lines(loose, groups)
        for own in loose:
            holds = "note" if not own.topic and own.line.share("prose") > 0.5 else role_by_topic(own.topic)
            holds = "set" if holds == "proto" and own.line.capitals > 0.8 > own.line.share("starred") else holds
            roles[own.index] = Role(holds) if own.line.sample else SKIP
        roles |= group_roles(groups, one_form=True)
        return roles, self._doubts(members, roles)

    def _header_roles(self, labels: list[int]) -> Roles:
        """Of the rows around a row of concepts, in each block."""
        roles: Roles = {}
        for column in range(self.label):
            is_full = self.down(column).fill > 0.3
            roles[column] = (HEADING if are_headings(self.down(column).sample) else KEEP) if is_full else SKIP
            later = (own for own in labels[1:] if is_full and self._mirrors(own, column))
            roles |= {own + column - self.label: roles[column] for own in later}
        for step in (step for step in (1, 2) if self.frame.holds_subheadings(self.label + step)):
            roles |= {own + step: HEADING for own in labels if own + step < len(self.frame.columns)}
        return roles

    def _groups(
        self, members: list[Member], labels: list[int], roles: Roles
    ) -> tuple[list[list[Member]], list[Member]]:
        """Each language's columns in each block, and those of none. `roles` gains the words that are no language's."""
        named = {own.name for own in members if own.may_hold_forms}
        last = max((own.index for own in members if own.name and own.may_hold_forms), default=-1)
        uses = Counter(own.topic for own in members)
        groups: dict[tuple[int, str], list[Member]] = {}
        group, loose, verdicts = list[Member](), list[Member](), dict[str, str]()
        for own in members:
            key = bisect(labels, own.index, lo=1), own.name.casefold()
            if key in groups and (groups[key] is group or not own.may_hold_forms or own.topic):
                groups[key].append(own)
            elif own.name and own.may_hold_forms:
                if own.name not in verdicts:  # the first block's holds for the later ones
                    at_margin = not groups or next(reversed(groups))[0] != key[0] or own.index == self.label + 1
                    at_end = own.index >= last - 2 or own.index < self.label
                    verdicts[own.name] = self._other_than_language(own, at_margin, at_end)
                if verdicts[own.name]:
                    roles[own.index], group = Role(verdicts[own.name]), []
                else:
                    group = [*(other for other in loose if other.name.casefold() == key[1]), own]
                    groups[key if key not in groups else (key[0], f"\0{own.index}")] = group
                    loose = [other for other in loose if other not in group]
            elif own.name and (own.subheading or not own.topic or uses[own.topic] < 2 or own.name in named):
                loose.append(own)
                group = []
            elif loose and not group and loose[-1].name and _opens(loose[-1], own) and own.may_hold_forms:
                group = [loose.pop(), own]
                groups[key[0], group[0].name.casefold()] = group
            else:
                (group or loose).append(own)
        return list(groups.values()), loose

    def _mirrors(self, label: int, column: int) -> bool:
        return self.rows[self.top][label + column - self.label] == self.rows[self.top][column]

    def _doubts(self, members: list[Member], roles: Roles) -> list[tuple[int, str]]:
        doubts, last, told = [], None, set()
        for own in members:
            role = roles[own.index]
            if role == KEEP and own.may_hold_forms and own.line.variety > 0.7 and not own.line.capitals:
                what = (
                    f"“{own.name}” was taken for glosses or remarks"
                    if own.name
                    else "This was taken for remarks, as it has no name"
                )
                doubts.append((own.index, f"{what}, and not for a language. --role can make it one."))
            elif (
                role.holds == "keep"
                and own.may_hold_forms
                and not own.topic
                and own.subheading
                and own.subheading not in told
            ):
                told.add(own.subheading)
                doubts.append((own.index, f"The words under “{own.subheading}” are only kept beside the others."))
            elif role == FORM and last and len(own.line.sample) > 20 and own.line.cells == last.line.cells:
                doubts.append((own.index, f"“{own.name}” has just the same words as “{last.name}”."))
            elif role == FORM and names_gloss_language(own.name) and self._stands_out(own.index):
                doubts.append((own.index, f"“{own.name}” is unlike the other languages. If it is glosses, --skip it."))
            last = own if role == FORM else last
        return doubts

    def unread_share(self, columns: Roles) -> float:
        """Of the columns that hold words, those that this reading has no use for."""
        full = [c for c in spread(self.frame.others) if self.down(c).holds_words and self.down(c).words.variety > 0.5]
        return sum(columns[c] != FORM and not columns[c].beside for c in full) / max(len(full), 1)


def _in_other_script(line: Line) -> bool:
    return min(map(min, line.sample), default="") > "\u036f"


def _may_name_a_language(heading: str) -> bool:
    name, topic = parse_heading(heading)
    return topic in ("", *NOTATIONS) or (bool(name) and topic in ("language", "language data"))


def _opens(named: Member, following: Member) -> bool:
    """Whether a language's name stands over its sets or the like, with its words further on."""
    holds_sets = named.line.holds_codes or (not named.line.sample and following.line.fill > 0.5)
    is_next = named.index + 1 == following.index and not named.topic and holds_sets
    return bool(named.subheading) or is_next


def _give_leading_lines(loose: list[Member], groups: list[list[Member]]) -> None:
    """Where a kind of column, such as sets, opens the table and does not end it, each stands before its forms."""

    def kind(own: Member) -> str:
        is_set = own.topic == "set" or (not own.topic and own.line.holds_codes)
        return "" if own.name else "set" if is_set else own.subheading

    while len(groups) > 1 and (first := next((own for own in loose if own.index == groups[0][0].index - 1), None)):
        trailing = [[own for own in group[1:] if kind(own) == kind(first) != ""] for group in groups]
        if not all(trailing[:-1]) or trailing[-1]:
            return
        loose.remove(first)
        for group, own, earlier in zip(groups, trailing, [[first], *trailing], strict=False):
            group[:] = [earlier[-1], *(member for member in group if member not in own[-1:])]
