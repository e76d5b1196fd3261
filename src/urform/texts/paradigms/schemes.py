"""ParaMor's search for schemes: sets of suffixes with all the stems that take every one of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from urform.core.sequences import Sequences


@dataclass(frozen=True)
class Scheme:
    suffixes: frozenset[str]
    stems: frozenset[str]

    def words(self) -> set[str]:
        return {stem + suffix for stem in self.stems for suffix in self.suffixes}


def stems_by_suffix(words: Iterable[str], shortest_stem: int) -> dict[str, set[str]]:
    """Every way to cut a word into a stem and a suffix, the empty suffix included."""
    stems = defaultdict(set)
    for word in words:
        for cut in range(shortest_stem, len(word) + 1):
            stems[word[cut:]].add(word[:cut])
    return dict(stems)


def search_schemes(stems_of: dict[str, set[str]], least_ratio: float) -> list[Scheme]:
    """Climb from each suffix, the commonest first, always adding the suffix that keeps most stems."""
    # A scheme of two suffixes needs three stems.
    suffixes = sorted(
        (suffix for suffix in stems_of if len(stems_of[suffix]) > 2), key=lambda s: (-len(stems_of[s]), s)
    )
    stems = Sequences.encode(sorted(stems_of[suffix]) for suffix in suffixes)
    order = np.argsort(stems.data, kind="stable")
    taken = Sequences((), stems.owners[order], np.searchsorted(stems.data[order], np.arange(len(stems.symbols) + 1)))
    found: dict[frozenset[int], np.ndarray] = {}
    visited: set[frozenset[int]] = set()
    for start in range(len(suffixes)):
        path, adherents = frozenset([start]), stems[start]
        while path not in visited:
            visited.add(path)
            shared = np.bincount(taken.take(adherents).data)
            shared[list(path)] = 0
            best = int(shared.argmax())
            if shared[best] > len(path) + 1 and shared[best] >= least_ratio * len(adherents):
                path, adherents = path | {best}, np.intersect1d(adherents, stems[best], assume_unique=True)
            elif len(path) > 1:
                found[path] = adherents
    return [
        Scheme(frozenset(suffixes[n] for n in path), frozenset(stems.symbols[n] for n in adherents.tolist()))
        for path, adherents in found.items()
    ]
