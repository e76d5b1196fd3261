"""Finding the parts of a wide table: its header, the column that names its rows, and the columns of words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from urform.core.errors import InputError, Place
from urform.formats.cells import is_missing
from urform.formats.headings import TRANSCRIPTIONS, common_glosses_in, kind_of, split_notation
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import HEADER_DEPTH, Sheet, heading_key

_CODE = re.compile(r"[-−]?\d[\d\s.,;&/+:eE-]*[a-z]?|[A-Z]\d*(\s*[&,/]\s*[A-Z]\d*)*")
_SAMPLED_ROWS = 300
_LABEL_KINDS = ("CONCEPT", "DOCULECT")


@dataclass(frozen=True)
class Grid:
    sheet: Sheet
    top: int  #: the row with the names of the columns of words
    start: int  #: the first row under the header
    label: int  #: the column with the names of the rows
    names: list[str]  #: each column's heading; a merged one is repeated
    kinds: list[str]  #: what the header says that each column holds
    contents: list[str]  #: what each column's cells are: `words`, `codes`, `prose` or nothing
    spellings: dict[int, int]  #: for a column of transcriptions, the one beside it with the same words in spelling

    @property
    def body(self) -> list[list[str]]:
        return self.sheet.rows[self.start :]

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.body]

    def column_name(self, column: int) -> str:
        letters = self.sheet.letters(column)
        return f"{letters} ({self.names[column]})" if self.names[column] else letters


def find_grid(sheet: Sheet, options: ReadingOptions) -> Grid | None:
    """Nothing if the sheet has no header over columns of words."""
    corner = _corner_row(sheet)
    sample = _sample(sheet.rows[(corner or 0) + 1 :])
    contents = [_content([row[column] for row in sample]) for column in range(len(sheet.rows[0]))]
    worded = [column for column, content in enumerate(contents) if content == "words"]
    nearby = [] if corner is None else [corner, *range(corner - 1, -1, -1), corner + 1]
    candidates = [*nearby, *range(HEADER_DEPTH)]
    top = next((row for row in candidates if row < len(sheet.rows) - 1 and _names_them(sheet, row, worded)), None)
    if top is None:
        return None
    last = max(top, corner or 0)
    if last + 2 < len(sheet.rows) and sum(kind_of(cell) == "FORM" for cell in sheet.rows[last + 1]) > 1:
        last += 1  # `Form` and `Cognate` under each language
    header_rows = sheet.rows[min(top, top if corner is None else corner) : last + 1]
    headings = [[cell for cell in reversed(column) if cell] for column in zip(*header_rows, strict=True)]
    kinds = [kind_of(own[0]) if own else "" for own in headings]
    spanning = _spanning_names(sheet.rows[top], sheet.rows[top + 1])
    names = [" ".join((name or "".join(own[:1])).split()) for name, own in zip(spanning, headings, strict=True)]
    spellings = _spellings(names, [own[0] if own else "" for own in headings])
    for transcription, spelling in spellings.items():
        names[transcription] = names[spelling] = split_notation(names[spelling])[0]
    below = sheet.rows[last + 1 :]
    body = _sample(below)
    # A language with few words may have none in the sample.
    contents = [_content([r[c] for r in body]) or _content([r[c] for r in below]) for c in range(len(names))]
    label = _label_column(sheet, body, names, kinds, contents, options)
    return None if label is None else Grid(sheet, top, last + 1, label, names, kinds, contents, spellings)


def _corner_row(sheet: Sheet) -> int | None:
    """The first full row with a heading such as `Gloss` or `Language`."""
    rows = sheet.rows[:HEADER_DEPTH]
    fullest = max(sum(map(bool, row)) for row in rows)
    for index, row in enumerate(rows[:-1]):
        kinds = [kind_of(cell) for cell in row[:6] + row[-6:] if len(cell) < 30]
        if any(kind in _LABEL_KINDS for kind in kinds) and (2 * sum(map(bool, row)) > fullest or index == 0):
            return index if sum(map(bool, row)) > 1 else None
        if sum(map(bool, row)) == fullest and sum(sum(map(bool, above)) == fullest for above in rows[:index]) >= 2:
            break  # well inside the table, where `meaning` and `language` are concepts
    return None


def _sample(rows: list[list[str]]) -> list[list[str]]:
    """The first rows, without those at the top that have no name and may be further headings."""
    first = next((index for index, row in enumerate(rows[:4]) if row[0]), 0)
    return rows[first : first + _SAMPLED_ROWS]


def _content(cells: list[str]) -> str:
    filled = [cell for cell in cells if not is_missing(cell)]
    if not filled:
        return ""
    if sum(bool(_CODE.fullmatch(cell)) for cell in filled) > 0.6 * len(filled):
        return "codes"
    sentences = sum(bool(re.match(r"([^\W\d]{2,}[.,:]? ){4}", cell)) and len(cell) > 24 for cell in filled)
    return "prose" if 2 * sentences > len(filled) else "words"


def _is_subheader(row: list[str]) -> bool:
    """Whether the row repeats a heading such as `Form` or `IPA` under each language."""
    forms = [heading_key(cell) for cell in row if kind_of(cell) == "FORM"]
    if len(set(forms)) == len(forms):
        return False
    others = {heading_key(cell) for cell in row if cell and not kind_of(cell)}
    return len(others) < len(forms)  # more would be the languages themselves


def _spanning_names(row: list[str], below: list[str]) -> list[str]:
    """A language's name also heads the unnamed columns of forms to its right."""
    if not _is_subheader(below):
        return row
    names = list(row)
    for column in range(1, len(row)):
        if not row[column] and (kind_of(below[column]) == "FORM" or split_notation(below[column])[1]):
            names[column] = names[column - 1]
    return names


def _spellings(names: list[str], lowest: list[str]) -> dict[int, int]:
    """Neighbouring columns of one language, of which just one is headed as a transcription."""
    languages = [split_notation(name)[0] for name in names]
    for column in range(1, len(names)):
        languages[column] = languages[column] or languages[column - 1] * bool(names[column])  # a bare `IPA`
    transcribed = [split_notation(heading)[1] in TRANSCRIPTIONS for heading in lowest]
    pairs: dict[int, int] = {}
    for own in filter(transcribed.__getitem__, range(len(names))):
        for other in (own - 1, own + 1):
            same = 0 <= other < len(names) and languages[own] and languages[other] == languages[own]
            if same and not transcribed[other] and kind_of(lowest[other]) in ("", "FORM"):
                pairs.setdefault(own, other)
    return pairs


def _names_them(sheet: Sheet, index: int, columns: list[int]) -> bool:
    row = sheet.rows[index]
    if index and _is_subheader(row):
        return False
    if _is_subheader(sheet.rows[index + 1]):
        columns = [column for column in columns if not column or row[column] not in ("", row[column - 1])]
    names = {row[column] for column in columns if re.search(r"[^\W\d]", row[column])}
    # The corner may be blank, and a few names missing or repeated.
    return len(columns) > 1 and len(names) >= max(0.7 * (len(columns) - 1), min(len(columns) - 1, 2))


def _label_column(
    sheet: Sheet,
    body: list[list[str]],
    names: list[str],
    kinds: list[str],
    contents: list[str],
    options: ReadingOptions,
) -> int | None:
    if options.concept_column:
        if (column := sheet.column_named(options.concept_column, names)) is None:
            remedy = f"Give --concept-column one of: {', '.join(filter(None, names[:20]))}."
            raise InputError(f"No column is named {options.concept_column}.", remedy, sheet.place(0))
        return column
    texts = [column for column, content in enumerate(contents) if content in ("words", "prose")]
    lettered = any(row[0][:1].isalpha() for row in body)  # names such as `L1`
    if texts and (kinds[0] == "DOCULECT" or (lettered and (not names[0] or options.layout == "languages"))):
        return 0
    if len(texts) < 2 and not (texts and "CONCEPT" in kinds):
        return None
    if kinds[texts[0]] == "DOCULECT" or options.layout == "languages" or not names[texts[0]]:
        return texts[0]
    glosses = {column: common_glosses_in([row[column] for row in body]) for column in texts}
    if named := [column for column, kind in enumerate(kinds) if kind == "CONCEPT"]:
        return max(named, key=lambda column: (glosses.get(column, -1), contents[column]))
    best = max(texts, key=lambda column: (glosses[column], heading_key(names[column]) == "ENGLISH"))
    if glosses[best] > 2 or (heading_key(names[best]) == "ENGLISH" and best == texts[0]):
        return best
    if kinds[0] == "COGID" and len({row[0] for row in body}) == len(body):
        return 0
    transcribed = 5 * sum(bool(re.search("[ŋɐ-ʸ]", row[texts[0]])) for row in body) > len(body)
    if not transcribed and likeness([[row[column] for column in texts[:2]] for row in body]) < 0.25:
        return texts[0]
    cause = f"No column holds concepts: {names[texts[0]]}, the first with text, looks like one of the languages."
    remedy = "Add a column headed Concept, or name the one with --concept-column."
    raise InputError(cause, remedy, Place(sheet.file, sheet=sheet.name))


def likeness(lines: Sequence[Sequence[str]]) -> float:
    """How alike neighbouring words in a line are, from 0 to 1."""
    from rapidfuzz.distance.Levenshtein import normalized_similarity

    pairs = [pair for line in lines for pair in pairwise(cell[:30] for cell in line if not is_missing(cell))]
    return fmean(normalized_similarity(*pair) for pair in pairs) if pairs else 0
