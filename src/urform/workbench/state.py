"""What one running server holds: the open project, if any, and files on their way in or out."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from importlib.resources import as_file, files
from itertools import count
from pathlib import Path

from urform.analysis.results import Analysis
from urform.analysis.study import Study
from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.formats.output import PROJECT_SUFFIX
from urform.formats.project import project_words
from urform.formats.project_file import ProjectFile
from urform.formats.wordlists import examine
from urform.trees.fitting import restricted
from urform.workbench.imports import first_import
from urform.workbench.open_project import OpenProject
from urform.workbench.update import analysis_around_endless_laws
from urform.workbench.updater import Updater


def read_example() -> Wordlist:
    with as_file(files("urform") / "examples" / "polynesian.tsv") as path:
        return examine(path).words


class ServerState:
    def __init__(self, folder: Path) -> None:
        self.folder = folder  #: where new projects are saved
        self.updater: Updater | None = None
        self.previewed: dict[str, Wordlist] = {}  #: the last list that was shown for import, by the key it got
        self.profile = "", b""  #: the name and content of the orthography profile that was last uploaded
        self._analysis: tuple[object, Analysis] | None = None  # with the project and revision that it is of
        self._folders = {folder.absolute(): None}
        self._context = copy_context()  # carries the command's --threads to updates

    @property
    def opened(self) -> OpenProject:
        if self.updater is None:
            raise InputError("No project is open.", "Reload the page.")
        return self.updater.opened

    def open(self, path: Path) -> None:
        self._take(OpenProject(ProjectFile(path)))

    def start(
        self, words: Wordlist, path: Path | None = None, *, tree: Path | None = None, known: str | None = None
    ) -> None:
        """Open a new project of these words."""
        study = Study.of(words, tree=tree, known=known)
        if study.decided_tree:
            restricted(study.decided_tree, study.daughters.doculects)
        words = words.with_settings(**study.words.settings)
        opened = OpenProject(ProjectFile.create(path or self._free_path(Path(words.source).stem or "words")))
        try:
            opened.edit(0, lambda: first_import(opened, words))
        except BaseException:
            opened.project.close()
            opened.project.path.unlink()
            raise
        self._take(opened)

    def _take(self, opened: OpenProject) -> None:
        earlier, self.updater = self.updater, Updater(opened, self._context)
        if earlier:
            earlier.opened.close()
        self._folders[opened.project.path.absolute().parent] = None
        self.updater.follow()

    def projects(self) -> list[Path]:
        """Those in the folder for new ones, and beside any that has been open."""
        return [path for folder in self._folders for path in sorted(folder.glob(f"*{PROJECT_SUFFIX}"))]

    def analysis(self) -> Analysis:
        """Of the sets and alignments as they stand, so that a file never lags behind a decision."""
        opened, last = self.opened, self._analysis
        with opened.lock:
            state = opened.key, opened.project.revision
            if last and last[0] == state:
                return last[1]
            words = project_words(opened.project)
        analysis, _ = analysis_around_endless_laws(Study.of(words))
        self._analysis = state, analysis
        return analysis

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
        paths = (self.folder / f"{stem}{f' {number}' if number > 1 else ''}{PROJECT_SUFFIX}" for number in count(1))
        return next(path for path in paths if not path.exists())
