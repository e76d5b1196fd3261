"""The table of words that every step takes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any, TypeVar

import numpy as np

from urform.core import provenance
from urform.core.aligned import AlignedSet
from urform.core.errors import InputError, Place, Problem
from urform.core.hashing import content_ranks, hashes_of, mixed
from urform.core.names import match_names
from urform.core.progress import counted, listed
from urform.core.sequences import Sequences, groups_of
from urform.core.table import Table, Tabular, cells_as_text

Name = TypeVar("Name", str, str | None)
STANDARD_COLUMNS = ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID", "COGIDS", "ALIGNMENT")
MOST_SOUNDS = 2_500

# Each cached view with the columns that it is read from, so that a changed copy keeps the others.
_VIEWS = {
    "ids": ("ID",),
    "_doculects": ("DOCULECT",),
    "_concepts": ("CONCEPT",),
    "tokens": ("TOKENS",),
    "cogids": ("COGID",),
    "aligned_sets": ("COGID", "ALIGNMENT"),
    "content_keys": ("DOCULECT", "CONCEPT", "TOKENS"),
}
_MADE_BY = {"COGID": "urform.find_cognates", "ALIGNMENT": "urform.align_cognates"}


class MissingColumnError(InputError, KeyError):
    """A column that a user named, or that an earlier step should have made."""


@dataclass(frozen=True, repr=False)
class Wordlist(Tabular):
    """Immutable columns of text, a row per word, with the integer views that kernels take.

    `ID`, `DOCULECT`, `CONCEPT` and `TOKENS` are always present, and no `TOKENS` cell is empty. `COGID` holds integers:
    0 or nothing for a word not judged, and a negative id for a loan. Other columns pass through as they came.
    A cell is the linguist's decision unless `suggested` marks it.
    """

    columns: Mapping[str, tuple[str, ...]]
    source: str = field(default="", compare=False)  #: the file that it was read from
    problems: tuple[Problem, ...] = field(default=(), compare=False)
    #: By column, a byte for each word: see `core.provenance`.
    suggested: Mapping[str, bytes] = field(default_factory=dict)
    #: The linguist's decisions about the whole list, as a project stores them: `known`, `tree`, `laws` and others.
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.columns, Mapping):
            raise InputError("A word list is not made this way.", "Give a file or a data frame to urform.read.")
        order = [name for name in STANDARD_COLUMNS if name in self.columns]
        order += [name for name in self.columns if name not in STANDARD_COLUMNS]
        object.__setattr__(self, "columns", MappingProxyType({name: tuple(self.columns[name]) for name in order}))
        marked = (name for name in provenance.SUGGESTIBLE if name in order and any(self.suggested.get(name, b"")))
        object.__setattr__(self, "suggested", {name: self.suggested[name] for name in marked})
        if len({len(cells) for cells in (*self.columns.values(), *self.suggested.values())}) > 1:
            raise ValueError("the columns of a word list must be equally long")

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Wordlist, (dict(self.columns), self.source, self.problems, self.suggested, self.settings)

    @classmethod
    def from_rows(
        cls, rows: Iterable[Sequence[object]], header: Sequence[str] = ("DOCULECT", "CONCEPT", "TOKENS")
    ) -> "Wordlist":
        """Build a list from rows that are already clean, numbering them if they have no `ID`."""
        table = list(rows)
        if any(isinstance(row, str) or len(row) != len(header) for row in table):
            remedy = "Name the cells with header=, or give a data frame to urform.read."
            raise InputError(f"Each row must have a cell for each of {', '.join(header)}.", remedy)
        columns = {name: _column(name, [row[index] for row in table]) for index, name in enumerate(header)}
        return cls({"ID": tuple(map(str, range(1, len(table) + 1)))} | columns)

    def __len__(self) -> int:
        return len(self.columns["ID"])

    def __contains__(self, column: str) -> bool:
        return column in self.columns

    def __getitem__(self, column: str) -> tuple[str, ...]:
        if not isinstance(column, str):
            raise MissingColumnError("Square brackets take a column's name.", "Choose words with .take(rows).")
        if column not in self.columns:
            remedy = f"Run {_MADE_BY[column]} first." if column in _MADE_BY else f"It has {listed(self.columns, 20)}."
            raise MissingColumnError(f"The list has no column {column}.", remedy, Place(self.source))
        return self.columns[column]

    def __iter__(self) -> Iterator[dict[str, str]]:
        return iter(self.table())

    def __repr__(self) -> str:
        return f"<Wordlist: {self.summary()}>"

    def summary(self) -> str:
        languages, concepts = counted(len(self.doculects), "language"), counted(len(self.concepts), "concept")
        return f"{counted(len(self), 'word')} in {languages} for {concepts}"

    def table(self) -> Table:
        return Table(list(self.columns), list(zip(*self.columns.values(), strict=True)))

    def stored(self) -> "Wordlist":
        """The list as a file or data frame holds it: with columns that tell suggestions from decisions."""
        added = provenance.bookkeeping(self.columns, self._masks(), self.settings)
        return Wordlist({**self.columns, **{name: tuple(cells) for name, cells in added.items()}})

    def to_frame(self) -> Any:
        """A pandas data frame, which every step takes back. `ID`, `COGID` and the probabilities are numbers."""
        frame = self.stored().table().to_frame()
        for name in self.columns:
            with suppress(ValueError, InputError):  # a user's own column of that name may hold text
                if name in ("ID", "COGID"):
                    frame[name] = _integers(self[name])
                elif name in ("COGNATE_PROBABILITY", "LOAN_PROBABILITY"):
                    frame[name] = np.array([float(cell or "nan") for cell in self[name]])
        return frame

    def get(self, column: str) -> tuple[str, ...]:
        """The column, or empty cells if the list has none."""
        return self.columns.get(column) or ("",) * len(self)

    @cached_property
    def ids(self) -> np.ndarray:
        return _integers(self["ID"])

    @cached_property
    def _doculects(self) -> tuple[tuple[str, ...], np.ndarray]:
        return _numbered(self["DOCULECT"])

    @cached_property
    def _concepts(self) -> tuple[tuple[str, ...], np.ndarray]:
        return _numbered(self["CONCEPT"])

    @property
    def doculects(self) -> tuple[str, ...]:
        """The languages' names, in order of first appearance."""
        return self._doculects[0]

    @property
    def doculect_index(self) -> np.ndarray:
        """For each word, its language's position in `doculects`."""
        return self._doculects[1]

    @property
    def concepts(self) -> tuple[str, ...]:
        return self._concepts[0]

    @property
    def concept_index(self) -> np.ndarray:
        return self._concepts[1]

    @cached_property
    def tokens(self) -> Sequences:
        """Every word's segments, boundaries included."""
        return Sequences.encode(map(str.split, self["TOKENS"]))

    @cached_property
    def cogids(self) -> np.ndarray:
        """Each word's cognate set: 0 if not judged, and negative for a loan."""
        return _integers(self.get("COGID"))

    def cognate_sets(self) -> dict[int, np.ndarray]:
        """The rows of each set, by rising id. Loans and words not judged are in none."""
        return {int(self.cogids[rows[0]]): rows for rows in groups_of(self.cogids) if self.cogids[rows[0]] > 0}

    @cached_property
    def aligned_sets(self) -> Sequence[AlignedSet]:
        """Every set's alignment by rising id, those of one word too. Take partial cognates `by_morpheme` first."""
        cells, sets = self["ALIGNMENT"], self.cognate_sets().items()
        return [AlignedSet.parse(cogid, rows, [cells[row] for row in rows.tolist()]) for cogid, rows in sets]

    @cached_property
    def content_keys(self) -> np.ndarray:
        """(3, words): ranks of each word's language, concept and itself, which owe nothing to names or rows' order."""
        hashes = hashes_of(self["TOKENS"])
        languages = content_ranks(self.doculect_index, hashes)[self.doculect_index]
        concepts = content_ranks(self.concept_index, hashes, mixed(hashes, languages))[self.concept_index]
        return np.stack([languages, concepts, np.argsort(np.lexsort((hashes, concepts, languages)))])

    @property
    def content_order(self) -> np.ndarray:
        """The rows by language, concept and segments. Steps that break ties or add floats work in this order."""
        return np.argsort(self.content_keys[2])

    @property
    def comparable(self) -> np.ndarray:
        """A mask of the words whose concept or cognate set another language has too. The rest must move no result."""
        found = np.zeros(len(self), bool)
        for keys in (self.concept_index, np.where(self.cogids > 0, self.cogids, -np.arange(len(self)))):
            _, first, groups = np.unique(keys, return_index=True, return_inverse=True)
            found |= np.bincount(groups, self.doculect_index != self.doculect_index[first][groups])[groups] > 0
        return found

    def suggestion_mask(self, column: str) -> np.ndarray:
        """For each word, 0 unless its cell is Urform's suggestion."""
        return np.frombuffer(self.suggested.get(column) or bytes(len(self)), np.uint8)

    @property
    def decided_cogids(self) -> np.ndarray:
        """`cogids`, with 0 for each word that only Urform has judged."""
        return np.where(self.suggestion_mask("COGID"), 0, self.cogids)

    def with_columns(self, **columns: Iterable[object]) -> "Wordlist":
        """A copy with these columns added or replaced, each with a cell per word in order, or one text for all.

        A cell that changes becomes a decision.
        """
        copy = self._with(columns)
        if not self.suggested or not (names := columns.keys() & provenance.CHECKED):
            return copy
        edits = {name: np.array(self.get(name), object) != np.array(copy[name], object) for name in names}
        return copy.after_edits(edits, self.cogids)

    def after_edits(self, edits: Mapping[str, np.ndarray], old_sets: np.ndarray) -> "Wordlist":
        """The list in which these cells are the linguist's, and no suggested alignment is out of date."""
        filled = {name: mask & np.array(self.get(name), bool) for name, mask in edits.items()}
        words = self._without_stale_alignments(old_sets, edits)
        return words.with_masks(**provenance.after_edits(words._masks(), filled, old_sets, self.cogids))

    def with_suggestions(self, **columns: Iterable[object]) -> "Wordlist":
        """As `with_columns`, for a step's results: a cell that held no decision becomes a suggestion."""
        copy, masks = self._with(columns), {}
        for name in columns.keys() & provenance.SUGGESTIBLE:
            is_open = self.cogids == 0 if name == "COGID" else ~np.array(self.get(name), bool)
            masks[name] = np.where(is_open, provenance.WHOLE, self.suggestion_mask(name))
        if "COGID" in columns and "ALIGNMENT" not in columns:
            copy = copy._without_stale_alignments(self.cogids, {})
        return copy.with_masks(**masks)

    def with_masks(self, **masks: np.ndarray) -> "Wordlist":
        """A copy in which just these cells of the named columns are suggestions. An empty cell is none."""
        marked = {}
        for name, mask in masks.items():
            is_filled = self.cogids != 0 if name == "COGID" else np.array(self.get(name), bool)
            marked[name] = (
                ((mask * provenance.WHOLE if mask.dtype == bool else mask) * is_filled).astype("u1").tobytes()
            )
        return self._copy(self.columns, suggested={**self.suggested, **marked})

    def without_suggestions(self, *names: str) -> "Wordlist":
        """The decisions alone: in these columns or, if none is named, in all."""
        cells = {
            name: list(map(partial(provenance.decided_part, name), self[name], mask))
            for name, mask in self.suggested.items()
            if name in names or not names
        }
        masks = {name: np.zeros(len(self), bool) for name in cells}
        # A word that may now join another set must not take this one's proto-form there.
        if (sets := "COGIDS" if "COGIDS" in self else "COGID") in cells and (name := provenance.PROTOFORM) in self:
            cells[name] = list(map(partial(provenance.decided_part, name), self[name], self.suggested[sets]))
        kept = self._with(cells).with_masks(**masks)
        return kept if names else kept.without_columns(*provenance.DERIVED)

    def with_settings(self, **settings: Any) -> "Wordlist":
        """A copy with these decisions about the whole list. None withdraws one."""
        merged = {name: value for name, value in sorted({**self.settings, **settings}.items()) if value is not None}
        return self._copy(self.columns, settings=merged)

    def without_columns(self, *names: str) -> "Wordlist":
        return self._copy({name: cells for name, cells in self.columns.items() if name not in names})

    def with_problems(self, problems: Iterable[Problem]) -> "Wordlist":
        return self._copy(self.columns, problems=(*self.problems, *problems))

    def take(self, rows: np.ndarray | Sequence[int]) -> "Wordlist":
        """The words at these positions, or where this mask is true."""
        try:
            chosen = np.arange(len(self))[rows].tolist() if len(rows) else []
        except (IndexError, TypeError):
            cause = f"These are no positions among {counted(len(self), 'word')}, nor True or False for each."
            raise InputError(cause, "For a language's words, take .rows_of(name).") from None
        if chosen == list(range(len(self))):
            return self
        columns = {name: tuple([cells[i] for i in chosen]) for name, cells in self.columns.items()}
        return replace(
            self, columns=columns, suggested={n: mask[chosen].tobytes() for n, mask in self._masks().items()}
        )

    def followed_by(self, other: "Wordlist") -> "Wordlist":
        """This list with the other's words below its own, in its own columns."""
        columns = {name: cells + other.get(name) for name, cells in self.columns.items()}
        suggested = {name: mask + other.suggestion_mask(name).tobytes() for name, mask in self.suggested.items()}
        return replace(self, columns=columns, suggested=suggested)

    def named(self, typed: Name) -> Name:
        """The list's own spelling of a language that the user named in any letter case. Other names stay as typed."""
        return typed if typed is None else match_names([typed], self.doculects).get(typed, typed)

    def rows_of(self, doculect: str) -> np.ndarray:
        """A mask of the words of a language that the user named."""
        if doculect not in self.doculects:
            remedy = f"Its languages are {listed(self.doculects, 20)}."
            raise InputError(f"The list has no language named {doculect}.", remedy, Place(self.source))
        return self.doculect_index == self.doculects.index(doculect)

    def require_languages(self, least: int = 2) -> None:
        if least and not len(self):
            raise InputError("The list has no words.", "Check the selection that made it.", Place(self.source))
        if len(self.doculects) < least:
            cause = f"The list has {counted(len(self.doculects), 'language')} ({listed(self.doculects)})."
            raise InputError(cause, f"This step compares at least {least}: add their words.", Place(self.source))

    def require_few_sounds(self) -> None:
        """Steps that compare words hold tables of every two segments."""
        if (count := len(self.tokens.symbols)) > MOST_SOUNDS:
            remedy = "Give a transcription in place of a script with a sign for each word."
            cause = f"The list has {count:,} different segments; the limit is {MOST_SOUNDS:,}."
            raise InputError(cause, remedy, Place(self.source))

    def _masks(self) -> provenance.Masks:
        return {name: self.suggestion_mask(name) for name in self.suggested}

    def _without_stale_alignments(self, old_sets: np.ndarray, edits: Mapping[str, np.ndarray]) -> "Wordlist":
        """A suggested alignment goes when its set gains, loses or corrects a word, unless the linguist edits it too."""
        if "ALIGNMENT" not in self.suggested:
            return self
        none = np.zeros(len(self), bool)
        stale = provenance.regrouped(old_sets, self.cogids) | edits.get("COGIDS", none)
        stale |= np.isin(self.cogids, self.cogids[edits.get("TOKENS", none)])
        stale &= ~np.isin(self.cogids, self.cogids[edits.get("ALIGNMENT", none)]) & (self._masks()["ALIGNMENT"] > 0)
        masks = self.suggestion_mask("ALIGNMENT")
        cells = map(partial(provenance.decided_part, "ALIGNMENT"), self["ALIGNMENT"], (masks * stale).tolist())
        return self._with({"ALIGNMENT": list(cells)}).with_masks(ALIGNMENT=masks * ~stale)

    def _with(self, columns: Mapping[str, Iterable[object]]) -> "Wordlist":
        texts = {n: (own,) * len(self) if isinstance(own, str) else _column(n, own) for n, own in columns.items()}
        for name, cells in texts.items():
            if len(cells) != len(self):
                cause = f"The column {name} has {counted(len(cells), 'cell')} for {counted(len(self), 'word')}."
                raise InputError(cause, "Give a cell for each word.")
        return self._copy({**self.columns, **texts})

    def _copy(self, columns: Mapping[str, tuple[str, ...]], **fields: Any) -> "Wordlist":
        copy = replace(self, columns=columns, **fields)
        for view, sources in _VIEWS.items():
            if view in vars(self) and all(copy.columns.get(name) == self.columns.get(name) for name in sources):
                vars(copy)[view] = vars(self)[view]
        return copy


def _column(name: str, cells: Iterable[object]) -> tuple[str, ...]:
    """pandas makes a column of integers with a gap one of floats."""
    texts = cells_as_text(cells)
    return tuple([text.removesuffix(".0") for text in texts]) if name in ("ID", "COGID") else texts


def _integers(cells: Sequence[str]) -> np.ndarray:
    try:
        return np.array([int(cell) if cell else 0 for cell in cells], np.int64)
    except ValueError as error:
        remedy = "urform.read(words) numbers other labels."
        raise InputError(f"ID and COGID must hold whole numbers ({error}).", remedy) from None


def _numbered(cells: Sequence[str]) -> tuple[tuple[str, ...], np.ndarray]:
    number = {name: index for index, name in enumerate(dict.fromkeys(cells))}
    return tuple(number), np.fromiter(map(number.__getitem__, cells), np.int32, len(cells))
