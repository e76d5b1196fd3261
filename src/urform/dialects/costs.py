"""What it costs to replace, add or drop a sound."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from urform.core.distances import Distances
from urform.core.errors import InputError
from urform.core.progress import listed, note
from urform.core.sequences import Sequences
from urform.dialects.segments import base_of, elements_of
from urform.sounds import GAP, feature_distances, sound

#: On the scale of `feature_distances`.
_GAP_COST = 0.5


@dataclass(frozen=True, eq=False)
class Costs:
    """A symmetric matrix over the symbols and, last, the gap."""

    symbols: Sequence[str]
    matrix: np.ndarray

    def distances(self) -> Distances:
        return Distances((*self.symbols, GAP), self.matrix, "SOUND")

    def for_kernels(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Substitution, deletion and insertion, with vowels kept from consonants."""
        gaps = self.matrix[-1, :-1].copy()
        return np.where(may_pair(self.symbols), self.matrix[:-1, :-1], np.inf), gaps, gaps


def may_pair(symbols: Sequence[str]) -> np.ndarray:
    """Heeringa's constraint: of vowels and consonants, only [j w i u] cross over, and schwa meets sonorants."""
    sounds = [sound(symbol) for symbol in symbols]
    vowel = np.array([s.kind == "vowel" and s.base not in ("i", "u") for s in sounds])
    consonant = np.array([s.kind == "consonant" and s.base not in ("j", "w") for s in sounds])
    schwa, sonorant = np.array([s.base == "ə" for s in sounds]), np.array(["sonorant" in s.features for s in sounds])
    tone = np.array([s.kind == "tone" for s in sounds])
    forbidden = (np.outer(vowel, consonant) & ~np.outer(schwa, sonorant)) | np.outer(tone, ~tone)
    return ~(forbidden | forbidden.T)


def unit_costs(symbols: Sequence[str]) -> Costs:
    return Costs(symbols, 1 - np.eye(len(symbols) + 1))


def graded_costs(symbols: Sequence[str], sounds: Distances | None = None, *, logarithmic: bool = False) -> Costs:
    """Costs from a table of distances between sounds, and from articulatory features for those that it lacks.

    A diphthong costs the mean of its two elements, first against first and second against second.
    """
    halves = [elements_of(symbol) for symbol in symbols]
    simple = sorted({element for pair in halves for element in pair})
    matrix = np.pad(feature_distances(simple), (0, 1), constant_values=_GAP_COST)
    matrix[-1, -1] = 0
    if sounds is not None:
        matrix = _overlaid(matrix, simple, sounds)
    if logarithmic:
        matrix = np.log1p(100 * matrix / matrix.max()) / np.log1p(100) * matrix.max()
    number = {element: index for index, element in enumerate(simple)}
    sides = np.array([[number[element] for element in pair] for pair in halves] + [[-1, -1]]).T
    return Costs(symbols, np.mean([matrix[np.ix_(side, side)] for side in sides], axis=0))


def _overlaid(features: np.ndarray, symbols: list[str], sounds: Distances) -> np.ndarray:
    """The table's distances where it has the sound or its letter, and elsewhere the features' in the table's units."""
    row = {name.replace("ɡ", "g").replace(":", "ː"): index for index, name in enumerate(sounds.names)}
    rows = np.array([row.get(symbol, row.get(base_of(symbol), -1)) for symbol in symbols] + [row.get(GAP, -1)])
    given = sounds.matrix[np.ix_(rows, rows)]
    known = np.outer(rows >= 0, rows >= 0) & (rows[:, None] != rows) & ~np.isnan(given)
    if not given[known].any():
        cause = f"No two of the atlas's sounds have a distance; there are distances for {listed(sounds.names)}."
        raise InputError(cause, "Name the sounds as the atlas writes them.")
    if lacking := sorted({base_of(symbol) for symbol, index in zip(symbols, rows, strict=False) if index < 0}):
        note(f"These sounds were not measured, and take their costs from features: {listed(lacking, 20)}.")
    return np.where(known, given, features * given[known].mean() / features[known].mean())


def edit_distances(forms: Sequences, weights: tuple[np.ndarray, np.ndarray, np.ndarray]) -> np.ndarray:
    """Between all forms, with the weights of `Costs.for_kernels`."""
    from scipy.spatial.distance import squareform

    from urform.align.edit_kernels import pair_costs

    pairs = np.stack(np.triu_indices(len(forms), 1), axis=1)
    return squareform(pair_costs(forms.data, forms.offsets, pairs, *weights))


def plain_distances(forms: Sequences) -> np.ndarray:
    """Levenshtein's own: every edit costs 1, and any two sounds may pair."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    text, offsets = forms.data.tobytes().decode("utf-32-le", "surrogatepass"), forms.offsets.tolist()
    words = [text[start:stop] for start, stop in pairwise(offsets)]
    return cdist(words, words, scorer=Levenshtein.distance, dtype=np.float64)
