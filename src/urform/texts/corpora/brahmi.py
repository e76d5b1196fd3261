"""The nine Brahmi-derived scripts of India as one phonetic space.

Unicode lays their blocks out alike, after ISCII, so a letter's place in its block gives its sound in all of them.
"""

import unicodedata

_FIRST, _LAST, _BLOCK = 0x900, 0xD7F, 0x80
_NUKTA, _VIRAMA = 0x3C, 0x4D
_ADDAK = "\u0a71"  # Gurmukhi: doubles the next consonant
INHERENT = "ə"


def _from(place: int, sounds: str) -> dict[int, str]:
    return dict(enumerate(sounds.split(), place))


_CONSONANTS = _from(0x15, "k kʰ g gʰ ŋ tʃ tʃʰ dʒ dʒʰ ɲ ʈ ʈʰ ɖ ɖʰ ɳ t tʰ d dʰ n n p pʰ b bʰ m j ɾ r l ɭ ɻ ʋ ʃ ʂ s h")
_CONSONANTS |= _from(0x58, "q x ɣ z ɽ ɽʰ f j")
_WITH_NUKTA = {"k": "q", "kʰ": "x", "g": "ɣ", "dʒ": "z", "ɖ": "ɽ", "ɖʰ": "ɽʰ", "pʰ": "f", "s": "ʃ", "l": "ɭ"}
_VOWEL_SIGNS = _from(0x3E, "aː i iː u uː r̩ r̩ː æ e eː ai ɔ o oː au") | _from(0x62, "l̩ l̩ː") | {0x57: "au"}
_VOWELS = _from(0x04, f"a {INHERENT} aː i iː u uː r̩ l̩ æ e eː ai ɔ o oː au") | _from(0x60, "r̩ː l̩ː")
_NASAL = "N"
_SIGNS = _from(0x00, f"{_NASAL} {_NASAL} {_NASAL} h")
# Letters outside the shared layout: those with an inherent vowel, and those without.
_OWN_CONSONANTS = {"ৰ": "ɾ", "ৱ": "ʋ", "ୱ": "ʋ", "ౘ": "ts", "ౙ": "dz", "ౚ": "r", "ೞ": "ɻ"}
_OWN_SIGNS = {"ৎ": "t", "ੰ": _NASAL, "ॲ": "æ", "ൎ": "ɾ"} | dict(zip("ൺൻർൽൾൿൔൕൖ", "ɳnɾlɭkmjɻ", strict=True))
_NASAL_BEFORE = dict.fromkeys("kg", "ŋ") | dict.fromkeys("ʈɖ", "ɳ") | dict.fromkeys("tdsʃ", "n")


def is_brahmi(word: str) -> bool:
    return all(_FIRST <= ord(letter) <= _LAST for letter in word)


def brahmi_sounds(word: str) -> list[str]:
    """The sounds that the letters have in Sanskrit, whatever the language, with every inherent vowel."""
    sounds: list[str] = []
    is_open = doubles = False  # the last sound is an inherent vowel; the next consonant is long
    for letter in unicodedata.normalize("NFC", word):
        place = ord(letter) % _BLOCK
        if letter == _ADDAK:
            doubles = True
        elif letter in _OWN_SIGNS or place in _SIGNS or place in _VOWELS:
            sounds.append(_OWN_SIGNS.get(letter) or _SIGNS.get(place) or _VOWELS[place])
            is_open = False
        elif consonant := _OWN_CONSONANTS.get(letter) or _CONSONANTS.get(place):
            sounds += [consonant.rstrip("ʰ")] * doubles + [consonant, INHERENT]
            is_open, doubles = True, False
        elif place == _NUKTA and is_open:
            sounds[-2] = _WITH_NUKTA.get(sounds[-2], sounds[-2])
        elif place == _VIRAMA or place in _VOWEL_SIGNS:
            sounds[len(sounds) - is_open :] = [_VOWEL_SIGNS[place]] if place in _VOWEL_SIGNS else []
            is_open = False
    return [_nasal(sounds[at + 1 : at + 2]) if sound == _NASAL else sound for at, sound in enumerate(sounds)]


def _nasal(following: list[str]) -> str:
    """Scripts differ in whether they write a nasal before a stop as a letter or as the anusvara."""
    after = "".join(following)
    return "ɲ" if after.startswith(("tʃ", "dʒ")) else _NASAL_BEFORE.get(after[:1], "m")
