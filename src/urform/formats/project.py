"""What a project's decisions and suggestions mean: the word list that they add up to.

docs/workbench.md lists the kinds. A decision always outranks a suggestion.
"""

import os
from contextlib import closing
from typing import NamedTuple

import numpy as np

from urform.core.aligned import spells
from urform.core.errors import InputError, Place, Problem
from urform.core.provenance import DERIVED, PROTOFORM
from urform.core.wordlist import Wordlist
from urform.formats.project_file import ProjectFile

#: The columns that the analysis fills. A word's other cells are stored as they came.
JUDGED_COLUMNS = ("COGID", "ALIGNMENT", *DERIVED)


class Judged(NamedTuple):
    """A word's cells in `JUDGED_COLUMNS`."""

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


def project_words(project: ProjectFile, keys: list[str] | None = None) -> Wordlist:
    """All the words by rising id, or those with these ids, with every decision and suggestion about them."""
    keys = sorted(project.decisions["word"], key=int) if keys is None else keys
    rows = [project.decisions["word"][key].value for key in keys]
    names = dict.fromkeys(["DOCULECT", "CONCEPT", "TOKENS", *(name for row in rows for name in row)])
    columns = {"ID": tuple(keys)} | {name: tuple(row.get(name, "") for row in rows) for name in names}
    cells = [judged(project, key) for key in keys]
    columns |= {name: tuple(row[index] for row in cells) for index, name in enumerate(JUDGED_COLUMNS)}
    problems = [
        Problem(kind, message, Place(*place))
        for source in project.decisions["source"].values()
        for kind, message, *place in source.value["problems"]
    ]
    if forms := project.decisions["proto"]:
        columns[PROTOFORM] = tuple(forms[cogid].value if cogid in forms else "" for cogid in columns["COGID"])
    settings = {name: decision.value for name, decision in project.decisions["setting"].items()}
    aligned = {
        (key, str(cogid)) for cogid in project.decisions["alignment"] for key in decided_alignment(project, cogid)
    }
    if "COGIDS" in columns:
        columns["PARTIAL_COGIDS"] = columns.pop("COGIDS")
    words = Wordlist(columns, str(project.path), tuple(problems))
    return words.with_settings(**settings).with_masks(
        COGID=np.array([key not in project.decisions["cognate"] for key in keys], bool),
        ALIGNMENT=np.array([pair not in aligned for pair in zip(keys, columns["COGID"], strict=True)], bool),
    )


def decided_alignment(project: ProjectFile, cogid: object) -> dict[str, str]:
    return still_spelled(project, project.decided("alignment", cogid, {}))


def still_spelled(project: ProjectFile, alignments: dict[str, str]) -> dict[str, str]:
    """Those alignments whose words have been neither deleted nor changed."""
    tokens = {key: project.decided("word", key, {"TOKENS": ""})["TOKENS"] for key in alignments}
    return {key: cell for key, cell in alignments.items() if spells(cell, tokens[key])}


def cogid_of(project: ProjectFile, key: str) -> int:
    return project.decided("cognate", key) or project.suggestions["cognate"].get(key, [0])[0]


def judged(project: ProjectFile, key: str) -> Judged:
    cogid, probability, loan = project.suggestions["cognate"].get(key, (0, "", ""))
    if key in project.decisions["cognate"]:
        cogid = project.decided("cognate", key)
        probability, loan = "1", "1" if cogid < 0 else "0"
    _, alignment, added = project.suggestions["alignment"].get(key, (0, "", ""))
    if key in project.suggestions["fitted"]:
        alignment, added = project.suggestions["fitted"][key], ""
    return Judged(str(cogid), alignment, probability, loan, added)
