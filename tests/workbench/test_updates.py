import shutil

import pytest
from workbench.conftest import Tab

from urform.analysis import steps
from urform.analysis.results import Analysis
from urform.workbench import provisional
from urform.workbench.server import PROJECT_HEADER
from urform.workbench.state import ServerState


def test_an_update_starts_by_itself_and_takes_in_every_edit(project):
    state = ServerState(project.parent)
    state.open(project)
    tab = Tab(state)
    for language in ("Rapa", "Anuta"):
        tab.post("words/save", language=language, concept="eye", form="mata")
    state.updater.wait()
    assert tab.word("Anuta", "eye")["cogid"] == tab.word("Maori", "eye")["cogid"]
    assert not tab.opened.outdated
    tab.opened.close()


def test_only_the_steps_that_an_edit_touches_run_again(tab, monkeypatch):
    eye = tab.word("Maori", "eye")["cogid"]
    tab.post("cognates/confirm", set=eye)
    tab.update()
    for step in ("judge_words", "aligned_and_cut", "with_root"):
        monkeypatch.setattr(steps, step, None)
    tab.post("cognates/proto", set=eye, form="maCa")
    tab.update()
    assert tab.opened.results["laws"]["derivations"][tab.word("Maori", "eye")["id"]]["etymon"] == "maCa"
    monkeypatch.setattr(Analysis, "of", None)
    tab.post("notes/set", set=eye, text="after Biggs")
    tab.update()
    assert not tab.opened.outdated


def test_a_large_project_shows_the_edited_sets_forms_before_its_update(tab, monkeypatch):
    monkeypatch.setattr(provisional, "MOST_WORDS", 40)
    words = [tab.word(name, "eye")["id"] for name in ("Tongan", "Samoan", "Hawaiian")]
    tab.post("cognates/move", words=words)
    assert "proto" not in tab.set_of("Tongan", "eye")
    provisional.suggest_provisional_forms(tab.opened)
    shown = [tab.set_of(name, "eye")["proto"] for name in ("Tongan", "Maori")]
    assert [(own["tokens"], own["provisional"]) for own in shown] == [("m a t a", True)] * 2
    tab.update()
    assert "provisional" not in tab.set_of("Tongan", "eye")["proto"]


def test_an_unseen_update_stops_only_edits_of_the_sets_that_it_changed(tab):
    tab.post("words/save", language="Rapa", concept="eye", form="mata")
    seen = tab.opened.project.revision
    tab.update()
    refusal = tab.post("cognates/confirm", 409, set=tab.word("Maori", "eye")["cogid"], revision=seen)
    assert "update has just changed" in refusal["error"]
    answer = tab.post("cognates/confirm", set=tab.word("Maori", "three")["cogid"], revision=seen)
    assert tab.word("Rapa", "eye") in answer["words"] and "results" in answer


def test_laws_found_while_the_user_typed_are_not_taken_for_deleted(tab):
    base = "== Hawaiian\nq > x\n"
    tab.post("laws/save", language="Hawaiian", base=base, text=base + "z > s")
    assert tab.opened.project.decided("setting", "rejected_laws") is None


@pytest.mark.parametrize("in_place", [False, True])
def test_a_file_replaced_by_a_sync_client_is_named_as_such(tab, project, in_place):
    older, eye = shutil.copy(project, project.with_name("older")), tab.word("Maori", "eye")["cogid"]
    tab.post("cognates/proto", set=eye, form="maCa")
    tab.client.environ_base["HTTP_" + PROJECT_HEADER.upper().replace("-", "_")] = tab.opened.key
    shutil.copyfile(older, project) if in_place else older.replace(project)
    assert "sync client, replaced" in tab.post("cognates/confirm", 409, set=eye)["error"]
    assert tab.client.get("/api/state").json["undo"] is None


def test_a_file_that_was_moved_away_is_named_as_such(tab, project):
    project.rename(project.with_name("elsewhere"))
    assert "moved or deleted" in tab.post("cognates/confirm", 400, set=tab.word("Maori", "eye")["cogid"])["error"]
