"""Respelling in context: an n-gram model over units, each an old letter with the modern letters that it became."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from urform.core.parallel import parallel_map, spans
from urform.core.sequences import Sequences, offsets_of
from urform.texts.ngrams import NGrams, fit_ngrams
from urform.texts.spelling.costs import Pair
from urform.texts.trie import Costs, Trie

START = "\x02"  #: the first letter of every alphabet here, which takes what is added before a word

_ORDER, _BEAM, _RAREST_UNIT = 6, 24, 2e-4
_LONGEST_GROWTH = 12
_HASH, _HASH_BITS = 1_000_003, 52
_WORDS_PER_JOB = 500


class Choices(NamedTuple):
    """Old letter a has the choices `first[a]` to `first[a + 1]`; choice c writes `letters[starts[c]:starts[c + 1]]`."""

    first: np.ndarray
    unit: np.ndarray  #: -1 for a letter kept that the pairs never show kept
    letters: np.ndarray
    starts: np.ndarray
    first_unit: np.ndarray  #: as `first`, for all the units of each letter


@dataclass(frozen=True, eq=False)
class Transducer:
    letters: tuple[str, ...]
    costs: Costs
    keys: np.ndarray  #: of the units, sorted
    choices: Choices
    forward: NGrams
    backward: NGrams

    @classmethod
    def fit(cls, pairs: Sequence[Pair], weights: np.ndarray, letters: tuple[str, ...], costs: Costs) -> "Transducer":
        cut = _Cut.of(pairs, letters, costs)
        keys, examples, units, counts = np.unique(cut.keys, True, True, True)
        sequences = Sequences(tuple(map(str, keys)), units.astype(np.int32), cut.offsets)
        old = cut.old[examples]
        usual = counts >= _RAREST_UNIT * np.bincount(old, counts)[old]
        options = {(letter, (letter,) if letter else ()): -1 for letter in range(len(letters))}
        for unit in np.flatnonzero(usual).tolist():
            options[int(old[unit]), tuple(filter(None, cut.new[examples[unit]].tolist()))] = unit
        ordered = sorted(options)
        choices = Choices(
            np.searchsorted([letter for letter, _ in ordered], np.arange(len(letters) + 1)),
            np.array([options[option] for option in ordered]),
            np.array([letter for _, written in ordered for letter in written], np.int32),
            offsets_of(np.array([len(written) for _, written in ordered])),
            np.searchsorted(old, np.arange(len(letters) + 1)),
        )
        forward, backward = fit_ngrams(sequences, _ORDER, weights), fit_ngrams(_mirrored(sequences), _ORDER, weights)
        return cls(letters, costs, keys, choices, forward, backward)

    def respell(self, words: Sequence[str], top: int, within: Trie | None = None) -> list[list[str]]:
        """The likeliest modern spellings of each word: any at all, or only those of a word list."""
        batches = [words[start:stop] for start, stop in spans(len(words), _WORDS_PER_JOB)]
        return list(chain.from_iterable(parallel_map(partial(self._respell, top, within), batches)))

    def _respell(self, top: int, within: Trie | None, words: Sequence[str]) -> list[list[str]]:
        from urform.texts.spelling.transducer_kernels import beam_search

        old = Sequences.encode((START + word for word in words), self.letters)
        width = int(old.lengths.max(initial=0)) + _LONGEST_GROWTH
        written = np.zeros((len(words), top, width), np.int32)
        nodes = (within or Trie.of(old.take(np.arange(0)))).nodes
        beam_search(self.forward, self.choices, nodes, within is None, old.data, old.offsets, _BEAM, written)
        points = np.array([0, *map(ord, self.letters[1:])], np.uint32)
        return [list(filter(None, row)) for row in points[written].view(f"U{width}")[..., 0].tolist()]

    def scores(self, pairs: Sequence[Pair]) -> list[np.ndarray]:
        """Each pair's edit cost, its log-probability from the left and from the right, and its changes never seen."""
        cut = _Cut.of(pairs, self.letters, self.costs)
        units = np.minimum(np.searchsorted(self.keys, cut.keys), len(self.keys) - 1)
        sequences = Sequences((), np.where(self.keys[units] == cut.keys, units, -1).astype(np.int32), cut.offsets)
        unseen = np.bincount(sequences.owners, (sequences.data < 0) & cut.changed)
        return [cut.totals, self.forward.scores(sequences), self.backward.scores(_mirrored(sequences)), unseen]


@dataclass(frozen=True, eq=False)
class _Cut:
    """Pairs cut into units along their cheapest alignment. Added letters go with the old letter before them."""

    old: np.ndarray  #: each unit's old letter
    new: Sequences  #: each unit's modern letters
    keys: np.ndarray  #: the old letter, and in the low bits a hash of the modern ones
    offsets: np.ndarray  #: where each pair's units begin
    totals: np.ndarray  #: each pair's cost

    @property
    def changed(self) -> np.ndarray:
        """For each unit, whether it is more than a letter kept."""
        first = np.append(self.new.data, -1)[self.new.offsets[:-1]]
        return (self.new.lengths != 1) | (first != self.old)

    @classmethod
    def of(cls, pairs: Sequence[Pair], letters: tuple[str, ...], costs: Costs) -> "_Cut":
        from urform.align.edit_kernels import pair_paths

        words = Sequences.encode((START + word for pair in pairs for word in pair), letters)
        totals, columns, _ = pair_paths(words.data, words.offsets, np.arange(len(words)).reshape(-1, 2), *costs)
        begins = np.flatnonzero(columns[:, 0] >= 0)
        new = Sequences(letters, columns[:, 1], np.append(begins, len(columns))).keeping(columns[:, 1] >= 0)
        old, owners, hashes = columns[begins, 0], new.owners, np.zeros(len(begins), np.int64)
        np.add.at(hashes, owners, (new.data + 1) * _HASH ** (np.arange(len(owners)) - new.offsets[owners] + 1))
        keys = old.astype(np.int64) << _HASH_BITS | hashes % (1 << _HASH_BITS)
        return cls(old, new, keys, offsets_of(words.lengths[::2]), totals)


def _mirrored(sequences: Sequences) -> Sequences:
    owners, offsets = sequences.owners, sequences.offsets
    places = offsets[owners] + offsets[owners + 1] - 1 - np.arange(len(owners))
    return Sequences(sequences.symbols, sequences.data[places], offsets)
