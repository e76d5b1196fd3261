"""CLDF word lists out."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from urform.core.morphemes import by_morpheme, has_partial_cognates, morphemes_of
from urform.core.provenance import PROTOFORM, SET_COLUMNS
from urform.core.wordlist import STANDARD_COLUMNS, Wordlist
from urform.formats.cldf_cognates import PARTIAL_PREFIX, PROTO_FORM, PROTO_STATUS
from urform.formats.cldf_reading import CONCEPT_COLUMNS, LANGUAGE_COLUMNS
from urform.formats.cldf_sources import BIBLIOGRAPHY, Citing
from urform.formats.entries import free_name
from urform.formats.judgements import DOUBT

METADATA_NAME = "cldf-metadata.json"
#: By set, the segments that Urform reconstructs and its confidence.
Protoforms = Mapping[int, tuple[Sequence[str], float]]
_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_VALID = {
    "GLOTTOCODE": r"[a-z0-9]{4}[1-9][0-9]{3}",
    "LATITUDE": r"-?[0-8]?\d(\.\d+)?",
    "LONGITUDE": r"-?(1[0-7]\d|\d?\d)(\.\d+)?",
    "ISO639P3CODE": "[a-z]{3}",
    "CONCEPTICON_ID": r"\d+",
}
_ADDED: dict[str, list[Any]] = {
    "FormTable": [{"name": "Value", "propertyUrl": _TERMS + "value"}, {"name": "Loan", "datatype": "boolean"}],
    "ParameterTable": [{"name": "Concepticon_ID", "propertyUrl": _TERMS + "concepticonReference"}, "Concepticon_Gloss"],
    "CognateTable": [{"name": "Doubt", "datatype": "boolean"}],
    "CognatesetTable": ["Gloss", PROTO_FORM, PROTO_STATUS, {"name": "Confidence", "datatype": "decimal"}],
}
_Rows = list[dict[str, Any]]


def write_cldf(words: Wordlist, metadata: Path, protoforms: Protoforms | None = None) -> None:
    """The tables go beside the metadata, with its stem before their names unless it has the standard name."""
    from pycldf import Wordlist as Dataset

    dataset = Dataset.in_dir(metadata.parent, empty_tables=True)
    prefix = "" if metadata.name == METADATA_NAME else re.sub(r"\W+", "-", metadata.stem, flags=re.ASCII) + "-"
    dataset.properties["dc:source"] = f"{prefix}sources.bib"
    citing = Citing(dataset.sources, words.settings.get(BIBLIOGRAPHY, ""))
    words = words.with_settings(**{BIBLIOGRAPHY: None}).stored()
    languages, about_languages = _described(words, "DOCULECT", LANGUAGE_COLUMNS)
    concepts, about_concepts = _described(words, "CONCEPT", CONCEPT_COLUMNS)
    source = next((name for name in words.columns if name.upper() == "SOURCE"), "SOURCE")
    forms: dict[str, Sequence[Any]] = {
        "ID": words["ID"],
        "Language_ID": [languages[own]["ID"] for own in words["DOCULECT"]],
        "Parameter_ID": [concepts[own]["ID"] for own in words["CONCEPT"]],
        "Form": [form or own.replace(" ", "") for form, own in zip(words.get("FORM"), words["TOKENS"], strict=True)],
        "Segments": [own.split() for own in words["TOKENS"]],
        "Value": words.get("VALUE"),
        "Comment": words.get("COMMENT"),
        "Source": list(map(citing.references, words.get(source))),
        "Loan": (words.cogids < 0).tolist(),
    }
    placed = {*STANDARD_COLUMNS, "VALUE", "COMMENT", source, *about_languages, *about_concepts, *_about_sets(words)}
    placed |= {DOUBT} if set(words.get(DOUBT)) <= {"", "set"} else set()
    headings = []
    for name in (name for name in words.columns if name not in placed):
        headings.append(free_name(re.sub(r"\W", "_", name).lstrip("_") or "Column", forms))
        forms[headings[-1]] = words[name]
    cognates = [row | {"ID": str(n)} for n, row in enumerate(_cognates(words), 1)]
    tables = {
        "FormTable": [dict(zip(forms, row, strict=True)) for row in zip(*forms.values(), strict=True)],
        "LanguageTable": list(languages.values()),
        "ParameterTable": list(concepts.values()),
        "CognateTable": cognates,
        "CognatesetTable": _sets(words, cognates, protoforms or {}, citing),
        "BorrowingTable": _borrowings(words),
    }
    tables = {component: rows for component, rows in tables.items() if rows or component == "FormTable"}
    for component in tables:
        dataset.add_component(component, url=f"{prefix}{component.removesuffix('Table').lower()}s.csv")
        dataset.add_columns(component, *_ADDED.get(component, ()), *headings * (component == "FormTable"))
    dataset.write(fname=metadata, **tables)


def _described(words: Wordlist, column: str, headings: dict[str, str]) -> tuple[dict[str, dict[str, str]], list[str]]:
    """A row for each language or concept, and the list's columns that went into them."""
    names = words[column]
    letter = "l" if column == "DOCULECT" else "c"
    rows = {own: {"ID": f"{letter}{number}", "Name": own} for number, own in enumerate(dict.fromkeys(names), 1)}
    about = [name for name in headings if name in words and _has_one_value(words[name], names, _VALID.get(name, ".*"))]
    for name in about:
        for own, value in dict(zip(names, words[name], strict=True)).items():
            rows[own][headings[name]] = value
    return rows, about


def _has_one_value(cells: Sequence[str], keys: Sequence[Hashable], valid: str = ".*") -> bool:
    pairs = set(zip(keys, cells, strict=True))
    return len(pairs) == len(set(keys)) and all(re.fullmatch(valid, value, re.DOTALL) for _, value in pairs if value)


def _about_sets(words: Wordlist) -> list[str]:
    """The list's columns that the table of sets holds in full."""
    if has_partial_cognates(words):
        return []
    keys = words.cogids.clip(0).tolist()
    return [name for name in SET_COLUMNS if name in words and _has_one_value([*words[name], ""], [*keys, 0])]


def _sets(words: Wordlist, cognates: _Rows, protoforms: Protoforms, citing: Citing) -> _Rows:
    units = by_morpheme(words)
    found: dict[str, dict[str, Any]] = {row["Cognateset_ID"]: {"ID": row["Cognateset_ID"]} for row in cognates}
    columns = [units.get(name) for name in (PROTOFORM, "SET_GLOSS", "SET_NOTE", "SET_SOURCE")]
    for cogid, rows in units.cognate_sets().items():
        decided, gloss, note, source = (next(filter(None, map(own.__getitem__, rows.tolist())), "") for own in columns)
        row = found[PARTIAL_PREFIX * (units is not words) + str(cogid)]
        row |= {"Gloss": gloss, "Description": note, "Source": citing.references(source)}
        if decided:
            row |= {PROTO_FORM: decided, PROTO_STATUS: "decided"}
        elif cogid in protoforms:
            tokens, confidence = protoforms[cogid]
            row |= {PROTO_FORM: " ".join(tokens), PROTO_STATUS: "suggested", "Confidence": f"{confidence:.2f}"}
    return list(found.values())


def _borrowings(words: Wordlist) -> _Rows:
    """A row for each loan, with the word that it comes from if that is in the list."""
    loans = (words.cogids < 0).nonzero()[0].tolist()
    ids: dict[tuple[str, str], str] = {}
    for column in ("TOKENS", "FORM") if loans else ():
        ids |= dict(zip(zip(words["DOCULECT"], words.get(column), strict=True), words["ID"], strict=True))
    donors = list(zip(words.get("DONOR"), words.get("DONOR_WORD"), strict=True)) if loans else []
    return [
        {"ID": str(number), "Target_Form_ID": words["ID"][at], "Source_Form_ID": donors[at][1] and ids.get(donors[at])}
        for number, at in enumerate(loans, 1)
    ]


def _morpheme_spans(morphemes: Sequence[str]) -> list[tuple[int, int]]:
    """The first and last segment of each, counted from 1 with the boundaries."""
    ends = list(accumulate(len(morpheme.split()) + 1 for morpheme in morphemes))
    return [(start + 1, end - 1) for start, end in zip([0, *ends], ends, strict=False)]


def _cognates(words: Wordlist) -> Iterator[dict[str, Any]]:
    """A row for each word's set, and one for each morpheme's. The alignment goes with the sets that it aligns."""
    aligns_morphemes = has_partial_cognates(words)
    columns = (words["ID"], words["TOKENS"], words.cogids.tolist(), words.get("COGIDS"), words.get("ALIGNMENT"))
    for word, tokens, cogid, cogids, alignment, doubt in zip(*columns, words.get(DOUBT), strict=True):
        judgement = {"Form_ID": word, "Doubt": "set" in doubt}
        if cogid:
            yield judgement | {
                "Cognateset_ID": str(abs(cogid)),
                "Alignment": [] if aligns_morphemes else alignment.split(),
            }
        spans, aligned = _morpheme_spans(morphemes_of(tokens)), morphemes_of(alignment)
        if not aligns_morphemes or len(aligned) != len(spans):
            aligned = [""] * len(spans)
        if len(cogids.split()) != len(spans):  # they fit no morpheme, so each covers the word
            spans = [(1, spans[-1][1])] * len(cogids.split())
            aligned = [""] * len(spans)
        for part, (first, last), cells in zip(cogids.split(), spans, aligned, strict=True):
            if part != "0":
                where = {"Segment_Slice": [f"{first}:{last}"], "Alignment": cells.split()}
                yield judgement | {"Cognateset_ID": PARTIAL_PREFIX + part, **where}
