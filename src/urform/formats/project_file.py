"""A project on disk: one SQLite file with a log of the linguist's edits and the machine's last suggestions."""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

from urform.core.errors import InputError, OutputError, Place, UrformError
from urform.formats.output import PROJECT_MARK, explained

VERSION = 1
_APPLICATION_ID = int.from_bytes(PROJECT_MARK)
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
BEGIN;
CREATE TABLE edits (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, label TEXT NOT NULL, note TEXT NOT NULL, undone INTEGER NOT NULL
);
CREATE TABLE decisions (
    edit INTEGER NOT NULL REFERENCES edits, kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (kind, key, edit)
) WITHOUT ROWID;
CREATE INDEX decisions_by_edit ON decisions (edit);
CREATE TABLE suggestions (kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, key));
CREATE TABLE revision (number INTEGER NOT NULL);
INSERT INTO revision VALUES (0);
COMMIT;
"""
_IN_FORCE = "SELECT kind, key, value, time, note FROM decisions JOIN edits ON edit = id WHERE NOT undone"

#: The new value for each (kind, key): anything that JSON holds, or None to withdraw the old one.
Changes = Mapping[tuple[str, str], Any]


class Decision(NamedTuple):
    value: Any
    time: str
    note: str


class Edit(NamedTuple):
    """One step of undo."""

    id: int
    time: str
    label: str
    note: str
    undone: bool


class StaleError(UrformError):
    """The project has changed since the edit's author last saw it."""


class ProjectFile:
    """Holds the file's content in memory, and writes each change through. One thread may use it at a time."""

    decisions: defaultdict[str, dict[str, Decision]]  #: by kind and key, those in force
    suggestions: defaultdict[str, dict[str, Any]]
    revision: int  #: rises with every change

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if not self.path.is_file():
            raise InputError("There is no such project.", "Check its name.", Place(path))
        self._connect()

    @classmethod
    def create(cls, path: str | os.PathLike[str]) -> "ProjectFile":
        if Path(path).exists():
            raise OutputError("A file of this name exists.", "Give the project another name.", Place(path))
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(_SCHEMA)
            with explained(Path(path)):
                Path(path).parent.mkdir(parents=True, exist_ok=True)
                try:
                    Path(path).write_bytes(database.serialize())
                except OSError:
                    Path(path).unlink(missing_ok=True)
                    raise
        return cls(path)

    def close(self) -> None:
        self._database.close()

    def refresh(self) -> bool:
        """Read the file again if another program has written to it, or put another in its place."""
        if self._file_stamp() in (None, self._stamp) and self.saved_revision() == self.revision:
            return False
        self._connect()
        return True

    def load(self) -> None:
        self.decisions, self.suggestions = defaultdict(dict), defaultdict(dict)
        with self._reading(), self._database:
            self._database.execute("BEGIN")
            self.revision = self.saved_revision()
            self._apply(self._database.execute(f"{_IN_FORCE} ORDER BY edit"))
            for kind, key, value in self._database.execute("SELECT kind, key, value FROM suggestions"):
                self.suggestions[kind][key] = json.loads(value)

    def saved_revision(self) -> int:
        """Differs from `revision` if another program has written to the file."""
        return self._database.execute("SELECT number FROM revision").fetchone()[0]

    def decided(self, kind: str, key: object, default: Any = None) -> Any:
        decision = self.decisions[kind].get(str(key))
        return default if decision is None else decision.value

    def past_values(self, kind: str) -> list[tuple[str, Any]]:
        """Every key and value of this kind in edits that stand, those since replaced too."""
        rows = self._database.execute(f"{_IN_FORCE} AND kind = ? AND value != 'null' ORDER BY edit", [kind])
        return [(key, json.loads(value)) for _, key, value, _, _ in rows]

    def highest_value(self, kind: str) -> int:
        """Of a kind whose values are numbers, without their signs; also in edits that could be redone."""
        return (
            self._database.execute("SELECT max(abs(0 + value)) FROM decisions WHERE kind = ?", [kind]).fetchone()[0]
            or 0
        )

    def last_key(self, kind: str) -> int:
        """The highest number that edits which stand have used as a key of this kind."""
        query = "SELECT max(0 + key) FROM decisions JOIN edits ON edit = id WHERE NOT undone AND kind = ?"
        return self._database.execute(query, [kind]).fetchone()[0] or 0

    def history(self) -> list[Edit]:
        """The newest first."""
        return [Edit(*row) for row in self._database.execute("SELECT * FROM edits ORDER BY id DESC")]

    def next_step(self, *, undone: bool) -> Edit | None:
        """The edit that redo (if `undone`) or undo would act on."""
        query = f"SELECT * FROM edits WHERE undone = ? ORDER BY id {'ASC' if undone else 'DESC'} LIMIT 1"
        row = self._database.execute(query, [undone]).fetchone()
        return Edit(*row) if row else None

    @contextmanager
    def transaction(self, revision: int) -> Iterator[None]:
        """Save the block's changes together or not at all, if the file still stands at this revision."""
        written = self._database.total_changes
        try:
            with self._database:
                self._database.execute("BEGIN IMMEDIATE")
                if not revision == self.revision == self.saved_revision():
                    remedy = "Nothing was saved. Look at the current state, and make your edit again."
                    raise StaleError("The project has changed since this page last showed it.", remedy)
                yield
                self._database.execute("UPDATE revision SET number = number + 1")
            self.revision, self._stamp = self.revision + 1, self._file_stamp()
        except BaseException as error:
            if self._database.total_changes != written:
                self.load()
            if isinstance(error, sqlite3.Error) and self._file_stamp() is None:
                cause = "The edit was not saved: another program, such as a sync client, moved or deleted the file."
                raise OutputError(cause, "Put it back, or open it where it is now.", Place(self.path)) from error
            if isinstance(error, sqlite3.Error):
                remedy = "Check that the disk has room and that the file may be written."
                raise OutputError(f"The edit was not saved ({error}).", remedy, Place(self.path)) from error
            raise

    def record(self, label: str, changes: Changes, note: str = "") -> None:
        """Add an edit, within a transaction. What was undone can then no longer be redone."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        self._database.execute("DELETE FROM decisions WHERE edit IN (SELECT id FROM edits WHERE undone)")
        self._database.execute("DELETE FROM edits WHERE undone")
        edit = self._database.execute("INSERT INTO edits VALUES (NULL, ?, ?, ?, 0)", [time, label, note]).lastrowid
        rows = [(kind, key, _json(value)) for (kind, key), value in changes.items()]
        self._database.executemany("INSERT INTO decisions VALUES (?, ?, ?, ?)", [(edit, *row) for row in rows])
        self._apply((*row, time, note) for row in rows)

    def set_undone(self, edit: int, undone: bool) -> list[tuple[str, str]]:
        """Undo or redo an edit, within a transaction. Returns the kinds and keys that it touches."""
        self._database.execute("UPDATE edits SET undone = ? WHERE id = ?", [undone, edit])
        return self._reload(edit)

    def annotate(self, edit: int, note: str) -> list[tuple[str, str]]:
        self._database.execute("UPDATE edits SET note = ? WHERE id = ?", [note, edit])
        return self._reload(edit)

    def suggest(self, changes: Changes) -> list[tuple[str, str]]:
        """Replace suggestions, within a transaction, and say which differ. They are no part of the history."""
        touched = [(kind, key) for (kind, key), value in changes.items() if value != self.suggestions[kind].get(key)]
        for kind, key in touched:
            value = changes[kind, key]
            if value is None:
                self._database.execute("DELETE FROM suggestions WHERE kind = ? AND key = ?", [kind, key])
                del self.suggestions[kind][key]
            else:
                self._database.execute("REPLACE INTO suggestions VALUES (?, ?, ?)", [kind, key, _json(value)])
                self.suggestions[kind][key] = value
        return touched

    def _connect(self) -> None:
        """A file that cannot be read leaves the earlier connection as it was."""
        earlier, stamp = vars(self).copy(), self._file_stamp()
        with self._reading():
            address = f"{file_address(self.path.absolute())}?mode=rw"
            self._database = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
            try:
                self._check()
                self.load()
            except Exception:
                self.close()
                vars(self).update(earlier)
                raise
        self._stamp = stamp
        if "_database" in earlier:
            earlier["_database"].close()

    def _file_stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            found = self.path.stat()
            return found.st_ino, found.st_mtime_ns
        return None

    def _reload(self, edit: int) -> list[tuple[str, str]]:
        keys = "SELECT kind, key FROM decisions WHERE edit = ?"
        touched = self._database.execute(keys, [edit]).fetchall()
        for kind, key in touched:
            self.decisions[kind].pop(key, None)
        self._apply(self._database.execute(f"{_IN_FORCE} AND (kind, key) IN ({keys}) ORDER BY edit", [edit]))
        return touched

    def _apply(self, rows: Iterable[tuple[str, ...]]) -> None:
        for kind, key, value, time, note in rows:
            if value == "null":
                self.decisions[kind].pop(key, None)
            else:
                self.decisions[kind][key] = Decision(json.loads(value), time, note)

    def _check(self) -> None:
        def pragma(name: str) -> Any:
            return self._database.execute(f"PRAGMA {name}").fetchone()[0]

        if pragma("application_id") != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it lacks Urform's mark")
        if pragma("user_version") > VERSION:
            cause = f"A newer Urform saved this project (format {pragma('user_version')}; this one reads {VERSION})."
            raise InputError(cause, "Upgrade Urform. The file was left untouched.", Place(self.path))
        if pragma("quick_check") != "ok":
            raise sqlite3.DatabaseError("its pages do not fit together")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValueError, TypeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InputError("Another program is writing to this file.", "Try again.", Place(self.path)) from error
            cause = f"This is not a Urform project, or it is damaged ({error})."
            raise InputError(cause, "It was left untouched. Open a backup of it.", Place(self.path)) from error


def file_address(path: PurePath) -> str:
    """SQLite refuses a host in the address, so that of a network drive goes into the path."""
    return f"file://{'/' * (not path.as_posix().startswith('/'))}{quote(os.fsencode(path.as_posix()), safe='/:')}"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
