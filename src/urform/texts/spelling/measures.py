"""Distances from a historical spelling to a modern one. All take folded words."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any, Literal, get_args

import numpy as np
from rapidfuzz import distance, process

from urform.core.errors import InputError
from urform.core.parallel import parallel_map, spans
from urform.core.sequences import Sequences
from urform.laws import Laws, apply_laws
from urform.texts.spelling.costs import EditCosts, Pair, learn_costs
from urform.texts.trie import Trie

MeasureName = Literal["stochastic", "levenshtein", "jaro-winkler", "bigram", "soundex", "rules"]

_CELLS_PER_JOB = 8_000_000
_SOUNDEX = {c: str(n) for n, group in enumerate(("bfpv", "cgjkqsxz", "dt", "l", "mn", "r"), 1) for c in group}


class Measure(ABC):
    @abstractmethod
    def between(self, old: Sequence[str], new: Sequence[str]) -> np.ndarray:
        """The distances (old, new)."""

    @abstractmethod
    def nearest(
        self, queries: Sequence[str], words: Sequence[str], top: int, *, words_are_old: bool = False
    ) -> tuple[np.ndarray, np.ndarray]:
        """The positions (queries, top) of the nearest words, the earlier of equals first, and their distances.

        The words are distinct, and there are at least `top`.
        """


@dataclass(frozen=True)
class Weighted(Measure):
    """The cheapest sequence of edits."""

    costs: EditCosts

    def between(self, old: Sequence[str], new: Sequence[str]) -> np.ndarray:
        from urform.align.edit_kernels import pair_costs

        both = Sequences.encode([*old, *new])
        pairs = np.indices((len(old), len(new))).reshape(2, -1).T + np.array([0, len(old)])
        totals = pair_costs(both.data, both.offsets, np.ascontiguousarray(pairs), *self.costs.over(both.symbols))
        return totals.reshape(len(old), len(new))

    def nearest(
        self, queries: Sequence[str], words: Sequence[str], top: int, *, words_are_old: bool = False
    ) -> tuple[np.ndarray, np.ndarray]:
        both = Sequences.encode([*words, *queries])
        trie, costs = Trie.of(both.take(np.arange(len(words)))), self.costs.over(both.symbols)
        return trie.nearest(
            both.take(np.arange(len(words), len(both))), costs.reversed() if words_are_old else costs, top
        )


class _Symmetric(Measure):
    """A measure fast enough to be taken to every word."""

    @abstractmethod
    def _to(self, words: Sequence[str]) -> Callable[[Sequence[str]], np.ndarray]:
        """Prepare the words once, for the distances (queries, words) of many batches."""

    def between(self, old: Sequence[str], new: Sequence[str]) -> np.ndarray:
        return self._to(new)(old).astype(float)

    def nearest(
        self, queries: Sequence[str], words: Sequence[str], top: int, *, words_are_old: bool = False
    ) -> tuple[np.ndarray, np.ndarray]:
        batches = [queries[start:stop] for start, stop in spans(len(queries), _CELLS_PER_JOB // len(words) + 1)]
        found = [row for rows in parallel_map(partial(_least, self._to(words), top), batches) for row in rows]
        places, distances = (np.array([row[side] for row in found]).reshape(-1, top) for side in range(2))
        return places, distances.astype(float)


def _least(measure: Callable[[Sequence[str]], np.ndarray], top: int, queries: Sequence[str]) -> list[Any]:
    found = []
    for row in measure(queries):
        close = np.flatnonzero(row <= np.partition(row, top - 1)[top - 1])
        best = close[np.argsort(row[close], kind="stable")[:top]]
        found.append((best, row[best]))
    return found


@dataclass(frozen=True)
class Plain(_Symmetric):
    """One of rapidfuzz's distances, between the words as they are or between keys made of them."""

    scorer: Callable[..., float] = distance.Levenshtein.distance
    keys: Callable[[Sequence[str]], Sequence[str]] = list

    def _to(self, words: Sequence[str]) -> Callable[[Sequence[str]], np.ndarray]:
        return partial(self._distances, self.keys(words))

    def _distances(self, keys: Sequence[str], queries: Sequence[str]) -> np.ndarray:
        return process.cdist(self.keys(queries), keys, scorer=self.scorer, dtype=np.float32)


class Bigrams(_Symmetric):
    """One less Dice's coefficient of the sets of letter pairs, with the word's edges as letters."""

    def _to(self, words: Sequence[str]) -> Callable[[Sequence[str]], np.ndarray]:
        grams = Sequences.encode(map(_bigrams, words))
        order = np.argsort(grams.data, kind="stable")
        holders = np.split(grams.owners[order], np.flatnonzero(np.diff(grams.data[order])) + 1)
        return partial(self._distances, dict(zip(grams.symbols, holders, strict=False)), grams.lengths)

    @staticmethod
    def _distances(holders: dict[str, np.ndarray], sizes: np.ndarray, queries: Sequence[str]) -> np.ndarray:
        rows = np.empty((len(queries), len(sizes)), np.float32)
        for row, grams in zip(rows, map(_bigrams, queries), strict=True):
            having = np.concatenate([np.empty(0, int), *(holders[gram] for gram in grams if gram in holders)])
            row[:] = 1 - 2 * np.bincount(having, minlength=len(sizes)) / (sizes + len(grams))
        return rows


def _bigrams(word: str) -> list[str]:
    return list({a + b for a, b in pairwise(f"\n{word}\n")})


def soundex(word: str) -> str:
    """Knuth's code: the first letter and three digits. Diacritics are dropped, and ſ and ß count as s."""
    letters = [c for c in unicodedata.normalize("NFKD", word.casefold()) if c.isalpha()]
    digits = "".join(_SOUNDEX.get(c, "0") for at, c in enumerate(letters) if at == 0 or c not in "hw")
    return "".join(letters[:1]).upper() + (re.sub(r"(.)\1+", r"\1", digits)[1:].replace("0", "") + "000")[:3]


def _soundex_keys(words: Sequence[str]) -> list[str]:
    return list(map(soundex, words))


def _rewritten(rules: Laws, words: Sequence[str]) -> list[str]:
    return list(map("".join, apply_laws(rules, words)))


def spelling_measure(
    name: MeasureName | None = None,
    *,
    pairs: Iterable[Pair] | None = None,
    costs: EditCosts | None = None,
    rules: Laws | None = None,
) -> Measure:
    """A measure by its name or, without one, the best that the other arguments allow.

    Args:
        pairs: Historical and modern spellings, from which `stochastic` learns its costs.
        costs: Costs for `stochastic` that are already learned or edited.
        rules: For `rules`: laws that rewrite both words before their Levenshtein distance is taken.
    """
    learned = costs is not None or pairs is not None
    match name or ("rules" if rules is not None else "stochastic" if learned else "levenshtein"):
        case "stochastic" if learned:
            return Weighted(costs or learn_costs(pairs or ()))
        case "stochastic":
            raise InputError("The stochastic distance is learned from examples.", "Give --pairs or --costs.")
        case "rules" if rules is not None:
            return Plain(keys=partial(_rewritten, rules))
        case "rules":
            raise InputError("The rule-based distance needs rules.", "Give --rules.")
        case "levenshtein":
            return Plain()
        case "jaro-winkler":
            return Plain(distance.JaroWinkler.distance)
        case "bigram":
            return Bigrams()
        case "soundex":
            return Plain(keys=_soundex_keys)
    raise InputError(f"There is no measure {name}.", f"Choose one of {', '.join(get_args(MeasureName))}.")
