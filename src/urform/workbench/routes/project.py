"""The project as a whole: its state, its history and its updates."""

import json

from flask import Blueprint, Response

from urform.core.errors import InputError
from urform.report.word_data import Data
from urform.workbench.open_project import Touched
from urform.workbench.routes.asking import line, server_state, value

routes = Blueprint("project", __name__)


@routes.get("/state")
def state() -> Data | Response:
    if server_state().updater is None:
        return {
            "welcome": {
                "folder": str(server_state().folder),
                "projects": [path.name for path in server_state().projects()],
            }
        }
    opened = server_state().opened
    with opened.lock:
        shown = opened.state()
        # The results are two fifths of the answer, and the file has them as JSON already.
        results = opened.project.suggestion_json("results", "analysis") if opened.results else "null"
    rest = json.dumps(shown, ensure_ascii=False, separators=(",", ":"), check_circular=False)
    return Response(f'{{"results":{results},{rest[1:]}', mimetype="application/json")


@routes.get("/status")
def status() -> Data:
    updater = server_state().updater
    if updater is None:
        return {}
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
    return opened.change(value("revision", int), lambda: opened.project.annotate(value("edit", int), line("note")))
