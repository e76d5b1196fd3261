"""Cutting written words into morphs."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from urform.core.table import Table, Tabular
from urform.formats.conversions import one_of
from urform.formats.written_words import CountsLike, as_counts
from urform.texts.letters import folded
from urform.texts.paradigms.boundaries import find_boundaries
from urform.texts.paradigms.paramor import Paradigms, find_paradigms, usable_counts

Method = Literal["chains", "paramor"]

_PART_OF_LETTER = re.compile("[\u0300-\u036fːʰʷʲ]")


@dataclass(frozen=True)
class Segmentations(Tabular):
    boundaries: Mapping[str, tuple[int, ...]]  #: for each word as given, in NFC: how many letters precede each
    rival: bool = False  #: each boundary is an analysis of its own, as in ParaMor, and not one of a chain

    def __len__(self) -> int:
        return len(self.boundaries)

    def __getitem__(self, word: str) -> list[str]:
        """The word cut at all its boundaries."""
        return _cut(word, self.boundaries[word])

    def analyses(self, word: str) -> list[list[str]]:
        cuts = self.boundaries[word]
        return [_cut(word, (cut,)) for cut in cuts] if self.rival and cuts else [self[word]]

    def table(self) -> Table:
        if not self.rival:
            return Table(("WORD", "SEGMENTS"), [(word, " ".join(self[word])) for word in self.boundaries])
        rows = [(w, " ".join(self[w]), " / ".join(map(" ".join, self.analyses(w)))) for w in self.boundaries]
        return Table(("WORD", "SEGMENTS", "ANALYSES"), rows)


def segment_words(words: CountsLike, *, method: Method = "chains", paradigms: Paradigms | None = None) -> Segmentations:
    """Find the morphs of each distinct word from the words alone. Letter case is ignored, and kept.

    Args:
        words: Words with their counts, or the words of a text or list.
        method: `chains` finds prefixes, compounds and chains of suffixes; `paramor` strips the suffixes of paradigms.
        paradigms: For `paramor`, classes that are already found.
    """
    words = as_counts(words)
    one_of("method", method, Method)
    counts = usable_counts(words)
    if method == "paramor":
        cuts = (find_paradigms(counts) if paradigms is None else paradigms).boundaries(counts)
    else:
        cuts = find_boundaries(counts) if counts else []
    whole_letters = {
        word: tuple(cut for cut in own if not _PART_OF_LETTER.match(word, cut))
        for word, own in zip(counts, cuts, strict=True)
    }
    given = (unicodedata.normalize("NFC", word) for word in words)
    return Segmentations({word: whole_letters.get(folded(word), ()) for word in given}, method == "paramor")


def _cut(word: str, cuts: tuple[int, ...]) -> list[str]:
    return [morph for start, stop in pairwise((0, *cuts, len(word))) for morph in word[start:stop].split()]
