"""Kessler's clustering: join the closest groups that have a significant tie, until none has."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.parallel import parallel_map
from urform.core.progress import track
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.trees.relatedness.screening import Screening
from urform.trees.relatedness.ties import DEFAULT_DESIGN, TIE_COLUMNS, ConceptDistances, Design, Group, PendingTest, Tie

MOST_LANGUAGES = 200
_Pair = tuple[Group, Group]


@dataclass(frozen=True)
class Link:
    """A tie between two groups of the clustering, whether it joined them or not."""

    tie: Tie
    tests: int  #: what p is multiplied by: the tests made so far between languages that were not yet in one group
    design: Design

    @property
    def adjusted_p(self) -> float:
        return min(1.0, self.tie.p * self.tests)

    @property
    def significant(self) -> bool:
        return self.adjusted_p < self.design.alpha and self.tie.m > self.design.least_m

    @property
    def verdict(self) -> str:
        if self.significant:
            return "related" if self.tie.p_without_best * self.tests < self.design.alpha else "related, weakly"
        if self.adjusted_p < self.design.alpha:
            return "no more alike than unrelated families"
        return "not significant after correction" if self.tie.p < self.design.alpha else "not significant"

    @property
    def doubtful(self) -> bool:
        return self.verdict not in ("related", "not significant")

    def summary(self) -> str:
        return f"{self.tie.summary()}: {self.verdict}.{self.tie.support()}"


@dataclass(frozen=True, eq=False)
class Forest(Tabular):
    groups: tuple[Group, ...]  #: the largest first
    links: tuple[Link, ...]  #: the joins in their order, then the ties between the groups that stayed apart
    pairs: dict[tuple[str, str], Tie]  #: every two languages, in the list's order
    screening: Screening
    design: Design

    @property
    def tree(self) -> Tree:
        """The joins as a tree whose root's children are the groups. Inner nodes are named by their m."""
        names = [name for group in self.groups for name in group]
        nodes: dict[Group, int] = {(name,): node for node, name in enumerate(names)}
        parents = {}
        for tie in (link.tie for link in self.links if link.significant):
            parents[nodes[tie.a]] = parents[nodes[tie.b]] = nodes[tie.a + tie.b] = len(names)
            names.append(f"{tie.m:.2f}")
        order = [nodes[group] for group in self.groups] + list(parents)  # siblings are drawn in this order
        number = {node: index for index, node in enumerate(order)}
        above = [number[parents[node]] if node in parents else len(order) for node in order]
        return Tree.from_parents([*above, -1], [*(names[node] for node in order), ""])

    def table(self) -> Table:
        number = {name: index for index, group in enumerate(self.groups, 1) for name in group}
        return Table(["DOCULECT", "GROUP"], [[name, number[name]] for name in self.screening.words.doculects])

    def link_table(self) -> Table:
        rows = [[link.verdict, link.adjusted_p, *link.tie.row()] for link in self.links]
        return Table(["VERDICT", "ADJUSTED_P", *TIE_COLUMNS], rows)

    def pair_table(self) -> Table:
        return Table(TIE_COLUMNS, [tie.row() for tie in self.pairs.values()])


def find_relatives(words: WordlistLike, design: Design = DEFAULT_DESIGN) -> Forest:
    """Group the languages that have significant ties."""
    words = as_wordlist(words)
    words.require_languages()
    if len(words.doculects) > MOST_LANGUAGES:
        remedy = "Keep a few of each known family, or test two named groups against each other."
        raise InputError(f"The clustering takes at most {MOST_LANGUAGES} languages.", remedy, Place(words.source))
    clustering = _Clustering(ConceptDistances(words, design))
    pairs = {(a[0], b[0]): edge.tested() for (a, b), edge in clustering.edges.items()}
    links = []
    for _ in track(words.doculects[1:], "Joining groups", len(words.doculects) - 1):
        if not (link := clustering.best_link()):
            break
        links.append(link)
        clustering.join(link.tie.a, link.tie.b)
    tests = clustering.tests
    links += sorted((Link(e.tested(), tests, design) for e in clustering.edges.values()), key=lambda k: k.tie.p)
    groups = sorted(clustering.groups, key=lambda group: (-len(group), min(group)))
    return Forest(tuple(groups), tuple(links), pairs, clustering.comparisons.screening, design)


class _Edge:
    """Two current groups. Rearrangements are the slow part, so they wait until the tie is a candidate."""

    def __init__(self, comparisons: ConceptDistances, pair: _Pair, sums: np.ndarray, tests: int) -> None:
        self.comparisons, self.pair, self.sums, self.tests = comparisons, pair, sums, tests
        self.m = float(self._contrast().shares.sum())
        self.tie: Tie | None = None

    def tested(self) -> Tie:
        self.tie = self.tie or self._contrast().tested()
        return self.tie

    def _contrast(self) -> PendingTest:
        return self.comparisons.contrast(*self.pair, self.sums)


class _Clustering:
    def __init__(self, comparisons: ConceptDistances) -> None:
        self.comparisons = comparisons
        self.groups: list[Group] = [(name,) for name in comparisons.words.doculects]
        pairs = list(combinations(self.groups, 2))
        self.edges = dict(zip(pairs, parallel_map(self._first_edge, pairs, "Testing pairs"), strict=True))

    def _first_edge(self, pair: _Pair) -> _Edge:
        edge = _Edge(self.comparisons, pair, self.comparisons.sums(*pair), 1)
        edge.tested()
        return edge

    @property
    def tests(self) -> int:
        """As in Holm's method, a test no longer counts once its languages have been found related."""
        return sum(edge.tests for edge in self.edges.values()) if self.comparisons.design.correct else 1

    def best_link(self) -> Link | None:
        tests, design = self.tests, self.comparisons.design
        links = (Link(edge.tested(), tests, design) for edge in sorted(self.edges.values(), key=lambda edge: -edge.m))
        return next((link for link in links if link.significant), None)

    def join(self, a: Group, b: Group) -> None:
        del self.edges[a, b]
        self.groups = [group for group in self.groups if group not in (a, b)]
        for other in self.groups:
            old = [self.edges.pop((part, other) if (part, other) in self.edges else (other, part)) for part in (a, b)]
            sums = np.add(*(edge.sums.T if edge.pair[0] == other else edge.sums for edge in old))
            self.edges[a + b, other] = _Edge(self.comparisons, (a + b, other), sums, 1 + old[0].tests + old[1].tests)
        self.groups.append(a + b)
