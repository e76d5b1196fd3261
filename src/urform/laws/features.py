"""Features in laws: their names, which sounds have them, and what a sound becomes when they change."""

import unicodedata
from functools import cache, lru_cache

import numpy as np

from urform.sounds import Sound, chart, feature_distances, sound
from urform.sounds.features import ALIASES, Features, has_features
from urform.sounds.sound import analysed_as

AFFRICATES = ("pf", "bv", "tθ", "dð", "ts", "dz", "tʃ", "dʒ", "ʈʂ", "ɖʐ", "tɕ", "dʑ", "kx", "gɣ", "qχ", "tɬ", "dɮ")
# The first mark that the chart lists for a trait is the usual one.
_MARKS = {trait: mark for mark, trait in reversed(chart.DIACRITICS.items()) if trait != "dental"}
_PREFIXES = {trait: mark for mark, trait in reversed(chart.PREFIXES.items())}
_AXES = ("place", "manner", "voiced", "height", "backness", "rounded")


@cache
def _letters() -> tuple[Sound, ...]:
    standard = [letter for letter in (*chart.CONSONANTS, *chart.VOWELS) if letter not in "ȹȸȶȡȵȴᴇⱺᴀᵻᵿɿʅʮʯɧ"]
    return tuple(map(sound, (*standard, *AFFRICATES)))


@cache
def feature_names() -> frozenset[str]:
    of_letters = frozenset().union(*(letter.features for letter in _letters()))
    return of_letters | {*_MARKS, *_PREFIXES, *chart.PLACES, *ALIASES, "tone", "diphthong", "overlong", "cluster"}


def features_marked(marks: str, *, before: bool = False) -> Features:
    """What diacritics after a class say of it, as in `Vː`, or those before it, as in `ˈV`."""
    return tuple(((chart.PREFIXES if before else chart.DIACRITICS)[mark], True) for mark in marks.replace(":", "ː"))


@lru_cache(maxsize=65536)
def with_features(token: str, features: Features) -> str:
    """The nearest sound that has these features, or the sound itself if the IPA has none."""
    old = sound(token)
    if has_features(token, features) or old.kind not in ("vowel", "consonant"):
        return token
    wanted = {"nasalized" if name == "nasal" and old.kind == "vowel" else name: on for name, on in features}
    marks = {name: on for name, on in wanted.items() if name in _MARKS or name in _PREFIXES}
    text = _rearticulated(old, tuple(item for item in wanted.items() if item[0] not in marks))
    for trait, on in marks.items():
        text = _marked(text, trait) if on else _unmarked(text, trait)
    return unicodedata.normalize("NFC", text)


def _rearticulated(old: Sound, features: Features) -> str:
    text = analysed_as(old.text)
    if has_features(text, features):
        return text
    voicing = all(name in ("voiced", "voiceless") for name, _ in features)
    if voicing and "devoiced" in old.traits:
        return _unmarked(text, "devoiced")
    if voicing and "sonorant" in old.features:
        return _marked(text, "devoiced")
    new = "" if "diphthong" in old.traits else _nearest_letter(old.base, features, voicing)
    spelled = unicodedata.normalize("NFD", text).replace("c\u0327", "ç")
    return text if not new else spelled.replace(old.base, new, 1) if old.base in spelled else new


@cache
def _letter_distances() -> np.ndarray:
    """Distance in articulation, and more for each axis that changes at all."""
    letters = _letters()
    axes = np.array([[str(getattr(letter, axis)) for axis in _AXES] for letter in letters])
    lax = np.array([letter.height.startswith("near") for letter in letters])  # a raised e is i, not ɪ
    return feature_distances([letter.text for letter in letters]) + 0.1 * (axes[:, None] != axes).sum(2) + 0.07 * lax


@lru_cache(maxsize=4096)
def _letters_with(features: Features) -> list[int]:
    return [number for number, letter in enumerate(_letters()) if has_features(letter.text, features)]


def _nearest_letter(base: str, features: Features, voicing: bool) -> str:
    """A change of voicing alone must leave place and manner as they are."""
    letters = _letters()
    own = next((number for number, letter in enumerate(letters) if letter.text == base), None)
    if own is None:
        return ""
    old, fitting = letters[own], _letters_with(features)
    fitting = [number for number in fitting if letters[number].kind == old.kind] or fitting
    if voicing:
        fitting = [n for n in fitting if (letters[n].manner, letters[n].place) == (old.manner, old.place)]
    return letters[fitting[_letter_distances()[own, fitting].argmin()]].text if fitting else ""


def _marked(text: str, trait: str) -> str:
    if trait in sound(text).traits:
        return text
    if trait in _PREFIXES:
        return _PREFIXES[trait] + text
    stem = text.rstrip("ːˑ")
    if unicodedata.combining(_MARKS[trait]):
        stem = stem.rstrip("ʰʱʷʲˠˤˀʼ")
    elif _MARKS[trait] in "ʷʲˠˤ":  # the articulation comes before the release, as in kʷʰ
        stem = stem.rstrip("ʰʱʼ")
    mark = "\u030a" if trait == "devoiced" and stem[-1:] in "ŋɲjgɡ" else _MARKS[trait]  # above a descender
    return stem + mark + text[len(stem) :]


def _unmarked(text: str, trait: str) -> str:
    if trait in _PREFIXES:
        return text[1:] if chart.PREFIXES.get(text[0]) == trait else text
    if trait == "long" and len(text) == 2 and text[0] == text[1]:
        return text[0]
    return "".join(c for c in unicodedata.normalize("NFD", text) if chart.DIACRITICS.get(c) != trait) or text
