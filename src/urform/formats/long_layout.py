"""Tables with a row per word, as LingPy and EDICTOR write them."""

from collections.abc import Sequence

from urform.core.errors import InputError, Problem
from urform.core.progress import counted, listed
from urform.formats.entries import Entries, filled_down, free_name
from urform.formats.headings import ALIASES, TRANSCRIPTIONS
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import HEADER_DEPTH, Sheet, heading_key, standard_header

_NEEDED = {"DOCULECT": {"DOCULECT"}, "CONCEPT": {"CONCEPT"}, "FORM or TOKENS": {"FORM", "TOKENS", "ALIGNMENT"}}
_NARROW = 12  # columns; a table with a concept in each has more
_SHORT_ROWS_LISTED = 10
_SKIPPED = "(skipped)"


def long_entries(sheet: Sheet, options: ReadingOptions, language: str = "") -> Entries | None:
    """The sheet's entries, or nothing if it has another layout. `language` is that of a sheet with no such column."""
    headers = [_header(sheet, row, options) for row in sheet.rows[:HEADER_DEPTH]]
    top = min(range(len(headers)), key=lambda index: len(_lacking(headers[index])))
    header = headers[top]
    if options.layout != "words" and not _is_long(header, sheet.rows[top + 1 :]):
        return None
    lacking = _lacking(header)
    if lacking and not (language and lacking == ["DOCULECT"]):
        cause = f"The header has no column {', and none '.join(lacking)}; it has {listed(filter(None, header))}."
        remedy = "A table with a row per word needs the columns DOCULECT (or Language), CONCEPT (or Gloss) and FORM."
        raise InputError(cause, remedy, sheet.place(top))
    if repeated := [name for name in ALIASES.values() if header.count(name) > 1]:
        raise InputError(f"Two columns are named {repeated[0]}.", "Rename one of them.", sheet.place(top))

    body = _body(sheet, top, header)
    if not body:
        raise InputError("There are no words under the header.", "Add a row for each word.", sheet.place(top))
    remarks = [f"{sheet.place(index)}: above the header; not read." for index in range(top)]
    if passed := len(sheet.rows) - top - 1 - len(body):
        remarks.append(f"{counted(passed, 'comment line or repeated header', 'comment lines or headers')}: not read.")
    columns = _columns(sheet, body, header)
    columns.setdefault("DOCULECT", [language] * len(body))
    for name in ("DOCULECT", "CONCEPT"):
        if columns[name][0] and 2 * columns[name].count("") > len(body):
            columns[name] = filled_down(columns[name])
            remarks.append(f"Most cells under {name} are blank, and repeat the one above.")
    if "FORM" not in columns and "TOKENS" not in columns:
        columns["TOKENS"] = [" ".join(s for s in cell.split() if s not in "-()") for cell in columns["ALIGNMENT"]]
    typed = sheet.rows[top][header.index(next(name for name in ("FORM", "TOKENS", "ALIGNMENT") if name in header))]
    if "TOKENS" not in columns and not options.profile and (ipa := _transcription_beside_form(columns)):
        spellings = columns[free_name("ORTHOGRAPHY", columns)] = columns["FORM"]
        columns["FORM"] = [own or form for own, form in zip(columns.pop(ipa), spellings, strict=True)]
        remarks.append(f"The words were taken from {ipa}; those under {typed} are kept as their spelling.")
        typed = ipa
    numbers, problems = [sheet.row_numbers[index] for index in body], _uneven_rows(sheet, top, body)
    layout = "a sheet per language" if lacking else "a row per word"
    return Entries(
        columns, sheet.file, numbers, [typed] * len(body), [sheet.name] * len(body), layout, remarks, problems
    )


def _header(sheet: Sheet, row: list[str], options: ReadingOptions) -> list[str]:
    skipped = {heading_key(name) for name in options.skip}
    row = [_SKIPPED if heading_key(cell) in skipped else cell for cell in row]
    if options.concept_column and (column := sheet.column_named(options.concept_column, row)) is not None:
        row = [f"OTHER_{cell}" if heading_key(cell) == "CONCEPT" else cell for cell in row]
        row[column] = "CONCEPT"
    header = standard_header(row, ALIASES)
    return standard_header(header, {"ENGLISH": "CONCEPT"}) if _lacking(header)[-1:] == ["CONCEPT"] else header


def _lacking(header: list[str]) -> list[str]:
    return [need for need, names in _NEEDED.items() if names.isdisjoint(header)]


def _is_long(header: list[str], rows: list[list[str]]) -> bool:
    """A wide table may have `language`, `meaning` and `word` among its concepts, or `Form` under every language."""
    if len(_lacking(header)) > 1 or header.count("FORM") > 2:
        return False
    if "DOCULECT" not in header:
        return header.count("FORM") < 2
    column = header.index("DOCULECT")
    repeats = len({row[column] for row in rows[:5000]}) < len(rows[:5000])
    return repeats or sum(map(bool, header)) <= _NARROW or ("ID" in header and not _lacking(header))


def _body(sheet: Sheet, top: int, header: list[str]) -> Sequence[int]:
    """The rows of words. In a column of forms or concepts, `#` and `@` can also be data."""
    marks = ("#", "@") if header[0] in ("ID", "DOCULECT") else ()
    first = sheet.rows[top]
    rows = enumerate(sheet.rows[top + 1 :], top + 1)
    return [index for index, row in rows if not row[0].startswith(marks) and row != first]


def _columns(sheet: Sheet, body: Sequence[int], header: list[str]) -> dict[str, Sequence[str]]:
    columns: dict[str, Sequence[str]] = {}
    rows = [sheet.rows[index] for index in body]
    for column, name in enumerate(header):
        cells = [row[column] for row in rows]
        if name != _SKIPPED and (name or any(cells)):
            columns[free_name(" ".join(name.split()) or f"COLUMN_{sheet.letters(column)}", columns)] = cells
    return columns


def _transcription_beside_form(columns: dict[str, Sequence[str]]) -> str:
    return next((name for name in columns if heading_key(name) in TRANSCRIPTIONS), "")


def _uneven_rows(sheet: Sheet, top: int, body: Sequence[int]) -> list[Problem]:
    if not sheet.lengths:
        return []
    width = max(column for column, name in enumerate(sheet.rows[top], 1) if name)
    short = [index for index in body if sheet.lengths[index] < width + sheet.margin]
    message = "The row has fewer cells than the header."
    if len(short) > _SHORT_ROWS_LISTED:
        short, message = short[:1], f"This row and {len(short) - 1:,} more have fewer cells than the header."
    problems = [Problem("short row", message, sheet.place(index)) for index in short]
    message = "The row has more cells than the header. Put quotation marks around a cell that holds the separator."
    long = [index for index in body if any(sheet.rows[index][sheet.lengths[top] - sheet.margin :])]
    return problems + [Problem("long row", message, sheet.place(index)) for index in long]
