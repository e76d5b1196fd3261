"""Word lists in and out, in whatever format the file has."""

import os

from urform.core.wordlist import STANDARD_COLUMNS, Wordlist
from urform.formats.tables import read_records, write_table
from urform.sounds import segment


def read(path: str | os.PathLike[str]) -> Wordlist:
    records = read_records(path, ["DOCULECT", "CONCEPT"], {name: name for name in STANDARD_COLUMNS})
    words = Wordlist.from_rows(records.rows, records.header)
    if "TOKENS" not in words:
        words = words.with_columns(TOKENS=(" ".join(segment(form)) for form in words["FORM"]))
    return Wordlist(words.columns, str(path))


def write(words: Wordlist, path: str | os.PathLike[str]) -> None:
    write_table(path, words)
