"""Only the page that Urform itself opened may talk to the server."""

import hmac

from flask import Flask, Response, abort, g, request

TOKEN_HEADER = "X-Urform-Token"


def guard(app: Flask, token: str) -> None:
    @app.before_request
    def refuse_strangers() -> None:
        # The port is the one that the server listens on, whatever the request says.
        port = request.environ["SERVER_PORT"]
        hosts = {name if port == "80" else f"{name}:{port}" for name in ("127.0.0.1", "localhost")}
        host = request.headers.get("Host", "")
        if host not in hosts:
            abort(403, "The workbench answers only at the address that `urform open` printed.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "The workbench does not answer other sites.")
        # The page and its scripts hold nothing of the user's. A cookie would also go to other ports of this machine.
        public = request.endpoint in ("page", "static", "shared")
        if not public and not hmac.compare_digest(request.headers.get(TOKEN_HEADER, "").encode(), token.encode()):
            abort(403, "This page has no key to the workbench. Open the address that `urform open` printed.")

    @app.after_request
    def restrict_page(response: Response) -> Response:
        scripts = f"'self' 'nonce-{g.nonce}'" if "nonce" in g else "'none'"
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; script-src {scripts}; img-src data:; base-uri 'none'; frame-ancestors 'none'"
        )
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["Cache-Control"] = "no-store"
        return response
