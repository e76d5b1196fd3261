"""Toolbox and Shoebox lexicons with the markers of MDF (Coward and Grimes, Making Dictionaries)."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from urform.core.errors import InputError, Place, Problem
from urform.core.progress import counted
from urform.formats.dictionary_entries import UNKNOWN_LANGUAGE, Dictionary, Entry, Sense, no_headword

_MDF = """
    1d 1e 1i 1p 1s 2d 2p 2s 3d 3p 3s 4d 4p 4s a an bb bw ce cf cn cr de dn dr dt dv ec ee eg en er es et ev ge gn gr gv
    hm is lc le lf ln lr lt lv lx mn mr na nd ng np nq ns nt oe on or ov pc pd pde pdl pdn pdr pdv ph pl pn ps rd re rf
    rn rr sc sd se sg sn so st sy tb th u ue un ur uv va ve vn vr we wn wr xe xg xn xr xv
"""
_KNOWN = frozenset(_MDF.split())
# MDF does not say which the national and regional languages are, so they get private-use codes.
_LANGUAGES = {"e": "en", "n": "qaa-x-national", "r": "qaa-x-regional"}
_FIELD = re.compile(r"[ \t]*\\(\S*)(.*)")
_STYLE = re.compile(r"\|\w+\{([^{}]*)\}|\b(?:f[vernsbil]|u[cbi]|sc):(?=\S)")


class _Field(NamedTuple):
    marker: str
    text: str
    line: int


def parse_toolbox(text: str, file: str) -> Dictionary:
    """Each `\\lx` and each subentry `\\se` is an entry."""
    records: list[list[_Field]] = [[]]
    for found in _fields(text):
        if found.marker == "lx" or (found.marker == "se" and found.text):  # an empty one only begins a sense
            records.append([])
        records[-1].append(found)
    if len(records) == 1:
        raise InputError("No line begins with \\lx.", "In MDF, that marker begins each record.", Place(file))
    entries = [_entry(record, file) for record in records[1:]]
    problems = [no_headword(Place(file, record[0].line)) for record in records[:1] if record]
    problems += [no_headword(entry.place) for entry in entries if not entry.headword]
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
    senses, current = [], Sense()
    for marker, text, _ in record[1:]:
        explained = bool(current.glosses or current.definitions)
        if explained and (marker in ("sn", "se") or (marker == "ps" and current.part_of_speech)):
            senses.append(current)
            current = Sense(current.part_of_speech)
        if marker == "ps":
            current = replace(current, part_of_speech=text)
        elif text and len(marker) == 2 and marker[0] in "gd" and marker[1] in _LANGUAGES:
            added = (_LANGUAGES[marker[1]], text.replace(" ; ", "; "))
            if marker[0] == "g":
                current = replace(current, glosses=(*current.glosses, added))
            else:
                current = replace(current, definitions=(*current.definitions, added))
    senses += [current] * (current != Sense())
    spoken = next((text for marker, text, _ in record if marker == "ph"), "")
    borrowed = any(marker == "bw" and text for marker, text, _ in record)
    forms, place = ((UNKNOWN_LANGUAGE, record[0].text),), Place(file, record[0].line)
    return Entry(forms, tuple(senses), spoken, borrowed=borrowed, place=place)


def _unknown_markers(records: list[list[_Field]], file: str) -> Iterator[Problem]:
    unknown = [found for record in records for found in record if found.marker not in _KNOWN]
    first = {found.marker: found.line for found in reversed(unknown)}
    for marker, count in Counter(found.marker for found in unknown).items():
        message = f"\\{marker} is no marker of MDF, and was not read ({counted(count, 'field')})."
        yield Problem("unknown marker", message, Place(file, first[marker]))
