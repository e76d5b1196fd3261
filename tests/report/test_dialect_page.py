import random
from itertools import pairwise

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from playwright.sync_api import expect

from urform import dialects, draw
from urform.cli import main


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """An atlas of 67 sites and one, Silent, that shares no item with most of them."""
    folder, chance = tmp_path_factory.mktemp("atlas"), random.Random(0)
    answers = [
        [f"Site {n}", *("".join(chance.choices("ptkai", k=4)) for _ in range(6)), "pa" * (n < 2)] for n in range(67)
    ]
    answers.append(["Silent", *[""] * 6, "pi"])
    places = [[row[0], str(50 + at // 9 / 10), str(5 + at % 9 / 10)] for at, row in enumerate(answers)]
    tables = {"atlas": [["SITE", *(f"item {n}" for n in range(7))], *answers]}
    for name, rows in (tables | {"sites": [["SITE", "LATITUDE", "LONGITUDE"], *places]}).items():
        (folder / f"{name}.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    files = [folder / "atlas.tsv", "--sites", folder / "sites.tsv", "-o", folder / "out"]
    assert not main(["dialects", "run", *map(str, files), "--reference", "Site 9", "--formats", "svg"])
    return folder


def test_every_view_has_a_key_with_a_title_that_explains_grey_and_prints(folder, page):
    page.goto((folder / "out" / "report.html").as_uri())
    for view, title, grey in [
        ("similarity", "Distance from Site 9", "no data"),
        ("clusters", "Clusters", "too few answers to place"),
        ("scaling", "red, green and blue", "too few answers to place"),
    ]:
        page.select_option("#view", view)
        expect(page.locator("#key-title")).to_contain_text(title)
        expect(page.locator("#key li").last).to_have_text(grey)
    expect(page.locator("#key li").first).to_contain_text("most red: Site")
    expect(page.locator("#key .swatch").first).to_have_css("print-color-adjust", "exact")


def test_a_tap_reads_a_site_and_a_button_measures_from_it(folder, browser):
    with browser.new_context(viewport={"width": 375, "height": 667}, has_touch=True) as phone:
        page = phone.new_page()
        page.goto((folder / "out" / "report.html").as_uri())
        page.select_option("#view", "clusters")
        page.locator("[data-site='20']").tap()
        expect(page.locator("#pointed")).to_contain_text("Site 20: cluster")
        expect(page.locator("#pointed")).to_be_in_viewport()
        page.get_by_role("button", name="Measure from here").tap()
        expect(page.locator("#key-title")).to_contain_text("Distance from Site 20")


def test_the_names_of_67_sites_do_not_overlap_in_the_dendrogram(folder):
    figure = draw(dialects.survey(dialects.site_distances(dialects.read_atlas(folder / "atlas.tsv"))), "clusters")
    FigureCanvasAgg(figure).draw()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts if "Site" in text.get_text()]
    assert len(boxes) == 67
    assert all(lower.y1 <= upper.y0 for lower, upper in pairwise(sorted(boxes, key=lambda box: box.y0)))
