import re
from dataclasses import replace

import numpy as np
from playwright.sync_api import expect
from polynesian_sample import sample

from urform.analysis.results import analyse
from urform.cognates import find_cognates
from urform.core.errors import Place, Problem
from urform.core.wordlist import Wordlist
from urform.report.analysis_page import write_report

MARKUP = "</script><img src=x onerror=nope()>"


def opened(page, words, folder):
    write_report(analyse(words), folder / "report.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((folder / "report.html").as_uri())
    page.wait_for_selector(".figures")
    assert [url for url in requests if not url.startswith("data:")] == [page.url]


def test_a_proto_sound_leads_to_its_correspondence_and_that_to_its_words(page, tmp_path):
    opened(page, sample(), tmp_path)
    page.get_by_role("navigation").get_by_text("Cognate sets").click()
    page.get_by_label("Search words").fill("MAKA")
    expect(page.locator(".card h3")).to_have_text(["*mata ‘eye’"])
    page.get_by_role("button", name="maka").click()
    expect(page.locator(".steps")).to_contain_text("t > k")
    page.get_by_label(re.compile("^Column 3: t")).click()
    page.get_by_role("link", name="This correspondence occurs").click()
    expect(page.locator(".patterns .current [title=Hawaiian]")).to_have_text("k")
    page.locator(".opened").get_by_role("link", name="‘three’").click()
    expect(page.locator(".card.sought h3")).to_contain_text("‘three’")


def test_every_view_shows_text_as_text_and_no_folder(page, tmp_path):
    words = sample(8)
    words = words.with_columns(
        DOCULECT=[MARKUP if name == "Maori" else name for name in words["DOCULECT"]],
        CONCEPT=["__proto__" if name == "one" else name for name in words["CONCEPT"]],
    )
    problem = Problem("odd", MARKUP, Place("/private/folder/list.tsv", 3))
    opened(page, replace(words, source="/private/folder/list.tsv", problems=(problem,)), tmp_path)
    for view in ("review", "cognates", "correspondences", "laws", "tree", "input"):
        page.locator(f"nav a[href='#/{view}']").click()
        page.wait_for_selector(f"main[data-view={view}]")
        assert view == "review" or MARKUP in page.locator("main").text_content()
    assert "list.tsv, row 3" in page.content() and "private" not in page.content()


def test_a_language_with_no_tie_and_a_likely_loan_are_pointed_out(page, tmp_path):
    words = sample(40)
    tokens = list(words["TOKENS"])
    rows = words.rows_of("Niuean").nonzero()[0]
    for row, other in zip(rows, np.roll(rows, 17), strict=True):
        tokens[row] = words["TOKENS"][other]
    words = find_cognates(words.with_columns(TOKENS=tokens).without_columns("FORM"))
    loans = [0.9 * (pair == ("Maori", "eye")) for pair in zip(words["DOCULECT"], words["CONCEPT"], strict=True)]
    opened(page, words.with_columns(LOAN_PROBABILITY=loans), tmp_path)
    expect(page.get_by_role("note")).to_contain_text("Niuean shows no significant tie")
    page.locator("tr", has_text="Possible loan").get_by_role("link", name="Maori mata").click()
    expect(page.locator(".card tr.current .tag")).to_have_text("loan?")


def test_partial_cognates_are_shown_by_morpheme(page, tmp_path):
    rows = [("A", "sun", "m a t a + h a r i", "1 2"), ("B", "sun", "m a t a", "1"), ("B", "day", "h a r i", "2")]
    opened(page, Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGIDS")), tmp_path)
    page.get_by_role("navigation").get_by_text("Cognate sets").click()
    page.locator(".card", has_text="*hari").get_by_role("button", name="hari").first.click()
    expect(page.locator(".card", has_text="*hari").locator(".detail")).to_contain_text("Derived exactly")
