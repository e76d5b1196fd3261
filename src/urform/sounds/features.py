"""Features by the handbooks' names, for laws and for filters alike."""

import re
from functools import lru_cache

from urform.sounds.sound import sound

#: Each name with whether a sound must have it or lack it.
Features = tuple[tuple[str, bool], ...]

#: One feature in a bundle such as `[+front -high]`: its sign and its name.
FEATURE = re.compile(r"([+\-−–]?)\s*([^\s,+\-−–\[\]][^\s,+\[\]]*)")
CLASSES: dict[str, Features] = {
    "C": (("consonant", True),), "V": (("vowel", True),), "N": (("consonant", True), ("nasal", True)),
}  # fmt: skip
ALIASES = {
    "voice": "voiced", "round": "rounded", "plosive": "stop", "consonantal": "consonant", "strident": "sibilant",
    "flap": "tap", "nasalised": "nasalized", "palatalised": "palatalized", "labialised": "labialized",
    "cons": "consonant", "son": "sonorant", "cont": "continuant", "syll": "syllabic", "nas": "nasal",
}  # fmt: skip


def feature_of(match: re.Match[str]) -> tuple[str, bool]:
    return ALIASES.get(match[2].lower(), match[2].lower()), match[1] in ("", "+")


@lru_cache(maxsize=65536)
def features_of(token: str) -> frozenset[str]:
    """A sound's features as handbooks use them: vowels are syllabic, nasalized ones nasal, and `a` is central."""
    found = sound(token)
    if found.kind != "vowel":
        return found.features
    implied = {"syllabic": "non-syllabic" not in found.traits, "nasal": "nasalized" in found.traits}
    own = (
        found.features - {"front"} | {"central"} if {"open", "front", "unrounded"} <= found.features else found.features
    )
    return own | {name for name, holds in implied.items() if holds}


def has_features(token: str, features: Features) -> bool:
    own = features_of(token)
    return [name in own for name, _ in features] == [wanted for _, wanted in features]
