"""A dialect atlas: what each site answered for each item, and where the sites lie."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Literal

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.progress import counted
from urform.core.sequences import offsets_of
from urform.core.table import Table, Tabular

Kind = Literal["transcribed", "categorical", "numeric"]
VARIANT_SEPARATOR = " / "


def split_variants(text: str) -> list[str]:
    return text.split(VARIANT_SEPARATOR) if text else []


@dataclass(frozen=True, eq=False)
class Item:
    """One map of an atlas. An answer is the variants that a site gave; each distinct answer and form is held once.

    Both are sorted, so that where no answer has several variants, answer `k` is form `k`.
    """

    name: str
    forms: tuple[str, ...]
    variants: np.ndarray  #: the forms of every answer, end to end
    offsets: np.ndarray  #: where each answer begins in `variants`, and where the last ends
    answer_of: np.ndarray  #: int32 (sites,): -1 where a site gave none

    @classmethod
    def parse(cls, name: str, cells: Sequence[str], split: Callable[[str], Iterable[str]] = split_variants) -> "Item":
        """From a cell of text per site."""
        parsed = {cell: tuple(sorted(split(cell))) for cell in sorted(set(cells))}  # the later sorts gain by it
        answers = sorted(dict.fromkeys(filter(None, parsed.values())))
        variants = list(chain.from_iterable(answers))
        form_number = {form: index for index, form in enumerate(sorted(dict.fromkeys(variants)))}
        answer_number = {answer: index for index, answer in enumerate(answers)}
        cell_number = {cell: answer_number.get(answer, -1) for cell, answer in parsed.items()}
        return cls(
            name,
            tuple(form_number),
            np.fromiter(map(form_number.__getitem__, variants), np.int64, len(variants)),
            offsets_of(np.fromiter(map(len, answers), np.int64, len(answers))),
            np.fromiter(map(cell_number.__getitem__, cells), np.int32, len(cells)),
        )

    @property
    def has_variants(self) -> bool:
        return len(self.variants) >= len(self.offsets)

    @cached_property
    def answer_counts(self) -> np.ndarray:
        """How many sites gave each answer."""
        return np.bincount(self.answer_of + 1, minlength=len(self.offsets))[1:]

    def form_counts(self, among: np.ndarray | None = None) -> np.ndarray:
        """How many sites, of all or of a mask, have each form. A site's variants share its one vote."""
        sizes = np.diff(self.offsets)
        answers = self.answer_counts
        if among is not None:
            answers = np.bincount(self.answer_of[among] + 1, minlength=len(self.offsets))[1:]
        return np.bincount(self.variants, np.repeat(answers / sizes, sizes), len(self.forms))

    def over_variants(self, values: np.ndarray, join: np.ufunc | None = None) -> np.ndarray:
        """From a row per form to a row per answer: the mean of its variants' rows, or what `join` makes of them."""
        if not self.has_variants:
            return values
        joined = (join or np.add).reduceat(values[self.variants], self.offsets[:-1])
        return joined if join else (joined.T / np.diff(self.offsets)).T

    def by_site(self, values: np.ndarray) -> np.ndarray:
        """From a row per form to a row per site, with NaN where there is no answer."""
        rows = self.over_variants(values)
        return np.concatenate([rows, np.full((1, *rows.shape[1:]), np.nan)])[self.answer_of]

    def leading_forms(self) -> np.ndarray:
        """Each site's most frequent variant, and of equals the one that is rarer in the atlas; -1 for none."""
        leading = self.variants
        if self.has_variants:
            counts = self.form_counts()
            answers = (answer.tolist() for answer in np.split(self.variants, self.offsets[1:-1]))
            leading = np.array(
                [max(answer, key=lambda form: (answer.count(form), -counts[form])) for answer in answers]
            )
        return np.append(leading, -1)[self.answer_of]

    def answers(self) -> list[list[str]]:
        """Each site's variants."""
        forms, offsets = [self.forms[form] for form in self.variants.tolist()], self.offsets.tolist()
        return [forms[offsets[k] : offsets[k + 1]] if k >= 0 else [] for k in self.answer_of.tolist()]


@dataclass(frozen=True, eq=False)
class Geography:
    """Named points and the land around them. All coordinates are (longitude, latitude) in degrees."""

    points: dict[str, tuple[float, float]]
    areas: list[list[np.ndarray]] = field(default_factory=list)  #: each an outer ring (n, 2), then its holes
    lines: list[np.ndarray] = field(default_factory=list)  #: borders and rivers
    source: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Atlas(Tabular):
    """Sites by items. The forms of a numeric atlas are numbers as Python writes them."""

    sites: tuple[str, ...]
    items: tuple[Item, ...]
    kind: Kind = "transcribed"
    source: str = ""
    geography: Geography | None = None  #: from columns of coordinates in the atlas itself

    @classmethod
    def from_rows(cls, items: Sequence[str], rows: dict[str, Sequence[str]], kind: Kind = "transcribed") -> "Atlas":
        """Build an atlas from each site's clean cells, with ` / ` between variants."""
        columns = zip(*rows.values(), strict=True)
        return cls(tuple(rows), tuple(Item.parse(n, cells) for n, cells in zip(items, columns, strict=True)), kind)

    def __repr__(self) -> str:
        return f"<Atlas: {self.summary()}>"

    def summary(self) -> str:
        return f"{counted(len(self.sites), 'site')} and {counted(len(self.items), f'{self.kind} item')}"

    def table(self) -> Table:
        columns = [[VARIANT_SEPARATOR.join(answer) for answer in item.answers()] for item in self.items]
        return Table(["SITE", *(item.name for item in self.items)], list(zip(self.sites, *columns, strict=True)))

    @cached_property
    def answered(self) -> np.ndarray:
        """(sites, items)"""
        return np.stack([item.answer_of >= 0 for item in self.items], axis=1)

    def values(self) -> np.ndarray:
        """The numbers (sites, items) of a numeric atlas, with NaN for none."""
        return np.stack([item.by_site(np.array(item.forms, float)) for item in self.items], axis=1)

    def take(self, sites: Sequence[int]) -> "Atlas":
        """The atlas of the sites at these positions."""
        rows = self.table().rows
        taken = Atlas.from_rows([item.name for item in self.items], {rows[i][0]: rows[i][1:] for i in sites})
        return replace(self, sites=taken.sites, items=tuple(item for item in taken.items if item.forms))

    def require(self, kind: Kind, purpose: str) -> None:
        if self.kind != kind:
            cause = f"{purpose} needs {kind} items, and these were read as {self.kind}."
            raise InputError(cause, f"If they are {kind}, say so with --kind {kind}.", Place(self.source))


def name_key(name: str) -> str:
    """A site's or item's name without what varies between two files of one author."""
    return " ".join(name.casefold().replace("_", " ").replace("’", "'").replace("‘", "'").split())


def positions_of(names: Iterable[str], among: Iterable[str]) -> list[int]:
    """Where each name stands among the others, as written or else by its `name_key`; -1 where it does not."""
    exact = {name: index for index, name in enumerate(among)}
    wanted = list(names)
    taken = set(wanted)
    loose = {name_key(name): index for name, index in exact.items() if name not in taken}
    return [exact[name] if name in exact else loose.pop(name_key(name), -1) for name in wanted]


def position_of(name: str, among: Sequence[str], noun: str) -> int:
    """The position of a site or item that the user named."""
    from difflib import get_close_matches

    (position,) = positions_of([name], among)
    if position < 0:
        nearest = ", ".join(get_close_matches(name, among, 3, cutoff=0))
        raise InputError(f"The atlas has no {noun} named {name}.", f"The nearest names are {nearest}.")
    return position
