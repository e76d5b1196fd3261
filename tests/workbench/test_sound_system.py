import pytest
from playwright.sync_api import expect
from workbench.test_browser import concept, go, press, saving, served

from urform.analysis.results import Analysis

LIQUID = {"proto": "*R", "reflexes": {"maori": "r", "Samoan": "l"}}


def forms(tab):
    return {cogid: found["proto"]["tokens"] for cogid, found in tab.opened.sets.items() if "proto" in found}


def test_a_decision_does_just_what_its_trial_showed(tab, monkeypatch):
    before, revision = forms(tab), tab.opened.project.revision
    trial = tab.post("sounds/try", decision={"correspondences": [LIQUID]})
    assert (tab.opened.project.revision, trial["label"]) == (revision, "Maori r : Samoan l is *R")
    assert [tab.word("Maori", "three")["cogid"], "t o R u"] in [[cogid, now] for cogid, _, now in trial["protos"]]
    assert any("R" in text for _, text in trial["gained"])
    monkeypatch.setattr(Analysis, "of", None)  # the trial's analysis serves
    tab.post("sounds/save", decision={"correspondences": [LIQUID]})
    tab.update()
    assert forms(tab) == before | {cogid: now for cogid, _, now in trial["protos"]}
    (saved,) = tab.opened.project.decided("setting", "sounds")["correspondences"]
    tab.post("sounds/save", decision={"correspondences": [saved]}, withdraw=True)
    tab.update()
    assert (forms(tab), tab.opened.project.decided("setting", "sounds")) == (before, None)


@pytest.mark.parametrize(
    ("decision", "cause"),
    [({"names": {"t": "t s"}}, "one segment"), ({"old": ["Latin"]}, "no language"), ({"correspondences": [1]}, "read")],
)
def test_a_bad_decision_is_explained(tab, decision, cause):
    assert cause in tab.post("sounds/try", 400, decision=decision)["error"]


def test_a_phoneme_is_renamed_and_annotated_in_the_page(page, project):
    with served(page, project.parent, project) as state:
        go(page, "Sound system")
        expect(page.locator(".system thead").first).to_contain_text("Maori")
        press(page.locator(".system"), "*t")
        page.get_by_label("Another name for *t").fill("T")
        press(page, "Rename or merge")
        expect(page.get_by_role("dialog")).to_contain_text("aTa")
        press(page, "Cancel")
        expect(page.get_by_label("Another name for *t")).to_have_value("T")
        assert state.opened.project.decided("setting", "sounds") is None
        press(page, "Rename or merge")
        with saving(page, "sounds/save"):
            press(page, "Save this decision")
        press(page.locator(".system"), "*T")
        page.get_by_label("Source", exact=True).fill("Biggs1965")
        with saving(page):
            press(page, "Save notes")
        expect(concept(page, "eye").locator(".proto")).to_contain_text("aTa")
        assert state.opened.project.decided("setting", "notes") == {"phoneme": {"T": {"source": "Biggs1965"}}}
