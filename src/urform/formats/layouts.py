"""Choosing the sheets of a file that hold words, and the layout of each."""

from dataclasses import replace
from itertools import chain

from urform.core.errors import InputError, Place
from urform.core.progress import listed
from urform.formats.cells import is_missing
from urform.formats.entries import Entries, joined
from urform.formats.long_layout import long_entries
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import Sheet, heading_key
from urform.formats.wide_layout import wide_entries

_LAYOUTS = (
    "A word list has the columns DOCULECT, CONCEPT and FORM, or a column of concepts and one for each language, "
    "with a header above the words."
)


def table_entries(sheets: list[Sheet], options: ReadingOptions) -> Entries:
    """The largest table of words, with the sheets that continue it."""
    _refuse_unknown_skips(sheets, options)
    found: dict[str, Entries] = {}
    errors: dict[str, InputError] = {}
    for sheet in _chosen(sheets, options):
        try:
            if entries := _entries(sheet, options, sheet.name if len(sheets) > 1 else ""):
                found[sheet.name] = entries
        except InputError as error:
            errors[sheet.name] = error
    # A sheet of notes need not make sense, but one as large as the words' must.
    sizes = {sheet.name: len(sheet.rows) * len(sheet.rows[0]) for sheet in sheets} if errors else {}
    for name, fault in errors.items():
        if all(2 * sizes[name] > sizes[other] for other in found):
            raise InputError(fault.cause, fault.remedy + " Or name another --sheet." * bool(found), fault.place)
    if not found and sheets[0].rows[0][0].startswith(("\\lx", "\\_sh", "<?xml", "<lift")):
        remedy = "Give a Toolbox or LIFT file to `urform dictionary`, which also drafts a profile for its spelling."
        raise InputError("This looks like a dictionary, not a word list.", remedy, Place(sheets[0].file))
    if not found:
        cause = (
            f"No words were found under a header; the file begins with {listed(filter(None, sheets[0].rows[0]), 4)}."
        )
        raise InputError(cause, _LAYOUTS, Place(sheets[0].file))
    taken = _belonging_together(found)
    entries = joined([found[name] for name in taken])
    if len(sheets) == 1:
        return entries
    left = [sheet.name for sheet in sheets if sheet.name not in taken]
    remarks = [f"Not read: sheet {name}. Name it with --sheet if it holds the words." for name in left]
    layout = f"{entries.layout} (sheet{'s' * (len(taken) > 1)} {listed(taken, 4)})"
    return replace(entries, layout=layout, remarks=entries.remarks + remarks)


def _refuse_unknown_skips(sheets: list[Sheet], options: ReadingOptions) -> None:
    for name in options.skip:
        cells = ({sheet.name, *chain.from_iterable(sheet.rows)} for sheet in sheets)
        if all(sheet.column_named(name, sheet.rows[0]) is None for sheet in sheets) and not any(
            heading_key(name) in map(heading_key, own) for own in cells
        ):
            raise InputError(f"No column or language is named {name}.", "Correct --skip.", Place(sheets[0].file))


def _chosen(sheets: list[Sheet], options: ReadingOptions) -> list[Sheet]:
    if options.sheet is None:
        return sheets
    if named := [sheet for sheet in sheets if heading_key(sheet.name) == heading_key(options.sheet)]:
        return named[:1]
    remedy = f"Its sheets are {listed((s.name for s in sheets), 20)}." if sheets[0].name else "Leave out --sheet."
    raise InputError(f"The file has no sheet named {options.sheet}.", remedy, Place(sheets[0].file))


def _entries(sheet: Sheet, options: ReadingOptions, language: str) -> Entries | None:
    long = long_entries(sheet, options, language) if options.layout in (None, "words") else None
    return long or wide_entries(sheet, options)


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
        alike = ("language" in found[name].layout) == ("language" in found[main].layout)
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
