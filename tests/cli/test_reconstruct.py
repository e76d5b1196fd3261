from pathlib import Path

import pytest
from reconstruct.papuan import papuan, with_known

from urform.formats.tables import read_records
from urform.formats.wordlists import write


@pytest.fixture
def files(urform):
    write(with_known(papuan(), {1: "Rama"}).without_columns("ALIGNMENT"), "words.tsv")
    Path("tree.nwk").write_text("((Aroma,Hula),Sinaugoro);", encoding="utf-8")
    return ["words.tsv", "--tree", "tree.nwk", "--known", "Proto", "-o", "forms.tsv"]


def rows(path):
    return list(read_records(path, ["COGID"]))


def test_every_output_of_reconstruct(urform, files):
    outcome = urform("reconstruct", *files, "--sounds", "sounds.csv", "--nodes", "nodes.tsv", "--chart", "chart.svg")
    first, *rest = rows("forms.tsv")
    assert (first["FORM"], first["CONFIDENCE"], first["KNOWN"]) == ("*Rama", "1", "yes")
    assert all(0 < float(row["CONFIDENCE"]) < 1 for row in rest)
    asked = next(row for row in rest if row["ASK"] == "1")
    assert f"teach it most: {asked['COGID']} ‘{asked['CONCEPT']}’" in outcome.err
    assert {row["NODE"] for row in rows("nodes.tsv")} == {"Proto", "Aroma–Hula"}
    assert any(row["REFLEXES"] == "m×3" and row["SOUND"] == "m" for row in rows("sounds.csv"))
    assert "<!-- bilabial -->" in Path("chart.svg").read_text(encoding="utf-8")


def test_cma_takes_the_users_matrix_weights_and_classes(urform, files):
    Path("words.tsv").write_text(
        "DOCULECT,CONCEPT,TOKENS,COGID\nAroma,a,k,1\nHula,a,k,1\nSinaugoro,a,g,1\n", encoding="utf-8"
    )
    Path("matrix.csv").write_text(",k,g\nk,0.123,0.107\ng,0.108,0.123\n", encoding="utf-8")
    Path("classes.tsv").write_text("CLASS\tSOUNDS\nK\tk g\n", encoding="utf-8")
    options = ["--method", "cma", "--naturality", "matrix.csv", "--context-classes", "classes.tsv", "--weights"]
    urform(
        "reconstruct", *files[:3], *files[5:], *options, "naturality=0.6,majority=0.4,biuniqueness=0,no-empty-node=0"
    )
    assert [(row["TOKENS"], row["CONFIDENCE"]) for row in rows("forms.tsv")] == [("g", "0.128")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--runs", "3"], "Add --method cma"),
        (["--method", "cma", "--weights", "beauty=1"], "not a criterion"),
        (["--method", "majority", "--naturality", "tree.nwk"], "takes no matrix"),
        (["--sounds", "forms.tsv"], "same name"),
        (["--nodes", "words.tsv"], "overwrite"),
    ],
)
def test_bad_options_are_named_and_nothing_is_written(urform, files, options, cause):
    assert cause in urform("reconstruct", *files, *options, fails=True).err
    assert not Path("forms.tsv").exists()


def test_predict_fills_in_the_queries_and_keeps_their_columns(urform, files):
    queries = "Language;Form;CogID;Note\nAroma;lama;7;x\nHula;?;7;ask\n\nSinaugoro;lama;7;\n"
    Path("queries.csv").write_text(queries, encoding="utf-8")
    urform("predict", "words.tsv", "--queries", "queries.csv", "-o", "out.tsv")
    assert [(row["FORM"], row["TOKENS"], row["Note"]) for row in rows("out.tsv")][1] == ("lama", "l a m a", "ask")


def test_a_doubtful_word_stays_beside_the_predicted_one(urform, files):
    Path("queries.csv").write_text("DOCULECT,FORM,TOKENS,COGID\nAroma,lama,,7\nHula,rama,?,7\n", encoding="utf-8")
    urform("predict", "words.tsv", "--queries", "queries.csv", "-o", "out.tsv")
    assert [(row["FORM"], row["TOKENS"]) for row in rows("out.tsv")] == [("lama", "l a m a"), ("rama", "l a m a")]


def test_known_forms_that_cannot_be_used_are_named(urform, files):
    with Path("words.tsv").open("a", encoding="utf-8") as words:
        words.write("901\tProto\tconcept 1\td a m a\t1\n902\tProto\tfish\ti k a\t500\n")
    said = " ".join(urform("reconstruct", *files).err.split())
    assert "1 known form as not the first of its set: *dama." in said
    assert "1 known form as in no cognate set of the daughters: *ika." in said
