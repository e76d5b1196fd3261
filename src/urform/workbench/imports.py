"""Adding a word list to a project."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from urform.core.aligned import alignment_cells, spells
from urform.core.errors import InputError, Problem
from urform.core.morphemes import has_partial_cognates
from urform.core.progress import counted
from urform.core.provenance import DERIVED, PROTOFORM
from urform.core.wordlist import Wordlist
from urform.formats.project import JUDGED_COLUMNS
from urform.workbench.open_project import OpenProject, Proposal

_PARTIAL = Problem(
    "partial cognates",
    "The workbench judges whole words. The list’s COGIDS are kept, and their alignments as PARTIAL_ALIGNMENT.",
)


def import_words(opened: OpenProject, words: Wordlist) -> Proposal:
    """The list's new words and decisions; in a new project, its suggestions too. No earlier decision changes."""
    if has_partial_cognates(words) and not words.settings.get("whole_words"):
        kept = {"PARTIAL_ALIGNMENT": words["ALIGNMENT"]} if "ALIGNMENT" in words else {}
        words = words.with_columns(**kept).without_columns("ALIGNMENT").with_problems([_PARTIAL])
    if not opened.project.last_key("word"):
        _suggest(opened, words)
    words = words.without_suggestions("COGID", "ALIGNMENT")
    old = already_there(opened, words)
    rows = [row for row in range(len(words)) if row not in old]
    if not rows:
        raise InputError("The project has all these words already.", "Nothing was added.")
    keys, sets = _keys(opened, words, rows), _sets(opened, words, old)
    stored = {name: cells for name, cells in words.columns.items() if name not in ("ID", PROTOFORM, *JUDGED_COLUMNS)}
    settings = words.settings.keys() - opened.project.decisions["setting"].keys() - {"whole_words"}
    changes: dict[tuple[str, str], Any] = {("setting", name): words.settings[name] for name in sorted(settings)}
    for row, cogid in zip(rows, words.cogids[rows].tolist(), strict=True):
        # The first word keeps its empty cells, and so the columns keep their order.
        changes["word", keys[row]] = {name: cells[row] for name, cells in stored.items() if cells[row] or not row}
        if cogid:
            changes["cognate", keys[row]] = sets[abs(cogid)] * (1 if cogid > 0 else -1)
    problems, given, forms = list(words.problems), words.get("ALIGNMENT"), words.get(PROTOFORM)
    for cogid, members in words.cognate_sets().items():
        new = [row for row in members.tolist() if row in keys]
        alignments = _usable({keys[row]: (given[row], words["TOKENS"][row]) for row in new if given[row]})
        if new and sets[cogid] in opened.sets:  # a set is sure to keep its number only if its words are decided
            shared = [opened.words[old[row]] for row in members.tolist() if old.get(row) in opened.words]
            undecided = [word for word in shared if word["cogid"] == sets[cogid] and "decided" not in word]
            changes |= {("cognate", str(word["id"])): sets[cogid] for word in undecided}
        elif len(alignments) > 1:
            changes["alignment", str(sets[cogid])] = alignments
        form = next(filter(None, (forms[row] for row in new)), "")
        if form and not opened.project.decided("proto", sets[cogid]):
            changes["proto", str(sets[cogid])] = form
        if len(alignments) < sum(bool(given[row]) for row in new):
            problems.append(Problem("alignment", f"Some alignments of set {cogid} do not fit, and were made again."))
    name = Path(words.source).name
    changes["source", keys[rows[0]]] = {"name": name, "problems": list(map(_stored, problems))}
    return Proposal(f"Import {counted(len(rows), 'word')} from {name}", changes)


def already_there(opened: OpenProject, words: Wordlist) -> dict[int, int]:
    """The rows that the project has, or had before the linguist corrected or deleted them, each with its id there."""
    ids: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for key, cells in opened.project.past_values("word"):
        for spelling in {cells.get("FORM", ""), cells["TOKENS"]} - {""}:
            ids[cells["DOCULECT"], cells["CONCEPT"], spelling].append(int(key))
    found, taken = {}, set()
    for row, (language, concept, *spellings) in enumerate(
        zip(words["DOCULECT"], words["CONCEPT"], words.get("FORM"), words["TOKENS"], strict=True)
    ):
        same = (number for text in spellings for number in ids.get((language, concept, text), ()))
        if (number := next((number for number in same if number not in taken), None)) is not None:
            found[row] = number
            taken.add(number)
    return found


def next_word_id(opened: OpenProject) -> int:
    """Above every id in use, deleted or suggested for."""
    project = opened.project
    return max([project.last_key("word"), *map(int, project.suggestions["alignment"])]) + 1


def _suggest(opened: OpenProject, words: Wordlist) -> None:
    """The first list keeps its ids, so its suggestions can be stored as they are."""
    opened.reserve_sets(words.cogids.tolist())
    sure, loan, added = map(words.get, DERIVED)
    ids, cogids, found = words["ID"], words.cogids.tolist(), {}
    for row in np.flatnonzero(words.suggestion_mask("COGID")).tolist():
        found["cognate", ids[row]] = [cogids[row], sure[row], loan[row]]
    for row in np.flatnonzero(words.suggestion_mask("ALIGNMENT")).tolist():
        found["alignment", ids[row]] = [cogids[row], words["ALIGNMENT"][row], added[row]]
    opened.project.suggest(found)


def _stored(problem: Problem) -> list[object]:
    place = problem.place
    return [problem.kind, problem.message, Path(place.file).name, place.row, place.column, place.sheet]


def _keys(opened: OpenProject, words: Wordlist, rows: list[int]) -> dict[int, str]:
    """The list's own ids if they are all free, and otherwise new ones."""
    first = next_word_id(opened)
    own = not opened.project.last_key("word") or int(words.ids[rows].min()) >= first
    return {row: str(words.ids[row] if own else first + index) for index, row in enumerate(rows)}


def _sets(opened: OpenProject, words: Wordlist, old: dict[int, int]) -> dict[int, int]:
    """The project's number for each set of the list. Two files' numbers mean the same only through shared words."""
    numbers = sorted(set(map(abs, words.cogids.tolist())) - {0})
    if not opened.project.last_key("word"):
        opened.reserve_sets(numbers)
        return {number: number for number in numbers}
    shared: dict[int, Counter[int]] = defaultdict(Counter)
    for row, number in old.items():
        if number in opened.words and opened.words[number]["cogid"] > 0:
            shared[int(words.cogids[row])][opened.words[number]["cogid"]] += 1
    return {number: shared[number].most_common(1)[0][0] if shared[number] else opened.new_set() for number in numbers}


def _usable(given: dict[str, tuple[str, str]]) -> dict[str, str]:
    """Of a set's alignments, each with its segments, those that spell them and are as wide as most."""
    valid = {key: cell for key, (cell, tokens) in given.items() if spells(cell, tokens)}
    widths = Counter(len(alignment_cells(cell)) for cell in valid.values())
    return {key: cell for key, cell in valid.items() if len(alignment_cells(cell)) == widths.most_common(1)[0][0]}
