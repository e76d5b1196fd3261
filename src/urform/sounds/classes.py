"""The field's sound classes: SCA (List 2012), Dolgopolsky's, and ASJP."""

from functools import lru_cache
from typing import Literal

from urform.sounds.sound import sound

ClassModel = Literal["sca", "dolgo", "asjp"]

# linse's tables lack the letters that are rare outside Sinology.
_NEAREST = str.maketrans("ȹȸƥƭƈƙʠᶑ‼ⱱꞎᵻᵿⱺʮʯ", "pbptckqɗǃvɬɨʉoʉʉ")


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
    for key in (base, base[:1]):
        if key in table:
            return table[key]
    return f"?{found.base}"
