"""What the page saves is what was decided: no more, no less."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from workbench.test_browser import (
    concept,
    drawn,
    edit_elsewhere,
    go,
    press,
    saving,
    served,
    sounds,
    updated,
    visit,
    word,
)

from urform.core.wordlist import Wordlist
from urform.formats.dictionary_project import candidates_of, save_candidates
from urform.laws import parse_laws


@pytest.fixture
def opened(page, project):
    with served(page, project.parent, project) as state:
        yield state.opened


def labels(opened):
    with opened.lock:
        return [edit.label for edit in opened.project.history()][:-1]


def laws_of(page, language):
    visit(page, f"/laws?language={language}")
    return page.get_by_label(f"Laws of {language}")


def write_laws(page, language, text):
    laws_of(page, language).fill(text)
    with saving(page, "laws/save"):
        press(page, "Save as my laws")


def decided_laws(opened):
    return [
        (s.name, [law.text for law in s.laws])
        for s in parse_laws(opened.project.decided("setting", "laws", "")).sections
    ]


def test_saving_one_languages_laws_leaves_anothers_and_a_deleted_law_stays_rejected(page, opened):
    text = laws_of(page, "Hawaiian").input_value()
    law = parse_laws(text).sections[-1].laws[0].text
    write_laws(page, "Hawaiian", text.replace(f"\n{law}\n", "\n"))
    hawaiian = dict(decided_laws(opened))["Hawaiian"]
    write_laws(page, "Samoan", "k > ʔ\nq > x")
    assert dict(decided_laws(opened)) == {"Hawaiian": hawaiian, "Samoan": ["k > ʔ", "q > x"]}
    assert ["Hawaiian", law] in opened.project.decided("setting", "rejected_laws")
    laws_of(page, "Hawaiian")
    expect(page.locator(".rejected")).to_have_text([law])
    assert f"\n{law}\n" not in laws_of(page, "Hawaiian").input_value()


def test_withdrawing_a_languages_laws_leaves_a_shared_section(page, opened):
    write_laws(page, "Maori", "== East: Maori, Hawaiian\nq > x\n== Maori\nz > s")
    write_laws(page, "Hawaiian", laws_of(page, "Hawaiian").input_value() + "z > h")
    with saving(page):
        press(page, "Withdraw my laws")
    assert {"East", "Maori"} <= dict(decided_laws(opened)).keys() - {"Hawaiian"}
    assert "Hawaiian" not in dict(decided_laws(opened))


def test_sections_are_saved_in_their_new_order_and_the_sidebar_follows(page, opened):
    shared, own = "== East: Maori, Rarotongan\nm > b\n", "== Rarotongan\nb > p\n"
    write_laws(page, "Rarotongan", shared + own)
    text = laws_of(page, "Rarotongan").input_value()
    sections = re.split(r"(?m)^(?===)", text)[1:]
    laws_of(page, "Rarotongan").fill("".join(sorted(sections, key=lambda s: not s.startswith("== Rarotongan"))))
    with saving(page, "laws/save"):
        press(page, "Save as my laws")
    names = [name for name, _ in decided_laws(opened)]
    assert names.index("Rarotongan") < names.index("East")
    expect(laws_of(page, "Rarotongan")).to_have_value(re.compile(r"b > p.*== East", re.DOTALL))
    share = re.search(r"\((\d+%)\)", page.locator(".heading p").inner_text())[1]
    expect(page.locator(".sidebar [aria-current] small")).to_have_text(share)


@pytest.mark.parametrize("delay", [0, 150])
def test_a_double_click_decides_once(page, opened, delay):
    card = concept(page, "eye")
    card.get_by_label("Proto-form").fill("maC")
    with saving(page):
        card.get_by_role("button", name="Confirm set").dblclick(delay=delay)
    go(page, "Review")
    page.wait_for_timeout(600)  # the time to read what the update brought
    with saving(page):
        page.locator(".doubts .answers button").first.dblclick(delay=delay)
    assert len(labels(opened)) == 2
    expect(concept(page, "eye").get_by_label("Proto-form")).to_have_value("maC")


def test_enter_twice_adds_one_word_and_a_field_is_read_as_a_cell_is(page, opened):
    visit(page, "/words?new=1&language=Maori&concept=cabbage")
    page.get_by_label("Form", exact=True).fill("kobi; phulkobi (archaic)")
    expect(page.locator(".stacked .warning")).to_contain_text("1 synonym")
    with saving(page, "words/save"):
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
    assert len(labels(opened)) == 1
    added = [(w["form"], w["tokens"]) for w in opened.words.values() if w["concept"] == "cabbage"]
    assert added == [("kobi", "k o b i"), ("phulkobi", "p h u l k o b i")]

    card = concept(page, "eye")
    card.get_by_label("Proto-form").fill("*və, *bə")
    press(card, "Set form")
    expect(card.locator(".proto.decided")).to_have_text("*və")
    expect(card.locator(".said")).to_contain_text("*və, *bə")


def test_typing_goes_on_undisturbed_through_saves_and_updates(page, project):
    with served(page, project.parent, project) as state:
        card = concept(page, "eye")
        with saving(page):
            press(card, "Confirm set")
        go(page, "History")
        page.locator("tbody input").first.fill("first")
        with page.expect_response("**/api/note"):
            page.keyboard.press("Tab")
            page.keyboard.type("see Abraham ", delay=30)
        edit_elsewhere(state, page)
        page.keyboard.type("2018 page 12", delay=60)
        expect(page.locator("tbody tr")).to_have_count(3)
        with page.expect_response(lambda own: own.url.endswith("/note") and "page 12" in own.request.post_data):
            page.keyboard.press("Tab")
        assert [edit.note for edit in state.opened.project.history()] == ["", "first", "see Abraham 2018 page 12"]


def test_a_note_being_typed_outlasts_the_next_message(page, opened):
    card = concept(page, "eye")
    press(card, "Confirm set")
    press(page, "Add a note")
    page.keyboard.type("after Biggs")
    updated(page)
    with saving(page):
        press(card, "Confirm form")
    press(page, "Save note")
    expect(page.locator("#toast")).to_contain_text("note is saved")
    assert [edit.note for edit in opened.project.history()] == ["", "after Biggs", ""]


def test_a_corrected_word_keeps_its_alignment_a_loan_follows_its_set_and_hidden_ticks_count_not(page, opened):
    card = concept(page, "eye")
    press(card, "Edit alignment")
    press(card, "Hawaiian, column 3: k")
    with saving(page):
        press(card, "Save alignment")
    visit(page, f"/words?word={word(opened, 'Hawaiian', 'eye')['id']}")
    page.get_by_label("Form", exact=True).fill("moka")
    with saving(page, "words/save"):
        page.keyboard.press("Enter")
    card = concept(page, "eye")
    expect(sounds(card, "Hawaiian")).to_have_text(list("mo–ka"))

    card.get_by_label("Tongan mata", exact=True).check()
    page.get_by_label("Search words").fill("nose")
    expect(page.locator(".selection")).to_be_hidden()
    page.get_by_label("Search words").fill("mata")
    card.get_by_label("Samoan mata").check()
    page.get_by_label("Donor").fill("Fijian")
    with saving(page):
        press(page, "Mark as loan")
    expect(page.locator(".lone .tag")).to_have_text("loan from Fijian")
    card = page.locator(".card", has_text="moka")
    card.get_by_label("Merge into").select_option("other")
    card.get_by_label("Meaning, form or set number").fill("nose")
    with saving(page):
        press(card, "Merge")
    assert -word(opened, "Samoan", "eye")["cogid"] == word(opened, "Maori", "nose")["cogid"]


def test_a_further_language_is_matched_before_it_joins(page, opened, tmp_path):
    rows = [
        "Language,Concept,Form,Cogid",
        "rapa,Eye,mata,1",
        "rapa,the nose,ihu,2",
        "rapa,thre,toru,3",
        "rapa,kite,manu,4",
    ]
    (tmp_path / "rapa.csv").write_text("\n".join(rows))
    concepts = {own["concept"] for own in opened.words.values()}
    go(page, "Import and export")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "rapa.csv")
    press(page, "Match with the project")
    expect(page.get_by_label("Eye in the project")).to_have_value("eye")
    expect(page.locator("main")).to_contain_text("4 new words: Urform suggests sets for 4")
    press(page, "Is it “three”?")
    expect(page.get_by_label("thre in the project")).to_have_value("three")
    with saving(page, "import"):
        press(page, "Add to the project")
    assert {own["concept"] for own in opened.words.values()} == concepts | {"kite"}
    for name in ("eye", "nose", "three"):
        assert word(opened, "rapa", name)["cogid"] == word(opened, "Maori", name)["cogid"]
        assert "decided" not in word(opened, "rapa", name)


def test_verdicts_outlast_a_new_search_and_do_not_pass_to_another_set(page, tmp_path):
    def search(*cogids):
        rows = [
            (name, "three", "three", form, "t", cogid, 0.9)
            for name, form, cogid in zip("ABC", ("tolu", "kolu", "toru"), cogids, strict=True)
        ]
        words = Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "GLOSS", "FORM", "TOKENS", "COGID", "SCORE"))
        save_candidates(tmp_path / "d.urform", words, [1], {1: "*tolu"})

    search(1, 1, 2)
    with served(page, tmp_path, tmp_path / "d.urform") as state:
        page.get_by_label("Note", exact=True).fill("chance")
        page.get_by_role("button", name="None is cognate").dblclick()
        expect(page.locator(".candidate")).to_have_count(0)
        search(1, 2, 1)
        page.reload()
        expect(page.get_by_label("Note", exact=True)).to_have_value("")
        press(page, "Confirm")
        expect(page.locator(".heading")).to_contain_text("2 of 2")
        page.get_by_label("Show").select_option("judged")
        rejected = page.locator(".candidate", has_text="kolu")
        expect(rejected.get_by_label("Note", exact=True)).to_have_value("chance")
        press(rejected, "Withdraw verdict")
        expect(page.locator(".heading")).to_contain_text("1 of 2")
        confirmed = candidates_of(state.opened.project)[0]["words"]
        groups = {key: own.value for key, own in state.opened.project.decisions["entry"].items()}
        assert list(groups) == [own["key"] for own in confirmed] and len(set(groups.values())) == 1


def test_a_law_that_never_ends_on_a_later_form_is_left_out_and_can_be_edited(page, opened):
    write_laws(page, "Maori", "∅ > ə / _ x repeat")
    card = concept(page, "eye")
    card.get_by_label("Proto-form").fill("taxa")
    with saving(page, "cognates/proto"):
        press(card, "Set form")
    expect(laws_of(page, "Maori")).to_have_value(re.compile("x repeat"))
    expect(page.locator(".effects .notice")).to_contain_text("without end. It is left out")
    write_laws(page, "Maori", "∅ > ə / _ x")
    expect(page.locator(".effects .notice")).to_have_count(0)


def test_the_tree_says_whose_it_is_and_what_was_left_out(page, opened, tmp_path, monkeypatch):
    (tmp_path / "t.nwk").write_text("((Tongan,Niuean)Tongic,(Samoan,(Hawaian,Maori,Tahitian)East)Nuclear);")
    go(page, "Tree")
    page.locator("input[type=file]").set_input_files(tmp_path / "t.nwk")
    expect(page.locator("#toast")).to_contain_text("no such language: Hawaian")
    updated(page)
    page.get_by_role("link", name="Maori", exact=True).click()
    drawn(page)
    with saving(page, "tree/reroot"):
        press(page, "Put the root above this")
    assert not re.search("East|Nuclear", opened.project.decided("setting", "tree"))
    monkeypatch.setattr("urform.workbench.updater.Updater.follow", lambda self: None)
    press(page, "Let Urform infer it")
    expect(page.locator(".chips .tag")).to_have_text("your earlier tree")


def test_pivot_explains_a_filter_and_keeps_its_question(page, opened):
    go(page, "Pivot")
    page.get_by_label("Values to keep").fill("frnt vowel")
    press(page, "Filter")
    expect(page.locator(".notice")).to_contain_text("“frnt vowel” is neither")
    press(page, "Likely misalignments")
    go(page, "Words")
    go(page, "Pivot")
    press(page, "Cross-table")
    expect(page.locator(".field-chip", has_text="frnt vowel")).to_be_visible()


def test_every_question_can_be_answered_either_way(page, project):
    with served(page, project.parent, project) as state:
        opened = state.opened
        eye, nose, two = word(opened, "Maori", "eye"), word(opened, "Maori", "nose"), word(opened, "Tongan", "two")
        doubts = [("cognate", eye), ("loan", eye), ("alignment", two), ("proto", nose)]
        opened.results["doubts"] = [
            {"kind": kind, "cogid": own["cogid"], "word": own["id"] * (kind != "proto"), "reason": f"Why {kind}"}
            for kind, own in doubts
        ]
        opened.results["shifts"] = [[two["id"], two["cogid"], "- u a", "u - a"]]
        state.updater.follow = lambda: None
        page.reload()
        go(page, "Review")
        row = page.locator("tr", has_text="Why cognate")
        expect(row.get_by_label("Cognate with")).to_be_visible()
        expect(page.get_by_role("button", name="Keep")).to_be_visible()
        for kind, name in (("cognate", "Confirm the set"), ("loan", "Inherited"), ("alignment", "Shift to")):
            page.wait_for_timeout(600)  # the time to read it
            row = page.locator("tr", has_text=f"Why {kind}")
            row.get_by_role("button", name=name).click()
            expect(row).to_have_count(0)
        page.get_by_label("Proto-form").fill("isuŋ")
        page.keyboard.press("Enter")
        expect(page.locator("main .empty")).to_be_visible()
        assert opened.project.decided("word", eye["id"])["DONOR"] == "none"
        assert opened.project.decided("alignment", two["cogid"])[str(two["id"])] == "u - a"


def test_morphemes_are_cut_judged_and_joined(page, opened):
    card = concept(page, "eye")
    card.get_by_label("Maori mata").check()
    with saving(page, "words/cut"):
        press(page, "Cut mat a")
    expect(sounds(card, "Maori")).to_have_text(list("mat–"))
    card.get_by_label("Maori mat in mata").check()
    press(page, "Join mat a")
    expect(sounds(card, "Maori")).to_have_text(list("mata"))


def test_another_project_is_opened_and_an_old_tab_saves_nothing_into_it(page, project):
    shutil.copy(project, project.with_name("other.urform"))
    with served(page, project.parent, project) as state:
        old = page.context.new_page()
        old.goto(page.url)
        card = concept(old, "eye")
        page.get_by_role("link", name="Projects").click()
        press(page, "Open other.urform")
        expect(page.locator("h1")).to_have_text("other")
        card.get_by_role("button", name="Confirm set").dispatch_event("click")
        expect(old.locator(".toast.failed")).to_contain_text("Another project has been opened")
        assert labels(state.opened) == []
        old.close()
