"""The preview of a word list: how it was understood, before it joins a project."""

import secrets
from dataclasses import replace
from typing import Any, get_args, get_type_hints

from flask import Blueprint, request

from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.formats import wordlists
from urform.formats.output import PROJECT_SUFFIX
from urform.formats.reading_options import ReadingOptions
from urform.report.word_data import Data, sound_colours
from urform.workbench.imports import already_there
from urform.workbench.routes.asking import server_state, upload

routes = Blueprint("preview", __name__)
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
