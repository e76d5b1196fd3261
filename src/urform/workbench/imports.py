"""Adding a word list to a project."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from urform.cognates.partial import with_syllable_boundaries
from urform.core.aligned import alignment_cells, spells
from urform.core.errors import InputError, Problem
from urform.core.morphemes import by_morpheme, fits, has_partial_cognates, morphemes_of, word_id
from urform.core.progress import counted
from urform.core.provenance import PROTOFORM, SET_COLUMNS
from urform.core.wordlist import Wordlist
from urform.formats.project import JUDGED_COLUMNS, judges_morphemes
from urform.workbench.findings import suggested_cells
from urform.workbench.open_project import OpenProject, Proposal

Changes = dict[tuple[str, str], Any]
_PARTIAL = Problem(
    "partial cognates",
    "This project judges whole words. The list’s COGIDS and their alignments count once you choose “Judge morphemes”.",
)


class Arrival(NamedTuple):
    """A list with the ids that its words have in the project, or will get there."""

    words: Wordlist  #: without sets and alignments
    units: Wordlist
    rows: list[int]  #: those of `words` that are new
    is_new: list[bool]  #: for each unit

    @classmethod
    def of(cls, opened: OpenProject, words: Wordlist) -> "Arrival":
        project, old = opened.project, already_there(opened, words)
        by_morphemes = judges_morphemes(project) if project.last_key("word") else has_partial_cognates(words)
        words, units = with_units(words.with_columns(ID=_ids(opened, words, old)), by_morphemes=by_morphemes)
        known = set(old.values())
        is_new = [word_id(unit) not in known for unit in units.ids.tolist()]
        return cls(words, units, [row for row in range(len(words)) if row not in old], is_new)


def first_import(opened: OpenProject, words: Wordlist) -> Proposal:
    """The first list keeps its ids and its sets' numbers, and its suggestions are stored too."""
    arrival = Arrival.of(opened, words)
    _suggest(opened, arrival.words, arrival.units)
    label, changes = import_words(
        opened, arrival, {cogid: cogid for cogid in abs(arrival.units.cogids).tolist() if cogid}
    )
    return Proposal(label, {**changes, **({("option", "morphemes"): True} if has_partial_cognates(words) else {})})


def import_words(opened: OpenProject, arrival: Arrival, sets: Mapping[int, int]) -> Proposal:
    """The new words and what the list decides of them. No earlier decision changes.

    `sets` has the project's number for each set of the list that counts, or 0 for a new one.
    """
    words, rows = arrival.words.without_suggestions(), arrival.rows
    if not rows:
        raise InputError("The project has all these words already.", "Nothing was added.")
    settings = sorted(words.settings.keys() - opened.project.decisions["setting"].keys())
    changes: Changes = {("setting", name): words.settings[name] for name in settings}
    for row in rows:
        # The first word keeps its empty cells, and so the columns keep their order.
        changes["word", words["ID"][row]] = stored_cells(words, row, empty_too=not row)
    judged, problems = _judgements(opened, arrival, {cogid: own or opened.new_set() for cogid, own in sets.items()})
    name = Path(words.source).name
    changes["source", words["ID"][rows[0]]] = {
        "name": name,
        "problems": list(map(_stored, [*words.problems, *problems])),
    }
    return Proposal(f"Import {counted(len(rows), 'word')} from {name}", changes | judged)


def with_units(words: Wordlist, *, by_morphemes: bool) -> tuple[Wordlist, Wordlist]:
    """The list with only the cells that stay with its words, and what it says of the project's kind of unit."""
    judged: tuple[str, ...] = (*JUDGED_COLUMNS, *SET_COLUMNS)
    if not by_morphemes:
        if has_partial_cognates(words):
            kept = {"PARTIAL_ALIGNMENT": words["ALIGNMENT"]} if "ALIGNMENT" in words else {}
            words = words.with_columns(**kept).without_columns("ALIGNMENT").with_problems([_PARTIAL])
        return words.without_columns(*judged), words
    if has_partial_cognates(words):
        words, judged = with_syllable_boundaries(words), judged[1:]  # the whole words' sets pass through
        given = words["COGIDS"]
    else:
        given = tuple(
            cell if len(morphemes_of(t)) == 1 else ""
            for cell, t in zip(words.get("COGID"), words["TOKENS"], strict=True)
        )
        words = words.with_columns(COGIDS=given).with_masks(COGIDS=words.suggestion_mask("COGID"))
    usable = [
        ids if fits(tokens, ids) else " ".join("0" * len(morphemes_of(tokens)))
        for tokens, ids in zip(words["TOKENS"], given, strict=True)
    ]
    units = by_morpheme(words.with_suggestions(COGIDS=usable).with_masks(COGIDS=words.suggestion_mask("COGIDS")))
    if any(misfits := [ids * (ids != used) for ids, used in zip(given, usable, strict=True)]):
        words = words.with_columns(SOURCE_COGIDS=misfits)
    return words.without_columns("COGIDS", *judged), units


def stored_cells(words: Wordlist, row: int, *, empty_too: bool = False) -> dict[str, str]:
    return {name: cells[row] for name, cells in words.columns.items() if name != "ID" and (cells[row] or empty_too)}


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


def _judgements(opened: OpenProject, arrival: Arrival, sets: Mapping[int, int]) -> tuple[Changes, list[Problem]]:
    units, changes, problems = arrival.units.without_suggestions("COGID", "ALIGNMENT"), Changes(), []
    keys, given, is_new = units["ID"], units.get("ALIGNMENT"), arrival.is_new
    for key, cogid, own in zip(keys, units.cogids.tolist(), is_new, strict=True):
        if own and abs(cogid) in sets:
            changes["cognate", key] = sets[abs(cogid)] * (1 if cogid > 0 else -1)
    said = {name: units[name] for name in SET_COLUMNS if name in units}
    for cogid, members in units.cognate_sets().items():
        if cogid not in sets:
            continue
        rows, target = [row for row in members.tolist() if is_new[row]], str(sets[cogid])
        alignments = usable_alignments({keys[row]: (given[row], units["TOKENS"][row]) for row in rows if given[row]})
        if rows and sets[cogid] in opened.sets:  # a set is sure to keep its words and number only if they are decided
            undecided = (unit for unit in opened.members(sets[cogid]) if "decided" not in opened.words[unit])
            changes |= {("cognate", str(unit)): sets[cogid] for unit in undecided}
        elif len(alignments) > 1:
            changes["alignment", target] = alignments
        cells = {name: cell for name, own in said.items() if (cell := next(filter(None, (own[r] for r in rows)), ""))}
        if (form := cells.pop(PROTOFORM, "")) and not opened.project.decided("proto", target):
            changes["proto", target] = form
        if cells:
            changes["set", target] = cells | opened.project.decided("set", target, {})
        if len(alignments) < sum(bool(given[row]) for row in rows):
            problems.append(Problem("alignment", f"Some alignments of set {cogid} do not fit, and were made again."))
    return changes, problems


def _suggest(opened: OpenProject, words: Wordlist, units: Wordlist) -> None:
    opened.reserve_sets(units.cogids.tolist())
    sure, loan, added = map(units.get, JUDGED_COLUMNS[2:])
    ids, cogids, found = units["ID"], units.cogids.tolist(), suggested_cells(words)
    for row in np.flatnonzero(units.suggestion_mask("COGID")).tolist():
        found["cognate", ids[row]] = [cogids[row], sure[row], loan[row]]
    for row in np.flatnonzero(units.suggestion_mask("ALIGNMENT")).tolist():
        found["alignment", ids[row]] = [cogids[row], units["ALIGNMENT"][row], added[row]]
    opened.project.suggest(found)


def _stored(problem: Problem) -> list[object]:
    place = problem.place
    return [problem.kind, problem.message, Path(place.file).name, place.row, place.column, place.sheet]


def _ids(opened: OpenProject, words: Wordlist, old: dict[int, int]) -> list[int]:
    """Words that the project has take its ids. The others keep their own if those are all free."""
    first, rows = next_word_id(opened), [row for row in range(len(words)) if row not in old]
    own = not opened.project.last_key("word") or int(words.ids[rows].min(initial=first)) >= first
    ids = old | {row: int(words.ids[row]) if own else first + index for index, row in enumerate(rows)}
    return [ids[row] for row in range(len(words))]


def usable_alignments(given: dict[str, tuple[str, str]]) -> dict[str, str]:
    """Of a set's alignments, each with its segments, those that spell them and are as wide as most."""
    valid = {key: cell for key, (cell, tokens) in given.items() if spells(cell, tokens)}
    widths = Counter(len(alignment_cells(cell)) for cell in valid.values())
    return {key: cell for key, cell in valid.items() if len(alignment_cells(cell)) == widths.most_common(1)[0][0]}
