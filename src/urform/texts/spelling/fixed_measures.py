"""The measures that learn nothing. They are symmetric, and fast enough to be taken to every word of a lexicon."""

import re
import unicodedata
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from rapidfuzz import distance, process

from urform.core.parallel import parallel_map, spans
from urform.texts.spelling.measures import Measure

_QUERIES_PER_JOB, _WORDS_PER_BLOCK = 256, 8192  # rapidfuzz compares many queries at once, and prepares words each time
_NO_LETTER, _RUN = re.compile(r"[\W\d_]"), re.compile(r"(\d)\1*")
_SOUNDEX = str.maketrans("bfpvcgjkqsxzdtlmnr", "111122222222334556", "hw")
_CODE_POINT_BITS = 21

_ToWords = Callable[[Sequence[str]], np.ndarray]  # from queries to their distances (queries, words)


class _Symmetric(Measure):
    @abstractmethod
    def _to(self, words: Sequence[str]) -> _ToWords:
        """Prepare the words once, for many batches of queries."""

    def _keys(self, words: Sequence[str]) -> Sequence[str]:
        """What is compared in the words' place."""
        return words

    def between(self, old: Sequence[str], new: Sequence[str]) -> np.ndarray:
        return self._to(self._keys(new))(self._keys(old)).astype(float)

    def nearest(
        self, queries: Sequence[str], words: Sequence[str], top: int, *, words_are_old: bool = False
    ) -> tuple[np.ndarray, np.ndarray]:
        queries, words = self._keys(queries), self._keys(words)
        blocks = [(start, self._to(words[start:stop])) for start, stop in spans(len(words), max(top, _WORDS_PER_BLOCK))]
        batches = [queries[start:stop] for start, stop in spans(len(queries), _QUERIES_PER_JOB)]
        found = parallel_map(partial(_least, blocks, top), batches) or [(np.empty((0, top), int), np.empty((0, top)))]
        return np.concatenate([places for places, _ in found]), np.concatenate([own for _, own in found], dtype=float)


def _least(blocks: list[tuple[int, _ToWords]], top: int, queries: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Only the words that beat a query's best so far are sorted in with them."""
    places, distances = np.empty((len(queries), 0), int), np.empty((len(queries), 0), np.float32)
    for start, to_words in blocks:
        block = to_words(queries)
        close = block < distances[:, -1:] if start else block <= np.partition(block, top - 1)[:, top - 1 : top]
        rows, columns = np.divmod(np.flatnonzero(close), block.shape[1])
        met, values = np.append(places, start + columns), np.append(distances, block[rows, columns])
        rows = np.append(np.repeat(np.arange(len(queries)), places.shape[1]), rows)
        order = np.lexsort((values, rows))
        best = order[np.searchsorted(rows[order], np.arange(len(queries)))[:, None] + np.arange(top)]
        places, distances = met[best], values[best]
    return places, distances


@dataclass(frozen=True)
class Plain(_Symmetric):
    """One of rapidfuzz's distances, between the words as they are or between keys made of them."""

    scorer: Callable[..., float] = distance.Levenshtein.distance
    keys: Callable[[Sequence[str]], Sequence[str]] = list

    def _keys(self, words: Sequence[str]) -> Sequence[str]:
        return self.keys(words)

    def _to(self, words: Sequence[str]) -> _ToWords:
        return partial(process.cdist, choices=words, scorer=self.scorer, dtype=np.float32)


class Bigrams(_Symmetric):
    """One less Dice's coefficient of the sets of letter pairs, with the word's edges as letters."""

    def _to(self, words: Sequence[str]) -> _ToWords:
        return partial(self._distances, *_bigrams(words))

    @staticmethod
    def _distances(grams: np.ndarray, holders: np.ndarray, sizes: np.ndarray, queries: Sequence[str]) -> np.ndarray:
        asked, askers, own_sizes = _bigrams(queries)
        first, last = np.searchsorted(grams, asked), np.searchsorted(grams, asked, "right")
        shared = np.zeros((len(queries), len(sizes)), np.int16)
        for asker, start, stop in zip(askers.tolist(), first.tolist(), last.tolist(), strict=True):
            shared[asker][holders[start:stop]] += 1
        total = own_sizes[:, None] + sizes
        return (total - shared - shared) / total


def _bigrams(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word's distinct letter pairs, all in rising order; the word of each; and how many each word has."""
    text = "\n".join(["", *words, ""])
    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.int64)
    owners = np.repeat(np.arange(len(words)), np.fromiter(map(len, words), int, len(words)) + 1)
    keys = np.sort((letters[:-1] << _CODE_POINT_BITS | letters[1:]) * len(words) + owners)
    grams, owners = np.divmod(keys[np.diff(keys, prepend=-1) != 0], len(words))
    return grams, owners, np.bincount(owners, minlength=len(words)).astype(np.float32)


def soundex(word: str) -> str:
    """Knuth's code: the first letter and three digits. Diacritics are dropped, and ſ and ß count as s."""
    letters = _NO_LETTER.sub("", unicodedata.normalize("NFKD", word.casefold()))
    first_is_coded = letters[:1].translate(_SOUNDEX).isdigit()
    return letters[:1].upper() + "".join(_RUN.findall(letters.translate(_SOUNDEX))[first_is_coded:])[:3].ljust(3, "0")
