"""An open project: what the pages show, kept in step with the file."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from urform.align.extending import extended
from urform.analysis.ancestors import placed
from urform.analysis.kept_alignments import align_around
from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.formats.project import cogid_of, decided_alignment, judged, project_words, still_spelled
from urform.formats.project_file import Changes, Decision, Edit, ProjectFile
from urform.report.word_data import Data, sound_colours, words_and_sets

#: Raise this when the pages need other data from an analysis: the stored results of older ones are then made again.
RESULTS_LAYOUT = 1
Touched = Collection[tuple[str, str]]


class Proposal(NamedTuple):
    label: str  #: what the history and the undo button call the edit
    changes: Changes


class OpenProject:
    """Hold `lock` to read `project`, `words` or `sets`. An entry of the last two is replaced, never changed."""

    words: dict[int, Data]
    sets: dict[int, Data]

    def __init__(self, project: ProjectFile) -> None:
        self.project, self.lock, self._last_set = project, threading.RLock(), 0
        self._show_all()

    @property
    def known(self) -> str | None:
        """The language, if any, whose words are the ancestor's."""
        return self.project.decided("setting", "known")

    @property
    def results(self) -> Data | None:
        stored = self.project.suggestions["results"]
        return stored.get("analysis") if stored.get("layout") == RESULTS_LAYOUT else None

    @property
    def dictionary(self) -> int | None:
        """In the project of a comparative dictionary, the revision that brought its candidate sets."""
        return self.project.suggestions["dictionary"].get("revision")

    def analysed_with(self, setting: str) -> Any:
        """The setting as the last update had it."""
        return self.project.suggestions["results"]["given"][setting] if self.results else None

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
            whole = {"name": path.stem, "file": str(path.absolute()), "dictionary": self.dictionary}
            return whole | self._message(list(self.words.values()), dict(self.sets))

    def catch_up(self) -> None:
        if self.project.saved_revision() != self.project.revision:
            self.project.load()
            self._show_all()

    def edit(self, revision: int, propose: Callable[[], Proposal], note: str = "") -> Data:
        def record() -> Touched:
            label, changes = propose()
            self.project.record(label, changes, note)
            return changes.keys()

        return self.change(revision, record)

    def change(self, revision: int, write: Callable[[], Touched]) -> Data:
        """Save what `write` does to the project, and return what a page at this revision needs to catch up."""
        with self.lock:
            with self._transaction(revision):
                touched = write()
                if any(kind in ("source", "results") for kind, _ in touched):
                    self._show_all(save=True)
                    return {"reload": True}
                numbers = {int(key) for kind, key in touched if kind in ("word", "cognate")}
                cogids = {int(key) for kind, key in touched if kind in ("alignment", "proto")}
                shown = self._show(numbers, cogids, save=True)
            return self._message(*shown) | {"removed": sorted(numbers - self.words.keys()), "edited": sorted(numbers)}

    @contextmanager
    def _transaction(self, revision: int) -> Iterator[None]:
        self.catch_up()
        decisions = self.project.decisions
        try:
            with self.project.transaction(revision):
                yield
        finally:
            if self.project.decisions is not decisions:  # the file was read again after a failure
                self._show_all()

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
            "undo": undo and undo._asdict(),
            "redo": redo and redo._asdict(),
            "outdated": self.results is None or self.project.suggestions["results"].get("after") != self.last_edit(),
        }

    def next_step(self, direction: str) -> Edit | None:
        """The import that began the project cannot be undone."""
        edit = self.project.next_step(undone=direction == "redo")
        return edit if edit and edit.id > 1 else None

    def last_edit(self) -> list[object]:
        """Names the state of the decisions."""
        edit = self.project.next_step(undone=False)
        return [edit.id, edit.time, edit.label] if edit else []

    def _show_all(self, *, save: bool = False) -> None:
        self.words, self.sets = {}, {}
        project = self.project
        self.reserve_sets([project.highest_value("cognate")])
        self.reserve_sets(cogid for cogid, _, _ in project.suggestions["cognate"].values())
        self._show(set(map(int, project.decisions["word"])), set(), save=save)

    def _show(self, numbers: set[int], cogids: set[int], *, save: bool) -> tuple[list[Data], dict[int, Any]]:
        """Bring these words and sets up to date, with the sets that the words leave and join."""
        project = self.project
        cogids |= {self.words.pop(number)["cogid"] for number in numbers if number in self.words}
        numbers = {number for number in numbers if str(number) in project.decisions["word"]}
        cogids |= {cogid_of(project, str(number)) for number in numbers}
        old = [self.sets.pop(cogid) for cogid in cogids if cogid in self.sets]
        numbers |= {number for found in old for number in found["words"] if number in self.words}
        keys = [str(number) for number in sorted(numbers)]

        listed, known = Wordlist(project_words(project, keys).columns), self.known
        ancestral = [name == known for name in listed["DOCULECT"]]
        daughters = listed.with_columns(
            COGID=(0 if own else c for own, c in zip(ancestral, listed["COGID"], strict=True))
        )
        # Fitting a word depends on the words fitted with it, so a project that is only read shows what was saved.
        as_saved = not save and all(listed["ALIGNMENT"])
        standing = listed["ALIGNMENT"] if as_saved else self._standing(keys, daughters.cogids.tolist())
        aligned = align_around(daughters.with_columns(ALIGNMENT=standing))
        fitted = {
            ("fitted", key): None if cell == project.suggestions["alignment"].get(key, [0, ""])[1] else cell
            for key, cell in zip(keys, aligned["ALIGNMENT"], strict=True)
        }
        if save:
            project.suggest(fitted)
        added = ("" if cell else judged(project, key).added for (_, key), cell in fitted.items())
        words, sets = words_and_sets(aligned.with_columns(ADDED=added))
        for word, cogid, own in zip(words, listed.cogids.tolist(), ancestral, strict=True):
            if own and cogid > 0:
                sets.setdefault(cogid, {"words": [], "ignored": [], "basis": 0})["words"].append(word["id"])
            word["cogid"] = cogid
            if decision := project.decisions["cognate"].get(str(word["id"])):
                word["decided"] = _stamp(decision)
            self.words[word["id"]] = word
        self.sets |= {cogid: self._with_decisions(cogid, found) for cogid, found in sets.items()}
        return words, {cogid: self.sets.get(cogid) for cogid in cogids if cogid > 0}

    def _standing(self, keys: list[str], cogids: list[int]) -> list[str]:
        """The alignments that stay as they are: in each set the decided ones, else the most that were made together."""
        members: dict[int, list[str]] = defaultdict(list)
        for key, cogid in zip(keys, cogids, strict=True):
            members[cogid].append(key)
        suggestions = self.project.suggestions["alignment"]
        standing: dict[str, str] = {}
        for cogid, own in members.items():
            decided = decided_alignment(self.project, cogid)
            cells = {key: decided[key] for key in own if key in decided}
            origins = Counter(suggestions[key][0] for key in own if suggestions.get(key, [0])[0] > 0)
            if cogid > 0 and origins:
                origin = origins.most_common(1)[0][0]
                together = {key: suggestions[key][1] for key in own if suggestions.get(key, [0])[0] == origin}
                free = still_spelled(self.project, together)
                if cells and len(cells) < len(free) == len(own):  # as `align` fits words into a decided alignment
                    tokens = [self.project.decided("word", key)["TOKENS"] for key in own]
                    given = {at: cells[key] for at, key in enumerate(own) if key in cells}
                    cells = dict(zip(own, extended(given, list(free.values()), tokens), strict=True))
                cells = cells or free
            standing |= cells
        return [standing.get(key, "") for key in keys]

    def _with_decisions(self, cogid: int, found: Data) -> Data:
        key, decisions, known = str(cogid), self.project.decisions, self.known
        decision = decisions["proto"].get(key)
        ancestors = (self.words[n]["tokens"] for n in found["words"] if known and self.words[n]["language"] == known)
        given = decision.value if decision else next(ancestors, "")
        proto = self.project.suggestions["proto"].get(key) if self.results else None
        if proto and proto["known"] and not given:
            proto = proto.get("before")
        if proto and proto["basis"] != found["basis"]:
            proto = proto | {"stale": True, "row": [], "columns": []}
        if given:
            proto = _overruled(proto, given) | ({"decided": _stamp(decision)} if decision else {})
        if proto:
            found["proto"] = proto
        if decision := decisions["alignment"].get(key):
            found["aligned"] = _stamp(decision)
        return found


def _overruled(proto: Data | None, tokens: str) -> Data:
    """A given form, with the suggested one as its first alternative and the evidence that there is."""
    proto = proto or {"alternatives": [], "columns": [], "inner": {}, "known": True, "stale": True}
    if not proto["known"] and proto["tokens"] != tokens:
        proto = proto | {"alternatives": [[proto["tokens"], proto["confidence"]], *proto["alternatives"]]}
    row = placed(tokens.split(), [column[0] for column in proto["columns"]])
    return proto | {"tokens": tokens, "row": row, "known": True}


def _stamp(decision: Decision) -> list[str]:
    return [decision.time, decision.note]
