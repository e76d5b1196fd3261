"""CLDF word lists in (Forkel et al. 2018): forms, cognates, borrowings, sources, and what is said of each."""

import csv
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from urform.core.errors import InputError, Place, Problem
from urform.core.progress import listed
from urform.core.provenance import PROTOFORM
from urform.core.wordlist import STANDARD_COLUMNS
from urform.formats import cldf_cognates
from urform.formats.cldf_cognates import Row
from urform.formats.cldf_sources import Cited
from urform.formats.delimited import INVISIBLE
from urform.formats.entries import Entries, free_name
from urform.formats.judgements import DOUBT, loan_verdict
from urform.formats.text import read_text

#: Columns of a word list, each with its column in the table of languages or concepts.
LANGUAGE_COLUMNS = {
    "GLOTTOCODE": "Glottocode",
    "LATITUDE": "Latitude",
    "LONGITUDE": "Longitude",
    "ISO639P3CODE": "ISO639P3code",
    "MACROAREA": "Macroarea",
}
CONCEPT_COLUMNS = {"CONCEPTICON_ID": "Concepticon_ID", "CONCEPTICON_GLOSS": "Concepticon_Gloss"}
_FORM_COLUMNS = {"ID": "id", "FORM": "form", "TOKENS": "segments", "VALUE": "value", "COMMENT": "comment"}
# What is read of each component but the forms, of which all is.
_READ = {
    "LanguageTable": ("id", "name", *LANGUAGE_COLUMNS.values()),
    "ParameterTable": ("id", "name", *CONCEPT_COLUMNS.values()),
    "CognateTable": ("id", "formReference", "cognatesetReference", "segmentSlice", "alignment", "Doubt"),
    "CognatesetTable": cldf_cognates.SET_TERMS,
    "BorrowingTable": ("id", "targetFormReference", "sourceFormReference"),
}
_KEYS = {name.lower(): name for name in (*LANGUAGE_COLUMNS.values(), *CONCEPT_COLUMNS.values(), "Doubt", "Loan")}
_KEYS["concepticonreference"] = "Concepticon_ID"
_LISTS = "\0"  # between the items of a cell that the metadata gives a separator


@dataclass
class _Dataset:
    tables: dict[str, list[Row]]  #: each component's rows as text, under their CLDF terms
    file: Path  #: of the forms
    cited: Cited
    segments_are_morphemes: bool
    unread: list[str] = field(default_factory=list)

    def by_id(self, component: str) -> dict[str, Row]:
        return {row.get("id", ""): row for row in self.tables[component]}

    def by_form(self, component: str, term: str) -> dict[str, list[Row]]:
        found: dict[str, list[Row]] = {}
        for row in self.tables[component]:
            found.setdefault(row.get(term, ""), []).append(row)
        return found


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
    """A form with several concepts, or in several sets, has a row for each."""
    dataset = _dataset(path)
    judged, problems = dataset.by_form("CognateTable", "formReference"), []
    forms, numbers, judgements = list[Row](), [], list[Row]()
    for number, row in enumerate(dataset.tables["FormTable"], 2):
        whole = [own for own in judged.get(row.get("id", ""), ()) if not cldf_cognates.is_partial(own)]
        sets = {own.get("cognatesetReference", ""): own for own in whole} or {"": row}
        if len(sets) > 1:
            message = f"“{row.get('form', '')}” is in the sets {listed(sets)}, and has a row in each."
            problems.append(Problem("cognate sets", message, Place(dataset.file, number)))
        for concept in row.get("parameterReference", "").split(_LISTS):
            forms += [row | {"parameterReference": concept.strip()}] * len(sets)
            judgements += sets.values()
            numbers += [number] * len(sets)
    columns = _form_columns(dataset, forms)
    columns["ID"] = [own * (numbers[at] != numbers[at - 1] or not at) for at, own in enumerate(columns["ID"])]
    columns |= _whole_sets(dataset, forms, judgements, columns)
    columns |= _partial_sets(dataset, forms, columns)
    kept = {n: cells for n, cells in columns.items() if any(cells) or n in ("DOCULECT", "CONCEPT", "FORM")}
    if dataset.unread:
        problems.append(Problem("not read", f"Not read: {'; '.join(dataset.unread)}.", Place(dataset.file)))
    size = len(forms)
    return Entries(
        kept,
        str(dataset.file),
        numbers,
        ["Form"] * size,
        [""] * size,
        "CLDF",
        problems=problems,
        ids_span_concepts=True,
        single_forms=True,
        settings=dataset.cited.settings(),
    )


def _form_columns(dataset: _Dataset, forms: list[Row]) -> dict[str, Sequence[str]]:
    columns: dict[str, Sequence[str]] = {name: _column(forms, term) for name, term in _FORM_COLUMNS.items()}
    for name, term, component, about in (
        ("DOCULECT", "languageReference", "LanguageTable", LANGUAGE_COLUMNS),
        ("CONCEPT", "parameterReference", "ParameterTable", CONCEPT_COLUMNS),
    ):
        described, keys = dataset.by_id(component), _column(forms, term)
        names = _names(described)
        columns[name] = [names.get(key, key) for key in keys]
        columns |= {own: [described.get(key, {}).get(heading, "") for key in keys] for own, heading in about.items()}
    texts = {cell: dataset.cited.text(cell) for cell in dict.fromkeys(_column(forms, "source"))}
    columns["SOURCE"] = [texts[cell] for cell in _column(forms, "source")]
    columns = {name: cells for name, cells in columns.items() if any(cells) or name in STANDARD_COLUMNS}
    read = {*_FORM_COLUMNS.values(), "languageReference", "parameterReference", "cognatesetReference", "source", "Loan"}
    for key in [key for key in (forms[0] if forms else ()) if key not in read]:
        name = key.upper() if key.upper() in (DOUBT, *LANGUAGE_COLUMNS, *CONCEPT_COLUMNS) else key
        columns[free_name(name, [*columns, *STANDARD_COLUMNS])] = _column(forms, key)
    return columns


def _whole_sets(
    dataset: _Dataset, forms: list[Row], judgements: list[Row], columns: dict[str, Sequence[str]]
) -> dict[str, Sequence[str]]:
    borrowings, labels = (
        dataset.by_form("BorrowingTable", "targetFormReference"),
        _column(judgements, "cognatesetReference"),
    )
    loans = [row.get("id") in borrowings or bool(loan_verdict(row.get("Loan", ""))) for row in forms]
    ids, renamed = cldf_cognates.numbered(labels, loans)
    found: dict[str, Sequence[str]] = {"ALIGNMENT": _column(judgements, "alignment")}
    if any(own != "0" for own in ids):
        found["COGID"] = ids
    if renamed:
        found[free_name("COGNATE_LABEL", columns)] = labels
    sets = dataset.by_id("CognatesetTable")
    said = {label: _about_set(sets.get(label, {}), dataset.cited) for label in dict.fromkeys(labels)}
    for name in (name for name in _about_set({}, dataset.cited) if name not in columns):
        found[name] = [said[label][name] * (own[0] != "-") for label, own in zip(labels, ids, strict=True)]
    judged = dataset.by_form("CognateTable", "formReference")
    doubts = (
        any(own.get("Doubt", "").lower() in ("true", "1", "yes") for own in judged.get(row.get("id", ""), ()))
        for row in forms
    )
    marks = columns.get(DOUBT) or [""] * len(forms)
    found[DOUBT] = [
        " ".join(sorted({*own.split(), "set"})) if doubt else own for own, doubt in zip(marks, doubts, strict=True)
    ]
    position = {row.get("id"): at for at, row in enumerate(forms)}
    donors = [position.get(borrowings.get(row.get("id", ""), [{}])[0].get("sourceFormReference")) for row in forms]
    for name, cells in (("DONOR", columns["DOCULECT"]), ("DONOR_WORD", columns["FORM"])):
        found[name] = columns.get(name) or ["" if at is None else cells[at] for at in donors]
    return found


def _about_set(described: Row, cited: Cited) -> dict[str, str]:
    name = described.get("name") or described.get("Name", "")
    return {
        PROTOFORM: cldf_cognates.protoform(described),
        "SET_GLOSS": described.get("Gloss") or name * (name[:1] != "*"),
        "SET_NOTE": described.get("description", ""),
        "SET_SOURCE": cited.text(described.get("source", "").replace(_LISTS, ";")),
    }


def _partial_sets(dataset: _Dataset, forms: list[Row], columns: dict[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    judged = dataset.by_form("CognateTable", "formReference")
    slices = {
        at: list(filter(cldf_cognates.is_partial, judged.get(row.get("id", ""), ()))) for at, row in enumerate(forms)
    }
    words = {at: (columns["TOKENS"][at], own) for at, own in slices.items() if own}
    by_morpheme = dataset.segments_are_morphemes or cldf_cognates.counts_morphemes(list(words.values()))
    tokens, labels, alignments = list(columns["TOKENS"]), [""] * len(forms), list(columns["ALIGNMENT"])
    for at, (segments, rows) in words.items():
        tokens[at], labels[at], aligned = cldf_cognates.parts(segments, rows, by_morpheme)
        alignments[at] = aligned or alignments[at]
    sets = dataset.by_id("CognatesetTable")
    described = (sets.get(row.get("cognatesetReference", ""), {}) for _, rows in words.values() for row in rows)
    if not any(columns.get(PROTOFORM, ())) and any(own.get("description") for own in described):
        dataset.unread += ["the descriptions of sets of morphemes"] * (not any(columns.get("SET_NOTE", ())))
    return {"TOKENS": tokens, "COGIDS": labels, "ALIGNMENT": alignments}


def _column(rows: list[Row], term: str) -> list[str]:
    return [row.get(term, "").replace(_LISTS, ";") for row in rows]


def _dataset(path: Path) -> _Dataset:
    from pycldf import Dataset

    if re.search(r'"(url|tableSchema|dialect|@base)"\s*:\s*"\w{2,}:', read_text(path)):
        raise InputError("The dataset has parts on the web.", "Download them, and name the local files.", Place(path))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            dataset = Dataset.from_metadata(path)
            segments = dataset.get(("FormTable", "segments"))
            by_morpheme = segments is not None and "+" in (segments.separator or "")
            known = {name: dataset[name] for name in ("FormTable", *_READ) if name in dataset}
            unread = [str(table.url) for table in dataset.tables if all(table is not own for own in known.values())]
            tables = {name: _rows(known[name], name, unread) if name in known else [] for name in ("FormTable", *_READ)}
            file = path.parent / str(dataset["FormTable"].url)
            is_cited = any(row.get("source") for name in ("FormTable", "CognatesetTable") for row in tables[name])
            return _Dataset(tables, file, Cited(_sources(dataset, unread) if is_cited else ()), by_morpheme, unread)
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError, OSError, csv.Error) as error:
        cause = f"This is not a CLDF word list that can be read ({error})."
        raise InputError(cause, "`cldf validate` shows what is wrong with it.", Place(path)) from error


def _sources(dataset: Any, unread: list[str]) -> list[Any]:
    from simplepybtex.exceptions import PybtexError

    try:
        return list(dataset.sources) if "://" not in str(dataset.properties.get("dc:source")) else []
    except (PybtexError, ValueError, OSError) as error:
        unread.append(f"the bibliography ({error})")
        return []


def _rows(table: Any, component: str, unread: list[str]) -> list[Row]:
    columns = {}
    for column in table.tableSchema.columns:
        address = column.propertyUrl.uri if column.propertyUrl else ""
        term = address.partition("cldf.clld.org/v1.0/terms.rdf#")[2] or column.header
        is_own = component == "FormTable" and term != "Loan"
        columns[column.header] = term if is_own else _KEYS.get(term.lower(), term), column.separator
        # Read as plain text, so that one bad value does not stop the rest.
        column.separator, column.datatype, column.required = None, None, False
    rows = [
        {key: _text(row.get(header), separator, key) for header, (key, separator) in columns.items()}
        for row in table.iterdicts()
    ]
    left = {header: key for header, (key, _) in columns.items() if key not in _READ.get(component, (key,))}
    if filled := [header for header, key in left.items() if any(row[key] for row in rows)]:
        unread.append(f"{listed(filled, 20)} of {table.url}")
    return rows


def _text(value: str | None, separator: str | None, term: str) -> str:
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", value or "")).strip()
    if separator and term in ("segments", "alignment", "segmentSlice"):
        return " ".join(text.replace(separator, " + " if "+" in separator else " ").split())
    return text.replace(separator, _LISTS) if separator and term in ("parameterReference", "source") else text


def _names(described: dict[str, Row]) -> dict[str, str]:
    """Each id's name, with the id beside it where several share the name."""
    uses = Counter(row.get("name") for row in described.values())
    names = {key: name for key, row in described.items() if (name := row.get("name"))}
    return {key: name if uses[name] == 1 else f"{name} ({key})" for key, name in names.items()}
