"""How well characters fit a tree: the consistency and retention indices (Kluge and Farris 1969; Farris 1989)."""

from dataclasses import dataclass

import numpy as np

from urform.core.characters import Character, CharacterMatrix
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.trees.parsimony.history import character_steps


@dataclass(frozen=True, eq=False)
class Fit(Tabular):
    """Each character's steps on the tree, and the fewest and most that it can have on any."""

    matrix: CharacterMatrix
    steps: np.ndarray
    fewest: np.ndarray
    most: np.ndarray

    @classmethod
    def of(cls, matrix: CharacterMatrix, steps: np.ndarray) -> "Fit":
        fewest = np.array([fewest_steps(character) for character in matrix.characters])
        return cls(matrix, steps, fewest, character_steps(matrix, Tree.flat(matrix.languages)))

    @property
    def length(self) -> float:
        return self._total(self.steps)

    @property
    def ci(self) -> float:
        return _share(self._total(self.fewest), self.length)

    @property
    def informative_ci(self) -> float:
        """CI without the characters that have the same length on every tree."""
        informative = ~np.isclose(self.most, self.fewest)
        return _share(self._total(self.fewest * informative), self._total(self.steps * informative))

    @property
    def ri(self) -> float:
        return _share(self._total(self.most - self.steps), self._total(self.most - self.fewest))

    @property
    def rc(self) -> float:
        return self.ci * self.ri

    def summary(self) -> str:
        indices = {"CI": self.ci, "informative CI": self.informative_ci, "RI": self.ri, "RC": self.rc}
        shown = (f"{name} {value:.2f}" for name, value in indices.items() if not np.isnan(value))
        return ", ".join([f"Length {round(self.length, 3):.10g}", *shown])

    def table(self) -> Table:
        rows = []
        for character, *counts in zip(self.matrix.characters, self.steps, self.fewest, self.most, strict=True):
            steps, fewest, most = map(float, counts)
            ci, ri = _share(fewest, steps), _share(most - steps, most - fewest)
            rows.append([character.name, character.weight, steps, fewest, most, ci, ri, ci * ri])
        return Table(["CHARACTER", "WEIGHT", "STEPS", "FEWEST", "MOST", "CI", "RI", "RC"], rows)

    def _total(self, steps: np.ndarray) -> float:
        return float(steps @ [character.weight for character in self.matrix.characters])


def fewest_steps(character: Character) -> float:
    """The cheapest set of changes that gives each language one of its states: no tree is shorter."""
    cells = {cell for cell in character.cells if cell} | (
        {frozenset([character.ancestor])} if character.ancestor else set()
    )
    needed = sorted((cell for cell in cells if not any(other < cell for other in cells)), key=sorted)
    if len(needed) < 2:
        return 0.0
    states = frozenset[str]().union(*needed)
    if not character.changes and len(states) == sum(map(len, needed)):
        return len(needed) - 1.0
    if character.is_derivation_tree and len(states) == len(needed):
        reach = character.steps[:, [character.states.index(state) for state in states]].sum(1)
        origin = character.states[int(reach.argmin())]
        return sum(change.cost for change in sorted({c for state in states for c in character.path(origin, state)}))
    return _cheapest_cover(character, needed)


def _cheapest_cover(character: Character, needed: list[frozenset[str]]) -> float:
    """A Steiner tree, as an integer programme: buy arcs, one of them from outside, to carry a flow to each cell."""
    from scipy import sparse
    from scipy.optimize import LinearConstraint, milp

    states = {state: number for number, state in enumerate(character.states)}
    outside = len(states)
    arcs = [(states[source], states[target], cost) for source, target, cost in character.changes]
    origins = [character.ancestor] if character.ancestor and arcs else list(states)
    # Each state of an unordered character is bought from outside for one step, of which the first is given back.
    arcs += [(outside, states[origin], float(not character.changes)) for origin in origins]
    sources, targets, costs = map(np.array, zip(*arcs, strict=True))
    gain = (targets == np.arange(outside)[:, None]).astype(float) - (sources == np.arange(outside)[:, None])
    cells, each = np.array([[state in cell for state in states] for cell in needed]), sparse.eye(len(needed))
    entering = (sources == outside)[None].astype(float)
    # The unknowns: whether each arc is bought, then each cell's flow on each arc.
    rules = sparse.block_array(
        [
            [None, sparse.kron(each, gain)],  # flow stays only at the cell's states,
            [None, sparse.kron(each, entering)],  # one unit of it enters,
            [
                sparse.vstack([sparse.eye(len(arcs))] * len(needed)),
                -sparse.eye(len(needed) * len(arcs)),
            ],  # on bought arcs
            [sparse.coo_array(entering), None],
        ]
    )
    ones, zeros = np.ones(len(needed)), np.zeros(len(needed) * len(arcs))
    lower = np.r_[0 * cells.ravel(), ones, zeros, 1]
    upper = np.r_[cells.ravel(), ones, zeros + 1, 1 if character.changes else np.inf]
    bought = np.r_[np.ones(len(arcs)), zeros]
    best = milp(np.r_[costs, zeros], constraints=LinearConstraint(rules, lower, upper), integrality=bought)
    return float(costs @ best.x[: len(arcs)].round()) - (not character.changes)


def _share(part: float, whole: float) -> float:
    return part / whole if whole > 1e-9 else np.nan
