"""Other codings of the same characters."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from urform.core.characters import Change, Character, CharacterMatrix
from urform.core.sequences import groups_of
from urform.core.wordlist import Wordlist
from urform.formats.characters import MatrixLike, as_matrix
from urform.formats.conversions import one_of
from urform.trees.lexical import units_of

Model = Literal["directed", "sankoff", "fitch"]

ABSENT, PRESENT, UNKNOWN = frozenset("0"), frozenset("1"), frozenset[str]()


def binary_character(name: str, present: np.ndarray, known: np.ndarray, *, irreversible: bool = False) -> Character:
    """From masks over the languages. An irreversible character is absent from the ancestor and never lost."""
    cells = tuple(np.array([UNKNOWN, ABSENT, PRESENT])[np.where(present, 2, known)])
    changes, ancestor = ((Change("0", "1"),), "0") if irreversible else ((), None)
    return Character(name, ("0", "1"), cells, changes, ancestor=ancestor)


def cognate_characters(words: Wordlist) -> CharacterMatrix:
    """For each cognate set of a concept, whether a language has it; unknown if it has no inherited word there."""
    characters = []
    for rows in units_of(words):
        known = np.bincount(words.doculect_index[rows], minlength=len(words.doculects)) > 0
        for members in (rows[found] for found in groups_of(words.cogids[rows])):
            present = np.bincount(words.doculect_index[members], minlength=len(known)) > 0
            name = f"{commonest_form(words, members)} ‘{words['CONCEPT'][members[0]]}’ ({words.cogids[members[0]]})"
            characters.append(binary_character(name, present, known))
    return CharacterMatrix(words.doculects, tuple(characters))


def commonest_form(words: Wordlist, rows: np.ndarray) -> str:
    return Counter(sorted(words["TOKENS"][row].replace(" ", "") for row in rows)).most_common(1)[0][0]


def under_model(matrix: MatrixLike, model: Model) -> CharacterMatrix:
    """The characters as they are, with every change allowed backwards too (Sankoff), or all unordered (Fitch)."""
    matrix = as_matrix(matrix)
    one_of("model", model, Model)
    if model == "directed":
        return matrix

    def undirected(character: Character) -> Character:
        back = (Change(target, source, cost) for source, target, cost in character.changes)
        changes = tuple(dict.fromkeys([*character.changes, *back])) if model == "sankoff" else ()
        return replace(character, changes=changes, ancestor=None, reversible=bool(changes))

    return replace(matrix, characters=tuple(map(undirected, matrix.characters)))


def factored(matrix: MatrixLike) -> CharacterMatrix:
    """Each derivation tree as one irreversible binary character per change. Other characters have no such factors."""
    matrix = as_matrix(matrix)
    return replace(matrix, characters=tuple(factor for whole in matrix.characters for factor in _factors(whole)))


def _factors(character: Character) -> Iterator[Character]:
    if character.is_gain or not character.is_derivation_tree:
        yield character
        return
    for change in character.changes:
        derived = np.isfinite(character.steps[character.states.index(change.target)])
        code = {state: str(int(bit)) for state, bit in zip(character.states, derived, strict=True)}
        cells = tuple(frozenset(code[state] for state in cell) for cell in character.cells)
        name, weight = f"{character.name}: {change}", character.weight * change.cost
        yield Character(name, ("0", "1"), cells, (Change("0", "1"),), weight, code.get(character.ancestor or ""))
