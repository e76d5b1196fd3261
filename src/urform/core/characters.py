"""Characters for cladistics: each language's state, and the changes that lead from state to state."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np

from urform.core.errors import InputError
from urform.core.progress import counted, listed
from urform.core.table import Table, Tabular

MOST_STATES, MOST_WEIGHT = 500, 1_000_000


class Change(NamedTuple):
    source: str
    target: str
    cost: float = 1.0

    def __str__(self) -> str:
        return f"{self.source} > {self.target}"


@dataclass(frozen=True)
class Character:
    """With `changes`, only those can happen, and only forwards. With none, any state turns into any in one step."""

    name: str
    states: tuple[str, ...]
    cells: tuple[frozenset[str], ...]  #: for each language its state; none if unknown; several if it may be either
    changes: tuple[Change, ...] = ()
    weight: float = 1.0
    ancestor: str | None = None  #: the proto-language's state, if it is known
    reversible: bool = False  #: whether the changes may run in a cycle

    def __post_init__(self) -> None:
        if len(self.states) > MOST_STATES:
            raise self._error(f"has more than {MOST_STATES} states.", "Merge some, or split the character.")
        if not 0 <= self.weight <= MOST_WEIGHT or not all(0 < change.cost <= MOST_WEIGHT for change in self.changes):
            raise self._error("has a weight that is out of range.", f"Give a number above 0, up to {MOST_WEIGHT:,}.")
        used = frozenset[str]().union(*self.cells, *(change[:2] for change in self.changes), [self.ancestor or ""])
        if unlisted := sorted(used - {*self.states, ""}):
            remedy = f"It lists {listed(self.states, 20)}. Correct the state, or add the change that leads to it."
            raise self._error(f"does not list the state {listed(unlisted)}.", remedy)
        if self.changes:
            self._refuse_cycles()
            self._require_origin()

    @cached_property
    def steps(self) -> np.ndarray:
        """The cost (states, states) of the cheapest way from each state to each, before `weight`; infinite if none."""
        if not self.changes:
            return 1 - np.eye(len(self.states))
        costs = np.where(np.eye(len(self.states)), 0, np.inf)
        for source, target, cost in self.changes:
            place = self.states.index(source), self.states.index(target)
            costs[place] = min(costs[place], cost)
        for via in range(len(costs)):
            costs = np.minimum(costs, costs[:, via, None] + costs[via])
        return costs

    @cached_property
    def possible(self) -> np.ndarray:
        """A mask (languages, states) of the states that each language may have."""
        kinds = {cell: number for number, cell in enumerate(dict.fromkeys(self.cells))}
        masks = np.array([[not cell or state in cell for state in self.states] for cell in kinds], bool)
        return masks[list(map(kinds.__getitem__, self.cells))]

    @property
    def root_costs(self) -> np.ndarray:
        """What it costs for the root to have each state."""
        return self.steps[self.states.index(self.ancestor)] if self.ancestor else np.zeros(len(self.states))

    @property
    def is_gain(self) -> bool:
        """Whether its one change is from 0, absent, to 1, present."""
        return self.states == ("0", "1") and self.changes == (Change("0", "1"),)

    @property
    def is_derivation_tree(self) -> bool:
        """Whether one state is the origin, and each other has one source."""
        targets = {change.target for change in self.changes}
        return 0 < len(self.changes) == len(targets) == len(self.states) - 1 and np.isfinite(self.steps).all(1).any()

    def path(self, source: str, target: str) -> list[Change]:
        """The single changes on the cheapest way between two states."""
        if not self.changes:
            return [Change(source, target)] if source != target else []
        left = dict(zip(self.states, self.steps[:, self.states.index(target)], strict=True))
        found = []
        while source != target:
            found.append(min((c for c in self.changes if c.source == source), key=lambda c: c.cost + left[c.target]))
            source = found[-1].target
        return found

    def _refuse_cycles(self) -> None:
        order: TopologicalSorter[str] = TopologicalSorter()
        for change in () if self.reversible else self.changes:
            order.add(change.target, change.source)
        try:
            order.prepare()
        except CycleError as error:
            remedy = "Remove one of these changes, or mark the character as reversible."
            raise self._error(f"has a cycle: {' > '.join(error.args[1])}.", remedy) from error

    def _require_origin(self) -> None:
        reaches = (np.isfinite(self.steps) @ self.possible.T).all(1)
        if not (reaches & np.isfinite(self.root_costs)).any():
            origin = f"its ancestral state {self.ancestor} does not lead" if self.ancestor else "no one state leads"
            raise self._error(f"is broken: {origin} to all that the languages have.", "Add the missing change.")

    def _error(self, cause: str, remedy: str) -> InputError:
        return InputError(f"Character {self.name} {cause}", remedy)


@dataclass(frozen=True, repr=False)
class CharacterMatrix(Tabular):
    languages: tuple[str, ...]
    characters: tuple[Character, ...]
    clades: tuple[tuple[str, tuple[str, ...]], ...] = ()  #: named groups of languages, for counting parallel changes

    def __post_init__(self) -> None:
        if any(len(character.cells) != len(self.languages) for character in self.characters):
            raise ValueError("every character needs a cell for each language")

    def __repr__(self) -> str:
        return f"<CharacterMatrix: {self.summary()}>"

    def summary(self) -> str:
        return f"{counted(len(self.characters), 'character')} in {counted(len(self.languages), 'language')}"

    @property
    def directed(self) -> bool:
        """Whether a tree's length depends on where its root is."""
        return any(c.ancestor or (c.changes and (c.steps != c.steps.T).any()) for c in self.characters)

    def table(self) -> Table:
        rows = [
            [c.name, c.weight, c.ancestor, derivation_text(c.changes), "yes" * c.reversible, *map(cell_of, c.cells)]
            for c in self.characters
        ]
        return Table(["CHARACTER", "WEIGHT", "ANCESTOR", "DERIVATION", "REVERSIBLE", *self.languages], rows)


def cell_of(states: frozenset[str]) -> str:
    return "/".join(sorted(states)) or "?"


def derivation_text(changes: Sequence[Change]) -> str:
    return "; ".join(str(change) + (f" ({change.cost:g})" if change.cost != 1 else "") for change in changes)
