import shutil

import pytest
from polynesian_sample import sample

from urform.workbench.guards import TOKEN_HEADER
from urform.workbench.server import create_app
from urform.workbench.state import ServerState
from urform.workbench.updater import Updater


@pytest.fixture(scope="session")
def analysed_project(tmp_path_factory):
    state = ServerState(tmp_path_factory.mktemp("project"))
    state.start(sample())
    state.updater.wait()
    assert not state.updater.error
    state.opened.project.close()
    return state.opened.project.path


@pytest.fixture
def project(analysed_project, tmp_path):
    return shutil.copy(analysed_project, tmp_path / "work.urform")


class Tab:
    """Uses the routes as a page does."""

    def __init__(self, state):
        self.state, self.client = state, create_app(state, "key").test_client()
        self.client.environ_base["HTTP_" + TOKEN_HEADER.upper().replace("-", "_")] = "key"

    @property
    def opened(self):
        return self.state.opened

    def post(self, path, status=200, **body):
        response = self.client.post(f"/api/{path}", json={"revision": self.opened.project.revision, **body})
        assert response.status_code == status, response.text
        return response.json if response.is_json else response.data

    def upload(self, path, name, text, status=200):
        query = {"name": name, "revision": self.opened.project.revision}
        response = self.client.post(f"/api/{path}", query_string=query, data=text.encode())
        assert response.status_code == status, response.text
        return response.json

    def update(self):
        self.post("update")
        self.state.updater.wait()
        assert not self.state.updater.error

    def restart(self):
        self.state.open(self.opened.project.path)

    def word(self, language, concept):
        return next(w for w in self.opened.words.values() if (w["language"], w["concept"]) == (language, concept))

    def set_of(self, language, concept):
        return self.opened.sets[self.word(language, concept)["cogid"]]


@pytest.fixture
def held_updates(monkeypatch):
    """An update then runs only when a test asks for it, and what an edit shows at once can be looked at."""
    monkeypatch.setattr(Updater, "follow", lambda self: self.opened.results is None and self.start())


@pytest.fixture
def tab(project, held_updates):
    state = ServerState(project.parent)
    state.open(project)
    yield Tab(state)
    state.updater.wait()
    state.opened.project.close()
