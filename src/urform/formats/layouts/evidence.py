"""What the cells of a row or column look like."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from statistics import fmean
from typing import TypeVar

from urform.formats.cells import is_missing
from urform.formats.layouts.description import Layout
from urform.formats.layouts.glosses import known_share, names_gloss_language, reads_as_note

Item = TypeVar("Item")
SAMPLED = 40
_GOLDEN = 0.6180339887
_LABEL = r"(?:[-−+]?\d+[a-z]?|[A-Z]\d*)\??"
#: A number, date or set label, or several.
NUMBER = re.compile(rf"[-−+]?\d[\d .,;&/+:%°eE?-]*[a-zNSEW]?|{_LABEL}(?: ?[&,;/+] ?{_LABEL})*|[a-z]{{4}}\d{{4}}")
CODE = re.compile(rf"{NUMBER.pattern}|[a-z]\??|\(\d+\)|(?i:loan)|.+[-_.:#] ?\d+")
_PATTERNS = {
    "numbers": NUMBER.pattern,
    "digits": r"\d.*",
    "codes": CODE.pattern,
    "prose": r"(?=.{25})(?:[^ \n]+ ){4}.*",
    "phonetic": r".*[ŋθχβøħðǀ-ǃɐ-ʻʽ-˿\u0303-\u036fᴀ-ᶿ⁰-ⁿ].*|\[\S+\]",
    "starred": r"\*.+",
    "verdicts": r"(?i:yes|no|y|n|true|false|x|ok|done|✓|✔|(?:v|v[ti]|noun|verb|adj|adjective|adv|adverb|pron|num)\.?)",
    "files": r".*(?:\.(?:wav|mp3|WAV|jpg|png|eaf)|://.*)",
}
_LINES = {name: re.compile(f"^(?:{pattern})$", re.MULTILINE) for name, pattern in _PATTERNS.items()}


@dataclass(frozen=True)
class Reading:
    """One way to read a sheet, and how strongly the sheet speaks for it."""

    layout: Layout
    score: float  #: a sum of points for and against, like log odds
    doubts: tuple[tuple[int, bool, str], ...] = ()  #: a line, whether it is a row, and what to check there


def spread(items: Sequence[Item], most: int = SAMPLED) -> Sequence[Item]:
    """At most this many, from all over. Even steps would see only one of two kinds of lines that alternate."""
    if len(items) <= most:
        return items
    return [items[int(len(items) * (step + step * step * _GOLDEN % 1) / most)] for step in range(most)]


class Line:
    """The cells of a row or column within the body of a table. Shares are of a sample of those that are filled."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells

    @cached_property
    def sample(self) -> list[str]:
        filled = [cell for cell in spread(self.cells) if cell and not is_missing(cell)]
        if 4 * len(filled) < SAMPLED < len(self.cells):
            missing = set(filter(is_missing, set(self.cells)))
            filled = [cell for cell in self.cells if cell not in missing]
        return list(spread(filled))

    @cached_property
    def _text(self) -> str:
        return "\n".join([cell[:200].replace("\n", "; ") for cell in self.sample])

    def share(self, pattern: str) -> float:
        return len(_LINES[pattern].findall(self._text)) / len(self.sample) if self.sample else 0

    @cached_property
    def fill(self) -> float:
        return 1 - self.cells.count("") / len(self.cells) if self.cells else 0

    @cached_property
    def words(self) -> "Line":
        """Without its numbers and labels, which may be those of the lines of sets that it crosses."""
        is_mixed = self.share("codes") and not self.holds_codes
        return Line([cell for cell in self.sample if not CODE.fullmatch(cell)]) if is_mixed else self

    @cached_property
    def variety(self) -> float:
        """Distinct cells for each filled one."""
        return len(set(self.sample)) / max(len(self.sample), 1)

    @cached_property
    def capitalised(self) -> float:
        return sum(cell[0].isupper() for cell in self.sample) / max(len(self.sample), 1)

    @cached_property
    def capitals(self) -> float:
        return sum(cell.isupper() for cell in self.sample) / max(len(self.sample), 1)

    @cached_property
    def holds_codes(self) -> bool:
        return self.share("codes") > 0.8

    @cached_property
    def holds_words(self) -> bool:
        """Whether it could, being neither empty nor numbers, sentences or the names of files."""
        return bool(self.sample) and not self.holds_codes and self.share("prose") + self.share("files") <= 0.5

    @cached_property
    def may_hold_words(self) -> bool:
        """A few small letters may be words too, under a name of their own."""
        return self.holds_words or (
            0 < len(self.sample) < 10 and all(own.isalpha() and own.islower() for own in self.sample)
        )

    @cached_property
    def holds_notes(self) -> bool:
        return self.share("prose") > 0.5 or 2 * sum(map(reads_as_note, self.sample)) > len(self.sample) > 0

    def glosses(self, thorough: bool) -> float:
        """From 0 to 1: how sure it is that the cells are glosses. A few cells say little."""
        distinct = list(dict.fromkeys(self.sample))
        share = known_share(distinct, thorough=thorough)
        return min(max(share - 0.1, 0) / 0.4, 1, share * len(distinct) / 3)


def concept_score(line: Line, heading: str, topic: str, thorough: bool) -> float:
    """How well the line would do as that of the concepts."""
    named = {"concept": 2.5, "": 0.0, "form": 0.0, "set": 0.0, "proto": 0.5, "concept data": -1.0}.get(topic, -3.0)
    if not topic and names_gloss_language(heading):
        named = 2 if heading[:2].lower() in ("en", "in", "an") and "indo" not in heading.lower() else 0.5
    against = (
        line.share("numbers")
        + 2 * line.share("digits")
        + 8 * line.share("verdicts")
        + 2 * line.share("prose")
        + 5 * line.share("phonetic")
        + 2 * line.share("starred")
    )
    named += known_share(line.sample)  # of glosses in two languages, the English ones
    return named + 6 * line.glosses(thorough) - against * (0.5 if topic in ("concept", "set", "proto") else 1)


def likeness(a: Sequence[str], b: Sequence[str], shift: int = 0) -> float:
    """How alike the words at the same places of two lines are, from 0 to 1; or those that many words apart."""
    from rapidfuzz.distance.Levenshtein import normalized_similarity

    pairs = spread([(x, y) for x, y in zip(a, b, strict=False) if x[1:] and y[1:] and not x.isdigit()], 60)
    pairs = [(x[:30].lower(), y[:30].lower()) for x, y in pairs if not is_missing(x) and not is_missing(y)]
    alike = [normalized_similarity(x, pairs[(at + shift) % len(pairs)][1]) for at, (x, _) in enumerate(pairs)]
    return fmean(alike) if alike else 0


def kinship(line: Sequence[str], others: Sequence[Sequence[str]]) -> float:
    """How much more the line resembles the nearest of these at the same places than at others."""
    return max(
        (likeness(line, other) - likeness(line, other, 3 if len(line) > 9 else 1) for other in others), default=0
    )


def neighbour_likeness(lines: Sequence[Sequence[str]]) -> float:
    return fmean([likeness(a, b) for a, b in pairwise(lines)] or [0])


def are_sets(labels: Sequence[str], forms: Sequence[str], concepts: Sequence[Hashable]) -> bool:
    """Whether a concept's words with one label are more alike than the others. Numbers may be sources or tones too."""
    from rapidfuzz.distance.Levenshtein import normalized_similarity

    words: dict[Hashable, list[tuple[str, str]]] = {}
    for label, form, concept in zip(labels, forms, concepts, strict=True):
        if label and not is_missing(form):
            words.setdefault(concept, []).append((label, form[:30]))
    alike: dict[bool, list[float]] = {True: [], False: []}
    for own in spread(list(words.values()), 200):
        for (a, x), (b, y) in combinations(spread(own, 8), 2):
            alike[a == b].append(normalized_similarity(x, y))
    return bool(alike[True] and alike[False]) and fmean(alike[True]) > fmean(alike[False]) + 0.2


def count_from_one(labels: Sequence[str], concepts: Sequence[str]) -> bool:
    """Whether nearly every concept has the label 1 or A, as with sets, and not with tones or noun classes."""
    pairs = {own for own in zip(labels, concepts, strict=True) if own[0]}
    return len({concept for label, concept in pairs if label in ("1", "A", "a")}) > 0.85 * len({c for _, c in pairs})
