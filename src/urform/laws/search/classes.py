"""Natural classes that a found law may name, and the changes of features that it may make."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from urform.laws.features import with_features
from urform.laws.model import EDGE, Sounds, identity
from urform.laws.parser import BUILT_IN_CLASSES
from urform.sounds import sound
from urform.sounds.features import Features, features_of
from urform.sounds.prosody import stress_of, unstressed

# In the order of preference, where several name the same sounds. Each axis lists features that exclude each other.
_VOWEL_AXES = (("high", "low", "mid"), ("front", "back", "central"), ("rounded",), ("long",), ("nasalized",))
_MANNERS = ("stop", "fricative", "liquid", "glide", "obstruent", "sibilant", "affricate", "lateral")
_PLACES = ("labial", "velar", "coronal", "dorsal", "palatal", "alveolar", "glottal", "guttural", "uvular", "retroflex")
_TRAITS = (
    "long", "nasalized", "aspirated", "palatalized", "labialized", "prenasalized", "preglottalized", "glottalized",
    "ejective", "breathy", "creaky", "retracted", "unreleased", "high-tone", "low-tone", "dental",
)  # fmt: skip
_SHIFTS = (
    "voiced", "fricative", "stop", "affricate", "nasal", "front", "back", "high", "mid", "rounded",
    "alveolar", "velar", "retroflex", "palatal", "postalveolar", "close", "close-mid", "open-mid",
)  # fmt: skip


#: Of each member of a set that is no natural class. Such sets fit chance patterns most easily.
LISTED_LENGTH = 1.4


def _named(*names: str) -> Sounds:
    return Sounds(features=tuple((name.lstrip("-"), name[0] != "-") for name in names))


def _within(kind: str, *names: str) -> Sounds:
    return Sounds((BUILT_IN_CLASSES[kind],), _named(*names).features, kind)


@cache
def natural_classes() -> dict[Sounds, float]:
    """Each class with its length, in which a single sound counts 1."""
    consonant, vowel, nasal = (BUILT_IN_CLASSES[name] for name in "CVN")
    found = [(Sounds((EDGE,)), 0.6), (consonant, 0.6), (vowel, 0.6), (nasal, 0.95)]
    found += [(Sounds((consonant, EDGE)), 1.1), (Sounds((vowel, EDGE)), 1.3)]
    qualities = [name for axis in _VOWEL_AXES[:3] for name in axis]
    found += [(_named(name), 1.05) for name in (*qualities, *_MANNERS, *_PLACES, "-voiced")]
    found += [(_within(kind, name), 1.1) for name in ("long", "-long", "nasalized", "-nasalized") for kind in "VC"]
    found += [(_within("C", name), 1.1) for name in ("voiced", "sonorant")]
    found += [(_named(name), 1.15) for name in (*_TRAITS, "voiced", "sonorant", "continuant", "nasal", "diphthong")]
    found += [(_within("V", f"-{name}"), 1.25) for name in qualities]
    found += [(Sounds((_named("front"), "j")), 1.3), (Sounds((_named("rounded"), "w")), 1.4)]
    found += [(Sounds((vowel, _named(name))), 1.4) for name in ("glide", "liquid")]
    # Voiceless sonorants; and the sounds made with an open glottis, which split tones.
    found += [(_named("devoiced"), 1.2), (Sounds(tuple(map(_named, ("aspirated", "fricative", "devoiced")))), 2.0)]
    found += [(_named("stressed"), 0.7), (_within("V", "-stressed"), 0.7)]
    for first, second in combinations(_VOWEL_AXES, 2):
        found += [(_named(a, sign + b), 1.6 + 0.2 * len(sign)) for a in first for b in second for sign in ("", "-")]
    for name in (*_MANNERS[:2], *_MANNERS[4:7], *_PLACES[:4]):
        found += [(_named(name, other), 1.45) for other in ("voiced", "-voiced")]
    found += [(_named(manner, place), 1.7) for manner in ("stop", "fricative", "nasal") for place in _PLACES[:4]]
    return dict(sorted(found, key=lambda entry: entry[1]))


def length_of(sounds: Sounds) -> float:
    return natural_classes().get(sounds) or (1.0 if sounds.literal else LISTED_LENGTH * len(sounds.members))


class Classes(NamedTuple):
    """The classes of one language's tokens: natural ones, each under its shortest name, and then single sounds."""

    sounds: list[Sounds]
    lengths: np.ndarray
    members: np.ndarray  #: (tokens, classes)
    natural: np.ndarray  #: (all of `natural_classes`, tokens)


@lru_cache(maxsize=65536)
def _memberships(token: str) -> np.ndarray:
    return np.array([bool(token) and sounds.accepts(token) for sounds in natural_classes()])


@cache
def _class_numbers() -> dict[Sounds, int]:
    return {sounds: number for number, sounds in enumerate(natural_classes())}


def is_stress(sounds: Sounds) -> bool:
    return "stressed" in dict(sounds.features)


@cache
def _of_stress() -> np.ndarray:
    return np.array(list(map(is_stress, natural_classes())))


def in_class(classes: Classes, natural: Sounds) -> np.ndarray:
    return classes.natural[_class_numbers()[natural]]


def distinct_classes(tokens: Sequence[str]) -> Classes:
    """The first token is the edge of the word, and an empty one is in no class."""
    natural, named = np.array([_memberships(token) for token in tokens]).T.copy(), list(natural_classes().items())
    first: dict[bytes, int] = {}
    sizes, is_marked = natural[:, [not stress_of(token) for token in tokens]].sum(1), _of_stress()
    for number in np.flatnonzero(np.where(is_marked, any(map(stress_of, tokens)), sizes > 1) | natural[:, 0]).tolist():
        first.setdefault(natural[number].tobytes(), number)
    singles = [number for number, token in enumerate(tokens) if number and token and not stress_of(token)]
    kept = [named[number] for number in first.values()] + [(Sounds((tokens[number],)), 1.0) for number in singles]
    plain = np.array([identity(unstressed(token)) for token in tokens])
    members = np.vstack([natural[list(first.values())], plain[singles, None] == plain]).T
    return Classes([sounds for sounds, _ in kept], np.array([length for _, length in kept]), members, natural)


@lru_cache(maxsize=65536)
def shifts_between(old: str, new: str) -> tuple[Features, ...]:
    """The changes of one feature, or of voicing and one more, that turn one sound into the other."""
    if sound(old).kind != sound(new).kind:
        return ()
    before, after = features_of(old), features_of(new)
    names = (*_TRAITS, *_SHIFTS) if sound(old).kind == "vowel" else (*_SHIFTS, *_TRAITS)
    differing = [(name, name in after) for name in names if (name in before) != (name in after)]
    singles = [(item,) for item in differing if item[1] or item[0] in (*_TRAITS, "voiced", "rounded")]
    doubles = [singles[0] + other for other in singles[1:] if singles[0][0][0] == "voiced"]
    return tuple(shift for shift in singles + doubles if identity(with_features(old, shift)) == identity(new))
