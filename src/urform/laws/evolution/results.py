"""The dialects that a search ends with, beside the real ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from urform.core.table import Table, Tabular
from urform.laws.engine import Word, apply_laws
from urform.laws.evolution.paradigm import Paradigm
from urform.laws.model import Law, Laws, Section


@dataclass(frozen=True)
class Dialect:
    name: str
    forms: tuple[Word, ...]
    effort: float
    confusion: float  #: the mean inverse distance between its forms: lower is more distinct
    regularity: float
    allowed: bool  #: whether it meets the three constraints
    laws: tuple[Law, ...] = ()  #: of an emergent dialect, the operators that derive it

    def distance(self, other: "Dialect") -> float:
        """The mean number of edits between the two forms of a cell."""
        return sum(map(Levenshtein.distance, self.forms, other.forms)) / len(self.forms)


@dataclass(frozen=True, repr=False)
class Evolution(Tabular):
    paradigm: Paradigm
    front: tuple[Dialect, ...]  #: the emergent dialects that none beats in both objectives, by rising effort
    real: tuple[Dialect, ...]  #: the ancestor first

    def __repr__(self) -> str:
        return f"<Evolution: {len(self.front):,} dialects on the front>"

    def nearest(self, dialect: Dialect) -> Dialect:
        """The emergent dialect most like a real one, or the real one most like an emergent one."""
        return min(self.front if dialect in self.real else self.real, key=dialect.distance)

    @property
    def laws(self) -> Laws:
        return Laws(tuple(Section(dialect.name, dialect.laws) for dialect in self.front))

    def table(self) -> Table:
        header = ["DIALECT", "KIND", "EFFORT", "CONFUSION", "REGULARITY", "ALLOWED", "NEAREST", "DISTANCE", "FORMS"]
        rows = [
            [
                *(dialect.name, kind, dialect.effort, dialect.confusion, dialect.regularity),
                "yes" if dialect.allowed else "no",
                self.nearest(dialect).name,
                dialect.distance(self.nearest(dialect)),
                ", ".join(map("".join, dialect.forms)),
            ]
            for kind, dialects in (("real", self.real), ("emergent", self.front))
            for dialect in dialects
        ]
        return Table(header, rows)

    def derivations_table(self) -> Table:
        """For each emergent dialect, the paradigm after each of its operators. A form that stays is left empty."""
        rows: list[Sequence[object]] = []
        for dialect in self.front:
            forms = list(self.paradigm.ancestor)
            rows.append([dialect.name, 0, "", "", *map("".join, forms)])
            for step, law in enumerate(dialect.laws, 1):
                before, forms = forms, apply_laws([law], forms)
                changed = ("".join(new) if new != old else "" for old, new in zip(before, forms, strict=True))
                rows.append([dialect.name, step, law.comment, law.text, *changed])
        return Table(["DIALECT", "STEP", "OPERATOR", "LAW", *map(" ".join, self.paradigm.attributes)], rows)
