"""Cutting a transcription into segments."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from urform.sounds import chart

APOSTROPHES = "'’ʼ‘ʻ`´ʹꞌ"
_VOWELS = "".join(chart.VOWELS) + "ɚɝǝәıɩιɷεα"
_TONES = chart.TONE_LETTERS + "꜒꜓꜔꜕꜖"
_ACCENTS = "\u0300-\u035b\u035d-\u0360\u0362-\u036f"
_NASALS = "ⁿᵐᵑᶮᶯᶬᶰ"
_AFFRICATE = f"(?:t[{_ACCENTS}]*[sʃɕʂɬ]|d[{_ACCENTS}]*[zʒʑʐɮ]|ʈʂ|ɖʐ|ȶɕ|ȡʑ)"
_TIED_AFFRICATE = f"[ʦʣʧʤʨʥꭧꭦ]|[tdʈɖ][{_ACCENTS}]*[{chart.TIES}]"
_STAND_INS = {":": "ː", "꞉": "ː", "∶": "ː", "ɡ": "g", "ǝ": "ə", "ɂ": "ʔ", "Ɂ": "ʔ", "?": "ʔ", "|": "ǀ", "~": "\u0303"}
_SPELLED = (
    _STAND_INS
    | dict(zip("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True))
    | dict.fromkeys("ˈˌ.*†‿\u00ad\u200c\u200d", "")
    | dict.fromkeys(" \t-‐‑–=_", chart.MORPHEME_BOUNDARY)
)


@dataclass(frozen=True)
class Conventions:
    """What a transcription leaves open, and a whole list can settle."""

    affricates: bool = False  #: `ts`, `dʒ` and the like are one sound even without a tie
    diphthongs: bool = False  #: vowels in a row are one sound
    stress_apostrophe: bool = False  #: an apostrophe marks stress, and is no glottal stop or ejective
    lower_case: bool = False  #: capitals are the same sounds as small letters, except in forms with an asterisk

    @classmethod
    def of(cls, forms: Sequence[str]) -> "Conventions":
        """The conventions that these forms appear to follow."""
        text, half = "\n".join(forms), len(forms) / 2
        marked = re.findall(f"(?m)^.*[{APOSTROPHES}].*$", text) if any(mark in text for mark in APOSTROPHES) else []
        unlike_stress = sum(bool(re.search(rf"[{APOSTROPHES}](\S*[{APOSTROPHES}]|$)", form)) for form in marked)
        # Autocorrection capitalises the start of a word, never a letter after a small one.
        inner_capitals = 0 if text.islower() else len(re.findall("[a-z][A-Z]", text))
        return cls(
            affricates=len(re.findall(_AFFRICATE, text)) > len(re.findall(_TIED_AFFRICATE, text)),
            # Where each syllable has its tone mark, vowels in a row share a syllable.
            diphthongs=len(re.findall(f"[{_TONES}].*", text)) > half,
            stress_apostrophe=len(marked) > max(half, 10) and 100 * unlike_stress < len(marked),
            lower_case=100 * inner_capitals <= len(forms),
        )


_LITERAL = Conventions()


def segment(form: str, conventions: Conventions = _LITERAL) -> list[str]:
    """The segments of one transcribed word, in NFC, with `+` for a hyphen or a space."""
    return segment_all([form], conventions)[0].split()


def segment_all(forms: Sequence[str], conventions: Conventions = _LITERAL) -> list[str]:
    """Each form's segments, parted by spaces. A character that fits nowhere is a segment of its own."""
    if conventions.lower_case:
        forms = [form if form[:1] == "*" else form.lower() for form in forms]
    text = "".join([unicodedata.normalize("NFD", form.replace("\n", " ")) + "\n" for form in forms])
    spaced = " ".join(
        _segment_pattern(conventions.affricates, conventions.diphthongs).findall(_plain(text, conventions))
    )
    return [unicodedata.normalize("NFC", line.strip("+ ")) for line in spaced.split("\n")[:-1]]


def _plain(text: str, conventions: Conventions) -> str:
    """The text with IPA for its stand-ins, and without what is no sound."""
    present = set(text)
    if "-" in present:
        text = re.sub(f"-(?<=[{_TONES}]-)(?=[{_TONES}])", "⁻", text)  # a tone and its sandhi form
    for typed in sorted(present & _SPELLED.keys()):
        text = text.replace(typed, _SPELLED[typed])
    if "!" in present:
        text = re.sub(r"!(?=\w)", "ǃ", text).replace("!", "")
    if not present.isdisjoint(APOSTROPHES):
        text = re.sub(f"[{APOSTROPHES}]", (lambda _: "") if conventions.stress_apostrophe else _apostrophe, text)
    return re.sub(r"\+\++", "+", text)


def _apostrophe(match: re.Match[str]) -> str:
    """A mark on the consonant before it, and otherwise a glottal stop."""
    before = match.string[max(match.start() - 6, 0) : match.start()]
    letter = next((c for c in reversed(before) if unicodedata.category(c) not in ("Mn", "Lm")), "")
    if not letter.isalpha() or letter.lower() in _VOWELS:
        return "ʔ"
    return "ʰ" if match[0] in "ʻ‘" else "ʼ"


@cache
def _segment_pattern(affricates: bool, diphthongs: bool) -> re.Pattern[str]:
    marks = _marks()
    consonant = f"[^\\W{_VOWELS}{_TONES}{marks}{_NASALS}]"
    # These belong to a consonant that follows them, if there is one; `ʰ` only after a vowel.
    release = f"[{_NASALS}](?![{_ACCENTS}]*{consonant})"
    vowel = f"[{_VOWELS}](?:(?![ʰʱ]{consonant})[{marks}]|{release})*"
    body = [
        f"(?:{vowel})+" if diphthongs else vowel,
        f"(?:{_AFFRICATE + '|' if affricates else ''}[^\\W{_TONES}{marks}{_NASALS}])(?:[{marks}]|{release})*",
    ]
    tone = f"[{_TONES}]+(?:[ˀ⁻][{_TONES}]+|ˀ(?!\\w))*|[ᴴᴹᴸ]+"
    prefix = f"(?:[{_NASALS}ˀʰʱ][{_ACCENTS}]*)*+"
    tied = f"(?:[{chart.TIES}](?:[^\\W{_TONES}][{marks}]*)?)*"
    return re.compile(f"{tone}|{prefix}(?:{'|'.join(body)}){tied}|\\S|\n")


@cache
def _marks() -> str:
    """What belongs to the letter before it. The vowel signs of Indic scripts are letters in their own right."""
    blocks = chain(range(0x2B0, 0x1E00), range(0x2070, 0x2100), range(0xA700, 0xAB70))
    found = {c for c in map(chr, blocks) if unicodedata.category(c) in ("Mn", "Lm", "Sk")} | set("ⱼⱽ\u3099\u309a")
    found -= {c for c in found if "VOWEL SIGN" in unicodedata.name(c, "")}
    return "".join(sorted(found - set(_TONES + _NASALS + chart.TIES + "ᴴᴹᴸ")))
