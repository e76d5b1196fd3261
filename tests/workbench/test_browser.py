import re
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect
from polynesian_sample import sample
from waitress import create_server, wasyncore

from urform.formats.project import project_words
from urform.formats.tables import read_records, write_table
from urform.formats.wordlists import wide_table
from urform.workbench.open_project import Proposal
from urform.workbench.server import create_app
from urform.workbench.state import ServerState

MARKUP = "<img src=x onerror=nope()>"


@contextmanager
def served(page, folder, project=None):
    state, sockets, stop = ServerState(folder), {}, threading.Event()
    if project:
        state.open(project)
    server = create_server(create_app(state, "key"), map=sockets, host="127.0.0.1", port=0)

    def run():
        while not stop.is_set():
            wasyncore.loop(timeout=0.05, map=sockets, count=1)

    thread = threading.Thread(target=run)
    thread.start()
    try:
        page.goto(f"http://127.0.0.1:{server.effective_port}/?token=key")
        page.wait_for_selector("main[data-view]")
        yield state
    finally:
        page.goto("about:blank")
        server.task_dispatcher.shutdown()
        stop.set()
        thread.join()
        wasyncore.close_all(sockets)
        if state.updater:
            state.updater.wait()
            state.opened.project.close()


def drawn(page):
    """The view is that of the address. The router marks an entry of the history when it begins to draw it."""
    page.wait_for_function("() => history.state?.entry && document.querySelector('main').ariaBusy === 'false'")


def visit(page, address):
    page.evaluate("address => location.hash = address", address)
    drawn(page)


def go(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view, exact=True).click()
    drawn(page)
    expect(page.locator("nav [aria-current]")).to_have_text(view)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def updated(page):
    expect(page.locator(".status")).to_contain_text("Up to date")


@contextmanager
def saving(page, path=""):
    """The block makes one edit. When it ends, that is saved, and the update after it is drawn."""
    page.locator("#toast").evaluate("earlier => earlier.replaceChildren()")
    with page.expect_response(lambda own: own.request.method == "POST" and f"/api/{path}" in own.url) as answer:
        yield
    assert answer.value.ok, answer.value.text()
    expect(page.locator("#toast")).to_contain_text("Saved")
    updated(page)


def concept(page, name):
    go(page, "Cognates")
    page.locator(".sidebar").get_by_role("link", name=re.compile(f"^{name}( ✓)?$")).click()
    drawn(page)
    expect(page.locator(".heading h2")).to_have_text(name)
    return page.locator(".card").first


def word(opened, language, name):
    with opened.lock:
        return next(w for w in opened.words.values() if (w["language"], w["concept"]) == (language, name))


def mark_as_loan(opened, language, name):
    with opened.lock:
        own = word(opened, language, name)
        loan = Proposal("In another tab", {("cognate", str(own["id"])): -own["cogid"]})
        opened.edit(opened.project.revision, lambda: loan)


def edit_elsewhere(state, page):
    """As another tab would, which this one notices when it gets the focus back."""
    mark_as_loan(state.opened, "Tongan", "nose")
    page.evaluate("dispatchEvent(new Event('focus'))")


def sounds(card, language):
    return card.locator("tr", has_text=language).locator(".sound")


def test_an_ambiguous_file_names_the_controls_that_settle_it(page, tmp_path):
    (tmp_path / "notes.csv").write_text("A,B,C\nmata,mata,maka\nlima,rima,lima\n")
    with served(page, tmp_path):
        page.locator("input[type=file]").set_input_files(tmp_path / "notes.csv")
        expect(page.locator(".notice")).to_contain_text("“Each row holds a concept” and “concepts” above column A.")
        page.get_by_label("Column A holds").select_option("concept")
        expect(page.locator(".panel")).to_contain_text("4 words in 2 languages")


def test_the_whole_job_from_a_workbook_to_an_export(page, tmp_path):
    write_table(tmp_path / "field notes.xlsx", wide_table(sample()))
    with served(page, tmp_path):
        page.locator("input[type=file]").set_input_files(tmp_path / "field notes.xlsx")
        expect(page.locator(".panel")).to_contain_text("for 24 concepts")
        press(page, "Start the project")
        expect(page.locator(".figures")).to_contain_text("8languages")
        updated(page)

        card = concept(page, "eye")
        card.get_by_label("Maori mata").check()
        with saving(page):
            press(page, "Put in a set of its own")
        expect(page.locator(".lone")).to_contain_text("Maori")

        press(card, "Edit alignment")
        press(card, "Hawaiian, column 3: k")
        with saving(page):
            press(card, "Save alignment")
        expect(sounds(card, "Hawaiian")).to_have_text(list("ma–ka"))

        suggested = card.locator(".proto.suggested").text_content()
        card.get_by_label("Proto-form").fill("maCa")
        with saving(page):
            press(card, "Set form")
        expect(card.locator(".proto.decided")).to_have_text("*maCa")

        go(page, "History")
        page.get_by_role("link", name="What the last update changed").click()
        expect(page.locator(".heading h2")).to_have_text("What the last update changed")
        card = concept(page, "eye")
        expect(card.locator(".proto.decided")).to_have_text("*maCa")
        page.keyboard.press("Control+z")
        expect(card.locator(".proto.suggested")).to_have_text(suggested)

    with served(page, tmp_path):
        press(page, "Open field notes.urform")
        card = concept(page, "eye")
        expect(sounds(card, "Hawaiian")).to_have_text(list("ma–ka"))
        expect(page.locator(".lone")).to_contain_text("Maori")
        press(page, "Redo")
        expect(card.locator(".proto.decided")).to_have_text("*maCa")
        updated(page)

        go(page, "Import and export")
        with page.expect_download() as download:
            page.locator("[data-export='protoforms.xlsx']").click()
        assert download.value.suggested_filename == "protoforms.xlsx"
        assert "m a C a" in read_records(download.value.path(), ["TOKENS"]).column("TOKENS")


def test_pivot_and_laws(page, project):
    with served(page, project.parent, project):
        go(page, "Pivot")
        page.get_by_label(re.compile("Remove .* from the columns")).click()
        expect(page.locator("[data-zone=columns] .field-chip")).to_have_count(0)
        page.locator(".loose", has_text=re.compile("^Hawaiian$")).drag_to(page.locator("[data-zone=columns] strong"))
        expect(page.locator("[data-zone=columns] .field-chip")).to_contain_text("Hawaiian")
        page.get_by_label("Values to keep").fill("t")
        press(page, "Filter")
        expect(page.locator(".pivot tbody th")).to_have_text(["t"])
        page.get_by_label(re.compile(r"^t k: \d+")).click()
        page.reload()
        expect(page.locator(".sites")).to_contain_text("‘eye’")
        page.get_by_label("Format of the table").select_option("TSV")
        with page.expect_download() as download:
            press(page, "Export")
        assert Path(download.value.path()).read_text(encoding="utf-8").startswith("Proto\tHawaiian k")

        go(page, "Laws")
        page.locator(".sidebar").get_by_role("link", name="Hawaiian").click()
        drawn(page)
        laws = page.get_by_label("Laws of Hawaiian")
        text = laws.input_value()
        laws.fill(text + "m >> b")
        expect(page.locator(".effects .notice")).to_contain_text("line")
        laws.fill(text + "m > b")
        expect(page.locator(".effects")).to_contain_text("> baka, not maka")
        press(page, "Save as my laws")
        expect(page.locator(".law.decided", has_text="m > b")).to_be_visible()


def test_laws_typed_while_the_view_is_drawn_again_are_kept(page, project):
    with served(page, project.parent, project):
        go(page, "Laws")
        typed = page.locator("textarea").element_handle()
        typed.evaluate(
            "f => { f.value = 'm > b'; f.dispatchEvent(new Event('input', {bubbles: true})); onhashchange(); }"
        )
        typed.wait_for_element_state("hidden")
        expect(page.locator("textarea")).to_have_value("m > b")
        press(page, "Discard changes")


def test_words_by_keyboard_and_text_stays_text(page, project):
    with served(page, project.parent, project) as state:
        go(page, "Words")
        page.locator(".grid .cell").first.focus()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Form", exact=True)).to_be_focused()
        page.get_by_label("Concept").fill(MARKUP)
        page.get_by_label("Form", exact=True).fill("toːlu")
        expect(page.get_by_label("Segments")).to_have_value("t oː l u")
        page.get_by_label("Stress of segment 2").check()
        page.get_by_text("Add a feature tier").click()
        page.get_by_label("Name of a new tier").fill("Pitch")
        page.keyboard.press("Enter")
        page.get_by_label("Pitch of segment 2").fill("H")
        page.keyboard.press("Enter")
        expect(page.locator(".grid tbody th", has_text=MARKUP)).to_have_count(1)
        (cells,) = (own.value for own in state.opened.project.decisions["word"].values() if "STRESS" in own.value)
        assert (cells["TOKENS"], cells["STRESS"], cells["PITCH"]) == ("t oː l u", "0 1 0 0", ". H . .")
        press(page, "Add a note")
        page.keyboard.type("heard twice")
        page.keyboard.press("Enter")
        expect(page.locator("#toast")).to_contain_text("note is saved")
        go(page, "History")
        expect(page.locator("tbody tr", has_text=MARKUP).locator("input")).to_have_value("heard twice")


def test_dragging_merges_and_a_stale_tab_catches_up(page, project):
    with served(page, project.parent, project) as state:
        card = concept(page, "eye")
        mark_as_loan(state.opened, "Maori", "eye")
        press(card, "Confirm set")
        expect(page.locator(".toast.failed")).to_contain_text("has changed")
        expect(page.locator(".lone .tag")).to_have_text("loan")
        updated(page)
        page.locator(".lone .language").drag_to(card.locator("header"))
        expect(page.locator(".card.decided")).to_contain_text("Maori")


def test_unsaved_work_outlasts_an_update(page, project):
    with served(page, project.parent, project) as state:
        card = concept(page, "eye")
        card.get_by_label("Proto-form").fill("maC")
        press(card, "Edit alignment")
        press(card, "Hawaiian, column 3: k")
        before = card.element_handle()
        edit_elsewhere(state, page)
        before.wait_for_element_state("hidden")
        updated(page)
        expect(card.get_by_label("Hawaiian, column 4: k")).to_be_visible()
        press(card, "Cancel")
        expect(card.get_by_label("Proto-form")).to_have_value("maC")


def test_an_update_that_arrives_during_a_click_waits_for_it(page, project):
    with served(page, project.parent, project) as state:
        card, held = concept(page, "eye"), []
        page.route("**/api/changes*", lambda route: held.append(route), times=1)
        with page.expect_request("**/api/changes*"):
            edit_elsewhere(state, page)
        card.get_by_role("button", name="Edit alignment").hover()
        page.mouse.down()
        with page.expect_response("**/api/status"):
            held[0].continue_()
        page.mouse.up()
        expect(card.get_by_role("button", name="Save alignment")).to_be_visible()


def test_the_stress_rule_and_the_donors_are_chosen_in_the_page(page, project):
    with served(page, project.parent, project) as state:
        go(page, "Laws")
        with saving(page):
            page.get_by_label("Stress of the proto-forms").select_option("penultimate")
        expect(page.get_by_label("Stress of the proto-forms")).to_have_value("penultimate")
        go(page, "Tree")
        with saving(page):
            page.get_by_label("Name a donor").select_option("Tongan")
        expect(page.locator("svg.tree")).not_to_contain_text("Tongan")
        settings = project_words(state.opened.project).settings
        assert (settings["stress"], settings["donors"]) == ("penultimate", ["Tongan"])
        with saving(page):
            press(page, "Tongan is no donor")
        expect(page.locator("svg.tree")).to_contain_text("Tongan")


def test_every_view_opens_on_a_version_1_project(page, tmp_path):
    project = shutil.copy(Path(__file__).parents[1] / "formats" / "version_1.urform", tmp_path / "old.urform")
    with served(page, tmp_path, project):
        expect(page.locator(".figures")).to_contain_text("3languages")
        updated(page)
        for view in page.get_by_role("navigation").get_by_role("link").all_inner_texts():
            go(page, view)
        expect(page.locator(".toast.failed")).to_have_count(0)
