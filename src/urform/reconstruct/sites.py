"""The columns of many alignments, as flat arrays. A site is one column of one set, and a cell one word's part of it."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from urform.core.aligned import AlignedSet
from urform.core.sequences import Sequences, offsets_of, ranges
from urform.laws.naturalness import phonetic_key
from urform.sounds import GAP, sound

if TYPE_CHECKING:
    from scipy.sparse import csr_array

#: The number of the gap among the symbols. As a neighbour it is the edge of the word, and as an ancestor no sound.
NOTHING = 0
JOINT = "."  #: between the two sounds of a diphthong or geminate that is one site, as EDICTOR groups sounds
# Among the symbols of any list in the IPA, since an ancestor may have had a sound that no daughter keeps.
_COMMON_SOUNDS = "p t c k kʷ q ʔ b d ɟ g ts tʃ dz dʒ f v s z ʃ x ɣ h m n ɲ ŋ l r w j i ɨ u e ə o a"
_COMMON_SOUNDS += " ai au ɪ ʊ ɛ ɔ θ ð ɬ ʎ"
#: Proto-tones are classes, whose pitch the daughters do not tell.
TONE_CLASSES = tuple("¹²³⁴⁵⁶⁷⁸⁹")
_CLASSES: list[set[str]] = [{"high", "front"}, {"mid", "front"}, {"rounded"}, {"vowel"}, {"nasal"}, {"sonorant"}, set()]


@dataclass(frozen=True, eq=False)
class Sites:
    sets: Sequence[AlignedSet]
    rows: Sequences  #: every word of every set, with its gaps; `rows.data` are the cells
    word_languages: np.ndarray
    language_count: int

    @classmethod
    def of(
        cls, sets: Sequence[AlignedSet], doculect_index: np.ndarray, language_count: int, further: Iterable[str] = ()
    ) -> "Sites":
        """`further` symbols are those that the linguist uses."""
        rows = [row for aligned in sets for row in aligned.rows]
        attested = {*chain.from_iterable(rows), *further} - {GAP}
        spelled = set(map(phonetic_key, attested))  # a list that writes ɡ or t͡s is not offered g or ts beside it
        is_latin = 2 * sum(
            unicodedata.name(sound(text).base[:1] or "?", "").startswith("LATIN") for text in attested
        ) >= sum(sound(text).kind != "tone" for text in attested)
        offered = [
            *_COMMON_SOUNDS.split() * is_latin,
            *TONE_CLASSES * any(sound(text).kind == "tone" for text in attested),
        ]
        symbols = (GAP, *sorted(attested.union(each for each in offered if phonetic_key(each) not in spelled)))
        words = np.concatenate([aligned.words for aligned in sets])
        return cls(sets, Sequences.encode(rows, symbols), doculect_index[words].astype(np.int64), language_count)

    def __len__(self) -> int:
        return int(self.starts[-1])

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.rows.symbols

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each set's sites begin."""
        return offsets_of(np.array([aligned.width for aligned in self.sets], np.int64))

    @cached_property
    def word_starts(self) -> np.ndarray:
        """Where each set's words begin."""
        return offsets_of(np.array([len(aligned.rows) for aligned in self.sets], np.int64))

    @cached_property
    def site_sets(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sets)), np.diff(self.starts))

    @cached_property
    def word_sets(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sets)), np.diff(self.word_starts))

    @cached_property
    def synonyms(self) -> np.ndarray:
        """For each word, how many its language has in the set."""
        keys = self.word_sets * self.language_count + self.word_languages
        _, index, counts = np.unique(keys, return_inverse=True, return_counts=True)
        return counts[index]

    @cached_property
    def ignored(self) -> np.ndarray:
        """A mask of the sites that the linguist enclosed in brackets."""
        mask = np.zeros(len(self), bool)
        mask[[start + at for start, each in zip(self.starts, self.sets, strict=False) for at in each.ignored]] = True
        return mask

    @property
    def cell_sounds(self) -> np.ndarray:
        return self.rows.data

    @cached_property
    def cell_words(self) -> np.ndarray:
        return self.rows.owners

    @cached_property
    def cell_sites(self) -> np.ndarray:
        return ranges(self.starts[self.word_sets], self.rows.lengths)

    @cached_property
    def cell_languages(self) -> np.ndarray:
        return self.word_languages[self.cell_words]

    @cached_property
    def _reflexes(self) -> tuple[np.ndarray, np.ndarray]:
        return np.unique(self.cell_languages * len(self.symbols) + self.cell_sounds, return_inverse=True)

    @property
    def cell_reflexes(self) -> np.ndarray:
        """A reflex is one language's sound, or its gap. They are numbered by language and then by sound."""
        return self._reflexes[1]

    @property
    def reflex_languages(self) -> np.ndarray:
        return self._reflexes[0] // len(self.symbols)

    @property
    def reflex_sounds(self) -> np.ndarray:
        return self._reflexes[0] % len(self.symbols)

    def having(self, feature: str) -> np.ndarray:
        """A mask of the symbols."""
        return np.array([feature in sound(symbol).features for symbol in self.symbols])

    @cached_property
    def letters(self) -> np.ndarray:
        """For each symbol, a number that it shares with those that differ from it only by their marks."""
        return np.unique([sound(symbol).base for symbol in self.symbols], return_inverse=True)[1]

    @cached_property
    def plain(self) -> np.ndarray:
        """For each symbol, the one that is the same sound without marks, or -1."""
        number = {phonetic_key(symbol): index for index, symbol in reversed(list(enumerate(self.symbols)))}
        return np.array([number.get(phonetic_key(sound(symbol).base), -1) for symbol in self.symbols])

    @cached_property
    def classes(self) -> np.ndarray:
        """For each symbol, its class as a neighbour. The edge of the word is 0."""
        features = (sound(symbol).features for symbol in self.symbols[1:])
        return np.array([0, *(next(n for n, kind in enumerate(_CLASSES, 1) if kind <= own) for own in features)])

    @cached_property
    def segmental(self) -> np.ndarray:
        """A mask of the cells that hold a sound other than a tone."""
        return (self.cell_sounds != NOTHING) & ~self.having("tone")[self.cell_sounds]

    @cached_property
    def before(self) -> np.ndarray:
        """For each cell, the nearest earlier segmental cell of its word, or -1."""
        return nearest_before(self.segmental, self.cell_words)

    @cached_property
    def after(self) -> np.ndarray:
        return nearest_after(self.segmental, self.cell_words)

    def total(self, cell_values: np.ndarray) -> np.ndarray:
        """The sum over each site's cells."""
        return np.bincount(self.cell_sites, cell_values, len(self))

    def table(self, cell_values: np.ndarray, columns: np.ndarray, width: int = 0) -> "csr_array":
        """(sites, width): the cells' values, added up in the column that each names."""
        from scipy.sparse import csr_array

        shape = len(self), width or int(columns.max()) + 1
        return csr_array((cell_values.astype(np.float32), (self.cell_sites, columns)), shape)


def nearest_before(marked: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """For each position, the last marked one before it that has the same owner, or -1."""
    latest = np.maximum.accumulate(np.where(marked, np.arange(len(marked)), -1))
    earlier = np.concatenate([[-1], latest[:-1]])
    return np.where((earlier >= 0) & (owners[earlier] == owners), earlier, -1)


def nearest_after(marked: np.ndarray, owners: np.ndarray) -> np.ndarray:
    mirrored = nearest_before(marked[::-1], owners[::-1])[::-1]
    return np.where(mirrored < 0, -1, len(marked) - 1 - mirrored)


def at(values: np.ndarray, positions: np.ndarray, outside: int = NOTHING) -> np.ndarray:
    """`values[positions]`, with `outside` for the position -1."""
    return np.where(positions < 0, outside, values[positions])
