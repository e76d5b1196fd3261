import shutil
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect
from polynesian_sample import sample
from workbench.test_browser import served

from urform import analyse, write
from urform.analysis.comparative_dictionary import compile_dictionary
from urform.core.wordlist import Wordlist
from urform.formats.dictionary_project import entry_keys, with_verdicts
from urform.formats.project_file import ProjectFile
from urform.formats.tables import read_records

MARKUP = "<img src=x onerror=nope()> \\input{x}"


def sets_in(path):
    return {(row["DOCULECT"], row["FORM"]): row for row in read_records(path, ["FORM"])}


def edit(path, old, new):
    Path(path).write_text(Path(path).read_text("utf-8").replace(old, new), "utf-8")


def test_the_dictionary_its_indexes_and_its_lift(urform, examples, tmp_path, page):
    edit("maori.tsv", "three", f"three; {MARKUP}")
    urform("dictionary", *examples, "--lift", "-o", "out")
    rows = sets_in("out/sets.tsv")
    assert rows["maori", "toru"]["COGID"] == rows["hawaiian", "kolu"]["COGID"]
    numbers = [int(row["COGID"]) for row in read_records("out/sets.tsv", ["FORM"]) if row["SCORE"]]
    assert numbers == sorted(numbers)
    assert rows["maori", "inu"]["PROTOFORM"] == "*inu"
    assert "<text>*inu</text>" in Path("out/lift/tongan.lift").read_text("utf-8")
    latex = Path("out/dictionary.tex").read_text("utf-8")
    assert r"\reflex{maori}{\textit{inu} \aside{v}}" in latex
    assert r"\input" not in latex
    assert any(paragraph.text == "maori \tinu v" for paragraph in docx.Document("out/dictionary.docx").paragraphs)

    page.goto((tmp_path / "out" / "dictionary.html").as_uri())
    expect(page.locator("article").first).to_have_id("set-1")
    page.fill("input", "kolu")
    expect(page.locator("article:visible")).to_have_count(1)
    expect(page.locator("article:visible")).to_contain_text(MARKUP)
    expect(page.locator("article mark")).to_have_text(["kolu"])
    expect(page.locator("output")).to_have_text("1 set found")
    for label in ("maori", "confirmed"):
        page.fill("input", label)
        expect(page.locator("output")).to_have_text("0 sets found")
    page.fill("input", "to drink")
    page.locator("#meanings + .listing .indexed:visible a").click()
    expect(page.locator("article:target .headline")).to_contain_text("*inu ‘to drink’")


@pytest.mark.skipif(not (shutil.which("xelatex") and shutil.which("pdftotext")), reason="needs XeLaTeX and Poppler")
def test_users_text_is_typeset_as_typed(urform, examples):
    typed = r"50% #1 & $x_y {a} \input{x} [b] a--b ma'a x/y"
    edit("maori.tsv", "three", f"three; {typed}")
    urform("dictionary", *examples, "-o", "out")
    subprocess.run(["xelatex", "-halt-on-error", "dictionary.tex"], cwd="out", check=True, capture_output=True)
    printed = subprocess.run(["pdftotext", "-raw", "out/dictionary.pdf", "-"], check=True, capture_output=True).stdout
    assert "".join(f"num ‘three; {typed}’".split()) in "".join(printed.decode().split())


def test_the_dictionary_of_a_study_has_its_proto_forms_decided_or_not(urform):
    words = analyse(sample(40)).words
    typed = ["m a t a q" * (concept == "eye") for concept in words["CONCEPT"]]
    write(words.with_columns(DECIDED_PROTOFORM=typed), "study.tsv")
    urform("run", "study.tsv", "-o", "run")
    urform("dictionary", "study.tsv", "-o", "out")
    found = {row["COGID"]: row["PROTOFORM"] for row in read_records("out/sets.tsv", ["FORM"]) if row["PROTOFORM"]}
    assert found == {row["COGID"]: row["FORM"] for row in read_records("run/protoforms.tsv", ["FORM"])}
    assert "*mataq" in found.values()
    assert "0 of them confirmed" not in Path("out/dictionary.html").read_text("utf-8")


@pytest.mark.parametrize("others", [0, 3])
def test_a_set_of_the_users_within_one_language_is_an_article(others):
    rows = [("A", "to sit", "n o f o", 1), ("A", "seat", "n o f o a", 1), ("B", "rain", "u h a", 2)]
    rows += [(name, f"fish of {name}", "i k a", 3) for name in "ABC"[:others]]
    articles = compile_dictionary(Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))).articles
    assert [(own.form, own.gloss) for own in articles[-1].reflexes] == [("nofo", "to sit"), ("nofoa", "seat")]


def test_a_practical_spelling_gets_a_draft_profile_that_is_never_replaced(urform, examples):
    assert "--profile" in urform("dictionary", *examples, "-o", "out").err
    edit("out/profiles/maori.tsv", "wh\tʍ", "wh\tf")
    urform("dictionary", *examples, "-o", "out")
    urform("dictionary", *examples, "--profile", "out/profiles", "-o", "out")
    assert sets_in("out/sets.tsv")["maori", "whitu"]["TOKENS"] == "f i t u"
    assert "urform dictionary" in urform("profile", "tongan.sfm", "-o", "draft.tsv", fails=True).err


def test_a_homonyms_verdict_follows_a_gloss_that_was_added_to(tmp_path):
    def homonyms(*glosses):
        return Wordlist.from_rows(
            [("A", "raː", g, g, "r aː") for g in glosses], ("DOCULECT", "FORM", "GLOSS", "CONCEPT", "TOKENS")
        )

    with closing(ProjectFile.create(tmp_path / "d.urform")) as project, project.transaction(0):
        project.record("Confirm", {("entry", entry_keys(homonyms("sun"))[0]): "1.1"})
    assert with_verdicts(homonyms("sail", "day; sun"), tmp_path / "d.urform").cogids.tolist() == [0, 1]
    assert with_verdicts(homonyms("sun hat", "day; sun"), tmp_path / "d.urform").cogids.tolist() == [0, 0]


def test_a_second_run_reuses_comparisons_unless_they_are_damaged(urform, examples):
    urform("dictionary", *examples, "-o", "out")
    first = Path("out/sets.tsv").read_bytes()
    assert "6 of 6 pairs" in urform("dictionary", *examples, "-o", "out").err
    Path("out/comparisons.npz").write_bytes(b"PK\x03\x04 broken")
    assert "had not changed" not in urform("dictionary", *examples, "-o", "out").err
    assert Path("out/sets.tsv").read_bytes() == first


def test_a_dictionary_whose_glosses_were_not_read_is_pointed_out(urform, examples):
    edit("tongan.sfm", "\\de", "\\def")
    edit("tongan.sfm", "\\ge", "\\gloss")
    said = urform("dictionary", *examples, "-o", "out").err
    assert "Most entries of tongan have no gloss" in said
    assert "Toolbox marker" in said


def test_bad_calls_are_explained_and_write_nothing(urform, examples):
    assert "1 language" in urform("dictionary", "maori.tsv", "-o", "out", fails=True).err
    assert "second dictionary" in urform("dictionary", "maori.tsv", "maori.tsv", "-o", "out", fails=True).err
    assert "no threshold" in urform("dictionary", *examples, "--threshold", "30", "-o", "out", fails=True).err
    assert not Path("out").exists()


def test_a_word_lists_project_of_the_same_name_is_left_alone(urform, examples):
    with closing(ProjectFile.create("dictionary.urform")) as project, project.transaction(0):
        project.record("Import", {("word", "1"): {"TOKENS": "a"}})
    before = Path("dictionary.urform").read_bytes()
    assert "project of a word list" in urform("dictionary", *examples, "-o", ".", fails=True).err
    assert Path("dictionary.urform").read_bytes() == before


def test_verdicts_from_the_workbench_outlast_a_changed_dictionary(urform, examples, tmp_path, page):
    urform("dictionary", *examples, "-o", "out")
    with served(page, tmp_path, tmp_path / "out" / "dictionary.urform"):
        page.fill("input.search", "three")
        expect(page.locator(".candidate")).to_have_count(1)
        page.get_by_label("hawaiian kolu: not cognate").check()
        page.get_by_label("Note", exact=True).fill("k is suspect")
        page.get_by_role("button", name="Confirm", exact=True).click()
        expect(page.locator(".candidate")).to_have_count(0)
        page.locator("header").get_by_role("button", name="Undo").click()
        expect(page.locator(".candidate")).to_have_count(1)
        page.get_by_role("button", name="Redo").click()
        expect(page.locator(".candidate")).to_have_count(0)
        page.fill("input.search", "drink")
        page.get_by_role("button", name="None is cognate").click()
        expect(page.locator(".heading")).to_contain_text("2 of")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the confirmed dictionary").click()
        assert r"\remark{k is suspect}" in zipfile.ZipFile(download.value.path()).read("dictionary.tex").decode()

    edit("maori.tsv", "three", "the number 3")
    urform("dictionary", *examples, "--confirmed", "-o", "out")
    rows = sets_in("out/sets.tsv")
    assert rows["maori", "toru"]["COGID"] == rows["tongan", "tolu"]["COGID"] != rows["hawaiian", "kolu"]["COGID"]
    assert rows["maori", "toru"]["VERDICT_NOTE"] == "k is suspect"
    assert rows["maori", "inu"]["COGID"] != rows["tongan", "inu"]["COGID"]
    assert Path("out/dictionary.html").read_text("utf-8").count("<article") == 1


def test_cognates_across_concepts(urform):
    urform("example", "-o", ".")
    with Path("polynesian.tsv").open("a", encoding="utf-8") as file:
        file.write("Maori\tbreeze\tmataŋi\n")
    urform("cognates", "polynesian.tsv", "--across-concepts", "-o", "out.tsv")
    rows = list(read_records("out.tsv", ["FORM"]))
    assert "wind" in {row["CONCEPT"] for row in rows if row["COGID"] == rows[-1]["COGID"]}
