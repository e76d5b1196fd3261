"""Tables with concepts along one side and languages along the other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from urform.core.errors import InputError, Problem
from urform.core.progress import listed
from urform.core.wordlist import STANDARD_COLUMNS
from urform.formats.cells import is_missing
from urform.formats.entries import Entries, filled_down, free_name
from urform.formats.headings import common_glosses_in, kind_of
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import Sheet, heading_key
from urform.formats.wide_grid import Grid, find_grid, likeness

_BESIDE = {"COGID": "cognate sets", "NOTE": "notes", "ORTHOGRAPHY": "spellings", "IPA": "transcriptions"}


@dataclass
class _Roles:
    words: list[int] = field(default_factory=list)
    beside: dict[str, dict[int, int]] = field(default_factory=dict)  #: for each of `_BESIDE`, each word column's own
    sets: int | None = None  #: the column that names each row's cognate set
    others: list[int] = field(default_factory=list)


def wide_entries(sheet: Sheet, options: ReadingOptions) -> Entries | None:
    """The sheet's entries, or nothing if it is no wide table of words."""
    grid = find_grid(sheet, options)
    if grid is None or not _roles(grid, options, False).words:
        return None
    if not options.layout:
        _refuse_look_alikes(grid)
    by_language = _has_languages_in_rows(grid, options)
    roles = _roles(grid, options, by_language)
    if not roles.words:
        return None
    rows, remarks = _data_rows(grid, roles, by_language)
    labels = [sheet.rows[row][grid.label] for row in rows]
    if rows and not any(labels):
        cause = f"The column of {'languages' if by_language else 'concepts'} is empty."
        raise InputError(cause, "Fill it in.", sheet.place(grid.top, grid.column_name(grid.label)))
    if not by_language and labels[:1] != [""] and labels.count("") >= max(3, len(labels) / 5):
        labels = filled_down(labels)
        remarks.append("Many concepts are blank, and repeat the one above.")

    def each_row(values: Sequence[str]) -> list[str]:
        return [value for value in values for _ in roles.words]

    def cells(columns: Sequence[int | None]) -> list[str]:
        return ["" if column is None else sheet.rows[row][column] for row in rows for column in columns]

    sides = each_row(labels), [grid.names[column] for column in roles.words] * len(rows)
    columns: dict[str, Sequence[str]] = dict(
        zip(("DOCULECT", "CONCEPT"), sides[:: 1 if by_language else -1], strict=True)
    )
    columns["FORM"] = cells(roles.words)
    for name, own in roles.beside.items():
        columns[name] = cells([own.get(column) for column in roles.words])
    if "ORTHOGRAPHY" in columns:
        columns["FORM"] = [own or form for own, form in zip(columns["FORM"], columns["ORTHOGRAPHY"], strict=True)]
    layout = "a row per language" if by_language else "a row per concept"
    if "COGID" in columns:
        layout += ", with cognate sets beside the forms"
    elif roles.sets is not None:
        layout, columns["COGID"] = "a row per cognate set", cells([roles.sets] * len(roles.words))
    elif not by_language and _rows_are_sets(sheet, rows, labels, roles, options):
        layout, columns["COGID"] = "a row per cognate set", each_row([str(n) for n in range(1, len(rows) + 1)])
    for column in roles.others:
        name = free_name(
            grid.names[column] or f"COLUMN_{sheet.letters(column)}", [*columns, *STANDARD_COLUMNS, "VALUE"]
        )
        columns[name] = cells([column] * len(roles.words))
    numbers = [sheet.row_numbers[row] for row in rows for _ in roles.words]
    places = [grid.column_name(column) for column in roles.words] * len(rows)
    remarks = _column_remarks(grid, roles, by_language) + remarks
    entries = Entries(columns, sheet.file, numbers, places, [sheet.name] * len(numbers), layout, remarks)
    return entries if by_language else replace(entries, problems=_repeated_concepts(sheet, rows, labels))


def _refuse_look_alikes(grid: Grid) -> None:
    """A table without a header, or with a row per word under unknown headings, would pass for a wide one."""
    corner, place = grid.names[grid.label], grid.sheet.place(grid.top)
    names = [
        name for column, name in enumerate(grid.names) if column != grid.label and grid.contents[column] == "words"
    ]
    like_words = all(map(str.islower, [corner, *names])) and likeness([names]) > 0.5
    if not grid.kinds[grid.label] and (like_words or (corner.lower() != "name" and common_glosses_in([corner]))):
        remedy = "Add a row with Concept and the languages' names or, if this is the header, give --layout."
        raise InputError(f"The table begins with words ({listed(grid.names, 3)}), not a header.", remedy, place)
    labels = grid.cells(grid.label)[:5000]
    if 3 * len(set(labels)) > 2 * len(labels):
        return
    for column, name in enumerate(grid.names):
        cells = grid.cells(column)[:5000]
        crossed = 3 * len(set(cells)) <= 2 * len(cells) and len(set(zip(cells, labels, strict=True))) > 0.8 * len(cells)
        if crossed and grid.contents[column] == "words" and not grid.kinds[column] and not any(map(is_missing, cells)):
            cause = f"The table seems to have a row per word, since {corner} and {name} both repeat."
            remedy = "Head its columns Language, Concept and Form or, if it has another shape, give --layout."
            raise InputError(cause, remedy, place)


def _roles(grid: Grid, options: ReadingOptions, by_language: bool) -> _Roles:
    skipped = {grid.sheet.column_named(name, grid.names) for name in options.skip if name not in grid.cells(grid.label)}
    roles, kinds = _Roles(), _kinds(grid, by_language)
    columns = [c for c in range(len(kinds)) if c != grid.label and c not in skipped and grid.contents[c]]
    roles.words = [c for c in columns if grid.contents[c] == "words" and kinds[c] in ("", "FORM")]
    twice = {ipa: spelled for ipa, spelled in grid.spellings.items() if {ipa, spelled} <= set(roles.words)}
    if twice:  # a profile is made for the spellings
        twice = {spelled: ipa for ipa, spelled in twice.items()} if options.profile else twice
        roles.beside["IPA" if options.profile else "ORTHOGRAPHY"] = twice
    rest = sorted(set(columns) - set(roles.words))
    words = set(roles.words) - set(twice.values())
    roles.words = sorted(words)
    for name in ("COGID", "NOTE"):
        fitting = [c for c in rest if kinds[c] == name or (name, grid.contents[c], kinds[c]) == ("COGID", "codes", "")]
        own = {owner: column for column in fitting if (owner := _owner(grid, column, words)) is not None}
        named = {w: c for w, c in own.items() if grid.names[w] and grid.names[c].startswith(grid.names[w])}
        if own := own if len(own) > max(1, len(words) / 3) else named:
            roles.beside[name] = own
            rest = sorted(set(rest) - set(own.values()))
    if not by_language and "COGID" not in roles.beside and options.layout != "concepts":
        roles.sets = next((column for column in [*rest, grid.label] if kinds[column] == "COGID"), None)
    roles.others = [column for column in rest if column != roles.sets]
    return roles


def _kinds(grid: Grid, by_language: bool) -> list[str]:
    """Between two concepts, a heading such as `family`, `number` or `set` is a concept too."""
    kinds = list(grid.kinds)
    if by_language:
        uses = Counter(grid.names)
        plain = [c for c, kind in enumerate(kinds) if not kind and grid.contents[c] == "words" and c != grid.label]
        for column, kind in enumerate(kinds):
            name, left = grid.names[column], grid.names[column - 1]
            about_left = uses[name] > 2 or (name != left and name.startswith(left + " "))
            inside = plain and plain[0] < column < plain[-1] and not about_left
            if inside or (grid.contents[column] == "words" and kind not in ("NOTE", "LANGUAGE_DATA", "COGID")):
                kinds[column] = ""
        return kinds
    for column in range(len(kinds)):
        filled = [cell for cell in grid.cells(column)[:500] if not is_missing(cell)]
        if heading_key(grid.names[column]) in ("ID", "NO", "LAT", "LON", "ISO"):
            has_digits = any(character.isdigit() for character in "".join(filled))
            kinds[column] = kinds[column] if has_digits else ""  # Indonesian, Norwegian or Latin, for short
        if not kinds[column] and grid.contents[column] == "words" and len(filled) >= 10 * len(set(filled)):
            kinds[column] = "CONCEPT_DATA"  # a few values over and over, such as parts of speech
    return kinds


def _owner(grid: Grid, column: int, words: set[int]) -> int | None:
    """The column of words that this one stands beside."""
    if column + 1 in words and grid.names[column] == grid.names[column + 1]:
        return column + 1
    return next((left for left in (column - 1, column - 2) if left in words), None)


def _has_languages_in_rows(grid: Grid, options: ReadingOptions) -> bool:
    if options.layout or options.concept_column:
        return options.layout == "languages"
    if grid.kinds[grid.label] in ("DOCULECT", "CONCEPT", "COGID"):
        return grid.kinds[grid.label] == "DOCULECT"
    across, down = common_glosses_in(grid.names), common_glosses_in(grid.cells(grid.label))
    if abs(across - down) > 1 or heading_key(grid.names[grid.label]) == "ENGLISH":
        return across > down
    # Words for one concept resemble each other, and words of one language do not.
    columns = _roles(grid, options, False).words[:200]
    table = [[row[column] for column in columns] for row in grid.body[:200]]
    lead = likeness(list(zip(*table, strict=True))) - likeness(table)
    if min(len(table), len(columns)) > 1 and abs(lead) > 0.04 + 0.4 / (len(table) * len(columns)) ** 0.5:
        return lead > 0
    if len(table) >= 5 * len(columns) > 5:
        return False
    remedy = "Say which with --layout concepts or --layout languages, or head that column Concept or Language."
    cause = f"It is unclear whether the rows ({listed(grid.cells(grid.label), 3)}) are concepts or languages."
    raise InputError(cause, remedy, grid.sheet.place(grid.top, grid.column_name(grid.label)))


def _data_rows(grid: Grid, roles: _Roles, by_language: bool) -> tuple[list[int], list[str]]:
    """The rows of words, and what the others are."""
    sheet, rows = grid.sheet, list[int]()
    worded = [*roles.words, *roles.beside.get("ORTHOGRAPHY", {}).values()]
    others = {index: "a title or heading" for index in range(grid.start) if index != grid.top}
    for index, row in enumerate(grid.body, grid.start):
        label = row[grid.label]
        about_languages = not by_language and kind_of(label) in ("LANGUAGE_DATA", "NOTE") and " " not in label
        unnamed = not label and not sheet.rows[grid.top][grid.label]
        if row == sheet.rows[grid.top] or (not rows and (about_languages or unnamed)):
            others[index] = "a further heading"
        elif not any(row[column] for column in worded):
            others[index] = "no words"
        else:
            rows.append(index)
    shown = {index: next(filter(None, sheet.rows[index]))[:40] for index in others}
    return rows, [f"{sheet.place(index)} (“{shown[index]}”): {what}; not read." for index, what in others.items()]


def _rows_are_sets(sheet: Sheet, rows: list[int], labels: list[str], roles: _Roles, options: ReadingOptions) -> bool:
    """Rows of one concept are sets if they share out its languages, and synonyms if the later ones only add words."""
    if options.layout:
        return options.layout == "sets"
    runs = [[row for _, row in run] for _, run in groupby(zip(labels, rows, strict=True), key=lambda pair: pair[0])]
    alone = [
        is_missing(sheet.rows[first][column])
        for first, *later in runs
        for row in later
        for column in roles.words
        if not is_missing(sheet.rows[row][column])
    ]
    if sum(alone) <= len(alone) / 20:
        return False
    if sum(alone) >= len(alone) / 5 and 20 * sum(len(run) > 1 for run in runs) >= len(runs):
        return True
    cause = "Some concepts have several rows, which may be cognate sets or synonyms."
    place = sheet.place(next(run[1] for run in runs if len(run) > 1))
    raise InputError(cause, "Say which with --layout sets or --layout concepts.", place)


def _column_remarks(grid: Grid, roles: _Roles, by_language: bool) -> list[str]:
    where = f"Sheet {grid.sheet.name}, column" if grid.sheet.name else "Column"
    across, down = ("concepts", "languages") if by_language else ("languages", "concepts")
    used = {
        grid.label,
        roles.sets,
        *roles.words,
        *roles.others,
        *(c for own in roles.beside.values() for c in own.values()),
    }
    groups = {
        f"the {down}": [grid.label],
        f"words; the headings are the {across}": roles.words,
        "each row's cognate set": [] if roles.sets is None else [roles.sets],
        **{f"{_BESIDE[name]} of the words beside them": list(own.values()) for name, own in roles.beside.items()},
        "no words; kept beside each word of the row": roles.others,
        "empty or skipped": [column for column in range(len(grid.names)) if column not in used],
    }
    return [
        f"{where}{'s' * (len(own) > 1)} {listed(map(grid.column_name, own), 12)}: {role}."
        for role, own in groups.items()
        if own
    ]


def _repeated_concepts(sheet: Sheet, rows: list[int], labels: list[str]) -> list[Problem]:
    first: dict[str, int] = {}
    problems = []
    for index, (row, label) in enumerate(zip(rows, labels, strict=True)):
        if label and first.setdefault(label, row) != row and labels[index - 1] != label:
            message = f"“{label}” is also in row {sheet.row_numbers[first[label]]}, and both count as one concept."
            problems.append(Problem("repeated concept", f"{message} Reword one if they differ.", sheet.place(row)))
    return problems
