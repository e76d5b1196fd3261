"""Every way in which a word could be built on a shorter one, or on a stem that the list lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import chain, pairwise

import numpy as np
from rapidfuzz.distance import Prefix

SUFFIX, PREFIX, COMPOUND = range(3)
KEPT, DROPPED, DOUBLED, REPLACED = range(4)  #: what happens to the parent's last letter before a suffix

_LONGEST_AFFIX, _MOST_SUFFIXES, _MOST_PREFIXES, _LEAST_USES = 7, 1200, 400, 3
SHORTEST_MEMBER = 3  #: of a compound, and of a stem that is evidence for an affix
_SHORTEST_STEM, _SHORTEST_CHANGED = 2, 3
_MOST_CHANGED_PARENTS = 4


@dataclass(frozen=True, eq=False)
class Links:
    """Parallel arrays, a row per hypothesis, that index `Network.forms` and `Network.affixes`."""

    kind: np.ndarray
    child: np.ndarray
    parent: np.ndarray  #: of a compound, its first member
    added: np.ndarray  #: the affix or, of a compound, the form that is its second member
    cut: np.ndarray  #: the number of the child's letters before the boundary
    change: np.ndarray

    def __len__(self) -> int:
        return len(self.kind)

    def take(self, rows: np.ndarray) -> "Links":
        return Links(*(getattr(self, field.name)[rows] for field in fields(self)))


@dataclass(frozen=True, eq=False)
class Network:
    forms: list[str]  #: the words, then the stems that are not words
    word_count: int
    affixes: list[str]  #: the suffixes, then the prefixes
    links: Links


def forks(words: Iterable[str]) -> set[str]:
    """The beginnings after which distinct words go on in more than one way, or may end."""
    shared = (a[: Prefix.similarity(a, b)] for a, b in pairwise(sorted(words)))
    return {start for start in shared if len(start) >= SHORTEST_MEMBER}


def endings(words: Iterable[str], stems: set[str]) -> Counter[str]:
    """How many of the words have each ending after one of these stems."""
    return Counter(
        word[cut:]
        for word in words
        for cut in range(max(1, len(word) - _LONGEST_AFFIX), len(word))
        if word[:cut] in stems
    )


def build_network(words: Sequence[str], forked: Counter[str]) -> Network:
    """The words are distinct, and `forked` has their `endings` after `forks`.

    Of words that differ in the last letter alone, the earlier is tried first as a parent.
    """
    mirrored = [word[::-1] for word in words]
    suffixes = _commonest(forked, _MOST_SUFFIXES)
    starts = _commonest(endings(mirrored, {word for word in mirrored if len(word) >= SHORTEST_MEMBER}), _MOST_PREFIXES)
    builder = _Builder(words, suffixes, [start[::-1] for start in starts])
    rows = np.fromiter(chain.from_iterable(builder.links()), np.int32).reshape(-1, len(fields(Links)))
    return Network(builder.forms, len(words), [*builder.suffixes, *builder.prefixes], Links(*rows.T.copy()))


def _commonest(counts: Counter[str], most: int) -> list[str]:
    return [affix for affix, uses in counts.most_common(most) if uses >= _LEAST_USES]


class _Builder:
    def __init__(self, words: Sequence[str], suffixes: list[str], prefixes: list[str]) -> None:
        self.forms = list(words)
        self.words = {word: index for index, word in enumerate(words)}
        self.numbers = dict(self.words)
        self.suffixes = {suffix: index for index, suffix in enumerate(suffixes)}
        self.prefixes = {prefix: index for index, prefix in enumerate(prefixes, len(suffixes))}
        self.one_longer: dict[str, list[int]] = defaultdict(list)
        for index, word in enumerate(words):
            if len(word) >= _SHORTEST_CHANGED and len(self.one_longer[word[:-1]]) < _MOST_CHANGED_PARENTS:
                self.one_longer[word[:-1]].append(index)

    def links(self) -> Iterator[tuple[int, ...]]:
        for child, form in enumerate(self.forms):  # stems join the list as they are met
            for cut in range(1, len(form)):
                right = form[cut:]
                suffix, member = self.suffixes.get(right), self.words.get(right)
                if suffix is None and member is None:
                    continue
                left = form[:cut]
                if suffix is not None and cut >= _SHORTEST_STEM:
                    yield SUFFIX, child, self._number(left), suffix, cut, KEPT
                    if child < len(self.words):
                        for parent, change in self._changed_parents(left, right):
                            yield SUFFIX, child, parent, suffix, cut, change
                if member is not None and len(right) >= SHORTEST_MEMBER:
                    if left in self.prefixes:
                        yield PREFIX, child, member, self.prefixes[left], cut, KEPT
                    if cut >= SHORTEST_MEMBER:
                        yield COMPOUND, child, self._number(left), member, cut, KEPT

    def _changed_parents(self, stem: str, suffix: str) -> Iterator[tuple[int, int]]:
        if len(suffix) > 1:  # a parent is shorter than its child
            yield from ((parent, DROPPED) for parent in self.one_longer.get(stem, ()))
        if len(stem) > _SHORTEST_CHANGED:
            if stem[-1] == stem[-2] and stem[:-1] in self.words:
                yield self.words[stem[:-1]], DOUBLED
            yield from (
                (parent, REPLACED) for parent in self.one_longer.get(stem[:-1], ()) if self.forms[parent] != stem
            )

    def _number(self, form: str) -> int:
        number = self.numbers.setdefault(form, len(self.forms))
        if number == len(self.forms):
            self.forms.append(form)
        return number
