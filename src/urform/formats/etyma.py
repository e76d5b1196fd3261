"""The proto-forms of an atlas's items: a column ITEM, and a column for each proto-language."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence

from urform.core.atlas import VARIANT_SEPARATOR
from urform.core.errors import InputError, Place
from urform.core.progress import listed, note
from urform.core.table import Table
from urform.formats.atlases import ITEM_COLUMNS
from urform.formats.cells import read_cell
from urform.formats.conversions import Source, as_source
from urform.formats.profiles import read_profile
from urform.formats.tables import heading_key, read_records
from urform.sounds import BOUNDARIES


def read_etyma(
    path: Source, *, column: str | None = None, profile: str | os.PathLike[str] | None = None
) -> dict[str, list[str]]:
    """Each item's forms in IPA. `column` may be left out if there is only one. Forms in spelling need a `profile`."""
    path = as_source(path)
    records = read_records(path, ["ITEM"], ITEM_COLUMNS)
    others = [name for name in records.header if name not in ("ITEM", "")]
    chosen = [name for name in others if column is None or heading_key(name) == heading_key(column)]
    if len(chosen) != 1:
        cause = f"There is no one column {column}." if column else "It is not clear which column holds the proto-forms."
        raise InputError(cause, f"Name it with --column. Besides ITEM, there are: {listed(others, 20)}.", Place(path))
    etyma: dict[str, list[str]] = {}
    for index, (item, cell) in enumerate(zip(records.column("ITEM"), records.column(chosen[0]), strict=True)):
        if not item:
            note(f"{records.place(index)}: left out a row with no item.")
            continue
        forms = [form.lstrip("*") for form in read_cell(cell).forms]
        # In `vĕclu, -cla`, the second is an ending and no whole word.
        etyma.setdefault(item, []).extend(forms[:1] + [form for form in forms[1:] if not form.startswith("-")])
    if profile is None:
        return etyma
    spelling, lacking = read_profile(profile), Counter[str]()
    for forms in etyma.values():
        for index, form in enumerate(forms):
            tokens, unknown = spelling.apply(form)
            forms[index] = "".join(" " if token in BOUNDARIES else token for token in tokens.split())
            lacking.update(unknown)
        forms[:] = filter(str.strip, forms)  # a profile may silence every letter
    if lacking:
        note(f"{profile} lacks these letters, which are read as IPA: {listed(lacking, 20)}.")
    return etyma


def etyma_table(etyma: Mapping[str, Sequence[str]]) -> Table:
    return Table(["ITEM", "FORM"], [(item, VARIANT_SEPARATOR.join(forms)) for item, forms in etyma.items()])
