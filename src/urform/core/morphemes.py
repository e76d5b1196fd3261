"""A list with partial cognates, seen as a list of morphemes, so that later steps need not know the difference."""

import re
from collections.abc import Iterable
from itertools import groupby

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
    whole = words.take(rows).without_columns("COGIDS")
    columns = dict(zip(("TOKENS", "COGID", "ALIGNMENT"), zip(*parts, strict=True), strict=True))
    return whole.with_columns(ID=range(1, len(rows) + 1), WORD_ID=whole["ID"], **columns)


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
