"""Dictionaries in any format, and the word list that they add up to."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from urform.core.errors import InputError, Place
from urform.core.progress import listed
from urform.core.provenance import CHECKSUM
from urform.core.wordlist import Wordlist
from urform.formats.cells import read_cell
from urform.formats.conversions import Source, as_source, is_source
from urform.formats.dictionary_entries import UNKNOWN_LANGUAGE, Dictionary, Entry, no_headword
from urform.formats.dictionary_tables import table_dictionaries
from urform.formats.entries import Entries, free_name
from urform.formats.frames import Frame
from urform.formats.lift import parse_lift
from urform.formats.reading_options import DictionaryOptions, ReadingOptions
from urform.formats.text import read_bytes, read_text
from urform.formats.toolbox import parse_toolbox
from urform.formats.transcriptions import find_words
from urform.sounds.profiles import Grapheme, draft_profile

_TOOLBOX_EXTENSIONS = (".sfm", ".db", ".mdf", ".dic", ".lex")
_COLUMNS = ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID", "GLOSS", "POS", "ENTRY")
_RESULTS = ("SCORE", "PROTOFORM", "VERDICT_NOTE")
# Where affixes attach, and a homonym's number.
_SOUNDLESS = re.compile(r"^[~=]+|[~=]+$|(?<=\s)[~=]+(?=\w)|(?<=\w)[~=]+(?=\s)|·|(?<=\w)_\d+$")
_SPELLED = 0.01  # the share of letters with another usual value than the IPA's that suggests a practical spelling


def read_dictionaries(paths: Source | Iterable[Source]) -> list[Dictionary]:
    """A dictionary per language. A file is named after its language, unless it is a table with a column for it."""
    found: dict[str, Dictionary] = {}
    for path in map(as_source, [paths] if is_source(paths) else paths):
        for dictionary in table_dictionaries(path) if isinstance(path, Frame) else _read(Path(path)):
            # macOS gives file names with their accents as separate characters.
            dictionary = replace(dictionary, language=unicodedata.normalize("NFC", dictionary.language))
            if found.setdefault(dictionary.language, dictionary) is not dictionary:
                remedy = "Give each language once: rename or join the files."
                raise InputError(f"This is a second dictionary of {dictionary.language}.", remedy, Place(path))
    return list(found.values())


def dictionary_words(dictionaries: Sequence[Dictionary], options: DictionaryOptions | None = None) -> Wordlist:
    """A row per entry, with its full `GLOSS`, its `POS` and, as `ENTRY`, its number in its dictionary."""
    options = options or DictionaryOptions()
    chosen = [row for dictionary in dictionaries for row in _rows(dictionary, options)]
    if chosen and not options.fresh:
        _mark_loans(chosen)
    entries, rows = [entry for entry, _ in chosen], [row for _, row in chosen]
    typed = [(options.pronunciation and entry.pronunciation) or entry.headword for entry in entries]
    cells: dict[str, Sequence[str]] = {
        "DOCULECT": [row["DOCULECT"] for row in rows],
        "FORM": [_SOUNDLESS.sub("", form) or form for form in typed],
        "TOKENS": [entry.cells.get("TOKENS", "") for entry in entries],
    }
    blank = [""] * len(rows)
    # Rows count through all the files here, and problems get their own places back below.
    segmented = find_words(
        Entries(cells, "", range(len(rows)), blank, blank, ""), ReadingOptions(profile=options.profile)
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


def profile_draft(dictionary: Dictionary) -> list[Grapheme]:
    """A guess at the headwords' letters; nothing if they look like IPA, or come with their segments."""
    typed = (_SOUNDLESS.sub("", entry.headword) for entry in dictionary.entries if not entry.cells.get("TOKENS"))
    graphemes = draft_profile(form for headword in typed for form in read_cell(headword).forms)
    doubtful = sum(grapheme.count for grapheme in graphemes if grapheme.remark)
    return graphemes if doubtful > _SPELLED * sum(grapheme.count for grapheme in graphemes) else []


def _read(path: Path) -> list[Dictionary]:
    data = read_bytes(path)
    start = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if path.suffix.lower() == ".lift" or start.startswith((b"<?xml", b"<lift")):
        return [parse_lift(data, str(path))]
    if path.suffix.lower() in _TOOLBOX_EXTENSIONS or re.search(rb"(?im)^\\(lx\w*|_sh)\s", start):
        return [parse_toolbox(read_text(path), str(path))]
    return table_dictionaries(path)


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
        rows.append((entry, row | {name: entry.cells[own] for own, name in _carried(tuple(entry.cells)).items()}))
    if not rows:
        present = Counter(sense.part_of_speech for entry in dictionary.entries for sense in entry.all_senses)
        labels = [label for label, _ in present.most_common() if label]
        cause = f"{dictionary.language} has no entry" + (f" marked {listed(options.pos)}." if wanted else ".")
        remedy = f"Its parts of speech are {listed(labels, 15)}." if wanted and labels else "Leave this file out."
        raise InputError(cause, remedy)
    return rows


@lru_cache(maxsize=16)
def _carried(columns: tuple[str, ...]) -> dict[str, str]:
    """A table's other columns, each with a name that none of ours has."""
    names: dict[str, str] = {}
    for column in columns:
        if column.upper() in (*_COLUMNS, *_RESULTS):
            if column not in ("COGID", "TOKENS"):
                names[column] = free_name(f"SOURCE_{column}", [*columns, *names.values()])
        elif column != "ALIGNMENT" or CHECKSUM in columns:  # a list that Urform wrote keeps its study
            names[column] = column
    return names


def _mark_loans(chosen: list[tuple[Entry, dict[str, str]]]) -> None:
    """Give each entry that its dictionary calls borrowed a negative set of its own."""
    last = max(abs(int(row["COGID"] or 0)) for _, row in chosen)
    for number, row in enumerate((row for entry, row in chosen if entry.borrowed), last + 1):
        row["COGID"] = str(-number)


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
