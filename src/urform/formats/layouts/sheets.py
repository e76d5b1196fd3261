"""Choosing the sheets of a file that hold words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from urform.core.errors import InputError, Place
from urform.core.progress import listed
from urform.formats.cells import is_missing
from urform.formats.entries import Entries, joined
from urform.formats.headings import parse_heading
from urform.formats.layouts.choice import Choice, check_sense, choose
from urform.formats.layouts.description import FORM, Layout
from urform.formats.layouts.evidence import NUMBER, Line, spread
from urform.formats.layouts.extraction import sheet_entries
from urform.formats.layouts.instructions import Instruction, applied, instructions
from urform.formats.layouts.long import Records
from urform.formats.layouts.scattered_sets import with_scattered_sets, with_sets_from
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import Sheet, heading_key


@dataclass(frozen=True)
class Described:
    sheet: Sheet
    said: Layout  #: by the user
    choice: Choice
    used: set[Instruction]


def describe(sheets: list[Sheet], options: ReadingOptions) -> list[Described]:
    """The likeliest layout of each sheet that the options leave open."""
    told, found = instructions(options), []
    chosen = _chosen(sheets, options)
    sizes = [word_count(sheet) if len(chosen) > 1 else 0 for sheet in chosen]
    shown = {} if options.layout else _sheets_per_language(sheets)
    for sheet, size in zip(chosen, sizes, strict=True):
        said, used = Layout(shape=options.layout), set[Instruction]()
        choice = choose(
            sheet, shown.get(sheet.name, said), named_sheet=len(sheets) > 1, is_minor=not told and 5 * size < max(sizes)
        )
        if told:
            said, used = applied(sheet, choice.layout, told)
            is_long = any(own.origin == "--form-column" for own in used)
            said = replace(said, shape=options.layout or said.shape or ("words" if is_long else None))
            choice = choose(sheet, said, named_sheet=len(sheets) > 1) if used else choice
        found.append(Described(sheet, said, choice, used))
    needed = {own for own in told if own.origin != "--skip"}
    if unused := [own for own in told if own in needed and not any(own in sheet.used for sheet in found)]:
        raise _unknown_line(unused[0], found)
    # A sheet that lacks a column named in an option is not the one meant.
    named = {own for own in needed if own.origin.endswith("-column")}
    return [own for own in found if named <= own.used] or found


def _sheets_per_language(sheets: list[Sheet]) -> dict[str, Layout]:
    """Sheets with one header and the same glosses, which differ in one word for each, are filled-in questionnaires."""
    header, count = Counter(tuple(sheet.rows[0]) for sheet in sheets).most_common(1)[0]
    if count < 3 or any(parse_heading(cell).topic == "language" for cell in header):
        return {}
    alike = [sheet for sheet in sheets if tuple(sheet.rows[0]) == header]
    shared, own = list[int](), list[int]()
    for column in range(len(header)):
        first, *others = ([row[column] for row in sheet.rows[1:2000]] for sheet in alike)
        if (line := Line(first)).holds_words and line.variety > 0.5 and line.fill > 0.5:
            common = min(len(set(cells).intersection(line.sample)) for cells in others)
            (shared if common > 0.8 * len(set(line.sample)) else own).append(column)
    # `Samoan IPA` names a language, and a bare `IPA` none.
    named = [column for column in own if parse_heading(header[column]).name]
    if not shared or not own or len(named) > 1:
        return {}
    layout = Layout(columns={own[0]: FORM} if own == named else {}, shape="words")
    return {sheet.name: layout for sheet in alike}


def table_entries(
    described: list[Described], sheets: list[Sheet], options: ReadingOptions
) -> tuple[Entries, list[Described]]:
    """The largest table of words with the sheets that continue it, and how those are laid out."""
    found: dict[str, Entries] = {}
    errors: dict[str, InputError] = {}
    for own in described:
        try:
            found[own.sheet.name] = _entries(own, options)
        except InputError as error:
            errors[own.sheet.name] = error
    # A sheet of notes need not make sense, but one with as many words as the list must.
    sizes = {own.sheet.name: word_count(own.sheet) for own in described} if errors else {}
    for name in sorted(errors, key=lambda name: -sizes[name]):
        if all(2 * sizes[name] > sizes[other] for other in found):
            fault = errors[name]
            raise InputError(fault.cause, fault.remedy + " Or name another --sheet." * bool(found), fault.place)
    taken = _belonging_together(found)
    entries = joined([found[name] for name in taken])
    skipped = frozenset(told.line for own in described for told in own.used if told.origin == "--skip")
    entries = replace(entries, skipped=skipped | {n for n in options.skip for s in sheets if _is_named(s, n)})
    if len(sheets) > 1:
        main = next(own for own in described if own.sheet.name in taken)
        others = [
            own for own in sheets if own.name not in found and not any(_is_named(own, name) for name in options.skip)
        ]
        entries, of_sets = _with_sheet_of_sets(entries, main, others)
        left = [sheet.name for sheet in sheets if sheet.name not in (*taken, of_sets)]
        remarks = [f"Not read: sheet {name}. Name it with --sheet if it holds the words." for name in left]
        layout = f"{entries.layout} (sheet{'s' * (len(taken) > 1)} {listed(taken, 4)})"
        entries = replace(entries, layout=layout, remarks=entries.remarks + remarks)
    return entries, [own for own in described if own.sheet.name in taken]


def _entries(own: Described, options: ReadingOptions) -> Entries:
    if own.choice.error:
        raise own.choice.error
    entries = sheet_entries(own.sheet, own.choice.layout, spelled=bool(options.profile))
    if not Records(own.sheet, own.said, False).is_standard:
        check_sense(entries, own.choice.layout, own.said)
        entries = with_scattered_sets(entries)
    return replace(entries, problems=[*own.choice.problems, *entries.problems])


def _with_sheet_of_sets(entries: Entries, main: Described, others: list[Sheet]) -> tuple[Entries, str]:
    """And the name of the sheet that repeats the main one with labels in place of words, if there is one."""
    layout = main.choice.layout
    for sheet in () if "COGID" in entries.columns else others:
        if len(sheet.rows[0]) >= len(main.sheet.rows[0]) and len(sheet.rows) > max(layout.rows, default=0) + 1:
            labels = sheet_entries(
                replace(sheet, rows=[row[: len(main.sheet.rows[0])] for row in sheet.rows], lengths=()), layout
            )
            if found := with_sets_from(entries, labels, f"sheet {sheet.name}"):
                return found, sheet.name
    return entries, ""


def word_count(sheet: Sheet) -> float:
    rows = spread(sheet.rows)
    cells = Counter(chain.from_iterable(rows))
    words = (cell for cell in cells if 0 < len(cell) < 25 and not is_missing(cell) and not NUMBER.fullmatch(cell))
    return sum(map(cells.__getitem__, words)) * len(sheet.rows) / len(rows)


def _is_named(sheet: Sheet, name: str) -> bool:
    return bool(sheet.name) and heading_key(sheet.name) == heading_key(name)


def _chosen(sheets: list[Sheet], options: ReadingOptions) -> list[Sheet]:
    if options.sheet is None:
        return [sheet for sheet in sheets if not any(_is_named(sheet, name) for name in options.skip)] or sheets
    if named := [sheet for sheet in sheets if _is_named(sheet, options.sheet)]:
        return named[:1]
    remedy = f"Its sheets are {listed((s.name for s in sheets), 20)}." if sheets[0].name else "Leave out --sheet."
    raise InputError(f"The file has no sheet named {options.sheet}.", remedy, Place(sheets[0].file))


def _unknown_line(told: Instruction, described: Sequence[Described]) -> InputError:
    sheet, layout = described[0].sheet, described[0].choice.layout
    headings = filter(None, (layout.heading(sheet, column) for column in range(min(len(sheet.rows[0]), 20))))
    kind = "column" if told.origin.endswith("-column") else "row or column"
    remedy = f"Correct {told.origin}. The headings are {listed(headings, 20) or 'not known'}."
    return InputError(f"No {kind} is named {told.heading or told.line}.", remedy, Place(sheet.file))


def _belonging_together(found: dict[str, Entries]) -> list[str]:
    """Sheets belong together if they add languages for the same concepts, or concepts for the same languages."""
    if len(found) == 1:
        return list(found)
    slots = {name: _slots(entries) for name, entries in found.items()}
    main = max(slots, key=lambda name: len(slots[name]))
    taken, filled = {main}, set(slots[main])
    for name, own in slots.items():
        if name == main:
            continue
        sides = [({slot[side] for slot in own}, {slot[side] for slot in filled}) for side in (0, 1)]
        related = any(2 * len(mine & theirs) > len(mine) for mine, theirs in sides)
        alike = ("row per language" in found[name].layout) == ("row per language" in found[main].layout)
        if related and alike and 5 * len(own & filled) < len(own):
            taken.add(name)
            filled |= own
        elif 2 * len(own) > len(slots[main]):
            cause = f"The sheets {main} and {name} both hold a word list, and one does not continue the other."
            raise InputError(cause, "Choose one with --sheet.", Place(found[main].file))
    return [name for name in found if name in taken]


def _slots(entries: Entries) -> set[tuple[str, str]]:
    cells = zip(entries.columns["DOCULECT"], entries.columns["CONCEPT"], entries.typed, strict=True)
    return {(doculect.lower(), concept.lower()) for doculect, concept, cell in cells if not is_missing(cell)}
