"""`urform` as a process of its own."""

import os
import signal
import subprocess
import sys

import pytest

import urform as package
from urform.laws.simulation import simulate_family

PROGRAM = [sys.executable, "-m", "urform"]


def test_a_locale_that_is_not_utf8_changes_nothing(urform, tmp_path):
    urform("example", "-o", ".")
    urform("run", "polynesian.tsv", "-o", "usual")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    subprocess.run([*PROGRAM, "run", "polynesian.tsv", "-o", "ascii"], env=ascii_only, check=True, capture_output=True)
    usual, other = ({p.name: p.read_bytes() for p in (tmp_path / name).iterdir()} for name in ("usual", "ascii"))
    assert [name for name in usual if usual[name] != other[name]] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one child process")
def test_ctrl_c_leaves_no_output_and_no_traceback(tmp_path):
    package.write(simulate_family(150, 100).words.without_columns("COGID"), tmp_path / "words.tsv")
    with subprocess.Popen(
        [*PROGRAM, "run", "words.tsv", "-o", "out"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell would have it ignored
    ) as process:
        assert "15,000 words" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert [path.name for path in tmp_path.iterdir()] == ["words.tsv"]


def test_ctrl_c_reaches_the_program_so_that_it_need_not_wait_for_jobs(monkeypatch, tmp_path):
    from urform.cli import app

    def interrupted(**_):
        raise KeyboardInterrupt

    monkeypatch.setattr(app, "workers", interrupted)
    assert app.main(["example", "-o", str(tmp_path)]) == app.INTERRUPTED


def test_a_missing_extra_names_the_command_that_installs_it(urform, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert '".[cluster]"' in urform("example", "-o", ".", "--scheduler", "127.0.0.1:1", fails=True).err
