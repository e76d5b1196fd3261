"""The machine's decisions that most deserve a linguist's look."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Literal, NamedTuple

from urform.cognates.summary import LIKELY_LOAN
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.correspondences import Misalignment, find_misalignments
from urform.reconstruct import ProtoForm, Reconstruction
from urform.sounds import GAP

_SURE_MEMBER, _SURE_FORM, _MOST_OF_A_KIND = 0.7, 0.5, 200


class Doubt(NamedTuple):
    kind: Literal["cognate", "settle", "loan", "alignment", "proto"]
    cogid: int
    word: int  #: the word's `ID`, or 0 if the doubt is about the whole set
    reason: str


@dataclass(frozen=True)
class Doubts(Tabular):
    doubts: tuple[Doubt, ...]

    def table(self) -> Table:
        return Table(["KIND", "COGID", "ID", "REASON"], self.doubts)


def find_doubts(reconstruction: Reconstruction) -> Doubts:
    """Each kind is ranked by how likely an error is and how many words it touches. The kinds then take turns."""
    words, asked = reconstruction.words, set(reconstruction.suggestions)
    unsure = [form for form in reconstruction if form.confidence < _SURE_FORM and form.cogid not in asked]
    unsure.sort(key=lambda form: (form.confidence - 1) * math.log(len(form.aligned.rows) + 1))
    kinds = [
        list(_members(words)),
        [
            Doubt("settle", c, 0, "Settling this form would teach most about others.")
            for c in reconstruction.suggestions
        ],
        list(_loans(words)),
        [Doubt("alignment", case.cogid, case.word, _better_place(case)) for case in find_misalignments(words).found],
        [Doubt("proto", form.cogid, 0, _rivals(form)) for form in unsure[:_MOST_OF_A_KIND]],
    ]
    turns = zip_longest(*(kind[:_MOST_OF_A_KIND] for kind in kinds))
    return Doubts(tuple(filter(None, chain.from_iterable(turns))))


def probabilities(words: Wordlist, column: str, absent: float) -> list[float]:
    """A column of probabilities. A user's file may hold anything under its name."""

    def number(cell: str) -> float:
        try:
            return float(cell) if 0 <= float(cell) <= 1 else absent
        except ValueError:
            return absent

    values = {cell: number(cell) for cell in set(words.get(column))}
    return [values[cell] for cell in words.get(column)]


def _members(words: Wordlist) -> Iterator[Doubt]:
    cogids, sure = words.cogids.tolist(), probabilities(words, "COGNATE_PROBABILITY", 1.0)
    sizes, seen = Counter(cogids), set()
    rows = [row for row, cogid in enumerate(cogids) if cogid > 0 and sure[row] < _SURE_MEMBER]
    for row in sorted(rows, key=lambda row: (sure[row] - 1) * math.log(sizes[cogids[row]] + 1)):
        others = sizes[cogids[row]] - 1
        reason = (
            f"{sure[row]:.0%} likely to belong with these."
            if others
            else f"Left alone, but {1 - sure[row]:.0%} likely to have a cognate."
        )
        if cogids[row] not in seen:
            seen.add(cogids[row])
            yield Doubt("cognate", cogids[row], _word_id(words, row), reason)


def _loans(words: Wordlist) -> Iterator[Doubt]:
    loan, cogids = probabilities(words, "LOAN_PROBABILITY", 0.0), words.cogids.tolist()
    rows = [row for row, cogid in enumerate(cogids) if cogid > 0 and loan[row] >= LIKELY_LOAN]
    for row in sorted(rows, key=lambda row: -loan[row]):
        reason = f"{loan[row]:.0%} likely a loan: alike in form, but against the correspondences or the tree."
        yield Doubt("loan", cogids[row], _word_id(words, row), reason)


def _word_id(words: Wordlist, row: int) -> int:
    return int(words["WORD_ID" if "WORD_ID" in words else "ID"][row])


def _better_place(case: Misalignment) -> str:
    now, better = next(
        pair for pair in zip(case.alignment.split(), case.better.split(), strict=True) if len(set(pair)) > 1
    )
    sound, side = (better, "left") if now == GAP else (now, "right")
    return f"Its {sound} would fit the correspondences better further {side}."


def _rivals(form: ProtoForm) -> str:
    others = " or ".join("*" + text.replace(" ", "") for text, _ in form.alternatives[:2])
    return f"Confidence {form.confidence:.0%}" + (f"; it may be {others}." if others else ".")
