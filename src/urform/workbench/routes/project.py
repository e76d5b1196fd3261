"""The project as a whole: its state, its history and its updates."""

from functools import partial

from flask import Blueprint, request

from urform.core.errors import InputError
from urform.report.word_data import Data
from urform.workbench.open_project import Touched
from urform.workbench.packing import packed
from urform.workbench.routes.asking import line, server_state, value

routes = Blueprint("project", __name__)


@routes.get("/state")
def state() -> Data:
    if server_state().updater is None:
        return {"welcome": True}
    with (opened := server_state().opened).lock:
        return packed(opened.state(), opened.results)


@routes.get("/changes")
def changes() -> Data:
    """Since a revision. With `evidence`, also what the first page did without."""
    with (opened := server_state().opened).lock:
        found = opened.since(request.args.get("since", -1, int))
        if request.args.get("evidence") and "sets" in found:
            found["sets"] |= {cogid: own for cogid, own in opened.sets.items() if "proto" in own}
            found["results"] = opened.results
        return found


@routes.get("/status")
def status() -> Data:
    updater = server_state().updater
    if updater is None:
        return {}
    updater.follow()  # another program may have edited the file
    running = updater.running  # read first: an update that has ended has raised the revision
    return {
        "running": running,
        "step": updater.step,
        "error": updater.error,
        "revision": updater.opened.project.revision,
    }


@routes.post("/update")
def update() -> Data:
    if updater := server_state().updater:
        updater.start()
    return status()


@routes.post("/<any(undo, redo):direction>")
def step(direction: str) -> Data:
    opened = server_state().opened

    def take() -> Touched:
        edit = opened.next_step(direction)
        if edit is None:
            raise InputError(f"There is nothing to {direction}.")
        return opened.project.set_undone(edit.id, direction == "undo")

    return opened.change(value("revision", int), take)


@routes.get("/history")
def history() -> Data:
    with server_state().opened.lock:
        return {"edits": [edit._asdict() for edit in server_state().opened.project.history()]}


@routes.post("/note")
def note() -> Data:
    opened = server_state().opened
    annotate = partial(opened.project.annotate, value("edit", int), line("note"))
    return opened.change(value("revision", int), annotate, outdates=False)
