"""Cross-tables of the project as it stands."""

from collections.abc import Collection

from flask import Blueprint, Response, request

from urform.analysis.ancestors import placed, with_ancestors
from urform.analysis.study import root_name
from urform.core.errors import InputError
from urform.core.morphemes import word_id
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.correspondences import Pivot, compare_published, find_misalignments, pivot
from urform.correspondences.fields import named_in
from urform.correspondences.published import published_table
from urform.formats.project import units_of
from urform.formats.tables import read_sheets, write_table
from urform.report.word_data import Data
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import decided, download, server_state, upload, value, values
from urform.workbench.routes.words import tiers_of

routes = Blueprint("pivot", __name__)
MOST_ROWS, MOST_COLUMNS, MOST_WORDS = 2000, 150, 500


@routes.get("/pivot/fields")
def fields() -> Data:
    opened = server_state().opened
    with opened.lock:
        return {"ancestors": _ancestor_names(opened), "tiers": tiers_of(opened)}


@routes.post("/pivot/counts")
def counts() -> Data:
    table = _pivot()
    rows, columns = list(table.row_totals)[:MOST_ROWS], list(table.column_totals)[:MOST_COLUMNS]
    down, across = ({key: index for index, key in enumerate(keys)} for keys in (rows, columns))
    return {
        "rows": [[row, table.row_totals[row]] for row in rows],
        "columns": columns,
        "cells": {
            f"{down[r]} {across[c]}": len(found) for (r, c), found in table.cells.items() if r in down and c in across
        },
        "cut": len(rows) < len(table.row_totals) or len(columns) < len(table.column_totals),
    }


@routes.post("/pivot/words")
def words_behind() -> Data:
    """The words behind one count, or behind a row's total if no column is named."""
    table, row, column = _pivot(), tuple(values("row", str)), tuple(values("column", str))
    found = [site for key, sites in table.cells.items() if key[0] == row and column in ((), key[1]) for site in sites]
    concepts = table.words["CONCEPT"]
    sites = [
        {
            "cogid": cogid,
            "column": start,
            "concept": concepts[next(iter(witnesses.values())).word],
            "rows": {name: witness.row for name, witness in witnesses.items()},
        }
        for cogid, start, witnesses in found[:MOST_WORDS]
    ]
    return {"sites": sites, "total": len(found)}


@routes.post("/pivot/<any(published, misalignments):name>")
def checks(name: str) -> Data:
    table = _table(name).table()
    return {"header": table.header, "rows": table.rows[:MOST_ROWS]}


@routes.post("/pivot/published/load")
def load_published() -> Data:
    opened = server_state().opened
    with upload() as path:
        sheets = read_sheets(path)

    def propose() -> Proposal:
        table = published_table(sheets, [*_languages(opened), *_ancestor_names(opened)])
        compare_published(_aligned(opened, table.header), table)
        return Proposal(f"Load the table {path.name}", {("setting", "published"): [table.header, *table.rows]})

    return decided(request.args.get("revision", -1, int), propose)


@routes.post("/pivot/export")
def export() -> Response:
    name = value("table", str)
    return download(f"{name}{value('extension', str)}", lambda path: write_table(path, _table(name)))


def _table(name: str) -> Tabular:
    opened = server_state().opened
    if name == "misalignments":
        return find_misalignments(_aligned(opened, None))
    if name != "published":
        return _pivot()
    with opened.lock:
        header, *rows = opened.project.decided("setting", "published") or [[]]
    return compare_published(_aligned(opened, header), Table(header, rows))


def _pivot() -> Pivot:
    rows, columns, where = (values(name, str) for name in ("rows", "columns", "where"))
    words = _aligned(server_state().opened, [*rows, *columns, *where])
    span, missing = value("span", int, 1), value("missing", bool, False)
    return pivot(words, rows=rows, columns=columns, where=where, span=span, missing=missing)


def _languages(opened: OpenProject) -> list[str]:
    return [name for name in dict.fromkeys(word["language"] for word in opened.words.values()) if name != opened.known]


def _ancestor_names(opened: OpenProject) -> list[str]:
    protos = [found["proto"] for found in opened.sets.values() if "proto" in found]
    languages = _languages(opened)
    inner = sorted({name for proto in protos for name in proto["inner"]} - set(languages))
    return [root_name(languages, opened.known), *inner] if protos else []


def _marks(opened: OpenProject, unit: int, tier: str) -> str:
    """The part of a word's tier that lies under this unit."""
    marks, start = opened.project.decided("word", word_id(unit)).get(tier, "").split(), 0
    for other, tokens in units_of(opened.project, word_id(unit)).items():
        if other == unit:
            return " ".join(marks[start : start + len(tokens.split())])
        start += len(tokens.split()) + 1
    return ""


def _aligned(opened: OpenProject, fields: Collection[str] | None) -> Wordlist:
    """The words of the languages and proto-languages that these fields name, or of all languages."""
    with opened.lock:
        languages, ancestors = _languages(opened), _ancestor_names(opened)
        names = set(named_in(fields or (), [*languages, *ancestors]))
        if fields is not None and not names:
            raise InputError("The table names none of the project’s languages.", "Choose some.")
        wanted = set(languages) if fields is None else names & set(languages)
        words = [word for word in opened.words.values() if word["language"] in wanted]
        tiers = tiers_of(opened) if any(":" in text for text in fields or ()) else []
        rows = [
            [
                *(word[name] for name in ("id", "language", "concept", "tokens", "cogid")),
                word.get("row", ""),
                *(_marks(opened, word["id"], tier) for tier in tiers),
            ]
            for word in words
        ]
        forms = {}
        for cogid, found in opened.sets.items() if names & set(ancestors) else ():
            if proto := found.get("proto"):
                sounds = [column[0] for column in proto["columns"]]
                for name, tokens in (proto["inner"] | {ancestors[0]: proto["tokens"]}).items():
                    if name in names and name not in languages:
                        forms[name, cogid] = tokens.split(), placed(tokens.split(), sounds)
        ignored = {cogid: found["ignored"] for cogid, found in opened.sets.items()}
        concepts = {cogid: opened.words[found["words"][0]]["concept"] for cogid, found in opened.sets.items()}
    header = ["ID", "DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT", *tiers]
    return with_ancestors(Wordlist.from_rows(rows, header), forms, ignored, concepts)
