import json
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import pytest

from urform.core.errors import UrformError
from urform.formats.project_file import ProjectFile
from urform.workbench.guards import TOKEN_HEADER
from urform.workbench.server import serve


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.example"}, {"Host": "localhost:81"}, {"Origin": "http://other.example"}, {"Origin": "null"}],
)
def test_other_sites_are_refused_even_with_the_key(tab, headers):
    assert tab.client.get("/api/state").status_code == 200
    assert [tab.client.get(path, headers=headers).status_code for path in ("/", "/api/state")] == [403, 403]


def test_every_route_of_the_project_needs_the_key(tab):
    tab.client.environ_base = {}
    rules = [rule for rule in tab.client.application.url_map.iter_rules() if rule.rule.startswith("/api")]
    assert len(rules) > 20
    for rule in rules:
        _, path = rule.build(
            {"number": 1, "direction": "undo", "name": "published", "kind": "law"}, append_unknown=False
        )
        for headers in ({}, {TOKEN_HEADER: "kéy"}):
            response = tab.client.open(path, method="POST" if "POST" in rule.methods else "GET", headers=headers)
            assert response.status_code == 403


def test_a_port_in_use_is_explained(urform, project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot be used" in urform("open", project, "--port", taken.getsockname()[1], fails=True).err


def test_a_port_that_does_not_exist_is_refused(tab):
    with pytest.raises(UrformError, match="no port 99999"):
        serve(tab.state, port=99999, ready=pytest.fail)


def test_options_for_a_new_project_never_touch_an_old_one(urform, project):
    before = project.read_bytes()
    assert "exists already" in urform("open", project.with_suffix(".tsv"), "--fresh", fails=True).err
    assert project.read_bytes() == before


def test_killing_the_server_loses_no_acknowledged_edit(project):
    command = [sys.executable, "-m", "urform", "open", project, "--no-browser", "--quiet"]
    with closing(ProjectFile(project)) as before:
        revision = before.revision
    acknowledged = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().strip())
            assert address.hostname == "127.0.0.1"
            headers = {TOKEN_HEADER: address.query.removeprefix("token="), "Content-Type": "application/json"}
            with closing(HTTPConnection(address.netloc)) as connection, suppress(OSError, HTTPException):
                while True:
                    word = {"language": "New", "concept": f"c{len(acknowledged)}", "form": "ata", "revision": revision}
                    connection.request("POST", "/api/words/save", json.dumps(word), headers)
                    revision = json.load(connection.getresponse())["revision"]
                    acknowledged.append(word["concept"])
                    if len(acknowledged) == 20:
                        threading.Timer(0.02, server.kill).start()
        finally:
            server.kill()
    with closing(ProjectFile(project)) as after:
        saved = {word.value["CONCEPT"] for word in after.decisions["word"].values()}
    assert len(acknowledged) >= 20 and saved >= set(acknowledged)
