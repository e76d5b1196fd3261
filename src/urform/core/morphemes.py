"""A list with partial cognates, seen as a list of morphemes, so that later steps need not know the difference."""

import re

from urform.core.wordlist import Wordlist

_BOUNDARY = re.compile(r" [+_] ")


def morphemes_of(tokens: str) -> list[str]:
    """A `TOKENS` or `ALIGNMENT` cell cut at its boundaries."""
    return _BOUNDARY.split(tokens)


def has_partial_cognates(words: Wordlist) -> bool:
    """Whether `COGIDS` gives ids that fit the morphemes of most words."""
    return "COGIDS" in words and 2 * sum(map(_fits, words["TOKENS"], words["COGIDS"])) > len(words)


def by_morpheme(words: Wordlist) -> Wordlist:
    """A row per morpheme, with its id as `COGID` and its word's as `WORD_ID`; the list itself if it has no such ids.

    A word whose ids do not fit its morphemes stays whole and unjudged.
    """
    if not has_partial_cognates(words):
        return words
    rows, parts = [], []
    cells = zip(words["TOKENS"], words["COGIDS"], words.get("ALIGNMENT"), strict=True)
    for row, (tokens, cogids, alignment) in enumerate(cells):
        pieces, ids = (morphemes_of(tokens), cogids.split()) if _fits(tokens, cogids) else ([tokens], ["0"])
        aligned = morphemes_of(alignment)
        rows += [row] * len(pieces)
        parts += zip(pieces, ids, aligned if len(aligned) == len(pieces) else [""] * len(pieces), strict=True)
    whole = words.take(rows).without_columns("COGIDS")
    columns = dict(zip(("TOKENS", "COGID", "ALIGNMENT"), zip(*parts, strict=True), strict=True))
    return whole.with_columns(ID=range(1, len(rows) + 1), WORD_ID=whole["ID"], **columns)


def _fits(tokens: str, cogids: str) -> bool:
    return len(morphemes_of(tokens)) == len(cogids.split())
