"""Dictionaries in any format, and the word list that they add up to."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from urform.core.errors import InputError, Place, Problem
from urform.core.progress import listed
from urform.core.wordlist import Wordlist
from urform.formats.arguments import checked
from urform.formats.cells import is_missing
from urform.formats.dictionary_entries import UNKNOWN_LANGUAGE, Dictionary, Entry, Sense, no_headword
from urform.formats.entries import Entries, free_name
from urform.formats.frames import Frame
from urform.formats.headings import ALIASES
from urform.formats.lift import parse_lift
from urform.formats.reading_options import DictionaryOptions, ReadingOptions
from urform.formats.tables import read_records
from urform.formats.text import read_bytes, read_text
from urform.formats.toolbox import parse_toolbox
from urform.formats.transcriptions import find_words

_TOOLBOX_EXTENSIONS = (".sfm", ".db", ".mdf", ".dic", ".lex")
_HEADINGS = (
    {"GLOSS": "GLOSS", "FORM": "FORM", "HEADWORD": "FORM", "LEMMA": "FORM"}
    | {alias: "GLOSS" if name == "CONCEPT" else name for alias, name in ALIASES.items()}
    | dict.fromkeys(("DEFINITION", "DESCRIPTION", "SENSE", "ENGLISH"), "GLOSS")
    | dict.fromkeys(("POS", "PART_OF_SPEECH", "WORD_CLASS", "PS"), "POS")
)
_COLUMNS = ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID", "GLOSS", "POS", "ENTRY")
_SOUNDLESS = re.compile(r"^[~=]+|[~=]+$|·|(?<=\w)_\d+$")  # where affixes attach, and a homonym's number


@checked
def read_dictionaries(paths: Iterable[str | os.PathLike[str]]) -> list[Dictionary]:
    """A dictionary per language. A file is named after its language, unless it is a table with a column for it."""
    found: dict[str, Dictionary] = {}
    for path in paths:
        for dictionary in _table(path) if isinstance(path, Frame) else _read(Path(path)):
            if found.setdefault(dictionary.language, dictionary) is not dictionary:
                remedy = "Give each language once: rename or join the files."
                raise InputError(f"This is a second dictionary of {dictionary.language}.", remedy, Place(path))
    return list(found.values())


@checked
def dictionary_words(dictionaries: Sequence[Dictionary], options: DictionaryOptions | None = None) -> Wordlist:
    """A row per entry, with its full `GLOSS`, its `POS` and, as `ENTRY`, its number in its dictionary."""
    options = options or DictionaryOptions()
    chosen = [row for dictionary in dictionaries for row in _rows(dictionary, options)]
    entries, rows = [entry for entry, _ in chosen], [row for _, row in chosen]
    typed = [(options.pronunciation and entry.pronunciation) or entry.headword for entry in entries]
    cells = {
        "DOCULECT": [row["DOCULECT"] for row in rows],
        "FORM": [_SOUNDLESS.sub("", form) or form for form in typed],
        "TOKENS": [entry.cells.get("TOKENS", "") for entry in entries],
    }
    blank = [""] * len(rows)
    # Rows count through all the files here, and problems get their own places back below.
    segmented = find_words(
        Entries({**cells}, "", range(len(rows)), blank, blank, ""), ReadingOptions(profile=options.profile)
    )
    tokens = dict(zip(segmented.entries[::-1], segmented.tokens[::-1], strict=True))  # of variants, the first
    problems = [problem for dictionary in dictionaries for problem in dictionary.problems]
    problems += [replace(problem, place=entries[problem.place.row].place) for problem in segmented.problems]
    explained = {problem.place.row for problem in segmented.problems}
    problems += [
        no_headword(entry.place) for at, entry in enumerate(entries) if at not in tokens and at not in explained
    ]
    kept = [rows[at] | {"ID": str(number), "TOKENS": tokens[at]} for number, at in enumerate(sorted(tokens), 1)]
    names = dict.fromkeys([*_COLUMNS, *(name for row in kept for name in row)])
    words = Wordlist({name: tuple(row.get(name, "") for row in kept) for name in names}, "", tuple(problems))
    given = words.get("SOURCE_ID")
    if len(set(given)) == len(given) and all(re.fullmatch("[1-9][0-9]{0,14}", cell) for cell in given):
        return words.with_columns(ID=given).without_columns("SOURCE_ID")
    return words


def _read(path: Path) -> list[Dictionary]:
    data = read_bytes(path)
    start = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if path.suffix.lower() == ".lift" or start.startswith((b"<?xml", b"<lift")):
        return [parse_lift(data, str(path))]
    if path.suffix.lower() in _TOOLBOX_EXTENSIONS or re.search(rb"(?im)^\\(lx|_sh)\s", start):
        return [parse_toolbox(read_text(path), str(path))]
    return _table(path)


def _table(path: Path | Frame) -> list[Dictionary]:
    stem = path.stem if isinstance(path, Path) else ""
    records = read_records(path, ["FORM", "GLOSS"] if stem else ["DOCULECT", "FORM", "GLOSS"], _HEADINGS)
    entries: dict[str, list[Entry]] = {}
    problems: list[Problem] = []
    for index, cells in enumerate(records):
        form, gloss, language = cells.pop("FORM"), cells.pop("GLOSS"), cells.pop("DOCULECT", stem)
        place = records.place(index)
        if is_missing(form):
            problems.append(no_headword(place))
            continue
        if not language:
            raise InputError(f"The word {form} has no language.", "Fill in the cell.", records.place(index, "DOCULECT"))
        sense = Sense(cells.pop("POS", ""), definitions=((UNKNOWN_LANGUAGE, " ".join(gloss.split())),))
        entries.setdefault(language, []).append(Entry(((UNKNOWN_LANGUAGE, form),), (sense,), cells=cells, place=place))
    if not entries:
        raise InputError("No row has a headword.", "Check which column holds the forms.", Place(path))
    found = [Dictionary(language, tuple(own)) for language, own in entries.items()]
    return [replace(found[0], problems=tuple(problems)), *found[1:]]


def _rows(dictionary: Dictionary, options: DictionaryOptions) -> list[tuple[Entry, dict[str, str]]]:
    language, rows = _gloss_language(dictionary, options.gloss_language), []
    wanted = {name.casefold() for name in options.pos}
    for number, entry in enumerate(dictionary.entries, 1):
        labels = list(filter(None, dict.fromkeys(sense.part_of_speech for sense in entry.all_senses)))
        if not entry.headword or (wanted and not any(wanted & _categories(label) for label in labels)):
            continue
        gloss = entry.meaning(language)
        row = {"DOCULECT": dictionary.language, "CONCEPT": gloss, "FORM": entry.headword, "GLOSS": gloss}
        row |= {"POS": "/".join(labels), "ENTRY": str(number), "COGID": "" if options.fresh else _cogid(entry)}
        others = {name: cell for name, cell in entry.cells.items() if name not in ("", "COGID", "TOKENS", "ALIGNMENT")}
        rows.append((entry, row | {_column_name(name): cell for name, cell in others.items()}))
    if not rows:
        present = Counter(sense.part_of_speech for entry in dictionary.entries for sense in entry.all_senses)
        labels = [label for label, _ in present.most_common() if label]
        cause = f"{dictionary.language} has no entry" + (f" marked {listed(options.pos)}." if wanted else ".")
        remedy = f"Its parts of speech are {listed(labels, 15)}." if wanted and labels else "Leave this file out."
        raise InputError(cause, remedy)
    return rows


def _column_name(name: str) -> str:
    return free_name(f"SOURCE_{name}" if name.upper() in _COLUMNS else name, _COLUMNS)


def _cogid(entry: Entry) -> str:
    cell = entry.cells.get("COGID", "").partition(" ")[0]  # of several sets, the first
    if cell and not re.fullmatch(r"-?[0-9]{1,15}", cell):
        remedy = "Number the sets, or ignore them with --fresh."
        raise InputError(f"“{cell}” is not the number of a cognate set.", remedy, replace(entry.place, column="COGID"))
    return cell


def _categories(label: str) -> set[str]:
    """`vi/vt.constr` answers to its whole self, to `vi` and `vt.constr`, and to `vt`."""
    parts = [part.strip() for part in label.casefold().split("/")]
    return {label.casefold(), *parts, *(re.split(r"[\W\d_]", part)[0] for part in parts)}


def _gloss_language(dictionary: Dictionary, asked: str | None) -> str:
    """By default English, unless another language explains twice as many senses."""
    counts = dictionary.gloss_languages()
    names = {code.removeprefix("qaa-x-").casefold(): code for code in counts}
    if asked and asked.casefold() in names:
        return names[asked.casefold()]
    if asked and len(counts) > 1:
        raise InputError(f"{dictionary.language} has no glosses in {asked}.", f"Choose from {listed(names)}.")
    return max(counts, key=lambda code: counts[code] * (2 if code == "en" else 1), default=UNKNOWN_LANGUAGE)
