"""The field's sound classes: SCA (List 2012), Dolgopolsky's, and ASJP."""

from functools import lru_cache
from typing import Literal

from urform.sounds.chart import PLACES
from urform.sounds.sound import sound

ClassModel = Literal["sca", "dolgo", "asjp"]

# linse's tables lack the letters that are rare outside Sinology.
_NEAREST = str.maketrans("ȹȸƥƭƈƙʠᶑ‼ⱱꞎᵻᵿⱺʮʯ", "pbptckqɗǃvɬɨʉoʉʉ")
# They class affricates by their ligatures: by whether the tongue is on or before the ridge, and by voicing.
_LIGATURES = {(True, False): "ʦ", (True, True): "ʣ", (False, False): "ʧ", (False, True): "ʤ"}


@lru_cache(maxsize=65536)
def sound_class(token: str, model: ClassModel = "sca") -> str:
    """The class of a segment. An unknown sound is a class of its own, named `?` and its text."""
    from linse.models import MODELS  # loading its tables takes longer than most commands need them

    found, table = sound(token), MODELS[model]
    if found.kind == "unknown":
        return f"?{found.base}"
    base = found.base.translate(_NEAREST)
    if found.kind == "tone":
        return table[base] if base in table else table["⁵⁵"]
    ligature = _LIGATURES[found.place in PLACES[:4], found.voiced] if "sibilant" in found.traits else base[:1]
    for key in (ligature if found.manner == "affricate" else base, base[:1]):
        if key in table:
            return table[key]
    return f"?{found.base}"
