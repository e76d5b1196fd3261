"""LIFT 0.13, the lexicon format of FieldWorks and WeSay, in and out."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder, tostring
from xml.sax.saxutils import escape, quoteattr

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, fromstring

from urform import __version__
from urform.core.errors import InputError, Place
from urform.formats.dictionary_entries import (
    UNKNOWN_LANGUAGE,
    Dictionary,
    Entry,
    Sense,
    Texts,
    Unread,
    in_one_writing_system,
    is_audio,
    is_phonetic,
)
from urform.formats.output import write_text

MOST_DEPTH = 100
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_BORROWED = "etymology[@type='borrowed']"
_PHONETIC = f"{UNKNOWN_LANGUAGE}-fonipa"


def parse_lift(data: bytes, file: str) -> Dictionary:
    root, lines = _parsed(data, file)
    if root.tag != "lift":
        remedy = "Export the lexicon as LIFT, and give the file that ends in .lift."
        raise InputError(f"This XML file holds <{root.tag}>, not <lift>.", remedy, Place(file, lines[root]))
    living = [element for element in root.findall("entry") if not element.get("dateDeleted")]
    entries, problems = in_one_writing_system([_entry(element, Place(file, lines[element])) for element in living])
    return Dictionary(Path(file).stem, entries, Unread({}, _unread(root, living).children), tuple(problems))


def write_lift(dictionary: Dictionary, path: str | os.PathLike[str]) -> None:
    root = Element("lift", version="0.13", producer=f"Urform {__version__}")
    root.extend([*map(fromstring, dictionary.unread.children), *map(_entry_element, dictionary.entries)])
    root.text = "\n"
    for child in root:
        child.tail = "\n"
    write_text(path, f'<?xml version="1.0" encoding="UTF-8"?>\n{_xml(root)}\n')


def texts_xml(tag: str, texts: Texts, inner: str = "", **attributes: str) -> str:
    """An element with a form for each text, as a child for `unread`."""
    named = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())
    forms = "".join(f"<form lang={quoteattr(code)}><text>{escape(text)}</text></form>" for code, text in texts if text)
    return _NOT_IN_XML.sub(" ", f"<{tag}{named}>{forms}{inner}</{tag}>")


def etymology_xml(form: str, gloss: str, source: str) -> str:
    """A child for an entry's `unread`."""
    element = Element("etymology", type="proto", source=source)
    _add_texts(element, "form", ((_PHONETIC, form),))
    _add_texts(element, "gloss", ((UNKNOWN_LANGUAGE, gloss),))
    return _xml(element)


class _LocatingBuilder(TreeBuilder):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.file, self.depth, self.lines = file, 0, dict[Element, int]()
        self.parser = DefusedXMLParser(target=self)
        self.expat = self.parser.parser

    @property
    def place(self) -> Place:
        return Place(self.file, self.expat.CurrentLineNumber)

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self.depth += 1
        if self.depth > MOST_DEPTH:
            raise InputError(f"Elements are nested more than {MOST_DEPTH} deep.", "Export it again.", self.place)
        element = super().start(tag, attributes)
        self.lines[element] = self.expat.CurrentLineNumber
        return element

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def _parsed(data: bytes, file: str) -> tuple[Element, dict[Element, int]]:
    builder = _LocatingBuilder(file)
    try:
        builder.parser.feed(data)
        return builder.parser.close(), builder.lines
    except DefusedXmlException as error:
        cause = "The file declares an XML entity. Entities are never expanded or fetched."
        raise InputError(cause, "Write the text out in its place.", builder.place) from error
    except (ParseError, LookupError, ValueError) as error:  # the last two for an encoding that expat lacks
        cause = f"The XML is broken ({str(error).partition(': line')[0]})."
        raise InputError(cause, "Mend this line, or export the lexicon again.", builder.place) from error


def _entry(element: Element, place: Place) -> Entry:
    units, senses = element.findall("lexical-unit"), element.findall("sense")
    forms = _texts(element.findall("lexical-unit/form")) or _texts(element.findall("citation/form"))
    spoken = [own for own in _texts(element.findall("pronunciation/form")) if not is_audio(own[0])]
    spoken.sort(key=lambda own: not is_phonetic(own[0]))
    # FieldWorks 9 has no types of etymology, and its users say so in a note.
    remarks = " ".join(text for field in element.findall("etymology/field") for text in field.itertext())
    borrowed = element.find(_BORROWED) is not None or bool(re.match(r"\s*(borrow|loan)[^?]*$", remarks, re.IGNORECASE))
    unread = _unread(element, [*units, *senses])
    return Entry(forms, tuple(map(_sense, senses)), spoken[0][1] if spoken else "", unread, borrowed, place=place)


def _sense(element: Element) -> Sense:
    grammar, glosses, below = element.findall("grammatical-info"), element.findall("gloss"), element.findall("subsense")
    # Grammatical information with traits is kept whole.
    read = [*(info for info in grammar if not len(info)), *glosses, *element.findall("definition"), *below]
    return Sense(
        grammar[0].get("value", "") if grammar else "",
        _texts(glosses),
        _texts(element.findall("definition/form")),
        tuple(map(_sense, below)),
        _unread(element, read),
    )


def _texts(forms: list[Element]) -> Texts:
    def plain(form: Element) -> str:
        text = "".join(part for child in form.findall("text") for part in child.itertext())
        return unicodedata.normalize("NFC", " ".join(text.split()))

    return tuple((form.get("lang", UNKNOWN_LANGUAGE), plain(form)) for form in forms)


def _unread(element: Element, read: list[Element]) -> Unread:
    skipped = set(read)
    return Unread(dict(element.attrib), tuple(_xml(child).strip() for child in element if child not in skipped))


def _entry_element(entry: Entry) -> Element:
    element = Element("entry", dict(entry.unread.attributes))
    _add_texts(SubElement(element, "lexical-unit"), "form", entry.forms)
    element.extend([fromstring(child) for child in entry.unread.children])
    if entry.pronunciation and element.find("pronunciation") is None:
        _add_texts(SubElement(element, "pronunciation"), "form", ((_PHONETIC, entry.pronunciation),))
    if entry.borrowed and element.find(_BORROWED) is None and element.find("etymology/field") is None:
        SubElement(element, "etymology", type="borrowed", source="")
    element.extend([_sense_element("sense", sense) for sense in entry.senses])
    return element


def _sense_element(tag: str, sense: Sense) -> Element:
    element = Element(tag, dict(sense.unread.attributes))
    element.extend([fromstring(child) for child in sense.unread.children])
    if sense.part_of_speech and element.find("grammatical-info") is None:
        SubElement(element, "grammatical-info", value=sense.part_of_speech)
    _add_texts(element, "gloss", sense.glosses)
    if sense.definitions:  # one form per language is allowed
        codes = dict.fromkeys(code for code, _ in sense.definitions)
        joined = tuple((code, "; ".join(text for own, text in sense.definitions if own == code)) for code in codes)
        _add_texts(SubElement(element, "definition"), "form", joined)
    element.extend([_sense_element("subsense", below) for below in sense.subsenses])
    return element


def _add_texts(parent: Element, tag: str, texts: Texts) -> None:
    for language, text in texts:
        SubElement(SubElement(parent, tag, lang=language), "text").text = text


def _xml(element: Element) -> str:
    return _NOT_IN_XML.sub(" ", tostring(element, encoding="unicode"))
