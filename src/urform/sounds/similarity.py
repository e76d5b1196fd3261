"""How far apart two segments are in articulation."""

from collections.abc import Sequence

import numpy as np

from urform.sounds import chart
from urform.sounds.sound import Sound, sound

_STRICTURE = {
    "click": -0.3, "implosive": -0.1, "stop": 0.0, "affricate": 0.25, "fricative": 0.5,
    "nasal": 0.6, "trill": 0.8, "tap": 0.75, "approximant": 1.0,
}  # fmt: skip
_POSITION = dict(
    zip(chart.PLACES, (0, 0.08, 0.28, 0.33, 0.42, 0.42, 0.47, 0.55, 0.68, 0.76, 0.88, 0.9, 1), strict=True)
)
_GLIDE_VOWELS = {"j": "i", "w": "u", "ɥ": "y", "ɰ": "ɯ", "ʋ": "u"}
_TRAIT_COST, _MOST_FOR_TRAITS = 0.04, 0.15


def feature_distances(tokens: Sequence[str]) -> np.ndarray:
    """A symmetric matrix (n, n) from 0, for the same articulation, to 1, for sounds of different kinds."""
    sounds = [sound(token) for token in tokens]
    kinds = np.array([s.kind for s in sounds])
    bases = np.array([s.base for s in sounds])
    distance = np.where(bases[:, None] == bases, 0.0, np.where(np.outer(kinds == "tone", kinds == "tone"), 0.5, 1.0))

    vocalic = [sound(_GLIDE_VOWELS.get(s.base, s.text)) for s in sounds]
    as_vowels = _manhattan([_vowel_point(s) for s in vocalic]) + 0.3 * (kinds[:, None] != kinds)
    is_vocalic = np.array([s.kind == "vowel" for s in vocalic])
    distance = np.where(np.outer(is_vocalic, is_vocalic), as_vowels, distance)
    as_consonants = np.minimum(_manhattan([_consonant_point(s) for s in sounds]), 0.85)
    distance = np.where(np.outer(kinds == "consonant", kinds == "consonant"), as_consonants, distance)

    names = sorted({trait for s in sounds for trait in s.traits})
    traits = _manhattan([[name in s.traits for name in names] for s in sounds])
    small = np.minimum(_TRAIT_COST * (traits + (bases[:, None] != bases)), _MOST_FOR_TRAITS)
    return np.minimum(distance + small, 1.0)


def _manhattan(points: Sequence[Sequence[float]]) -> np.ndarray:
    total = np.zeros((len(points), len(points)))
    for axis in np.array(points, float).T:
        total += np.abs(axis[:, None] - axis)
    return total


def _vowel_point(s: Sound) -> tuple[float, ...]:
    if s.kind != "vowel":
        return 0, 0, 0
    return 0.05 * chart.HEIGHTS.index(s.height), 0.1 * chart.BACKNESSES.index(s.backness), 0.08 * s.rounded


def _consonant_point(s: Sound) -> tuple[float, ...]:
    if s.kind != "consonant":
        return 0, 0, 0, 0, 0
    nasal, lateral = s.manner == "nasal", "lateral" in s.traits
    return 0.7 * _POSITION[s.place], 0.35 * _STRICTURE[s.manner], 0.08 * s.voiced, 0.2 * nasal, 0.06 * lateral
