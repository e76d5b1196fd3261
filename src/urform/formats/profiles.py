"""Orthography profiles in the format of the `segments` package: a table with the columns Grapheme and IPA."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from urform.core.errors import InputError, Place
from urform.core.progress import listed, note
from urform.core.table import Table
from urform.formats.tables import read_records
from urform.sounds.profiles import Grapheme, Profile

_DEFAULT = "default"


def read_profile(path: str | os.PathLike[str]) -> Profile:
    records = read_records(path, ["GRAPHEME", "IPA"], {"GRAPHEMES": "GRAPHEME", "BIPA": "IPA", "MAPPING": "IPA"})
    sounds: dict[str, str] = {}
    for index, (grapheme, ipa) in enumerate(zip(records.column("GRAPHEME"), records.column("IPA"), strict=True)):
        if grapheme and not ipa:
            remedy = "Give its sound, or NULL if it is silent."
            raise InputError(f"The grapheme {grapheme} has no sound.", remedy, records.place(index, "IPA"))
        ipa = "" if ipa == "NULL" else ipa
        if grapheme and sounds.setdefault(grapheme, ipa) != ipa:
            raise InputError(f"The grapheme {grapheme} has two sounds.", "Keep one row.", records.place(index))
    return Profile(sounds)


def profiles_for(doculects: Sequence[str], path: str | os.PathLike[str]) -> dict[str, Profile]:
    """One file for all languages, or a folder with a file named after each, and `default` for the rest."""
    if not Path(path).is_dir():
        return dict.fromkeys(doculects, read_profile(path))
    tables = [file for file in sorted(Path(path).iterdir()) if file.suffix.lower() in (".tsv", ".csv", ".txt", ".xlsx")]
    files = {file_stem(file.stem).lower(): file for file in tables}
    chosen = {name: file for name in doculects if (file := files.get(file_stem(name).lower(), files.get(_DEFAULT)))}
    if not chosen:
        remedy = f"Name the files like {file_stem(doculects[0])}.tsv, or {_DEFAULT}.tsv."
        raise InputError("No profile in this folder is named after a language of the list.", remedy, Place(path))
    if without := [name for name in doculects if name not in chosen]:
        note(f"{path} has no profile for {listed(without)}, whose words are read as IPA.")
    profiles = {file: read_profile(file) for file in dict.fromkeys(chosen.values())}
    return {name: profiles[file] for name, file in chosen.items()}


def file_stem(doculect: str) -> str:
    """A language's name as any file system takes it."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFC", doculect)).strip("_") or "_"


def profile_table(graphemes: Iterable[Grapheme]) -> Table:
    rows = [(g.text, g.ipa, g.count, ", ".join(g.examples), g.remark) for g in graphemes]
    return Table(["Grapheme", "IPA", "Frequency", "Examples", "Remark"], rows)
