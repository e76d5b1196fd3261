"""The linguist's sets and loans, however they are marked, through every format."""

import pycldf
import pytest
from commonnexus import Nexus

import urform
from urform.core.names import match_names
from urform.core.wordlist import Wordlist
from urform.formats.newick import newick_text, parse_newick, read_tree
from urform.formats.wordlists import read, write

WORDS = ["A|hand|lima", "B|hand|rima", "C|hand|toto", "A|eye|mata", "B|eye|maka", "C|eye|kupu"]


def judged(saved, heading, cells, **options):
    rows = (f"{word}|{cell}\n" for word, cell in zip(WORDS, cells.split(","), strict=True))
    return read(saved(f"Language|Gloss|Form|{heading}\n" + "".join(rows)), **options)


@pytest.mark.parametrize(
    ("heading", "cells", "cogids"),
    [
        ("Cognacy", "0,0,1,0,0,1", [1, 1, 2, 3, 3, 4]),
        ("COGID", "0,0,1,0,0,1", [1, 1, 2, 3, 3, 4]),
        ("COGID", "0,0,0,1,1,2", [0, 0, 0, 1, 1, 2]),
        ("Cognacy", "1,1,0,1,1,0", [1, 1, 2, 3, 3, 4]),
        ("Cognacy", "a,a,A,a,a,A", [1, 1, 2, 3, 3, 4]),
        ("LOAN", "no,,yes,0,FALSE,Malay", [0, 0, -1, 0, 0, -2]),
        ("COGID|Borrowed", "1|,1|x,2|perhaps,3|,3|,4|", [1, -1, 2, 3, 3, 4]),
    ],
)
def test_sets_and_loans(saved, heading, cells, cogids):
    assert judged(saved, heading, cells).cogids.tolist() == cogids


def test_a_word_in_two_sets_and_a_label_for_each_morpheme(saved):
    text = "DOCULECT|CONCEPT|FORM|Cognacy\nA|spell|bubaj|1,2\nB|spell|bu|1\nC|spell|baj|2"
    words = read(saved(text))
    assert (words["FORM"], words["COGID"]) == (("bubaj", "bubaj", "bu", "baj"), tuple("1212"))
    assert read(saved(text.replace("bubaj", "bu-baj")))["COGIDS"] == ("1 2", "1", "2")


def test_a_note_in_the_cell_marks_a_loan(saved):
    words = read(saved("Gloss|A|B\nhorse|hosi (English loan), kuri|hosi (not a loan)\neye|mata|maka (loan?)"))
    assert words.cogids.tolist() == [-1, 0, 0, 0, 0]


def test_a_later_decision_outranks_the_column_of_loans(saved):
    words = judged(saved, "LOAN", ",yes,,,,").with_columns(COGID=[1, 1, 2, 3, 3, 4])
    assert urform.read(words.to_frame()).cogids.tolist() == [1, 1, 2, 3, 3, 4]


def test_a_wide_table_says_which_sets_are_suggestions(saved, tmp_path):
    words = judged(saved, "COGID", "5,5,,,,").with_suggestions(COGID=[5, 5, 6, 7, 7, 8])
    write(words, path := tmp_path / "wide.tsv", wide=True)
    assert read(path).decided_cogids.tolist() == [5, 5, 0, 0, 0, 0]
    path.write_text(path.read_text(encoding="utf-8").replace("eye\t8", "eye\t7"), encoding="utf-8")
    assert read(path).decided_cogids.tolist() == [5, 5, 0, 0, 0, 7]


def test_lingpy_gets_the_column_that_it_needs_and_urform_does_not_read_it(tmp_path):
    words = Wordlist.from_rows(
        [("A", "eye", "m a", 1), ("B", "eye", "m o", 1)], ("DOCULECT", "CONCEPT", "TOKENS", "COGID")
    )
    write(words, tmp_path / "w.tsv")
    assert [line.split("\t")[-1] for line in (tmp_path / "w.tsv").read_text(encoding="utf-8").splitlines()] == [
        "IPA",
        "ma",
        "mo",
    ]
    assert read(tmp_path / "w.tsv") == words


@pytest.fixture
def annotated(saved):
    return judged(saved, "COGID", "1,1,-1,2,2,3").with_columns(
        SOURCE=["k[3]; b", "my notes, p. 4", "", "", "", ""],
        DOUBT=["", "set", "", "", "", ""],
        DONOR=["", "", "A", "", "", ""],
        DONOR_WORD=["", "", "lima", "", "", ""],
        CONCEPTICON_ID=["1277"] * 3 + ["1248"] * 3,
        SET_NOTE=["also five"] * 2 + [""] * 4,
        DECIDED_PROTOFORM=["l i m a"] * 2 + [""] * 4,
    ).with_settings(bibliography="@book{k,\n  author = {A},\n  title  = {T}\n}")  # fmt: skip


def test_cldf_holds_each_judgement_where_its_standard_has_it(annotated, tmp_path):
    write(annotated, tmp_path / "d.cldf", protoforms={1: ("x", 0.5), 2: ("mata", 0.9)})
    dataset = pycldf.Dataset.from_metadata(tmp_path / "d.cldf/cldf-metadata.json")
    assert dataset.validate()
    assert [(row["Target_Form_ID"], row["Source_Form_ID"]) for row in dataset["BorrowingTable"]] == [("3", "1")]
    assert [(row["Cognateset_ID"], row["Doubt"]) for row in dataset["CognateTable"]][:3] == [
        ("1", False),
        ("1", True),
        ("1", False),
    ]
    sets = [(row["Description"], row["Proto_Form"], row["Proto_Form_Status"]) for row in dataset["CognatesetTable"]]
    assert sets[:2] == [("also five", "l i m a", "decided"), (None, "m a t a", "suggested")]
    assert dataset.sources["k"]["author"] == "A"
    found = read(tmp_path / "d.cldf")
    assert (dict(found.columns), "@book{k," in found.settings["bibliography"]) == (dict(annotated.columns), True)


def test_cldf_from_elsewhere(tmp_path):
    dataset = pycldf.Wordlist.in_dir(tmp_path)
    dataset.add_component("CognateTable")
    dataset.add_component("ExampleTable")
    dataset["FormTable", "Parameter_ID"].separator, dataset["FormTable", "Segments"].separator = ";", "+"
    forms = [
        {
            "ID": "a",
            "Language_ID": "A",
            "Parameter_ID": ["hand", "arm"],
            "Form": "ta, lima",
            "Segments": ["t a", "l i", "m a"],
        }
    ]
    slices = [
        {"ID": key, "Form_ID": "a", "Cognateset_ID": key, "Segment_Slice": [own]}
        for key, own in (("0", "1"), ("s", "2:3"))
    ]
    dataset.write(FormTable=forms, CognateTable=slices, ExampleTable=[])
    words = read(tmp_path)
    assert (words["CONCEPT"], words["TOKENS"][0], words["COGIDS"][0]) == (("hand", "arm"), "t a + l i m a", "1 2")
    assert "examples.csv" in words.problems[0].message


def test_beast_gets_plain_names_and_sites_of_zeros_and_its_tree_comes_back(saved, tmp_path):
    rows = [("K'iche'", "eye", "a", 1), ("Moré", "eye", "o", 2), ("Moré", "two", "u", 3), ("More", "two", "u", 3)]
    words = Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))
    write(words, tmp_path / "w.nex", beast=True)
    matrix = Nexus.from_file(tmp_path / "w.nex").characters.get_matrix()
    found = {name: "".join(state or "?" for state in row.values()) for name, row in matrix.items()}
    assert found == {"K_iche": "010??", "More_2": "00101", "More": "???01"}
    inner = "(1[&rate=1.0]:1,2:1)[&height_95%_HPD={0.1,2},posterior=0.87]:2"
    tree = read_tree(
        saved(f"#NEXUS\nbegin trees;\ntranslate 1 K_iche, 2 More_2, 3 More;\ntree t = ({inner},3:3);\nend;")
    )
    assert newick_text(tree) == "(('K_iche':1,'More_2':1)0.87:2,More:3);"
    assert list(match_names(tree.leaves, words.doculects).values()) == ["K'iche'", "Moré", "More"]
    assert (
        newick_text(parse_newick("((a=b,c)[&prob=9.5e-01,prob_stddev=0]:1[&length_mean=1],d);"))
        == "(('a=b',c)0.95:1,d);"
    )


def test_an_analysis_is_written_as_cldf_with_its_protoforms(annotated, tmp_path):
    urform.write(urform.analyse(annotated), tmp_path / "d.cldf")
    sets = pycldf.Dataset.from_metadata(tmp_path / "d.cldf/cldf-metadata.json")["CognatesetTable"]
    assert [(row["Proto_Form"][:3], row["Proto_Form_Status"]) for row in sets if row["Proto_Form"]] == [
        ("l i", "decided"),
        ("m a", "suggested"),
    ]
    assert set(read(tmp_path / "d.cldf")["DECIDED_PROTOFORM"]) == {"l i m a", ""}


def test_an_etymons_words_may_have_many_glosses(saved):
    rows = ["A|eye|mata|1", "B|face|maka|1", "C|point|mata|1", "A|five|lima|2", "B|hand|rima|2"]
    assert read(saved("\n".join(["Language|Gloss|Form|Set", *rows]))).cogids.tolist() == [1, 1, 1, 2, 2]
