"""One test: are these languages related to those?"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from urform.core.errors import InputError
from urform.core.names import resolve_names
from urform.core.progress import counted, listed, note
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.formats.conversions import as_texts
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.trees.relatedness.metrics import Metric, measure_for
from urform.trees.relatedness.permutation import PermutationTest
from urform.trees.relatedness.screening import column_of, screen

Group = tuple[str, ...]
TIE_COLUMNS = ("A", "B", "M", "P", "P_WITHOUT_BEST_3", "CONCEPTS", "RESTS_ON")
# Languages lack different concepts, so a comparison chooses its best from somewhat more.
_SPARE_CONCEPTS = 1.4
_FEW_CONCEPTS = 20
# Languages of different families have m = 0.013 on average, and large groups would make even that significant.
_ABOVE_BACKGROUND = 0.03


@dataclass(frozen=True)
class Design:
    """The choices that must be made before a test is run."""

    metric: Metric = "prior"
    concepts: int = 100  #: each comparison uses so many of the most suitable concepts that both sides have
    rearrangements: int = 100_000
    guard: bool = True  #: drop grammatical, imitative and repeated words, and rearrange within word classes
    correct: bool = True  #: allow for the number of tests from which each link of a forest is chosen
    alpha: float = 0.05
    seed: int = 0

    def __post_init__(self) -> None:
        if (
            not (2 <= self.concepts <= 2000 and 1 <= self.rearrangements <= 10**8 and 0 < self.alpha < 1)
            or self.seed < 0
        ):
            remedy = (
                "Give 2 to 2,000 concepts, 1 to 100 million rearrangements, alpha between 0 and 1, and a seed from 0."
            )
            raise InputError("The test cannot run with these settings.", remedy)

    @property
    def least_m(self) -> float:
        """The magnitude that a join must pass. The background was measured for the metric `prior` alone."""
        return _ABOVE_BACKGROUND if self.guard and self.metric == "prior" else 0


@dataclass(frozen=True, eq=False)
class Tie(Tabular):
    """The evidence that two groups of languages are related."""

    a: Group
    b: Group
    m: float  #: the share by which words of the same meaning are closer than rearranged ones
    p: float
    shares: dict[str, float]  #: each concept's part of m, the greatest first
    p_without_best: float  #: estimated, with the three concepts that give most left out

    def strongest(self, count: int = 5) -> list[str]:
        return [concept for concept, share in list(self.shares.items())[:count] if share > 0]

    def summary(self) -> str:
        sides = f"{listed(self.a, 3)} against {listed(self.b, 3)}"
        return f"{sides}: m = {self.m:.3f}, p = {self.p:.2g}, on {counted(len(self.shares), 'concept')}"

    def support(self) -> str:
        return f" It rests most on {listed(self.strongest())}." if self.m > 0 else ""

    def row(self) -> list[object]:
        sides = [", ".join(self.a), ", ".join(self.b)]
        return [*sides, self.m, self.p, self.p_without_best, len(self.shares), ", ".join(self.strongest(10))]

    def table(self) -> Table:
        return Table(TIE_COLUMNS, [self.row()])

    def concept_table(self) -> Table:
        return Table(["CONCEPT", "SHARE_OF_M"], list(self.shares.items()))


@dataclass(eq=False)
class ConceptDistances:
    """The words that a design admits, and their distances summed for each two concepts."""

    words: Wordlist
    design: Design
    rows: dict[str, np.ndarray] = field(init=False)  #: each language's usable words, by rising position of concept

    def __post_init__(self) -> None:
        self.screening = screen(self.words, guard=self.design.guard)
        self.pool = self.screening.ranking()[: int(self.design.concepts * _SPARE_CONCEPTS)]
        position = np.full(len(self.words.concepts), -1)
        position[self.pool] = np.arange(len(self.pool))
        self.positions = np.where(self.screening.reasons == "", position[self.words.concept_index], -1)
        usable = np.argsort(self.positions, kind="stable")[(self.positions < 0).sum() :]
        self.rows = {n: usable[self.words.doculect_index[usable] == i] for i, n in enumerate(self.words.doculects)}
        self.measure = measure_for([tokens.split() for tokens in self.words["TOKENS"]], self.design.metric)
        least = min(_FEW_CONCEPTS, self.design.concepts)
        if few := [name for name, rows in self.rows.items() if len(set(self.positions[rows])) < least]:
            note(f"Under {least} concepts can be used in {listed(few)}, which may be too few to show a tie.")
        if self.design.guard and 2 * self.screening.recognised < len(self.words.concepts):
            note(
                "Most concepts are not recognised, so grammatical and imitative words may remain. "
                "Add a column CONCEPTICON_GLOSS, or mark them in a column MOTIVATED."
            )

    def sums(self, a: Group, b: Group) -> np.ndarray:
        """For each concept of a and each of b, the summed distance of all pairs of their words."""
        total = np.zeros((len(self.pool), len(self.pool)), np.float32)
        for rows in (self.rows[name] for name in a):
            for columns in (self.rows[name] for name in b):
                if len(rows) and len(columns):
                    (ours, here), (theirs, there) = (
                        np.unique(self.positions[x], return_index=True) for x in (rows, columns)
                    )
                    distances = np.add.reduceat(self.measure(rows, columns), here)
                    total[np.ix_(ours, theirs)] += np.add.reduceat(distances, there, axis=1)
        return total

    def contrast(self, a: Group, b: Group, sums: np.ndarray) -> "PendingTest":
        rows = [np.concatenate([self.rows[name] for name in group]) for group in (a, b)]
        ours, theirs = (np.bincount(self.positions[side], minlength=len(self.pool)) for side in rows)
        both, shared = np.concatenate(rows), np.flatnonzero(ours * theirs)
        merit = np.bincount(self.positions[both], self.screening.suitability[both], len(self.pool))
        chosen = shared[np.argsort(-(merit[shared] / (ours + theirs)[shared]).round(6), kind="stable")]
        chosen, classes = chosen[: self.design.concepts], self.screening.classes[self.pool]
        chosen = chosen[np.argsort(classes[chosen], kind="stable")]
        means = sums[np.ix_(chosen, chosen)] / np.outer(ours[chosen], theirs[chosen])
        concepts = [self.words.concepts[index] for index in self.pool[chosen]]
        return PendingTest(a, b, concepts, PermutationTest(means, classes[chosen]), self.design)


@dataclass(frozen=True, eq=False)
class PendingTest:
    """A test that is ready to run. Its magnitude needs no rearrangements."""

    a: Group
    b: Group
    concepts: list[str]
    permutations: PermutationTest
    design: Design

    @cached_property
    def shares(self) -> np.ndarray:
        gains, chance, _, _ = self.permutations.moments()
        return gains / (chance or 1)

    def tested(self) -> Tie:
        order = np.argsort(-self.shares, kind="stable")
        rest = np.sort(order[3:])
        remainder = PermutationTest(self.permutations.matrix[np.ix_(rest, rest)], self.permutations.classes[rest])
        p = self.permutations.p(self.design.rearrangements, self.design.seed)
        shares = {self.concepts[index]: float(self.shares[index]) for index in order}
        return Tie(self.a, self.b, float(self.shares.sum()), p, shares, remainder.estimated_p())


DEFAULT_DESIGN = Design()


def compare_groups(
    words: WordlistLike, a: str | Iterable[str], b: str | Iterable[str] | None = None, design: Design = DEFAULT_DESIGN
) -> Tie:
    """Test one hypothesis: that the languages of `a` are related to those of `b`, or to all the others.

    A name is a language's, or a value of the column `FAMILY` or `SUBGROUP`.
    """
    words = as_wordlist(words)
    a = as_texts(a, "a")
    b = None if b is None else as_texts(b, "b")
    ours = _members(words, a)
    theirs = tuple(name for name in words.doculects if name not in ours) if b is None else _members(words, b)
    if not ours or not theirs or set(ours) & set(theirs):
        raise InputError("The two groups are empty or overlap.", "Name each language in one group at most.")
    comparisons = ConceptDistances(words.take(np.isin(words["DOCULECT"], ours + theirs)), design)
    return comparisons.contrast(ours, theirs, comparisons.sums(ours, theirs)).tested()


def _members(words: Wordlist, names: Collection[str]) -> Group:
    groups: dict[str, list[str]] = {}
    for column in ("FAMILY", "SUBGROUP"):
        for group, language in dict.fromkeys(zip(column_of(words, column), words["DOCULECT"], strict=True)):
            groups.setdefault(group, []).append(language)
    known = {name: [name] for name in words.doculects}
    known |= {group: members for group, members in groups.items() if group and group not in known}
    return tuple(dict.fromkeys(member for name in resolve_names(names, known) for member in known[name]))
