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
from urform.core.morphemes import morphemes_of, word_id
from urform.core.progress import counted, listed, note
from urform.formats.project import NO_DONOR, decided_alignment, judges_morphemes
from urform.sounds import GAP
from urform.workbench.open_project import OF_SETS, OpenProject, Proposal
from urform.workbench.respelling import with_remark
from urform.workbench.routes.asking import edit, line, value, values
from urform.workbench.routes.words import described
from urform.workbench.typed_words import checked_segments, segmented, typed_cell, with_cells

routes = Blueprint("cognates", __name__)
Changes = dict[tuple[str, str], Any]


@routes.post("/cognates/move")
@edit
def move(opened: OpenProject) -> Proposal:
    """To the set `to`, or to a new one. Moving all of a set merges it."""
    numbers, target = chosen(opened), value("to", int, 0)
    sources = [cogid for cogid in dict.fromkeys(opened.words[number]["cogid"] for number in numbers) if cogid > 0]
    changes = confirmed(opened, [*sources, target] if target else sources)
    label = f"Move {named(opened, numbers)} to {f'set {target}' if target else 'a new set'}"
    target = target or opened.new_set()
    changes |= {("cognate", str(number)): target for number in numbers}
    if target in opened.sets and len(sources) == 1 and numbers[1:] and _all_leave(opened, sources[0], numbers):
        label = f"Merge set {sources[0]} into set {target}"
    sources = [cogid for cogid in sources if cogid != target]
    changes |= _merged(opened, [cogid for cogid in sources if _all_leave(opened, cogid, numbers)], target, numbers)
    displaced = []
    for kind, decided in _carried(opened, sources, numbers):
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
    numbers, borrowed = chosen(opened), value("loan", bool, True)
    sets = {number: abs(opened.words[number]["cogid"]) or opened.new_set() for number in numbers}
    returning = [number for number in numbers if opened.words[number]["cogid"] <= 0]
    changes = {} if borrowed else confirmed(opened, {sets[number] for number in returning} & opened.sets.keys())
    changes |= {("cognate", str(n)): -sets[n] if borrowed else sets[n] for n in (numbers if borrowed else returning)}
    for word in {word_id(number) for number in numbers}:
        cells = opened.project.decided("word", word)
        earlier = "" if cells.get("DONOR") == NO_DONOR else cells.get("DONOR", "")
        said = {"DONOR": line("donor") or earlier} if borrowed else {"DONOR": NO_DONOR, "DONOR_WORD": ""}
        if (changed := with_cells(cells, said)) != cells:
            changes["word", str(word)] = changed
    return Proposal(f"Mark {named(opened, numbers)} as {'borrowed' if borrowed else 'inherited'}", changes)


@routes.post("/cognates/confirm")
@edit
def confirm(opened: OpenProject) -> Proposal:
    cogid = value("set", int)
    return Proposal(f"Confirm the words of {set_name(opened, cogid)}", confirmed(opened, [cogid]))


@routes.post("/cognates/release")
@edit
def release(opened: OpenProject) -> Proposal:
    cogid = value("set", int)
    keys = [*(("cognate", str(n)) for n in opened.members(cogid)), *((kind, str(cogid)) for kind in OF_SETS)]
    if opened.project.decided("set", cogid):
        note("The set’s gloss, note and source went with them. Undo brings them back.")
    return Proposal(f"Withdraw the decisions on {set_name(opened, cogid)}", dict.fromkeys(keys))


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
    changes = confirmed(opened, [cogid])
    changes["alignment", str(cogid)] = {str(word["id"]): cell for word, cell in zip(words, cells, strict=True)}
    return Proposal(f"Align {set_name(opened, cogid)}", changes)


@routes.post("/cognates/proto")
@edit
def proto(opened: OpenProject) -> Proposal:
    """`tokens` is taken as it is. A typed `form` is cut into segments, unless spaces already part them."""
    cogid, tokens = value("set", int), line("tokens")
    changes = confirmed(opened, [cogid])
    if not tokens:
        first, *others = [form.lstrip("* ") for form in typed_cell(line("form")).forms]
        tokens = first if " " in first else segmented(first, opened)
        if first != line("form").lstrip("* "):
            changes["set", str(cogid)] = with_remark(opened.project.decided("set", cogid), f"Typed as {line('form')}.")
            rest = "A set has one proto-form" if others else "The rest is no part of the form"
            note(f"{rest}, so “{line('form')}” is kept in the set’s note.")
    if judges_morphemes(opened.project) and len(morphemes_of(tokens)) > 1:
        raise InputError("This is the set of one morpheme.", "Give the other its form in its own set.")
    changes["proto", str(cogid)] = checked_segments(tokens)
    return Proposal(f"Set *{tokens.replace(' ', '')} for {set_name(opened, cogid)}", changes)


def _merged(opened: OpenProject, sources: list[int], target: int, moved: list[int]) -> Changes:
    """Sets that end in another bring their loans, and what was said of them."""
    loans = [number for number, word in opened.words.items() if -word["cogid"] in sources and number not in moved]
    changes: Changes = {("cognate", str(number)): -target for number in loans}
    said = [own for cogid in (target, *sources) if (own := opened.project.decided("set", cogid))]
    names = dict.fromkeys(name for own in said for name in own)
    joined = {name: "; ".join(dict.fromkeys(own[name] for own in said if name in own)) for name in names}
    return changes | ({("set", str(target)): joined} if joined != opened.project.decided("set", target, {}) else {})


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


def chosen(opened: OpenProject) -> list[int]:
    numbers = [opened.word(number)["id"] for number in values("words", int)]
    if not numbers:
        raise InputError("No word is ticked.", "Tick the words first.")
    return list(dict.fromkeys(numbers))


def confirmed(opened: OpenProject, cogids: Iterable[int]) -> Changes:
    """Earlier decisions keep their time and note."""
    members = [opened.words[number] for cogid in cogids for number in opened.members(cogid)]
    return {("cognate", str(word["id"])): word["cogid"] for word in members if "decided" not in word}


def named(opened: OpenProject, numbers: list[int]) -> str:
    return described(opened.words[numbers[0]]) if len(numbers) == 1 else counted(len(numbers), "word")


def set_name(opened: OpenProject, cogid: int) -> str:
    return f"set {cogid} ‘{opened.words[opened.members(cogid)[0]]['concept']}’"
