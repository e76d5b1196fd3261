"""The preview of a word list: how it was understood, before it joins a project."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args, get_type_hints

from flask import Blueprint, request

from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.formats import wordlists
from urform.formats.delimited import tsv_text
from urform.formats.layouts.description import FORM, Roles
from urform.formats.layouts.instructions import line_name, role_text
from urform.formats.layouts.sheets import describe, word_count
from urform.formats.output import PROJECT_SUFFIX
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import read_sheets
from urform.report.word_data import Data, sound_colours
from urform.workbench.routes.asking import server_state, upload

routes = Blueprint("preview", __name__)
_LANGUAGES_SHOWN, _CONCEPTS_SHOWN = 8, 5
_GRID_START, _GRID_END = 24, 3  # lines shown at each end of a sheet


@routes.post("/profile")
def profile() -> Data:
    server_state().profile = request.args.get("name", ""), request.get_data()
    return {}


@routes.post("/preview")
def preview() -> Data:
    with _uploaded() as (path, options):
        found = wordlists.examine(path, **options)
    words, key = replace(found.words, source=path.name), secrets.token_hex(8)
    server_state().previewed = {key: words}
    problems = [[problem.kind, server_state().shortened(str(problem))] for problem in words.problems]
    details = list(map(server_state().shortened, found.details))
    account = {"summary": found.summary, "details": details, "problems": problems}
    roles = tsv_text([found.roles.header, *found.roles.rows]) if found.roles else ""
    return {"key": key, "roles": roles, **account, **_sample(words)}


@routes.post("/preview/grid")
def grid() -> Data:
    """A sheet's cells with their likeliest roles, also where those are too doubtful for the file to be read."""
    with _uploaded() as (path, options):
        sheets = read_sheets(path)
        described = describe(sheets, ReadingOptions.of(options))
    shown = max(described, key=lambda own: (not own.choice.error, word_count(own.sheet)))
    sheet, layout = shown.sheet, shown.choice.layout
    size = len(sheet.rows), len(sheet.rows[0])
    rows, columns = ([at for at in range(count) if at < _GRID_START or at >= count - _GRID_END] for count in size)

    def lines(is_row: bool, chosen: list[int], roles: Roles) -> list[Data]:
        return [
            {"name": line_name(sheet, is_row, at), "role": role_text(sheet, is_row, at, roles.get(at, FORM))}
            for at in chosen
        ]

    return {
        "sheet": sheet.name,
        "sheets": [own.name for own in sheets],
        "size": size,
        "rows": lines(True, rows, layout.rows),
        "columns": lines(False, columns, layout.columns),
        "cells": [[sheet.rows[row][column][:80] for column in columns] for row in rows],
    }


@contextmanager
def _uploaded() -> Iterator[tuple[Path, dict[str, Any]]]:
    """The word list, and the options that the page gives for it."""
    state, asked = server_state(), request.args
    with upload() as path, state.scratch(state.profile[0]) as profile_path, state.scratch("roles.tsv") as roles_path:
        if path.suffix.lower() == PROJECT_SUFFIX:
            raise InputError("This is a project, not a word list.", f"Open it with: urform open {path.name}")
        profile_path.write_bytes(state.profile[1])
        roles_path.write_text(asked.get("roles", ""), encoding="utf-8")
        files = {name: own for name, own in (("profile", profile_path), ("roles", roles_path)) if asked.get(name)}
        yield path, _options() | files


def _options() -> dict[str, Any]:
    asked, hints = request.args, get_type_hints(ReadingOptions)
    options: dict[str, Any] = {name: asked.get(name) or None for name in ("sheet", "concept_column")}
    options |= {name: bool(asked.get(name)) for name in ("fresh", "xsampa", "ignore_tones")}
    options["role"] = tuple(filter(None, asked.get("role", "").split("\n")))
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
