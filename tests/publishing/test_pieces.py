import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.analysis.etymologies import alphabetical
from urform.core.errors import Place
from urform.core.tree import Tree
from urform.formats.bibtex import parse_bibtex, references_in
from urform.formats.documents.fitting import panels
from urform.formats.documents.model import TEXT_WIDTH, Grid, plain
from urform.formats.newick import as_tree
from urform.publishing.cladogram import tree_block
from urform.publishing.names import Names
from urform.publishing.references import Bibliography


@given(
    st.integers(1, 40).flatmap(
        lambda n: st.lists(st.tuples(*[st.text("am字 \n", max_size=30)] * n), min_size=2, max_size=4)
    )
)
def test_a_split_table_fits_and_loses_no_cell(cells):
    header = [f"c{at}" for at in range(len(cells[0]))]
    rows = [[f"row{number}", *row[1:]] for number, row in enumerate(cells)]
    split = panels(Grid(header, rows), 39)
    assert all(sum(panel.widths) < 1.0001 for panel in split)

    def filled(header, rows):
        return {(row[0], name, cell) for row in rows for name, cell in zip(header[1:], row[1:], strict=True) if cell}

    assert set().union(*(filled(panel.header, panel.rows) for panel in split)) == filled(header, rows)


@pytest.mark.parametrize(
    ("cell", "references"),
    [
        ("a[1; 3];b", [("a", "1; 3"), ("b", "")]),
        ("Elbert 1975: 12–14; Lee 2001, p. 3", [("Elbert 1975", "12–14"), ("Lee 2001", "3")]),
        ("https://example.org/a; odd [bracket", [("https://example.org/a", ""), ("odd [bracket", "")]),
    ],
)
def test_references(cell, references):
    assert list(references_in(cell)) == references


def test_citations_agree_with_the_list_of_references():
    text = """@book{a, author={de Faria, J. and B, C. and D, E.}, year=1990, title={Zebra}}
    @book{b, author={de Faria, J. and B, C. and F, G.}, year=1990, title={Ant}}
    @misc{c, author={{Summer Institute}}, title={Lists}}"""
    cited = Bibliography(["a[2];B", "c", "notes"], parse_bibtex(text, Place()))
    assert cited.cite("a[2];B;c;notes") == "Faria et al. 1990a: 2; Faria et al. 1990b; Summer Institute n.d.; notes"
    listed = [plain(paragraph.text) for paragraph in cited.blocks()]
    assert [line[:6] for line in listed] == ["Faria,", "Faria,", "notes", "Summer"]
    assert "1990a. Zebra" in listed[0]


def test_abbreviations_are_distinct_and_the_linguists_own_stay():
    names = Names(
        Tree.flat(["Tongan", "Tongareva", "Old Norse", "Ewe", "北京官话方言", "Maori"]), given={"Maori": "TON"}
    )
    assert list(map(names.short.get, names.tree.leaves)) == ["Tog", "Toa", "ONo", "Ewe", "北京官话方言", "TON"]


def test_reflexes_are_grouped_under_named_branches():
    tree = as_tree("(A,((B,C)West,((D,E),F)East));")
    groups = {name: tree.label(node) for name, node in Names(tree).subgroup_of.items()}
    assert groups == {"A": "Proto", "B": "West", "C": "West", "D": "East", "E": "East", "F": "East"}


def test_letters_of_the_ipa_are_filed_under_their_neighbours():
    assert sorted(["*zo", "*ŋa", "*ɛb", "*oa", "*Éa", "*ɓa"], key=alphabetical) == [
        "*ɓa",
        "*Éa",
        "*ɛb",
        "*ŋa",
        "*oa",
        "*zo",
    ]


def test_a_tall_and_deep_tree_is_cut_into_pages_with_every_language():
    chance, clades = random.Random(0), [f"Language_number_{number}" for number in range(130)]
    while len(clades) > 1:
        clades.append(f"({clades.pop(chance.randrange(len(clades)))},{clades.pop()})")
    tree = as_tree(clades[0] + ";")
    pages = tree_block(tree, "").drawings
    assert [label.text for page in pages for label in page.labels] == list(tree.leaves)
    assert len(pages) == 3 and all(page.width <= TEXT_WIDTH and page.height < 600 for page in pages)
