"""Reading back a table that Urform wrote: its suggestions, its decisions, and what the linguist changed meanwhile."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, islice

import numpy as np

from urform.core import provenance
from urform.core.errors import InputError, Place, Problem
from urform.core.morphemes import by_morpheme, fits, set_cells_by_word
from urform.core.provenance import CHECKSUM, PROTOFORM, SETTINGS, SUGGESTED
from urform.core.wordlist import Wordlist
from urform.formats.cells import read_cell
from urform.formats.entries import Entries
from urform.sounds.segmentation import Conventions, segment_all

# How strongly a cell speaks for its set's proto-form.
_TYPED, _MOVED, _AS_WRITTEN, _EDITED = range(1, 5)


def is_export(columns: provenance.Columns) -> bool:
    """A linguist's own column may have the same name."""
    cells = columns.get(CHECKSUM, ())
    filled = list(islice(filter(None, cells), 100))
    return bool(filled) and all(map(provenance.is_checksum, filled))


def for_lingpy(words: Wordlist) -> Wordlist:
    """The stored list with a last column `IPA`, without which LingPy takes no alignments. Urform does not read it."""
    stored = words.stored()
    if (
        "TOKENS" not in words
        or not words.columns.keys() & {"COGID", "COGIDS"}
        or "IPA" in map(str.upper, words.columns)
    ):
        return stored
    checksums = (
        {} if CHECKSUM in stored else provenance.bookkeeping({**words.columns, "FORM": words.get("FORM")}, {}, {})
    )
    return stored.with_columns(**checksums, IPA=[tokens.replace(" ", "") for tokens in words["TOKENS"]])


def row_checksum(cogid: str, cells: Iterable[str]) -> str:
    """Of a row of a wide table, whatever the order of its languages."""
    return f"w{zlib.crc32(' '.join([cogid, *sorted(filter(None, cells))]).encode()):08x}"


def as_edited(entries: Entries) -> Entries:
    """The entries without what the linguist's changes to an exported table have outdated."""
    cells = entries.columns.get(CHECKSUM, ())
    is_wide = any(cells) and all(re.fullmatch("(w[0-9a-f]{8})?", cell) for cell in cells)
    return _wide_as_edited(entries) if is_wide else _without_outdated_segments(entries)


def _wide_as_edited(entries: Entries) -> Entries:
    """A row that was changed is the linguist's."""
    marks, sets = list(entries.get(SUGGESTED)), entries.get("COGID")
    for _, group in groupby(range(len(entries)), entries.rows.__getitem__):
        row = list(group)
        if row_checksum(sets[row[0]], (entries.typed[at] for at in row)) != entries.columns[CHECKSUM][row[0]]:
            marks[row[0] : row[-1] + 1] = [""] * len(row)
    columns = {name: cells for name, cells in entries.columns.items() if name != CHECKSUM}
    return replace(entries, columns=columns | {SUGGESTED: marks}, ids_span_concepts=True)


def _without_outdated_segments(entries: Entries) -> Entries:
    """A `FORM` that was corrected beside its old `TOKENS` is to be segmented again."""
    if not is_export(entries.columns) or not {"FORM", "TOKENS"} <= entries.columns.keys():
        return entries
    forms, tokens, problems = entries.columns["FORM"], list(entries.columns["TOKENS"]), list(entries.problems)
    corrected = provenance.edited(entries.columns, "FORM") & ~provenance.edited(entries.columns, "TOKENS")
    for row in np.flatnonzero(corrected).tolist():
        if forms[row] and forms[row] != tokens[row].replace(" ", ""):
            message = f"The form is now “{forms[row]}”, so its segments “{tokens[row]}” were made again."
            tokens[row] = ""
            problems.append(Problem("corrected form", message, entries.place(row)))
    return replace(entries, columns=entries.columns | {"TOKENS": tokens}, problems=problems)


def restored(stored: Wordlist) -> Wordlist:
    """The list with its bookkeeping columns turned back into suggestion masks and settings."""
    words = stored
    if SETTINGS in stored:
        try:
            words = words.without_columns(SETTINGS).with_settings(**provenance.parse_settings(stored[SETTINGS]))
        except ValueError as error:
            cause = f"The column {SETTINGS}, which holds your tree and laws, is damaged or incomplete ({error})."
            raise InputError(
                cause, f"Restore it, or leave it out with --skip {SETTINGS}.", Place(stored.source)
            ) from None
    if not is_export(stored.columns):
        if SUGGESTED in stored and set(stored[SUGGESTED]) <= {"", "COGID"}:  # of a wide table
            words = words.without_columns(SUGGESTED).with_masks(COGID=np.array(stored[SUGGESTED]) != "")
        if PROTOFORM in words:
            words = words.with_columns(**{PROTOFORM: _protoforms(words, np.full(len(words), _TYPED))})
        return words
    edits = {name: provenance.edited(stored.columns, name) for name in provenance.CHECKED}
    old_sets = np.unique(provenance.stored_checksums(stored[CHECKSUM], "COGID"), return_inverse=True)[1]
    if PROTOFORM in words:
        # A word that leaves its set leaves the set's form behind, unless all its words do.
        left = edits["COGID"] & np.isin(old_sets, old_sets[~edits["COGID"]])
        claims = np.select([edits[PROTOFORM], left, edits["COGID"]], [_EDITED, 0, _MOVED], _AS_WRITTEN)
        words = words.with_columns(**{PROTOFORM: _protoforms(words, claims)})
    words = words.without_columns(CHECKSUM, SUGGESTED).with_masks(**provenance.parse_masks(stored.get(SUGGESTED)))
    return words.after_edits(edits, old_sets) if any(mask.any() for mask in edits.values()) else words


def _protoforms(words: Wordlist, claims: np.ndarray) -> list[str]:
    """Each set's form beside all its words: the commonest in the cells with the highest claim."""
    if (units := by_morpheme(words)) is not words:
        by_id = dict(zip(words["ID"], claims.tolist(), strict=True))
        own = _protoforms(units, np.array([by_id[number] for number in units["WORD_ID"]]))
        # A form that is not parted as its word is belongs to no set, and stays as it was typed.
        both = zip(set_cells_by_word(units, own), words[PROTOFORM], words["COGIDS"], strict=True)
        return [new if fits(typed, cogids) else new or typed for new, typed, cogids in both]
    typed = [_first_form(cell) for cell in words[PROTOFORM]]
    conventions = Conventions.of(list(filter(None, words.get("FORM"))))
    cells = [""] * len(words)
    for rows in words.cognate_sets().values():
        claiming = [row for row in rows.tolist() if claims[row] and (typed[row] or claims[row] == _EDITED)]
        if claiming:
            highest = claims[claiming].max()
            form = Counter(typed[row] for row in claiming if claims[row] == highest).most_common(1)[0][0]
            is_segmented = " " in form or not form or highest in (_MOVED, _AS_WRITTEN)
            for row in rows.tolist():
                cells[row] = form if is_segmented else segment_all([f"*{form}"], conventions)[0]
    return cells


def _first_form(cell: str) -> str:
    """Of an etymon as dictionaries print it, such as `*awa1, *awa-n ‘mouth’`."""
    if not re.search(r"[,;‘(\[?]|^\*.*\d$", cell) or (cell[0] != "*" and " " in cell and "," not in cell):
        return cell.lstrip("* ")
    return re.sub(r"(?<=\D)[1-9]$", "", next(iter(read_cell(cell).forms), "")).lstrip("* ")
