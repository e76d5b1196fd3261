"""Bringing the words of several corpora into one space of sounds."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import cache

from urform.core.errors import InputError
from urform.core.progress import listed, note
from urform.formats.running_text import LONGEST_WORD
from urform.sounds import BOUNDARIES
from urform.sounds.profiles import Profile
from urform.sounds.segmentation import segment_all
from urform.texts.corpora.brahmi import brahmi_sounds, is_brahmi
from urform.texts.letters import by_frequency

_BRAHMI, _LATIN = "Brahmi", "Latin"

Vocabulary = dict[tuple[str, ...], tuple[str, float]]  #: sounds, their commonest spelling and count; commonest first


def transcribe(corpora: Mapping[str, Mapping[str, float]], profiles: Mapping[str, Profile]) -> dict[str, Vocabulary]:
    """Words in another script than most of their text, which are mostly names, are left out."""
    vocabularies, unreadable = {}, {}
    for name, counts in corpora.items():
        words = {word: count for word, count in by_frequency(counts).items() if 0 < len(word) <= LONGEST_WORD}
        if not words:
            raise InputError(f"The text of {name} has no words.", "Put spaces between its words, or leave it out.")
        scripts = list(map(_scripts, words))
        script = Counter(own[0] for own in scripts).most_common(1)[0][0]
        own = [word for word, written_in in zip(words, scripts, strict=True) if script in written_in]
        if name not in profiles and script not in (_BRAHMI, _LATIN):
            unreadable[name] = script
        vocabulary: Vocabulary = {}
        for word, sounds in zip(own, _sounds(name, own, script, profiles.get(name)), strict=True):
            if key := tuple(sound for sound in sounds if sound not in BOUNDARIES):
                spelling, count = vocabulary.get(key, (word, 0))
                vocabulary[key] = spelling, count + words[word]
        vocabularies[name] = dict(sorted(vocabulary.items(), key=lambda item: -item[1][1]))
    if unreadable and (len(unreadable) < len(corpora) or len(set(unreadable.values())) > 1):
        cause = f"The texts are in different scripts: {listed(f'{n} in {s}' for n, s in unreadable.items())}."
        raise InputError(cause, "Give these an orthography profile with --profile.")
    return vocabularies


def _scripts(word: str) -> list[str]:
    """Of all its letters, since the IPA has some Greek ones, and Cyrillic alphabets some Latin ones."""
    return [_BRAHMI] if is_brahmi(word) else list(filter(None, map(_script, word))) or [_LATIN]


@cache
def _script(letter: str) -> str:
    is_letter = unicodedata.category(letter) in ("Ll", "Lo")
    return unicodedata.name(letter, "Unknown").split()[0].capitalize() if is_letter else ""


def _sounds(name: str, words: list[str], script: str, profile: Profile | None) -> list[list[str]]:
    if profile:
        applied = list(map(profile.apply, words))
        if lacking := Counter(letter for _, letters in applied for letter in letters):
            note(f"The profile of {name} lacks {listed(letter for letter, _ in lacking.most_common())}.")
        return [sounds.split() for sounds, _ in applied]
    if script == _BRAHMI:
        return list(map(brahmi_sounds, words))
    return [sounds.split() for sounds in segment_all(words)] if script == _LATIN else list(map(list, words))
