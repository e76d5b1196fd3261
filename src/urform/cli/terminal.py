"""Messages and progress bars on standard error."""

import re
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from urform.core.progress import Reporter

T = TypeVar("T")
_SECONDS_BEFORE_BAR = 0.5


def printable(message: str) -> str:
    """A name from a user's file must not steer the terminal."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", message)


@dataclass
class Terminal(Reporter):
    quiet: bool = False
    _showing: bool = False

    def note(self, message: str) -> None:
        if not self.quiet:
            print(printable(message), file=sys.stderr)

    def track(self, items: Iterable[T], label: str, total: int) -> Iterator[T]:
        remaining, start = iter(items), time.monotonic()
        visible = not self.quiet and sys.stderr.isatty()
        for done, item in enumerate(remaining):
            if visible and not self._showing and time.monotonic() - start > _SECONDS_BEFORE_BAR:
                yield from self._with_bar(chain([item], remaining), label, total, done)
            else:
                yield item

    def _with_bar(self, items: Iterable[T], label: str, total: int, done: int) -> Iterator[T]:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        self._showing = True
        try:
            with Progress(console=Console(stderr=True), transient=True) as bar:
                yield from bar.track(items, total=total, completed=done, description=escape(label))
        finally:
            self._showing = False
