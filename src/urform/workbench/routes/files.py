"""Files in and out: starting and adding to a project, and exports."""

from pathlib import Path

from flask import Blueprint, Response

from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.formats.output import PROJECT_SUFFIX
from urform.formats.project import project_words
from urform.report.results import RESULT_FILES, write_result, write_results
from urform.report.saving import write_words
from urform.report.word_data import Data
from urform.workbench.edited_exports import accepted, is_export_of, offers
from urform.workbench.imports import import_words
from urform.workbench.matching import Matching, described, matching
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import download, edit, server_state, value, values
from urform.workbench.state import read_example

routes = Blueprint("files", __name__)


@routes.get("/projects")
def projects() -> Data:
    state = server_state()
    return {"folder": str(state.folder), "projects": [[path.name, str(path)] for path in state.projects()]}


@routes.post("/open")
def open_project() -> Data:
    """In place of the one that is open, in which all is saved."""
    if value("example", bool, False):
        server_state().start(read_example())
    elif name := value("project", str, "").strip(' "'):
        path = server_state().folder / Path(name).expanduser()
        if path.suffix.lower() != PROJECT_SUFFIX:
            raise InputError(f"{path.name} is no project.", f"A project’s name ends in {PROJECT_SUFFIX}.")
        server_state().open(path)
    else:
        server_state().start(_previewed())
    return {}


@routes.post("/import/match")
def match() -> Data:
    """How the previewed list would join the project or, if it was exported from there, what was changed in it."""
    opened, words = server_state().opened, _previewed()
    with opened.lock:
        if is_export_of(opened, words):
            return {"offers": [[offer.key, offer.label] for offer in offers(opened, words)]}
        return described(opened, _matching(opened, words))


@routes.post("/import")
@edit
def add_words(opened: OpenProject) -> Proposal:
    found = _matching(opened, _previewed())
    return import_words(opened, found.arrival, found.sets)


@routes.post("/import/changes")
@edit
def take_changes(opened: OpenProject) -> Proposal:
    return accepted(opened, _previewed(), set(values("offers", str)))


def _matching(opened: OpenProject, words: Wordlist) -> Matching:
    languages, concepts = (
        {old: new for old, new in value(name, dict, {}).items() if isinstance(new, str)}
        for name in ("languages", "concepts")
    )
    return matching(opened, words, languages, concepts, value("sets", str, ""))


@routes.post("/export")
def export() -> Response:
    return download(value("name", str), _write)


def _write(path: Path) -> None:
    if path.stem == "words":
        with server_state().opened.lock:
            words = project_words(server_state().opened.project)
        write_words(words, path)
    elif path.name == "results.zip":
        write_results(server_state().analysis(), path.parent)
    elif path.stem == "tree" and path.suffix != ".nwk":
        from urform.figures.style import save_figure
        from urform.figures.trees import tree_figure

        save_figure(tree_figure(server_state().analysis().tree), path)
    elif path.stem in (Path(name).stem for name in RESULT_FILES):
        write_result(server_state().analysis(), path)
    else:
        raise InputError(f"There is no export named {path.name}.", "Reload the page.")


def _previewed() -> Wordlist:
    if (words := server_state().previewed.get(value("preview", str))) is None:
        raise InputError("Another file has been chosen since this preview.", "Choose the file again.")
    return words
