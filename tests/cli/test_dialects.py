from importlib.resources import files
from pathlib import Path
from typing import get_args, get_type_hints

from urform.cli.dialects.options import Measuring
from urform.dialects.measures import Method
from urform.formats.matrices import read_distances

EXAMPLES = files("urform") / "examples"
ATLAS, SITES = EXAMPLES / "island_atlas.tsv", EXAMPLES / "island_sites.kml"
MARKUP = "</script><b>$x$"
AWKWARD = {
    "atlas.tsv": f"SITE\tx\ty\nA\tpə\t\nB\tpə\tti\n{MARKUP}\tbə\tti\nD\tbo\tdi\nE\t\tdɪ\nF\tpo\tte\n",
    "sites.tsv": f"SITE\tLAT\tLON\nA\t50\t4\nB\t50\t4\n{MARKUP}\t51\t5\nD\t50\t6\nE\t51\t6\n",
}


def test_the_command_offers_every_method():
    assert get_args(get_type_hints(Measuring)["method"])[0] == Method


def test_distances_are_a_square_table(urform):
    outcome = urform("dialects", "distances", ATLAS, "--sites", SITES, "-o", "d.tsv")
    distances = read_distances("d.tsv")
    assert distances.heading == "SITE"
    assert distances.between("Noliholm", "Boneholm") < distances.matrix.mean() / 4
    assert "Local incoherence: 0.9" in outcome.err


def test_awkward_sites_are_named_and_a_click_picks_the_reference(urform, page):
    for name, text in AWKWARD.items():
        Path(name).write_text(text, encoding="utf-8")
    said = urform("dialects", "run", "atlas.tsv", "--sites", "sites.tsv", "-o", "out", "--formats", "svg").err
    for remark in ("no item in common: A and E.", "coordinates: F.", "sharing its cell: A, B."):
        assert remark in said
    page.goto(Path("out/report.html").absolute().as_uri())
    page.click('[data-site="2"]')
    assert page.inner_text("#pointed") == f"{MARKUP}: the reference site"
    page.select_option("#reference", label="A")
    assert page.inner_text("#nearest li") == "B (0)"
    page.hover('[data-site="4"]')
    assert page.inner_text("#pointed") == "E: no data"
    page.select_option("#view", "item")
    page.select_option("#item", label="y")
    page.hover('[data-site="3"]')
    assert page.inner_text("#pointed") == "D: di"
    assert page.evaluate("[...document.images].every((image) => image.src.startsWith('data:'))")


def test_ready_distances_run_without_a_map_in_every_format(urform):
    Path("d.tsv").write_text("\tA\tB\tC\nA\t0\t1\t5\nB\t1\t0\t5\nC\t5\t5\t0\n", encoding="utf-8")
    assert "no maps" in urform("dialects", "run", "d.tsv", "-o", "out").err
    assert "(A:1,B:1)" in Path("out/dendrogram.nwk").read_text(encoding="utf-8")
    starts = [Path(f"out/figures/clusters.{extension}").read_bytes()[:4] for extension in ("svg", "pdf", "png")]
    assert starts == [b"<svg", b"%PDF", b"\x89PNG"]


def test_a_misspelt_site_leaves_no_output(urform):
    outcome = urform("dialects", "run", ATLAS, "--sites", SITES, "--reference", "Nolihom", "-o", "out", fails=True)
    assert "nearest names are Noliholm" in outcome.err
    assert not Path("out").exists()
