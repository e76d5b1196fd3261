from importlib.resources import files

import numpy as np
import pytest

from urform.analysis.divergence import reconstruct_etyma
from urform.dialects import Atlas, divergence, read_atlas, read_etyma

EXAMPLES = files("urform") / "examples"


def test_vowels_and_consonants_are_counted_apart():
    rows = {"Vianen": ["hɑrt", ""], "Nazareth": ["ærtə", ""], "Phrase": ["ət hɑrt / hɑrs", ""], "None": ["", "x"]}
    result = divergence(Atlas.from_rows(["heart", "x"], rows), {"Heart": ["hɑrt", "kord"]}, method="levenshtein")
    assert result.table().rows[:3] == [
        ("Vianen", 1, 0, 0, 0, 0, 0),
        ("Nazareth", 1, 3, 2, 1, 1, 0),
        ("Phrase", 1, 0.5, 0, 0.5, 0, 0.5),
    ]
    assert np.isnan(result.parts["overall"][3])


def test_etyma_in_spelling_go_through_a_profile(tmp_path):
    (tmp_path / "e.tsv").write_text(
        "Item\tFrench\tLatin\nold\tvieux\tvĕclu, -cla\nwater\teau\t*aqua\n", encoding="utf-8"
    )
    etyma = read_etyma(tmp_path / "e.tsv", column="LATIN", profile=EXAMPLES / "latin_profile.tsv")
    assert etyma == {"old": ["wɛklu"], "water": ["akwa"]}


def test_a_reconstruction_ranks_the_sites_as_the_true_ancestor_does():
    atlas = read_atlas(EXAMPLES / "island_atlas.tsv")
    true, found = (divergence(atlas, e) for e in (read_etyma(EXAMPLES / "island_etyma.tsv"), reconstruct_etyma(atlas)))
    assert true.correlations(found)["overall"] == pytest.approx(1, abs=0.25)
