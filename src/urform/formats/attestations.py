"""Words as a script spells them, with what is known of their sounds from other languages."""

from collections.abc import Sequence
from dataclasses import dataclass

from urform.core.errors import InputError, Place
from urform.formats.conversions import Source, as_source
from urform.formats.otsoft import read_frequency
from urform.formats.tables import read_records


@dataclass(frozen=True)
class Attestation:
    spelling: str  #: signs parted by hyphens, or plain letters
    source: str = ""  #: the form in a language whose sounds are known
    word: str = ""  #: joins the spellings of one word; by default, those with one source are joined
    count: float = 1.0


def read_attestations(path: Source, *, spelling: str = "SPELLING", source: str | None = None) -> Sequence[Attestation]:
    """A table with a column of spellings and, if it has them, `SOURCE`, `WORD` and `COUNT`."""
    path = as_source(path)
    names = [spelling.upper(), (source or "SOURCE").upper(), "WORD", "COUNT"]
    try:
        records = read_records(path, names[: 2 if source else 1], {name: name for name in names})
    except InputError as error:
        if names[0] not in error.cause:
            raise
        remedy = "Name the column of spellings with --spelling, and that of the source forms with --source."
        raise InputError(error.cause, remedy, error.place) from error
    found = []
    for index, row in enumerate(records):
        written, origin, word, count = (row.get(name, "") for name in names)
        if not written and origin:
            raise InputError(f"{origin} has no spelling.", "Fill in the cell.", records.place(index, names[0]))
        if written:
            found.append(
                Attestation(written, origin, word, read_frequency(count or "1", records.place(index, "COUNT")))
            )
    if not found:
        raise InputError("The table holds no spellings.", f"Fill in the column {names[0]}.", Place(path))
    return found
