"""Files in and out: starting and adding to a project, and exports."""

from importlib.resources import as_file, files
from pathlib import Path

from flask import Blueprint, Response

from urform.analysis.results import Analysis
from urform.analysis.study import Study
from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.formats import wordlists
from urform.formats.project import project_words
from urform.report.results import RESULT_FILES, write_result, write_results
from urform.report.word_data import Data
from urform.workbench.imports import import_words
from urform.workbench.routes.asking import download, server_state, value

routes = Blueprint("files", __name__)


@routes.post("/open")
def open_project() -> Data:
    if server_state().updater:
        raise InputError("A project is open already.", "Reload the page.")
    if value("example", bool, False):
        with as_file(files("urform") / "examples" / "polynesian.tsv") as path:
            server_state().start(wordlists.read(path))
    elif name := value("project", str, ""):
        if not (named := [path for path in server_state().projects() if path.name == name]):
            raise InputError(f"There is no project {name} in this folder.", "Reload the page.")
        server_state().open(named[0])
    else:
        server_state().start(_previewed())
    return {}


@routes.post("/import")
def add_words() -> Data:
    opened, words = server_state().opened, _previewed()
    answer = opened.edit(value("revision", int), lambda: import_words(opened, words))
    if updater := server_state().updater:
        updater.start()
    return answer


@routes.post("/export")
def export() -> Response:
    return download(value("name", str), _write)


def _write(path: Path) -> None:
    if path.stem == "words":
        with server_state().opened.lock:
            words = project_words(server_state().opened.project)
        wordlists.write(words, path)
    elif path.name == "results.zip":
        write_results(_analysis(), path.parent)
    elif path.stem == "tree" and path.suffix != ".nwk":
        from urform.figures.style import save_figure
        from urform.figures.trees import tree_figure

        save_figure(tree_figure(_analysis().tree), path)
    elif path.stem in (Path(name).stem for name in RESULT_FILES):
        write_result(_analysis(), path)
    else:
        raise InputError(f"There is no export named {path.name}.", "Reload the page.")


def _analysis() -> Analysis:
    """Of the sets and alignments as they stand, so that a file never lags behind a decision."""
    opened, last = server_state().opened, server_state().exported
    with opened.lock:
        if last and last[0] == opened.project.revision:
            return last[1]
        revision, study = opened.project.revision, Study.of(project_words(opened.project))
    analysis = Analysis.of(study)
    server_state().exported = revision, analysis
    return analysis


def _previewed() -> Wordlist:
    if (words := server_state().previewed.get(value("preview", str))) is None:
        raise InputError("Another file has been chosen since this preview.", "Choose the file again.")
    return words
