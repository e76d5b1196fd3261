"""Messages and progress. Steps report here, and each interface decides how to show it."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")


class Reporter:
    """The quiet default: messages go to the `urform` logger, and progress nowhere."""

    def note(self, message: str) -> None:
        logger = logging.getLogger("urform")
        logger.info(message)
        # At a prompt or in a notebook, nobody should have to set up logging to hear that a word was left out.
        if hasattr(sys, "ps1") and logger.level == logging.NOTSET and not logger.isEnabledFor(logging.INFO):
            print(message)

    def track(self, items: Iterable[T], label: str, total: int) -> Iterator[T]:
        return iter(items)


_reporter: ContextVar[Reporter] = ContextVar("reporter", default=Reporter())  # noqa: B039 (it has no state)


@contextmanager
def reporting(reporter: Reporter) -> Iterator[None]:
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)


def note(message: str) -> None:
    """Tell the user one thing, in a sentence."""
    _reporter.get().note(message)


def track(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """Yield the items of a long step while showing how far it has come."""
    return _reporter.get().track(items, label, total)


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 word`, `12,000 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[object], most: int = 8) -> str:
    """The first few names, and how many follow."""
    texts = [str(name) for name in names]
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")
