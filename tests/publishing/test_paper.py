import html
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest
from playwright.sync_api import expect
from polynesian_sample import sample
from workbench.test_browser import go, served

import urform as api
from urform.core.errors import InputError
from urform.publishing.paper import PARTS

TREE = "((Tongan,Niuean)Tongic,((Samoan,Tuvaluan),(Hawaiian,(Maori,Tahitian,Rarotongan))Eastern)Nuclear);"
BIBTEX = r"""
@book{pukui, author = {Pukui, Mary K. and Elbert, Samuel H.}, year = 1986, title = {Hawaiian dictionary},
  address = {Honolulu}, publisher = {University of Hawaii Press}}
@article{lemaitre, author = {Lema{\^i}tre, Yves}, date = {1973-05}, title = {Lexique & usage}, journaltitle = {Cahiers}}
@book{uncited, author = {Nobody, A.}, year = 2000, title = {Never cited}}
"""
TYPED = r"50% #1 & $x_y {a} \input{x} <b>=1+1</b>"
needs_latex = pytest.mark.skipif(not (shutil.which("xelatex") and shutil.which("pdftotext")), reason="needs XeLaTeX")


@pytest.fixture(scope="module")
def study():
    """With a little of everything that a linguist can decide or note."""
    words = api.find_cognates(sample(40))
    rows, cogids = list(words), words.cogids.copy()
    at = {(row["DOCULECT"], row["CONCEPT"]): number for number, row in enumerate(rows)}
    cogids[at["Maori", "three"]] *= -1
    cogids[cogids == cogids[at["Maori", "hand"]]] = cogids[at["Maori", "five"]]

    def column(cells):
        return [cells.get((row["DOCULECT"], row["CONCEPT"]), cells.get(row["CONCEPT"], "")) for row in rows]

    sources = {"Hawaiian": "pukui[{ID}]", "Tahitian": "Lemaître 1973: {ID}", "Tongan": "field notes"}
    words = words.with_columns(COGID=cogids).with_columns(
        SOURCE=[sources.get(row["DOCULECT"], "").format(**row) for row in rows],
        NOTE=column({("Samoan", "eye"): TYPED}),
        IRREGULAR=column({("Niuean", "eye"): "analogical"}),
        DONOR=column({("Maori", "three"): "Tahitian"}),
        DONOR_WORD=column({("Maori", "three"): "toru"}),
        DECIDED_PROTOFORM=column({"eye": "m a t a"}),
        SET_GLOSS=column({"eye": "eye, face"}),
        SET_NOTE=column({"eye": "Also of a point."}),
        SET_SOURCE=column({"eye": "pukui[ix]"}),
    )
    notes = {"law": {"Hawaiian: t > k": {"note": "Not on Niihau.", "source": "pukui[xvii]"}}}
    notes["phoneme"] = {"t": {"note": "Dental in Tongan."}}
    return api.analyse(words.with_settings(notes=notes), tree=TREE, laws="== Hawaiian\nk > ʔ\nt > k")


def published(study, folder, extension, **options):
    (folder / "refs.bib").write_text(BIBTEX, encoding="utf-8")
    api.publish(study, folder / f"paper{extension}", bibliography=folder / "refs.bib", family="Polynesian", **options)
    return folder / f"paper{extension}"


def lines_of(path):
    """What a reader sees, a paragraph or a row to the line."""
    if path.suffix == ".xlsx":
        rows = (row for sheet in openpyxl.load_workbook(path) for row in sheet.values)
        lines = [" ".join(str(cell) for cell in row if cell is not None) for row in rows]
    elif path.suffix == ".docx":
        lines = []
        for block in docx.Document(path).iter_inner_content():
            is_table = hasattr(block, "rows")
            lines += [" ".join(c.text for c in row.cells) for row in block.rows] if is_table else [block.text]
    elif path.suffix == ".html":
        lines = html.unescape(re.sub("<[^>]*>", "", re.sub("</t[dh]>", " ", path.read_text("utf-8")))).splitlines()
    else:
        source = re.sub(r"(\\reflex\{[^}]*\})", r"\1 ", path.read_text("utf-8")).replace("~", " ")
        lines = re.sub(r"\\[a-z]+|[{}]", "", source).splitlines()
    return [" ".join(line.split()) for line in lines]


@pytest.mark.parametrize("extension", [".docx", ".tex", ".html", ".xlsx"])
def test_every_proto_form_reflex_and_source_is_printed(study, tmp_path, extension):
    lines = lines_of(published(study, tmp_path, extension, parts="etymologies,references"))
    cited = {"Hawaiian": "Pukui and Elbert 1986: {ID}", "Tahitian": "Lemaître 1973: {ID}", "Tongan": "field notes"}
    words, entries, head = list(study.reconstruction.words), {}, None
    for line in lines:
        if found := re.match(r"(\d+)\.? (\*\S+)", line):
            head = found.groups()
        entries.setdefault(head, []).append(line)
    entries.pop(None)
    assert len(entries) == len(study.reconstruction) > 35
    for form in study.reconstruction:
        wanted = [
            re.compile(rf"{w['DOCULECT']} (\? )?{w['FORM']}(?!\S).*{cited.get(w['DOCULECT'], '').format(**w)}")
            for w in (words[row] for row in form.aligned.words)
        ]
        rivals = [own for (_, headword), own in entries.items() if headword == "*" + "".join(form.tokens)]
        assert any(all(any(map(reflex.search, own)) for reflex in wanted) for own in rivals), form
    text = "\n".join(lines).replace("\\&", "&")
    assert "Pukui, Mary K. & Samuel H. Elbert. 1986. Hawaiian dictionary. Honolulu" in text
    assert "Lemaître, Yves. 1973. Lexique & usage. Cahiers." in text
    assert "Never cited" not in text


def test_an_entry_says_all_that_is_known(study, tmp_path):
    lines = lines_of(published(study, tmp_path, ".docx"))
    start = next(at for at, line in enumerate(lines) if re.match(r"\d+\. \*mata ", line))
    assert lines[start].endswith("*mata ‘eye, face’ (Proto-Polynesian)")
    assert lines[start + 1 : start + 4] == [
        "Tongic",
        "Tongan mata ‘eye’ (field notes)",
        "Niuean mata ‘eye’ (analogical)",
    ]
    assert {f"Samoan mata ‘eye’ ({TYPED})", "Also of a point.", "See Pukui and Elbert 1986: ix."} <= set(lines)
    assert "Not inherited: Maori toru (loan from Tahitian toru)." in lines
    assert sum(bool(re.match(r"\d+\. \*[lr]ima ", line)) for line in lines) == 1
    text = "\n".join(lines)
    assert re.search(r"^five: (\*[lr]ima \d+)$", text, re.M)[1] == re.search(r"^hand: (.*)$", text, re.M)[1]
    assert re.search(r"t > k .*Not on Niihau\. \(Pukui and Elbert 1986: xvii\)", text)
    assert "Hawaiian Haw Eastern 40 Pukui and Elbert 1986" in lines
    assert f"given for 1 set and suggested for {len(study.reconstruction) - 1}" in text
    assert "The tree was given." in text


def test_the_sound_system_and_the_order_of_laws_are_printed_with_their_evidence(study, tmp_path):
    book = openpyxl.load_workbook(published(study, tmp_path, ".xlsx"))
    rows = [row for row in book["Reflexes of the phonemes"].values if row[1]]
    languages = ("Ton", "Niu", "Sam", "Tuv", "Haw", "Mao", "Tah", "Rar")
    assert rows[0][1:9] == languages
    assert next(row for row in rows if row[0] == "*k")[1:9] == ("k", "k", "ʔ", "k", "ʔ", "k", "ʔ", "k")
    lines = lines_of(published(study, tmp_path, ".docx"))
    start = lines.index("*t")
    assert lines[start + 1].endswith("Dental in Tongan.")
    assert re.match(r"t t t t k t t t .*\*\S*t\S* ‘.*’ \(\d+\): \w{3} \S*t\S*, Haw \S*k", lines[start + 3])
    assert any(re.match(r"Hawaiian k > ʔ t > k counterfeeding \*\S*t.* > \S*k\S*, not \S*ʔ", line) for line in lines)
    shapes = [line.split()[0] for line in lines[lines.index("Shape Syllables Examples") + 1 :][:2]]
    assert shapes == ["CV", "V"]


def test_word_has_real_styles_and_the_same_bytes_twice(study, tmp_path):
    first = published(study, tmp_path, ".docx").read_bytes()
    assert published(study, tmp_path, ".docx").read_bytes() == first
    file = docx.Document(tmp_path / "paper.docx")
    assert [p.text for p in file.paragraphs if p.style.name == "Heading 1"] == [title for title, _ in PARTS.values()]
    assert all(table.rows[0].cells and table._tbl.xpath("w:tr[1]/w:trPr/w:tblHeader") for table in file.tables)
    page = file.sections[0]
    room = page.page_width - page.left_margin - page.right_margin
    assert max(sum(column.width for column in table.columns) for table in file.tables) <= room
    assert {run.style.font.italic for p in file.paragraphs for run in p.runs if run.text == "maka"} == {True}
    body = zipfile.ZipFile(tmp_path / "paper.docx").read("word/document.xml").decode()
    assert set(re.findall('w:anchor="(.*?)"', body)) == set(re.findall('w:name="(.*?)"', body))


def test_a_note_beside_every_reflex_is_printed_once(tmp_path):
    words = sample(8)
    words = words.with_columns(NOTE=["ask again" * (concept == "three") for concept in words["CONCEPT"]])
    api.publish(words, tmp_path / "paper.html")
    assert (tmp_path / "paper.html").read_text("utf-8").count("ask again") == 1


def test_users_text_is_no_formula_and_no_markup(study, tmp_path, page):
    book = openpyxl.load_workbook(published(study, tmp_path, ".xlsx", title="=1+1"))
    assert not any(cell.data_type == "f" for sheet in book for row in sheet.rows for cell in row)
    page.goto(published(study, tmp_path, ".html", font="x'</style><b>", title=TYPED).as_uri())
    expect(page.locator("h1")).to_have_text(TYPED)
    expect(page.locator(".reflex", has_text=TYPED)).to_have_count(1)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def typeset(path):
    subprocess.run(["xelatex", "-halt-on-error", path.name], cwd=path.parent, check=True, capture_output=True)
    assert not re.findall(r"Overfull \\hbox.*|Missing character.*", path.with_suffix(".log").read_text("utf-8"))
    printed = subprocess.run(["pdftotext", "-raw", path.with_suffix(".pdf"), "-"], check=True, capture_output=True)
    return "".join(printed.stdout.decode().split())


@needs_latex
def test_latex_fits_the_page(study, tmp_path):
    assert "".join(TYPED.split()) in typeset(published(study, tmp_path, ".tex", title="W" * 90))


@needs_latex
def test_every_table_fits_the_narrowest_standard_class(study, tmp_path):
    names = ("words", "reconstruction", "patterns", "derivations")
    for name in names:
        api.write(getattr(study, name), tmp_path / f"{name}.tex")
    start = r"\documentclass[12pt]{article}\usepackage{booktabs,longtable,fontspec}"
    start += r"\IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}}{\tracinglostchars=0}\begin{document}"
    (tmp_path / "own.tex").write_text(start + "".join(rf"\input{{{name}}}" for name in names) + r"\end{document}")
    assert "eye,face*matamata‘eye’" in typeset(tmp_path / "own.tex")


def test_the_command_prints_a_study_as_run_has_it(urform):
    api.write(sample(), "words.tsv")
    urform("run", "words.tsv", "--method", "majority", "-o", "out")
    urform(
        "publish", "words.tsv", "--method", "majority", "--parts", "Etymologies", "--parts", "method", "-o", "p.xlsx"
    )
    book = openpyxl.load_workbook("p.xlsx")
    assert book.sheetnames == ["Etymologies", "Method"]
    rows = [row.split("\t") for row in Path("out/protoforms.tsv").read_text("utf-8").splitlines()[1:]]
    assert {(row[-1], row[1]) for row in list(book["Etymologies"].values)[1:]} == {(int(r[0]), r[2]) for r in rows}
    urform("convert", "out/wordlist.tsv", "-o", "sets.docx")
    assert ["eye", "*mata", "mata"] in [
        [c.text for c in row.cells[:3]] for row in docx.Document("sets.docx").tables[0].rows
    ]


def test_a_cldf_dataset_brings_its_bibliography(urform):
    api.write(sample(4).with_columns(SOURCE="pukui[3]").with_settings(bibliography=BIBTEX), "data.cldf")
    urform("publish", "data.cldf", "-o", "p.html")
    assert lines_of(Path("p.html"))[-4].startswith("Pukui, Mary K. & Samuel H. Elbert. 1986.")


def test_a_published_dataset_has_the_proto_forms_and_both_bibliographies(urform):
    sources = ["pukui[3]", "other"] * 16
    api.write(sample(4).with_columns(SOURCE=sources).with_settings(bibliography=BIBTEX), "words.tsv")
    Path("more.bib").write_text("@book{other, author = {Other, A.}, year = 1999, title = {More}}", encoding="utf-8")
    urform("publish", "words.tsv", "--bibliography", "more.bib", "-o", "data.cldf")
    assert re.search("t o [lr] u,suggested", Path("data.cldf/cognatesets.csv").read_text("utf-8"))
    works = Path("data.cldf/sources.bib").read_text("utf-8")
    assert "Hawaiian dictionary" in works and "Other, A." in works


def test_bad_calls_are_explained_and_write_nothing(urform, study):
    api.write(sample(4), "words.xlsx")
    Path("broken.bib").write_text("@book{a, title = {open", encoding="utf-8")
    Path("refs.ris").write_text("TY  - BOOK", encoding="utf-8")
    for options, message in {
        ("-o", "p.pdf"): ".docx, .tex, .html or .xlsx",
        ("-o", "words.xlsx"): "overwrite this input",
        ("--parts", "index", "-o", "p.tex"): "no part index",
        ("--parts", "references", "-o", "p.tex"): "nothing to print",
        ("--bibliography", "broken.bib", "-o", "p.tex"): "broken.bib: The bibliography cannot be read",
        ("--bibliography", "refs.ris", "-o", "p.tex"): "no BibTeX entries",
    }.items():
        assert message in urform("publish", "words.xlsx", *options, fails=True).err
    with pytest.raises(InputError, match="takes no tree"):
        api.publish(study, "p.tex", tree=TREE)
    with pytest.raises(InputError, match="no option famly"):
        api.publish("words.xlsx", "p.tex", famly="X")
    assert not list(Path().glob("p.*"))


def test_the_workbench_publishes_the_chosen_parts(page, tmp_path):
    (tmp_path / "refs.bib").write_text(BIBTEX, encoding="utf-8")
    with served(page, tmp_path) as state:
        state.start(sample(8).with_columns(SOURCE="pukui[3]"))
        page.reload()
        go(page, "Publish")
        page.get_by_label("Family", exact=True).fill("Polynesian")
        page.get_by_label("Sound laws", exact=True).uncheck()
        page.locator("main input[type=file]").set_input_files(tmp_path / "refs.bib")
        expect(page.get_by_text("The project has one.")).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("button", name="Word", exact=True).dblclick()
        texts = [paragraph.text for paragraph in docx.Document(str(download.value.path())).paragraphs]
    assert texts[0] == "A reconstruction of Proto-Polynesian"
    assert "Etymologies" in texts and "Sound laws" not in texts
    assert texts[-1].startswith("Pukui, Mary K.")


@needs_latex
def test_a_long_name_fits_its_column_of_the_index(tmp_path):
    words = sample(8)
    words = words.with_columns(DOCULECT=[own.replace("Maori", "Ravennate_Romagnol") for own in words["DOCULECT"]])
    api.publish(words, tmp_path / "paper.tex", parts=["forms"])
    assert "Ravennate_Romagnol" in typeset(tmp_path / "paper.tex")
