"""The `ALIGNMENT` column of a word list."""

from collections.abc import Callable, Sequence

import numpy as np

from urform.align.multiple import align_words
from urform.align.sets import alignment_cells
from urform.core.errors import Place, Problem
from urform.core.morphemes import by_morpheme, by_word, with_boundaries_of
from urform.core.progress import counted, note
from urform.core.wordlist import Wordlist
from urform.sounds import BOUNDARIES, GAP

#: From each set's `TOKENS` cells to the `ALIGNMENT` of each.
Aligner = Callable[[Sequence[Sequence[str]]], list[dict[str, str]]]


def align(words: Wordlist, *, method: Aligner = align_words) -> Wordlist:
    """The list with `ALIGNMENT`, and with `ADDED`: the positions in it of material that only some words add.

    A set keeps the alignment that all its words already have. With partial cognates, each morpheme is aligned in its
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
        note(f"{counted(len(problems), 'given alignment')} did not fit. {problems[0].message}")
    return words.with_columns(ALIGNMENT=alignments, ADDED=positions).with_problems(problems)


def _alignments(words: Wordlist, method: Aligner) -> tuple[list[str], list[Problem]]:
    tokens, given = words["TOKENS"], words.get("ALIGNMENT")
    valid = [bool(alignment) and _spells(alignment, word) for alignment, word in zip(given, tokens, strict=True)]
    alignments = [alignment if fits else word for alignment, word, fits in zip(given, tokens, valid, strict=True)]
    sets = {cogid: rows.tolist() for cogid, rows in words.cognate_sets().items() if len(rows) > 1}
    unsettled = {
        cogid: rows
        for cogid, rows in sets.items()
        if not all(valid[row] for row in rows) or len({len(alignment_cells(given[row])) for row in rows}) > 1
    }
    if unsettled:
        words.require_few_sounds()
        found = method([[tokens[row] for row in rows] for rows in sets.values()])
        for (cogid, rows), aligned in zip(sets.items(), found, strict=True):
            for row in rows if cogid in unsettled else ():
                alignments[row] = aligned[tokens[row]]
    message = "The alignment given for set {} does not fit its words, so the set was aligned again."
    redone = [cogid for cogid, rows in unsettled.items() if any(given[row] for row in rows)]
    return alignments, [Problem("alignment", message.format(cogid), Place(words.source)) for cogid in redone]


def _spells(alignment: str, tokens: str) -> bool:
    sounds = [cell for cell in alignment_cells(alignment) if cell != GAP and cell not in BOUNDARIES]
    return sounds == [token for token in tokens.split() if token not in BOUNDARIES]


def _added(rows: Sequence[Sequence[str]]) -> np.ndarray:
    """Which cells lie in a run of two or more columns, at an edge of the set, that fewer than half its words fill."""
    filled = np.array(rows) != GAP
    common = np.flatnonzero(2 * filled.sum(0) >= len(rows))
    marks = np.zeros_like(filled)
    for edge in (slice(0, common[0]), slice(common[-1] + 1, None)) if len(common) else ():
        marks[:, edge] = filled[:, edge] & (filled[:, edge].sum(1, keepdims=True) > 1)
    return marks
