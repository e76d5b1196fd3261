"""Judging the candidate sets of a comparative dictionary."""

from pathlib import Path

from flask import Blueprint, Response

from urform.analysis.comparative_dictionary import compile_dictionary
from urform.core.errors import InputError
from urform.formats.dictionary_project import candidates_of, confirmed_words
from urform.report.dictionary import write_dictionary
from urform.report.word_data import Data
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import download, edit, server_state, value, values

routes = Blueprint("dictionary", __name__)


@routes.get("/dictionary/candidates")
def candidates() -> Data:
    opened = server_state().opened
    with opened.lock:
        return {"candidates": candidates_of(opened.project)}


@routes.get("/dictionary/verdicts")
def verdicts() -> Data:
    opened = server_state().opened
    with opened.lock:
        decided = opened.project.decisions["entry"]
        return {"verdicts": {key: {"group": own.value, "note": own.note} for key, own in decided.items()}}


@routes.post("/dictionary/judge")
@edit
def judge(opened: OpenProject) -> Proposal:
    """`groups` has a number for each word of the set: equal ones are cognate, and 0 is cognate with none."""
    found, groups = _candidate(opened), values("groups", int)
    if len(groups) != len(found["words"]):
        raise InputError(f"The set {found['id']} has other words.", "Reload the page.")
    # The revision makes each group's name one that no other verdict has.
    names = (f"{opened.project.revision}.{group or f'alone{at}'}" for at, group in enumerate(groups))
    verb = "Reject" if not any(groups) else "Confirm" if len(set(groups)) == 1 else "Divide"
    changes = {("entry", word["key"]): name for word, name in zip(found["words"], names, strict=True)}
    return Proposal(f"{verb} the set {found['headword']}", changes)


@routes.post("/dictionary/withdraw")
@edit
def withdraw(opened: OpenProject) -> Proposal:
    """An entry that was since judged in another set keeps that verdict."""
    found = _candidate(opened)
    groups = {word["key"]: opened.project.decided("entry", word["key"]) for word in found["words"]}
    revisions = {key: int(group.partition(".")[0]) for key, group in groups.items() if group}
    changes = {("entry", key): None for key, revision in revisions.items() if revision == min(revisions.values())}
    return Proposal(f"Withdraw the verdict on {found['headword']}", changes)


def _candidate(opened: OpenProject) -> Data:
    number = value("set", int)
    if found := next((own for own in candidates_of(opened.project) or () if own["id"] == number), None):
        return found
    raise InputError(f"There is no set {number}.", "Reload the page.")


@routes.post("/dictionary/export")
def export() -> Response:
    opened = server_state().opened
    with opened.lock:
        words = confirmed_words(opened.project)
    compiled = compile_dictionary(words, judged=words.ids.tolist())
    if not compiled.articles:
        raise InputError("No set is confirmed yet.", "Confirm some first.")

    def write(path: Path) -> None:
        write_dictionary(compiled, path.parent)

    return download("dictionary.zip", write)
