"""Reporting the segments that the IPA chart does not explain. They stay in their words."""

import unicodedata
from collections.abc import Callable, Sequence
from itertools import chain

from urform.core.errors import Place, Problem
from urform.core.progress import counted
from urform.sounds import sound


def unknown_sounds(tokens: Sequence[str]) -> dict[str, list[int]]:
    """The positions of the words with each unknown sound. Words in another script stand under its name instead."""
    distinct = set(tokens)
    unknown = {s for s in set(chain.from_iterable(map(str.split, distinct))) if sound(s).kind == "unknown"}
    if not unknown:
        return {}
    scripts = {token: _script(token) for token in unknown}
    labels = {word: _labels(own, scripts) for word in distinct if not unknown.isdisjoint(own := word.split())}
    found: dict[str, list[int]] = {}
    for position, word in enumerate(tokens):
        for label in labels.get(word, ()):
            found.setdefault(label, []).append(position)
    return found


def sound_problems(tokens: Sequence[str], place: Callable[[int], Place]) -> list[Problem]:
    """One for each unknown sound or script, at its first word."""
    problems = []
    for label, positions in unknown_sounds(tokens).items():
        words = counted(len(positions), "word")
        if is_script(label):
            message = f"{label} ({words}) is compared letter by letter. --profile gives the letters sounds."
        else:
            hint = " If this is X-SAMPA, give --xsampa." if label in "@{}ENOS" and len(positions) > 5 else ""
            message = f"{described(label)} is no known sound, and stays a sound of its own ({words}).{hint}"
        problems.append(Problem("script" if is_script(label) else "unknown sound", message, place(positions[0])))
    return problems


def is_script(label: str) -> bool:
    return " " in label


def described(token: str) -> str:
    """The token with its code points, since it may look like a known one."""
    shown = "◌" * unicodedata.category(token[0]).startswith("M") + token
    return f"“{shown}” ({' '.join(f'U+{ord(character):04X}' for character in token[:4])})"


def _labels(word: list[str], scripts: dict[str, str]) -> list[str]:
    """A foreign letter in a word of Latin letters is a slip, and is reported as itself."""
    is_latin = any(token[0].isascii() and token[0].isalpha() for token in word)
    return list(dict.fromkeys((not is_latin and scripts[token]) or token for token in word if token in scripts))


def _script(token: str) -> str:
    name = unicodedata.name(token[0], "LATIN").split()[0]
    is_letter = unicodedata.category(token[0])[0] in "LM"
    if not is_letter or name in ("LATIN", "MODIFIER", "COMBINING", "SUPERSCRIPT"):
        return ""
    return f"{'Han' if name == 'CJK' else name.title()} script"
