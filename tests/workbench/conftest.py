import shutil

import pytest
from polynesian_sample import sample

from urform.workbench.desk import Desk
from urform.workbench.guards import TOKEN_HEADER
from urform.workbench.server import create_app


@pytest.fixture(scope="session")
def analysed_project(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("project"))
    desk.start(sample())
    desk.updater.wait()
    assert not desk.updater.error
    desk.bench.project.close()
    return desk.bench.project.path


@pytest.fixture
def project(analysed_project, tmp_path):
    return shutil.copy(analysed_project, tmp_path / "work.urform")


class Tab:
    """Uses the routes as a page does."""

    def __init__(self, desk):
        self.desk, self.client = desk, create_app(desk, "key").test_client()
        self.client.environ_base["HTTP_" + TOKEN_HEADER.upper().replace("-", "_")] = "key"

    @property
    def bench(self):
        return self.desk.bench

    def post(self, path, status=200, **body):
        response = self.client.post(f"/api/{path}", json={"revision": self.bench.project.revision, **body})
        assert response.status_code == status, response.text
        return response.json if response.is_json else response.data

    def upload(self, path, name, text, status=200):
        query = {"name": name, "revision": self.bench.project.revision}
        response = self.client.post(f"/api/{path}", query_string=query, data=text.encode())
        assert response.status_code == status, response.text
        return response.json

    def update(self):
        self.post("update")
        self.desk.updater.wait()
        assert not self.desk.updater.error

    def word(self, language, concept):
        return next(w for w in self.bench.words.values() if (w["language"], w["concept"]) == (language, concept))

    def set_of(self, language, concept):
        return self.bench.sets[self.word(language, concept)["cogid"]]


@pytest.fixture
def tab(project):
    desk = Desk(project.parent)
    desk.open(project)
    yield Tab(desk)
    desk.updater.wait()
    desk.bench.project.close()
