"""Bibliographies in BibTeX, and the references to them in a `SOURCE` cell."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urform.core.errors import InputError, Place

_REFERENCE = re.compile(r"(?:[^;\[\]]|\[[^\[\]]*\]|[\[\]])+")
# `key[12]` as in CLDF; or `Elbert 1975: 12` and `Elbert 1975, p. 12` as people type them.
_PAGES = re.compile(r"(.+?)\s*(?:\[([^\[\]]*)\]|:\s*(\d[\d\s,.f–-]*)|,?\spp?\.\s*(\d.*))")
_AS_TYPED, _JOINER = ("url", "doi"), "\ue000"
_SAME_FIELDS = {"journaltitle": "journal", "location": "address", "institution": "school"}  # BibLaTeX's


class Work(NamedTuple):
    authors: str  #: as a citation names them: `Pukui and Elbert`
    year: str
    reference: str  #: in the Unified Style Sheet for Linguistics
    volume_title: str  #: the part of it that is set in italics


def references_in(cell: str) -> Iterator[tuple[str, str]]:
    """Each source with its pages. Semicolons part them."""
    for text in filter(None, map(str.strip, _REFERENCE.findall(cell))):
        found = _PAGES.fullmatch(text)
        yield (found[1], next(filter(None, found.groups()[1:]), "").strip()) if found else (text, "")


def merged_bibtex(texts: Sequence[str]) -> str:
    """Of works with one key, the first."""
    from pycldf.sources import Sources

    if len(texts) < 2:
        return "".join(texts)
    sources = Sources()
    sources.add(*texts)
    return "\n".join(source.bibtex() for source in sources)


def parse_bibtex(text: str, place: Place) -> dict[str, Work]:
    """The works by key, with LaTeX's accents and braces resolved."""
    from pycldf.sources import Source, Sources
    from pylatexenc.latex2text import LatexNodes2Text
    from simplepybtex.exceptions import PybtexError

    sources, decoder, works = Sources(), LatexNodes2Text(), {}
    try:
        sources.add(text)
    except (PybtexError, ValueError) as error:
        raise InputError(f"The bibliography cannot be read ({error}).", "Correct this entry.", place) from None

    def decoded(value: str) -> str:
        if re.search(r"[\\{~]|--", value):
            value = decoder.latex_to_text(re.sub(r"(?<!\\)([%&#])", r"\\\1", value))
        return unicodedata.normalize("NFC", " ".join(value.split()))

    for source in sources:
        raw = {_SAME_FIELDS.get(name.lower(), name.lower()): value for name, value in source.items()}
        raw.setdefault("year", raw.get("date", "n.d.")[:4])
        for role in raw.keys() & {"author", "editor"}:  # braces keep the name of an institution whole
            raw[role] = re.sub(r"\{[^{}\\]*\}", lambda whole: whole[0].replace(" ", _JOINER), raw[role])
        fields = {name: value if name in _AS_TYPED else decoded(value) for name, value in raw.items()}
        if not (persons := fields.get("author") or fields.get("editor")):
            persons = fields["author"] = "Anonymous"
        names = [" ".join(person.last_names) for person in Source.persons(persons)]
        authors = " and ".join(names) if len(names) < 3 and "others" not in names else f"{names[0]} et al."
        reference = Source(source.genre.lower(), "work", **fields).text()
        title = fields.get("journal") or fields.get("booktitle") or fields.get("title", "")
        works[source.id] = Work(authors.replace(_JOINER, " "), fields["year"], reference.replace(_JOINER, " "), title)
    return works
