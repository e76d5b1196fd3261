"""Errors that a user can act on. The command line prints them without a traceback."""

import importlib
import re
from dataclasses import dataclass
from os import PathLike
from types import ModuleType


@dataclass(frozen=True)
class Place:
    """Where in a user's file something stands. Rows count from 1, as an editor shows them."""

    file: str | PathLike[str] = ""
    row: int = 0
    column: str = ""
    sheet: str = ""

    def __str__(self) -> str:
        labelled = {"sheet": self.sheet, "row": self.row, "column": self.column}
        parts = [str(self.file), *(f"{label} {value}" for label, value in labelled.items() if value)]
        return ", ".join(filter(None, parts))


class UrformError(Exception):
    """A cause, where it lies, and what to do about it."""

    def __init__(self, cause: str, remedy: str = "", place: Place | None = None) -> None:
        super().__init__(cause, remedy, place)
        self.cause, self.remedy, self.place = cause, remedy, place or Place()

    def __str__(self) -> str:
        where = f"{self.place}: " if str(self.place) else ""
        return f"{where}{self.cause} {self.remedy}".strip()

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows in place of a traceback through Urform's own code."""
        options = re.findall(r"(?<!\S)--(no-)?([a-z][a-z-]+)", self.remedy)
        keywords = [f"--{no}{name} is {name.replace('-', '_')}={'False' if no else '…'}" for no, name in options]
        hints = [f"In Python, {' and '.join(keywords)}"] if keywords else []
        return [f"{type(self).__name__}: {self}", *hints]


class InputError(UrformError):
    """A file or option that cannot be used as it is."""


class OutputError(UrformError):
    """A result that cannot be written where it was asked for."""


@dataclass(frozen=True)
class Problem:
    """Something doubtful in the input that did not stop the run."""

    kind: str
    message: str
    place: Place = Place()

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if str(self.place) else self.message


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a library that only one of the optional extras installs."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        remedy = f'In the folder of Urform\'s source, run your install line again with ".[{extra}]" in place of ".".'
        raise UrformError(f"This needs {module}, which is not installed.", remedy) from error
