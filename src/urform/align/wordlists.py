"""The `ALIGNMENT` column of a word list."""

from collections.abc import Sequence
from statistics import mode

import numpy as np

from urform.align.copies import Aligner, around_copies
from urform.align.cuts import Cuts
from urform.align.extending import extended
from urform.align.multiple import align_words
from urform.core.aligned import alignment_cells, spells
from urform.core.errors import Place, Problem
from urform.core.morphemes import by_morpheme, by_word, mask_by_word, with_boundaries_of
from urform.core.progress import counted, listed, note
from urform.core.wordlist import Wordlist


def align_roots(sets: Sequence[Sequence[str]]) -> list[dict[str, str]]:
    """The default `Aligner`."""
    return around_copies(align_words, sets)


def align(words: Wordlist, *, method: Aligner = align_roots) -> Wordlist:
    """The list with `ALIGNMENT`, with `ADDED`: the positions in it that are no part of the etymon, and with `CUTS`.

    Given alignments are kept, and other words fitted into them. With partial cognates, each morpheme is aligned in its
    own set. Loans and words in no set stand alone.
    """
    return aligned_and_cut(words, method)[0]


def aligned_and_cut(words: Wordlist, method: Aligner) -> tuple[Wordlist, Cuts]:
    """`align`, and the cuts in its comparable words. A list with partial cognates needs none."""
    units = by_morpheme(words)
    alignments, remade, problems = _alignments(units, method)
    suggested = (units.suggestion_mask("ALIGNMENT") > 0) | ~np.array(units.get("ALIGNMENT"), bool)
    suggested[remade] = True
    if units is not words:
        suggested = mask_by_word(units.with_columns(ALIGNMENT=alignments).with_masks(ALIGNMENT=suggested), "ALIGNMENT")
        alignments = list(map(with_boundaries_of, words["TOKENS"], by_word(units, alignments, " + ")))
    rows, (added, cut) = words.comparable & (units is words), np.full((2, len(words)), "", object)
    cuts = Cuts.of(words.with_suggestions(ALIGNMENT=alignments).take(rows))
    added[rows], cut[rows] = cuts.added_cells(), cuts.cut_tokens()
    if problems:
        note(
            problems[0].message + (f" So it was in {counted(len(problems) - 1, 'other set')}." if problems[1:] else "")
        )
    aligned = words.with_suggestions(ALIGNMENT=alignments, ADDED=added, CUTS=cut).with_problems(problems)
    return aligned.with_masks(ALIGNMENT=suggested), cuts


def alignments_of(words: Wordlist) -> list[str]:
    """The `ALIGNMENT` cells alone, of whole words."""
    return _alignments(words, align_roots)[0]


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
