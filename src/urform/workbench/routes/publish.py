"""The write-up of the project as it stands."""

from pathlib import Path

from flask import Blueprint, Response

from urform.publishing.paper import PARTS, publish
from urform.report.word_data import Data
from urform.workbench.routes.asking import download, line, server_state, value, values

routes = Blueprint("publish", __name__)


@routes.get("/publish/parts")
def parts() -> Data:
    return {"parts": [[name, title] for name, (title, _) in PARTS.items()]}


@routes.post("/publish")
def paper() -> Response:
    """`bibliography` is the text of a BibTeX file."""

    def write(path: Path) -> None:
        with server_state().scratch(line("bibliography_name")) as file:
            text = value("bibliography", str, "")
            file.write_text(text, encoding="utf-8")
            publish(
                server_state().analysis(),
                path,
                parts=values("parts", str),
                bibliography=file if text else None,
                family=line("family"),
                title=line("title"),
                font=line("font"),
            )

    return download(value("name", str), write)
