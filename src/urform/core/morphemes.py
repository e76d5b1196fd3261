"""A list with partial cognates, seen as a list of morphemes, so that later steps need not know the difference."""

import re
from collections.abc import Iterable
from itertools import groupby

import numpy as np

from urform.core.provenance import LAST_BIT, WHOLE
from urform.core.wordlist import Wordlist

_BOUNDARY = re.compile(r" [+_] ")


def morphemes_of(tokens: str) -> list[str]:
    """A `TOKENS` or `ALIGNMENT` cell cut at its boundaries."""
    return _BOUNDARY.split(tokens)


def has_partial_cognates(words: Wordlist) -> bool:
    """Whether most of the `COGIDS` cells that are filled have an id for each morpheme."""
    return "COGIDS" in words and 2 * sum(map(fits, words["TOKENS"], words["COGIDS"])) > sum(map(bool, words["COGIDS"]))


def by_morpheme(words: Wordlist) -> Wordlist:
    """A row per morpheme, with its id as `COGID` and its word's as `WORD_ID`; the list itself if it has no such ids.

    A word whose ids do not fit its morphemes stays whole and unjudged.
    """
    if not has_partial_cognates(words):
        return words
    rows: list[int] = []
    parts: list[tuple[str, str, str]] = []
    cells = zip(words["TOKENS"], words["COGIDS"], words.get("ALIGNMENT"), strict=True)
    for row, (tokens, cogids, alignment) in enumerate(cells):
        pieces, ids = (morphemes_of(tokens), cogids.split()) if fits(tokens, cogids) else ([tokens], ["0"])
        aligned = morphemes_of(alignment)
        rows += [row] * len(pieces)
        parts += zip(pieces, ids, aligned if len(aligned) == len(pieces) else [""] * len(pieces), strict=True)
    whole = words.take(rows).without_columns("COGID", "COGIDS", "ALIGNMENT")
    columns = dict(zip(("TOKENS", "COGID", "ALIGNMENT"), zip(*parts, strict=True), strict=True))
    morphemes = whole.with_columns(ID=range(1, len(rows) + 1), WORD_ID=whole["ID"], **columns)
    suggested = words.suggestion_mask("COGIDS")[rows] & _bits(np.array(rows))
    return morphemes.with_masks(COGID=suggested > 0, ALIGNMENT=words.suggestion_mask("ALIGNMENT")[rows])


def mask_by_word(morphemes: Wordlist) -> np.ndarray:
    """The suggestion mask of `COGIDS`, from that of the morphemes' `COGID`."""
    ids = np.array(morphemes["WORD_ID"])
    starts = np.flatnonzero(np.append(True, ids[1:] != ids[:-1]))
    suggested, owners = morphemes.suggestion_mask("COGID") > 0, np.searchsorted(starts, np.arange(len(ids)), "right")
    masks = np.bitwise_or.reduceat(_bits(owners) * suggested, starts)
    return np.where(np.logical_and.reduceat(suggested, starts), WHOLE, masks)


def _bits(owners: np.ndarray) -> np.ndarray:
    return 1 << np.minimum(np.arange(len(owners)) - np.searchsorted(owners, owners), LAST_BIT)


def by_word(morphemes: Wordlist, column: Iterable[str], separator: str = " ") -> list[str]:
    """A cell for each word of the list that `by_morpheme` took apart, from a cell for each morpheme."""
    owned = groupby(zip(morphemes["WORD_ID"], column, strict=True), key=lambda pair: pair[0])
    return [separator.join(cell for _, cell in pairs) for _, pairs in owned]


def with_boundaries_of(tokens: str, alignment: str) -> str:
    """An alignment joined from morphemes, with `_` again where the word has it."""
    marks = iter(_BOUNDARY.findall(tokens))
    return _BOUNDARY.sub(lambda found: next(marks, found[0]), alignment) if "_" in tokens else alignment


def fits(tokens: str, cogids: str) -> bool:
    return len(morphemes_of(tokens)) == len(cogids.split())
