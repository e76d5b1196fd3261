"""What every layout and format gives before its cells are read as words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any

from urform.core.errors import Place, Problem


@dataclass(frozen=True)
class Entries:
    """A row for each cell that may hold words, with `DOCULECT`, `CONCEPT`, and `FORM` or `TOKENS`, all as typed."""

    columns: dict[str, Sequence[str]]
    file: str
    rows: Sequence[int]  #: where each entry stands
    cell_columns: Sequence[str]
    sheets: Sequence[str]
    layout: str  #: in words, such as `a row per concept`
    remarks: list[str] = field(default_factory=list)  #: what else the file holds, and what became of it
    problems: list[Problem] = field(default_factory=list)
    ids_span_concepts: bool = False  #: known from the format, so not to be judged from the ids
    zero_is_unjudged: bool = True  #: as LingPy has it; elsewhere sets may be counted from 0
    single_forms: bool = False  #: no cell holds synonyms
    settings: dict[str, Any] = field(default_factory=dict)  #: of the word list
    loan_columns: tuple[str, ...] = ()  #: those that mark borrowed words
    skipped: frozenset[str] = frozenset()  #: the names given to `--skip` that have been acted on

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def typed(self) -> Sequence[str]:
        """The cells that hold the words."""
        return self.columns["FORM" if "FORM" in self.columns else "TOKENS"]

    def get(self, column: str) -> Sequence[str]:
        return self.columns.get(column) or [""] * len(self)

    def place(self, index: int, column: str = "") -> Place:
        return Place(self.file, self.rows[index], column or self.cell_columns[index], self.sheets[index])

    def take(self, indices: Sequence[int]) -> "Entries":
        return replace(
            self,
            columns={name: [cells[i] for i in indices] for name, cells in self.columns.items()},
            rows=[self.rows[i] for i in indices],
            cell_columns=[self.cell_columns[i] for i in indices],
            sheets=[self.sheets[i] for i in indices],
        )


def joined(parts: Sequence[Entries]) -> Entries:
    """The entries of several sheets, one after the other."""
    if len(parts) == 1:
        return parts[0]
    ids = [set(part.get("ID")) - {""} for part in parts]
    if sum(map(len, ids)) > len(set().union(*ids)):  # each sheet numbers its own rows
        name = free_name("SOURCE_ID", [name for part in parts for name in part.columns])
        parts = [replace(p, columns={name if n == "ID" else n: own for n, own in p.columns.items()}) for p in parts]
        parts[0] = replace(
            parts[0], remarks=[*parts[0].remarks, f"The sheets repeat ids, which are kept under {name}."]
        )
    names = dict.fromkeys(name for part in parts for name in part.columns)
    return replace(
        parts[0],
        columns={name: _chained(part.get(name) for part in parts) for name in names},
        rows=[row for part in parts for row in part.rows],
        cell_columns=_chained(part.cell_columns for part in parts),
        sheets=_chained(part.sheets for part in parts),
        remarks=_chained(part.remarks for part in parts),
        problems=[problem for part in parts for problem in part.problems],
        loan_columns=tuple(dict.fromkeys(name for part in parts for name in part.loan_columns)),
    )


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number if a column has it already in any letter case."""
    used = {other.upper() for other in taken}
    return next(new for new in chain([name], (f"{name}_{n}" for n in count(2))) if new.upper() not in used)


def filled_down(cells: Sequence[str]) -> list[str]:
    last = ""
    return [last := cell or last for cell in cells]


def _chained(parts: Iterable[Sequence[str]]) -> list[str]:
    return list(chain.from_iterable(parts))
