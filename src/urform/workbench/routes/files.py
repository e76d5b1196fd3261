"""Files in and out: the preview of a word list, starting and adding to a project, and exports."""

import secrets
from dataclasses import replace
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any, get_args, get_type_hints

from flask import Blueprint, Response, request

from urform.analysis.projects import Settled
from urform.analysis.run import Analysis
from urform.core.errors import InputError
from urform.core.progress import counted
from urform.core.wordlist import Wordlist
from urform.formats import wordlists
from urform.formats.project import project_words
from urform.formats.project_file import SUFFIX
from urform.formats.reading_options import ReadingOptions
from urform.report.results import RESULT_FILES, write_result, write_results
from urform.report.word_data import Data, sound_colours
from urform.workbench.imports import already_there, import_words
from urform.workbench.routes.asking import desk, download, upload, value

routes = Blueprint("files", __name__)
_LANGUAGES_SHOWN, _CONCEPTS_SHOWN = 8, 5


@routes.post("/profile")
def profile() -> Data:
    desk().profile = request.args.get("name", ""), request.get_data()
    return {}


@routes.post("/preview")
def preview() -> Data:
    with upload() as path, desk().scratch(desk().profile[0]) as profile_path:
        if path.suffix.lower() == SUFFIX:
            raise InputError("This is a project, not a word list.", f"Open it with: urform open {path.name}")
        profile_path.write_bytes(desk().profile[1])
        found = wordlists.examine(path, **_options(), profile=profile_path if request.args.get("profile") else None)
    words, key = replace(found.words, source=path.name), secrets.token_hex(8)
    desk().previewed = {key: words}
    repeated = 0
    if desk().updater:
        with desk().bench.lock:
            repeated = len(already_there(desk().bench, words))
    problems = [[problem.kind, desk().shortened(str(problem))] for problem in words.problems]
    details = list(map(desk().shortened, found.details))
    account = {"summary": found.summary, "details": details, "problems": problems, "repeated": repeated}
    return {"key": key, **account, **_sample(words)}


@routes.post("/open")
def open_project() -> Data:
    if desk().updater:
        raise InputError("A project is open already.", "Reload the page.")
    if value("example", bool, False):
        with as_file(files("urform") / "examples" / "polynesian.tsv") as path:
            desk().start(wordlists.read(path))
    elif name := value("project", str, ""):
        if not (named := [path for path in desk().projects() if path.name == name]):
            raise InputError(f"There is no project {name} in this folder.", "Reload the page.")
        desk().open(named[0])
    else:
        desk().start(_previewed())
    return {}


@routes.post("/import")
def add_words() -> Data:
    bench, words = desk().bench, _previewed()
    answer = bench.edit(value("revision", int), lambda: import_words(bench, words))
    if updater := desk().updater:
        updater.start()
    return answer


@routes.post("/export")
def export() -> Response:
    return download(value("name", str), _write)


def _write(path: Path) -> None:
    if path.stem == "words":
        with desk().bench.lock:
            words = project_words(desk().bench.project)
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
    bench, last = desk().bench, desk().exported
    with bench.lock:
        if last and last[0] == bench.project.revision:
            return last[1]
        revision, words, settled = bench.project.revision, project_words(bench.project), Settled.of(bench.project)
        decided = len(bench.project.decisions["cognate"]), len(bench.project.decisions["alignment"])
    analysis = settled.analyse(words)
    sources = {
        "Cognate sets": f"decided for {counted(decided[0], 'word')}; any others found by Urform",
        "Alignments": f"decided for {counted(decided[1], 'set')}; any others found by Urform",
    }
    analysis = replace(analysis, settings=analysis.settings | sources)
    desk().exported = revision, analysis
    return analysis


def _previewed() -> Wordlist:
    if (words := desk().previewed.get(value("preview", str))) is None:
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
