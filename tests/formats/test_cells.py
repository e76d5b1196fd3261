import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.formats.cells import read_cell


@pytest.mark.parametrize(
    ("cell", "forms"),
    [
        ("toru, tolu;kolu", ["toru", "tolu", "kolu"]),
        ("toru\ntolu ~ kolu / toru", ["toru", "tolu", "kolu"]),
        ("rua (of people, not things); ua [rare]", ["rua", "ua"]),
        ("/ika/, [iʔa]", ["ika", "iʔa"]),
        ("[ika, ia]", ["ika", "ia"]),
        ("ika 'fish, eel', ia", ["ika", "ia"]),
        ("tapa 'to pound", ["tapa"]),
        ("mudi 'plant smth. like a tree", ["mudi"]),
        ("*[ts]əʔ, *s[i]n [rare]", ["*tsəʔ", "*sin"]),
        ("ka 'ulu", ["ka 'ulu"]),
        ("ika < *ikan", ["ika"]),
        ("ika, (rare)", ["ika"]),
        ("*ika-", ["*ika-"]),
        ("–; am", ["am"]),
        ("*pa: PUA", ["*pa:"]),
        ("mɔ̀ PNP; ika", ["mɔ̀", "ika"]),
        ("MATA KAU", ["MATA KAU"]),
        ("ta-CL ma", ["ta-CL ma"]),
        (r"cɛru\\cɛra", ["cɛru", "cɛra"]),
        *((word, [word]) for word in ("nan", "null", "NA", "ø", "none")),
        *((mark, []) for mark in ("", "?", "--", "—", "#", "Ø", "n/a", "#REF!", "(?)", "?-")),
    ],
)
def test_forms(cell, forms):
    assert read_cell(cell)[:2] == (tuple(forms), "")


@pytest.mark.parametrize(
    ("cell", "forms", "doubt"),
    [
        ("(h)ala", ("ala",), "left out"),
        ("(ika)", ("ika",), "as a word"),
        ("(see fish)", (), "as a note"),
        ("ika?", ("ika",), "as doubt"),
        ("bueno/a", ("bueno", "a"), "after a slash"),
    ],
)
def test_doubts(cell, forms, doubt):
    assert read_cell(cell).forms == forms
    assert doubt in read_cell(cell).doubt


@given(st.text("ab ,;/~()[]{}<>'‘’\"?*-\n", max_size=20))
def test_any_cell_gives_trimmed_forms(cell):
    assert all(form and form == form.strip() for form in read_cell(cell.strip()).forms)
