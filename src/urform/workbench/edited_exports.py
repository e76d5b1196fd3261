"""The changes in a table that was exported from a project, offered to that project as decisions.

The project may have moved on since the export, so a value that it has had at some time is not taken for a change.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from urform.core.errors import InputError
from urform.core.morphemes import word_id
from urform.core.progress import counted, listed
from urform.core.provenance import PROTOFORM, SET_COLUMNS
from urform.core.wordlist import Wordlist
from urform.formats.project import judges_morphemes
from urform.workbench.imports import already_there, next_word_id, stored_cells, usable_alignments, with_units
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.respelling import respelled, with_cuts_of

Changes = dict[tuple[str, str], Any]
_SAID = {PROTOFORM: "proto-form", "SET_GLOSS": "gloss", "SET_NOTE": "note", "SET_SOURCE": "source"}
_MADE_IN_READING = ("VALUE", "SOURCE_ID", "COGNATE_LABEL", "PARTIAL_COGIDS", "COGID")


class Offer(NamedTuple):
    key: str
    label: str
    changes: Changes


def is_export_of(opened: OpenProject, words: Wordlist) -> bool:
    """Whether most of its words have their ids in the project, in the same language and concept."""
    ours = {(key, cells["DOCULECT"], cells["CONCEPT"]) for key, cells in opened.project.past_values("word")}
    theirs = zip(words["ID"], words["DOCULECT"], words["CONCEPT"], strict=True)
    return bool(words.suggested or "COGID" in words or "COGIDS" in words) and 2 * sum(
        row in ours for row in theirs
    ) > len(words)


def offers(opened: OpenProject, listed_words: Wordlist) -> list[Offer]:
    past = _Past(opened)
    ids = _project_ids(opened, listed_words, past)
    words, units = with_units(listed_words.with_columns(ID=ids), by_morphemes=judges_morphemes(opened.project))
    words, units = words.without_suggestions(), units.without_suggestions("COGID", "ALIGNMENT")
    found = [*_of_words(opened, words, past), *_of_sets(opened, units, past)]
    for name, value in words.settings.items():
        if value not in past.of("setting", name):
            found.append(Offer(f"setting {name}", f"The setting “{name}”", {("setting", name): value}))
    return found


def accepted(opened: OpenProject, words: Wordlist, keys: set[str]) -> Proposal:
    chosen = [offer for offer in offers(opened, words) if offer.key in keys]
    if not chosen:
        raise InputError("No change is ticked.", "Nothing was saved.")
    changes = {key: value for offer in chosen for key, value in offer.changes.items()}
    tokens = {
        int(key): cells["TOKENS"]
        for (kind, key), cells in changes.items()
        if kind == "word" and int(key) in opened.words
    }
    changes = respelled(opened, tokens) | changes
    for kind, key in list(changes):  # a new word that is not taken has no set
        word = str(word_id(int(key))) if kind == "cognate" else ""
        if word and ("word", word) not in changes and not opened.project.decided("word", word):
            del changes[kind, key]
    opened.reserve_sets(value for (kind, _), value in changes.items() if kind == "cognate" and value)
    return Proposal(f"Take {counted(len(chosen), 'change')} from {Path(words.source).name}", changes)


class _Past:
    """Every value that a decision has had."""

    def __init__(self, opened: OpenProject) -> None:
        self._values: dict[tuple[str, str], list[Any]] = defaultdict(list)
        for kind in ("word", "cognate", "alignment", "proto", "set", "setting"):
            for key, value in opened.project.past_values(kind):
                self._values[kind, key].append(value)

    def of(self, kind: str, key: object) -> list[Any]:
        return self._values.get((kind, str(key)), [])


def _project_ids(opened: OpenProject, words: Wordlist, past: _Past) -> list[int]:
    """A row's own id holds if its word is little changed. Rows may have been numbered anew, and so may new words."""
    rows, names = list(words), ("DOCULECT", "CONCEPT", "TOKENS")
    likeness = [
        max((sum(own[name] == row[name] for name in names) for own in past.of("word", row["ID"])), default=0)
        for row in rows
    ]
    ids = {at: int(row["ID"]) for at, row in enumerate(rows) if likeness[at] == len(names)}
    taken, fresh = set(ids.values()), count(next_word_id(opened))
    renumbered = already_there(opened, words).items()
    for at, number in (*renumbered, *((at, int(row["ID"])) for at, row in enumerate(rows) if likeness[at] > 1)):
        if at not in ids and number not in taken:
            ids[at] = number
            taken.add(number)
    return [ids.get(at) or next(fresh) for at in range(len(rows))]


def _of_words(opened: OpenProject, words: Wordlist, past: _Past) -> Iterator[Offer]:
    for row, key in enumerate(words["ID"]):
        cells, versions = stored_cells(words, row, empty_too=True), past.of("word", key)
        name = f"{cells['DOCULECT']} {cells.get('FORM') or cells['TOKENS']} ‘{cells['CONCEPT']}’"
        if not versions:
            yield Offer(f"word {row}", f"New word: {name}", {("word", key): stored_cells(words, row)})
        elif (now := opened.project.decided("word", key)) and (
            changed := {
                column: cell
                for column, cell in cells.items()
                if column not in _MADE_IN_READING and all(own.get(column, "") != cell for own in versions)
            }
        ):
            if {"FORM", "TOKENS"} <= changed.keys():
                changed["TOKENS"] = with_cuts_of(now, changed["TOKENS"])
            told = (f"{column} “{now.get(column, '')}” → “{cell}”" for column, cell in changed.items())
            yield Offer(f"word {row}", f"{name}: {listed(told)}", {("word", key): now | changed})


def _of_sets(opened: OpenProject, units: Wordlist, past: _Past) -> Iterator[Offer]:
    keys, cogids = units["ID"], units.cogids.tolist()

    def name(row: int) -> str:
        return f"{units['DOCULECT'][row]} {units.get('FORM')[row] or units['TOKENS'][row]}"

    is_news = [bool(cogid) and cogid not in past.of("cognate", key) for key, cogid in zip(keys, cogids, strict=True)]
    for row in (row for row, cogid in enumerate(cogids) if cogid < 0 and is_news[row]):
        yield Offer(f"loan {row}", f"{name(row)} is a loan", {("cognate", keys[row]): cogids[row]})
    for cogid, members in units.cognate_sets().items():
        rows = members.tolist()
        title, number = (
            f"Set {cogid} ‘{units['CONCEPT'][rows[0]]}’",
            _number(opened, cogid, units.ids[members].tolist()),
        )
        news = [row for row in rows if is_news[row]]
        judged: Changes = {("cognate", keys[row]): number for row in (news if number == cogid else rows)}
        if news:
            moved = [name(row) for row in news if opened.words.get(int(keys[row]), {}).get("cogid") != number]
            yield Offer(f"set {cogid}", f"{title}: {f'takes in {listed(moved)}' if moved else 'confirmed'}", judged)
        cells = units.get("ALIGNMENT")
        aligned = usable_alignments({keys[row]: (cells[row], units["TOKENS"][row]) for row in rows if cells[row]})
        if len(aligned) > 1 and not any(_same_rows(aligned, own) for own in past.of("alignment", cogid)):
            yield Offer(f"alignment {cogid}", f"{title}: its alignment", judged | {("alignment", str(number)): aligned})
        said = {
            column: next(filter(None, (units[column][r] for r in rows)), "")
            for column in SET_COLUMNS
            if column in units
        }
        if (form := said.pop(PROTOFORM, "")) and form not in past.of("proto", cogid):
            label = f"{title}: the proto-form *{form.replace(' ', '')}"
            yield Offer(f"proto {cogid}", label, judged | {("proto", str(number)): form})
        earlier = past.of("set", cogid)
        if said := {c: cell for c, cell in said.items() if cell and all(own.get(c) != cell for own in earlier)}:
            label = f"{title}: " + listed(f"the {_SAID[column]} “{cell}”" for column, cell in said.items())
            yield Offer(
                f"notes {cogid}",
                label,
                judged | {("set", str(number)): opened.project.decided("set", number, {}) | said},
            )


def _number(opened: OpenProject, cogid: int, units: list[int]) -> int:
    """The linguist may have made up a number that the project has since given to other words."""
    if cogid in opened.sets and set(opened.members(cogid)).isdisjoint(units):
        return opened.new_set()
    opened.reserve_sets([cogid])
    return cogid


def _same_rows(theirs: dict[str, str], ours: dict[str, str]) -> bool:
    """But for the columns of words that have joined or left."""

    def columns(cells: dict[str, str]) -> list[tuple[str, ...]]:
        rows = [cells[key].split() for key in theirs]
        return [column for column in zip(*rows, strict=True) if set(column) != {"-"}]

    return theirs.keys() <= ours.keys() and columns(theirs) == columns(ours)
