import zipfile
from contextlib import suppress

import docx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError, OutputError, Place
from urform.core.table import Table
from urform.formats import tables, workbooks
from urform.formats.documents.latex import escape
from urform.formats.tables import read_records, read_sheets, write_table
from urform.formats.text import decoded


@given(st.text("ptʰʷəŋʃːʔ⁵˥ã\t\n ж", max_size=300))
def test_utf8_is_never_taken_for_a_code_page(text):
    assert decoded(text.encode(), Place()) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("head;tête;Köpfe\nfoot;pied;Füße\nstar;étoile;Stern\n", encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-32", "cp1252", "mac_roman")
    ]
    + [("hand,рука,рука\nfoot,нога,нога\n", "cp1251")],
)
def test_encodings(text, encoding):
    assert decoded(text.replace("\n", "\r\n").encode(encoding), Place()) == text


@pytest.mark.parametrize(
    "text",
    [
        "a|b\nx, y|1,5\nz|2",
        'a,b\n"x, y","1,5"\nz,2',
        'a, b\n"x, y", "1,5"\nz, 2',
        "a;b\nx, y;1,5\nz;2\n;\n",
        "sep=;\na;b\nx, y;1,5\nz;2",
        '"a"|"b"\r"x, y"|"1,5"\r"z"|2',
        'a|b\n"x, y"|"1,5"\nz|2',
        "# a comment\n|a |b|\n\n| x,\xa0y|1,5\n|z\u200b|2|",
    ],
)
def test_separators_and_quoting(saved, text):
    assert read_sheets(saved(text))[0].rows == [["a", "b"], ["x, y", "1,5"], ["z", "2"]]


@pytest.mark.parametrize(
    "text", ['a|b\n"kat|"hund\nx|y"', 'a|b\nx|"\ny|"', 'a|b\n"so"|c', 'word\n"\nand\n"\n,\n;\nor', 'a,b\n"x,y\nz,w']
)
def test_quotation_marks_that_quote_nothing_stay(saved, text):
    cells = text.replace("|", "\n").split("\n") if "a,b" not in text else ["a", "b", '"x', "y", "z", "w"]
    assert [cell for row in read_sheets(saved(text))[0].rows for cell in row] == cells


def test_records_know_their_rows(saved):
    records = read_records(saved('Title\n\nWord form:,n\n"a\nb",1\nc,2'), ["WORD_FORM", "COUNT"], {"N": "COUNT"})
    assert records.column("WORD_FORM") == ["a\nb", "c"]
    assert records.row_numbers == [4, 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n", "is empty"),
        ("A|C\n1|2", "no column B; it has A, C"),
        ("My notes\nC|D\n1|2", "row 2: The header has no column A or B; it has C, D"),
        ("A|B|b\n1|2|3", "Two columns are named B"),
        ("A|B", "no rows under"),
        ("PK\x03\x04 broken", "not a workbook"),
        ("\0\1\0\2\0\3\0\4\0", "not a text file"),
    ],
)
def test_refusals(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_records(saved(text), ["A", "B"])


def test_workbook_numbers_and_merged_cells(workbook):
    [sheet] = read_sheets(workbook(["B2:B3"], Words="\n|hand|12\n||nan"))
    assert (sheet.rows, sheet.row_numbers, sheet.letters(0)) == ([["hand", "12"], ["hand", "nan"]], [2, 3], "B")


def test_ods(tmp_path):
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{c}</text:p></table:table-cell>' for c in "aŋ"
    )
    table = f'<table:table table:name="S"><table:table-row>{cells}</table:table-row></table:table>'
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    assert read_sheets(tmp_path / "t.ods")[0].rows == [["a", "ŋ"]]


def test_limits(saved, workbook, tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(InputError, match="1,048,576 rows and 16,384 columns"):
        read_sheets(tmp_path / "far.xlsx")
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to more"):
        read_sheets(workbook(Words="a|b"))
    monkeypatch.setattr(tables, "MOST_ROWS", 3)
    with pytest.raises(InputError, match="more than 3 rows"):
        read_sheets(saved("a|b\n" * 4))


@pytest.mark.parametrize("name", ["t.tsv", "t.csv", "t.xlsx"])
def test_text_stays_text(tmp_path, name):
    row = ["=1+1", "- a b", "@x", "'=y", "#N/A", "_x0041_", "007"]
    write_table(tmp_path / name, Table(list("abcdefgh"), [[*row, -0.5]]))
    assert read_sheets(tmp_path / name)[0].rows[1] == [*row, "-0.5"]
    if name == "t.xlsx":
        assert [cell.data_type for cell in openpyxl.load_workbook(tmp_path / name).active[2]] == list("sssssssn")
    if name == "t.csv":
        assert "\n'=1+1,'- a b,'@x,''=y," in (tmp_path / name).read_text(encoding="utf-8")


def test_tsv_cells_cannot_break_rows(tmp_path):
    write_table(tmp_path / "t.tsv", Table(["a", "b"], [["x\ty\nz", None]]))
    assert (tmp_path / "t.tsv").read_text(encoding="utf-8") == "a\tb\nx y z\t\n"


def test_latex(tmp_path):
    assert escape(r"\input{x} 5% a--b") == r"\textbackslash{}input\{x\} 5\% a-{}-b"
    write_table(tmp_path / "t.tex", Table(["Proto", "N"], [["*p_a", 3]]))
    text = (tmp_path / "t.tex").read_text(encoding="utf-8")
    assert r"{*}p\_a & \raggedleft 3 \tabularnewline" in text


def test_word(tmp_path):
    write_table(tmp_path / "t.docx", Table(["Proto", "N"], [["<*pa>\0", 0.5], ["", 0]]))
    rows = docx.Document(tmp_path / "t.docx").tables[0].rows
    assert [[cell.text for cell in row.cells] for row in rows] == [["Proto", "N"], ["<*pa>", "0.5"], ["", "0"]]


def test_unknown_extension(tmp_path):
    with pytest.raises(OutputError, match=r"as \.pdf"):
        write_table(tmp_path / "t.pdf", Table(["a"], []))


@given(st.binary(max_size=60) | st.text('ab\t,;"\n\r #', max_size=60).map(str.encode))
def test_any_bytes_give_a_grid_or_an_input_error(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_bytes(data)
    with suppress(InputError):
        assert len({len(row) for row in read_sheets(path)[0].rows}) == 1
