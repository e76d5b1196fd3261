"""The entries of a sheet, as its layout describes them."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby, pairwise

from urform.core.errors import InputError, Problem
from urform.core.progress import counted, listed
from urform.core.provenance import PROTOFORM
from urform.core.wordlist import STANDARD_COLUMNS
from urform.formats.entries import Entries, filled_down, free_name
from urform.formats.headings import ALIASES, parse_heading, section_name
from urform.formats.layouts.description import COLUMNS, FORM, Layout, Role, Roles, form_lines, lines_with
from urform.formats.layouts.evidence import spread
from urform.formats.layouts.names import spanning_name, undittoed, unquoted, without_markup, without_notations
from urform.formats.layouts.shared_cells import by_reflex, by_site
from urform.formats.layouts.uneven_rows import uneven_rows
from urform.formats.tables import Sheet, heading_key

_DESCRIBED = {
    "language": "the languages",
    "concept": "the concepts",
    "form": "words",
    "reflexes": "words, each after its language",
    "segments": "segments",
    "spelling": "spellings, read only where there is no transcription",
    "set": "cognate sets",
    "partial sets": "cognate sets of morphemes",
    "alignment": "alignments",
    "proto": "proto-forms",
    "id": "ids",
    "source": "sources",
    "note": "notes",
    "loan": "marks of loans",
    "keep": "no words; kept beside them",
    "heading": "headings",
    "skip": "not read",
}
_SHAPES = {"words": "a row per word", "concepts": "a row per concept", "languages": "a row per language"}
_ETYMON = re.compile(r"(\*\S+) +[‘'“\"](.+)[’'”\"]")
_Part = tuple[bool, list[int | None]]  # whether it is in rows, and for each line of forms the line that goes with it


def sheet_entries(sheet: Sheet, layout: Layout, *, spelled: bool = False) -> Entries:
    """With `spelled`, a spelling is read in place of its transcription, as a profile needs it."""
    table = _Table(sheet, layout)
    if not table.rows or not table.columns:
        cause, remedy = "There are no words under the header.", "Add a row for each word."
        raise InputError(cause, remedy, sheet.place(min(layout.header_rows(), default=0)))
    is_etyma = bool(lines_with(layout.columns, "reflexes"))
    columns: dict[str, Sequence[str]] = {"DOCULECT": table.labels("language"), "CONCEPT": table.labels("concept")}
    columns[COLUMNS[layout.columns.get(table.columns[0], FORM).holds]] = table.cells((False, list(table.columns)))
    loans = table.add_parts(columns)
    if "FORM" not in columns and "TOKENS" not in columns:
        columns["TOKENS"] = [" ".join(s for s in cell.split() if s not in "-()") for cell in columns["ALIGNMENT"]]
    is_spelled = lines_with(layout.rows, "spelling") or lines_with(layout.columns, "spelling")
    if is_spelled and {"FORM", "ORTHOGRAPHY"} <= columns.keys():
        table.choose_notation(columns, spelled)
    if is_split := PROTOFORM not in columns and _are_etyma(columns["CONCEPT"]):
        parts = [_ETYMON.fullmatch(cell) or (cell, "", cell) for cell in columns["CONCEPT"]]
        columns |= {PROTOFORM: [own[1] for own in parts], "CONCEPT": [own[2] for own in parts]}
    if layout.shape == "words" and "COGID" in columns and table.sets_head_their_words():
        columns["COGID"] = filled_down(columns["COGID"])
        table.remarks.append("A blank set was taken to repeat the one before, as a blank concept does.")
    by_row = [str(number) for number in range(1, len(table.rows) + 1)]
    has_etyma = bool(lines_with(layout.columns, "proto") or lines_with(layout.rows, "proto")) and PROTOFORM in columns
    is_numbered = not columns.keys() & {"COGID", "COGIDS"} and (layout.shape == "sets" or has_etyma or is_split)
    if is_numbered and layout.shape == "words":
        columns["COGID"] = columns[PROTOFORM]
    elif is_numbered:
        has_set = [layout.shape == "sets"] * len(columns["CONCEPT"])
        has_set = [any(own) for own in zip(has_set, columns.get(PROTOFORM, has_set), strict=True)]
        columns["COGID"] = [number * own for number, own in zip(table.each_row(by_row), has_set, strict=True)]
    places = [table.column_name(column) for column in table.columns]
    if layout.shape == "words":
        for top in lines_with(layout.rows, "heading")[:1]:
            _refuse_repeated(sheet, layout, top)
        places = [layout.heading(sheet, column) or place for column, place in zip(table.columns, places, strict=True)]
    entries = Entries(
        columns,
        sheet.file,
        table.each_row([sheet.row_numbers[row] for row in table.rows]),
        places * len(table.rows),
        [sheet.name] * len(columns["CONCEPT"]),
        "a row per etymon" if is_etyma else table.shape("COGID" in columns),
        table.remarks + table.account(),
        uneven_rows(sheet, layout, table.rows) + table.repeated_concepts(),
        zero_is_unjudged=any(
            layout.heading(sheet, own).upper() == "COGID"
            for own in lines_with(layout.columns, "set")
            if not layout.columns[own].beside
        ),
        loan_columns=loans,
    )
    return by_reflex(entries) if is_etyma else by_site(entries) if layout.shape == "words" else entries


class _Table:
    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.sheet, self.layout, self.remarks = sheet, layout, list[str]()
        self.rows = form_lines(layout.rows, len(sheet.rows))
        self.columns = form_lines(layout.columns, len(sheet.rows[0]))
        self._concepts: list[tuple[int, bool, str]] = []

    def _axes(self) -> list[tuple[bool, Roles, list[int]]]:
        return [(False, self.layout.columns, self.columns), (True, self.layout.rows, self.rows)]

    def each_row(self, values: list) -> list:
        return values if len(self.columns) == 1 else [value for value in values for _ in self.columns]

    def cells(self, part: _Part) -> list[str]:
        """For each word's cell, row by row, the cell that goes with it."""
        (in_rows, lines), grid = part, self.sheet.rows
        if in_rows:
            return [grid[row][column] if row is not None else "" for row in lines for column in self.columns]
        if len(lines) == 1 and (only := lines[0]) is not None:
            return [grid[row][only] for row in self.rows]
        return [grid[row][column] if column is not None else "" for row in self.rows for column in lines]

    def labels(self, holds: str) -> list[str]:
        """Each word's language or concept. A line of them holds until the next, and two together give one name."""
        for in_rows, roles, forms in self._axes():
            if not (lines := lines_with(roles, holds)):
                continue
            runs = [list(run) for _, run in groupby(lines, key=lambda line: bisect(forms, line))]
            if len(runs) > 1 and runs[0][-1] + 1 != runs[1][0] and not in_rows and forms[0] < runs[0][0]:
                starts = [0, *(run[-1] for run in runs[:-1])]  # each stands after its words
            else:
                starts = [0, *(run[0] for run in runs[1:])]
            names = [self._names(run, in_rows, holds) for run in runs]
            chosen = [names[bisect(starts, line) - 1] for line in forms]
            return list(chain.from_iterable(chosen if in_rows else zip(*chosen, strict=True)))
        return [self.sheet.name] * (len(self.rows) * len(self.columns))

    def _names(self, run: list[int], in_rows: bool, holds: str) -> list[str]:
        """The name that these lines give to each line of forms that they cross."""
        grid = self.sheet.rows
        roles, crossed = (self.layout.columns, self.columns) if in_rows else (self.layout.rows, self.rows)
        lines = [grid[line] if in_rows else [row[line] for row in grid] for line in run]
        cells = lines[0]
        if self.layout.shape == "words" and in_rows:  # a section's heading
            return [section_name(cells)] * len(crossed)
        if len(lines) > 1:
            spans = filled_down(cells)
            cells = [
                " ".join(filter(None, [span, *rest])) if first or any(rest) else ""
                for span, first, *rest in zip(spans, *lines, strict=True)
            ]
        is_wide = self.layout.shape != "words"
        if is_wide and (holds == "language" or any(role.beside for role in roles.values())):
            spelled = {line + role.beside for line, role in roles.items() if role.holds == "spelling"}
            cells = without_notations(cells, crossed, spelled, holds == "language")
        names = undittoed([cells[line] for line in crossed])
        if holds == "concept":
            names = unquoted(names)
        elif is_wide:
            names = self._with_synonyms_joined(without_markup(names), crossed, in_rows)
        if is_wide and holds == "language":  # the name of a list may stand above its concepts
            above = {line + 1: cells[line] for line in lines_with(roles, "concept")}
            names = [own or above.get(line, "") for own, line in zip(names, crossed, strict=True)]
        if is_wide and "" in names:
            names = [own or spanning_name(cells, roles, line) for own, line in zip(names, crossed, strict=True)]
        blank = names.count("")
        if blank and ((is_wide and holds == "language") or self._blanks_repeat(names, crossed, in_rows)):
            names = filled_down(names)
            if not in_rows or holds == "concept":
                self.remarks.append(f"{counted(blank, f'blank {holds}')} taken to repeat the one before.")
        if holds == "concept" and is_wide:
            self._concepts += [(line, not in_rows, name) for line, name in zip(crossed, names, strict=True)]
        return names

    def _size(self, line: int, is_column: bool) -> int:
        """How many of the line's cells for words are filled."""
        grid = self.sheet.rows
        cells = (grid[row][line] for row in self.rows) if is_column else (grid[line][at] for at in self.columns)
        return sum(map(bool, cells))

    def _with_synonyms_joined(self, names: list[str], crossed: list[int], in_rows: bool) -> list[str]:
        """`Samoan 2` after `Samoan` holds further words, if it has few and other languages have such a line too."""
        endings = {
            own: (name, own.removeprefix(name))
            for (name, first), (own, line) in pairwise(zip(names, crossed, strict=True))
            if name and own != name and own.startswith(name) and not own[len(name)].isalpha()
            if 2 * self._size(line, in_rows) < self._size(first, in_rows)
        }
        uses = Counter(ending for _, ending in endings.values())
        joined = {own: name for own, (name, ending) in endings.items() if uses[ending] > 1}
        if joined:
            self.remarks.append(f"The few words under {listed(joined, 3)} were taken for synonyms of those before.")
        return [joined.get(name, name) for name in names]

    def _blanks_repeat(self, names: list[str], crossed: list[int], in_rows: bool) -> bool:
        """They do where they are the rule, or where their lines only add a word here and there."""
        blank = [line for line, name in zip(crossed, names, strict=True) if not name]
        if self.layout.shape == "words":
            return 2 * len(blank) > len(names) or (2 * len(blank) == len(names) > 2)
        words, others = sum(self._size(line, in_rows) for line in blank), self.rows if in_rows else self.columns
        return len(blank) >= max(3, len(names) / 5) or 2 * words <= len(blank) * len(others)

    def sets_head_their_words(self) -> bool:
        """Whether the column of sets, like that of the concepts, is filled only where it changes."""
        lines = [lines_with(self.layout.columns, own)[:1] for own in ("concept", "set")]
        if not all(lines) or all(self.sheet.rows[row][lines[0][0]] for row in self.rows[:200]):
            return False
        concepts, cells = (self.cells((False, [own[0]])) for own in lines)
        is_opened = all(cell for concept, cell in zip(concepts, cells, strict=True) if concept)
        recur = any(a == b != "" and not concept for (a, b), concept in zip(pairwise(cells), concepts[1:], strict=True))
        return is_opened and not recur and "" in cells

    def add_parts(self, columns: dict[str, Sequence[str]]) -> tuple[str, ...]:
        """Add all that stands beside the words, and name the columns that mark loans."""
        parts: list[tuple[str, str, _Part]] = []
        for in_rows, roles, forms in self._axes():
            owned: dict[tuple[str, str], dict[int, int]] = {}
            blocks = lines_with(roles, "language", "concept")
            for line, (holds, beside) in sorted(roles.items()):
                if holds in ("language", "concept", "form", "reflexes", "heading", "skip") or line == forms[0]:
                    continue
                heading = self._heading(line, in_rows)
                if beside:
                    key = holds, "" if COLUMNS[holds] else self._heading(line, in_rows, own=True)
                    owned.setdefault(key, {}).setdefault(line + beside, line)
                elif len(blocks) > 1 and self.layout.shape != "words" and self._block(blocks, forms, line):
                    owned.setdefault((holds, heading), {}).update(dict.fromkeys(self._block(blocks, forms, line), line))
                else:
                    parts.append((holds, heading, (in_rows, [line] * len(forms))))
            parts = [(*key, (in_rows, [own.get(line) for line in forms])) for key, own in owned.items()] + parts
        loans = []
        for holds, heading, part in sorted(parts, key=lambda own: not COLUMNS[own[0]]):
            cells = self.cells(part)
            if not heading and not any(cells):
                continue
            line = next(line for line in part[1] if line is not None)
            where = f"ROW_{self.sheet.row_numbers[line]}" if part[0] else f"COLUMN_{self.sheet.letters(line)}"
            name = COLUMNS[holds]
            if not name or name in columns:
                is_long = self.layout.shape == "words" and heading.upper() not in STANDARD_COLUMNS
                reserved = () if is_long else (*STANDARD_COLUMNS, "VALUE")
                name = free_name(heading or ("LOAN" if holds == "loan" else where), [*columns, *reserved])
            columns[name] = cells
            loans += [name] * (holds == "loan")
        return tuple(loans)

    @staticmethod
    def _block(blocks: list[int], forms: list[int], line: int) -> list[int]:
        """Where blocks repeat, the lines of forms that follow this one before the next line of names but its own."""
        at = bisect(forms, line)
        if at == len(forms) or (at and bisect(blocks, forms[at - 1]) == bisect(blocks, forms[at])):
            at -= 1
        return [own for own in forms if bisect(blocks, own) == bisect(blocks, forms[at])]

    def _heading(self, line: int, in_rows: bool, own: bool = False) -> str:
        """With `own`, without the name of the language or concept that it stands under."""
        grid, layout = self.sheet.rows, self.layout
        if in_rows:
            labels = lines_with(layout.columns, "heading")[:1] + lines_with(layout.columns, "concept", "language")[:1]
            cells = [grid[line][column] for column in labels]
        else:
            cells = [grid[row][line] for row in lines_with(layout.rows, "heading")[:1] * own]
            cells.append(layout.heading(self.sheet, line))
        heading = " ".join(next(filter(None, cells), "").split())
        name, topic = parse_heading(heading)
        if own and not any(cells[:-1]):
            return heading.replace(name, "").strip(" _-.()") if topic else ""
        return heading

    def choose_notation(self, columns: dict[str, Sequence[str]], spelled: bool) -> None:
        transcriptions, spellings = columns["FORM"], columns["ORTHOGRAPHY"]
        if spelled:
            columns[free_name("IPA", columns)] = transcriptions
            del columns["ORTHOGRAPHY"]
        first, second = (spellings, transcriptions) if spelled else (transcriptions, spellings)
        columns["FORM"] = [own or other for own, other in zip(first, second, strict=True)]
        if lacking := sum(bool(other) for own, other in zip(first, second, strict=True) if not own):
            read, absent = ("transcription", "spelling") if spelled else ("spelling", "transcription")
            self.remarks.append(f"For {counted(lacking, 'cell')} without a {absent}, the {read} was read.")

    def column_name(self, column: int) -> str:
        letters, heading = self.sheet.letters(column), self.layout.heading(self.sheet, column)
        return f"{letters} ({heading[:40]})" if heading else letters

    def shape(self, has_sets: bool) -> str:
        roles = [*self.layout.rows.values(), *self.layout.columns.values()]
        if any(role.holds == "set" and role.beside for role in roles):
            return f"{_SHAPES.get(self.layout.shape or '', 'a row per concept')}, with cognate sets beside the forms"
        if has_sets and self.layout.shape in ("concepts", "sets"):
            return "a row per cognate set"
        lacking = [holds for holds in ("language", "concept") if Role(holds) not in roles]
        return f"a sheet per {lacking[0]}" if lacking else _SHAPES.get(self.layout.shape or "", "a row per concept")

    def account(self) -> list[str]:
        """What became of each column, and of each row that holds no words."""
        sheet, found = self.sheet, []
        columns = dict.fromkeys(self.columns, FORM) | self.layout.columns
        for noun, roles in (("column", columns), ("row", self.layout.rows)):
            lines: dict[tuple[str, bool], list[int]] = {}
            for line, role in sorted(roles.items()):
                lines.setdefault((role.holds, bool(role.beside)), []).append(line)
            for (holds, is_beside), own in lines.items():
                names = [self.column_name(line) if noun == "column" else self._row_name(line) for line in own[:12]]
                where = f"Sheet {sheet.name}, {noun}" if sheet.name else noun.capitalize()
                what = _DESCRIBED[holds] + " of the words beside them" * (
                    is_beside and holds not in ("keep", "spelling")
                )
                found.append(f"{where}{'s' * (len(own) > 1)} {listed([*names, *own[12:]], 12)}: {what}.")
        return found

    def _row_name(self, row: int) -> str:
        return f"{self.sheet.row_numbers[row]} (“{' '.join(next(filter(None, self.sheet.rows[row])).split())[:40]}”)"

    def repeated_concepts(self) -> list[Problem]:
        if len(lines_with(self.layout.rows, "language")) > 2 or len(lines_with(self.layout.columns, "concept")) > 1:
            return []
        first: dict[str, int] = {}
        problems, previous, sheet = [], "", self.sheet
        for line, is_row, name in self._concepts:
            if name and first.setdefault(name, line) != line and name != previous:
                other = f"row {sheet.row_numbers[first[name]]}" if is_row else f"column {sheet.letters(first[name])}"
                message = f"“{name}” is also in {other}, and both count as one concept. Reword one if they differ."
                top = min(lines_with(self.layout.rows, "concept"), default=0)
                problems.append(
                    Problem(
                        "repeated concept",
                        message,
                        sheet.place(line) if is_row else sheet.place(top, sheet.letters(line)),
                    )
                )
            previous = name
        return problems if 2 * len(problems) < len(first) else []  # blocks of other languages


def _are_etyma(concepts: Sequence[str]) -> bool:
    """Whether most are a proto-form with its gloss."""
    sample = spread(concepts)
    return 2 * sum(bool(_ETYMON.fullmatch(own)) for own in sample) > len(sample)


def _refuse_repeated(sheet: Sheet, layout: Layout, top: int) -> None:
    keys = {
        column: heading_key(sheet.rows[top][column]) for column, role in layout.columns.items() if role.holds != "skip"
    }
    for column, key in keys.items():
        is_read = layout.columns[column].holds != "keep" and key in ALIASES
        if is_read and any(own == key and layout.columns[other].holds == "keep" for other, own in keys.items()):
            raise InputError(f"Two columns are named {ALIASES[key]}.", "Rename one of them.", sheet.place(top))
