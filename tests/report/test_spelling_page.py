import math
from itertools import combinations

import pytest
from playwright.sync_api import expect

from urform.report.spelling import evaluation_page
from urform.texts.spelling import EditCosts, evaluate_measures, read_costs, spelling_measure

# Figure 4 of Pilz, Philipsenburg and Luther (2007).
COSTS = EditCosts({("t", ""): 0.572, ("", "e"): 0.331, ("d", "z"): 0.754}, 1.0)
MARKUP = "</script><b>x"
PAIRS = [("kundt", "kunde"), ("kint", "kind"), (MARKUP + "t", MARKUP)]


@pytest.fixture
def opened(page, tmp_path):
    measures = {"tuned": spelling_measure(costs=COSTS), "bigram": spelling_measure("bigram")}
    html = evaluation_page(evaluate_measures(PAIRS, measures, lexicon=["kund", "kunz"]), title=MARKUP)
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    return page


@pytest.fixture
def kundt(opened):
    opened.get_by_label("tuned, rank 2: 1").click()
    opened.locator("#ranking tbody tr").click()
    return opened


def rows(page, table):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.replace('‹', '')))"
    return page.locator(f"#{table} tr").evaluate_all(script)


def centre(page, word):
    box = page.locator(f'#plot [aria-label="{word}"] circle').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_scores_and_the_way_from_a_bar_to_its_spellings(opened):
    assert rows(opened, "scores")[1] == ["tuned", "1.33", "0.47", "66.7", "100.0", "100.0", "100.0", "100.0"]
    opened.get_by_label("tuned, rank 2: 1").press("Enter")
    assert rows(opened, "ranking")[1:] == [["kundt", "kunde", "2", "kund", "kunde", "kunz", "kind", MARKUP]]
    opened.get_by_label("tuned, rank 1: 2").click(modifiers=["Shift"])
    assert [row[0] for row in rows(opened, "ranking")[1:]] == [old for old, _ in PAIRS]
    assert opened.locator("b").count() == 0
    opened.get_by_role("checkbox", name="bigram").uncheck()
    assert opened.locator("#histogram .bar").count() == 16


def test_the_costs_and_the_matrix_are_the_papers(kundt):
    assert [row[:1] + row[2:6] for row in rows(kundt, "costs")[:4]] == [
        ["Edit", "kund", "kunde", "kunz", "kind"],
        ["Distance", "0.572", "0.903", "1.326", "1.572"],
        ["del(t)", "0.572", "0.572", "0.572", "0.572"],
        ["ins(e)", "", "0.331", "", ""],
    ]
    (_, *words), *matrix = rows(kundt, "matrix")
    expected = spelling_measure(costs=COSTS).between(words, words)
    assert [float(cell) for row in matrix for cell in row[1:]] == pytest.approx(expected.ravel())
    kundt.get_by_label("Move kunde left").click()
    assert rows(kundt, "costs")[0][2:4] == ["kunde", "kund"]


def test_another_measure_has_a_matrix_and_no_costs(opened):
    opened.locator('[aria-label^="bigram, rank 1:"]').click()
    opened.locator("#ranking tbody tr", has_text="kint").click()
    (_, *words), *matrix = rows(opened, "matrix")
    expected = spelling_measure("bigram").between(words, words)
    assert [float(cell) for row in matrix for cell in row[1:]] == pytest.approx(expected.ravel(), abs=1e-3)
    expect(opened.locator("#editor")).to_be_hidden()


def test_a_changed_cost_moves_everything_at_once_and_can_be_saved(kundt):
    before = centre(kundt, "kund")
    kundt.get_by_label("del(t)").fill("3")
    assert rows(kundt, "matrix")[1][2:4] == ["2.000", "1.000"]
    assert rows(kundt, "ranking")[1][2:4] == ["1", "kunde"]
    assert rows(kundt, "scores")[1][:4] == ["tuned, changed", "1.00", "0.00", "100.0"]
    assert centre(kundt, "kund") != before
    kundt.get_by_label("del(t)").fill("-1")
    with kundt.expect_download() as download:
        kundt.get_by_text("Save costs").click()
    assert read_costs(download.value.path()) == EditCosts({**COSTS.edits, ("t", ""): 3}, 1.0)
    kundt.get_by_text("Undo changes").click()
    assert rows(kundt, "scores")[1][:2] == ["tuned", "1.33"]


def test_lasso_inversion_and_cut_offs(kundt):
    kundt.locator("#high").fill("1.6")
    assert rows(kundt, "matrix")[0] == ["", "kundt", "kund", "kunde", "kunz", "kind"]
    x, y = centre(kundt, "kind")
    kundt.mouse.move(x - 9, y + 9)
    kundt.mouse.down()
    for step_x, step_y in [(9, 9), (9, -9), (-9, -9)]:
        kundt.mouse.move(x + step_x, y + step_y)
    kundt.mouse.up()
    assert rows(kundt, "matrix")[0] == ["", "kind"]
    kundt.get_by_text("Invert selection").click()
    kundt.locator("#low").fill("0.6")
    assert rows(kundt, "matrix")[0] == ["", "kundt", "kunde", "kunz"]


def test_three_words_are_placed_at_their_mean_distances_and_the_wheel_zooms(kundt):
    for word in ("kund", "kunz", MARKUP):
        kundt.locator("#plot").get_by_label(word, exact=True).press("Enter")
    kundt.get_by_text("Remove unselected").click()
    words = ["kundt", "kunde", "kind"]
    matrix = spelling_measure(costs=COSTS).between(words, words)

    def scales():
        points = [centre(kundt, word) for word in words]
        return [math.dist(points[a], points[b]) / (matrix + matrix.T)[a, b] for a, b in combinations(range(3), 2)]

    first, *rest = scales()
    assert rest == pytest.approx([first] * 2, rel=0.02)
    kundt.locator("#plot").dispatch_event("wheel", {"deltaY": -400})
    assert scales()[0] == pytest.approx(first * math.e, rel=0.02)
