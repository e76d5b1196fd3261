"""Files in and out: the preview of a word list, starting and adding to a project, and exports."""

import secrets
from dataclasses import replace
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any, get_args, get_type_hints

from flask import Blueprint, Response, request

from urform.analysis.results import Analysis
from urform.analysis.study import Study
from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.formats import wordlists
from urform.formats.output import PROJECT_SUFFIX
from urform.formats.project import project_words
from urform.formats.reading_options import ReadingOptions
from urform.report.results import RESULT_FILES, write_result, write_results
from urform.report.word_data import Data, sound_colours
from urform.workbench.imports import already_there, import_words
from urform.workbench.routes.asking import download, server_state, upload, value

routes = Blueprint("files", __name__)
_LANGUAGES_SHOWN, _CONCEPTS_SHOWN = 8, 5


@routes.post("/profile")
def profile() -> Data:
    server_state().profile = request.args.get("name", ""), request.get_data()
    return {}


@routes.post("/preview")
def preview() -> Data:
    with upload() as path, server_state().scratch(server_state().profile[0]) as profile_path:
        if path.suffix.lower() == PROJECT_SUFFIX:
            raise InputError("This is a project, not a word list.", f"Open it with: urform open {path.name}")
        profile_path.write_bytes(server_state().profile[1])
        found = wordlists.examine(path, **_options(), profile=profile_path if request.args.get("profile") else None)
    words, key = replace(found.words, source=path.name), secrets.token_hex(8)
    server_state().previewed = {key: words}
    repeated = 0
    if server_state().updater:
        with server_state().opened.lock:
            repeated = len(already_there(server_state().opened, words))
    problems = [[problem.kind, server_state().shortened(str(problem))] for problem in words.problems]
    details = list(map(server_state().shortened, found.details))
    account = {"summary": found.summary, "details": details, "problems": problems, "repeated": repeated}
    return {"key": key, **account, **_sample(words)}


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


def _options() -> dict[str, Any]:
    asked, hints = request.args, get_type_hints(ReadingOptions)
    options: dict[str, Any] = {name: asked.get(name) or None for name in ("sheet", "concept_column")}
    options |= {name: bool(asked.get(name)) for name in ("fresh", "xsampa")}
    for name in ("layout", "affricates", "diphthongs", "set_ids"):
        options[name] = asked[name] if asked.get(name) in get_args(get_args(hints[name])[0]) else None
    return options | {"skip": tuple(filter(None, map(str.strip, asked.get("skip", "").split(","))))}


def _sample(words: Wordlist) -> Data:
    languages, concepts = words.doculects[:_LANGUAGES_SHOWN], words.concepts[:_CONCEPTS_SHOWN]
    shown = words.take((words.doculect_index < _LANGUAGES_SHOWN) & (words.concept_index < _CONCEPTS_SHOWN))
    cells: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for *key, form, tokens in zip(shown["CONCEPT"], shown["DOCULECT"], shown.get("FORM"), shown["TOKENS"], strict=True):
        cells.setdefault((key[0], key[1]), []).append((form, tokens))
    rows = [(concept, [cells.get((concept, name), []) for name in languages]) for concept in concepts]
    return {"languages": languages, "rows": rows, "colours": sound_colours(shown["TOKENS"])}
