"""Cross-tables of the project as it stands."""

from collections.abc import Collection

from flask import Blueprint, Response, request

from urform.analysis.ancestors import placed, root_name, with_ancestors
from urform.core.errors import InputError
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.correspondences import Pivot, compare_published, find_misalignments, pivot
from urform.correspondences.fields import named_in
from urform.correspondences.published import published_table
from urform.formats.tables import read_sheets, write_table
from urform.report.word_data import Data
from urform.workbench.bench import Bench, Proposal
from urform.workbench.routes.asking import desk, download, upload, value, values
from urform.workbench.routes.words import tiers_of

routes = Blueprint("pivot", __name__)
MOST_ROWS, MOST_COLUMNS, MOST_WORDS = 2000, 150, 500


@routes.get("/pivot/fields")
def fields() -> Data:
    bench = desk().bench
    with bench.lock:
        return {"ancestors": _ancestor_names(bench), "tiers": tiers_of(bench)}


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
    bench = desk().bench
    with upload() as path:
        sheets = read_sheets(path)

    def propose() -> Proposal:
        table = published_table(sheets, [*_languages(bench), *_ancestor_names(bench)])
        compare_published(_aligned(bench, table.header), table)
        return Proposal(f"Load the table {path.name}", {("setting", "published"): [table.header, *table.rows]})

    return bench.edit(request.args.get("revision", -1, int), propose)


@routes.post("/pivot/export")
def export() -> Response:
    name = value("table", str)
    return download(f"{name}{value('extension', str)}", lambda path: write_table(path, _table(name)))


def _table(name: str) -> Tabular:
    bench = desk().bench
    if name == "misalignments":
        return find_misalignments(_aligned(bench, None))
    if name != "published":
        return _pivot()
    with bench.lock:
        header, *rows = bench.project.decided("setting", "published") or [[]]
    return compare_published(_aligned(bench, header), Table(header, rows))


def _pivot() -> Pivot:
    rows, columns, where = (values(name, str) for name in ("rows", "columns", "where"))
    words = _aligned(desk().bench, [*rows, *columns, *where])
    span, missing = value("span", int, 1), value("missing", bool, False)
    return pivot(words, rows=rows, columns=columns, where=where, span=span, missing=missing)


def _languages(bench: Bench) -> list[str]:
    return [name for name in dict.fromkeys(word["language"] for word in bench.words.values()) if name != bench.known]


def _ancestor_names(bench: Bench) -> list[str]:
    protos = [found["proto"] for found in bench.sets.values() if "proto" in found]
    languages = _languages(bench)
    inner = sorted({name for proto in protos for name in proto["inner"]} - set(languages))
    return [root_name(languages, bench.known), *inner] if protos else []


def _aligned(bench: Bench, fields: Collection[str] | None) -> Wordlist:
    """The words of the languages and proto-languages that these fields name, or of all languages."""
    with bench.lock:
        languages, ancestors = _languages(bench), _ancestor_names(bench)
        names = set(named_in(fields or (), [*languages, *ancestors]))
        if fields is not None and not names:
            raise InputError("The table names none of the project’s languages.", "Choose some.")
        wanted = set(languages) if fields is None else names & set(languages)
        words = [word for word in bench.words.values() if word["language"] in wanted]
        tiers = tiers_of(bench) if any(":" in text for text in fields or ()) else []
        rows = [
            [
                *(word[name] for name in ("id", "language", "concept", "tokens", "cogid")),
                word.get("row", ""),
                *(bench.project.decided("word", word["id"]).get(tier, "") for tier in tiers),
            ]
            for word in words
        ]
        forms = {}
        for cogid, found in bench.sets.items() if names & set(ancestors) else ():
            if proto := found.get("proto"):
                sounds = [column[0] for column in proto["columns"]]
                for name, tokens in (proto["inner"] | {ancestors[0]: proto["tokens"]}).items():
                    if name in names and name not in languages:
                        forms[name, cogid] = tokens.split(), placed(tokens.split(), sounds)
        ignored = {cogid: found["ignored"] for cogid, found in bench.sets.items()}
        concepts = {cogid: bench.words[found["words"][0]]["concept"] for cogid, found in bench.sets.items()}
    header = ["ID", "DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT", *tiers]
    return with_ancestors(Wordlist.from_rows(rows, header), forms, ignored, concepts)
