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
    go(page, "cognates")
    page.get_by_label("Search words").fill("MAKA")
    expect(page.locator(".card h3")).to_have_text([re.compile("‘eye’")])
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
        go(page, view)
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
    go(page, "cognates")
    page.locator(".card", has_text="*hari").get_by_role("button", name="hari").first.click()
    expect(page.locator(".card", has_text="*hari").locator(".detail")).to_contain_text("Derived exactly")


def many_languages(copies=5, concepts=20):
    rows = [
        (f"{row['DOCULECT']} {copy}", row["CONCEPT"], row["TOKENS"])
        for row in sample(concepts)
        for copy in range(copies)
    ]
    return Wordlist.from_rows(rows)


def go(page, view):
    page.locator(f"nav a[href='#/{view}']").click()
    page.wait_for_selector(f"main[data-view={view}]")


def as_printed(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 718, "height": 1000})
    assert page.evaluate("document.documentElement.scrollWidth") <= 718


def test_a_printed_view_has_every_set(page, tmp_path):
    opened(page, sample(60), tmp_path)
    total = int(page.locator(".figure", has_text="cognate sets").locator("strong").inner_text())
    go(page, "cognates")
    assert page.locator(".card").count() < 20 < total
    as_printed(page)
    assert page.locator(".card:visible").count() == total


def test_a_printed_table_has_every_row_and_column_within_the_page(page, tmp_path):
    words = many_languages(concepts=60)
    opened(page, words, tmp_path)
    page.goto(page.url.partition("#")[0] + "#/correspondences?once=1")
    page.wait_for_selector("main[data-view=correspondences]")
    total = int(re.match(r"(\d+) patterns", page.locator(".heading p").inner_text())[1])
    assert page.locator(".patterns .count").count() < total
    as_printed(page)
    parts = page.locator("table.patterns:visible").all()
    assert len(parts) > 1 and [part.locator(".count").count() for part in parts] == [total] * len(parts)
    assert sorted(page.locator(".upright:visible").all_text_contents()) == sorted(words.doculects)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("table.patterns").count() == 1


def test_back_returns_to_the_place_and_the_chosen_word(page, tmp_path):
    opened(page, sample(), tmp_path)
    go(page, "cognates")
    page.locator(".card").nth(5).scroll_into_view_if_needed()
    word = page.locator(".card").nth(9).locator("tr[data-word]").nth(1)
    word.get_by_role("button").click()
    onward = page.locator(".card").nth(9).get_by_role("link", name="The laws of")
    onward.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    onward.click()
    page.wait_for_selector("main[data-view=laws]")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(word).to_have_class("current")
    assert page.evaluate("scrollY") == top > 1000
    go(page, "laws")
    go(page, "cognates")
    assert page.evaluate("scrollY") == page.locator("tr.current").count() == 0


def test_a_click_in_the_tree_stays_where_it_is(page, tmp_path):
    opened(page, many_languages(8, 10), tmp_path)
    go(page, "tree")
    leaf = page.locator("svg.tree a:has(text)").last
    leaf.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    leaf.locator("text").click()
    expect(page.locator(".following h3")).to_be_in_viewport()
    assert page.evaluate("scrollY") == top > 500


def test_a_search_counts_and_marks_all_that_it_finds(page, tmp_path):
    rows = [(name, f"thing {n}", "p á t a", 2 * n + at + 1) for n in range(40) for at, name in enumerate("AB")]
    rows += [(name, "one", "p a t i", 99) for name in "AB"]
    opened(page, Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID")), tmp_path)
    go(page, "cognates")
    page.get_by_label("Search words").fill("PAT")
    expect(page.locator(".heading h2")).to_have_text("1 set and 80 lone words with “PAT”")
    page.locator(".lone .framed").evaluate("frame => frame.scrollTo(0, 9999)")
    expect(page.locator(".lone .form mark")).to_have_text(["pát"] * 80)
    expect(page.locator(".cards h3 mark")).to_have_text("pat")


def test_every_sound_of_the_chart_leads_to_its_evidence(page, tmp_path):
    words = sample()
    opened(page, words.with_columns(DECIDED_PROTOFORM=["m a t a q" * (c == "eye") for c in words["CONCEPT"]]), tmp_path)
    page.locator(".chart a", has_text="q").click()
    expect(page.locator(".card h3")).to_have_text(["*mataq ‘eye’"])


def test_on_a_phone_a_derivation_stands_under_its_word_and_nothing_is_cut(page, tmp_path):
    page.set_viewport_size({"width": 375, "height": 667})
    opened(page, many_languages(concepts=12), tmp_path)
    assert page.locator(".doubts div").evaluate_all("all => all.every(div => div.scrollWidth <= div.clientWidth)")
    go(page, "cognates")
    for word in page.locator(".card").first.locator(".form button").all()[2:4]:
        word.click()
        assert 0 < page.locator(".detail .steps").bounding_box()["y"] - word.bounding_box()["y"] < 150
    assert page.evaluate("document.documentElement.scrollWidth") == 375
