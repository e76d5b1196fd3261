import copy
import io
import zipfile
from pathlib import Path

import pytest
from polynesian_sample import sample

from urform.formats.project_file import ProjectFile
from urform.formats.tables import read_records
from urform.formats.wordlists import read
from urform.workbench import update
from urform.workbench.open_project import OpenProject


def shown(opened):
    return copy.deepcopy((opened.words, opened.sets))


def misalign(tab):
    """Push Hawaiian ‘eye’ one column to the right, as no machine would."""
    members = [tab.opened.words[number] for number in tab.set_of("Hawaiian", "eye")["words"]]
    rows = [f"- {w['row']}" if w["language"] == "Hawaiian" else f"{w['row']} -" for w in members]
    tab.post("cognates/align", set=members[0]["cogid"], rows=rows, ignored=[4])


def test_decisions_outlast_an_update_and_undo_goes_back_past_it(tab):
    before, eye = shown(tab.opened), tab.word("Hawaiian", "eye")["cogid"]
    tab.post("cognates/move", words=[tab.word("Maori", "eye")["id"]])
    tab.post("cognates/move", words=[tab.word("Maori", "nose")["id"]], to=eye)
    tab.post("cognates/loan", words=[tab.word("Samoan", "eye")["id"]])
    misalign(tab)
    tab.post("cognates/proto", set=eye, form="*qaRa")
    tab.update()
    assert tab.word("Maori", "eye")["cogid"] not in (eye, 0)
    assert (tab.word("Maori", "nose")["cogid"], tab.word("Samoan", "eye")["cogid"]) == (eye, -eye)
    assert tab.word("Hawaiian", "eye")["row"].index("m") > tab.word("Tongan", "eye")["row"].index("m")
    assert tab.opened.sets[eye]["proto"]["tokens"] == "q a R a"
    for _ in range(5):
        tab.post("undo")
    assert tab.opened.sets[eye]["words"] == before[1][eye]["words"]
    assert tab.opened.sets[eye]["proto"] == before[1][eye]["proto"]
    assert tab.word("Hawaiian", "eye")["row"] == "m a k a"
    assert "nothing to undo" in tab.post("undo", 400)["error"]


def test_what_an_edit_shows_is_what_a_restart_and_other_commands_read(tab, project):
    misalign(tab)
    tab.post("cognates/move", words=[tab.word("Maori", "nose")["id"]], to=tab.word("Maori", "eye")["cogid"])
    tab.post("words/delete", id=tab.word("Tongan", "eye")["id"])
    again = OpenProject(ProjectFile(project))
    again.project.close()
    assert shown(again) == shown(tab.opened)
    rows = {row["ID"]: row["ALIGNMENT"].replace("( ", "").replace(" )", "") for row in read(project).table()}
    assert rows == {str(number): word["row"] for number, word in tab.opened.words.items()}


def test_an_update_keeps_set_numbers_and_reports_what_it_changed(tab):
    numbers = {number: word["cogid"] for number, word in tab.opened.words.items()}
    tab.update()
    assert {number: word["cogid"] for number, word in tab.opened.words.items()} == numbers
    assert tab.opened.results["changes"] == {"moved": [], "aligned": [], "protos": []}
    (new,) = tab.post("words/save", language="Tokelauan", concept="eye", form="mata")["edited"]
    assert tab.opened.state()["outdated"]
    tab.update()
    assert [new, 0, tab.word("Samoan", "eye")["cogid"]] in tab.opened.results["changes"]["moved"]
    assert not tab.opened.state()["outdated"]


def test_an_edit_made_during_an_update_stands(tab, monkeypatch):
    find = update.steps.with_cognates

    def interrupted(words):
        monkeypatch.undo()
        tab.post("cognates/move", words=[tab.word("Maori", "eye")["id"]])
        return find(words)

    monkeypatch.setattr(update.steps, "with_cognates", interrupted)
    tab.state.updater.update.run()
    assert tab.set_of("Maori", "eye")["words"] == [tab.word("Maori", "eye")["id"]]
    assert tab.opened.state()["outdated"]


def test_the_number_of_an_undone_set_stays_free_for_its_redo(tab, project):
    tab.post("cognates/move", words=[tab.word("Maori", "eye")["id"]])
    undone = tab.word("Maori", "eye")["cogid"]
    tab.post("undo")
    again = OpenProject(ProjectFile(project))
    again.project.close()
    assert again.new_set() > undone


def test_a_merged_set_brings_its_proto_form(tab):
    eye, nose = tab.word("Maori", "eye")["cogid"], tab.word("Maori", "nose")["cogid"]
    tab.post("cognates/proto", set=eye, form="maːta", note="a guess")
    assert tab.opened.sets[eye]["proto"]["decided"][1] == "a guess"
    answer = tab.post("cognates/move", words=tab.opened.sets[eye]["words"], to=nose)
    assert (answer["sets"][str(eye)], answer["sets"][str(nose)]["proto"]["tokens"]) == (None, "m aː t a")


def test_a_merged_set_keeps_its_alignment_and_names_a_form_that_gives_way(tab):
    eye, nose = tab.word("Maori", "eye")["cogid"], tab.word("Maori", "nose")["cogid"]
    misalign(tab)
    tab.post("cognates/proto", set=eye, form="mata")
    tab.post("cognates/proto", set=nose, form="isu")
    answer = tab.post("cognates/move", words=tab.opened.sets[eye]["words"], to=nose)
    assert answer["undo"]["label"].endswith("replace *mata")
    tab.update()
    assert tab.word("Hawaiian", "eye")["row"].index("m") > tab.word("Tongan", "eye")["row"].index("m")


def test_a_restart_shows_the_saved_alignments_and_fits_no_word_again(tab, project, monkeypatch):
    tab.post("cognates/move", words=[tab.word("Maori", "nose")["id"]], to=tab.word("Maori", "eye")["cogid"])
    monkeypatch.setattr("urform.analysis.kept_alignments.align", None)
    again = OpenProject(ProjectFile(project))
    again.project.close()
    assert shown(again) == shown(tab.opened)


def test_a_known_language_gives_the_proto_forms_and_follows_edits(tab):
    tab.opened.project.close()
    tab.state.start(sample(12, "polynesian_etyma.tsv"), known="Proto")
    tab.state.updater.wait()
    assert "Proto" not in tab.opened.results["languages"]
    tab.post("words/save", **tab.word("Proto", "eye") | {"tokens": "m a C a"})
    assert tab.set_of("Maori", "eye")["proto"]["row"] == ["m", "a", "C", "a"]


def test_a_stale_tab_is_refused(tab):
    old = tab.opened.project.revision
    tab.post("cognates/confirm", set=tab.word("Maori", "eye")["cogid"])
    before = shown(tab.opened)
    assert (
        "has changed" in tab.post("cognates/move", 409, words=[tab.word("Maori", "eye")["id"]], revision=old)["error"]
    )
    assert shown(tab.opened) == before


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("cognates/move", {"words": [10**6]}, "no word"),
        ("cognates/move", {"words": [1], "to": 10**6}, "no set"),
        ("cognates/move", {"words": "1"}, "words"),
        ("cognates/align", {"set": 1, "rows": ["x y"]}, "does not spell"),
        ("cognates/proto", {"set": 1, "form": "*"}, "no sounds"),
        ("words/save", {"language": "A", "concept": " ", "form": "a"}, "needs a language and a concept"),
        ("words/save", {"language": "A", "concept": "c", "form": "a" * 200}, "more than 100"),
        ("words/save", {"language": "A", "concept": "c", "form": "at", "tiers": ["form"], "marks": ["N C"]}, "named"),
        ("laws/save", {"language": "Maori", "text": "t >> k"}, "line 1"),
        ("note", {"edit": 10**30}, "edit"),
        ("tree/reroot", {"languages": ["Maori", "Tongan"]}, "cannot go there"),
        ("export", {"name": "../other.txt"}, "no export"),
    ],
)
def test_a_bad_edit_is_explained_and_changes_nothing(tab, path, body, cause):
    revision = tab.opened.project.revision
    assert cause in tab.post(path, 400, **body)["error"]
    assert tab.opened.project.saved_revision() == revision


def test_another_letter_case_makes_no_new_language_or_concept(tab):
    (word,) = tab.post("words/save", language="maori", concept="EYE", form="kanohi")["words"]
    assert (word["language"], word["concept"]) == ("Maori", "eye")


def test_a_tier_can_be_tabulated(tab):
    word = tab.word("Maori", "eye")
    tab.post("words/save", **word, tiers=["Syllable"], marks=["O N O N"])
    table = tab.post("pivot/counts", rows=["Maori"], columns=["Hawaiian"], where=["Maori:SYLLABLE=O"])
    assert ([row for row, _ in table["rows"]], table["columns"]) == ([["m"], ["t"]], [["m"], ["k"]])


def test_a_decided_form_of_another_length_enters_the_pivot_at_once(tab):
    tab.post("cognates/proto", set=tab.word("Maori", "eye")["cogid"], form="matas")
    (site,) = tab.post("pivot/words", rows=["Proto"], columns=["Hawaiian"], where=["Proto:position=final"], row=["s"])[
        "sites"
    ]
    assert site["rows"] == {"Proto": list("matas"), "Hawaiian": list("maka-")}


def test_importing_adds_words_and_keeps_decisions(tab):
    maori, eye = tab.word("Maori", "eye"), tab.word("Maori", "eye")["cogid"]
    tab.post("words/save", **maori | {"form": "kanohi", "tokens": ""})
    lines = [
        "ID,DOCULECT,CONCEPT,FORM,COGID",
        "1,Maori,eye,mata,7",
        "2,Rapanui,eye,mata,7",
        f"3,Rapanui,sun,raʔa,{eye}",
    ]
    preview = tab.upload("preview", "more.csv", "\n".join(lines))
    assert tab.post("import/match", preview=preview["key"])["repeated"] == 1
    count, old_sets = len(tab.opened.words), set(tab.opened.sets)
    tab.post("import", preview=preview["key"])
    tab.update()
    assert (len(tab.opened.words), tab.opened.words[maori["id"]]["form"]) == (count + 2, "kanohi")
    assert tab.word("Rapanui", "eye")["cogid"] == tab.word("Maori", "eye")["cogid"] == eye
    assert tab.word("Rapanui", "sun")["cogid"] not in old_sets


def test_a_preview_can_be_read_another_way(tab):
    tab.upload("profile", "spelling.tsv", "Grapheme\tIPA\nng\tŋ\na\ta\n")
    query = {"name": "list.csv", "profile": 1, "skip": "B", "layout": "concepts"}
    preview = tab.client.post("/api/preview", query_string=query, data="Gloss,A,B\nmouth,nga,ma\n").json
    assert preview["rows"] == [["mouth", [[["nga", "ŋ a"]]]]]


def test_a_bad_file_is_named_as_the_user_knows_it(tab):
    assert tab.upload("preview", "C:\\notes\\empty.csv", "", 400)["error"].startswith("empty.csv: ")
    preview = tab.upload("preview", "list.csv", "My survey,,\nGloss,A,B\nmouth,nga,ma\neye,mata,maka\n")
    assert any(detail.startswith("Row 1 (“My survey”)") for detail in preview["details"])


def test_saved_laws_show_at_once_and_outlast_an_update(tab):
    trial = tab.post("laws/try", language="Hawaiian", text="m > b")
    assert [tab.word("Hawaiian", "eye")["id"], "mata", "bata"] in trial["broken"]
    tab.post("laws/save", language="Hawaiian", base="== Hawaiian\n", text="q > x")
    assert tab.post("laws/try", language="Hawaiian")["text"].endswith("== Hawaiian\nq > x\n")
    tab.update()
    assert {"q > x", "t > k"} <= set(tab.post("laws/try", language="Hawaiian")["text"].split("\n"))


@pytest.mark.parametrize("heading", ["", "== Maori\n"])
def test_a_comment_after_the_last_law_is_kept(tab, heading):
    tab.post("laws/save", language="Maori", text=f"{heading}s > h\n; check this")
    tab.update()
    assert "; check this" in tab.post("laws/try", language="Maori")["text"]


def test_a_class_outlasts_the_laws_typed_for_another_language(tab):
    tab.post("laws/save", language="Maori", text="S = {f, s}\nS > h")
    tab.post("laws/save", language="Samoan", text="K = {k, g}\nK > ʔ")
    tab.update()
    assert {"S = {f, s}", "S > h"} <= set(tab.post("laws/try", language="Maori")["text"].split("\n"))
    assert [name for name, _ in tab.post("laws/try", language="Samoan")["decided"]] == ["Samoan"]


def test_a_loaded_tree_is_used_and_can_be_rerooted(tab):
    assert "names" in tab.upload("tree/load", "other.nwk", "(A,B);", 400)["error"]
    tab.upload("tree/load", "mine.nwk", "((Tongan,Niuean),(Samoan,Tuvaluan,(Hawaiian,(Maori,Tahitian,Rarotongan))));")
    tab.post("tree/reroot", languages=["Maori"])
    tab.update()
    nodes = tab.opened.results["tree"]
    assert [node["name"] for node in nodes if node["leaf"] and node["parent"] == len(nodes) - 1] == ["Maori"]


def test_exports_and_runs_hold_decisions_made_since_the_update(tab, project, urform):
    tab.post("cognates/proto", set=tab.word("Maori", "eye")["cogid"], form="maCa")
    with zipfile.ZipFile(io.BytesIO(tab.post("export", name="results.zip"))) as archive:
        exported = archive.read("protoforms.tsv")
    urform("run", project, "-o", "out")
    assert Path("out/protoforms.tsv").read_bytes() == exported
    assert {row["CONCEPT"]: row["TOKENS"] for row in read_records("out/protoforms.tsv", [])}["eye"] == "m a C a"


@pytest.mark.parametrize("name", ["words.xlsx", "words.csv", "words.tsv"])
def test_exported_words_read_back(tab, tmp_path, name):
    (tmp_path / name).write_bytes(tab.post("export", name=name))
    assert read(tmp_path / name).cogids.tolist() == [word["cogid"] for _, word in sorted(tab.opened.words.items())]


def test_a_typed_form_is_cut_in_its_languages_spelling(tab):
    tab.post("words/save", language="Rapa", concept="sky", form="rangi", tokens="r a ŋ i")
    assert tab.post("segments", language="Rapa", form="ngaro")["tokens"] == "ŋ a r o"
    assert tab.post("segments", language="Maori", form="ngaro")["tokens"] == "n g a r o"
