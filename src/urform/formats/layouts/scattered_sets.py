"""Cognate sets that stand in no line of their own: in a second table of the same shape, or in the words' cells."""

import re
from dataclasses import replace

from urform.formats.cells import is_missing
from urform.formats.entries import Entries
from urform.formats.layouts.evidence import NUMBER, are_sets, count_from_one, spread

_LABELLED = re.compile(
    r"(?P<before>\d{1,3}|[a-zA-Z](?=[.:)]))[.:)]? +(?P<rest>\D.*)|"
    r"(?P<form>.*\S) *[(\[{](?P<after>\d{1,3}|[A-Z])[)\]}]"
)
_BARE = re.compile(r"(?P<form>\D+?) ?(?P<after>\d{1,2}|(?<= )[A-Z])")  # as tones are written too


def with_scattered_sets(entries: Entries) -> Entries:
    """A block of labels under the block of words, or cells such as `1 mata` and `mata (1)`."""
    sample = [cell for cell in spread(entries.typed, 100) if not is_missing(cell)]
    if "COGID" in entries.columns or "FORM" not in entries.columns or not sample:
        return entries
    if 4 * sum(bool(NUMBER.fullmatch(cell)) for cell in sample) > len(sample):
        is_label = [bool(NUMBER.fullmatch(cell)) for cell in entries.typed]
        words, labels = (entries.take([at for at, own in enumerate(is_label) if own == side]) for side in (False, True))
        if found := with_sets_from(words, labels, "the table's numbers"):
            return replace(found, problems=[own for own in found.problems if own.kind != "repeated concept"])
    for pattern in (_LABELLED, _BARE):
        if 3 * sum(bool(pattern.fullmatch(cell)) for cell in sample) <= 2 * len(sample):
            continue
        parts, concepts = list(map(pattern.fullmatch, entries.typed)), entries.columns["CONCEPT"]
        forms = [own["form"] or own["rest"] if own else cell for own, cell in zip(parts, entries.typed, strict=True)]
        sets = [own["after"] or own["before"] if own else "" for own in parts]
        if (pattern is not _BARE or count_from_one(sets, concepts)) and are_sets(sets, forms, concepts):
            return _with_sets(replace(entries, columns=entries.columns | {"FORM": forms}), sets, "the words' cells")
    return entries


def with_sets_from(words: Entries, labels: Entries, source: str) -> Entries | None:
    """Nothing unless `labels` has one for most words, by language and concept, and they group words that are alike."""
    slots, labelled = (
        list(zip(own.columns["DOCULECT"], own.columns["CONCEPT"], strict=True)) for own in (words, labels)
    )
    given = {slot: cell for slot, cell in zip(labelled, labels.typed, strict=True) if NUMBER.fullmatch(cell)}
    sets = [given.get(slot, "") for slot in slots]
    if 3 * sum(map(bool, sets)) <= 2 * sum(not is_missing(cell) for cell in words.typed):
        return None
    return _with_sets(words, sets, source) if are_sets(sets, words.typed, words.columns["CONCEPT"]) else None


def _with_sets(entries: Entries, sets: list[str], source: str) -> Entries:
    layout = f"{entries.layout}, with cognate sets from {source}"
    return replace(entries, columns=entries.columns | {"COGID": sets}, layout=layout, zero_is_unjudged=False)
