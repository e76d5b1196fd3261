"""What speaks for the sounds at a word's edge being no part of its set's root: an affix, a copy or a second member."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from urform.align.copies import copy_lengths
from urform.align.recurring import inward, recurring
from urform.align.skeletons import broad_class
from urform.core.aligned import alignment_cells
from urform.core.sequences import Sequences, group_sizes, offsets_of
from urform.core.wordlist import Wordlist
from urform.sounds import BOUNDARIES, GAP, sound

LONGEST = 10
_SHORTEST_MEMBER = 3
_AT_CUT = "typed", "copy", "is_word", "rest_is_word", "recurrence", "excess", "usually_beyond", "step"
NAMES = (
    "is_end", "depth", "rest", "vowels_left", "kind", "inner_kind", "others", "longer_by",
    "filled", "reached", "inner_reached", "reached_so_far", "agreeing", "inner_agreeing", "agreeing_so_far",
    "others_typed", "language_beyond", *_AT_CUT, *(f"{name}_inward" for name in _AT_CUT),
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class AlignedSounds:
    """The sounds of every word, without gaps and boundaries."""

    sounds: Sequences
    cells: np.ndarray  #: per sound: its position in the word's alignment
    typed: np.ndarray  #: per sound: whether a boundary stands before it
    languages: np.ndarray
    sets: np.ndarray  #: per word, from 0; a word in no set has one of its own

    @classmethod
    def of(cls, words: Wordlist, alignments: Sequence[str]) -> "AlignedSounds":
        rows = Sequences.encode(map(alignment_cells, alignments))
        is_gap, is_boundary = (np.isin(rows.symbols, list(marks))[rows.data] for marks in ([GAP], BOUNDARIES))
        kept = ~is_gap & ~is_boundary
        cells = (np.arange(len(kept)) - rows.offsets[rows.owners])[kept]
        typed = np.diff(np.cumsum(is_boundary)[kept], prepend=0) > 0
        sets = np.unique(np.where(words.cogids > 0, words.cogids, -np.arange(len(words))), return_inverse=True)[1]
        return cls(rows.keeping(kept), cells, typed, words.doculect_index, sets)


@dataclass(frozen=True, eq=False)
class Edges:
    """One side of every word, as tables (words, LONGEST) that run from the edge inward."""

    valid: np.ndarray  #: whether a cut after this sound leaves any
    strings: np.ndarray  #: as in `Recurring`
    features: dict[str, np.ndarray]

    def rows(self, chosen: np.ndarray) -> np.ndarray:
        columns = [np.broadcast_to(self.features[name], chosen.shape)[chosen] for name in NAMES]
        return np.array(columns, np.float32).T


def edges_of(aligned: AlignedSounds) -> tuple[Edges, Edges]:
    """The beginnings and the ends."""
    sounds, lexical = aligned.sounds, _lexical(aligned)
    widths = np.zeros(aligned.sets.max() + 1, np.int64)
    np.maximum.at(widths, aligned.sets[sounds.owners], aligned.cells + 1)
    starts = offsets_of(widths)[aligned.sets[sounds.owners]]
    mirrored = widths[aligned.sets[sounds.owners]] - 1 - aligned.cells
    return _edges(aligned, starts + aligned.cells, lexical[0], False), _edges(
        aligned, starts + mirrored, lexical[1], True
    )


def _edges(aligned: AlignedSounds, columns: np.ndarray, lexical: np.ndarray, is_end: bool) -> Edges:
    """`columns` has for each sound a number that rises from this edge of its set, and is of no other set."""
    sounds, depth, step = aligned.sounds, np.arange(LONGEST), -1 if is_end else 1
    items, valid, strings, recurrence, excess = recurring(sounds, aligned.languages, LONGEST, is_end)
    lengths, inner = sounds.lengths[:, None], (items + step).clip(0, len(sounds.data) - 1)
    kinds = np.array([{"vowel": 1, "tone": 2}.get(sound(symbol).kind, 0) for symbol in sounds.symbols])[sounds.data]
    typed = aligned.typed[items if is_end else inner] & valid
    others = (np.bincount(aligned.sets)[aligned.sets] - 1)[:, None]
    filled, agreeing, reached = (
        counts / np.maximum(others, 1)[sounds.owners, 0] for counts in _support(aligned, columns, items[:, 0])
    )
    cut_inward = inward(typed)
    set_typed = np.bincount(columns[items][cut_inward], minlength=columns.max() + 1)[columns[items]] - cut_inward
    beyond, witnessed = (1 - reached[items]) * valid * (others > 0), valid * (others > 0)
    sums = (np.bincount(strings.ravel(), own.ravel())[strings] - own for own in (beyond, witnessed))
    mean_length = (np.bincount(aligned.sets, sounds.lengths) / np.bincount(aligned.sets))[aligned.sets, None]
    by_language = (np.bincount(aligned.languages, own[:, 0]) for own in (beyond, witnessed))
    features = {
        "is_end": np.array(is_end), "depth": depth, "rest": lengths - depth - 1, "others": others,
        "vowels_left": np.bincount(sounds.owners, kinds == 1, len(sounds))[:, None] - np.cumsum(kinds[items] == 1, 1),
        "kind": kinds[items], "inner_kind": kinds[inner], "longer_by": lengths - mean_length, "filled": filled[items],
        "reached": reached[items], "inner_reached": reached[inner], "step": reached[inner] - reached[items],
        "reached_so_far": np.cumsum(reached[items], 1) / (depth + 1), "agreeing": agreeing[items],
        "inner_agreeing": agreeing[inner], "agreeing_so_far": np.cumsum(agreeing[items], 1) / (depth + 1),
        "others_typed": set_typed / np.maximum(others, 1), "typed": typed, "recurrence": recurrence, "excess": excess,
        "language_beyond": (next(by_language) / (next(by_language) + 5))[aligned.languages, None],
        "usually_beyond": next(sums) / (next(sums) + 1),
        "copy": lexical & 1, "is_word": lexical >> 1 & 1, "rest_is_word": lexical >> 2,
    }  # fmt: skip
    features = {name: own if own.itemsize < 4 else own.astype(np.float32) for name, own in features.items()}
    features |= {f"{name}_inward": inward(features[name] * valid) for name in _AT_CUT}
    return Edges(valid, strings, features)


def _support(aligned: AlignedSounds, columns: np.ndarray, edge: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each sound, how many other words have one in its column, one of its class, and one there or further out."""
    sounds = aligned.sounds
    classes = np.unique([broad_class(symbol) for symbol in sounds.symbols], return_inverse=True)[1][sounds.data]
    spoken = sounds.lengths > 0
    begun = np.cumsum(np.bincount(columns[edge[spoken]], minlength=columns.max() + 1))
    earlier = offsets_of(np.bincount(aligned.sets, spoken).astype(int))[aligned.sets[sounds.owners]]
    return (
        group_sizes(columns) - 1,
        group_sizes(columns * (classes.max() + 1) + classes) - 1,
        begun[columns] - earlier - 1,
    )


def _lexical(aligned: AlignedSounds) -> np.ndarray:
    """(2, words, LONGEST): 1 where the cut parts a copy, 2 where a word of the language, 4 where it leaves one."""
    sounds, found = aligned.sounds, np.zeros((2, len(aligned.sounds), LONGEST), np.int8)
    text, bounds = "".join(map(chr, (sounds.data + 256).tolist())), sounds.offsets.tolist()
    forms = [text[bounds[row] : bounds[row + 1]] for row in range(len(sounds))]
    lexicons: list[set[str]] = [set() for _ in range(aligned.languages.max() + 1)]
    for form, language in zip(forms, aligned.languages.tolist(), strict=True):
        if len(form) >= _SHORTEST_MEMBER:
            lexicons[language].add(form)
    copies = {form: copy_lengths([sounds.symbols[ord(letter) - 256] for letter in form]) for form in set(forms)}
    for row, (form, language) in enumerate(zip(forms, aligned.languages.tolist(), strict=True)):
        lexicon, marks = lexicons[language], [(side, size, 1) for side, size in enumerate(copies[form]) if size]
        for at in range(1, len(form) if len(form) > _SHORTEST_MEMBER else 0):
            if form[:at] in lexicon:
                marks += [(0, at, 2), (1, len(form) - at, 4)]
            if form[at:] in lexicon:
                marks += [(0, at, 4), (1, len(form) - at, 2)]
        for side, size, mark in marks:
            if size <= LONGEST:
                found[side, row, size - 1] |= mark
    return found
