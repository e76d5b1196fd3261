"""NSGA-II over sequences of operators."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from urform.core.errors import InputError, import_extra
from urform.core.progress import note, track
from urform.laws.evolution.operators import repertoire
from urform.laws.evolution.paradigm import Paradigm
from urform.laws.evolution.pressures import MOST_HOMOPHONES, Forms, Scores
from urform.laws.evolution.results import Dialect, Evolution
from urform.laws.model import Law

PAPERS_REGULARITY = -0.8
MOST_GENOMES, MOST_GENES = 10_000, 100
_OFF = -1


def evolve(
    paradigm: Paradigm,
    *,
    operators: Sequence[Law] | None = None,
    population: int = 1000,
    generations: int = 500,
    genes: int = 15,
    regularity: float | None = None,
    seed: int = 0,
) -> Evolution:
    """Search for the dialects that best trade effort against distinctiveness.

    `operators` replaces the stock that `repertoire` gives. `regularity` is the highest correlation allowed between
    the distance of two forms and the attributes that they share: by default -0.8, or that of the least regular real
    dialect if that is higher.
    """
    if not (4 <= population <= MOST_GENOMES and generations >= 1 and 2 <= genes <= MOST_GENES and seed >= 0):
        remedy = (
            f"Give 4 to {MOST_GENOMES:,} genomes, 2 to {MOST_GENES} genes, a generation or more, and no negative seed."
        )
        raise InputError("The size of the search is out of range.", remedy)
    stock = repertoire(paradigm) if operators is None else list(operators)
    if not stock:
        raise InputError("There are no operators to apply.", "Give some as laws, or forms that have vowels.")
    forms = Forms(paradigm, stock)
    real = np.array([forms.numbered(each) for each in paradigm.dialects.values()])
    if regularity is None:
        regularity = max(PAPERS_REGULARITY, float(forms.scores(real).regularity.max()) + 1e-9)
        if regularity > PAPERS_REGULARITY:
            note(f"Regularity may be as weak as {regularity:.2f}, since a real dialect's is.")
    pressures = _Pressures(forms, regularity, max(MOST_HOMOPHONES, int(forms.scores(real).homophones[0])))
    genomes = _best_genomes(pressures, population, generations, genes, seed)
    front = [_shortened(forms, genome) for genome in genomes]
    emergent = (pressures.dialect(f"D{n}", forms.dialects(g[None])[0], g) for n, g in enumerate(front, 1))
    return Evolution(paradigm, tuple(emergent), tuple(map(pressures.dialect, paradigm.dialects, real)))


class _Pressures:
    def __init__(self, forms: Forms, regularity: float, homophones: int) -> None:
        self.forms, self.regularity, self.homophones = forms, regularity, homophones

    def violations(self, scores: Scores) -> np.ndarray:
        """Above 0 where a constraint is broken."""
        excess = scores.unpronounceable, scores.homophones - self.homophones, scores.regularity - self.regularity
        return np.column_stack(excess)

    def dialect(self, name: str, numbers: np.ndarray, genome: Sequence[int] | np.ndarray = ()) -> Dialect:
        scores = self.forms.scores(numbers[None])
        effort, confusion, regularity = (float(values[0]) for values in scores[:3])
        forms, laws = tuple(self.forms.forms[n] for n in numbers), tuple(self.forms.operators[g] for g in genome)
        return Dialect(name, forms, effort, confusion, regularity, bool((self.violations(scores) <= 0).all()), laws)


def _best_genomes(pressures: _Pressures, population: int, generations: int, genes: int, seed: int) -> np.ndarray:
    """A genome for each point of the last front, by rising effort."""
    import_extra("pymoo", "evolve")
    from pymoo.algorithms.moo.nsga2 import NSGA2
    from pymoo.core.mutation import Mutation
    from pymoo.core.problem import Problem
    from pymoo.operators.crossover.pntx import SinglePointCrossover

    forms, random = pressures.forms, np.random.default_rng(seed)
    kinds = Counter(law.comment for law in forms.operators)
    chances = np.array([1 / (len(kinds) * kinds[law.comment]) for law in forms.operators])  # the same for each kind

    def drawn(shape: tuple[int, ...]) -> np.ndarray:
        return np.where(random.random(shape) < 0.5, _OFF, random.choice(len(chances), shape, p=chances))

    class Dialects(Problem):
        def _evaluate(self, genomes: np.ndarray, out: dict[str, np.ndarray], *_: Any, **__: Any) -> None:
            scores = forms.scores(forms.dialects(genomes.astype(np.int64)))
            out["F"], out["G"] = np.column_stack(scores[:2]).round(9), pressures.violations(scores)

    class Redraw(Mutation):
        def _do(self, _: Problem, genomes: np.ndarray, **__: Any) -> np.ndarray:
            return np.where(random.random(genomes.shape) < 1 / genes, drawn(genomes.shape), genomes)

    first = drawn((population, genes))
    first[0] = _OFF  # the ancestor itself
    search = NSGA2(population, first, crossover=SinglePointCrossover(), mutation=Redraw(), eliminate_duplicates=False)
    search.setup(Dialects(n_var=genes, n_obj=2, n_ieq_constr=3), termination=("n_gen", generations), seed=seed)
    for _ in track(range(generations), "Evolving", generations):
        search.next()
    if not search.opt.get("feas").all():
        raise InputError("No dialect meets the constraints.", "Allow a higher --regularity, or search longer.")
    return search.opt.get("X").astype(np.int64)[np.unique(search.opt.get("F"), axis=0, return_index=True)[1]]


def _shortened(forms: Forms, genome: np.ndarray) -> np.ndarray:
    """Without the operators that make no difference in the end."""
    genome, goal = genome[genome != _OFF], forms.dialects(genome[None])
    while len(genome):
        trials = np.where(np.eye(len(genome), dtype=bool), _OFF, genome)
        needless = np.flatnonzero((forms.dialects(trials) == goal).all(1))
        if not len(needless):
            break
        genome = np.delete(genome, needless[0])
    return genome
