"""Reading a sheet as a row per word, or as a row per etymon with its reflexes in one cell."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice, product

from urform.core.provenance import CHECKSUM
from urform.formats.cells import is_missing
from urform.formats.entries import filled_down
from urform.formats.headings import ALIASES, NOTATIONS, parse_heading, section_name
from urform.formats.layouts.description import (
    CONCEPT,
    FORM,
    HEADING,
    KEEP,
    LANGUAGE,
    SKIP,
    Layout,
    Role,
    Roles,
    lines_with,
)
from urform.formats.layouts.evidence import Line, Reading, are_sets, concept_score, count_from_one, kinship, spread
from urform.formats.layouts.glosses import BASIC
from urform.formats.layouts.reflexes import reflexes_in
from urform.formats.tables import HEADER_DEPTH, Sheet, heading_key

#: In place of a column: the rows that stand alone above a section, and the name of the sheet.
_SECTIONS, _SHEET = -1, -2
_MOST_ROWS, _MOST_COLUMNS = 20_000, 200
_STANDARD = {"ID": "id", "TOKENS": "segments", "COGID": "set", "COGIDS": "partial sets", "ALIGNMENT": "alignment"}
_RANKS = {alias: rank for rank, alias in enumerate(ALIASES)}
_NEAR = 20  # columns among which one without a known heading is looked for
_UNSURE = -3.0
_VAGUE = ("", "concept data", "language data")  # such as `Class` and `Group`


class Records:
    """A sheet seen as one header over rows that are all alike."""

    def __init__(self, sheet: Sheet, said: Layout, named_sheet: bool) -> None:
        self.sheet, self.said, self.named_sheet = sheet, said, named_sheet
        self.width = len(sheet.rows[0])
        self._lines: dict[int, Line] = {}

    @cached_property
    def top(self) -> int:
        """The header's row; -1 if the table begins with words."""
        if said := lines_with(self.said.rows, "heading"):
            return said[0]
        settings = (at for at, row in enumerate(self.sheet.rows) if row[0][:1] not in ("@", "#") or any(row[1:]))
        rows = self.sheet.rows[: next(settings, 0) + HEADER_DEPTH]
        fullest = max(len(row) - row.count("") for row in rows)
        first = next(at for at, row in enumerate(rows) if 4 * (len(row) - row.count("")) >= 3 * fullest)
        named = [len(_named_kinds(row)) for row in rows[: first + 3]]
        if max(named) > 1 or named[first]:
            return named.index(max(named)) if max(named) > 1 else first
        headings = [own for cell in rows[first] if len(cell) > 3 and (own := parse_heading(cell)).topic]
        if headings[1:] or any(not own.name for own in headings):
            return first
        below = self.sheet.rows[first + 1 : first + 2000]
        recurs = any(cell and any(row[column] == cell for row in below) for column, cell in enumerate(rows[first][:12]))
        is_section = not rows[first][-1] and rows[first][0].rstrip(".").isdecimal()
        has_gloss = any(cell == "I" or (cell in BASIC and cell != "name") for cell in rows[first][:3])
        return -1 if recurs or is_section or has_gloss else first

    @cached_property
    def header(self) -> list[str]:
        return self.sheet.rows[self.top] if self.top >= 0 else [""] * self.width

    @cached_property
    def keys(self) -> list[str]:
        return [heading_key(cell) if self.said.columns.get(c) != SKIP else "" for c, cell in enumerate(self.header)]

    @cached_property
    def topics(self) -> list[str]:
        return [parse_heading(cell).topic for cell in self.header]

    @cached_property
    def is_standard(self) -> bool:
        """Whether it has LingPy's own headings, which admit no other reading."""
        kinds = set(map(ALIASES.get, self.keys))
        return {"DOCULECT", "CONCEPT"} <= set(self.keys) and not kinds.isdisjoint(["FORM", "TOKENS", "ALIGNMENT"])

    @cached_property
    def _sections(self) -> list[int]:
        """The rows with one text alone, each above rows of words."""
        rows = self.sheet.rows
        if self.is_standard or len(_named_kinds(self.header)) == 3:
            return []
        filled = [self.width - row.count("") for row in rows]
        is_numbered = [
            size == 2 < self.width and row[0].rstrip(".").isdecimal() and bool(row[1])
            for size, row in zip(filled, rows, strict=True)
        ]
        if 3 * sum(is_numbered) > len(rows):
            is_numbered = [False] * len(rows)
        alone = [size == 1 or own for size, own in zip(filled, is_numbered, strict=True)]
        has_title = self.top < 1 or (self.top + 1 < len(rows) and alone[self.top + 1])
        starts = range(max(self.top - (not has_title), 0), len(rows) - 1)
        found = [row for row in starts if alone[row] and not alone[row + 1] and (rows[row][0] or rows[row][1])]
        opens = found and all(alone[row] or row == self.top for row in range(max(self.top, 0), found[0]))
        return found if len(found) > 1 and opens else []

    @cached_property
    def _passed(self) -> list[int]:
        """The rows that are titles, comments or the header again. `#Hoan` is a language, and `#Maori` may be none."""
        rows, start = self.sheet.rows, self.top + 1
        marked = [at for at, row in enumerate(rows[start:], start) if row[0][:1] in ("#", "@") or row == self.header]
        kind = ALIASES.get(self.keys[0])
        names = {row[0] for row in rows} if marked and kind == "DOCULECT" else set()

        def is_comment(row: list[str]) -> bool:
            is_name = row[0][1:2].isalpha() and row[0][1:] not in names and any(row[2:]) and row[0][0] == "#"
            return kind == "ID" or (kind == "DOCULECT" and not is_name)

        return [*range(self.top), *(at for at in marked if rows[at] == self.header or is_comment(rows[at]))]

    @cached_property
    def _body(self) -> Sequence[int]:
        passed = {*self._passed, *self._sections}
        return [row for row in range(self.top + 1, len(self.sheet.rows))[:_MOST_ROWS] if row not in passed]

    def line(self, column: int) -> Line:
        if column not in self._lines:
            rows = self.sheet.rows
            if column == _SECTIONS:
                opening = set(self._sections)
                names = filled_down([section_name(row) if at in opening else "" for at, row in enumerate(rows)])
                cells = [names[row] for row in self._body]
            else:
                cells = [self.sheet.name if column == _SHEET else rows[row][column] for row in self._body]
            self._lines[column] = Line(cells)
        return self._lines[column]

    def _labels(self, column: int) -> Sequence[str]:
        line = self.line(column)
        return filled_down(line.cells) if line.fill < 0.5 and line.cells[0] else line.cells

    def _named(self, kind: str) -> list[int]:
        """The columns with one of the usual headings for this standard column, the most usual first."""
        return self._by_kind.get(kind, [])

    @cached_property
    def _by_kind(self) -> dict[str, list[int]]:
        named = (column for column, key in enumerate(self.keys) if key in ALIASES and column not in self.said.columns)
        found: dict[str, list[int]] = {}
        for column in sorted(named, key=lambda column: _RANKS[self.keys[column]]):
            found.setdefault(ALIASES[self.keys[column]], []).append(column)
        return found

    def _candidates(self, holds: str) -> list[int]:
        if said := lines_with(self.said.columns, holds):
            return said[:1]
        if lines_with(self.said.rows, holds):
            return [_SECTIONS] * bool(self._sections)
        headed = (holds, *NOTATIONS, "own") if holds == "form" else (holds,)
        near = (c for c in range(min(self.width, _MOST_COLUMNS)) if c < _NEAR or self.topics[c] in headed)
        own = [column for column in near if column not in self.said.columns and self.line(column).sample]
        return own if holds == "form" else own + [_SECTIONS] * bool(self._sections) + [_SHEET] * self.named_sheet

    def _topic(self, column: int) -> str:
        return self.topics[column] if column >= 0 else ""

    def _preference(self, column: int, kind: str) -> float:
        named = self._named(kind)
        return 0.5 / (1 + named.index(column)) if column in named else 0

    def _language_score(self, column: int, thorough: bool) -> float:
        if column == _SHEET:
            return 0
        line, topic = self.line(column), self._topic(column)
        names = Line(list(dict.fromkeys(filter(None, self._labels(column)))))
        score = {"language": 3.0, "": 0.0, "language data": -2.0}.get(topic, -5) + self._preference(column, "DOCULECT")
        if len(names.cells) < 2:
            return score - 3 * (topic != "language")
        score += (
            names.capitalised - 5 * names.glosses(thorough) - 3 * names.share("prose") - 2 * names.share("verdicts")
        )
        score -= names.share("numbers") * (0.5 if topic == "language" else 3)
        score -= 4 * names.share("phonetic") + 3 * (not topic and any(map(is_missing, names.cells[:100])))
        score -= 6 * (not topic and len(names.cells) == len(line.cells))
        is_patchy = 0.5 <= line.fill < 0.9
        return score - 2 * is_patchy - 3 * (len(names.cells) > 0.6 * len(line.cells) > 3)

    def _concept_score(self, column: int, thorough: bool) -> float:
        if column == _SHEET:
            return 2 * (Line([self.sheet.name] * 3).glosses(thorough) > 0)
        topic = self._topic(column)
        if topic in ("set", "proto", "own", "language", "note", "source", "loan"):
            return -10
        glosses = Line(list(dict.fromkeys(filter(None, self.line(column).cells))))
        score = concept_score(glosses, self.header[column] if column >= 0 else "", topic, thorough)
        is_patchy = 0.5 <= self.line(column).fill < 0.9 or not self.line(column).cells[0]
        return score + self._preference(column, "CONCEPT") - 3 * is_patchy - 2 * (len(glosses.cells) < 2 and not topic)

    def _form_score(self, column: int, thorough: bool) -> float:
        line, topic = self.line(column), self._topic(column)
        if ALIASES.get(self.keys[column]) in ("TOKENS", "ALIGNMENT"):
            return 2.5 - (self.keys[column] == "ALIGNMENT")
        is_headed = topic in NOTATIONS
        if not is_headed and (topic not in ("", "concept") or not line.holds_words):
            return -10
        score = 3 * is_headed - 2 * (topic == "concept") + self._preference(column, "FORM") + line.fill - 1
        score += min(2 * line.share("phonetic"), 1) - line.capitalised * (not is_headed)
        if glosses := line.glosses(False):  # a creole's words look like them too, but differ among the languages
            score -= glosses * (8 if 2 * len(set(line.cells)) <= len(line.cells) else 4)
        return score - 3 * line.holds_notes - 3 * line.share("numbers") - 4 * max(0.5 - line.variety, 0)

    def _crossing(self, language: int, concept: int) -> float:
        """In a word list, each language has many concepts, each concept many languages, and each pair few words."""
        languages, concepts = self._labels(language), self._labels(concept)
        pairs, size = set(zip(languages, concepts, strict=True)), len(languages)
        counts = len(set(languages)), len(set(concepts))
        crowding = -6 * max(0.9 - len(pairs) / size, 0)
        if counts[0] == size > 1 and self._topic(language) != "language":
            return -6
        if min(counts) == 1:
            return crowding
        if len(pairs) < counts[0] * counts[1] / 7 and self._topic(language) != "language":
            return crowding - 3
        return crowding + (3 if len(pairs) >= 1.4 * max(counts) else -3 * (size > 5))

    def readings(self, thorough: bool) -> list[Reading]:
        """The likeliest, and the one with languages and concepts exchanged."""
        if self.is_standard and not lines_with(self.said.columns, "language", "concept"):
            return [Reading(self._layout(self._named("DOCULECT")[0], self._named("CONCEPT")[0], None), 100)]
        form_keys = Counter(
            key for key, topic in zip(self.keys, self.topics, strict=True) if key and topic in NOTATIONS
        )
        if not self._body or max(form_keys.values(), default=0) > 2:
            return []
        if etyma := self._etyma(thorough):
            return [etyma]
        judges = {"language": self._language_score, "concept": self._concept_score, "form": self._form_score}
        best = []
        for holds, judge in judges.items():
            is_said = bool(lines_with(self.said.columns, holds) or lines_with(self.said.rows, holds))
            is_said = is_said and (holds != "form" or self.said.shape == "words")  # a wide table has such columns too
            scores = {column: 6 if is_said else judge(column, thorough) for column in self._candidates(holds)}
            best.append([own for own in sorted(scores.items(), key=lambda own: -own[1])[:3] if own[1] > _UNSURE - 1])
        crossings: dict[tuple[int, int], float] = {}
        found: dict[tuple[int, int], tuple[float, int]] = {}
        for (language, a), (concept, b), (form, c) in product(*best):
            if len({language, concept, form}) == 3:
                if (pair := (language, concept)) not in crossings:
                    crossings[pair] = self._crossing(*pair)
                found[pair] = max(
                    found.get(pair, (-100, form)), (a + b + c + crossings[pair] - 2, form), key=lambda own: own[0]
                )
        if not found:
            return []
        first = max(found, key=lambda pair: found[pair][0])
        pairs = [pair for pair in (first, (first[1], first[0])) if pair in found]
        return [
            Reading(self._layout(*pair, found[pair][1]), found[pair][0] - self._unexplained(*pair, found[pair][1]))
            for pair in pairs
        ]

    def _unexplained(self, *used: int) -> float:
        """Further full columns of words under names of their own speak for a column per language."""
        is_headed = all(
            column >= 0 and self.topics[column] and not parse_heading(self.header[column]).name for column in used
        )
        if is_headed and self.width < 30:
            return 0
        named = (
            c
            for c in range(min(self.width, 30))
            if c not in used and (parse_heading(self.header[c]).name or not self.header[c])
        )
        lines = [self.line(c) for c in named if self.topics[c] in ("", *NOTATIONS)]
        rivals = [line for line in lines if line.holds_words and line.variety > 0.5 and not line.glosses(False)]
        return min(2.0 * len(rivals), 12)

    def _layout(self, language: int, concept: int, form: int | None) -> Layout:
        columns: Roles = {language: LANGUAGE, concept: CONCEPT}
        rows: Roles = dict.fromkeys(self._passed, SKIP) | {self.top: HEADING}
        rows |= dict.fromkeys(self._sections, columns.get(_SECTIONS, SKIP))
        taken = {role.holds for role in self.said.columns.values()}
        for kind, holds in _STANDARD.items():
            if holds not in taken:
                columns |= {column: Role(holds) for column in self._named(kind)[:1] if column not in columns}
        if "IPA" in self.keys and CHECKSUM in self.keys[: self.keys.index("IPA")] and "TOKENS" in self.keys:
            copy, tokens = (spread(self.line(self.keys.index(key)).cells) for key in ("IPA", "TOKENS"))
            if 2 * sum(a == b.replace(" ", "") for a, b in zip(copy, tokens, strict=True)) > len(copy):
                columns[self.keys.index("IPA")] = SKIP  # written for LingPy
        if "form" not in taken:
            columns |= self._forms(
                [c for c in self._named("FORM") if c not in columns][:1] if form is None or form in columns else [form],
                columns,
            )
        if not self.is_standard:
            self._add_by_evidence(columns, language, concept)
        elif "set" not in taken and not lines_with(columns, "set"):
            named = (c for c, cell in enumerate(self.header) if parse_heading(cell) == ("", "set"))
            columns |= dict.fromkeys([column for column in named if column not in self.said.columns][:1], Role("set"))
        for column, (key, topic) in enumerate(zip(self.keys, self.topics, strict=True)):
            is_plain = topic in ("note", "source") and key.rstrip("S") in ("NOTE", "REMARK", "SOURCE", "REFERENCE")
            is_loan = topic == "loan" and "REF" not in key
            is_free = is_plain and topic not in taken and topic.upper() not in set(self.keys) - {key}
            if column not in columns and (is_loan or is_free):
                columns[column] = Role(topic)
                taken.add(topic)
        columns = dict.fromkeys(range(self.width), KEEP) | columns | self.said.columns
        rows, columns = ({at: role for at, role in own.items() if at >= 0} for own in (rows | self.said.rows, columns))
        return Layout(rows, columns, "words")

    def _forms(self, best: list[int], taken: Roles) -> Roles:
        """The column of words with any that go on with it, such as `Form 2`. A transcription goes before a spelling."""
        if not best:
            return {}
        main, free = best[0], [c for c in range(self.width) if c not in taken and c not in self.said.columns]
        stems = [re.sub(r"[_.\d]+$", "", key) for key in self.keys]
        further = [c for c in free if stems[c] == stems[main] != "" and self.keys[c] != self.keys[main]]
        others = [c for c in free if c != main and self.topics[c] in ("", *NOTATIONS)]
        if Role("segments") in taken.values() or further:
            return dict.fromkeys([main, *further], FORM)
        transcribed = [c for c in others if self.topics[c] == "transcription" and self.line(c).sample]
        if self.topics[main] != "transcription" and transcribed:
            return {transcribed[0]: FORM, main: Role("spelling")}
        if self.topics[main] == "transcription" and "FORM" in map(self.keys.__getitem__, others):
            return {main: FORM, self.keys.index("FORM"): Role("spelling")}
        if self.topics[main] == "transcription" and self.line(main).fill < 1:
            fuller = [c for c in others if self.line(c).fill > self.line(main).fill and self.line(c).holds_words]
            same = [c for c in fuller if kinship(self.line(c).cells, [self.line(main).cells]) > 0.2]
            return {main: FORM} | dict.fromkeys(same[:1], Role("spelling"))
        return {main: FORM}

    def _add_by_evidence(self, columns: Roles, language: int, concept: int) -> None:
        free = [c for c in range(min(self.width, _MOST_COLUMNS)) if c not in columns and c not in self.said.columns]
        if not lines_with(columns | self.said.columns, "set"):
            sets = sorted((c for c in free if self.topics[c] == "set"), key=lambda c: "COG" not in self.keys[c])
            unheaded = (c for c in free if self.topics[c] in _VAGUE and self._holds_sets(c, columns))
            columns |= dict.fromkeys(islice(chain(sets, unheaded), 1), Role("set"))
        if not lines_with(self.said.columns, "proto"):
            starred = [c for c in free if self.topics[c] == "proto" and self.line(c).share("starred") > 0.5]
            columns |= dict.fromkeys(starred[:1], Role("proto"))
        for column in lines_with(columns, "id"):  # a number for each concept
            pairs = set(zip(self.line(column).cells, self._labels(concept), strict=True))
            if len(pairs) == len(set(self.line(column).cells)) < len(self._body) / 1.5:
                columns[column] = KEEP
        for column in (c for c in (language - 1, language + 1) if c in free and self.topics[c] == "language"):
            slots = set(zip(self._labels(language), self._labels(concept), strict=True))
            finer = set(zip(self._labels(language), self._labels(concept), self.line(column).cells, strict=True))
            if len(finer) > 1.1 * len(slots):
                columns[column] = LANGUAGE

    def _holds_sets(self, column: int, columns: Roles) -> bool:
        """Whether its codes group like words, and are not just the languages' subgroups."""
        labels, forms = self.line(column), lines_with(columns | self.said.columns, "form")
        if not forms or not labels.holds_codes:
            return False
        languages, concepts = (self._labels(lines_with(columns, own)[0]) for own in ("language", "concept"))
        if not count_from_one(labels.cells, concepts):
            return False
        varies = len(set(zip(languages, labels.cells, strict=True))) > len(set(languages))
        return varies and are_sets(labels.cells, self.line(forms[0]).cells, concepts)

    def _etyma(self, thorough: bool) -> Reading | None:
        """A column whose cells list words, each after its language."""
        said = lines_with(self.said.columns, "reflexes")
        if not said and lines_with(self.said.columns, "form", "language"):
            return None
        free = [c for c in range(min(self.width, 12)) if c not in self.said.columns]
        column = next((c for c in [*said, *free] if c in said or _lists_reflexes(self.line(c))), None)
        if column is None:
            return None
        columns: Roles = {column: Role("reflexes")}
        free = [c for c in free if c != column and self.line(c).fill > 0.5]
        columns |= dict.fromkeys([c for c in free if self.line(c).share("starred") > 0.5][:1], Role("proto"))
        if not lines_with(self.said.columns, "concept"):
            glosses = [c for c in free if c not in columns and self.line(c).variety > 0.3]
            if not glosses:
                return None
            quoted = {c: 3 * (self.line(c).sample[0][0] in "‘'“\"") for c in glosses}
            columns[max(glosses, key=lambda c: quoted[c] + self._concept_score(c, thorough))] = CONCEPT
        has_header = self.top >= 0 and not reflexes_in(self.header[column])[1:]
        rows: Roles = dict.fromkeys(self._passed, SKIP) | ({self.top: HEADING} if has_header else {})
        columns = dict.fromkeys(range(self.width), KEEP) | columns | self.said.columns
        return Reading(Layout(rows | self.said.rows, columns, "sets"), 20)


def _lists_reflexes(line: Line) -> bool:
    if line.fill < 0.7 or 2 * sum(";" in cell or "," in cell for cell in line.sample) <= len(line.sample):
        return False
    found = [reflexes_in(cell) for cell in spread(line.sample, 30)]
    uses = Counter(language for own in found for language in {language for language, _ in own})
    return 2 * sum(len(own) > 1 for own in found) > len(found) > 1 and uses.total() >= 2 * len(uses)


def _named_kinds(row: Sequence[str]) -> set[str]:
    """Which of the language, the concept and the word the row has a heading for."""
    kinds = {ALIASES.get(heading_key(cell), "") for cell in row[:_MOST_COLUMNS] if 0 < len(cell) < 30}
    return {"FORM" if kind in ("TOKENS", "ALIGNMENT") else kind for kind in kinds} & {"DOCULECT", "CONCEPT", "FORM"}
