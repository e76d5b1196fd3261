"""Other codings of the same characters."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from urform.core.characters import Change, Character, CharacterMatrix

Model = Literal["directed", "sankoff", "fitch"]


def under_model(matrix: CharacterMatrix, model: Model) -> CharacterMatrix:
    """The characters as they are, with every change allowed backwards too (Sankoff), or all unordered (Fitch)."""
    if model == "directed":
        return matrix

    def undirected(character: Character) -> Character:
        back = (Change(target, source, cost) for source, target, cost in character.changes)
        changes = tuple(dict.fromkeys([*character.changes, *back])) if model == "sankoff" else ()
        return replace(character, changes=changes, ancestor=None, reversible=bool(changes))

    return replace(matrix, characters=tuple(map(undirected, matrix.characters)))


def factored(matrix: CharacterMatrix) -> CharacterMatrix:
    """Each derivation tree as one irreversible binary character per change. Other characters have no such factors."""
    return replace(matrix, characters=tuple(factor for whole in matrix.characters for factor in _factors(whole)))


def _factors(character: Character) -> Iterator[Character]:
    if not character.is_derivation_tree:
        yield character
        return
    for change in character.changes:
        derived = np.isfinite(character.steps[character.states.index(change.target)])
        code = {state: str(int(bit)) for state, bit in zip(character.states, derived, strict=True)}
        cells = tuple(frozenset(code[state] for state in cell) for cell in character.cells)
        name, weight = f"{character.name}: {change}", character.weight * change.cost
        yield Character(name, ("0", "1"), cells, (Change("0", "1"),), weight, code.get(character.ancestor or ""))
