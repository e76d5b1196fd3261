"""Outputs are written whole or not at all, and never over an input, a project or a result that was edited."""

import errno
import hashlib
import json
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from itertools import chain, count
from pathlib import Path

from urform.core.errors import OutputError, Place
from urform.core.progress import note
from urform.formats.text import files_read

PROJECT_SUFFIX, PROJECT_MARK = ".urform", b"Urfm"
#: In a folder of results: the checksums of the files as Urform wrote them.
MANIFEST = ".urform-results"
_EDITABLE = (".tsv", ".csv", ".txt", ".nwk", ".nex", ".xlsx", ".tex", ".docx", ".lift")
_MARK_OFFSET = 68  # of the application id in an SQLite file

Moves = dict[Path, Path]  #: each draft with its target
_drafting: ContextVar[tuple[Path, ...]] = ContextVar("drafting", default=())


@contextmanager
def output_file(path: Path, inputs: Iterable[Path | None] = ()) -> Iterator[Path]:
    """Give a draft of the same name to write, which replaces `path` when the block ends without an error.

    Enter it before the work, so that a place that cannot be written is reported at once. Other files written beside
    the draft move along with it.
    """
    sources = list(inputs)
    if path.suffix.lower() != ".cldf":  # a dataset is a folder
        _refuse_overwriting(path, sources)
    with _drafts(path.parent, sources, path, keeps_edits=False) as drafts:
        yield drafts / path.name


@contextmanager
def output_files(paths: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> Iterator[dict[Path, Path]]:
    """`output_file` for each path that is given: the drafts, by path."""
    targets, sources = [path for path in paths if path], list(inputs)
    if len({path.resolve() for path in targets}) < len(targets):
        raise OutputError("Two outputs have the same name.", "Give each its own.")
    with ExitStack() as stack:
        yield {path: stack.enter_context(output_file(path, sources)) for path in targets}


@contextmanager
def output_folder(folder: Path, inputs: Iterable[Path | None] = (), *, keeps_edits: bool = True) -> Iterator[Path]:
    """Give a folder of drafts, which all move into `folder` when the block ends without an error.

    Any file that the block reads counts as an input too, such as a profile in a folder of them. A result of an earlier
    run that has been edited since stays, and the new one goes beside it.
    """
    with _drafts(folder, list(inputs), folder, keeps_edits=keeps_edits) as drafts:
        yield drafts


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise OutputError("The disk is full.", "Make room. Nothing was replaced.", Place(path)) from error
        cause = f"The output cannot be written here ({error.strerror or error})."
        remedy = "If a program such as Excel has it open, close it; or choose another place. Nothing was replaced."
        raise OutputError(cause, remedy, Place(path)) from error


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """UTF-8 with Unix line ends, on every system."""
    with output_file(Path(path)) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


@contextmanager
def _drafts(folder: Path, inputs: list[Path | None], shown: Path, *, keeps_edits: bool) -> Iterator[Path]:
    """The drafts lie among the system's temporary files, so that a run that is killed leaves nothing with the user."""
    if any(folder.is_relative_to(outer) for outer in _drafting.get()):
        folder.mkdir(parents=True, exist_ok=True)
        yield folder
        return
    with explained(shown):
        existing = next(above for above in (folder, *folder.absolute().parents) if above.exists())
        # Not `tempfile`, which on Windows tries other names for hours in a folder that refuses them all.
        (probe := existing / f".urform-{secrets.token_hex(8)}").touch(exist_ok=False)
        probe.unlink()
        with tempfile.TemporaryDirectory(prefix="urform-", ignore_cleanup_errors=True) as name, files_read() as read:
            drafts = Path(name)
            token = _drafting.set((*_drafting.get(), drafts))
            try:
                yield drafts
            finally:
                _drafting.reset(token)
            moves = {draft: folder / draft.relative_to(drafts) for draft in drafts.rglob("*") if draft.is_file()}
            moves, remarks = _around_edits(moves, drafts, folder) if keeps_edits else (moves, [])
            for target in moves.values():
                _refuse_overwriting(target, [*inputs, *read])
            _replace_all(moves)
    for remark in remarks:
        note(remark)


def _around_edits(moves: Moves, drafts: Path, folder: Path) -> tuple[Moves, list[str]]:
    """The moves that lose no edit, with a new manifest, and what to tell the user."""
    written: dict[str, str] = {}
    with suppress(FileNotFoundError, ValueError, TypeError):
        written |= json.loads((folder / MANIFEST).read_bytes())
    kept, remarks = dict(moves), []

    def name_of(path: Path) -> str:
        return path.relative_to(folder).as_posix()

    def is_free(path: Path) -> bool:
        return not path.exists() or (path.is_file() and written.get(name_of(path)) == _checksum(path))

    for draft, target in moves.items():
        if target.suffix.lower() not in _EDITABLE:
            continue
        if target.is_file() and not is_free(target) and _checksum(target) != _checksum(draft):
            if name_of(target) in written:
                kept[draft] = next(filter(is_free, _beside(target, "new")))
                remarks.append(f"Kept {target}, which has been edited. The new one is {kept[draft].name}.")
            else:
                older = next(path for path in _beside(target, "old") if not path.exists())
                kept[Path(shutil.copy(target, draft.with_name(older.name)))] = older
                remarks.append(f"The {target} that was there may hold your edits, and is kept as {older.name}.")
        written[name_of(kept[draft])] = _checksum(draft)
    (drafts / MANIFEST).write_text(json.dumps(written, indent=0, sort_keys=True), encoding="utf-8")
    return (kept | {drafts / MANIFEST: folder / MANIFEST} if written else kept), remarks


def _beside(path: Path, word: str) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}.{word}{number}") for number in chain([""], map(str, count(2))))


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _replace_all(moves: Moves) -> None:
    """Copy each draft to its target's disk and then rename them all, going back if one cannot be replaced.

    The copies take the folder's permissions, and have fixed names, so that the next run clears any that are left.
    """
    new, old = ({t: t.with_name(f".{t.name}.urform-{age}") for t in moves.values()} for age in ("new", "old"))
    replaced = []
    try:
        for draft, target in moves.items():
            with explained(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(draft, new[target])
                old[target].unlink(missing_ok=True)
                if len(moves) > 1 and target.exists():
                    shutil.copy2(target, old[target])
        for target in moves.values():
            with explained(target):
                new[target].replace(target)
            replaced.append(target)
    except BaseException:
        for target in replaced:
            old[target].replace(target) if old[target].exists() else target.unlink()
        raise
    finally:
        for path in (*new.values(), *old.values()):
            with suppress(OSError):
                path.unlink()


def _is_project(path: Path) -> bool:
    if path.suffix.lower() == PROJECT_SUFFIX or not path.is_file():
        return path.suffix.lower() == PROJECT_SUFFIX
    with explained(path), path.open("rb") as file:
        start = file.read(_MARK_OFFSET + len(PROJECT_MARK))
    return start.startswith(b"SQLite") and start[_MARK_OFFSET:] == PROJECT_MARK


def _refuse_overwriting(target: Path, inputs: list[Path | None]) -> None:
    if _is_project(target):
        cause = "The output would replace a project." if target.exists() else "Only a project may have this name."
        raise OutputError(cause, "Give the output another name. `urform open` starts a project.", Place(target))
    if target.is_dir():
        raise OutputError("This is a folder, and the output is a file.", "Give it another name.", Place(target))
    if target.exists() and not target.is_file():
        raise OutputError("This is not an ordinary file.", "Give the output the name of a file.", Place(target))
    if target.exists() and any(source and source.exists() and _is_part_of(source, target) for source in inputs):
        raise OutputError("The output would overwrite this input.", "Give the output another name.", Place(target))


def _is_part_of(source: Path, target: Path) -> bool:
    """Whether the target is the input itself, or a file of the CLDF dataset that the input stands for."""
    if source.is_dir():
        descriptions = [*source.glob("*metadata.json"), *source.glob("cldf/*metadata.json")]
    else:
        descriptions = [source] if source.suffix.lower() == ".json" else []
    return target.samefile(source) or any(
        target.samefile(file)
        or (target.parent.samefile(file.parent) and f'"{target.name}"'.encode() in file.read_bytes())
        for file in descriptions
    )
