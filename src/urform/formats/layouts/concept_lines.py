"""The roles of a wide table's lines across the languages: headers, concepts, and the sets under their forms."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from urform.formats.cells import is_missing
from urform.formats.headings import NOTATIONS, parse_heading
from urform.formats.layouts.description import FORM, HEADING, LANGUAGE, SKIP, Role, Roles, lines_with
from urform.formats.layouts.evidence import NUMBER, Line, spread
from urform.formats.layouts.frames import Frame
from urform.formats.layouts.glosses import BASIC, core, names_gloss_language
from urform.formats.layouts.groups import Member, group_roles, role_by_topic

_ACCOMPANYING = (*NOTATIONS, "set", "loan", "note", "source", "proto", "concept")
_DESCRIBING = ("note", "source", "language data")


class ConceptLines:
    def __init__(self, frame: Frame, columns: Roles) -> None:
        forms, self.has_sets = lines_with(columns, "form"), bool(lines_with(columns, "set"))
        self.frame, self.rows, self.forms, self.sampled = frame, frame.rows, forms, spread(forms)
        self.label, self.top, self.start = frame.label, frame.top, frame.start

    def across(self, row: int) -> Line:
        return _Row(self.rows[row], self.sampled)

    def roles(self) -> Roles:
        forms = self.forms
        roles: Roles = dict.fromkeys(self.frame.name_rows, LANGUAGE)
        for row in (row for row in range(self.start) if row not in roles):
            topic, cells = self.frame.topic_of_row(row), [self.rows[row][column] for column in forms]
            is_heading = (
                row in self.frame.subheadings or topic == "concept" or names_gloss_language(self.rows[row][self.label])
            )
            if is_heading or not any(cells):
                roles[row] = HEADING if is_heading else SKIP
            else:
                roles[row] = Role(role_by_topic(topic)) if topic != "set" and (topic or len(cells) > 1) else SKIP
        header, end = dict(roles), len(self.rows)
        while end > self.start + 1 and self._is_footer(end - 1):
            end -= 1
            is_filled = any(self.rows[end][column] for column in forms) and not self.across(end).holds_codes
            is_filled &= not self._repeats_names(end)
            roles[end] = Role(role_by_topic(self.frame.topic_of_row(end))) if is_filled else SKIP
        for row in self._further_headers(end):
            roles |= {
                own: role
                for at, role in header.items()
                if self.start < (own := row + at - self.top) < end and (at == self.top or self._is_like_header(own, at))
            }
        body = [
            row for row in range(self.start, end) if row not in roles and self.frame.said.rows.get(row, FORM) == FORM
        ]
        return roles | self._body_roles(body, forms)

    def _is_footer(self, row: int) -> bool:
        label, previous = self.rows[row][self.label], self.rows[row - 1][self.label]
        name, topic = parse_heading(label)
        if self._repeats_names(row):
            return True
        if not label or label == previous or (name and name == parse_heading(previous).name):
            return False
        is_repeated = self.frame.columns[self.label].count(label) > 1
        is_about = topic in _DESCRIBING or (topic == "concept data" and self.across(row).holds_codes)
        return not is_repeated and (is_about or not self.across(row).holds_codes) and self.frame.is_margin(row)

    def _repeats_names(self, row: int) -> bool:
        """As the header does when it comes again, and a key to the abbreviations."""
        cells = self.across(row).sample
        return 2 * sum(map(self.rows[self.top].__contains__, cells)) > len(cells)

    def _is_like_header(self, row: int, original: int) -> bool:
        return self.rows[row][self.label] == self.rows[original][self.label]

    def _further_headers(self, end: int) -> list[int]:
        """The rows that name the languages of a further block, or the same ones again."""
        labels = self.frame.columns[self.label]
        first, found = labels[self.start], []
        for row in range(self.start + 1, end - 1):
            if labels[row] == labels[self.top]:
                restarts = labels[min(row + self.start - self.top, end - 1)] == first
                is_headed = bool(labels[row]) and core(labels[row]) not in BASIC
                if self.across(row).sample and (self._repeats_names(row) or restarts or is_headed):
                    found.append(row)
        return found

    def _body_roles(self, body: list[int], forms: list[int]) -> Roles:
        labels = self.frame.columns[self.label]
        subheadings = [c for c in range(max(self.label - 2, 0), self.label + 3) if self.frame.holds_subheadings(c)]
        headings = {label: parse_heading(label) for label in {labels[row] for row in body}}
        uses = Counter(headings[labels[row]].topic for row in body)
        roles: Roles = {}
        groups: list[list[Member]] = []
        name, named, is_unopened = "", set[str](), False
        for row in body:
            cells, label = self.rows[row], labels[row]
            first = next((cells[column] for column in forms if cells[column]), "")
            if not first or (first == label and all(cells[column] == label for column in forms) and len(forms) > 2):
                if first or not any(cells[column] for column in self.frame.others if column not in subheadings):
                    roles[row] = SKIP
                name, is_unopened = label or name, is_unopened or label not in ("", name)
                continue
            # `note` and `sun set` are concepts too, unless such headings keep coming back.
            own, topic = headings[label]
            if topic not in _ACCOMPANYING or uses[topic] < max(2, len(body) / 8):
                own, topic = label, ""
            subheading = cells[subheadings[0]] if subheadings else ""
            topic = parse_heading(subheading).topic or topic
            member = Member(row, own, topic, subheading, self.across(row), own not in ("", name))
            is_numbered = not topic and own not in named and (NUMBER.fullmatch(first) or is_missing(first))
            goes_on = not own or own == name or (is_numbered and member.line.share("numbers") > 0.6)
            if groups and goes_on and not (is_unopened and member.may_hold_forms):
                groups[-1].append(member)
            else:
                groups.append([member])
                name, is_unopened = own or name, False
                named.add(own)
        several = [group for group in groups if len(group) > 1 and any(own.may_hold_forms for own in group)]
        found = _with_usual_notations(several, group_roles(several, one_form=False))
        # Rows without a heading are sets or notes only if many concepts have one.
        headed = {own.index for group in several for own in group if own.topic or own.subheading}
        usual = Counter(role.holds for role in found.values() if not self.has_sets)
        kept = {row: role for row, role in found.items() if row in headed or 3 * usual[role.holds] >= len(groups)}
        return roles | {row: role for row, role in kept.items() if role != FORM}


def _with_usual_notations(groups: list[list[Member]], roles: Roles) -> Roles:
    """One concept's few words may not show which row is the spelling. If most concepts agree, that holds for all."""
    patterns = [tuple(roles[own.index] for own in group) for group in groups]
    spelled = Counter(own for own in patterns if any(role.holds == "spelling" for role in own))
    for usual, count in spelled.most_common(1):
        for group in groups if 5 * count > len(groups) else ():
            if len(group) == len(usual):
                roles |= {own.index: role for own, role in zip(group, usual, strict=True)}
    return roles


class _Row(Line):
    """A row's cells under the columns of forms, picked only if they are asked for."""

    def __init__(self, row: Sequence[str], columns: Sequence[int]) -> None:
        self._row, self._columns = row, columns

    @cached_property
    def cells(self) -> list[str]:  # type: ignore[override]
        return [self._row[column] for column in self._columns]
