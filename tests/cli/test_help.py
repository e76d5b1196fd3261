import importlib
import re
import shlex
import subprocess
import sys

import pytest
from cyclopts import App

from urform.cli.app import COMMANDS

NAMES = [name for group in COMMANDS.values() for name in group]


def functions(command):
    if not isinstance(command, App):
        return [command]
    return [command[name].default_command for name in command if not name.startswith("-")]


@pytest.mark.parametrize("name", [name for name in NAMES if name != "open"])  # `open` serves until it is stopped
def test_each_command_has_an_example_that_runs(name, urform):
    urform("example", "-o", ".")
    for function in functions(importlib.import_module(f"urform.cli.{name}").command):
        examples = re.findall(
            r"`urform ([^`]+)`", function.__doc__.partition("Example")[2].partition("Parameters\n")[0]
        )
        assert examples, function.__name__
        for example in examples:
            urform(*shlex.split(example))


def test_help_lists_every_command_without_loading_the_heavy_libraries():
    code = "import sys, urform.cli; urform.cli.main(['--help']); print({'numba', 'scipy', 'numpy'} & set(sys.modules))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=True).stdout
    assert all(f" {name} " in printed for name in NAMES)
    assert printed.endswith("set()\n")


def test_the_examples_never_replace_a_users_file(urform, tmp_path):
    (tmp_path / "polynesian.tsv").write_text("mine", encoding="utf-8")
    assert "A file of yours" in urform("example", "-o", ".", fails=True).err
    assert [path.name for path in tmp_path.iterdir()] == ["polynesian.tsv"]
