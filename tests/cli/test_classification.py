from importlib.resources import files
from pathlib import Path

from commonnexus import Nexus

from urform.formats.newick import read_tree
from urform.formats.tables import read_records

WORDS, CHARACTERS = (
    files("urform") / "examples" / name for name in ("polynesian_etyma.tsv", "polynesian_characters.txt")
)
TONGIC = frozenset({"Tongan", "Niuean"})


def test_tree_with_an_outgroup_a_figure_and_distances(urform):
    options = ["--known", "Proto", "--outgroup", "tongan, niuean", "--figure", "t.svg", "--distances", "d.nex"]
    urform("tree", WORDS, "-o", "t.nwk", "--bootstrap", 10, *options)
    tree = read_tree("t.nwk")
    assert tree.parents[tree.clades.index(TONGIC)] == tree.root
    assert "Rarotongan" in Path("t.svg").read_text(encoding="utf-8")
    distances = Nexus.from_file("d.nex").DISTANCES.get_matrix()
    assert distances["Tongan"]["Niuean"] < distances["Tongan"]["Hawaiian"]


def test_tree_fits_a_given_one_and_writes_nothing_if_it_cannot(urform):
    Path("given.nwk").write_text("((tongan,Fijian),(Samoan,(Maori,Hawaiian)));", encoding="utf-8")
    said = urform("tree", WORDS, "-o", "t.nwk", "--known", "Proto", "--tree", "given.nwk").err
    assert "Niuean (beside Tongan)" in said and "pruned: Fijian" in said
    Path("given.nwk").write_text("(Tongan,Fijian);", encoding="utf-8")
    assert "shares 1 name" in urform("tree", WORDS, "-o", "u.nwk", "--tree", "given.nwk", fails=True).err
    assert not Path("u.nwk").exists()


def test_related(urform):
    urform("related", WORDS, "-o", "groups.tsv", "--details", "more")
    assert set(read_records("groups.tsv", ["DOCULECT", "GROUP"]).column("GROUP")) == {"1"}
    assert set(read_records("more/links.tsv", ["VERDICT"]).column("VERDICT")) == {"related"}
    assert "magnitude m" in Path("more/heat_map.svg").read_text(encoding="utf-8")
    urform("related", WORDS, "-o", "one.tsv", "--group", "Tongan", "--against", "Maori", "--metric", "c1-dolg")
    urform("related", WORDS, "-o", "two.tsv", "--group", "Tongan", "--evidence", "why")
    assert "eye" in read_records("why/concepts.tsv", ["CONCEPT"]).column("CONCEPT")
    assert float(read_records("one.tsv", ["M", "P"]).column("P")[0]) < 1e-6


def test_cladistics_of_typed_characters_and_of_its_own_nexus(urform):
    assert "9 trees. Length 26," in urform("cladistics", CHARACTERS, "-o", "out").err
    assert TONGIC in read_tree("out/strict_consensus.nwk").clades
    assert "faf &gt; wah" in Path("out/changes.svg").read_text(encoding="utf-8")
    assert len(Nexus.from_file("out/matrix.nex").TREES.trees) == 9
    for name in ("matrix.nex", "factored.nex"):
        assert "Length 26," in urform("cladistics", f"out/{name}", "-o", "again", "--figure", "none").err


def test_cladistics_of_a_word_list(urform):
    urform("cladistics", WORDS, "--known", "Proto", "-o", "out", "--figure", "none")
    assert ("Hawaiian", "t > k") in {(r["BRANCH"], r["CHARACTER"]) for r in read_records("out/changes.tsv", ["BRANCH"])}
