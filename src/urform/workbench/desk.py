"""What one running server holds: the open project, if any, and files on their way in or out."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from itertools import count
from pathlib import Path

from urform.analysis.protoforms import daughters_of
from urform.analysis.run import Analysis
from urform.core.errors import InputError
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.newick import newick_text
from urform.formats.project_file import SUFFIX, ProjectFile
from urform.trees.fitting import restricted
from urform.workbench.bench import Bench
from urform.workbench.imports import import_words
from urform.workbench.update import Updater


class Desk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder  #: where new projects are saved
        self.updater: Updater | None = None
        self.previewed: dict[str, Wordlist] = {}  #: the last list that was shown for import, by the key it got
        self.profile = "", b""  #: the name and content of the orthography profile that was last uploaded
        self.exported: tuple[int, Analysis] | None = None  #: a revision with its analysis
        self._context = copy_context()  # carries the command's --threads to updates

    @property
    def bench(self) -> Bench:
        if self.updater is None:
            raise InputError("No project is open.", "Reload the page.")
        return self.updater.bench

    def open(self, path: Path) -> None:
        self._take(Bench(ProjectFile(path)))

    def start(
        self, words: Wordlist, path: Path | None = None, *, tree: Tree | None = None, known: str | None = None
    ) -> None:
        """Open a new project of these words."""
        known = words.named(known)
        daughters = daughters_of(words, known)
        if tree:
            restricted(tree, daughters.doculects)
        settings = {"tree": newick_text(tree) if tree else None, "known": known}
        bench = Bench(ProjectFile.create(path or self._free_path(Path(words.source).stem or "words")))
        try:
            bench.edit(0, lambda: import_words(bench, words, settings))
        except BaseException:
            bench.project.close()
            bench.project.path.unlink()
            raise
        self._take(bench)

    def _take(self, bench: Bench) -> None:
        self.updater = Updater(bench, self._context)
        if bench.results is None and not bench.dictionary:
            self.updater.start()

    def projects(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{SUFFIX}"))

    @contextmanager
    def scratch(self, name: str) -> Iterator[Path]:
        """A place for a file that is read or written by its path. Of its name only the last part counts."""
        last = re.sub(r'[\x00-\x1f<>:"|?*]', "_", re.split(r"[/\\]", name)[-1]).strip(". ")[-60:]
        with tempfile.TemporaryDirectory(prefix="urform-upload-") as folder:
            yield Path(folder) / (last or "words")

    def shortened(self, message: str) -> str:
        """The message with files named as the user knows them."""
        start = re.escape(str(Path(tempfile.gettempdir()) / "urform-upload-"))
        return re.sub(rf"{start}\w+{re.escape(os.sep)}", "", message)

    def _free_path(self, stem: str) -> Path:
        paths = (self.folder / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
        return next(path for path in paths if not path.exists())
