"""The `ALIGNMENT` column of a word list."""

from collections.abc import Callable, Sequence
from statistics import mode

import numpy as np

from urform.align.extending import extended
from urform.align.multiple import align_words
from urform.align.sets import alignment_cells, sounds_of
from urform.core.errors import Place, Problem
from urform.core.morphemes import by_morpheme, by_word, with_boundaries_of
from urform.core.progress import counted, listed, note
from urform.core.wordlist import Wordlist
from urform.sounds import GAP

#: From each set's `TOKENS` cells to the `ALIGNMENT` of each.
Aligner = Callable[[Sequence[Sequence[str]]], list[dict[str, str]]]


def align(words: Wordlist, *, method: Aligner = align_words) -> Wordlist:
    """The list with `ALIGNMENT`, and with `ADDED`: the positions in it of material that only some words add.

    Given alignments are kept, and other words fitted into them. With partial cognates, each morpheme is aligned in its
    own set. Loans and words in no set stand alone.
    """
    units = by_morpheme(words)
    alignments, problems = _alignments(units, method)
    added = [np.zeros(0, bool)] * len(units)
    for rows in units.cognate_sets().values():
        if len(rows) > 2:
            for row, marks in zip(rows, _added([alignment_cells(alignments[row]) for row in rows]), strict=True):
                added[row] = marks
    if units is not words:
        alignments = list(map(with_boundaries_of, words["TOKENS"], by_word(units, alignments, " + ")))
        added = [np.zeros(0, bool)] * len(words)
    positions = (" ".join(map(str, np.flatnonzero(marks) + 1)) if marks.any() else "" for marks in added)
    if problems:
        note(
            problems[0].message + (f" So it was in {counted(len(problems) - 1, 'other set')}." if problems[1:] else "")
        )
    return words.with_columns(ALIGNMENT=alignments, ADDED=positions).with_problems(problems)


def _alignments(words: Wordlist, method: Aligner) -> tuple[list[str], list[Problem]]:
    tokens, given = words["TOKENS"], words.get("ALIGNMENT")
    valid = [bool(cell) and sounds_of(cell) == sounds_of(word) for cell, word in zip(given, tokens, strict=True)]
    alignments = [alignment if fits else word for alignment, word, fits in zip(given, tokens, valid, strict=True)]
    sets = {cogid: rows.tolist() for cogid, rows in words.cognate_sets().items() if len(rows) > 1}
    kept = {
        cogid: _of_commonest_length({index: given[row] for index, row in enumerate(rows) if valid[row]})
        for cogid, rows in sets.items()
    }
    if all(len(kept[cogid]) == len(rows) for cogid, rows in sets.items()):
        return alignments, []
    words.require_few_sounds()
    forms, problems = [[tokens[row] for row in rows] for rows in sets.values()], []
    for (cogid, rows), own, found in zip(sets.items(), forms, method(forms), strict=True):
        if len(kept[cogid]) == len(rows):
            continue
        free = [found[form] for form in own]
        for row, cell in zip(rows, extended(kept[cogid], free, own) if kept[cogid] else free, strict=True):
            alignments[row] = cell
        if misfits := [words["DOCULECT"][row] for at, row in enumerate(rows) if given[row] and at not in kept[cogid]]:
            message = f"In set {cogid}, the alignment of {listed(misfits)} does not fit, and was made again."
            problems.append(Problem("alignment", message, Place(words.source)))
    return alignments, problems


def _of_commonest_length(cells: dict[int, str]) -> dict[int, str]:
    lengths = {index: len(alignment_cells(cell)) for index, cell in cells.items()}
    commonest = mode(lengths.values()) if cells else 0
    return {index: cell for index, cell in cells.items() if lengths[index] == commonest}


def _added(rows: Sequence[Sequence[str]]) -> np.ndarray:
    """Which cells lie in a run of two or more columns, at an edge of the set, that fewer than half its words fill."""
    filled = np.array(rows) != GAP
    common = np.flatnonzero(2 * filled.sum(0) >= len(rows))
    marks = np.zeros_like(filled)
    for edge in (slice(0, common[0]), slice(common[-1] + 1, None)) if len(common) else ():
        marks[:, edge] = filled[:, edge] & (filled[:, edge].sum(1, keepdims=True) > 1)
    return marks
