"""Matching the names that a user typed, or that a tree holds, to a list's languages."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from urform.core.errors import InputError
from urform.core.progress import listed


def names_in(text: str) -> list[str]:
    """Names as they are typed, parted by commas."""
    return [name.strip() for name in text.split(",") if name.strip()]


def match_names(given: Collection[str], known: Collection[str]) -> dict[str, str]:
    """Each given name with the known one that it means. A looser match counts only where it has no rival."""
    found = {name: name for name in given if name in known}
    if len(found) < len(set(given)):  # a tree from BEAST or MrBayes has the names that we gave them
        originals = {plain: name for name, plain in plain_names(known).items()}
        if all(name in originals for name in given):
            return {name: originals[name] for name in given}
    for key in (_folded, _bare, lambda name: _bare(plain_name(name))):
        taken, groups = set(found.values()), dict[str, tuple[list[str], list[str]]]()
        for side, names in enumerate(([n for n in given if n not in found], [n for n in known if n not in taken])):
            for name in dict.fromkeys(names):
                groups.setdefault(key(name), ([], []))[side].append(name)
        found |= {
            ours[0]: theirs[0] for text, (ours, theirs) in groups.items() if text and len(ours) == len(theirs) == 1
        }
    return found


def resolve_names(given: Collection[str], known: Collection[str]) -> list[str]:
    """The known names that the given ones mean, all of them or an error."""
    found = match_names(given, known)
    if unknown := [name for name in given if name not in found]:
        raise InputError(f"There is no language named {listed(unknown)}.", f"The languages are {listed(known, 20)}.")
    return [found[name] for name in given]


def bare_gloss(gloss: str) -> str:
    return re.sub(r"^(?:to|the|an?) ", "", " ".join(gloss.casefold().split()))


def plain_name(name: str) -> str:
    """In ASCII letters, digits and underscores."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub("[^A-Za-z0-9]+", "_", letters).strip("_")[:80]


def plain_names(names: Collection[str]) -> dict[str, str]:
    """A distinct plain name for each, beginning with a letter, whatever their order."""
    found, taken = dict.fromkeys(names, ""), set()
    for name in sorted(names, key=lambda name: (name != plain_name(name), name)):
        stem = plain if (plain := plain_name(name))[:1].isalpha() else f"L{plain}"
        found[name] = next(new for n in count(1) if (new := f"{stem}_{n}" if n > 1 else stem).upper() not in taken)
        taken.add(found[name].upper())
    return found


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def _bare(name: str) -> str:
    """Without spaces, punctuation and the code that Glottolog's trees add: `Old Norse [oldn1244][non]-l-`."""
    return re.sub(r"\s*\[[a-z0-9]{4}\d{4}\].*|[\s'’ʼ()\[\],.:;-]", "", _folded(name))
