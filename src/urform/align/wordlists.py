"""The `ALIGNMENT` column of a word list."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from math import inf
from statistics import mode

import numpy as np

from urform.align.extending import extended
from urform.align.multiple import align_words
from urform.core.aligned import alignment_cells, spells
from urform.core.errors import Place, Problem
from urform.core.morphemes import by_morpheme, by_word, mask_by_word, with_boundaries_of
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
    alignments, remade, problems = _alignments(units, method)
    suggested = (units.suggestion_mask("ALIGNMENT") > 0) | ~np.array(units.get("ALIGNMENT"), bool)
    suggested[remade] = True
    if units is words:
        added = _added_column(words, alignments)
    else:
        suggested = mask_by_word(units.with_columns(ALIGNMENT=alignments).with_masks(ALIGNMENT=suggested), "ALIGNMENT")
        alignments = list(map(with_boundaries_of, words["TOKENS"], by_word(units, alignments, " + ")))
        added = [""] * len(words)
    if problems:
        note(
            problems[0].message + (f" So it was in {counted(len(problems) - 1, 'other set')}." if problems[1:] else "")
        )
    aligned = words.with_suggestions(ALIGNMENT=alignments, ADDED=added).with_problems(problems)
    return aligned.with_masks(ALIGNMENT=suggested)


def _alignments(words: Wordlist, method: Aligner) -> tuple[list[str], list[int], list[Problem]]:
    """Every word's alignment, the rows whose given ones did not fit, and what to say of those."""
    tokens, given = words["TOKENS"], words.get("ALIGNMENT")
    valid = list(map(spells, given, tokens))
    alignments = [alignment if fits else word for alignment, word, fits in zip(given, tokens, valid, strict=True)]
    sets = {cogid: rows.tolist() for cogid, rows in words.cognate_sets().items() if len(rows) > 1}
    kept = {
        cogid: _of_commonest_length({index: given[row] for index, row in enumerate(rows) if valid[row]})
        for cogid, rows in sets.items()
    }
    remade = [row for row, fits in enumerate(valid) if given[row] and not fits]
    if all(len(kept[cogid]) == len(rows) for cogid, rows in sets.items()):
        return alignments, remade, []
    words.require_few_sounds()
    forms, problems = [[tokens[row] for row in rows] for rows in sets.values()], []
    for (cogid, rows), own, found in zip(sets.items(), forms, method(forms), strict=True):
        if len(kept[cogid]) == len(rows):
            continue
        free = [found[form] for form in own]
        for row, cell in zip(rows, extended(kept[cogid], free, own) if kept[cogid] else free, strict=True):
            alignments[row] = cell
        if misfits := [row for at, row in enumerate(rows) if given[row] and at not in kept[cogid]]:
            remade += misfits
            languages = listed(words["DOCULECT"][row] for row in misfits)
            message = f"In set {cogid}, the alignment of {languages} does not fit, and was made again."
            problems.append(Problem("alignment", message, Place(words.source)))
    return alignments, remade, problems


def _of_commonest_length(cells: dict[int, str]) -> dict[int, str]:
    lengths = {index: len(alignment_cells(cell)) for index, cell in cells.items()}
    commonest = mode(lengths.values()) if cells else 0
    return {index: cell for index, cell in cells.items() if lengths[index] == commonest}


def _added_column(words: Wordlist, alignments: Sequence[str]) -> list[str]:
    added = [""] * len(words)
    for rows in words.cognate_sets().values():
        if len(rows) > 2:
            cells = [alignments[row] for row in rows]
            positions = _added(Counter(cells))
            for row, cell in zip(rows, cells, strict=True):
                added[row] = positions[cell]
    return added


def _added(uses: Counter[str]) -> dict[str, str]:
    """Each alignment's sounds, if two or more, in the columns at an edge that fewer than half the set's words fill."""
    filled = {cell: [at for at, token in enumerate(alignment_cells(cell), 1) if token != GAP] for cell in uses}
    sizes = Counter(chain.from_iterable(filled[cell] for cell in uses.elements()))
    common = [at for at, size in sizes.items() if 2 * size >= uses.total()]
    first, last = min(common, default=0), max(common, default=inf)
    edges = {cell: ([at for at in own if at < first], [at for at in own if at > last]) for cell, own in filled.items()}
    return {cell: " ".join(str(at) for edge in both if len(edge) > 1 for at in edge) for cell, both in edges.items()}
