"""What the linguist says of a set, a phoneme or a law, and of words that no law should answer for."""

from flask import Blueprint

from urform.core.errors import InputError
from urform.core.morphemes import word_id
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import edit, line, value
from urform.workbench.routes.cognates import chosen, confirmed, named, set_name
from urform.workbench.routes.words import IRREGULAR
from urform.workbench.typed_words import with_cells

routes = Blueprint("notes", __name__)


@routes.post("/notes/set")
@edit
def of_set(opened: OpenProject) -> Proposal:
    """This confirms the set, which an update could otherwise dissolve."""
    cogid = value("set", int)
    said = {"SET_GLOSS": line("gloss"), "SET_NOTE": line("text"), "SET_SOURCE": line("source")}
    changes = confirmed(opened, [cogid]) | {("set", str(cogid)): with_cells({}, said) or None}
    return Proposal(f"Annotate {set_name(opened, cogid)}", changes)


@routes.post("/notes/<any(phoneme, law):kind>")
@edit
def of_whole(opened: OpenProject, kind: str) -> Proposal:
    name, notes = value("name", str), opened.project.decided("setting", "notes", {})
    own = notes.get(kind, {}) | {name: with_cells({}, {"note": line("text"), "source": line("source")})}
    notes = {key: kept for key, of in (notes | {kind: own}).items() if (kept := {n: s for n, s in of.items() if s})}
    return Proposal(f"Annotate the {kind} {'*' * (kind == 'phoneme')}{name}", {("setting", "notes"): notes or None})


@routes.post("/notes/irregular")
@edit
def irregular(opened: OpenProject) -> Proposal:
    numbers, kind = chosen(opened), value("kind", str)
    if kind not in IRREGULAR:
        raise InputError(f"A word cannot be marked as {kind}.", "Choose analogical or sporadic.")
    words = (str(word_id(number)) for number in numbers)
    changes = {("word", key): with_cells(opened.project.decided("word", key), {"IRREGULAR": kind}) for key in words}
    return Proposal(f"Mark {named(opened, numbers)} as {kind or 'regular'}", changes)
