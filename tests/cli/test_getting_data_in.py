from importlib.resources import files
from pathlib import Path

import pytest

from urform.formats.wordlists import read

LIST, PROFILE = (files("urform") / "examples" / name for name in ("mayan_field_list.csv", "mayan_profile.tsv"))


def test_convert_with_the_bundled_profile(urform):
    outcome = urform("convert", LIST, "-o", "words.xlsx", "--profile", PROFILE, "--skip", "Mam")
    assert "a row per concept; 112 words in 3 languages" in outcome.err
    assert "lacks" not in outcome.err
    words = read("words.xlsx")
    assert words["TOKENS"][words["FORM"].index("tz'ikin")] == "tsʼ i k i n"


def test_a_drafted_profile_can_be_used_and_is_never_overwritten(urform):
    urform("profile", LIST, "-o", "profiles", "--per-language")
    assert "aa\taː\t1\tkaahib'" in Path("profiles/Q_eqchi.tsv").read_text(encoding="utf-8")
    assert "lacks" not in urform("convert", LIST, "-o", "words.tsv", "--profile", "profiles").err
    assert "overwrite" in urform("profile", LIST, "-o", "profiles", "--per-language", fails=True).err


def test_check(urform):
    Path("w.csv").write_text("Gloss,A,B\neye,mata,%%\nhand,lima,rima\n", encoding="utf-8")
    out = urform("check", "w.csv", "-o", "checked").out
    assert "B: 1 word for 1 concept (50%)" in out
    assert "w.csv, row 2, column C (B): “%%”" in out
    assert "\t2\tC (B)\tset aside\t" in Path("checked/problems.tsv").read_text(encoding="utf-8")


def test_convert_refuses_to_overwrite_its_input(urform):
    Path("w.csv").write_text("Gloss,A,B\neye,mata,maka\n", encoding="utf-8")
    assert "overwrite this input" in urform("convert", "w.csv", "-o", "w.csv", fails=True).err
    assert Path("w.csv").read_text(encoding="utf-8") == "Gloss,A,B\neye,mata,maka\n"


@pytest.mark.parametrize(
    ("command", "profile"), [("align", "p/default.tsv"), ("cognates", "p/default.tsv"), ("convert", "p")]
)
def test_no_command_overwrites_a_profile(urform, command, profile):
    Path("w.csv").write_text("Gloss,A,B\neye,mata,maka\n", encoding="utf-8")
    Path("p").mkdir()
    Path("p/default.tsv").write_text("Grapheme\tIPA\nk\tq\n", encoding="utf-8")
    assert (
        "overwrite this input" in urform(command, "w.csv", "--profile", profile, "-o", "p/default.tsv", fails=True).err
    )
    assert Path("p/default.tsv").read_text(encoding="utf-8") == "Grapheme\tIPA\nk\tq\n"


def test_names_cannot_steer_the_terminal(urform):
    Path("w.csv").write_text("Gloss,A,B\neye,mata,maka\n", encoding="utf-8")
    assert "named \ufffd[2J" in urform("check", "w.csv", "--skip", "\x1b[2J", fails=True).err
