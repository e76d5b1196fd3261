"""Toolbox and Shoebox lexicons with the markers of MDF (Coward and Grimes, Making Dictionaries)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from urform.core.errors import InputError, Place, Problem
from urform.core.progress import counted
from urform.formats.dictionary_entries import (
    UNKNOWN_LANGUAGE,
    Dictionary,
    Entry,
    Sense,
    Unread,
    in_one_writing_system,
    is_phonetic,
    no_headword,
)
from urform.formats.lift import etymology_xml, texts_xml

_MDF = """
    1d 1e 1i 1p 1s 2d 2p 2s 3d 3p 3s 4d 4p 4s a an bb bw ce cf cn cr de dn dr dt dv ec ee eg en er es et ev ge gn gr gv
    hm is lc le lf ln lr lt lv lx mn mr na nd ng np nq ns nt oe on or ov pc pd pde pdl pdn pdr pdv ph pl pn ps rd re rf
    rn rr sc sd se sg sn so st sy tb th u ue un ur uv va ve vn vr we wn wr xe xg xn xr xv
"""
_KNOWN = frozenset(_MDF.split())
# MDF does not say which the national and regional languages are, so they get private-use codes.
_LANGUAGES = {"e": "en", "n": "qaa-x-national", "r": "qaa-x-regional"}
_OF_ENTRY = frozenset(["lx", "hm", "lc", "ph", "et", "eg", "es", "ec", "bw", "dt", "va", "mn", "mr", "lt", "st"])
_EXAMPLES = ("xv", "xe", "xn", "xr")
_FIELD = re.compile(r"[ \t]*\\(\S*)(.*)")
_STYLE = re.compile(r"\|\w+\{([^{}]*)\}|\b(?:f[vernsbil]|u[cbi]|sc):(?=\S)")


class _Field(NamedTuple):
    marker: str
    text: str
    line: int


def parse_toolbox(text: str, file: str) -> Dictionary:
    """Each `\\lx` and each subentry `\\se` is an entry."""
    fields = list(_fields(text))
    markers = dict.fromkeys(found.marker for found in fields)
    # FieldWorks adds the writing system to a marker: `\\lx_Kol`, `\\g_Eng`.
    opening = "lx" if "lx" in markers else next((own for own in markers if own.startswith("lx_")), "lx")
    records: list[list[_Field]] = [[]]
    for found in fields:
        if found.marker == opening or (found.marker == "se" and found.text):  # an empty one only begins a sense
            records.append([])
        records[-1].append(found)
    if len(records) == 1:
        raise InputError("No line begins with \\lx.", "In MDF, that marker begins each record.", Place(file))
    entries, lacking = in_one_writing_system([_entry(record, file) for record in records[1:]])
    problems = [*(no_headword(Place(file, record[0].line)) for record in records[:1] if record), *lacking]
    kept = tuple(entry for entry in entries if entry.headword)
    return Dictionary(Path(file).stem, kept, problems=(*problems, *_unknown_markers(records, file)))


def _fields(text: str) -> Iterator[_Field]:
    """A field runs on to the next marker. A record that lost its `\\lx` line gets an empty one."""
    parts: list[tuple[str, list[str], int]] = []
    after_blank = stamped = False
    for number, line in enumerate(text.split("\n"), 1):
        if match := _FIELD.fullmatch(line):
            marker = match[1].lower()
            # The date stamp ends a record, and a homonym's number stands only at the start of one.
            if after_blank and (marker == "hm" or (stamped and marker in ("ps", "ph", "ge", "de"))):
                parts += [("lx", [], number)] * (not parts or parts[-1][0] != "lx")
            parts.append((marker, [match[2]], number))
            stamped = marker == "dt"
        elif parts:
            parts[-1][1].append(line)
        after_blank = not line.strip()
    for marker, lines, number in parts:
        if not marker.startswith("_") and marker != "id":  # Toolbox's own header
            yield _Field(marker, " ".join(_STYLE.sub(r"\1", " ".join(lines)).split()), number)


def _entry(record: list[_Field], file: str) -> Entry:
    senses: list[list[_Field]] = [[]]
    own, explained, has_part = list[_Field](), False, False
    for found in record[1:]:
        marker = _plain_marker(found.marker)
        if explained and (marker in ("sn", "se") or (marker == "ps" and has_part)):
            senses.append([])
            explained = False
        explained = explained or (bool(found.text) and bool(_gloss_language(found.marker)))
        has_part = has_part or (marker == "ps" and bool(found.text))
        (own if marker in _OF_ENTRY else senses[-1]).append(found)
    made: list[Sense] = []
    for fields in senses:
        sense = _sense(fields, made[-1].part_of_speech if made else "")
        made += [sense] * (sense != Sense())
    others = [(found.marker[3:], found.text) for found in own if found.marker.startswith("lx_")]
    # A further form that repeats the headword adds no writing system.
    forms = (
        (UNKNOWN_LANGUAGE, record[0].text),
        *(form for form in others if form[1] != record[0].text or is_phonetic(form[0])),
    )
    texts = _joined(found for found in own if not found.marker.startswith("lx_"))
    spoken, borrowed = texts.pop("ph", ""), "bw" in texts
    return Entry(forms, tuple(made), spoken, _unread_of_entry(texts), borrowed, place=Place(file, record[0].line))


def _sense(fields: list[_Field], part_of_speech: str) -> Sense:
    explaining = [
        (own.marker[0], code, own.text.replace(" ; ", "; "))
        for own in fields
        if own.text and (code := _gloss_language(own.marker))
    ]
    glosses, definitions = (tuple((code, text) for letter, code, text in explaining if letter == own) for own in "gd")
    parts = [own.text for own in fields if _plain_marker(own.marker) == "ps"]
    examples: list[dict[str, str]] = []
    for own in (own for own in fields if own.marker in _EXAMPLES and own.text):
        examples += [{}] * (not examples or own.marker in examples[-1] or (own.marker == "xv"))
        examples[-1][own.marker] = own.text
    children = [
        texts_xml(
            "example",
            ((UNKNOWN_LANGUAGE, own.pop("xv", "")),),
            texts_xml("translation", tuple((_LANGUAGES[m[1]], t) for m, t in own.items())) * bool(own),
        )
        for own in examples
    ]
    rest = _joined(
        own
        for own in fields
        if not (_gloss_language(own.marker) or _plain_marker(own.marker) in ("ps", "sn", "se", *_EXAMPLES))
    )
    if not glosses and not definitions and "re" in rest:  # the word under which an English index lists it
        glosses = (("en", rest["re"]),)
    return Sense(
        parts[-1] if parts else part_of_speech, glosses, definitions, unread=Unread({}, (*children, *_fields_xml(rest)))
    )


def _unread_of_entry(texts: dict[str, str]) -> Unread:
    """The fields that Urform does not use, as LIFT has them."""
    attributes, children = {"order": texts.pop("hm")} if texts.get("hm", "").isdecimal() else {}, []
    if "lc" in texts:
        children.append(texts_xml("citation", ((UNKNOWN_LANGUAGE, texts.pop("lc")),)))
    if "et" in texts:
        children.append(etymology_xml(texts.pop("et"), texts.pop("eg", ""), texts.pop("es", "")))
    if "bw" in texts:
        children.append(texts_xml("etymology", (), type="borrowed", source=texts.pop("bw")))
    return Unread(attributes, (*children, *_fields_xml(texts)))


def _fields_xml(texts: dict[str, str]) -> list[str]:
    return [texts_xml("field", ((UNKNOWN_LANGUAGE, text),), type=marker) for marker, text in texts.items()]


def _joined(fields: Iterable[_Field]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for marker, text, _ in fields:
        if text and (marker != "ph" or marker not in texts):
            texts[marker] = f"{texts[marker]}; {text}" if marker in texts else text
    return texts


def _plain_marker(marker: str) -> str:
    return marker.partition("_")[0]


@cache
def _gloss_language(marker: str) -> str:
    """Nothing unless the field is a gloss or a definition."""
    plain, _, system = marker.partition("_")
    if system and plain in ("g", "d", "ge", "de", "gl"):
        return "en" if system in ("en", "eng", "english") else system
    return _LANGUAGES.get(marker[1], "") if len(marker) == 2 and marker[0] in "gd" else ""


def _unknown_markers(records: list[list[_Field]], file: str) -> Iterator[Problem]:
    unknown = [
        found
        for record in records
        for found in record
        if _plain_marker(found.marker) not in _KNOWN and not _gloss_language(found.marker)
    ]
    first = {found.marker: found.line for found in reversed(unknown)}
    for marker, count in Counter(found.marker for found in unknown).items():
        message = f"\\{marker} is no marker of MDF, and is only passed on to LIFT ({counted(count, 'field')})."
        yield Problem("unknown marker", message, Place(file, first[marker]))
