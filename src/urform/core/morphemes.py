"""A list with partial cognates, seen as a list of morphemes, so that later steps need not know the difference."""

import re
from collections.abc import Iterable
from itertools import chain, groupby

import numpy as np

from urform.core.provenance import LAST_BIT, PROTOFORM, SET_COLUMNS, WHOLE
from urform.core.wordlist import Wordlist
from urform.sounds.chart import MISSING

_BOUNDARY = re.compile(r" [+_] ")
_MOST_MORPHEMES = 100


def morpheme_id(word: int, position: int) -> int:
    """A word's first morpheme has the word's id. The second of word 12 has -1202, whatever other words there are."""
    return -(_MOST_MORPHEMES * word + position + 1) if position else word


def word_id(morpheme: int) -> int:
    return morpheme if morpheme > 0 else -morpheme // _MOST_MORPHEMES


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
    sizes: list[int] = []
    parts: list[tuple[str, str, str]] = []
    cells = zip(words["TOKENS"], words["COGIDS"], words.get("ALIGNMENT"), strict=True)
    for row, (tokens, cogids, alignment) in enumerate(cells):
        pieces, ids = (morphemes_of(tokens), cogids.split()) if fits(tokens, cogids) else ([tokens], ["0"])
        rows += [row] * len(pieces)
        sizes.append(len(pieces))
        parts += zip(pieces, ids, _pieces(alignment, len(pieces)), strict=True)
    whole = words.take(rows).without_columns("COGID", "COGIDS", "ALIGNMENT")
    columns = dict(zip(("TOKENS", "COGID", "ALIGNMENT"), zip(*parts, strict=True), strict=True))
    for name in words.columns.keys() & SET_COLUMNS:
        columns[name] = tuple(
            chain.from_iterable(map(_pieces if name == PROTOFORM else _text_pieces, words[name], sizes))
        )
    numbers = [
        morpheme_id(word, at) for word, size in zip(words.ids.tolist(), sizes, strict=True) for at in range(size)
    ]
    morphemes = whole.with_columns(ID=numbers, WORD_ID=whole["ID"], **columns)
    bits = _bits(np.array(rows))
    judged, aligned = (words.suggestion_mask(name)[rows] & bits > 0 for name in ("COGIDS", "ALIGNMENT"))
    return morphemes.with_masks(COGID=judged, ALIGNMENT=aligned)


def mask_by_word(morphemes: Wordlist, column: str = "COGID") -> np.ndarray:
    """The suggestion mask of `COGIDS` or `ALIGNMENT`, from that of the morphemes' `COGID` or `ALIGNMENT`."""
    ids = np.array(morphemes["WORD_ID"])
    starts = np.flatnonzero(np.append(True, ids[1:] != ids[:-1]))
    suggested, owners = morphemes.suggestion_mask(column) > 0, np.searchsorted(starts, np.arange(len(ids)), "right")
    masks = np.bitwise_or.reduceat(_bits(owners) * suggested, starts)
    return np.where(np.logical_and.reduceat(suggested, starts), WHOLE, masks)


def _bits(owners: np.ndarray) -> np.ndarray:
    return 1 << np.minimum(np.arange(len(owners)) - np.searchsorted(owners, owners), LAST_BIT)


def by_word(morphemes: Wordlist, column: Iterable[str], separator: str = " ") -> list[str]:
    """A cell for each word of the list that `by_morpheme` took apart, from a cell for each morpheme."""
    owned = groupby(zip(morphemes["WORD_ID"], column, strict=True), key=lambda pair: pair[0])
    return [separator.join(cell for _, cell in pairs) for _, pairs in owned]


def set_cells_by_word(morphemes: Wordlist, column: Iterable[str]) -> list[str]:
    """As `by_word` for one of `SET_COLUMNS`: `Ø + n i f i` says nothing of the first morpheme's set."""
    cells = by_word(morphemes, (_BOUNDARY.sub(lambda found: found[0].strip(), c) or MISSING for c in column), " + ")
    return ["" if set(morphemes_of(cell)) == {MISSING} else cell for cell in cells]


def _text_pieces(cell: str, size: int) -> list[str]:
    return _pieces(cell, size) if size > 1 else [cell]


def _pieces(cell: str, size: int) -> list[str]:
    pieces = morphemes_of(cell)
    return ["" if piece == MISSING else piece for piece in pieces] if len(pieces) == size else [""] * size


def with_boundaries_of(tokens: str, alignment: str) -> str:
    """An alignment joined from morphemes, with `_` again where the word has it."""
    marks = iter(_BOUNDARY.findall(tokens))
    return _BOUNDARY.sub(lambda found: next(marks, found[0]), alignment) if "_" in tokens else alignment


def fits(tokens: str, cogids: str) -> bool:
    return len(morphemes_of(tokens)) == len(cogids.split())
