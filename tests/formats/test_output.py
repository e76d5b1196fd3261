import errno
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from urform.core.errors import OutputError
from urform.formats.output import MANIFEST, output_file, output_folder


def results(folder, text):
    with output_folder(folder) as drafts:
        for name in ("a.tsv", "laws.txt", "z.html"):
            (drafts / name).write_text(text, encoding="utf-8")


def held(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir() if path.name != MANIFEST}


def test_an_edited_result_is_kept_run_after_run(tmp_path, caplog):
    caplog.set_level("INFO")
    results(tmp_path, "1")
    (tmp_path / "laws.txt").write_text("mine", encoding="utf-8")
    results(tmp_path, "2")
    results(tmp_path, "3")
    assert held(tmp_path) == {"a.tsv": "3", "laws.txt": "mine", "laws.new.txt": "3", "z.html": "3"}
    assert "laws.txt, which has been edited. The new one is laws.new.txt" in caplog.text


def test_a_file_of_unknown_origin_is_set_aside(tmp_path):
    (tmp_path / "laws.txt").write_text("mine", encoding="utf-8")
    results(tmp_path, "1")
    results(tmp_path, "2")
    assert held(tmp_path) == {"a.tsv": "2", "laws.txt": "2", "laws.old.txt": "mine", "z.html": "2"}


@pytest.mark.parametrize("locked", ["a.tsv", "laws.txt", "z.html"])
def test_a_locked_file_is_named_and_all_are_rolled_back(tmp_path, monkeypatch, locked):
    results(tmp_path, "1")
    replace = Path.replace

    def unless_locked(path, target):
        if target.name == locked:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", unless_locked)
        with pytest.raises(OutputError, match=f"{locked}: .*has it open"):
            results(tmp_path, "2")
    assert held(tmp_path) == dict.fromkeys(["a.tsv", "laws.txt", "z.html"], "1")
    results(tmp_path, "3")
    assert set(held(tmp_path).values()) == {"3"}


def test_a_full_disk_is_named_and_a_run_under_way_leaves_nothing_in_the_folder(tmp_path):
    def fill():
        with output_file(tmp_path / "a.xlsx") as draft:
            draft.touch()
            assert not list(tmp_path.iterdir())
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OutputError, match=r"a\.xlsx: The disk is full"):
        fill()


def test_a_workbook_that_finds_no_room_causes_no_traceback(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "words.tsv").write_text("DOCULECT\tCONCEPT\tFORM\n" + "A\teye\tmata\n" * 500, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "urform", "convert", "words.tsv", "-o", "words.xlsx"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
    )
    assert done.stderr.splitlines()[-1].startswith("Error: words.xlsx: The output cannot be written")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("name", ["p.urform", "p.txt"])
@pytest.mark.parametrize("command", ["tree", "laws"])
def test_no_output_replaces_a_project_whatever_its_name(urform, name, command):
    project = Path(__file__).with_name("version_1.urform")
    shutil.copy(project, name)
    assert "would replace a project" in urform(command, project, "-o", name, fails=True).err
    assert Path(name).read_bytes() == project.read_bytes()


def test_a_reader_that_stops_early_causes_no_traceback():
    command = [sys.executable, "-m", "urform", "check", Path(__file__).with_name("version_1.urform")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
