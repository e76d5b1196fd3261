"""Lists of written words, with or without counts; pairs of spellings; and analyses of words into morphemes."""

import math
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from urform.core.errors import InputError, Place
from urform.core.progress import counted, note
from urform.formats.conversions import Source, as_source, as_texts, is_source
from urform.formats.frames import is_pandas
from urform.formats.running_text import LONGEST_WORD, read_running_words
from urform.formats.tables import HEADER_DEPTH, Sheet, heading_key, number_in, read_records, read_sheets

HISTORICAL = ("HISTORICAL", "OLD", "VARIANT", "ORIGINAL", "DIPLOMATIC")
MODERN = ("MODERN", "NEW", "STANDARD", "NORMALISED", "NORMALIZED", "NORM")
_WORD = ("WORD", "WORDS", "FORM", "TOKEN", "TYPE", "SPELLING")
_COUNT = ("COUNT", "FREQUENCY", "FREQ")
_LONGEST_ENTRY = 5  # words on a line of a list; more make the file a text
_TOTAL = re.compile(r"tota+l|\bsum|\bsom|gesamt|всего|итого|Σ", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' \u202f])\d{3}(?:\1\d{3})*")

_Entry = tuple[str, str, Place | None]  # a word, its count as written, and where that stands


PairsLike = Iterable[tuple[str, str]] | Source
WordsLike = Iterable[str] | Source
CountsLike = Mapping[str, float] | Collection[str] | Source


def as_pairs(pairs: PairsLike) -> list[tuple[str, str]]:
    return read_pairs(as_source(pairs)) if is_source(pairs) else list(pairs)


def as_words(words: WordsLike) -> Sequence[str]:
    return read_words(as_source(words)) if is_source(words) else as_texts(words, "words")


def as_lexicon(words: WordsLike) -> Sequence[str]:
    return read_lexicon(as_source(words)) if is_source(words) else as_texts(words, "lexicon")


def as_counts(words: CountsLike) -> Mapping[str, float] | Collection[str]:
    """A column of a data frame holds the words or, if they are its index, their counts."""
    column: Any = words
    if is_pandas(column, "Series") and column.index.inferred_type == "string":
        return column.to_dict()
    if is_source(words):
        return read_word_counts(as_source(words))
    return words if isinstance(words, Mapping) else as_texts(words, "words")


def read_words(path: str | os.PathLike[str], headings: tuple[str, ...] = HISTORICAL) -> list[str]:
    """The words in order: a table's column with one of these headings or `WORD`, a word per line, or raw text."""
    return [word for word, _, _ in _entries(path, headings)]


def read_lexicon(path: str | os.PathLike[str]) -> list[str]:
    return list(filter(None, read_words(path, MODERN)))


def read_word_counts(path: Source) -> dict[str, float]:
    """As `read_words`, with the counts of a column `COUNT`, or else how often each word is listed."""
    path = as_source(path)
    rows = [(word, _count(count, place) if count and place else 1) for word, count, place in _entries(path, ()) if word]
    if (total := _total_row(rows)) is not None:
        note(f"{path}: left out the row “{rows.pop(total)[0]}”, whose count is the sum of the others.")
    counts: dict[str, float] = Counter()  # type: ignore[assignment]
    for word, count in rows:
        counts[word] += count
    if 2 * sum(map(str.isdecimal, counts)) > len(counts):
        raise InputError("The file holds numbers, and hardly any words.", "Add a column WORD.", Place(path))
    return dict(counts)


def read_pairs(path: Source) -> list[tuple[str, str]]:
    """Historical spellings with their modern ones, in order."""
    path = as_source(path)
    aliases = dict.fromkeys(HISTORICAL, "HISTORICAL") | dict.fromkeys(MODERN, "MODERN")
    records = read_records(path, ["HISTORICAL", "MODERN"], aliases)
    rows = list(zip(records.column("HISTORICAL"), records.column("MODERN"), strict=True))
    for index, pair in enumerate(rows):
        if len(pair[0]) > LONGEST_WORD or len(pair[1]) > LONGEST_WORD:
            cause = f"A spelling has more than {LONGEST_WORD} letters."
            raise InputError(cause, "Give each word a row of its own.", records.place(index))
    pairs = [pair for pair in rows if all(pair)]
    if not pairs:
        raise InputError("No row has both a historical and a modern spelling.", "Fill in both columns.", Place(path))
    if len(pairs) < len(rows):
        note(f"{path}: left out {counted(len(rows) - len(pairs), 'row')} with only one spelling.")
    return pairs


def read_analyses(path: Source) -> dict[str, list[list[str]]]:
    """Each word's analyses, from `SEGMENTS` or `MORPHEMES` with ` / ` between them, or from `LEMMA` and `FEATURES`."""
    path = as_source(path)
    aliases = dict.fromkeys(_WORD, "WORD") | dict.fromkeys(("SEGMENTS", "MORPHEMES", "LEMMA"), "SEGMENTS")
    analyses: dict[str, list[list[str]]] = {}
    for row in read_records(path, ["WORD", "SEGMENTS"], aliases | {"FEATURES": "FEATURES"}):
        features = [feature for feature in row.get("FEATURES", "").split("|") if feature not in ("", "_")]
        for option in filter(str.strip, row["SEGMENTS"].split(" / ")):
            analyses.setdefault(row["WORD"], []).append(option.split() + features)
    return analyses


def _entries(path: str | os.PathLike[str], headings: tuple[str, ...]) -> list[_Entry]:
    sheets = read_sheets(path)
    for sheet in sheets:
        if entries := _under_header(sheet, (*headings, *_WORD)):
            return entries
    sheet = sheets[0]
    parts = [" ".join(row).split() for row in sheet.rows]
    if 2 * sum(len(row) == 2 and row[0].isdecimal() != row[1].isdecimal() for row in parts) > len(parts):
        return [_counted_entry(row, sheet.place(index)) for index, row in enumerate(parts)]
    one_column = len(sheet.rows[0]) == 1
    may_be_prose = not sheet.name and Path(path).suffix.lower() not in (".tsv", ".csv")
    lengths = sorted(map(len, parts))
    if one_column and (not may_be_prose or (lengths[len(parts) // 2] == 1 and lengths[-1] <= _LONGEST_ENTRY)):
        return [(row[0], "", None) for row in sheet.rows]
    if may_be_prose and 2 * sum(len(row) > 1 and _is_bare(row) for row in sheet.rows) <= len(parts):
        return [(word, "", None) for word in read_running_words(path)]
    remedy = f"Head the column of words {' or '.join([*headings[:1], 'WORD'])}."
    raise InputError("It is not clear which column holds the words.", remedy, sheet.place(0))


def _under_header(sheet: Sheet, headings: tuple[str, ...]) -> list[_Entry]:
    """Only titles may stand above a header, so that the word `form` in a list or a text is not taken for one."""
    for index, row in enumerate(sheet.rows[:HEADER_DEPTH]):
        keys, below = [heading_key(cell) for cell in row], sheet.rows[index + 1 :]
        column = [keys.index(heading) for heading in headings if heading in keys]
        if column and keys.count(keys[column[0]]) == 1 and not any(map(str.isdecimal, row)):
            words = [cells[column[0]] for cells in below]
            if not any(words):
                raise InputError("There are no words under the header.", "Add them.", sheet.place(index))
            if 2 * sum(" " in word for word in words) >= len(words):
                return []
            if at := [keys.index(heading) for heading in _COUNT if heading in keys]:
                places = (sheet.place(number, row[at[0]]) for number in range(index + 1, len(sheet.rows)))
                return list(zip(words, (cells[at[0]] for cells in below), places, strict=True))
            return [(word, "", None) for word in words]
        if _is_bare(row) and (index or len(row) == 1):  # the first row may group the columns
            break
    return []


def _total_row(rows: list[tuple[str, float]]) -> int | None:
    """The first or the last row, if it is named like a total and is one. *Total* may also be a word of the list."""
    whole = sum(count for _, count in rows)
    ends = (len(rows) - 1, 0) if len(rows) > 2 else ()
    return next((at for at in ends if _TOTAL.search(rows[at][0]) and math.isclose(2 * rows[at][1], whole)), None)


def _is_bare(row: list[str]) -> bool:
    """Whether each cell holds one word, as in no title and no sentence."""
    return all(row) and " " not in "".join(row)


def _counted_entry(parts: list[str], place: Place) -> _Entry:
    """A line of `uniq -c` or Morfessor, or the same with the count last."""
    if len(parts) > 1 and parts[0].isdecimal():
        return " ".join(parts[1:]), parts[0], place
    if len(parts) > 1 and parts[-1].isdecimal():
        return " ".join(parts[:-1]), parts[-1], place
    raise InputError("This row has no count, unlike the others.", "Add one, or a header WORD, COUNT.", place)


def _count(cell: str, place: Place) -> float:
    count = number_in(re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell, place)
    if not 0 <= count < 1e18:
        raise InputError(f"{cell} is not a count.", "Give a number that is 0 or more.", place)
    return count
