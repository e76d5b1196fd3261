import contextlib
import shutil
import sqlite3
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError, OutputError
from urform.formats.project import read_project_words
from urform.formats.project_file import ProjectFile, StaleError, file_address

VERSION_1 = Path(__file__).parent / "version_1.urform"


@pytest.fixture
def project(tmp_path):
    with contextlib.closing(ProjectFile.create(tmp_path / "a #1%20.urform")) as made:
        yield made


def record(project, changes, note=""):
    with project.transaction(project.revision):
        project.record("an edit", changes, note)


def step(project, *, redo):
    with project.transaction(project.revision):
        project.set_undone(project.next_step(undone=redo).id, not redo)


def test_undo_and_redo_survive_a_restart(project):
    record(project, {("proto", "1"): "m a t a"}, "after Biggs")
    record(project, {("proto", "1"): None, ("any other kind", "x"): {"sure": True}})
    step(project, redo=False)
    with contextlib.closing(ProjectFile(project.path)) as again:
        assert (again.decided("proto", 1), again.decisions["proto"]["1"].note) == ("m a t a", "after Biggs")
        step(again, redo=True)
        assert (again.decided("proto", 1), again.decided("any other kind", "x")) == (None, {"sure": True})


def test_a_new_edit_ends_what_could_be_redone(project):
    record(project, {("proto", "1"): "a"})
    step(project, redo=False)
    record(project, {("proto", "2"): "b"})
    project.load()
    assert (project.next_step(undone=True), list(project.decisions["proto"])) == (None, ["2"])


def test_an_edit_that_fails_halfway_leaves_nothing(project):
    with pytest.raises(ZeroDivisionError), project.transaction(0):
        project.record("an edit", {("proto", "1"): "a"})
        raise ZeroDivisionError
    assert (project.decided("proto", 1), project.history(), project.saved_revision()) == (None, [], 0)


def test_a_second_program_cannot_edit_blindly(project):
    with contextlib.closing(ProjectFile(project.path)) as other:
        record(project, {("proto", "1"): "a"})
        with pytest.raises(StaleError):
            record(other, {("proto", "1"): "b"})


def test_no_project_is_made_over_another(project):
    with pytest.raises(OutputError, match="exists"):
        ProjectFile.create(project.path)


def test_a_version_1_project_opens_whole():
    words = read_project_words(VERSION_1)
    rows = {(row["DOCULECT"], row["CONCEPT"]): row for row in words.table()}
    assert len(words) == 12
    assert rows["Samoan", "eye"]["SYLLABLE"] == "O N O N"
    assert rows["Samoan", "eye"]["COGID"] == rows["Hawaiian", "eye"]["COGID"]
    assert rows["Hawaiian", "three"]["ALIGNMENT"] == "- k o l u"
    assert int(rows["Maori", "bird"]["COGID"]) < 0
    with contextlib.closing(ProjectFile(VERSION_1)) as project:
        assert project.decisions["proto"][rows["Samoan", "eye"]["COGID"]][::2] == ("m a t a", "a note")
        assert project.decided("setting", "laws") == "== Hawaiian\nt > k\n"
        assert project.decided("setting", "tree") == "(Samoan,(Maori,Hawaiian));"
        assert project.next_step(undone=True).label == "Delete Maori rima ‘five’"


def test_a_newer_project_is_left_untouched(tmp_path):
    path = Path(shutil.copy(VERSION_1, tmp_path))
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(InputError, match="A newer Urform"):
        ProjectFile(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("length", [0, 50, 5000, -4096])
def test_a_cut_file_is_left_untouched(tmp_path, length):
    path, content = tmp_path / "cut.urform", VERSION_1.read_bytes()[:length]
    path.write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        read_project_words(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content]


@given(st.floats(0, 1), st.binary(min_size=1, max_size=30))
def test_any_damage_gives_words_or_an_explanation(tmp_path_factory, where, noise):
    content = bytearray(VERSION_1.read_bytes())
    filled = [at for at, byte in enumerate(content) if byte]
    start = filled[int(where * (len(filled) - 1))]
    content[start : start + len(noise)] = noise
    path = tmp_path_factory.mktemp("damage") / "damaged.urform"
    path.write_bytes(content)
    with contextlib.suppress(InputError):
        assert read_project_words(path).cogids.size
    assert path.read_bytes() == content


def test_a_network_drive_has_no_host_in_its_address(project):
    assert file_address(PureWindowsPath(r"\\server\share\a b.urform")) == "file:////server/share/a%20b.urform"
    assert file_address(PureWindowsPath(r"C:\Users\é.urform")) == "file:///C:/Users/%C3%A9.urform"
    if not project.path.drive:  # SQLite takes an address of that shape
        sqlite3.connect(file_address(PurePosixPath(f"/{project.path}")) + "?mode=rw", uri=True).close()
