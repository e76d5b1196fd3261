"""Keeping a project's suggestions up to date in the background."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from contextvars import Context
from typing import TypeVar

from urform.core.errors import UrformError
from urform.core.progress import Reporter, reporting
from urform.workbench.law_edits import parse_ahead
from urform.workbench.open_project import OpenProject
from urform.workbench.provisional import suggest_provisional_forms
from urform.workbench.update import Update

T = TypeVar("T")


class Updater(Reporter):
    def __init__(self, opened: OpenProject, context: Context) -> None:
        self.opened, self.step, self.error, self.running = opened, "", "", False
        self.update, self._context = Update(opened), context
        self._thread = threading.Thread()
        self._failed_at = self._followed = -1

    def note(self, message: str) -> None:
        self.step = message

    def track(self, items: Iterable[T], label: str, total: int) -> Iterator[T]:
        self.step = label
        return iter(items)

    def follow(self) -> None:
        """Start if an edit has yet to be taken in. What failed is tried again only after another edit."""
        with self.opened.lock:
            if self.running and self._followed != self.opened.decided_at:  # the edit need not wait for this update
                threading.Thread(target=self._context.copy().run, args=[self._show_forms], daemon=True).start()
            elif self._is_due():
                self.start()
            self._followed = self.opened.decided_at

    def start(self) -> None:
        with self.opened.lock:
            if not self.running:
                self.running, self.step, self.error = True, "Updating", ""
                self._thread = threading.Thread(target=self._context.copy().run, args=[self._run], daemon=True)
                self._thread.start()

    def wait(self) -> None:
        if self._thread.is_alive():
            self._thread.join()

    def _is_due(self) -> bool:
        return not self.opened.closed and self.opened.outdated and self._failed_at != self.opened.decided_at

    def _run(self) -> None:
        while True:
            started = self.opened.decided_at
            error = self._attempt()
            with self.opened.lock:
                self.error, self._failed_at = error, started if error else -1
                if not self._is_due():
                    self.running = False
                    break
        parse_ahead(self.opened)  # the page need not wait for this

    def _show_forms(self) -> None:
        with reporting(Reporter()), suppress(UrformError):  # the update tells of what is wrong
            suggest_provisional_forms(self.opened)

    def _attempt(self) -> str:
        try:
            self._show_forms()
            with reporting(self):
                self.update.run()
        except UrformError as error:
            return f"{error.cause} {error.remedy}"
        except Exception as error:
            logging.getLogger("urform").exception("The update failed.")
            return f"The update failed ({error!r}). Your decisions are saved."
        return ""
