from pathlib import Path

import pytest
from polynesian_sample import sample

from urform.formats.tables import read_records
from urform.formats.wordlists import read, write
from urform.report.results import RESULT_FILES

HEADER = "ID\tDOCULECT\tCONCEPT\tFORM\n"


@pytest.fixture
def words(urform):
    write(sample(), "words.tsv")
    return "words.tsv"


def rows(path):
    return list(read_records(path, []))


def test_a_run_writes_its_six_files_and_the_same_again(urform, words):
    urform("run", words, "-o", "out")
    urform("run", words, "-o", "again", "--threads", "1")
    assert sorted(path.name for path in Path("out").glob("[!.]*")) == sorted(RESULT_FILES)
    assert all(Path("out", name).read_bytes() == Path("again", name).read_bytes() for name in RESULT_FILES)
    assert {row["CONCEPT"]: row["TOKENS"] for row in rows("out/protoforms.tsv")}["eye"] == "m a t a"
    assert ("t", "t", "k") in [(r["PROTO"], r["Maori"], r["Hawaiian"]) for r in rows("out/correspondences.tsv")]
    assert "t > k" in Path("out/laws.txt").read_text(encoding="utf-8")


def test_what_is_given_is_kept_and_a_tree_is_fitted(urform):
    etyma = sample(name="polynesian_etyma.tsv")
    write(etyma, "etyma.tsv")
    Path("tree.nwk").write_text("((Tongan,Niuean),(Samoan,Rapanui,(Maori,Hawaiian,Tahitian)));", encoding="utf-8")
    Path("mine.txt").write_text("== Maori\nq > x", encoding="utf-8")
    told = urform("run", "etyma.tsv", "-o", "out", "--known", "Proto", "--tree", "tree.nwk", "--laws", "mine.txt").err
    assert "attached by the data" in told and "pruned: Rapanui." in told
    assert read("out/wordlist.tsv")["COGID"] == etyma["COGID"]
    known = etyma.take(etyma.rows_of("Proto"))
    assert {(r["COGID"], r["TOKENS"]) for r in rows("out/protoforms.tsv")} >= set(
        zip(known["COGID"], known["TOKENS"], strict=True)
    )
    assert "q > x" in Path("out/laws.txt").read_text(encoding="utf-8")


def test_known_forms_are_named_in_any_case_and_added_material_is_marked_beside_them(urform):
    forms = {"Proto": "mata", "A": "mata", "B": "mata", "C": "matasi"}
    lines = [f"{name}\teye\t{form}\t1\n" for name, form in forms.items()]
    Path("few.tsv").write_text("DOCULECT\tCONCEPT\tFORM\tCOGID\n" + "".join(lines), encoding="utf-8")
    urform("run", "few.tsv", "--known", "proto", "-o", "out")
    assert read("out/wordlist.tsv")["ADDED"] == ("", "", "", "5 6")
    assert "Proto is taken for a daughter" in urform("run", "few.tsv", "-o", "out").err


def test_a_list_with_no_cognates_still_runs(urform):
    Path("two.tsv").write_text("DOCULECT\tCONCEPT\tFORM\nA\teye\tmata\nB\tear\tzigrun\n", encoding="utf-8")
    assert "0 proto-forms" in urform("run", "two.tsv", "-o", "out").err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (HEADER + "1\tA\teye\tmata\n", "1 language"),
        (HEADER + "1\tA\teye\tmata\n1\tB\teye\tmaka\n", "id"),
    ],
)
def test_bad_input_is_explained_and_nothing_written(urform, text, cause):
    Path("bad.tsv").write_text(text, encoding="utf-8")
    assert cause in urform("run", "bad.tsv", "-o", "out", fails=True).err
    assert [path.name for path in Path().iterdir()] == ["bad.tsv"]


def test_an_input_is_never_overwritten(urform, words):
    before = Path(words).rename("wordlist.tsv").read_bytes()
    assert "overwrite" in urform("run", "wordlist.tsv", "-o", ".", fails=True).err
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_the_command_line_tabulates_a_proto_language(urform, words):
    urform("correspondences", words, "--rows", "Proto", "--columns", "Hawaiian", "--where", "Proto=m", "-o", "m.tsv")
    (row,) = rows("m.tsv")
    assert row["Proto"] == "m" and int(row["Hawaiian m"]) >= 2


def test_the_command_line_checks_a_published_table(urform, words):
    Path("book.csv").write_text("Table 3,,\nmaori,Hawaiian,Note\nr,l,p. 12\nŋ,g,\n", encoding="utf-8")
    urform("correspondences", words, "--published", "book.csv", "-o", "checked.tsv")
    verdicts = {(row["Maori"], row["REFLEX"]): row["VERDICT"] for row in rows("checked.tsv")}
    assert (verdicts["r", "l"], verdicts["ŋ", "g"]) == ("confirmed", "not found")
