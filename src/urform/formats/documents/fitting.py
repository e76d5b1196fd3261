"""Fitting tables to the page, from estimated widths in ems: the reader's font is not known."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from urform.formats.documents.model import Block, Cell, Entry, Grid, Text, plain

#: A wider word may be broken anywhere.
WIDEST_WORD = 11.0
#: Between two columns.
GUTTER = 1.0
_COMFORTABLE, _BOLD, _WIDEST_LABEL, _SHORT = 7.0, 1.08, 8.5, 10


class Panel(NamedTuple):
    """Those columns of a table that fit the page together."""

    header: Sequence[Text]
    rows: Sequence[Sequence[Cell]]
    widths: Sequence[float]  #: as shares of the room, each with its gutter
    numeric: Sequence[bool]

    @property
    def is_short(self) -> bool:
        """Whether it is better kept on one page."""
        return len(self.rows) <= _SHORT and all("\n" not in plain(cell) for row in self.rows for cell in row)


def panels(grid: Grid, room: float) -> list[Panel]:
    """The table, split by columns if it is too wide. A panel leaves out the rows in which it has only its keys."""
    columns = [[row[at] for row in grid.rows] for at in range(len(grid.header))]
    measured = [_measure(head, cells) for head, cells in zip(grid.header, columns, strict=True)]
    wanted = [max(least, min(most, _COMFORTABLE)) for least, most in measured]
    if not grid.splits:
        wanted = [least for least, _ in measured]
    keys, found = list(range(min(grid.keys, len(columns)))), []
    groups = list(_groups(wanted, len(keys), room - sum(wanted[: len(keys)])))
    for group in groups:
        chosen = keys + group
        rows = [row for row in grid.rows if len(groups) == 1 or any(plain(row[at]) for at in group)]
        widths = _shared([wanted[at] for at in chosen], [measured[at][1] for at in chosen], room)
        cells = [[row[at] for at in chosen] for row in rows]
        numeric = [_is_numeric(columns[at]) for at in chosen]
        found.append(Panel([grid.header[at] for at in chosen], cells, [own / room for own in widths], numeric))
    return found


def label_width(blocks: Sequence[Block]) -> float:
    """Of the column of labels. A label that is far longer than usual pushes its text aside."""
    labels = {own.label for block in blocks if isinstance(block, Entry) for own in block.paragraphs}
    return min(max(map(width, labels), default=0), _WIDEST_LABEL) + 0.5


@lru_cache(maxsize=65536)
def width(text: str) -> float:
    """A little more than in Charis, which is among the widest fonts with the IPA."""
    return sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MW—…%@æœɶʤʧʦʣʨʥ∅<>+=":
        return 1.02
    base = unicodedata.normalize("NFD", letter)[0]
    if base in "mwɯɰɱʍ#&":
        return 0.87
    if base in " iljɨɪ.,:;'‘’|!/ː":
        return 0.34
    if base in "ftrɾɹ()[]-" or unicodedata.category(letter) in ("Lm", "No", "Sk"):
        return 0.44
    return 0.74 if letter.isupper() else 0.58


def _measure(head: Text, cells: Iterable[Cell]) -> tuple[float, float]:
    """The widths of a column's longest word and of its longest line."""
    least = most = 0.0
    for texts, weight in (({plain(head)}, _BOLD), (set(map(plain, cells)), 1)):
        lines = [line for text in texts for line in text.split("\n")]
        most = max(most, weight * max(map(width, lines), default=0))
        words = (word for line in lines for word in line.split(" "))
        least = max(least, weight * min(max(map(width, words), default=0), WIDEST_WORD))
    return least + GUTTER, most + GUTTER


def _groups(wanted: Sequence[float], start: int, room: float) -> Iterator[list[int]]:
    """As few runs of columns as fit, and as even as can be, so that the last is no lone column."""

    def packed(limit: float) -> list[list[int]]:
        groups: list[list[int]] = [[]]
        used = 0.0
        for at in range(start, len(wanted)):
            if groups[-1] and used + wanted[at] > limit:
                groups.append([])
                used = 0
            groups[-1].append(at)
            used += wanted[at]
        return groups

    fewest = len(packed(room))
    yield from next(own for step in range(10, 21) if len(own := packed(room * step / 20)) == fewest)


def _shared(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    """What is left over goes to the columns that would wrap, by the root of their need."""
    if sum(least) >= room:
        return [own * room / sum(least) for own in least]
    widths = list(least)
    needs = sorted((own - widths[at], at) for at, own in enumerate(most) if own > widths[at])
    for turn, (need, at) in enumerate(needs):
        share = need**0.5 / sum(other**0.5 for other, _ in needs[turn:])
        widths[at] += min(need, share * (room - sum(widths)))
    # Tables that are nearly as wide as the text look better at its width.
    return [own * room / sum(widths) for own in widths] if sum(widths) > room / 2 else widths


def _is_numeric(cells: Sequence[Cell]) -> bool:
    filled = [cell for cell in cells if cell != ""]
    return bool(filled) and all(isinstance(cell, int | float) for cell in filled)
