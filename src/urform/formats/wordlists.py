"""Word lists in and out, in whatever format the file has."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from urform.core.errors import InputError, OutputError, Place
from urform.core.progress import counted, note
from urform.core.provenance import CHECKSUM, SUGGESTED
from urform.core.table import Table
from urform.core.wordlist import Wordlist
from urform.formats import exports
from urform.formats.cldf_archives import archive_entries
from urform.formats.cldf_reading import cldf_entries, metadata_file
from urform.formats.cldf_writing import METADATA_NAME, Protoforms, write_cldf
from urform.formats.conversions import FilePath, Source, as_source, loaded
from urform.formats.entries import Entries
from urform.formats.interpretation import Interpretation, interpret
from urform.formats.layouts.instructions import roles_table
from urform.formats.layouts.sheets import describe, table_entries
from urform.formats.nexus import wordlist_nexus
from urform.formats.output import output_file, write_text
from urform.formats.reading_options import TABLE_OPTIONS, ReadingOptions
from urform.formats.tables import TABLE_EXTENSIONS, TSV_EXTENSIONS, read_sheets, write_table

NEXUS_EXTENSIONS = (".nex", ".nexus", ".nxs")
CLDF_EXTENSIONS = (".cldf", ".json")
_PROBLEMS_SHOWN = 5
_URGENCY = {"layout": 0, "spelling": 1, "assumption": 2, "set aside": 3}  # what bears on most words comes first
WordlistLike = Wordlist | Source


def as_wordlist(words: WordlistLike, name: str = "words") -> Wordlist:
    return loaded(words, Wordlist, read, name)


def read(path: Source, **options: Any) -> Wordlist:
    """The word list in a table, workbook, CLDF dataset, project or data frame, with a row per word or wide.

    Args:
        fresh: Discard the cognate judgements and alignments.
        sheet: The sheet of a workbook to read.
        layout: What each row holds.
        concept_column: The heading of the column with the concepts.
        language_column: The heading of the column with the languages.
        form_column: The heading of the column with the words.
        skip: Columns, rows, sheets or languages to leave out.
        role: What columns or rows hold, each like `C=note` or `E=set of D`.
        roles: A file of such roles.
        set_ids: Whether a cognate id counts within its concept or in the whole list.
        profile: An orthography profile, or a folder with one per language.
        xsampa: The forms are in X-SAMPA.
        affricates: Whether an untied ts or dʒ is one sound or two.
        diphthongs: Whether vowels in a row are one sound or two.
        ignore_tones: Leave tones out of the segments.
    """
    found = examine(path, **options)
    note(found.summary)
    words = found.words
    for problem in sorted(words.problems, key=lambda problem: _URGENCY.get(problem.kind, len(_URGENCY)))[
        :_PROBLEMS_SHOWN
    ]:
        note(f"  {problem}")
    if len(words.problems) > _PROBLEMS_SHOWN:
        note(f"  {counted(len(words.problems) - _PROBLEMS_SHOWN, 'more problem')}: `urform check` lists them all.")
    return words


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes a list per row and no cycles; the garbage collector would scan them all, again and again."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def examine(path: Source, **options: Any) -> Interpretation:
    """As `read`, with an account of how the file was understood."""
    path, chosen = as_source(path), ReadingOptions.of(options)
    if Path(path).suffix.lower() == ".urform":
        entries = _project_entries(Path(path))
    elif Path(path).suffix.lower() == ".zip":
        entries = archive_entries(Path(path))
    elif metadata := metadata_file(Path(path)):
        entries = cldf_entries(metadata)
    else:
        sheets = read_sheets(path)
        entries, taken = table_entries(describe(sheets, chosen), sheets, chosen)
        roles = roles_table([(own.sheet, own.choice.layout, own.said) for own in taken])
        return replace(interpret(entries, chosen), roles=roles)
    if given := [name for name in TABLE_OPTIONS if getattr(chosen, name)]:
        option = f"--{given[0].replace('_', '-')}"
        raise InputError(f"This is {entries.layout}, and {option} is for tables.", f"Leave out {option}.", Place(path))
    return interpret(entries, chosen)


def write(
    words: Wordlist,
    path: FilePath,
    *,
    wide: bool = False,
    mrbayes: bool = False,
    beast: bool = False,
    protoforms: Protoforms | None = None,
) -> None:
    """Write TSV, CSV, xlsx, NEXUS or CLDF, as the extension says. Only CLDF has a place for `protoforms`."""
    target, extension = Path(path), Path(path).suffix.lower()
    if (mrbayes or beast) and (extension not in NEXUS_EXTENSIONS or (mrbayes and beast)):
        raise OutputError(
            "A file for MrBayes or BEAST is NEXUS, for one of them.",
            "End the name in .nex, and give one option.",
            Place(target.name),
        )
    if extension in TABLE_EXTENSIONS:
        stored = exports.for_lingpy(words) if extension in TSV_EXTENSIONS and not wide else words.stored()
        write_table(path, wide_table(words, marked=True) if wide else stored)
    elif extension in NEXUS_EXTENSIONS:
        write_text(path, wordlist_nexus(words, mrbayes=mrbayes, beast=beast))
    elif extension in CLDF_EXTENSIONS:
        with output_file(target if extension == ".json" else target / METADATA_NAME) as draft:
            write_cldf(words, draft, protoforms)
    else:
        remedy = "End the name in .tsv, .csv, .xlsx, .cldf, .json (CLDF), .nex, .docx or .tex."
        raise OutputError(f"A word list cannot be written as {extension}.", remedy, Place(target.name))


def wide_table(words: Wordlist, *, marked: bool = False) -> Table:
    """A column per language, and a row per concept or, if there are judgements, per cognate set.

    If `marked`, the words that Urform suggests for a set have a row of their own, which says so.
    """
    rows: dict[tuple[int, int, bool], dict[str, list[str]]] = {}
    suggested = (words.suggestion_mask("COGID") > 0) & marked
    keys = zip(words.concept_index.tolist(), words.cogids.tolist(), suggested.tolist(), strict=True)
    for key, doculect, form, tokens in zip(keys, words["DOCULECT"], words.get("FORM"), words["TOKENS"], strict=True):
        rows.setdefault(key, {}).setdefault(doculect, []).append(form or tokens)
    judged, has_marks, body = int(words.cogids.any()), int(suggested.any()), []
    for (concept, cogid, is_suggested), own in sorted(rows.items()):
        cells = [", ".join(own.get(name, ())) for name in words.doculects]
        marks = ["COGID" * is_suggested, exports.row_checksum(str(cogid), cells)] if has_marks else []
        body.append([words.concepts[concept], *[cogid] * judged, *cells, *marks])
    return Table(["CONCEPT", *["COGID"] * judged, *words.doculects, *[SUGGESTED, CHECKSUM] * has_marks], body)


def _project_entries(path: Path) -> Entries:
    from urform.formats.project import read_project_words

    words = read_project_words(path)
    blank = [""] * len(words)
    kept = [problem for problem in words.problems if problem.kind not in ("unknown sound", "script")]  # found anew
    return Entries(dict(words.stored().columns), str(path), [0] * len(words), blank, blank, "a project", [], kept, True)
