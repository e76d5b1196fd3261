import numpy as np
import pytest

from urform import find_subgroups, write
from urform.analysis.classification import classify
from urform.analysis.law_characters import law_characters
from urform.core.wordlist import Wordlist
from urform.formats.newick import parse_newick
from urform.laws import apply_laws, derive, parse_laws

HEADER = ("DOCULECT", "CONCEPT", "TOKENS", "COGID")
SHARED = "== BCD: B, C, D\np > f\n== CD: C, D\nk > h\nt > s\n== A\nk > h\n== B\n== C\nm > b\n== D\nl > r"


def daughters(text):
    random, laws = np.random.default_rng(0), parse_laws(text)
    etyma = [[random.choice(list(sounds)) for sounds in ("ptkmnl", "aiu") * 2] for _ in range(60)]
    forms = {"Proto": etyma} | {name: apply_laws(laws, etyma, name) for name in laws.doculects}
    rows = [(name, f"c{n}", " ".join(word), n) for name, words in forms.items() for n, word in enumerate(words, 1)]
    return Wordlist.from_rows(rows, HEADER), laws


def test_a_change_is_known_by_what_it_does_and_not_by_its_wording():
    words, laws = daughters("== A\n{p t} > {b d} / V _\n== B\nt > d / V _ V\n== C\nt > d\n== D\na m > o")
    matrix = law_characters(derive(words, laws))
    assert {c.name: "".join(map(min, c.cells)) for c in matrix.characters} == {
        "p > b / V _": "1000",
        "t > d": "0010",
        "t > d / V _": "1110",
        "am > o": "0001",
    }


@pytest.mark.parametrize("options", [{"method": "parsimony", "evidence": "sounds"}, {"root": "direction"}])
def test_the_direction_of_change_finds_the_root(options):
    tree = classify(daughters(SHARED.replace("A\nk > h", "A"))[0], known="Proto", **options)
    assert {"".join(sorted(clade)) for clade in tree.clades if 1 < len(clade) < 4} == {"CD", "BCD"}


def test_innovations_of_each_subgroup():
    words, laws = daughters(SHARED)
    replaced = np.isin(words["DOCULECT"], ["C", "D"]) & (words.cogids == 1)
    words = words.with_columns(
        COGID=np.where(replaced, 99, words.cogids), TOKENS=np.where(replaced, "n u", words["TOKENS"])
    )
    outer, inner = find_subgroups(words, parse_newick("(A,(B,(C,D)));"), derive(words, laws))
    assert [(str(law), law.elsewhere) for law in inner.sounds] == [("t > s", ()), ("k > h", ("A",))]
    assert [(str(word), word.replaced) for word in inner.words] == [("nu ‘c1’", 1)]
    assert (outer.members, list(map(str, outer.sounds)), outer.words) == (("B", "C", "D"), ["p > f"], ())


def test_subgroups_of_files(tmp_path):
    write(daughters(SHARED)[0].with_settings(known="Proto"), tmp_path / "words.tsv")
    (tmp_path / "tree.nwk").write_text("(A,(B,(C,D)));")
    outer, inner = find_subgroups(tmp_path / "words.tsv", tmp_path / "tree.nwk")
    assert (list(map(str, outer.sounds)), inner.members) == (["p > f"], ("C", "D"))
