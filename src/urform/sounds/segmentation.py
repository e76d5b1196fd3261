"""Cutting a transcription into segments."""

import re
import unicodedata

from urform.sounds import chart

_MARKS = "[\u0300-\u035b\u035d-\u0360\u0362-\u036f" + re.escape("".join(chart.DIACRITICS).replace("ⁿ", "")) + "]*"
_SEGMENT = re.compile(f"[{chart.TONE_LETTERS}]+|[ⁿᵐᵑᶮ]?.{_MARKS}(?:[{chart.TIES}].{_MARKS})*")


def segment(form: str) -> list[str]:
    """The segments of one transcribed word, in NFC."""
    plain = re.sub(r"[ˈˌ.\s]", "", unicodedata.normalize("NFC", form)).replace(":", "ː").replace("ɡ", "g")
    return _SEGMENT.findall(plain.strip("-").replace("-", chart.MORPHEME_BOUNDARY))
