"""Reading a file of laws: its comments, classes and sections."""

import os
import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from urform.core.errors import InputError, Place
from urform.formats.conversions import FilePath, loaded
from urform.formats.text import read_text
from urform.laws.model import Choice, Law, Laws, Section, Sounds
from urform.laws.parser import BUILT_IN_CLASSES, Parser
from urform.laws.scanner import QUOTED, Source, unquoted

MOST_LAW_LENGTH = 2000
LawsLike = Laws | FilePath

_BEFORE_COMMENT = re.compile(r'(?:[^";]+|"[^"]*"|")*')
_DEFINITION = re.compile(r"\s*(\w+)\s*=(?!>)")
_NUMBERING = re.compile(r"\s*(\(\d+[a-z]?\)|\d+[a-z]?[.)]|[-–•])\s+(?=[^>→])")
_BARE_HEADING = re.compile(r"\s*=?\s*([^\W\d_]{2}[\w '’-]*):?")
_SLASHED = re.compile(r"\s*([^/]*?)\s*/\s*([^/]*?)\s*/([^/]*_[^/]*)(?:/([^/]*))?")
_AFFIXES = {
    "ending": re.compile(r"\s*(-)[^\s>→][^>→]*[>→]\s*(-)\S"),
    "prefix": re.compile(r"[^>→]*\S(-)\s+[>→][^/]*\S(-)\s*(?:$|/|except)"),
}
_OWN_NOTE = re.compile(r"# (tendency|ending|prefix): .* in [\d,]+ of [\d,]+ words?: \*")  # written afresh each time
_NAME = re.compile(rf'\s*({QUOTED}|[^:,"]*)\s*')


def read_laws(path: str | os.PathLike[str], *, letters: bool = False) -> Laws:
    return parse_laws(read_text(path), file=str(path), letters=letters)


def as_laws(laws: LawsLike, name: str = "laws") -> Laws:
    """A text has an arrow or several lines, and is otherwise the name of a file."""
    is_text = isinstance(laws, str) and re.search("[>→\n]", laws)
    return parse_laws(str(laws)) if is_text else loaded(laws, Laws, read_laws, name)


def parse_laws(text: str, *, file: str = "", letters: bool = False) -> Laws:
    """Read laws, raising an `InputError` with the line and column of the first mistake.

    With `letters`, each character is a unit, and a capital that names no class is a letter.
    """
    classes: dict[str, Sounds | Choice] = dict(BUILT_IN_CLASSES)
    defined: set[str] = set()
    definitions: list[str] = []
    remarks: list[str] = []
    sections: list[tuple[Section, list[Law]]] = [(Section(), [])]
    visible = "".join(own for own in text if unicodedata.category(own) != "Cf" or letters)
    for number, line in enumerate(re.split(r"\r\n?|\n", unicodedata.normalize("NFC", visible)), 1):
        code, comment = _split_comment(line)
        source = Source(code, file, number)
        if not code.strip():
            remarks += [line.strip()] if line.strip() and not _OWN_NOTE.match(line) else []
            continue
        if code.lstrip().startswith("=="):
            sections.append((replace(_heading(source), comment=comment, remarks=tuple(remarks)), []))
        elif len(code) > MOST_LAW_LENGTH:
            raise source.error(MOST_LAW_LENGTH, f"The line is over {MOST_LAW_LENGTH:,} characters long.", "Split it.")
        elif match := _DEFINITION.match(code):
            _check_class_name(source, match, defined, any(laws for _, laws in sections))
            classes[match[1]] = Parser(source, classes, letters, match.end()).definition(match[1])
            defined.add(match[1])
            definitions += [*remarks, line.strip()]
        else:
            law = _law(source, classes, letters)
            sections[-1][1].append(replace(law, comment=comment, remarks=tuple(remarks)))
        remarks = []
    filled = tuple(replace(section, laws=tuple(laws)) for section, laws in sections if section.name or laws)
    return Laws(filled, tuple(definitions), tuple(remarks))


@lru_cache(maxsize=65536)
def parse_law(text: str, *, letters: bool = False) -> Law:
    """Read a single law, such as `k > tʃ / _ [+front]`."""
    laws = parse_laws(text, letters=letters).of()
    if len(laws) != 1:
        raise InputError(f"This is not one law: {text}", "A law looks like k > tʃ / _ i.", Place())
    return laws[0]


def _law(source: Source, classes: dict[str, Sounds | Choice], letters: bool) -> Law:
    if (heading := _BARE_HEADING.fullmatch(source.text)) and heading[1][0].isupper():
        raise source.error(0, "This is no law.", f"To begin a language's section, write == {heading[1]}")
    number = None if letters else _NUMBERING.match(source.text)
    start = number.end() if number else 0
    if (other := _SLASHED.fullmatch(source.text)) and not re.search("[>→]", source.text):
        ours = " ".join(f"{other[1] or '∅'} > {other[2] or '∅'} / {other[3].replace('_', ' _ ')}".split())
        ours += f" except {other[4].replace('_', ' _ ').strip()}" if other[4] else ""
        cause = "This is the notation of the Sound Change Applier (SCA)."
        raise source.error(0, cause, f"In Urform's, the law is {ours.removesuffix(' / _')}")
    for affix, shape in _AFFIXES.items():
        if found := shape.match(source.text, start):
            plain = "".join(
                " " if at in (found.start(1), found.start(2)) else own for at, own in enumerate(source.text)
            )
            law = Parser(replace(source, text=plain), classes, letters, start).law(affix)
            return replace(law, text=source.text.strip())
    return Parser(source, classes, letters, start).law()


def _split_comment(line: str) -> tuple[str, str]:
    if line.lstrip().startswith("#"):
        return "", ""
    code = _BEFORE_COMMENT.match(line)
    end = code.end() if code else 0
    return line[:end].rstrip(), line[end + 1 :].strip()


def _check_class_name(source: Source, match: re.Match[str], defined: set[str], after_laws: bool) -> None:
    name, column = match[1], match.start(1)
    if not (name[0].isupper() and name.isalpha()):
        raise source.error(column, f"{name} cannot name a class.", "Use letters only, and begin with a capital.")
    if name in defined:
        raise source.error(column, f"The class {name} is already defined.", "Give this one another name.")
    if name in BUILT_IN_CLASSES and after_laws:
        raise source.error(column, f"The laws above take {name} in its usual sense.", "Define it before them.")


def _heading(source: Source) -> Section:
    """`== Hawaiian`, or `== Tahitic: Maori, Tahitian`."""
    text = source.text.rstrip("= \t")
    at = len(text) - len(text.lstrip().lstrip("="))
    names: list[str] = []
    remedy = "A heading looks like == Maori or == Tahitic: Maori, Tahitian. Quote a name that holds a colon or comma."
    while True:
        match = _NAME.match(text, at)
        if not match or not match[1].strip():
            raise source.error(at, "A name is missing here.", remedy)
        names.append(unquoted(match[1]) if match[1].startswith('"') else match[1].strip())
        at = match.end()
        if at == len(text):
            return Section(names[0], members=tuple(dict.fromkeys(names[1:])))
        if text[at] != (":" if len(names) == 1 else ","):
            raise source.error(at, f"{text[at]} has no meaning here.", remedy)
        at += 1
