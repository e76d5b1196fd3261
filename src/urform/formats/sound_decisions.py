"""A table of decisions about a sound system: `correspondences.tsv` or `phonemes.tsv` edited, or the linguist's own."""

from collections.abc import Collection
from typing import Any

from urform.core.errors import InputError
from urform.core.names import match_names
from urform.core.progress import listed, note
from urform.formats.conversions import FilePath
from urform.formats.tables import Records, heading_key, read_records
from urform.sounds import GAP
from urform.sounds.chart import MISSING

_NOTHING = ("-", "–", "∅", "0", "*-", "*∅")
_OWN_COLUMNS = "PROTO SUGGESTED ID COUNT PROBABILITY CONTEXTS BEFORE SITES REFLEXES DOUBT QUESTION NOTE COMMENT SOURCE"


def read_sound_decisions(path: FilePath, languages: Collection[str]) -> dict[str, Any]:
    """As the setting `sounds` holds them. A row whose `PROTO` is still its `SUGGESTED` one decides nothing."""
    records = read_records(path, ["PROTO"], {"PHONEME": "PROTO", "SUGGESTED": "SUGGESTED"})
    others = [name for name in records.header if name and heading_key(name) not in _OWN_COLUMNS.split()]
    columns = match_names(others, languages)
    if unknown := [name for name in others if name not in columns]:
        note(f"{records.file}: {listed(unknown)} is no language of the list, and was not read.")
    is_of_phonemes, names, decided, inventory, old = {"SUGGESTED", "PROBABILITY"} <= set(records.header), {}, [], [], []
    for index, row in enumerate(records):
        if not row["PROTO"] or (proto := _segments(row["PROTO"])) == _segments(row.get("SUGGESTED", "?")):
            continue
        if (start := proto.lower().partition(":")[0].strip()) == "inventory":
            inventory += proto.partition(":")[2].replace("*", " ").replace(",", " ").split()
        elif start in ("old witness", "old"):
            old += [name for heading, name in columns.items() if row[heading].lower() not in ("", "no", "0", "false")]
        elif is_of_phonemes and row["SUGGESTED"]:
            names[_segments(row["SUGGESTED"])] = proto
        elif reflexes := _reflexes(records, index, columns):
            decided.append({"proto": proto, "reflexes": reflexes})
        else:
            remedy = f"Give a sound in a column named after one of {listed(languages, 20)}."
            raise InputError("The row has no reflex in any language of the list.", remedy, records.place(index))
    return {"correspondences": decided, "names": names, "inventory": inventory, "old": old}


def _segments(cell: str) -> str:
    text = cell.strip().lstrip("*")
    return "" if cell in _NOTHING else text


def _reflexes(records: Records, index: int, columns: dict[str, str]) -> dict[str, str]:
    row, found = dict(zip(records.header, records.rows[index], strict=True)), {}
    for heading, language in columns.items():
        if (cell := row[heading]) in ("", MISSING, "?"):
            continue
        if set(cell) & set(";,/~"):
            remedy = "Give each correspondence a row of its own, with one sound for each language."
            raise InputError(f"“{cell}” is more than one reflex.", remedy, records.place(index, heading))
        found[language] = GAP if cell in _NOTHING else cell
    return found
