"""Cross-tables of aligned words (Peterson and Picanço 2007)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from urform.core.errors import InputError
from urform.core.morphemes import by_morpheme
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.correspondences.fields import ASPECTS, MISSING, Condition, Field, values_along
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import BOUNDARIES, GAP

Key = tuple[str, ...]
MOST_CELLS = 5_000_000


class Witness(NamedTuple):
    word: int  #: its position in the list
    row: list[str]


class Occurrence(NamedTuple):
    """What one count stands for: aligned words of the languages asked about, and the column where the run starts."""

    cogid: int
    column: int
    witnesses: dict[str, Witness]


@dataclass(frozen=True, repr=False)
class Pivot(Tabular):
    rows: tuple[Field, ...]
    columns: tuple[Field, ...]
    span: int
    cells: dict[tuple[Key, Key], list[Occurrence]]
    words: Wordlist  #: the words that were counted, into which witnesses point

    @cached_property
    def row_totals(self) -> dict[Key, int]:
        """Rows are grouped by their first value, and the commonest come first."""
        return _totals([(row, len(found)) for (row, _), found in self.cells.items()])

    @cached_property
    def column_totals(self) -> dict[Key, int]:
        """Columns follow the rows in which they are commonest, so that regular correspondences form a diagonal."""
        totals = _totals([(column, len(found)) for (_, column), found in self.cells.items()])
        rank = {row: index for index, row in enumerate(self.row_totals)}
        peak = {column: rank[row] for row, column in sorted(self.cells, key=lambda key: len(self.cells[key]))}
        return dict(sorted(totals.items(), key=lambda item: (MISSING in item[0], peak[item[0]])))

    def count(self, row: str | Key, column: str | Key = ()) -> int:
        keys = [(key,) if isinstance(key, str) else key for key in (row, column)]
        return len(self.cells.get((keys[0], keys[1]), ()))

    def table(self) -> Table:
        columns = list(self.column_totals) if self.columns else []
        if len(columns) * len(self.row_totals) > MOST_CELLS:
            raise InputError(f"The table would have over {MOST_CELLS:,} cells.", "Put more of its fields in the rows.")
        names = [", ".join(f"{f} {value}" for f, value in zip(self.columns, key, strict=True)) for key in columns]
        rows = [[*row, *(self.count(row, c) or None for c in columns), total] for row, total in self.row_totals.items()]
        return Table([*map(str, self.rows), *names, "TOTAL"], rows)

    def occurrences(self) -> Table:
        """A row for each count, with its words."""
        fields = [*self.rows, *self.columns]
        languages = list(dict.fromkeys(field.language for field in fields))
        rows = []
        for (row, column), found in self.cells.items():
            for cogid, _, witnesses in found:
                concept = self.words["CONCEPT"][next(iter(witnesses.values())).word]
                forms = [" ".join(witnesses[name].row) if name in witnesses else "" for name in languages]
                rows.append([*row, *column, cogid, concept, *forms])
        return Table([*map(str, fields), "COGID", "CONCEPT", *(f"{name} word" for name in languages)], rows)


def pivot(
    words: WordlistLike,
    *,
    rows: Sequence[str | Field],
    columns: Sequence[str | Field] = (),
    where: Sequence[str | Condition] = (),
    span: int = 1,
    missing: bool = False,
) -> Pivot:
    """Count the sites of an aligned list, or its runs of `span` sites, by what the fields hold there.

    A site counts if all the languages have a word in its set or, with `missing`, if the first and one other have.
    A table of one language counts all its words, whether they have cognates or not.
    """
    words = as_wordlist(words)
    rows, columns = ([own] if isinstance(own, str) else own for own in (rows, columns))
    where = [where] if isinstance(where, str) else where
    down, across = ([Field.parse(f, words) if isinstance(f, str) else f for f in side] for side in (rows, columns))
    conditions = [Condition.parse(c, words) if isinstance(c, str) else c for c in where]
    if not down and not across:
        raise InputError("The table has no rows.", "Name a language for them.")
    if span < 1:
        raise InputError(f"A run cannot be {span} sites long.", "Give 1 or more.")
    for condition in conditions:
        condition.require_meaning(words.tokens.symbols, span)
    fields = [*down, *across, *(condition.field for condition in conditions)]
    languages = list(dict.fromkeys(field.language for field in fields))
    words = by_morpheme(words)
    words = words.take([row for row, name in enumerate(words["DOCULECT"]) if name in languages])
    least = min(2, len(languages)) if missing else len(languages)
    tests, shown = [cache(condition.accepts) for condition in conditions], len(down) + len(across)

    cells: dict[tuple[Key, Key], list[Occurrence]] = {}
    for cogid, members, ignored in _groups(words, len(languages)):
        if len(members) < least or languages[0] not in members:
            continue
        witnesses = {name: members[name] for name in languages if name in members}
        width = len(witnesses[languages[0]].row)
        values = [_values(words, field, witnesses.get(field.language), span, width) for field in fields]
        for column, found in enumerate(zip(*values, strict=True)):
            if not all(test(value) for test, value in zip(tests, found[shown:], strict=True)):
                continue
            if ignored.isdisjoint(range(column, column + span)):
                key = found[: len(down)], found[len(down) : shown]
                cells.setdefault(key, []).append(Occurrence(cogid, column, witnesses))
    return Pivot(tuple(down), tuple(across), span, cells, words)


def _groups(words: Wordlist, language_count: int) -> Iterator[tuple[int, dict[str, Witness], frozenset[int]]]:
    """Sets with one word for each language. Where a language has several, the set comes again for each."""
    names = words["DOCULECT"]
    if language_count == 1:
        for word, (tokens, cogid) in enumerate(zip(words["TOKENS"], words.cogids.tolist(), strict=True)):
            yield cogid, {names[word]: Witness(word, [t for t in tokens.split() if t not in BOUNDARIES])}, frozenset()
        return
    for aligned in words.aligned_sets:
        variants: dict[str, list[Witness]] = {}
        for word, row in zip(aligned.words.tolist(), aligned.rows, strict=True):
            variants.setdefault(names[word], []).append(Witness(word, row))
        turns = max(map(len, variants.values()))
        for turn in range(turns):
            chosen = {name: found[min(turn, len(found) - 1)] for name, found in variants.items()}
            columns = enumerate(zip(*(witness.row for witness in chosen.values()), strict=True)) if turns > 1 else ()
            yield aligned.cogid, chosen, aligned.ignored | {index for index, cells in columns if set(cells) == {GAP}}


def _values(words: Wordlist, field: Field, witness: Witness | None, span: int, width: int) -> list[str]:
    if witness is None:
        return [MISSING] * (width - span + 1)
    tier = "" if field.aspect in ASPECTS else words[field.aspect][witness.word]
    return values_along(witness.row, field.aspect, span, words["TOKENS"][witness.word], tier)


def _totals(counts: list[tuple[Key, int]]) -> dict[Key, int]:
    totals: Counter[Key] = Counter()
    leading: Counter[Key] = Counter()
    for key, count in counts:
        totals[key] += count
        leading[key[:1]] += count
    return dict(sorted(totals.items(), key=lambda item: (-leading[item[0][:1]], item[0][:1], -item[1], item[0])))
