from importlib.resources import files

import numpy as np
import pytest

from urform.core.errors import InputError
from urform.inventories import Inventories, check_inventory, read_inventories
from urform.inventories.expectations import expected_presence
from urform.inventories.features import broad_sound

TABLE = files("urform") / "examples" / "simulated_inventories.tsv"


@pytest.fixture(scope="module")
def simulated():
    return read_inventories(TABLE)


def test_a_usual_inventory_has_no_finding(simulated):
    checked = check_inventory("p t̪ k b d g m n s l j w i a u e̞ o", simulated)
    assert {verdict.finding for verdict in checked.verdicts} == {"ordinary"}


def test_gaps_and_odd_sounds_are_found(simulated):
    checked = check_inventory("p t k d g m n s kʼ ʘ i a u ai h₁", simulated)
    assert checked.sounds("gap") == ["b"]
    assert checked.sounds("unexpected") == ["kʼ"]
    assert checked.sounds("unattested") == ["ʘ"]
    assert "ai" in checked.sounds("not judged")


def test_the_evidence_counts_languages():
    table = {f"voiced {n}": ["p", "b", "d"] for n in range(30)} | {f"plain {n}": ["p"] for n in range(20)}
    gap = check_inventory(["p", "d"], Inventories.from_sounds(table)).verdicts[0]
    assert (gap.sound, gap.languages, gap.evidence) == ("b", 30, "Of 30 languages with d, 30 have it.")


def test_vowels_alone_have_no_consonant_gaps(simulated):
    assert check_inventory("i a e o", simulated).sounds("gap") == ["u"]


def test_a_sound_does_not_vouch_for_itself():
    present = np.random.default_rng(1).random((400, 4)) < 0.3
    with_it, without = expected_presence(present, np.array([[1, 0, 1, 0], [0, 0, 1, 0]], bool), np.array([0]))
    assert with_it == without == pytest.approx(0.3, abs=0.1)


def test_broad_transcription():
    assert broad_sound("t̪") == broad_sound("t̪|t") == broad_sound("t") != broad_sound("ʈ")
    assert broad_sound("t̠ʃ") == broad_sound("tʃ")
    assert broad_sound("θ") != broad_sound("s")


def test_words_are_not_taken_for_sounds(simulated):
    with pytest.raises(InputError, match="words, not sounds"):
        check_inventory("tasa rua tolu a", simulated)


def test_too_few_languages_are_refused():
    with pytest.raises(InputError, match="only 1 language"):
        check_inventory("p a", Inventories.from_sounds({"one": ["p", "a"]}))


def test_the_commands(urform, tmp_path):
    (tmp_path / "protoforms.tsv").write_text("COGID\tTOKENS\n1\tp a + t a\n2\tm i n u\n3\tp i\n", encoding="utf-8")
    assert "k: gap" in urform("inventories", "check", "protoforms.tsv", "--against", TABLE, "-o", "odd.tsv").err
    rows = {row[0]: row for row in (line.split("\t") for line in (tmp_path / "odd.tsv").read_text("utf-8").split("\n"))}
    assert (rows["p"][1], rows["p"][4]) == ("ordinary", "2")
    assert "One inventory" in urform("inventories", "check", "--against", TABLE, "-o", "x.tsv", fails=True).err
    assert "200 languages" in urform("inventories", "network", TABLE, "-o", "out").err
    assert "\tlong\t" in (tmp_path / "out" / "communities.tsv").read_text("utf-8")
    assert "<svg" in (tmp_path / "out" / "communities.svg").read_text("utf-8")
