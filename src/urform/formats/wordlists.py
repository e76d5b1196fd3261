"""Word lists in and out, in whatever format the file has."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from urform.core.errors import OutputError, Place
from urform.core.progress import counted, note
from urform.core.table import Table
from urform.core.wordlist import Wordlist
from urform.formats.cldf_archives import archive_entries
from urform.formats.cldf_reading import cldf_entries, metadata_file
from urform.formats.cldf_writing import METADATA_NAME, write_cldf
from urform.formats.conversions import FilePath, Source, as_source, loaded
from urform.formats.entries import Entries
from urform.formats.interpretation import Interpretation, interpret
from urform.formats.layouts import table_entries
from urform.formats.nexus import wordlist_nexus
from urform.formats.output import output_file, write_text
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import TABLE_EXTENSIONS, read_sheets, write_table

NEXUS_EXTENSIONS = (".nex", ".nexus", ".nxs")
_PROBLEMS_SHOWN = 5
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
        skip: Columns or languages to leave out.
        set_ids: Whether a cognate id counts within its concept or in the whole list.
        profile: An orthography profile, or a folder with one per language.
        xsampa: The forms are in X-SAMPA.
        affricates: Whether an untied ts or dʒ is one sound or two.
        diphthongs: Whether vowels in a row are one sound or two.
    """
    found = examine(path, **options)
    note(found.summary)
    words = found.words
    # Words that were left out matter most.
    for problem in sorted(words.problems, key=lambda problem: problem.kind != "set aside")[:_PROBLEMS_SHOWN]:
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
        entries = table_entries(read_sheets(path), chosen)
    return interpret(entries, chosen)


def write(words: Wordlist, path: FilePath, *, wide: bool = False, mrbayes: bool = False) -> None:
    """Write TSV, CSV, xlsx, LaTeX, NEXUS or CLDF, as the extension says. LaTeX tables are always wide."""
    target, extension = Path(path), Path(path).suffix.lower()
    if extension in TABLE_EXTENSIONS:
        write_table(path, wide_table(words) if wide or extension == ".tex" else words.stored())
    elif extension in NEXUS_EXTENSIONS:
        write_text(path, wordlist_nexus(words, mrbayes=mrbayes))
    elif extension in (".json", ".cldf"):
        with output_file(target if extension == ".json" else target / METADATA_NAME) as draft:
            write_cldf(words.stored(), draft)
    else:
        remedy = "End the name in .tsv, .csv, .xlsx, .cldf, .json (CLDF), .nex or .tex."
        raise OutputError(f"A word list cannot be written as {extension}.", remedy, Place(target.name))


def wide_table(words: Wordlist) -> Table:
    """A column per language, and a row per concept or, if there are judgements, per cognate set."""
    rows: dict[tuple[int, int], dict[str, list[str]]] = {}
    keys = zip(words.concept_index.tolist(), words.cogids.tolist(), strict=True)
    for key, doculect, form, tokens in zip(keys, words["DOCULECT"], words.get("FORM"), words["TOKENS"], strict=True):
        rows.setdefault(key, {}).setdefault(doculect, []).append(form or tokens)
    judged = int(words.cogids.any())
    body = [
        [words.concepts[concept], *[cogid] * judged, *(", ".join(own.get(name, ())) for name in words.doculects)]
        for (concept, cogid), own in sorted(rows.items())
    ]
    return Table(["CONCEPT", *["COGID"] * judged, *words.doculects], body)


def _project_entries(path: Path) -> Entries:
    from urform.formats.project import read_project_words

    words = read_project_words(path)
    blank = [""] * len(words)
    kept = [problem for problem in words.problems if problem.kind not in ("unknown sound", "script")]  # found anew
    return Entries(dict(words.stored().columns), str(path), [0] * len(words), blank, blank, "a project", [], kept, True)
