"""Entering, correcting and cutting words."""

from itertools import count

from flask import Blueprint

from urform.core.aligned import sounds_of
from urform.core.errors import InputError
from urform.core.morphemes import word_id
from urform.core.progress import note
from urform.core.provenance import BOOKKEEPING, SET_COLUMNS
from urform.core.wordlist import STANDARD_COLUMNS
from urform.correspondences import tier_names
from urform.correspondences.fields import ASPECTS
from urform.formats.cells import Cell, read_cell
from urform.formats.judgements import DOUBT
from urform.formats.project import JUDGED_COLUMNS, cut_into_units, judges_morphemes, units_of, word_cells
from urform.formats.tables import heading_key
from urform.report.word_data import Data
from urform.sounds import sound
from urform.workbench.imports import next_word_id
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.respelling import respelled, to_morphemes, with_cuts_of, with_tokens
from urform.workbench.routes.asking import edit, line, server_state, tidied, value, values
from urform.workbench.typed_words import checked_segments, segmented, typed_cell, with_cells

routes = Blueprint("words", __name__)
#: The cells that have a field of their own in the editor.
SAID = ("NOTE", "SOURCE", "DONOR", "DONOR_WORD", "IRREGULAR")
IRREGULAR = ("", "analogical", "sporadic")


@routes.post("/segments")
def segments() -> Data:
    """Of the first form in the field; `more` are its synonyms."""
    first, *more = read_cell(line("form")).forms or [""]
    with (opened := server_state().opened).lock:
        tokens = _segments(opened, first, line("language"), value("id", int, 0)).split()
    unknown = [token for token in tokens if sound(token).kind == "unknown"]
    return {"tokens": " ".join(tokens), "unknown": unknown, "more": more}


@routes.get("/words/<int:number>")
def details(number: int) -> Data:
    """The word's tiers and other cells."""
    opened = server_state().opened
    with opened.lock:
        cells, tiers = opened.project.decided("word", number, {}), dict.fromkeys(["STRESS", *tiers_of(opened)])
    others = {name: cell for name, cell in cells.items() if cell and name not in (*STANDARD_COLUMNS, *SAID, *tiers)}
    if (typed := others.pop("VALUE", "")) not in ("", cells.get("FORM")):
        others["As typed"] = typed
    said = {name: cells.get(name, "") for name in SAID}
    return {"tiers": {name: cells.get(name, "") for name in tiers}, "said": said, "others": others}


@routes.post("/words/save")
@edit
def save(opened: OpenProject) -> Proposal:
    """Further forms in the field become further words."""
    number, language, concept, typed = value("id", int, 0), line("language"), line("concept"), line("form")
    if not language or not concept:
        raise InputError("A word needs a language and a concept.", "Fill in both.")
    language, concept = (
        _as_elsewhere(opened, number, "language", language),
        _as_elsewhere(opened, number, "concept", concept),
    )
    old = _stored(opened, number) if number else {}
    read = Cell((typed,)) if typed in ("", old.get("FORM")) else typed_cell(typed)
    form, *more = read.forms
    tokens = checked_segments(line("tokens") or _segments(opened, form, language, number))
    shared = {"DOCULECT": language, "CONCEPT": concept} | ({"VALUE": typed} if form != typed else {})
    cells = with_cells(old | shared | {"FORM": form, "TOKENS": tokens}, _said() | _tiers(opened, tokens))
    changes = respelled(opened, {number: tokens}) if number else {}
    fresh = count(next_word_id(opened))
    words = {number or next(fresh): cells}
    for synonym in more:
        own = {"FORM": synonym, "TOKENS": checked_segments(segmented(synonym, opened, language))}
        words[next(fresh)] = with_cells(shared | own, {"SOURCE": cells.get("SOURCE", "")})
    for word, own in words.items():
        changes["word", str(word)] = own | ({DOUBT: "form"} if own["FORM"] in read.doubtful else {})
        if own["FORM"] in read.loans:
            changes |= _as_loan(opened, word, own["TOKENS"])
    return Proposal(
        f"{'Edit' if number else 'Add'} {language} {', '.join([form or tokens, *more])} ‘{concept}’", changes
    )


@routes.post("/words/cut")
@edit
def cut(opened: OpenProject) -> Proposal:
    """`tokens` are the word's own, with other boundaries. The first cut makes the project judge morphemes."""
    number, tokens = value("id", int), checked_segments(line("tokens"))
    cells = _stored(opened, number)
    if sounds_of(tokens) != sounds_of(cells["TOKENS"]):
        raise InputError("These are not the word’s segments.", "Change those under Words.")
    label = f"Cut {cells['DOCULECT']} ‘{cells['CONCEPT']}’ as {tokens.replace(' ', '')}"
    if judges_morphemes(opened.project):
        changes = respelled(opened, {number: tokens}) | {("word", str(number)): with_tokens(cells, tokens)}
        return Proposal(label, changes)
    note("From now on each morpheme is judged, aligned and reconstructed in a set of its own.")
    return Proposal(label, to_morphemes(opened, {number: tokens}))


@routes.post("/words/morphemes")
@edit
def judge_morphemes(opened: OpenProject) -> Proposal:
    if judges_morphemes(opened.project):
        raise InputError("The project judges morphemes already.", "Reload the page.")
    return Proposal("Judge morphemes in place of whole words", to_morphemes(opened, {}))


@routes.post("/words/delete")
@edit
def delete(opened: OpenProject) -> Proposal:
    word = opened.word(word_id(value("id", int)))
    units = [("cognate", str(unit)) for unit in units_of(opened.project, word["id"])]
    return Proposal(f"Delete {described(word | {'of': None})}", dict.fromkeys([("word", str(word["id"])), *units]))


def _stored(opened: OpenProject, number: int) -> dict[str, str]:
    return opened.project.decided("word", word_id(opened.word(number)["id"]))


def _as_loan(opened: OpenProject, word: int, tokens: str) -> dict[tuple[str, str], int]:
    units = cut_into_units(word, tokens) if judges_morphemes(opened.project) else [word]
    sets = {unit: opened.words.get(unit, {"cogid": 0})["cogid"] or opened.new_set() for unit in units}
    return {("cognate", str(unit)): -abs(cogid) for unit, cogid in sets.items()}


def _segments(opened: OpenProject, form: str, language: str, number: int) -> str:
    return with_cuts_of(opened.project.decided("word", number, {}), segmented(form, opened, language))


def _said() -> dict[str, str]:
    said = {name: tidied(str(cell)) for name, cell in value("said", dict, {}).items() if name in SAID}
    if said.get("IRREGULAR", "") not in IRREGULAR:
        raise InputError(f"A word cannot be marked as {said['IRREGULAR']}.", "Choose analogical or sporadic.")
    return said


def _tiers(opened: OpenProject, tokens: str) -> dict[str, str]:
    tiers = {}
    for name, marks in zip(values("tiers", str), values("marks", str), strict=False):
        name, marks = _tier_name(tidied(name), opened), tidied(marks)
        if marks and marks.count(" ") != tokens.count(" "):
            raise InputError(f"The tier {name} does not have one value for each segment.", "Fill them all, or none.")
        tiers[name] = marks
    return tiers


def described(word: Data) -> str:
    part = f"{word['tokens'].replace(' ', '')} in " if word.get("of") else ""
    return f"{part}{word['language']} {word['form'] or word['tokens']} ‘{word['concept']}’"


def tiers_of(opened: OpenProject) -> list[str]:
    """Only words with further cells can have any, which in most projects is none."""
    plain = {*STANDARD_COLUMNS, *SAID}
    numbers = [int(key) for key, word in opened.project.decisions["word"].items() if not plain.issuperset(word.value)]
    return tier_names(word_cells(opened.project, numbers).without_columns(*SAID, "VALUE"))


def _as_elsewhere(opened: OpenProject, number: int, field: str, typed: str) -> str:
    """A name in another letter case makes no new language or concept."""
    names = dict.fromkeys(word[field] for unit, word in opened.words.items() if word_id(unit) != number)
    return typed if typed in names else next((name for name in names if name.casefold() == typed.casefold()), typed)


def _tier_name(name: str, opened: OpenProject) -> str:
    if name in ("STRESS", *tiers_of(opened)):
        return name
    key = heading_key(name)
    columns = {
        column for word in opened.project.decisions["word"].values() for column, cell in word.value.items() if cell
    }
    if (
        not key
        or key in (*STANDARD_COLUMNS, *JUDGED_COLUMNS, *BOOKKEEPING, *SET_COLUMNS, *SAID, "WORD_ID", *columns)
        or key.lower() in ASPECTS
    ):
        raise InputError(f"A tier cannot be named “{name}”.", "Choose a name that no column has, such as Syllable.")
    return key
