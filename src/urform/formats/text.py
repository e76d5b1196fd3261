"""A user's file as text."""

import os
import unicodedata
from pathlib import Path

from urform.core.errors import InputError, Place

MOST_BYTES = 500_000_000


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        if Path(path).stat().st_size > MOST_BYTES:
            raise InputError(f"The file is larger than {MOST_BYTES // 10**6} MB.", "Split it.", Place(path))
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"The file cannot be read ({error.strerror}).", "Check its name.", Place(path)) from error


def read_text(path: str | os.PathLike[str]) -> str:
    """The file's text in NFC, with `\\n` for every line end."""
    from charset_normalizer import from_bytes

    match = from_bytes(read_bytes(path), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if match is None:
        raise InputError("This is not a text file.", "Save it as UTF-8 text.", Place(path))
    return unicodedata.normalize("NFC", str(match)).replace("\r\n", "\n").replace("\r", "\n")
