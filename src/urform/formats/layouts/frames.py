"""The header and the line of concepts of a wide table.

The code sees a column per language. A sheet with a row per language is turned first.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from urform.formats.headings import ALSO_CONCEPTS, NOTATIONS, Heading, parse_heading
from urform.formats.layouts.description import FORM, Layout, lines_with
from urform.formats.layouts.evidence import CODE, Line, spread
from urform.formats.layouts.glosses import BASIC, core, names_gloss_language
from urform.formats.tables import HEADER_DEPTH

#: Headings that are also short for languages.
SHORT_NAMES = ("ID", "NO", "LAT", "LON", "ISO")


class Grid(NamedTuple):
    """A sheet one way round."""

    rows: Sequence[Sequence[str]]
    columns: Sequence[Sequence[str]]
    said: Layout  #: by the user
    turned: bool
    lines: dict[tuple[int, int], Line]  #: each column from a row on, shared by all frames


class Frame:
    """A column of concepts, and the header that goes with it."""

    def __init__(self, grid: Grid, label: int) -> None:
        self.rows, self.columns, self.said, self.turned, self._lines = _, columns, said, turned, _ = grid
        self.label = label
        # What stands above a row of concepts is no language.
        self.others = [c for c in range((label + 1) * turned, len(columns)) if c != label and c not in said.columns]
        self.others = sorted([*self.others, *lines_with(said.columns, "form")])
        self.sampled, self.is_said = spread(self.others), label in said.columns

    def across(self, row: int) -> Line:
        return Line([self.rows[row][column] for column in self.sampled])

    @cached_property
    def _without_notes(self) -> Sequence[int]:
        """The sampled columns, but for those with remarks down to the foot."""
        rows = [self.rows[row] for row in spread(range(len(self.rows) // 2, len(self.rows)), 6)]
        return [column for column in self.sampled if not Line([row[column] for row in rows]).holds_notes]

    def _words_in(self, row: int) -> list[str]:
        cells = Line([self.rows[row][column] for column in self._without_notes]).sample
        return [cell for cell in cells if not CODE.fullmatch(cell) and not _is_heading(cell)]

    @cached_property
    def capitalised(self) -> float:
        """Of the words, in the lower part of the table."""
        rows = spread(range(len(self.rows) // 2, len(self.rows)), 6)
        return Line([cell for row in rows for cell in self._words_in(row)]).capitalised

    @cached_property
    def _has_small_labels(self) -> bool:
        return Line(self.columns[self.label][len(self.rows) // 2 :]).capitalised < 0.5

    def is_margin(self, row: int) -> bool:
        """Whether a row at the table's edge says something about the languages, and is no concept."""
        label, cells = self.rows[row][self.label], self.across(row)
        if row in self.said.rows:
            return self.said.rows[row] != FORM
        if label.endswith(":") and not self.rows[len(self.rows) // 2][self.label].endswith(":"):
            return True
        words = Line(self._words_in(row))
        name, topic = parse_heading(label)
        are_names = words.capitalised > 0.7 and self.capitalised < 0.4
        is_gloss = core(label) in BASIC and not ((topic or are_names) and label[0].isupper() and self._has_small_labels)
        if name and not topic and cells.sample and self.said.shape == "sets" and self.is_said:
            return False
        if not label or 6 * len(words.cells) <= len(cells.sample):
            following = self.rows[min(row + 1, len(self.rows) - 1)][self.label]
            if label.islower() and following and "".join(cells.sample).isalpha() and "".join(cells.sample).islower():
                return False  # words of one letter
            goes_on = not following or parse_heading(following).name == name
            return not (name and goes_on and cells.share("codes") >= 0.5)  # a concept's sets may precede its forms
        is_heading = topic and not name and not is_gloss and (label[0].isupper() or topic == "language data")
        if is_heading and (topic not in ("form", "proto") or self._has_small_labels):
            may_be_concept = label.lower() in ALSO_CONCEPTS and topic not in ("concept", "language", "form")
            return not (may_be_concept and self._is_like(row))
        if not is_gloss and (words.holds_notes or are_headings(cells.sample)):
            return True
        return (are_names and (bool(topic) or not is_gloss)) or (bool(topic) and words.holds_notes)

    def _is_like(self, row: int) -> bool:
        cells = self.across(row)
        return cells.holds_words and not cells.holds_notes and abs(cells.capitalised - self.capitalised) < 0.5

    def _has_groups(self, row: int) -> bool:
        """Whether the row names subgroups, so that the languages are still to come."""
        if row + 2 >= len(self.rows):
            return False
        label, names, below = self.rows[row + 1][self.label], self.across(row).sample, self.across(row + 1)
        if core(label) in BASIC or not below.holds_words or are_headings(below.sample):
            return False
        is_headed = self.topic_of_row(row) == "language data" or names_gloss_language(label)
        are_few = len(set(names)) < len(names) and 3 * len(set(names)) < len(set(below.words.sample))
        return is_headed or (are_few and not self.turned)  # down a column, the languages of blocks repeat too

    def _precedes_data(self, row: int) -> bool:
        """Whether a row with an unknown heading stands among those such as `Glottocode` and `Latitude`."""
        label, *below = self.columns[self.label][row : row + 2]
        if row in self.said.rows or not below or core(label) in BASIC or below[0].lower() in ALSO_CONCEPTS:
            return False
        return parse_heading(below[0]) == ("", "language data") and self.is_margin(row + 1)

    @cached_property
    def start(self) -> int:
        """The first row under the header."""
        named = max(lines_with(self.said.rows, "language")[:1], default=-1)
        dense = max(len(self.across(row).sample) for row in spread(range(len(self.rows)), 6))
        for row in range(min(len(self.rows), HEADER_DEPTH + 1)):
            if named >= 0 and row > named and not self.is_margin(row) and not self._precedes_data(row):
                return row
            if named < 0 and len(self.across(row).sample) >= max(dense / 5, 1) and not self._has_groups(row):
                named = row
        return min(named + 1, len(self.rows) - 1)

    def down(self, column: int) -> Line:
        if (key := (column, self.start)) not in self._lines:
            self._lines[key] = Line(self.columns[column][self.start :])
        return self._lines[key]

    @cached_property
    def top(self) -> int:
        """The row with the languages' names: of the header's rows, the one that tells most columns apart."""
        if said := lines_with(self.said.rows, "language"):
            return said[0]
        rows = [row for row in range(self.start) if row not in self.said.rows] or [0]
        names = {
            row: {parse_heading(cell).name for cell in self.across(row).sample} - {"", self.rows[row][self.label]}
            for row in rows
        }
        most = max(max(map(len, names.values())), 1)

        def merit(row: int) -> float:
            line, topic = Line(sorted(names[row])), self.topic_of_row(row)
            topic = topic or "concept" * names_gloss_language(self.rows[row][self.label])
            told = {"language": 0.15, "concept": 0.1, "": 0, "form": 0}.get(topic, -0.7)
            if topic == "language" and self.rows[row][self.label].lower().startswith(("lang", "docu")):
                told += 0.05
            short = 0.1 * fmean([len(name) < 4 for name in names[row]] or [0])  # abbreviations beside full names
            return len(names[row]) / most * (1 - 0.8 * line.share("digits") - 0.5 * line.share("prose")) + told - short

        return max(rows, key=merit)

    def topic_of_row(self, row: int) -> str:
        return parse_heading(self.rows[row][self.label]).topic

    @cached_property
    def corner(self) -> str:
        """The heading of the concepts."""
        cells = [self.rows[row][self.label] for row in (self.top, *range(self.start - 1, -1, -1))]
        named = (cell for cell in cells if parse_heading(cell).topic == "concept" or names_gloss_language(cell))
        return next(named, cells[0])

    @cached_property
    def subheadings(self) -> list[int]:
        """The header's rows that say what the columns of each language hold."""
        found = []
        for row in (row for row in range(self.start) if row != self.top and self.topic_of_row(row) != "language"):
            cells = [cell for column in self.others[:60] if (cell := self.rows[row][column])]
            uses = Counter(cells)
            alternate = len(uses) > 1 and min(uses.values()) > 1 and all(a != b for a, b in pairwise(cells))
            if len(cells) > 1 and (are_headings(cells) or (alternate and not self._top_is_distinct)):
                found.append(row)
        return found

    @cached_property
    def _top_is_distinct(self) -> bool:
        names = [self.rows[self.top][column] for column in self.others if self.down(column).holds_words]
        return all(names) and len(set(names)) == len(names)

    @cached_property
    def name_rows(self) -> list[int]:
        """`top`, and the row next to it if only both together tell the columns apart, as language and village do."""
        if (said := lines_with(self.said.rows, "language")) or self._top_is_distinct:
            return said or [self.top]
        block = [column for column in self.others if column < min(self.further_labels, default=len(self.columns))]
        full = [
            column
            for column in block
            if not self.holds_subheadings(column) and self.down(column).holds_words and self.down(column).fill > 0.5
        ]
        full = [column for column in full if parse_heading(self.rows[self.top][column]).topic in ("", "language")]
        alone = len({self.rows[self.top][column] for column in full} - {""})
        for row in (self.top + 1, self.top - 1):
            is_open = 0 <= row < self.start and row not in self.subheadings and row not in self.said.rows
            if is_open and self.topic_of_row(row) in ("", "language", "concept") and self._tells_apart(row, alone):
                upper, lower = (self.rows[own] for own in sorted((row, self.top)))
                spans = [next(filter(None, upper[column::-1]), "") for column in full]
                pairs = {(span, lower[c]) for span, c in zip(spans, full, strict=True) if upper[c] or lower[c]}
                if len(pairs) > alone:
                    return sorted((row, self.top))
        return [self.top]

    def _tells_apart(self, row: int, names: int) -> bool:
        """Numbers do if they count the sites under one name for all."""
        line = self.across(row)
        return line.holds_words or (names == 1 and len(line.sample) > 2 and line.variety == 1)

    def _is_headed_as_concepts(self, column: int) -> bool:
        return any(parse_heading(self.rows[row][column]).topic == "concept" for row in self.subheadings)

    @cached_property
    def is_under_a_name(self) -> bool:
        """Whether lists stand side by side, each with its own concepts under its language's name."""
        name, *after = self.rows[self.top][self.label : self.label + 2]
        is_name = bool(name) and not parse_heading(name).topic and after in ([""], [name])
        return is_name and not self.turned and self._is_headed_as_concepts(self.label)

    @cached_property
    def further_labels(self) -> list[int]:
        """The columns that give new concepts for a further block of languages."""
        names = self.rows[self.top]
        if self.is_under_a_name:
            return [c for c in self.others if c > self.label and names[c] and self._is_headed_as_concepts(c)]
        first = next((c for c in self.others if names[c] and c > self.label and self.down(c).holds_words), None)
        if first is None:
            return []
        found = []
        for column in range(first + 1, len(names) - 1):
            if (
                names[column] != names[self.label]
                or self.columns[column][self.start :] == self.columns[self.label][self.start :]
            ):
                continue
            own = column + first - self.label
            if not self.down(column).fill or own >= len(names):
                continue
            is_again = names[column] and any(
                name and name in names[first:column] for name in names[column + 1 : column + 4]
            )
            restarts = (names[own] == names[first] or (self.turned and is_again)) and names[column] == names[self.label]
            if restarts and any(name not in ("", names[first]) for name in names[first:column]):
                found.append(column)
            elif names[column] and names[column] == names[self.label] and not parse_heading(names[own]).topic:
                is_full = self.down(column).fill >= 0.9 * self.down(own).fill
                found += [column] * (is_full and names[-1] != names[column])
        return found

    def holds_subheadings(self, column: int) -> bool:
        """Whether the column says, over and over, which row of a concept holds forms and which sets."""
        if column == self.label or column >= len(self.columns):
            return False
        cells = list(filter(None, self.columns[column][self.start : self.start + 60]))
        return len(cells) > 3 and 2 * len(set(cells)) <= len(cells) and are_headings(cells)


def _is_heading(cell: str) -> bool:
    name, topic = parse_heading(cell)
    return not name and (not cell.islower() or (topic == "set" and cell != "set"))


def are_headings(cells: Sequence[str]) -> bool:
    """Whether most are headings such as `Form`, `IPA` and `Cognate`."""
    parsed: list[Heading] = list(map(parse_heading, cells))
    usual = (*NOTATIONS, "inflected", "set", "note", "source", "loan", "concept")
    return 2 * sum(own.topic in usual for own in parsed) > len(cells) > 1
