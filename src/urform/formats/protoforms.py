"""The table that `urform reconstruct` writes."""

import os

from urform.core.errors import InputError
from urform.formats.tables import read_records


def read_protoforms(path: str | os.PathLike[str]) -> dict[int, str]:
    """Each set's `TOKENS`, by its `COGID`."""
    records, forms = read_records(path, ["COGID", "TOKENS"]), {}
    for index, row in enumerate(records):
        if not row["COGID"].isdecimal() or int(row["COGID"]) in forms:
            cause = f"“{row['COGID']}” is not the number of a new cognate set."
            raise InputError(cause, "Give a table with one proto-form for each set.", records.place(index, "COGID"))
        forms[int(row["COGID"])] = row["TOKENS"]
    return forms
