"""The Flask app, and the server that runs it on this machine alone."""

import logging
import secrets
import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from flask import Flask, Response, g, jsonify, render_template, request, send_from_directory
from werkzeug.exceptions import HTTPException

from urform import report
from urform.align import align
from urform.analysis.warm_up import warm_up as warm_up_analysis
from urform.core.errors import UrformError
from urform.core.wordlist import Wordlist
from urform.formats.project_file import StaleError
from urform.formats.text import MOST_BYTES
from urform.workbench.guards import guard
from urform.workbench.law_edits import parse_ahead
from urform.workbench.state import ServerState

#: Each module of `urform.workbench.routes` with a blueprint named `routes`.
ROUTES = (
    "project",
    "words",
    "cognates",
    "notes",
    "sounds",
    "pivot",
    "laws",
    "tree",
    "preview",
    "files",
    "publish",
    "dictionary",
)
PROJECT_HEADER = "X-Urform-Project"
_LOOPBACK, _LAST_PORT = "127.0.0.1", 65535


def create_app(state: ServerState, token: str) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES, STATE=state)
    vars(app.json).update(sort_keys=False, ensure_ascii=False)
    guard(app, token)
    for name in ROUTES:
        app.register_blueprint(import_module(f"urform.workbench.routes.{name}").routes, url_prefix="/api")

    @app.before_request
    def require_same_project() -> None:
        if state.updater and (key := request.headers.get(PROJECT_HEADER)) and request.endpoint != "project.state":
            with state.opened.lock:
                state.opened.catch_up()
            if key != state.opened.key:
                raise StaleError(state.opened.why_another_key, "Nothing was saved." * (request.method == "POST"))

    @app.after_request
    def follow_edits(response: Response) -> Response:
        if state.updater and request.method == "POST":
            state.updater.follow()
        return response

    @app.get("/")
    def page() -> str:
        g.nonce = secrets.token_urlsafe()
        return render_template("workbench.html", nonce=g.nonce)

    @app.get("/shared/<path:name>")
    def shared(name: str) -> Response:
        return send_from_directory(Path(report.__file__).parent / "static", name, mimetype=_script_type(name))

    # Windows may know scripts as plain text, which a browser then refuses to run.
    app.view_functions["static"] = lambda filename: send_from_directory(
        Path(__file__).parent / "static", filename, mimetype=_script_type(filename)
    )

    @app.errorhandler(UrformError)
    def explain(error: UrformError) -> tuple[Response, int]:
        return jsonify(error=state.shortened(str(error))), 409 if isinstance(error, StaleError) else 400

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=error.description), error.code or 500

    return app


def serve(state: ServerState, *, port: int, ready: Callable[[str], None]) -> None:
    """Run until interrupted. `ready` gets the address to open, with its key."""
    import waitress

    if not 0 <= port <= _LAST_PORT:  # the system would take a higher one as another, lower port
        raise UrformError(f"There is no port {port}.", f"Give one up to {_LAST_PORT}, or leave out --port.")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page asks for its scripts all at once
    token = secrets.token_urlsafe(24)
    try:
        server = waitress.create_server(create_app(state, token), host=_LOOPBACK, port=port, threads=8)
    except OSError as error:
        raise UrformError(f"Port {port} cannot be used ({error}).", "Leave out --port to take a free one.") from error
    threading.Thread(target=warm_up, args=[state], daemon=True).start()
    ready(f"http://{_LOOPBACK}:{server.effective_port}/?token={token}")
    server.run()


def warm_up(state: ServerState) -> None:
    """Compile or load the kernels while the page opens, or the user picks a file."""
    align(Wordlist.from_rows([("A", "", "t a", 1), ("B", "", "a", 1)], ("DOCULECT", "CONCEPT", "TOKENS", "COGID")))
    if state.updater:
        parse_ahead(state.opened)
    if not (state.updater and state.updater.running):
        warm_up_analysis()


def _script_type(name: str) -> str | None:
    return "text/javascript" if name.endswith(".js") else None
