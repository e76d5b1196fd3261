"""Sounds as typologists describe them."""

from collections.abc import Sequence

from urform.formats.inventories import phoneme

# Detail that sources record unevenly, and that a reconstruction does not claim.
_FINE_DETAIL = frozenset(
    {"advanced", "retracted", "raised", "lowered", "centralized", "apical", "laminal", "more-rounded", "less-rounded"}
)
_IMPLIED = frozenset({"sibilant", "devoiced", "revoiced"})
_BROAD_PLACES = {"dental": "alveolar", "alveolopalatal": "postalveolar"}


def dimensions(token: str) -> dict[str, str]:
    """A sound's value on each dimension. A secondary trait is a dimension of its own, absent from plain sounds."""
    found = phoneme(token)
    traits = set(found.traits - _IMPLIED)
    if found.kind == "consonant":
        main = {"voice": "voiced" if found.voiced else "voiceless", "place": found.place, "manner": found.manner}
    elif found.kind == "vowel":
        height, backness = found.height, found.backness
        if height == "close-mid" and "lowered" in traits:
            height, traits = "mid", traits - {"lowered"}
        if found.base == "a":  # inventories use the letter for a central vowel, and a̟ for the chart's front one
            backness, traits = "front" if "advanced" in traits else "central", traits - {"advanced"}
        main = {"height": height, "backness": backness, "rounding": "rounded" if found.rounded else "unrounded"}
        traits |= set() if found.voiced else {"voiceless"}
    else:
        return {}
    return main | {trait: trait for trait in sorted(traits)}


def compare_features(tokens: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The features that all these sounds have, and those in which they contrast, such as `front/back`."""
    described = [dimensions(token) for token in tokens]
    shared, contrasts = [], []
    for name in dict.fromkeys(name for values in described for name in values):
        values = list(dict.fromkeys(values.get(name, "") for values in described))
        if len(values) == 1:
            shared.append(values[0])
        else:
            contrasts.append(f"±{name}" if name in values else "/".join(filter(None, values)))
    return tuple(shared), tuple(contrasts)


def broad_sound(token: str) -> tuple[object, ...]:
    """A key that is equal for sounds which a broad transcription writes alike: t̪ and t, e̞ and e."""
    found = phoneme(token)
    traits = found.traits - _FINE_DETAIL - _IMPLIED
    if found.kind != "consonant" or "cluster" in traits:
        return found.base, found.voiced, traits
    place = found.place if found.manner == "fricative" and found.base in "θð" else _BROAD_PLACES.get(found.place)
    return place or found.place, "trill" if found.manner == "tap" else found.manner, found.voiced, traits
