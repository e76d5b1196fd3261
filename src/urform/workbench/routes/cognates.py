"""Deciding sets, alignments and proto-forms.

An edit confirms every word of the sets that it touches. Otherwise an update could part a word from those that the
linguist put it with, or send the rest of its old set after it.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from flask import Blueprint

from urform.align.extending import spelled_out
from urform.core.aligned import sounds_of
from urform.core.errors import InputError
from urform.core.progress import counted, listed
from urform.formats.project import decided_alignment
from urform.sounds import GAP
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import edit, line, value, values
from urform.workbench.routes.words import checked_segments, described, segmented

routes = Blueprint("cognates", __name__)
Changes = dict[tuple[str, str], Any]


@routes.post("/cognates/move")
@edit
def move(opened: OpenProject) -> Proposal:
    """To the set `to`, or to a new one. Moving all of a set merges it."""
    numbers, target = _chosen(opened), value("to", int, 0)
    sources = [cogid for cogid in dict.fromkeys(opened.words[number]["cogid"] for number in numbers) if cogid > 0]
    changes = _confirmed(opened, [*sources, target] if target else sources)
    label = f"Move {_named(opened, numbers)} to {f'set {target}' if target else 'a new set'}"
    target = target or opened.new_set()
    changes |= {("cognate", str(number)): target for number in numbers}
    if target in opened.sets and len(sources) == 1 and _all_leave(opened, sources[0], numbers):
        label = f"Merge set {sources[0]} into set {target}"
    displaced = []
    for kind, decided in _carried(opened, [cogid for cogid in sources if cogid != target], numbers):
        standing = opened.project.decided(kind, target) or changes.setdefault((kind, str(target)), decided)
        if standing != decided:
            displaced.append(f"*{decided.replace(' ', '')}" if kind == "proto" else "the moved words’ alignment")
    if displaced:
        label += f", whose own decisions replace {listed(dict.fromkeys(displaced))}"
    return Proposal(label, changes)


@routes.post("/cognates/loan")
@edit
def loan(opened: OpenProject) -> Proposal:
    """A loan has its set's number with a minus sign, and is left out of the comparison."""
    numbers, borrowed = _chosen(opened), value("loan", bool, True)
    sets = {number: abs(opened.words[number]["cogid"]) or opened.new_set() for number in numbers}
    changes = {} if borrowed else _confirmed(opened, [cogid for cogid in sets.values() if cogid in opened.sets])
    changes |= {("cognate", str(number)): -cogid if borrowed else cogid for number, cogid in sets.items()}
    return Proposal(f"Mark {_named(opened, numbers)} as {'borrowed' if borrowed else 'inherited'}", changes)


@routes.post("/cognates/confirm")
@edit
def confirm(opened: OpenProject) -> Proposal:
    cogid = value("set", int)
    return Proposal(f"Confirm the words of {_set_name(opened, cogid)}", _confirmed(opened, [cogid]))


@routes.post("/cognates/release")
@edit
def release(opened: OpenProject) -> Proposal:
    cogid = value("set", int)
    keys = [*(("cognate", str(n)) for n in opened.members(cogid)), ("alignment", str(cogid)), ("proto", str(cogid))]
    return Proposal(f"Withdraw the decisions on {_set_name(opened, cogid)}", dict.fromkeys(keys))


@routes.post("/cognates/align")
@edit
def align(opened: OpenProject) -> Proposal:
    """`rows` has sounds and gaps for each aligned word of the set, in the set's order."""
    cogid, grid = value("set", int), [row.split() for row in values("rows", str)]
    words = [opened.words[number] for number in opened.members(cogid) if "row" in opened.words[number]]
    tokens = [word["tokens"] for word in words]
    if [[cell for cell in row if cell != GAP] for row in grid] != list(map(sounds_of, tokens)):
        raise InputError("This alignment does not spell the set’s words.", "Change their segments under Words.")
    if len(set(map(len, grid))) != 1:
        raise InputError("The rows of an alignment must be equally long.", "Fill them with gaps.")
    filled = [index for index, column in enumerate(zip(*grid, strict=True)) if set(column) != {GAP}]
    ignored = {filled.index(index) for index in values("ignored", int) if index in filled}
    cells = spelled_out([[row[index] for index in filled] for row in grid], tokens, ignored)
    changes = _confirmed(opened, [cogid])
    changes["alignment", str(cogid)] = {str(word["id"]): cell for word, cell in zip(words, cells, strict=True)}
    return Proposal(f"Align {_set_name(opened, cogid)}", changes)


@routes.post("/cognates/proto")
@edit
def proto(opened: OpenProject) -> Proposal:
    """`tokens` is taken as it is. A typed `form` is cut into segments, unless spaces already part them."""
    cogid, form = value("set", int), line("form").lstrip("* ")
    tokens = line("tokens") or (form if " " in form else segmented(form, opened))
    changes = _confirmed(opened, [cogid])
    changes["proto", str(cogid)] = checked_segments(tokens)
    return Proposal(f"Set *{tokens.replace(' ', '')} for {_set_name(opened, cogid)}", changes)


def _carried(opened: OpenProject, sources: list[int], numbers: list[int]) -> Iterator[tuple[str, Any]]:
    """What was decided about words that move: how they align with each other, and a whole set's proto-form."""
    moved = set(map(str, numbers))
    for source in sources:
        alignment = {key: cell for key, cell in decided_alignment(opened.project, source).items() if key in moved}
        if len(alignment) > 1:
            yield "alignment", alignment
        if _all_leave(opened, source, numbers) and (form := opened.project.decided("proto", source)):
            yield "proto", form


def _all_leave(opened: OpenProject, cogid: int, numbers: list[int]) -> bool:
    return set(opened.members(cogid)) <= set(numbers)


def _chosen(opened: OpenProject) -> list[int]:
    numbers = [opened.word(number)["id"] for number in values("words", int)]
    if not numbers:
        raise InputError("No word is ticked.", "Tick the words first.")
    return list(dict.fromkeys(numbers))


def _confirmed(opened: OpenProject, cogids: Iterable[int]) -> Changes:
    """Earlier decisions keep their time and note."""
    members = [opened.words[number] for cogid in cogids for number in opened.members(cogid)]
    return {("cognate", str(word["id"])): word["cogid"] for word in members if "decided" not in word}


def _named(opened: OpenProject, numbers: list[int]) -> str:
    return described(opened.words[numbers[0]]) if len(numbers) == 1 else counted(len(numbers), "word")


def _set_name(opened: OpenProject, cogid: int) -> str:
    return f"set {cogid} ‘{opened.words[opened.members(cogid)[0]]['concept']}’"
