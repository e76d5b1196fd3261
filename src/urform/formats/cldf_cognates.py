"""The cognate sets of a CLDF dataset: of whole words, of morphemes, and what is said of each set."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from urform.formats.identifiers import set_ids

#: Before the ids of partial cognate sets, which are counted apart from those of whole words.
PARTIAL_PREFIX = "m"
#: The columns of a table of sets that hold a proto-form and say who reconstructed it. CLDF has no terms for them.
PROTO_FORM, PROTO_STATUS = "Proto_Form", "Proto_Form_Status"
Row = dict[str, str]
_SLICES = re.compile(r"\d{1,9}(:\d{1,9})?( \d{1,9}(:\d{1,9})?)*")
_PROTO_COLUMNS = (PROTO_FORM, "Protoform", "Root_Form", "Reconstruction")


class Parts(NamedTuple):
    """A word cut into the morphemes that were judged."""

    tokens: str
    labels: str
    alignment: str


def is_partial(judgement: Row) -> bool:
    return bool(_SLICES.fullmatch(judgement.get("segmentSlice", "")))


def counts_morphemes(words: Sequence[tuple[str, list[Row]]]) -> bool:
    """The standard counts the items of `Segments`; Lexibank's datasets count morphemes, with one number each."""
    return all(
        row["segmentSlice"].isdigit() and int(row["segmentSlice"]) <= len(re.split(" [+_] ", tokens))
        for tokens, rows in words
        for row in rows
    )


def parts(tokens: str, judgements: list[Row], by_morpheme: bool) -> Parts:
    """A slice is one morpheme, whatever boundaries the segments have within it or lack at its ends."""
    segments = tokens.split()
    units = (
        list(accumulate((own in "+_" for own in segments), initial=1))[1:]
        if by_morpheme
        else range(1, len(segments) + 1)
    )
    spans = [
        ([int(n) for n in piece.split(":")], at)
        for at, row in enumerate(judgements)
        for piece in row["segmentSlice"].split()
    ]
    owners = [[at for ends, at in spans if ends[0] <= unit <= ends[-1]] for unit in units]
    if not segments or any(len(own) > 1 for own, segment in zip(owners, segments, strict=True) if segment not in "+_"):
        return Parts(tokens, " ".join(map(_label, judgements)), "")  # they overlap, and so fit no morphemes
    pieces: list[tuple[int | None, list[str], str]] = []
    boundary = ""
    for segment, own in zip(segments, owners, strict=True):
        owner = own[0] if own else None
        if segment in "+_":
            boundary = segment
            continue
        if not pieces or pieces[-1][0] != owner or (boundary and owner is None):
            pieces.append((owner, [], f" {boundary or '+'} " if pieces else ""))
        pieces[-1][1].append(segment)
        boundary = ""
    rows = [judgements[owner] if owner is not None else {} for owner, _, _ in pieces]
    aligned = "".join(
        joint + (row.get("alignment") or " ".join(own)) for row, (_, own, joint) in zip(rows, pieces, strict=True)
    )
    return Parts(
        "".join(joint + " ".join(own) for _, own, joint in pieces),
        " ".join(map(_label, rows)),
        aligned if any(row.get("alignment") for row in rows) else "",
    )


def _label(judgement: Row) -> str:
    label = "_".join(judgement.get("cognatesetReference", "").split())
    return "set_0" if label == "0" else re.sub(rf"^{PARTIAL_PREFIX}(?=-?\d+$)", "", label) or "0"


def numbered(labels: Sequence[str], loans: Sequence[bool]) -> tuple[list[str], bool]:
    """`COGID` for these sets' ids, and whether it differs from them. Any id names a set, 0 too."""
    # Ids that differ in case or punctuation alone are different sets.
    distinct = {
        label: label if re.fullmatch("-?[1-9][0-9]{0,17}|", label) else f"set{at}"
        for at, label in enumerate(dict.fromkeys(labels))
    }
    ids, renamed = set_ids([distinct[label] for label in labels], None)
    fresh = max(abs(int(own)) for own in ids) if ids else 0
    for at in (at for at, is_loan in enumerate(loans) if is_loan):
        fresh += ids[at] == "0"
        ids[at] = str(-abs(int(ids[at]) or fresh))
    return ids, renamed


def protoform(described: Row) -> str:
    """The linguist's: in a column for it, or as the set's starred name or description."""
    if described.get(PROTO_STATUS) == "suggested":
        return ""
    starred = (own for key in ("name", "Name", "description") if re.fullmatch(r"\*\S+", own := described.get(key, "")))
    return next(filter(None, (described.get(name) for name in _PROTO_COLUMNS)), None) or next(starred, "")


SET_TERMS = ("id", "name", "Name", "description", "source", PROTO_STATUS, "Confidence", "Gloss", *_PROTO_COLUMNS)
