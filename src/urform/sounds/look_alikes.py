"""Letters of other scripts that look like the IPA's, and are typed for them."""

import re

LOOK_ALIKES = dict(zip("әӘаеорсухіјѕԑєӡөфһԛԝӓёїӧεφϕγαοϑɡ", "əəaeopcyxijsɛɛʒɵɸhqwäëïöɛɸɸɣɑoθg", strict=True))
_TABLE = str.maketrans(LOOK_ALIKES)
_ANY = re.compile(f"[{''.join(LOOK_ALIKES)}]")
# Slavicists write the yers among Latin letters, and the IPA has three Greek letters of its own.
_OF_ANOTHER_SCRIPT = re.compile(f"(?![{''.join(LOOK_ALIKES)}ъьβθχδλ])[\u0370-\u052f]")
_LATIN = re.compile("[a-zA-Zɐ-ʯŋ]")


def has_look_alikes(text: str) -> bool:
    return _ANY.search(text) is not None


def in_latin_script(text: str) -> bool:
    """Whether the words of a language are, but for look-alikes."""
    return len(_LATIN.findall(text)) > 10 * len(_OF_ANOTHER_SCRIPT.findall(text))


def as_ipa(form: str) -> str:
    """A word that has other Cyrillic or Greek letters too stays as it is."""
    return form if _OF_ANOTHER_SCRIPT.search(form) else form.translate(_TABLE)
