"""A linguist's own theory of sound change: a naturality matrix, and classes of context."""

import math
import os

from urform.core.errors import InputError, Place
from urform.formats.matrices import read_matrix
from urform.formats.tables import read_records
from urform.sounds import GAP


def read_naturality(path: str | os.PathLike[str]) -> dict[tuple[str, str], float]:
    """Ancestors down the left, reflexes along the top, and `Ø` or `-` for no sound. An empty cell says nothing."""
    matrix = read_matrix(path)
    names = [GAP if name in ("Ø", "∅") else name for name in matrix.names]
    cells = {
        (a, b): value
        for a, row in zip(names, matrix.values.tolist(), strict=True)
        for b, value in zip(names, row, strict=True)
    }
    scores = {pair: value for pair, value in cells.items() if not math.isnan(value)}
    for (ancestor, reflex), value in scores.items():
        if not 0 <= value <= 1:
            raise InputError(
                f"The change {ancestor} > {reflex} has {value:g}.", "Give a number from 0 to 1.", Place(path)
            )
    return scores


def read_context_classes(path: str | os.PathLike[str]) -> dict[str, str]:
    """Each sound's class, from a table with `CLASS` and `SOUNDS`, which spaces or commas part."""
    records, classes = read_records(path, ["CLASS", "SOUNDS"], {"SOUND": "SOUNDS"}), dict[str, str]()
    for index, row in enumerate(records):
        for sound in row["SOUNDS"].replace(",", " ").split():
            if classes.setdefault(sound, row["CLASS"]) != row["CLASS"]:
                cause = f"The sound {sound} is in the classes {classes[sound]} and {row['CLASS']}."
                raise InputError(cause, "Classes may not overlap: keep it in one.", records.place(index, "SOUNDS"))
    return classes
