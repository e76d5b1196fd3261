"""Sounds that would fit the language's regular correspondences much better one column along."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

from urform.core.morphemes import by_morpheme
from urform.core.table import Table, Tabular
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import GAP

_LEAST_RATIO, _LEAST_SUPPORT, _PRIOR_COUNT = 8.0, 3, 0.5


class Misalignment(NamedTuple):
    word: int  #: its `ID`
    language: str
    concept: str
    cogid: int
    alignment: str
    better: str
    ratio: float  #: how many times better the language's other words support the second


@dataclass(frozen=True)
class Misalignments(Tabular):
    found: tuple[Misalignment, ...]

    def table(self) -> Table:
        return Table(["ID", "DOCULECT", "CONCEPT", "COGID", "ALIGNMENT", "BETTER", "RATIO"], self.found)


def find_misalignments(words: WordlistLike) -> Misalignments:
    """Try each sound in the gap beside it, and count how often its language pairs sounds that way elsewhere."""
    words = as_wordlist(words)
    words = by_morpheme(words)
    names, ids = words["DOCULECT"], words["WORD_ID" if "WORD_ID" in words else "ID"]
    counts: Counter[tuple[str, str, str]] = Counter()
    gapped = []
    for aligned in words.aligned_sets:
        if len(aligned.rows) > 1:
            for word, row, rest in zip(aligned.words.tolist(), aligned.rows, _others(aligned.rows), strict=True):
                counts.update(zip(repeat(names[word]), rest, row))
                if GAP in row:
                    gapped.append((word, aligned.cogid, row, rest))
    found = []
    for word, cogid, row, rest in gapped:
        ratio, origin, target = max(_moves(row, rest, names[word], counts), default=(0.0, 0, 0))
        if ratio >= _LEAST_RATIO:
            better = list(row)
            better[origin], better[target] = GAP, row[origin]
            about = int(ids[word]), names[word], words["CONCEPT"][word], cogid
            found.append(Misalignment(*about, " ".join(row), " ".join(better), round(ratio, 1)))
    return Misalignments(tuple(sorted(found, key=lambda case: -case.ratio)))


def _others(rows: list[list[str]]) -> Iterator[Sequence[str]]:
    """For each row, the commonest cell of each column among the other rows."""
    choices = []
    for column in zip(*rows, strict=True):
        first, *rest = sorted(dict.fromkeys(column), key=column.count, reverse=True)
        tied = rest and column.count(rest[0]) == column.count(first)
        choices.append([rest[0] if cell == first else first for cell in column] if tied else [first] * len(column))
    return zip(*choices, strict=True)


def _moves(
    row: list[str], rest: Sequence[str], language: str, counts: Counter[tuple[str, str, str]]
) -> Iterator[tuple[float, int, int]]:
    for target in [column for column, cell in enumerate(row) if cell == GAP and rest[column] != GAP]:
        for side in (range(target - 1, -1, -1), range(target + 1, len(row))):
            origin = next((column for column in side if row[column] != GAP), None)
            if origin is None or (support := counts.get((language, rest[target], row[origin]), 0)) < _LEAST_SUPPORT:
                continue
            # A column that only this word fills would vanish, and costs nothing.
            left = [] if rest[origin] == GAP else [counts[language, rest[origin], GAP]]
            right = [counts[language, rest[origin], row[origin]] - 1] if left else []
            now = [counts[language, rest[target], GAP] - 1, *right]
            yield _weight([support, *left]) / _weight(now), origin, target


def _weight(counts: list[int]) -> float:
    return math.prod(count + _PRIOR_COUNT for count in counts)
