"""Entering and correcting words, and their tiers."""

from flask import Blueprint

from urform.core.aligned import sounds_of
from urform.core.errors import InputError
from urform.core.provenance import BOOKKEEPING, PROTOFORM
from urform.core.wordlist import STANDARD_COLUMNS
from urform.correspondences import tier_names
from urform.correspondences.fields import ASPECTS
from urform.formats.project import JUDGED_COLUMNS, project_words
from urform.formats.tables import heading_key
from urform.report.word_data import Data
from urform.sounds import GAP, segment, sound
from urform.workbench.imports import next_word_id
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import edit, line, server_state, tidied, value, values

routes = Blueprint("words", __name__)
MOST_SEGMENTS = 100


@routes.post("/segments")
def segments() -> Data:
    with server_state().opened.lock:
        tokens = segmented(line("form"), server_state().opened, line("language")).split()
    return {"tokens": " ".join(tokens), "unknown": [token for token in tokens if sound(token).kind == "unknown"]}


@routes.get("/words/<int:number>")
def details(number: int) -> Data:
    """The word's tiers and other cells."""
    opened = server_state().opened
    with opened.lock:
        cells, tiers = opened.project.decided("word", number, {}), tiers_of(opened)
    others = {name: cell for name, cell in cells.items() if cell and name not in (*STANDARD_COLUMNS, *tiers)}
    if (typed := others.pop("VALUE", "")) not in ("", cells.get("FORM")):
        others["In the imported file"] = typed
    return {"tiers": {name: cells.get(name, "") for name in tiers}, "others": others}


@routes.post("/words/save")
@edit
def save(opened: OpenProject) -> Proposal:
    number, language, concept, form = value("id", int, 0), line("language"), line("concept"), line("form")
    if not language or not concept:
        raise InputError("A word needs a language and a concept.", "Fill in both.")
    language, concept = (
        _as_elsewhere(opened, number, "language", language),
        _as_elsewhere(opened, number, "concept", concept),
    )
    tokens = checked_segments(line("tokens") or segmented(form, opened, language))
    cells = opened.project.decided("word", opened.word(number)["id"]) if number else {}
    cells = cells | {"DOCULECT": language, "CONCEPT": concept, "FORM": form, "TOKENS": tokens}
    for name, marks in zip(values("tiers", str), values("marks", str), strict=False):
        name, marks = _tier_name(tidied(name), opened), tidied(marks)
        if marks and marks.count(" ") != tokens.count(" "):
            raise InputError(f"The tier {name} does not have one value for each segment.", "Fill them all, or none.")
        if marks or name in cells:
            cells[name] = marks
    label = f"{'Edit' if number else 'Add'} {language} {form or tokens} ‘{concept}’"
    return Proposal(label, {("word", str(number or next_word_id(opened))): cells})


@routes.post("/words/delete")
@edit
def delete(opened: OpenProject) -> Proposal:
    word = opened.word(value("id", int))
    return Proposal(f"Delete {described(word)}", {(kind, str(word["id"])): None for kind in ("word", "cognate")})


def described(word: Data) -> str:
    return f"{word['language']} {word['form'] or word['tokens']} ‘{word['concept']}’"


def segmented(form: str, opened: OpenProject, language: str = "") -> str:
    """The form's segments, with those joined that the language, or else the list, has as one sound."""
    words = [word for word in opened.words.values() if word["language"] == language] or opened.words.values()
    inventory = set(" ".join(word["tokens"] for word in words).split())
    waiting, found = segment(form), []
    while waiting:
        size = next((size for size in (3, 2) if "".join(waiting[:size]) in inventory), 1)
        found.append("".join(waiting[:size]))
        waiting = waiting[size:]
    return " ".join(found)


def checked_segments(tokens: str) -> str:
    if not sounds_of(tokens):
        raise InputError("There are no sounds in this.", "Type a form, or its segments parted by spaces.")
    if {GAP, "(", ")", "()"} & set(tokens.split()):
        raise InputError("A hyphen or bracket cannot be a segment.", "Write + between morphemes.")
    if tokens.count(" ") >= MOST_SEGMENTS:
        raise InputError(f"This has more than {MOST_SEGMENTS} segments.", "Enter one word.")
    return tokens


def tiers_of(opened: OpenProject) -> list[str]:
    """Only words with further cells can have any, which in most projects is none."""
    plain = set(STANDARD_COLUMNS)
    keys = [key for key, word in opened.project.decisions["word"].items() if not plain.issuperset(word.value)]
    return tier_names(project_words(opened.project, keys).without_columns(*JUDGED_COLUMNS, PROTOFORM))


def _as_elsewhere(opened: OpenProject, number: int, field: str, typed: str) -> str:
    """A name in another letter case makes no new language or concept."""
    names = dict.fromkeys(word[field] for other, word in opened.words.items() if other != number)
    return typed if typed in names else next((name for name in names if name.casefold() == typed.casefold()), typed)


def _tier_name(name: str, opened: OpenProject) -> str:
    if name in tiers_of(opened):
        return name
    key = heading_key(name)
    columns = {
        column for word in opened.project.decisions["word"].values() for column, cell in word.value.items() if cell
    }
    if (
        not key
        or key in (*STANDARD_COLUMNS, *JUDGED_COLUMNS, *BOOKKEEPING, PROTOFORM, "WORD_ID", *columns)
        or key.lower() in ASPECTS
    ):
        raise InputError(f"A tier cannot be named “{name}”.", "Choose a name that no column has, such as Syllable.")
    return key
