"""The write-up of the project as it stands."""

from pathlib import Path

from flask import Blueprint, Response, request

from urform.formats.cldf_sources import BIBLIOGRAPHY
from urform.publishing.paper import PARTS, publish, read_bibliography
from urform.report.word_data import Data
from urform.workbench.open_project import Proposal
from urform.workbench.routes.asking import decided, download, line, server_state, upload, value, values

routes = Blueprint("publish", __name__)


@routes.get("/publish/parts")
def parts() -> Data:
    return {"parts": [[name, title] for name, (title, _) in PARTS.items()]}


@routes.post("/publish")
def paper() -> Response:
    def write(path: Path) -> None:
        family, title, font = map(line, ("family", "title", "font"))
        publish(server_state().analysis(), path, parts=values("parts", str), family=family, title=title, font=font)

    return download(value("name", str), write)


@routes.post("/publish/bibliography")
def load_bibliography() -> Data:
    with upload() as path:
        proposal = Proposal(f"Load the bibliography {path.name}", {("setting", BIBLIOGRAPHY): read_bibliography(path)})
    return decided(request.args.get("revision", -1, int), lambda: proposal)
