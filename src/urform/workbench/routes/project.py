"""The project as a whole: its state, its history and its updates."""

import json

from flask import Blueprint, Response

from urform.core.errors import InputError
from urform.report.word_data import Data
from urform.workbench.bench import Touched
from urform.workbench.routes.asking import desk, line, value

routes = Blueprint("project", __name__)


@routes.get("/state")
def state() -> Data | Response:
    if desk().updater is None:
        return {"welcome": {"folder": str(desk().folder), "projects": [path.name for path in desk().projects()]}}
    bench = desk().bench
    with bench.lock:
        shown = bench.state()
        # The results are two fifths of the answer, and the file has them as JSON already.
        results = bench.project.suggestion_json("results", "analysis") if bench.results else "null"
    rest = json.dumps(shown, ensure_ascii=False, separators=(",", ":"), check_circular=False)
    return Response(f'{{"results":{results},{rest[1:]}', mimetype="application/json")


@routes.get("/status")
def status() -> Data:
    updater = desk().updater
    if updater is None:
        return {}
    running = updater.running  # read first: an update that has ended has raised the revision
    return {
        "running": running,
        "step": updater.step,
        "error": updater.error,
        "revision": updater.bench.project.revision,
    }


@routes.post("/update")
def update() -> Data:
    if updater := desk().updater:
        updater.start()
    return status()


@routes.post("/<any(undo, redo):direction>")
def step(direction: str) -> Data:
    bench = desk().bench

    def take() -> Touched:
        edit = bench.next_step(direction)
        if edit is None:
            raise InputError(f"There is nothing to {direction}.")
        return bench.project.set_undone(edit.id, direction == "undo")

    return bench.change(value("revision", int), take)


@routes.get("/history")
def history() -> Data:
    with desk().bench.lock:
        return {"edits": [edit._asdict() for edit in desk().bench.project.history()]}


@routes.post("/note")
def note() -> Data:
    bench = desk().bench
    return bench.change(value("revision", int), lambda: bench.project.annotate(value("edit", int), line("note")))
