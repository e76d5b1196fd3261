"""The queries of `urform predict`: cognate sets in which some words are `?`."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from urform.core.errors import InputError, Problem
from urform.core.wordlist import Wordlist
from urform.formats.cells import is_missing
from urform.formats.entries import Entries
from urform.formats.headings import ALIASES
from urform.formats.identifiers import set_ids
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import Records, read_records
from urform.formats.transcriptions import find_words
from urform.sounds import segment
from urform.sounds.segmentation import Conventions

#: The `TOKENS` of a word that is asked for.
ASKED = "?"


def read_queries(
    path: str | os.PathLike[str], sounds: Sequence[str] = (), options: ReadingOptions | None = None
) -> Wordlist:
    """Every row is kept, as the reader of word lists would not. A word left blank is asked for too.

    The other words are segmented like those of the list that has these `sounds` and was read with these `options`.
    """
    records = _checked(read_records(path, ["DOCULECT", "COGID"], ALIASES))
    table = Wordlist.from_rows(records.rows, records.header)
    typed = [given or form for given, form in zip(table.get("TOKENS"), table.get("FORM"), strict=True)]
    rows = [row for row, cell in enumerate(typed) if not is_missing(cell)]
    entries = Entries(
        dict(table.columns), records.file, records.row_numbers, [""] * len(table), [records.sheet] * len(table), ""
    )
    entries = entries.take(rows)
    found = find_words(entries, _segmenting_as(sounds, options or ReadingOptions()))
    if lost := [problem for problem in found.problems if problem.kind == "set aside"]:
        raise InputError(lost[0].message, "Correct it, or write ? to ask for the word.", lost[0].place)
    tokens, problems = [ASKED] * len(table), list(found.problems)
    for entry, form, segments in zip(found.entries, found.forms, found.tokens, strict=True):
        if tokens[rows[entry]] == ASKED:
            tokens[rows[entry]] = segments
        else:
            problems.append(
                Problem("set aside", f"“{form}” was left out: give it a row of its own.", entries.place(entry))
            )
    columns = {**table.columns, "CONCEPT": table.get("CONCEPT"), "TOKENS": tuple(tokens)}
    columns["COGID"] = tuple(set_ids(table["COGID"], None)[0])
    return Wordlist(columns, str(path), tuple(problems))


def _checked(records: Records) -> Records:
    if "TOKENS" not in records.header and "FORM" not in records.header:
        remedy = "Add one, with ? for each word wanted."
        raise InputError("The queries have no column TOKENS or FORM.", remedy, records.place(0))
    for index, (doculect, cogid) in enumerate(zip(records.column("DOCULECT"), records.column("COGID"), strict=True)):
        if not doculect:
            raise InputError("This word has no language.", "Name it.", records.place(index, "DOCULECT"))
        if not re.fullmatch(r"-?[0-9]{1,18}([.,]0+)?", cogid):
            remedy = "Give the words of each set the same whole number."
            raise InputError(f"“{cogid[:60]}” is not the number of a set.", remedy, records.place(index, "COGID"))
    return records


def _segmenting_as(sounds: Sequence[str], options: ReadingOptions) -> ReadingOptions:
    """A few queries cannot show whether `ts` and `ai` are one sound each, but the list's segments do."""

    def number(joining: Conventions) -> Literal["one", "two"]:
        return "one" if any(len(segment(each, joining)) < len(segment(each)) for each in sounds) else "two"

    return replace(
        options,
        affricates=options.affricates or number(Conventions(affricates=True)),
        diphthongs=options.diphthongs or number(Conventions(diphthongs=True)),
    )
