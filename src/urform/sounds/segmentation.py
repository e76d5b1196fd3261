"""Cutting a transcription into segments."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Literal

from urform.sounds import chart
from urform.sounds.look_alikes import as_ipa, has_look_alikes, in_latin_script

APOSTROPHES = "'’ʼ‘ʻ`´ʹꞌ"
_VOWELS = "".join(chart.VOWELS) + "ɚɝǝәıɩιɷεα"
_TONES = chart.TONE_LETTERS + "꜒꜓꜔꜕꜖"
_ACCENTS = "\u0300-\u035b\u035d-\u0360\u0362-\u036f"
_NO_TONE = dict.fromkeys([0x300, 0x301, 0x302, 0x304, 0x30B, 0x30C, 0x30F, *range(0x1DC4, 0x1DCA)])
_NASALS = "ⁿᵐᵑᶮᶯᶬᶰ"
_AFFRICATE = f"(?:t[{_ACCENTS}]*[sʃɕʂɬ]|d[{_ACCENTS}]*[zʒʑʐɮ]|ʈʂ|ɖʐ|ȶɕ|ȡʑ)"
_TIED_AFFRICATE = f"[ʦʣʧʤʨʥꭧꭦ]|[tdʈɖ][{_ACCENTS}]*[{chart.TIES}]"
_STAND_INS = {":": "ː", "꞉": "ː", "∶": "ː", "ɡ": "g", "ǝ": "ə", "ɂ": "ʔ", "Ɂ": "ʔ", "?": "ʔ", "|": "ǀ", "~": "\u0303"}
RAISED_DOTS = "·•∙ꞏ"
_SPELLED = (
    _STAND_INS
    | dict(zip("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True))
    | dict.fromkeys(RAISED_DOTS, "ː")
    | dict.fromkeys("ˈˌ.*†‿\u00ad\u200c\u200d", "")
    | dict.fromkeys(" \t-‐‑–=_#", chart.MORPHEME_BOUNDARY)
)


@dataclass(frozen=True)
class Conventions:
    """What a transcription leaves open, and a whole list can settle."""

    affricates: bool = False  #: `ts`, `dʒ` and the like are one sound even without a tie
    diphthongs: bool = False  #: vowels in a row are one sound
    #: What an apostrophe marks after a consonant. After a vowel it is a glottal stop, unless it marks stress.
    apostrophe: Literal["ejective", "palatal", "stress"] = "ejective"
    lower_case: bool = False  #: capitals are the same sounds as small letters, except in forms with an asterisk
    digits: tuple[tuple[str, str], ...] = ()  #: those that are no tones, each with its sound or with nothing
    look_alikes: bool = False  #: a Cyrillic or Greek letter that looks like one of the IPA is that one

    @classmethod
    def of(cls, forms: Sequence[str]) -> "Conventions":
        """The conventions that these forms appear to follow."""
        text, half = "\n".join(forms), len(forms) / 2
        # Autocorrection capitalises the start of a word, never a letter after a small one.
        inner_capitals = 0 if text.islower() else len(re.findall("[a-z][A-Z]", text))
        return cls(
            affricates=len(re.findall(_AFFRICATE, text)) > len(re.findall(_TIED_AFFRICATE, text)),
            # Where each syllable has its tone mark, vowels in a row share a syllable.
            diphthongs=len(re.findall(f"(?![79])[{_TONES}].*", text)) > half,
            lower_case=100 * inner_capitals <= len(forms),
        )

    def in_language(self, forms: Sequence[str]) -> "Conventions":
        """With what apostrophes, digits and foreign letters mean in one language. A list's sources differ in that."""
        text = "\n".join(forms)
        return replace(
            self,
            apostrophe=_apostrophe_in(text, len(forms)),
            digits=_digits_in(text, len(forms)),
            look_alikes=has_look_alikes(text.replace("ɡ", "g")) and in_latin_script(text),
        )


def _apostrophe_in(text: str, size: int) -> Literal["ejective", "palatal", "stress"]:
    text = re.sub(f"[{APOSTROPHES.replace('ʼ', '')}]", "'", text.lower())
    if "'" not in text:
        return "ejective"
    text = re.sub(f"[{_ACCENTS}]", "", unicodedata.normalize("NFD", text))
    marked = [form for form in text.split("\n") if "'" in form]
    # Stress is marked once in a word, before its syllable.
    unlike = sum(bool(re.search(r"'(\S*'|$)", form)) for form in marked)
    opening = sum(bool(re.search(rf"\.'|'[^\W{_VOWELS}]", form)) for form in marked)
    is_usual = 2 * len(marked) > size and (len(marked) > 10 or 4 * opening >= 3 * len(marked) >= 9)
    is_onset = (
        5 * len(marked) > size and 5 * opening >= 4 * len(marked) >= 20 and re.search(f"(?m)^'[^{_VOWELS}]", text)
    )
    if 50 * unlike < len(marked) and (is_usual or is_onset):
        return "stress"
    # Ejectives are mostly back and voiceless; palatalised consonants are as often sonorants.
    after = Counter(re.findall(rf"([^\W{_VOWELS}])'", text))
    soft, back = sum(after[letter] for letter in "lnrmvdz"), after["k"] + after["q"]
    return "palatal" if soft >= max(4, 0.4 * after.total()) and 6 * back < soft else "ejective"


def _digits_in(text: str, size: int) -> tuple[tuple[str, str], ...]:
    """Tones are low digits, often in pairs, after most syllables."""
    runs = re.findall(r"(?<=[^\W\d])[0-9]+|[0-9]+(?=[^\W\d])", text) if re.search("[0-9]", text) else []
    if not runs:
        return ()
    uses, initial = Counter("".join(runs)), len(re.findall(r"(?m)^[0-9][^\W\d]", text))
    if 10 * len(runs) < size and set(runs) <= set("123") and len(re.findall(r"(?m)\D[123]$", text)) == len(runs):
        return tuple((digit, "") for digit in sorted(uses))  # the numbers of homonyms or footnotes
    is_high = 2 * (uses["7"] + uses["9"]) > uses.total()
    if 10 * uses["1"] > uses.total() or not (is_high or 6 * initial > len(runs)):
        return ()
    sounds = {"2": "ʔ", "3": "ʕ", "4": "n̪", "5": "ɲ", "6": "ɓ", "7": "ʔ", "8": "θ", "9": "ʕ"}
    if 2 * len(re.findall(f"(?<![{_VOWELS}])3(?![{_VOWELS}])", text)) > uses["3"]:
        sounds["3"] = "ə"  # as in ASJP
    elif 5 * (uses["2"] + uses["3"]) > uses.total():
        sounds |= {"5": "x", "6": "tˤ", "7": "ħ", "8": "ɣ", "9": "sˤ"}  # as Arabic is typed
    return tuple((digit, sounds[digit]) for digit in sorted(uses.keys() & sounds.keys()))


_LITERAL = Conventions()


def segment(form: str, conventions: Conventions = _LITERAL) -> list[str]:
    """The segments of one transcribed word, in NFC, with `+` for a hyphen or a space."""
    return segment_all([form], conventions)[0].split()


def segment_all(forms: Sequence[str], conventions: Conventions = _LITERAL) -> list[str]:
    """Each form's segments, parted by spaces. A character that fits nowhere is a segment of its own."""
    if conventions.look_alikes:
        forms = [as_ipa(form) if has_look_alikes(form) else form for form in forms]
    if conventions.lower_case:
        forms = [form if form[:1] == "*" else form.lower() for form in forms]
    text = "".join([unicodedata.normalize("NFD", form.replace("\n", " ")) + "\n" for form in forms])
    spaced = " ".join(
        _segment_pattern(conventions.affricates, conventions.diphthongs).findall(_plain(text, conventions))
    )
    return [unicodedata.normalize("NFC", line.strip("+ ")) for line in spaced.split("\n")[:-1]]


def without_tones(tokens: str, *, gap: str = "") -> str:
    """Segments without tone letters and digits, and without the accents that mark tone on a vowel."""
    text = re.sub(f"(?<!\\S)(?:[{_TONES}][{_TONES}ˀ⁻/]*|[ᴴᴹᴸ]+)(?!\\S)", gap, unicodedata.normalize("NFD", tokens))
    text = re.sub(f"(?:[{_VOWELS}]|\\w(?=\u0329))[{_ACCENTS}]+", lambda match: match[0].translate(_NO_TONE), text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _plain(text: str, conventions: Conventions) -> str:
    """The text with IPA for its stand-ins, and without what is no sound."""
    for digit, sound in conventions.digits:
        text = text.replace(digit, sound)
    present = set(text)
    if "~" in present:
        text = re.sub(r"\b(\w\w+)~(?=\1)", r"\1-", text)  # reduplication, in the Leipzig rules
        present.add("-")
    if "-" in present:
        text = re.sub(f"-(?<=[{_TONES}]-)(?=[{_TONES}])", "⁻", text)  # a tone and its sandhi form
    if " " in present:
        text = re.sub(f" +(?=[{_TONES}]+(?: |$))", "", text, flags=re.MULTILINE)  # a tone alone is no morpheme
    for typed in sorted(present & _SPELLED.keys()):
        text = text.replace(typed, _SPELLED[typed])
    if "!" in present:
        text = re.sub(r"!(?=\w)", "ǃ", text).replace("!", "")
    if not present.isdisjoint(APOSTROPHES):
        text = re.sub(f"[{APOSTROPHES}]", lambda match: _apostrophe(match, conventions.apostrophe), text)
    return re.sub(r"\+\++", "+", text)


def _apostrophe(match: re.Match[str], meaning: str) -> str:
    """A mark on the consonant before it, and otherwise a glottal stop. The IPA's own sign is always an ejective's."""
    if meaning == "stress" and match[0] != "ʼ":
        return ""
    before = match.string[max(match.start() - 6, 0) : match.start()]
    letter = next((c for c in reversed(before) if unicodedata.category(c) not in ("Mn", "Lm")), "")
    if not letter.isalpha() or letter.lower() in _VOWELS:
        return "ʔ"
    if meaning == "palatal" and match[0] != "ʼ":
        return "ʲ"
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
    tone = f"[{_TONES}]+(?:[ˀ⁻][{_TONES}]+|ˀ(?!\\w))*|(?:[{chart.TONE_CLASSES}]+|ᶜ)[{_TONES}]*"
    prefix = f"(?:[{_NASALS}ˀʰʱ][{_ACCENTS}]*)*+"
    tied = f"(?:[{chart.TIES}](?:[^\\W{_TONES}][{marks}]*)?)*"
    return re.compile(f"{tone}|{prefix}(?:{'|'.join(body)}){tied}|\\S|\n")


@cache
def _marks() -> str:
    """What belongs to the letter before it. The vowel signs of Indic scripts are letters in their own right."""
    blocks = chain(range(0x2B0, 0x1E00), range(0x2070, 0x2100), range(0xA700, 0xAB70))
    found = {c for c in map(chr, blocks) if unicodedata.category(c) in ("Mn", "Lm", "Sk")} | set("ⱼⱽ\u3099\u309a")
    found -= {c for c in found if "VOWEL SIGN" in unicodedata.name(c, "")}
    return "".join(sorted(found - set(_TONES + _NASALS + chart.TIES + chart.TONE_CLASSES + "ᶜ")))
