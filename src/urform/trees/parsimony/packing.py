"""Characters as the integer arrays that the search takes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from urform.core.characters import Character
from urform.core.sequences import offsets_of

#: The cost of what cannot happen. Seven of them still add up within an int32.
NEVER = 2**28


class Costs(NamedTuple):
    """Characters are sorted by falling number of states, so that those that have a state number s come first.

    A vector then holds, from `starts[s]` to `starts[s + 1]`, the cost of state s for each of those characters.
    """

    starts: np.ndarray
    leaves: np.ndarray  #: a vector for each language: the cost of reaching its state from each state
    root: np.ndarray  #: the vector of reaching each state from the ancestor's
    free: np.ndarray  #: a vector of zeros
    weights: np.ndarray  #: (characters,)
    steps: np.ndarray  #: (from, to, characters); empty if every character is unordered
    steps_back: np.ndarray  #: (to, from, characters)


def pack(characters: Sequence[Character]) -> Costs | None:
    """The characters that can tell trees apart; None if there is none."""
    kept = [c for c in map(_without_lone_states, characters) if c.weight and len(set(c.cells) - {frozenset()}) > 1]
    if not kept:
        return None
    kept.sort(key=lambda character: -len(character.states))
    most, languages = len(kept[0].states), len(kept[0].cells)
    starts = offsets_of((np.array([len(c.states) for c in kept]) > np.arange(most)[:, None]).sum(1))
    # Whole numbers make equal lengths compare equal. 5040 keeps halves to tenths, and thirds and sevenths, exact.
    dearest = max(c.weight * c.steps[np.isfinite(c.steps)].max() for c in kept)
    scale = 5040 * 10 ** np.floor(np.log10(NEVER / 5040 / (2 * languages * dearest)))

    def whole(costs: np.ndarray, character: Character) -> np.ndarray:
        return np.minimum(costs * max(round(character.weight * scale), 1), NEVER).round()

    size = most if any(character.changes for character in kept) else 0
    vectors = np.zeros((languages + 1, starts[-1]), np.int32)
    steps = np.zeros((size, size, len(kept)), np.int32)
    for index, character in enumerate(kept):
        count = len(character.states)
        leaves = np.where(character.possible[:, None], character.steps, np.inf).min(2)
        vectors[:, starts[:count] + index] = whole(np.vstack([leaves, character.root_costs]), character)
        if size:
            steps[:count, :count, index] = whole(character.steps, character)
    weights = np.array([whole(np.ones(1), character)[0] for character in kept], np.int32)
    return Costs(starts, vectors[:-1], vectors[-1], 0 * vectors[-1], weights, steps, steps.transpose(1, 0, 2).copy())


def _without_lone_states(character: Character) -> Character:
    """In an unordered character, a language whose states no other has adds one step to every tree: leave it out."""
    if character.changes:
        return character
    holders = Counter(state for cell in character.cells for state in cell)
    shared = tuple(state for state in character.states if holders[state] > 1 or state == character.ancestor)
    if shared == character.states:
        return character
    return replace(character, states=shared, cells=tuple(cell.intersection(shared) for cell in character.cells))
