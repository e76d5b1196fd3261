"""An open project: what the pages show, kept in step with the file."""

import secrets
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from urform.core.errors import InputError
from urform.core.morphemes import word_id
from urform.formats.project import cogid_of, judges_morphemes, units_of
from urform.formats.project_file import Changes, Edit, ProjectFile, StaleError
from urform.report.word_data import Data, sound_colours
from urform.workbench.display import displayed

#: Raise this when the pages need other data from an analysis: the stored results of older ones are then made again.
RESULTS_LAYOUT = 3
OF_SETS = ("alignment", "proto", "set")  # the kinds of decision whose key is a set
_REPLACED = (
    "Another program, such as a sync client, replaced the project’s file with a copy that lacks your last edits. "
    "The page now shows that copy. Look for your own version beside it, as a conflicted copy."
)
Touched = Collection[tuple[str, str]]


class Proposal(NamedTuple):
    label: str  #: what the history and the undo button call the edit
    changes: Changes


class OpenProject:
    """Hold `lock` to read `project`, `words` or `sets`. An entry of the last two is replaced, never changed."""

    words: dict[int, Data]  #: the units: whole words, or morphemes
    sets: dict[int, Data]
    decided_at: int  #: the revision that last changed a decision
    _updated_at: int

    def __init__(self, project: ProjectFile) -> None:
        self.project, self.lock, self._last_set = project, threading.RLock(), 0
        self.closed, self._last_edit = False, project.next_step(undone=False)
        #: A page with another key shows other content, whatever its revision, and is told why.
        self.key, self.why_another_key = (
            secrets.token_hex(4),
            "Another project has been opened. This page now shows it.",
        )
        self._show_all(project.revision)

    def close(self) -> None:
        with self.lock:
            self.closed = True
            self.project.close()

    @property
    def known(self) -> str | None:
        """The language, if any, whose words are the ancestor's."""
        return self.project.decided("setting", "known")

    @property
    def results(self) -> Data | None:
        stored = self.project.suggestions["results"]
        return stored.get("analysis") if stored.get("layout") == RESULTS_LAYOUT else None

    @property
    def outdated(self) -> bool:
        """Whether the suggestions have yet to take in an edit."""
        return not self.dictionary and (self.results is None or "outdated" in self.project.suggestions["results"])

    @property
    def dictionary(self) -> int | None:
        """In the project of a comparative dictionary, the revision that brought its candidate sets."""
        return self.project.suggestions["dictionary"].get("revision")

    def analysed_with(self, setting: str) -> Any:
        """The setting as the last update had it."""
        return self.project.suggestions["results"]["given"].get(setting) if self.results else None

    def is_analysed(self, setting: str) -> bool:
        return self.results is not None and self.analysed_with(setting) == self.project.decided("setting", setting)

    def word(self, number: int) -> Data:
        if number not in self.words:
            raise InputError(f"There is no word {number}.", "Reload the page.")
        return self.words[number]

    def members(self, cogid: int) -> list[int]:
        if cogid not in self.sets:
            raise InputError(f"There is no set {cogid}.", "A set’s number stands beside its name.")
        return self.sets[cogid]["words"]

    def new_set(self) -> int:
        """A number that no set has had, so that nothing decided about an old set can pass to a new one."""
        self._last_set += 1
        return self._last_set

    def reserve_sets(self, cogids: Iterable[int]) -> None:
        self._last_set = max(self._last_set, max(map(abs, cogids), default=0))

    def state(self) -> Data:
        """All that a page shows, but for `results`."""
        with self.lock:
            self.catch_up()
            path = self.project.path
            whole = {"name": path.stem, "file": str(path.absolute()), "dictionary": self.dictionary, "key": self.key}
            return whole | self._message(list(self.words.values()), dict(self.sets))

    def since(self, revision: int) -> Data:
        """What a page at this revision needs to catch up."""
        with self.lock:
            self.catch_up()
            if not self._loaded_at <= revision <= self.project.revision:
                return {"reload": True}
            numbers, cogids = ([key for key, at in log.items() if at > revision] for log in self._shown_at)
            words = [self.words[number] for number in numbers if number in self.words]
            return self._message(words, {cogid: self.sets.get(cogid) for cogid in cogids}) | {
                "removed": [number for number in numbers if number not in self.words],
                **({"results": self.results} if self._updated_at > revision else {}),
            }

    def catch_up(self) -> None:
        """With what another program has written to the file, or put in its place."""
        if self.project.refresh():
            if self._last_edit and self._last_edit[:3] not in [edit[:3] for edit in self.project.history()]:
                self.key, self.why_another_key = secrets.token_hex(4), _REPLACED
            self._last_edit = self.project.next_step(undone=False)
            self._show_all(self.project.revision)

    def edit(self, revision: int, propose: Callable[[], Proposal], note: str = "") -> Data:
        edited: list[int] = []

        def record() -> Touched:
            label, changes = propose()
            self._require_seen(changes, revision)
            self.project.record(label, changes, note)
            edited.extend(int(key) for kind, key in changes if kind == "word")
            return changes.keys()

        return self.change(revision, record) | {"edited": edited[:1]}

    def change(self, revision: int, write: Callable[[], Touched], *, outdates: bool = True) -> Data:
        """Save what `write` does to the decisions. Updates that the page has not seen yet do not stand in its way."""
        with self.lock:
            self.catch_up()
            is_current = self.decided_at <= revision <= self.project.revision
            with self._transaction(self.project.revision if is_current else -1):
                touched = write()
                if outdates:
                    self.project.suggest({("results", "outdated"): True})
                self._show_touched(touched)
            self.decided_at = self.project.revision
            return self.since(revision)

    def suggest(self, write: Callable[[], Touched]) -> None:
        """Save what an update found."""
        with self.lock, self._transaction(self.project.revision):
            before = {number: word["cogid"] for number, word in self.words.items()}
            self._show_touched(touched := write())
            revision = self.project.revision + 1
            self._updated_at = revision if ("results", "analysis") in touched else self._updated_at
            for number, word in self.words.items():
                if word["cogid"] != before.get(number):
                    self._regrouped_at |= dict.fromkeys((word["cogid"], before.get(number, 0)), revision)

    def next_step(self, direction: str) -> Edit | None:
        """The import that began the project cannot be undone."""
        edit = self.project.next_step(undone=direction == "redo")
        return edit if edit and edit.id > 1 else None

    def _require_seen(self, changes: Changes, revision: int) -> None:
        """An edit confirms its sets, which must then have the words that the page showed."""
        judged = [(int(key), value) for (kind, key), value in changes.items() if kind == "cognate" and value]
        cogids = {int(key) for kind, key in changes if kind in OF_SETS} | {value for _, value in judged}
        cogids |= {self.words[number]["cogid"] for number, _ in judged if number in self.words}
        if any(self._regrouped_at.get(cogid, 0) > revision for cogid in cogids if cogid):
            remedy = "Nothing was saved. Look at it as it is now, and make your edit again."
            raise StaleError("An update has just changed the words of this set.", remedy)

    @contextmanager
    def _transaction(self, revision: int) -> Iterator[None]:
        decisions = self.project.decisions
        try:
            with self.project.transaction(revision):
                yield
        finally:
            self._last_edit = self.project.next_step(undone=False)
            if self.project.decisions is not decisions:  # the file was read again after a failure
                self._show_all(self.project.revision)

    def _message(self, words: list[Data], sets: dict[int, Any]) -> Data:
        texts = [word["tokens"] for word in words]
        texts += [" ".join(found["proto"]["row"]) for found in sets.values() if found and "proto" in found]
        undo, redo = self.next_step("undo"), self.next_step("redo")
        return {
            "revision": self.project.revision,
            "words": words,
            "sets": sets,
            "colours": sound_colours(texts),
            "decided": {key: decision.value for key, decision in self.project.decisions["setting"].items()},
            "morphemes": judges_morphemes(self.project),
            "undo": undo and undo._asdict(),
            "redo": redo and redo._asdict(),
            "outdated": self.outdated,
        }

    def _show_all(self, revision: int, *, save: bool = False) -> None:
        self.words, self.sets, project = {}, {}, self.project
        self._shown_at: tuple[dict[int, int], dict[int, int]] = {}, {}  # the revision of each word, and of each set
        self._regrouped_at: dict[int, int] = {}
        self._loaded_at = self.decided_at = self._updated_at = revision
        self.reserve_sets([project.highest_value("cognate")])
        self.reserve_sets(cogid for cogid, _, _ in project.suggestions["cognate"].values())
        units = {unit for key in project.decisions["word"] for unit in units_of(project, int(key))}
        self._show(units, set(), revision, save=save)

    def _show_touched(self, touched: Touched) -> None:
        revision = self.project.revision + 1
        if any(kind in ("source", "option") or (kind, key) == ("setting", "known") for kind, key in touched):
            self._show_all(revision, save=True)
            return
        units = {int(key) for kind, key in touched if kind == "cognate"}
        if words := {int(key) for kind, key in touched if kind in ("word", "cells")}:
            units |= {unit for unit in self.words if word_id(unit) in words}
            units |= {unit for word in words for unit in units_of(self.project, word)}
        self._show(units, {int(key) for kind, key in touched if kind in OF_SETS}, revision, save=True)

    def _show(self, units: set[int], cogids: set[int], revision: int, *, save: bool) -> None:
        """Bring these units and sets up to date, with the sets that the units leave and join."""
        project = self.project
        cogids |= {self.words[unit]["cogid"] for unit in units if unit in self.words}
        cogids |= {cogid_of(project, str(unit)) for unit in units}
        units |= {unit for cogid in cogids if cogid in self.sets for unit in self.sets[cogid]["words"]}
        living = [unit for unit in units if unit in units_of(project, word_id(unit))]
        living.sort(key=lambda unit: (word_id(unit), abs(unit)))
        words, sets = displayed(project, living, has_results=self.results is not None, save=save)
        for shown, new, keys, log in zip(
            (self.words, self.sets), (words, sets), (units, cogids), self._shown_at, strict=True
        ):
            for key in (*new, *(keys - new.keys())):
                if shown.get(key) != new.get(key):
                    log[key] = revision
                    if key in new:
                        shown[key] = new[key]
                    else:
                        del shown[key]
