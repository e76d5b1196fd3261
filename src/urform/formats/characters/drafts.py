"""A character as a reader gathers it, and the notation that typed files and tables share."""

import re
from dataclasses import dataclass, field
from itertools import product

from urform.core.characters import Change, Character
from urform.core.errors import InputError, Place
from urform.formats.tables import number_in

_ARROW = re.compile(r"(<->|<>|↔|->|>|→)")
_COST = re.compile(r"(.*\S)\s*\(\s*(\d[\d.,]*)\s*\)")
_ANSWERS = ("yes", "no", "true", "false", "present", "absent")


@dataclass
class Draft:
    name: str
    place: Place
    cells: dict[str, frozenset[str]] = field(default_factory=dict)  #: by language
    listed: dict[str, None] = field(default_factory=dict)  #: the states that were declared, in order
    changes: list[Change] = field(default_factory=list)
    weight: float = 1.0
    ancestor: str | None = None
    reversible: bool = False

    def add_change(self, source: str, target: str, cost: float = 1.0) -> None:
        if not source or not target:
            cause = f"Character {self.name} has a change that lacks a state."
            raise InputError(cause, "Write it like k > h, with Ø for a lost sound.", self.place)
        self.listed |= dict.fromkeys([source, target])
        if source != target and Change(source, target, cost) not in self.changes:
            self.changes.append(Change(source, target, cost))

    def add_derivation(self, text: str) -> None:
        """Chains such as `A > B (4) > C; B > D, E; C <> F`, with a change's cost after its result."""
        for chain in filter(str.strip, text.split(";")):
            parts = _ARROW.split(chain)
            stages = [[self._costed(state) for state in re.split(r",(?!\d+\s*\))", stage)] for stage in parts[::2]]
            self.listed |= {state: None for state, _ in stages[0] if state}
            for before, arrow, after in zip(stages, parts[1::2], stages[1:], strict=False):
                for (source, _), (target, cost) in product(before, after):
                    self.add_change(source, target, cost)
                    if arrow[0] in "<↔":
                        self.add_change(target, source, cost)
                        self.reversible = True

    def character(self, languages: tuple[str, ...]) -> Character:
        cells = tuple(self.cells.get(language, frozenset()) for language in languages)
        seen = sorted(frozenset[str]().union(*cells, filter(None, [self.ancestor])))
        states = tuple(self.listed or seen or "?")
        try:
            return Character(self.name, states, cells, tuple(self.changes), self.weight, self.ancestor, self.reversible)
        except InputError as error:
            raise InputError(error.cause, error.remedy, self.place) from None

    def _costed(self, text: str) -> tuple[str, float]:
        match = _COST.fullmatch(text.strip())
        return (state_name(match[1]), number_in(match[2], self.place)) if match else (state_name(text), 1.0)


def state_name(text: str) -> str:
    """A reconstruction's asterisk is no part of a state's name, nor is what a spreadsheet does to `yes` or `-`."""
    name = text.strip().lstrip("*") or text.strip()
    return name.lower() if name.lower() in _ANSWERS else "-" if name in ("–", "—", "−") else name


def cell_states(cell: str) -> frozenset[str]:
    """`a/b` or `a, b` is either state; `?`, `n/a` or nothing is unknown."""
    states = frozenset(map(state_name, re.split("[/,]", cell))) - {""}
    return frozenset() if "?" in states or cell.strip().lower() in ("n/a", "#n/a") else states


def has_arrow(text: str) -> bool:
    return bool(_ARROW.search(text))
