"""Words as short texts of broad sound classes, for quick and rough comparisons."""

from functools import cache
from itertools import pairwise

import numpy as np

from urform.align.prior import facets
from urform.core.sequences import Sequences
from urform.sounds import sound

_PLACES = {"bilabial": "P", "velar": "K", "uvular": "K", "glottal": "K", "pharyngeal": "K"}


def skeletons(sounds: Sequences) -> list[str]:
    """A letter for each sound, in classes so broad that a loan or a copy seldom leaves them."""
    text = "".join(np.array([broad_class(symbol) for symbol in sounds.symbols], object)[sounds.data])
    return [text[start:stop] for start, stop in pairwise(sounds.offsets.tolist())]


@cache
def broad_class(symbol: str) -> str:
    own = sound(symbol)
    if own.kind == "vowel":
        return "a" if "low" in own.features else "u" if own.rounded else "i"
    if own.kind != "consonant":
        return symbol[0]
    place = _PLACES.get(facets(own)[1], "T")
    if "glide" in own.features:
        return "i" if own.place == "palatal" else "u"
    if own.manner == "nasal":
        return "M" if place == "P" else "N"
    return "R" if "liquid" in own.features else "S" if "sibilant" in own.traits else place
