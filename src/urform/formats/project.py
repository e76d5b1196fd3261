"""What a project's decisions and suggestions mean: the word list that they add up to.

docs/workbench.md lists the kinds. A decision always outranks a suggestion. What is judged and aligned is a *unit*: a
whole word or, in a project that judges morphemes, a morpheme with the id that `core.morphemes` gives it.
"""

import os
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple

import numpy as np

from urform.core.aligned import spells
from urform.core.errors import InputError, Place, Problem
from urform.core.morphemes import (
    by_word,
    mask_by_word,
    morpheme_id,
    morphemes_of,
    set_cells_by_word,
    with_boundaries_of,
    word_id,
)
from urform.core.provenance import DERIVED, PROTOFORM, SET_COLUMNS, SUGGESTIBLE
from urform.core.wordlist import Wordlist
from urform.formats.project_file import ProjectFile

#: The columns that the analysis fills for each unit. A word's other cells are stored as they came.
JUDGED_COLUMNS = ("COGID", "ALIGNMENT", "COGNATE_PROBABILITY", "LOAN_PROBABILITY", "ADDED")
#: The cells of a word that Urform may suggest, such as its donor and its cuts.
SUGGESTED_CELLS = tuple(name for name in (*SUGGESTIBLE, *DERIVED) if name not in (*JUDGED_COLUMNS, "COGIDS"))
#: The `DONOR` of a word that the linguist says was not borrowed.
NO_DONOR = "none"


class Judged(NamedTuple):
    """A unit's cells in `JUDGED_COLUMNS`."""

    cogid: str = ""
    alignment: str = ""
    probability: str = ""
    loan: str = ""
    added: str = ""


def read_project_words(path: str | os.PathLike[str]) -> Wordlist:
    """The words as the workbench shows them, with the decided and the suggested sets and alignments."""
    with closing(ProjectFile(path)) as project:
        if not project.decisions["word"]:
            raise InputError("The project has no words.", "Import some with `urform open`.", Place(path))
        return project_words(project)


def project_words(project: ProjectFile) -> Wordlist:
    """All the words by rising id, with every decision and suggestion about them."""
    numbers = sorted(map(int, project.decisions["word"]))
    words = units = project_units(project, [unit for number in numbers for unit in units_of(project, number)])
    if judges_morphemes(project):
        words = _joined(project, numbers, units)
    elif "COGIDS" in units:  # under that name they would outrank what was decided about the whole words
        words = units.with_columns(PARTIAL_COGIDS=units["COGIDS"]).without_columns("COGIDS")
    problems = (
        Problem(kind, message, Place(*place))
        for source in project.decisions["source"].values()
        for kind, message, *place in source.value["problems"]
    )
    settings = {name: decision.value for name, decision in project.decisions["setting"].items()}
    return words.with_problems(problems).with_settings(**settings)


def project_units(project: ProjectFile, units: list[int]) -> Wordlist:
    """A row for each of these units, with its word's cells and its set's."""
    keys = list(map(str, units))
    words = word_cells(project, map(word_id, units))
    columns = {"ID": tuple(keys)}
    if judges_morphemes(project):
        columns |= {"WORD_ID": words["ID"], "TOKENS": tuple(tokens_of(project, unit) for unit in units)}
    cells = [judged(project, key) for key in keys]
    columns |= {name: tuple(row[index] for row in cells) for index, name in enumerate(JUDGED_COLUMNS)}
    for name in SET_COLUMNS:
        if said := said_of_sets(project, name):
            columns[name] = tuple(said.get(cogid, "") for cogid in columns["COGID"])
    present = set(columns["COGID"]) & project.decisions["alignment"].keys()
    aligned = {(key, cogid) for cogid in present for key in decided_alignment(project, cogid)}
    return Wordlist({**words.columns, **columns}, words.source, suggested=words.suggested).with_masks(
        COGID=np.array([key not in project.decisions["cognate"] for key in keys], bool),
        ALIGNMENT=np.array([pair not in aligned for pair in zip(keys, columns["COGID"], strict=True)], bool),
    )


def word_cells(project: ProjectFile, numbers: Iterable[int]) -> Wordlist:
    """These words without their sets and alignments."""
    keys, suggested = tuple(map(str, numbers)), project.suggestions["cells"]
    rows = [project.decisions["word"][key].value for key in keys]
    names = dict.fromkeys(["DOCULECT", "CONCEPT", "TOKENS", *(name for row in rows for name in row)])
    words = Wordlist({"ID": keys} | {name: tuple(row.get(name, "") for row in rows) for name in names})
    found = {
        name: [own or suggested.get(key, {}).get(name, "") for key, own in zip(keys, words.get(name), strict=True)]
        for name in SUGGESTED_CELLS
        if any(name in cells for cells in suggested.values())
    }
    words = words.with_suggestions(**found)
    return Wordlist(words.columns, str(project.path), suggested=words.suggested)


def _joined(project: ProjectFile, numbers: list[int], morphemes: Wordlist) -> Wordlist:
    words = word_cells(project, numbers)
    alignments = by_word(morphemes, (cell or "Ø" for cell in morphemes["ALIGNMENT"]), " + ")
    columns = {
        "COGIDS": by_word(morphemes, morphemes["COGID"]),
        "ALIGNMENT": list(map(with_boundaries_of, words["TOKENS"], alignments)),
        **{name: set_cells_by_word(morphemes, morphemes[name]) for name in SET_COLUMNS if name in morphemes},
    }
    for name, pick in (("COGNATE_PROBABILITY", min), ("LOAN_PROBABILITY", max)):
        columns[name] = [pick(cell.split(), key=float, default="") for cell in by_word(morphemes, morphemes[name])]
    masks = {"COGIDS": mask_by_word(morphemes), "ALIGNMENT": mask_by_word(morphemes, "ALIGNMENT")}
    return words.with_suggestions(**columns).with_masks(**masks)


def judges_morphemes(project: ProjectFile) -> bool:
    return project.decided("option", "morphemes", False)


def units_of(project: ProjectFile, word: int) -> dict[int, str]:
    """The word's units with their segments; none if it has been deleted."""
    if not (cells := project.decided("word", word)):
        return {}
    return cut_into_units(word, cells["TOKENS"]) if judges_morphemes(project) else {word: cells["TOKENS"]}


def cut_into_units(word: int, tokens: str) -> dict[int, str]:
    return {morpheme_id(word, position): piece for position, piece in enumerate(morphemes_of(tokens))}


def tokens_of(project: ProjectFile, unit: int) -> str:
    return units_of(project, word_id(unit)).get(unit, "")


def said_of_sets(project: ProjectFile, column: str) -> dict[str, str]:
    """The cells of one of `SET_COLUMNS`, by set."""
    if column == PROTOFORM:
        return {cogid: decision.value for cogid, decision in project.decisions["proto"].items()}
    return {cogid: own.value[column] for cogid, own in project.decisions["set"].items() if column in own.value}


def decided_alignment(project: ProjectFile, cogid: object) -> dict[str, str]:
    return still_spelled(project, project.decided("alignment", cogid, {}))


def still_spelled(project: ProjectFile, alignments: dict[str, str]) -> dict[str, str]:
    """Those alignments whose units have been neither deleted nor changed."""
    return {key: cell for key, cell in alignments.items() if spells(cell, tokens_of(project, int(key)))}


def cogid_of(project: ProjectFile, key: str) -> int:
    return project.decided("cognate", key) or project.suggestions["cognate"].get(key, [0])[0]


def judged(project: ProjectFile, key: str) -> Judged:
    cogid, probability, loan = project.suggestions["cognate"].get(key, (0, "", ""))
    if key in project.decisions["cognate"]:
        cogid, probability = project.decided("cognate", key), "1"
        loan = "1" if cogid < 0 else loan
    _, alignment, added = project.suggestions["alignment"].get(key, (0, "", ""))
    if key in project.suggestions["fitted"]:
        alignment, added = project.suggestions["fitted"][key], ""
    return Judged(str(cogid), alignment, probability, loan, added)
