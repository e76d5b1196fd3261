"""CLDF word lists in, with their cognates, alignments and coordinates."""

import csv
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from urform.core.errors import InputError, Place, Problem
from urform.core.morphemes import morphemes_of
from urform.core.wordlist import STANDARD_COLUMNS
from urform.formats.delimited import INVISIBLE
from urform.formats.entries import Entries, free_name
from urform.formats.text import read_text

#: Before the ids of partial cognate sets, which are counted apart from those of whole words.
PARTIAL_PREFIX = "m"
LANGUAGE_COLUMNS = {"GLOTTOCODE": "glottocode", "LATITUDE": "latitude", "LONGITUDE": "longitude"}
_FORM_COLUMNS = {"ID": "id", "FORM": "form", "TOKENS": "segments", "VALUE": "value"}
_Row = dict[str, str]


def metadata_file(path: Path) -> Path | None:
    """The description of the dataset that this folder, JSON file or table of forms stands for."""
    if path.is_dir():
        found = [*sorted(path.glob("*metadata.json")), *sorted(path.glob("cldf/*metadata.json"))]
        if found := [file for file in found if "#FormTable" in read_text(file)]:
            return found[0]
        raise InputError("This folder holds no CLDF word list.", "Name the file with the words.", Place(path))
    if path.name == "forms.csv":
        return next((file for file in sorted(path.parent.glob("*metadata.json")) if path.name in read_text(file)), None)
    return path if path.suffix.lower() == ".json" else None


def cldf_entries(path: Path) -> Entries:
    tables, forms_file = _tables(path)
    forms, size = tables["FormTable"], len(tables["FormTable"])
    languages = {row.get("id", ""): row for row in tables["LanguageTable"]}
    concepts = {row.get("id", ""): row for row in tables["ParameterTable"]}
    columns: dict[str, Sequence[str]] = {
        name: [row.get(term, "") for row in forms] for name, term in _FORM_COLUMNS.items()
    }
    for name, term, described in (
        ("DOCULECT", "languageReference", languages),
        ("CONCEPT", "parameterReference", concepts),
    ):
        names = _names(described)
        columns[name] = [names.get(key := row.get(term, ""), key) for row in forms]
    for name, term in LANGUAGE_COLUMNS.items():
        columns[name] = [languages.get(row.get("languageReference", ""), {}).get(term, "") for row in forms]
    read = {*_FORM_COLUMNS.values(), "languageReference", "parameterReference", "cognatesetReference"}
    for key in [key for key in (forms[0] if forms else ()) if key not in read]:
        name = {"comment": "COMMENT", "source": "SOURCE"}.get(key, key)
        columns[free_name(name, [*columns, *STANDARD_COLUMNS])] = [row[key] for row in forms]
    judged, problems = _judgements(forms, tables["CognateTable"], forms_file)
    kept = {n: cells for n, cells in (columns | judged).items() if any(cells) or n in ("DOCULECT", "CONCEPT", "FORM")}
    return Entries(kept, str(forms_file), range(2, size + 2), ["Form"] * size, [""] * size, "CLDF", [], problems, True)


def _tables(path: Path) -> tuple[dict[str, list[_Row]], Path]:
    """The rows of the four components as text, under their CLDF terms, and the file of the forms."""
    from pycldf import Dataset

    if re.search(r'"(url|tableSchema|dialect|@base)"\s*:\s*"\w{2,}:', read_text(path)):
        raise InputError("The dataset has parts on the web.", "Download them, and name the local files.", Place(path))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            dataset = Dataset.from_metadata(path)
            components = ("FormTable", "LanguageTable", "ParameterTable", "CognateTable")
            tables = {name: _rows(dataset[name]) if name in dataset else [] for name in components}
            return tables, path.parent / str(dataset["FormTable"].url)
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError, OSError, csv.Error) as error:
        cause = f"This is not a CLDF word list that can be read ({error})."
        raise InputError(cause, "`cldf validate` shows what is wrong with it.", Place(path)) from error


def _rows(table: Any) -> list[_Row]:
    columns = {}
    for column in table.tableSchema.columns:
        address = column.propertyUrl.uri if column.propertyUrl else ""
        term = address.partition("cldf.clld.org/v1.0/terms.rdf#")[2]
        columns[column.header] = term or column.header, column.separator
        # Read as plain text, so that one bad value does not stop the rest.
        column.separator, column.datatype, column.required = None, None, False
    return [
        {key: _text(row.get(header), separator, key) for header, (key, separator) in columns.items()}
        for row in table.iterdicts()
    ]


def _text(value: str | None, separator: str | None, term: str) -> str:
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", value or "")).strip()
    if separator and term in ("segments", "alignment", "segmentSlice"):
        return text.replace(separator, " + " if "+" in separator else " ")
    return text


def _names(described: dict[str, _Row]) -> dict[str, str]:
    """Each id's name, with the id beside it where several share the name."""
    uses = Counter(row.get("name") for row in described.values())
    names = {key: name for key, row in described.items() if (name := row.get("name"))}
    return {key: name if uses[name] == 1 else f"{name} ({key})" for key, name in names.items()}


def _judgements(forms: list[_Row], cognates: list[_Row], file: Path) -> tuple[dict[str, list[str]], list[Problem]]:
    position = {row.get("id"): index for index, row in enumerate(forms)}
    cognates = [row for row in cognates if row.get("formReference") in position]
    cogids, alignments = [row.get("cognatesetReference", "") for row in forms], [""] * len(forms)
    parts: dict[int, list[_Row]] = {}
    problems = []
    for row in cognates:
        index, label = position[row["formReference"]], row.get("cognatesetReference", "")
        if re.fullmatch(r"\d{1,9}(:\d{1,9})?( \d{1,9}(:\d{1,9})?)*", row.get("segmentSlice", "")):
            parts.setdefault(index, []).append(row)
        elif cogids[index] in ("", label):
            cogids[index], alignments[index] = label, row.get("alignment", "")
        else:
            message = f"The form is in the sets {cogids[index]} and {label}, and stays in the first."
            problems.append(Problem("cognate sets", message, Place(file, index + 2)))
    morphemes = {index: morphemes_of(forms[index].get("segments", "")) for index in parts}
    # The standard counts segments; Lexibank's datasets count morphemes, with one number each.
    by_morpheme = all(
        row["segmentSlice"].isdigit() and int(row["segmentSlice"]) <= len(morphemes[index])
        for index, rows in parts.items()
        for row in rows
    )
    partial = [""] * len(forms)
    for index, rows in parts.items():
        own = _by_morpheme(rows, morphemes[index], by_morpheme)
        labels = (re.sub(rf"^{PARTIAL_PREFIX}(?=-?\d+$)", "", row.get("cognatesetReference", "0")) for row in own)
        partial[index] = " ".join("_".join(label.split()) or "0" for label in labels)
        if any(row.get("alignment") for row in own):
            pieces = (row.get("alignment") or piece for row, piece in zip(own, morphemes[index], strict=True))
            alignments[index] = " + ".join(pieces)
    return {"COGID": cogids, "COGIDS": partial, "ALIGNMENT": alignments}, problems


def morpheme_spans(morphemes: Sequence[str]) -> list[tuple[int, int]]:
    """The first and last segment of each, counted from 1 with the boundaries."""
    ends = list(accumulate(len(morpheme.split()) + 1 for morpheme in morphemes))
    return [(start + 1, end - 1) for start, end in zip([0, *ends], ends, strict=False)]


def _by_morpheme(rows: list[_Row], morphemes: list[str], counts_morphemes: bool) -> list[_Row]:
    """For each morpheme, the first judgement that overlaps it, or an empty one."""
    spans = [(n, n) for n in range(1, len(morphemes) + 1)] if counts_morphemes else morpheme_spans(morphemes)
    slices = [([int(n) for n in piece.split(":")], row) for row in rows for piece in row["segmentSlice"].split()]
    return [next((row for ends, row in slices if ends[0] <= last and ends[-1] >= first), {}) for first, last in spans]
