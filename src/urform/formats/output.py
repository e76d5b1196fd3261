"""Outputs are written whole or not at all, and never over an input."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from urform.core.errors import OutputError, Place
from urform.formats.text import files_read


@contextmanager
def output_file(path: Path, inputs: Iterable[Path | None] = ()) -> Iterator[Path]:
    """Give a draft of the same name to write, which replaces `path` when the block ends without an error.

    Enter it before the work, so that a place that cannot be written is reported at once. Other files written beside
    the draft move along with it.
    """
    sources = list(inputs)
    if path.suffix.lower() != ".cldf":  # a dataset is a folder
        _refuse_overwriting(path, sources)
    with output_folder(path.parent, sources) as drafts:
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
def output_folder(folder: Path, inputs: Iterable[Path | None] = ()) -> Iterator[Path]:
    """Give a folder of drafts, which all move into `folder` when the block ends without an error.

    Any file that the block reads counts as an input too, such as a profile in a folder of them.
    """
    with _explained(folder):
        existing = next(above for above in (folder, *folder.absolute().parents) if above.exists())
        drafts = Path(tempfile.mkdtemp(prefix=".urform-", dir=existing))
    try:
        with files_read() as read:
            yield drafts
        moves = {draft: folder / draft.relative_to(drafts) for draft in drafts.rglob("*") if draft.is_file()}
        sources = [*inputs, *read]
        for target in moves.values():
            _refuse_overwriting(target, sources)
        with _explained(folder):
            for draft, target in moves.items():
                target.parent.mkdir(parents=True, exist_ok=True)
                draft.replace(target)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """UTF-8 with Unix line ends, on every system."""
    with output_file(Path(path)) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def _refuse_overwriting(target: Path, inputs: list[Path | None]) -> None:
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


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"The output cannot be written here ({error.strerror})."
        raise OutputError(cause, "Choose another place for it.", Place(folder)) from error
