"""Where a rule of the laws' notation applies, so that it can be counted, or applied in one place at a time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from urform.laws import Law, Lexicon
from urform.laws.engine import Word
from urform.laws.model import Change, Product

_MARK = (Product(sound="\0"),)


class Edit(NamedTuple):
    start: int
    stop: int
    made: Word


def sites(lexicon: Lexicon, law: Law) -> tuple[np.ndarray, np.ndarray]:
    """Where in `lexicon.data` each match of the law's target, in its context, starts and stops."""
    marking = replace(law, changes=tuple(Change(change.target, _MARK) for change in law.changes))
    for marked in lexicon.rewritings(marking):
        return marked.moved.searchsorted(marked.starts, "right") - 1, marked.moved.searchsorted(
            marked.stops, "right"
        ) - 1
    return np.zeros(0, int), np.zeros(0, int)


def possible_edits(words: Sequence[Word], law: Law) -> list[list[Edit]]:
    """For each word, from left to right, the changes that the law would make in it."""
    lexicon = Lexicon.of(words)
    edits: list[list[Edit]] = [[] for _ in words]
    for done in lexicon.rewritings(law):
        starts, stops = sites(lexicon, law)
        owners = lexicon.edges.searchsorted(starts) - 1
        firsts = lexicon.edges[owners] + 1
        tokens = [lexicon.alphabet.tokens[number] for number in done.lexicon.data.tolist()]
        for owner, start, stop, begin, end in np.c_[
            owners, starts - firsts, stops - firsts, done.starts, done.stops
        ].tolist():
            if (made := tuple(tokens[begin:end])) != words[owner][start:stop]:
                edits[owner].append(Edit(start, stop, made))
    return [sorted(found) for found in edits]


def edited(word: Word, edits: Sequence[Edit]) -> Word:
    for start, stop, made in reversed(edits):
        word = word[:start] + made + word[stop:]
    return word
