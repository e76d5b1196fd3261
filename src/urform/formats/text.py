"""A user's file as text."""

import math
import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from urform.core.errors import InputError, Place
from urform.core.progress import note

MOST_BYTES = 500_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman", "cp1251"]
_logs: ContextVar[tuple[set[Path], ...]] = ContextVar("logs", default=())


@contextmanager
def files_read() -> Iterator[set[Path]]:
    """A set that gains each file that is read within the block."""
    log: set[Path] = set()
    token = _logs.set((*_logs.get(), log))
    try:
        yield log
    finally:
        _logs.reset(token)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    for log in _logs.get():
        log.add(Path(path))
    try:
        if Path(path).stat().st_size > MOST_BYTES:
            raise InputError(f"The file is larger than {MOST_BYTES // 10**6} MB.", "Split it.", Place(path))
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"The file cannot be read ({error.strerror}).", "Check its name.", Place(path)) from error


def read_text(path: str | os.PathLike[str]) -> str:
    """The file's text in NFC, with `\\n` for every line end."""
    return decoded(read_bytes(path), Place(path))


def decoded(data: bytes, place: Place) -> str:
    from charset_normalizer import from_bytes

    # IPA looks like noise to the library's statistics, so they only rank the code pages.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda m: (m.encoding[:3] != "utf", m.chaos, _ENCODINGS.index(m.encoding)), default=None)
    text = str(match)
    if match is None or text.count("\0", 0, 1000) > 3:
        raise InputError("This is not a text file in a known encoding.", "Save it as UTF-8 text.", place)
    if not match.encoding.startswith("utf"):
        note(f"{place} is not Unicode and was read as {match.encoding}. If letters look wrong, save it as UTF-8.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Line by line, most text passes Unicode's quick check and is not decomposed.
    return "\n".join([unicodedata.normalize("NFC", line) for line in text.split("\n")])
