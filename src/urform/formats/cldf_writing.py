"""CLDF word lists out."""

import re
from collections.abc import Iterator
from pathlib import Path

from urform.core.morphemes import has_partial_cognates, morphemes_of
from urform.core.wordlist import STANDARD_COLUMNS, Wordlist
from urform.formats.cldf_reading import LANGUAGE_COLUMNS, PARTIAL_PREFIX, morpheme_spans
from urform.formats.entries import free_name

METADATA_NAME = "cldf-metadata.json"
_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_VALID = {
    "GLOTTOCODE": r"[a-z0-9]{4}[1-9][0-9]{3}",
    "LATITUDE": r"-?[0-8]?\d(\.\d+)?",
    "LONGITUDE": r"-?(1[0-7]\d|\d?\d)(\.\d+)?",
}


def write_cldf(words: Wordlist, metadata: Path) -> None:
    """The tables go beside the metadata, with its stem before their names unless it has the standard name."""
    from pycldf import Wordlist as Dataset

    dataset = Dataset.in_dir(metadata.parent, empty_tables=True)
    about_languages = [name for name in LANGUAGE_COLUMNS if _describes_languages(words, name)]
    languages = {own: {"ID": f"l{n}", "Name": own} for n, own in enumerate(words.doculects, 1)}
    for name in about_languages:
        for doculect, value in dict(zip(words["DOCULECT"], words[name], strict=True)).items():
            languages[doculect][name.capitalize()] = value
    concepts = {own: {"ID": f"c{n}", "Name": own} for n, own in enumerate(words.concepts, 1)}
    forms = {
        "ID": words["ID"],
        "Language_ID": [languages[own]["ID"] for own in words["DOCULECT"]],
        "Parameter_ID": [concepts[own]["ID"] for own in words["CONCEPT"]],
        "Form": [form or own.replace(" ", "") for form, own in zip(words.get("FORM"), words["TOKENS"], strict=True)],
        "Segments": [own.split() for own in words["TOKENS"]],
        "Value": words.get("VALUE"),
        "Comment": words.get("COMMENT"),
    }
    others = [name for name in words.columns if name not in (*STANDARD_COLUMNS, "VALUE", "COMMENT", *about_languages)]
    headings = []
    for name in others:
        headings.append(free_name(re.sub(r"\W", "_", name).lstrip("_") or "Column", forms))
        forms[headings[-1]] = words[name]
    tables = {
        "FormTable": [dict(zip(forms, row, strict=True)) for row in zip(*forms.values(), strict=True)],
        "LanguageTable": list(languages.values()),
        "ParameterTable": list(concepts.values()),
    }
    if cognates := [row | {"ID": str(n)} for n, row in enumerate(_cognates(words), 1)]:
        sets = dict.fromkeys(str(row["Cognateset_ID"]) for row in cognates)
        tables["CognateTable"] = cognates
        tables["CognatesetTable"] = [{"ID": key, "Description": "loans" * ("-" in key)} for key in sets]
    prefix = "" if metadata.name == METADATA_NAME else re.sub(r"\W+", "-", metadata.stem, flags=re.ASCII) + "-"
    for component in tables:
        dataset.add_component(component, url=f"{prefix}{component.removesuffix('Table').lower()}s.csv")
    dataset.remove_columns("FormTable", "Source")  # a free text there would have to be a key of a bibliography
    dataset.add_columns("FormTable", {"name": "Value", "propertyUrl": _TERMS + "value"}, *headings)
    dataset.write(fname=metadata, **tables)


def _describes_languages(words: Wordlist, name: str) -> bool:
    """Whether the column has one valid value for each language."""
    pairs = set(zip(words["DOCULECT"], words.get(name), strict=True))
    valid = all(not value or re.fullmatch(_VALID[name], value) for _, value in pairs)
    return name in words and valid and len(pairs) == len(words.doculects)


def _cognates(words: Wordlist) -> Iterator[dict[str, object]]:
    """A row for each word's set, and one for each morpheme's. The alignment goes with the sets that it aligns."""
    aligns_morphemes = has_partial_cognates(words)
    columns = (words["ID"], words["TOKENS"], words.cogids.tolist(), words.get("COGIDS"), words.get("ALIGNMENT"))
    for word, tokens, cogid, cogids, alignment in zip(*columns, strict=True):
        if cogid:
            yield {"Form_ID": word, "Cognateset_ID": cogid, "Alignment": [] if aligns_morphemes else alignment.split()}
        spans, aligned = morpheme_spans(morphemes_of(tokens)), morphemes_of(alignment)
        if not aligns_morphemes or len(aligned) != len(spans):
            aligned = [""] * len(spans)
        if len(cogids.split()) != len(spans):  # they fit no morpheme, so each covers the word
            spans = [(1, spans[-1][1])] * len(cogids.split())
            aligned = [""] * len(spans)
        for part, (first, last), cells in zip(cogids.split(), spans, aligned, strict=True):
            if part != "0":
                where = {"Segment_Slice": [f"{first}:{last}"], "Alignment": cells.split()}
                yield {"Form_ID": word, "Cognateset_ID": PARTIAL_PREFIX + part, **where}
