"""What every route needs: the open project, the request's values, and a way to be an edit."""

import io
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

from flask import Response, current_app, request, send_file

from urform.core.errors import InputError
from urform.core.progress import Reporter, reporting
from urform.report.word_data import Data
from urform.workbench.open_project import Proposal
from urform.workbench.state import ServerState

T = TypeVar("T")
MOST_LETTERS = 1000
_SQLITE_BITS = 63


def server_state() -> ServerState:
    return current_app.config["STATE"]


def value(name: str, kind: type[T], default: T | None = None) -> T:
    """A value of the request's JSON."""
    body = request.get_json()
    found = body.get(name, default) if isinstance(body, dict) else None
    return _checked(name, found, kind)


def values(name: str, kind: type[T]) -> list[T]:
    return [_checked(name, item, kind) for item in value(name, list, [])]


def line(name: str) -> str:
    """Text that the user typed for one cell of a table."""
    return tidied(value(name, str, ""))


def tidied(text: str) -> str:
    if len(text) > MOST_LETTERS:
        raise InputError(f"The text is longer than {MOST_LETTERS:,} letters.", "Shorten it.")
    return " ".join("".join(c for c in text if c.isspace() or unicodedata.category(c) != "Cc").split())


def edit(propose: Callable[..., Proposal]) -> Callable[..., Data]:
    """Makes a route of a function that says what to change. The request names the revision that its page shows."""

    @wraps(propose)
    def route(**parts: str) -> Data:
        opened = server_state().opened
        return decided(value("revision", int), lambda: propose(opened, **parts), line("note"))

    return route


class _Remarks(Reporter):
    def __init__(self) -> None:
        self.messages: list[str] = []

    def note(self, message: str) -> None:
        self.messages.append(message)


def decided(revision: int, propose: Callable[[], Proposal], note: str = "") -> Data:
    """Save an edit. What `propose` notes, such as a name that it left out, is shown with it."""
    remarks = _Remarks()

    def heard() -> Proposal:
        with reporting(remarks):
            return propose()

    return server_state().opened.edit(revision, heard, note) | {"remarks": remarks.messages}


@contextmanager
def upload() -> Iterator[Path]:
    """The request's body as a file, under the name that it has on the user's machine."""
    with server_state().scratch(request.args.get("name", "")) as path:
        path.write_bytes(request.get_data())
        yield path


def download(name: str, write: Callable[[Path], None]) -> Response:
    """What `write` puts at a path of this name. If it writes several files, they come as one archive."""
    with server_state().scratch(name) as path:
        write(path)
        written = sorted(file for file in path.parent.rglob("*") if file.is_file())
        if written == [path]:
            return send_file(io.BytesIO(path.read_bytes()), "application/octet-stream", True, path.name)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in written:
                archive.write(file, file.relative_to(path.parent))
        return send_file(io.BytesIO(packed.getvalue()), "application/zip", True, f"{path.stem}.zip")


def _checked(name: str, found: Any, kind: type[T]) -> T:
    if type(found) is not kind or (isinstance(found, int) and found.bit_length() > _SQLITE_BITS):
        raise InputError(f"The request has no usable “{name}”.", "Reload the page.")
    if isinstance(found, str):
        return unicodedata.normalize("NFC", found.encode(errors="replace").decode())  # type: ignore[return-value]
    return found
