"""ParaMor's clustering of schemes into inflection classes, and its two filters."""

import heapq
import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import chain, product, takewhile

from urform.texts.paradigms.schemes import Scheme

_VARIED = 0.5  # bits: stems whose last letters vary this much end at a morpheme boundary


@dataclass(frozen=True)
class Cluster:
    schemes: tuple[Scheme, ...]
    suffixes: frozenset[str]
    cuts: frozenset[tuple[str, str]]  #: each stem with each suffix of its scheme
    surplus: int  #: large schemes less small ones

    @classmethod
    def of(cls, scheme: Scheme, large: int) -> "Cluster":
        cuts = frozenset(product(scheme.stems, scheme.suffixes))
        return cls((scheme,), scheme.suffixes, cuts, 1 if len(scheme.words()) >= large else -1)

    def merged(self, other: "Cluster") -> "Cluster":
        suffixes, cuts = self.suffixes | other.suffixes, self.cuts | other.cuts
        return Cluster(self.schemes + other.schemes, suffixes, cuts, self.surplus + other.surplus)


def cluster_schemes(schemes: list[Scheme], stems_of: dict[str, set[str]], large: int) -> list[Cluster]:
    """Merge the most similar clusters while any two suffixes share a stem and small schemes do not outnumber large."""
    clusters: dict[int, Cluster] = {}
    holders: dict[tuple[str, str], set[int]] = defaultdict(set)
    queue: list[tuple[float, int, int]] = []

    @cache
    def share_a_stem(a: str, b: str) -> bool:
        return not stems_of[a].isdisjoint(stems_of[b])

    def enter(number: int, cluster: Cluster) -> None:
        for other, common in Counter(chain.from_iterable(holders[cut] for cut in cluster.cuts)).items():
            if cluster.surplus + clusters[other].surplus >= 0:
                cosine = common / math.sqrt(len(cluster.cuts) * len(clusters[other].cuts))
                heapq.heappush(queue, (-cosine, other, number))
        clusters[number] = cluster
        for cut in cluster.cuts:
            holders[cut].add(number)

    def leave(number: int) -> Cluster:
        for cut in clusters[number].cuts:
            holders[cut].remove(number)
        return clusters.pop(number)

    for number, scheme in enumerate(schemes):
        enter(number, Cluster.of(scheme, large))
    number = len(schemes)
    while queue:
        _, a, b = heapq.heappop(queue)
        if a in clusters and b in clusters:
            ours, theirs = clusters[a].suffixes, clusters[b].suffixes
            if all(share_a_stem(x, y) for x, y in product(ours - theirs, theirs - ours)):
                enter(number, leave(a).merged(leave(b)))
                number += 1
    return list(clusters.values())


def is_large(cluster: Cluster) -> bool:
    """The first filter: only a small scheme that found no cluster has no large scheme to match it."""
    return cluster.surplus >= 0


def cuts_too_early(cluster: Cluster, stems_of: dict[str, set[str]]) -> bool:
    """The second filter: without letters that begin all its suffixes, most schemes would stand at a true boundary."""

    def at_boundary(scheme: Scheme, stripped: int) -> bool:
        stems = set.intersection(*(stems_of[suffix[stripped:]] for suffix in scheme.suffixes))
        shares = [count / len(stems) for count in Counter(stem[-1] for stem in stems).values()]
        return -sum(share * math.log2(share) for share in shares) > _VARIED

    common = list(takewhile(lambda letters: len(set(letters)) == 1, zip(*cluster.suffixes, strict=False)))
    return any(
        2 * sum(at_boundary(scheme, stripped) for scheme in cluster.schemes) > len(cluster.schemes)
        for stripped in range(1, len(common) + 1)
    )
