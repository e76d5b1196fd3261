"""The queries of `urform predict`: cognate sets in which some words are `?`."""

import os
import re

from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.formats.headings import ALIASES
from urform.formats.tables import read_records
from urform.sounds import segment

#: The `TOKENS` of a word that is asked for.
ASKED = "?"


def read_queries(path: str | os.PathLike[str]) -> Wordlist:
    """Every row is kept, as the reader of word lists would not. A word left blank is asked for too."""
    records = read_records(path, ["DOCULECT", "COGID"], ALIASES)
    if "TOKENS" not in records.header and "FORM" not in records.header:
        raise InputError(
            "The queries have no column TOKENS or FORM.", "Add one, with ? for each word wanted.", records.place(0)
        )
    for index, (doculect, cogid) in enumerate(zip(records.column("DOCULECT"), records.column("COGID"), strict=True)):
        if not doculect:
            raise InputError("This word has no language.", "Name it.", records.place(index, "DOCULECT"))
        if not re.fullmatch(r"-?[0-9]{1,18}", cogid):
            remedy = "Give the words of each set the same whole number."
            raise InputError(f"“{cogid[:60]}” is not the number of a set.", remedy, records.place(index, "COGID"))
    words = Wordlist.from_rows(records.rows, records.header)
    cells = zip(words.get("TOKENS"), words.get("FORM"), strict=True)
    tokens = [" ".join(given.split() or (segment(form) if form != ASKED else [])) or ASKED for given, form in cells]
    return Wordlist({**words.columns, "CONCEPT": words.get("CONCEPT"), "TOKENS": tuple(tokens)}, str(path))
