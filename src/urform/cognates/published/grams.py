"""The runs of letters in one language's words, numbered."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from urform.core.sequences import Sequences

MOST_GRAMS = 1500


@dataclass(frozen=True, eq=False)
class Grams:
    """Gram 0 is the empty one. Every letter is a gram; a longer run is one only if it is common enough."""

    words: Sequences
    ids: np.ndarray  #: int32 (letters + 1, longest + 1): the gram of each length that starts at each letter, or -1
    letters: list[tuple[int, ...]]  #: of each gram
    extended: np.ndarray  #: (grams + 1, symbols): each gram with one more letter; the last row, for -1, has only -1

    @classmethod
    def of(cls, words: Sequences, longest: int, least: int) -> "Grams":
        used, data = np.unique(words.data, return_inverse=True)
        words = Sequences(tuple(words.symbols[index] for index in used), data.astype(np.int32), words.offsets)
        letters: list[tuple[int, ...]] = [(), *((letter,) for letter in range(len(used)))]
        extended = np.full((max(MOST_GRAMS, len(letters)) + 1, len(used)), -1, np.int32)
        extended[0] = np.arange(1, len(letters))
        for length in range(2, longest + 1):
            ids = _ids(words, extended, length - 1)
            starts = np.flatnonzero((_room(words) >= length) & (ids[:-1, -1] >= 0))
            keys, counts = np.unique(ids[starts, -1] * len(used) + data[starts + length - 1], return_counts=True)
            kept = np.argsort(-counts, kind="stable")[: min((counts >= least).sum(), len(extended) - 1 - len(letters))]
            shorter, last = np.divmod(keys[kept], len(used))
            extended[shorter, last] = len(letters) + np.arange(len(kept))
            letters += [(*letters[gram], letter) for gram, letter in zip(shorter.tolist(), last.tolist(), strict=True)]
        return cls(words, _ids(words, extended, longest), letters, extended)

    def ids_in(self, words: Sequences) -> np.ndarray:
        """`ids` for other words in the same letters."""
        return _ids(words, self.extended, self.ids.shape[1] - 1)

    def occurrences(self) -> Any:
        """A sparse array (words, grams) with 1 where the word has the gram."""
        from scipy.sparse import csr_array

        starts, lengths = np.nonzero(self.ids[:-1] > 0)
        cells = self.words.owners[starts], self.ids[starts, lengths]
        return csr_array((np.ones(len(starts)), cells), (len(self.words), len(self.letters))).sign()

    def names(self, empty: str) -> list[str]:
        return ["".join(self.words.symbols[letter] for letter in gram) or empty for gram in self.letters]


def _room(words: Sequences) -> np.ndarray:
    """For each letter, how many remain in its word from there on."""
    return np.repeat(words.offsets[1:], words.lengths) - np.arange(len(words.data))


def _ids(words: Sequences, extended: np.ndarray, longest: int) -> np.ndarray:
    ids, room = np.zeros((len(words.data) + 1, longest + 1), np.int32), _room(words)
    following, grams = np.concatenate([words.data, np.zeros(longest, np.int32)]), np.zeros(len(room), np.int32)
    for length in range(1, longest + 1):
        grams = extended.take(grams * extended.shape[1] + following[length - 1 : length - 1 + len(room)])
        grams[room < length] = -1
        ids[:-1, length] = grams
    return ids
