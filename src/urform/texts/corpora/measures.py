"""Singh and Surana's three measures between languages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from urform.core.parallel import parallel_map
from urform.core.sequences import Sequences, groups_of
from urform.sounds import feature_distances, sound
from urform.texts.corpora.brahmi import INHERENT
from urform.texts.trie import Costs, Trie

_ORDER, _NGRAMS_KEPT = 5, 300
_FEWEST_SUMMED = 20
_GAP_COSTS, _OTHER_GAP_COST, _INHERENT_GAP_COST = {"vowel": 0.3}, 0.6, 0.1


def cross_entropies(words: Sequences, counts: np.ndarray, language: np.ndarray) -> np.ndarray:
    """The sum of p log q + q log p over the common n-grams that two languages share. The lower, the closer."""
    kept = [_commonest_ngrams(words.take(rows), counts[rows]) for rows in groups_of(language)]
    grams = sorted(set().union(*kept))
    frequencies = np.array([[own.get(gram, 0) for gram in grams] for own in kept], float)
    shares = frequencies / frequencies.sum(axis=1, keepdims=True)
    one_way = shares @ np.log(shares, out=np.zeros_like(shares), where=shares > 0).T
    return one_way + one_way.T


def _commonest_ngrams(words: Sequences, counts: np.ndarray) -> dict[tuple[int, ...], float]:
    """N-grams of all orders together, with a space on either side of each word."""
    space = len(words.symbols)
    letters = np.append(np.insert(words.data.astype(np.int64), words.offsets[:-1], space), space)
    owners = np.repeat(np.arange(len(words)), words.lengths + 1)
    room = words.offsets[owners + 1] + owners + 2 - np.arange(len(owners))
    places, grams, found = np.arange(len(owners)), np.zeros(len(owners), np.int64), {}
    for length in range(1, _ORDER + 1):
        places, grams = places[room[places] >= length], grams[room[places] >= length]
        _, firsts, grams = np.unique(grams * (space + 1) + letters[places + length - 1], True, True)
        totals = np.bincount(grams, counts[owners[places]])
        for gram in np.argsort(-totals, kind="stable")[: _NGRAMS_KEPT + 1]:
            found[tuple(letters[places[firsts[gram]] :][:length].tolist())] = totals[gram]
    found.pop((space,), None)
    return dict(sorted(found.items(), key=lambda item: -item[1])[:_NGRAMS_KEPT])


@dataclass(frozen=True, eq=False)
class Matches:
    """For word w of language a, its cognate in language b is at `[a, b, w]`."""

    words: np.ndarray  #: -1 for none
    costs: np.ndarray  #: per sound of w; infinite for none
    threshold: float

    @property
    def counts(self) -> np.ndarray:
        return (self.words >= 0).sum(axis=2)

    def coverage_distances(self) -> np.ndarray:
        return _symmetric(1 - self.counts / max(self.counts.max(), 1))

    def phonetic_distances(self) -> np.ndarray:
        """From the n closest cognates, where n is the fewest that a pair has, but at least 20.

        A pair with fewer is charged the threshold for each that it lacks.
        """
        between = ~np.eye(len(self.words), dtype=bool)
        closest = np.sort(self.costs, axis=2)[:, :, : max(self.counts[between].min(), _FEWEST_SUMMED)]
        totals = np.minimum(closest, self.threshold).sum(axis=2)
        return _symmetric(totals / (totals[between].max() or 1))


def sound_costs(symbols: Sequence[str]) -> Costs:
    gaps = [_INHERENT_GAP_COST if s == INHERENT else _GAP_COSTS.get(sound(s).kind, _OTHER_GAP_COST) for s in symbols]
    return Costs(feature_distances(symbols), np.array(gaps), np.array(gaps))


def find_matches(lists: Sequences, languages: int, costs: Costs, threshold: float, sizes: list[int]) -> list[Matches]:
    """For the heads of the lists, of each size in rising order. `lists` has equally many words of each language."""
    search = partial(_matches_in, lists, len(lists) // languages, costs, threshold, sizes)
    by_size = zip(*parallel_map(search, range(languages), "Finding cognates"), strict=True)
    return [Matches(np.stack([w for w, _ in own], 1), np.stack([c for _, c in own], 1), threshold) for own in by_size]


def scaled(entropies: np.ndarray) -> np.ndarray:
    """From 0 for the closest pair to 1 for the farthest."""
    between = entropies[~np.eye(len(entropies), dtype=bool)]
    return _symmetric((entropies - between.min()) / (np.ptp(between) or 1))


def _matches_in(
    lists: Sequences, length: int, costs: Costs, threshold: float, sizes: list[int], target: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each size, the words and costs (languages, size) of the cognates in the target's list."""
    rows = np.arange(len(lists)).reshape(-1, length)
    lengths, words, totals = lists.lengths[rows], np.full(rows.shape, length), np.full(rows.shape, np.inf)
    words[target], found = -1, []
    for size in reversed(sizes):
        rows, lengths, words, totals = (each[:, :size].copy() for each in (rows, lengths, words, totals))
        sought = words >= size  # a shorter list keeps its nearest words, and gains none
        trie = Trie.of(lists.take(rows[target]))
        nearest, cheapest = trie.nearest(lists.take(rows[sought]), costs, 1, threshold * lengths[sought])
        words[sought], totals[sought] = nearest[:, 0], cheapest[:, 0]
        found.append((words, totals / lengths))
    return found[::-1]


def _symmetric(matrix: np.ndarray) -> np.ndarray:
    return (matrix + matrix.T) / 2 * (1 - np.eye(len(matrix)))
