from contextlib import suppress
from xml.etree.ElementTree import parse

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.formats.dictionaries import dictionary_words, read_dictionaries
from urform.formats.lift import parse_lift, write_lift
from urform.formats.reading_options import DictionaryOptions
from urform.formats.toolbox import parse_toolbox

TOOLBOX = """\\_sh v3.0  400  MDF 4.0

\\lx ~mata
\\ph maːta
\\ps n2
\\sn 1
\\ge eye
\\gn ojo
\\sn 2
\\ge point
\\de sharp point of
 a |fv{tao}
\\zz private
\\se mata vai
\\ps n
\\ge water_spring
\\lx inu
\\ps vt
\\ge drink
\\dt 01/Jan/2020

\\ps n
\\ge orphan

\\lx
\\ge nameless
"""
LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<lift version="0.13"><header><fields/></header>
<entry id="a"><lexical-unit><form lang="x"><text>na<span lang="y">la</span></text></form></lexical-unit>
<variant><form lang="x"><text>nal</text></form></variant>
<sense id="s"><grammatical-info value="Noun"/><gloss lang="en"><text>fish &amp; eel</text></gloss>
<gloss lang="tpi"><text>pis</text></gloss><note><form lang="en"><text>rare</text></form></note>
<subsense><definition><form lang="en"><text>catch</text></form></definition></subsense></sense></entry>
<entry id="b"><sense/></entry>
<entry id="c" dateDeleted="2020-01-01"/>
</lift>"""


@pytest.fixture
def read(tmp_path):
    def words(name, text, encoding="utf-8", **options):
        (tmp_path / name).write_text(text, encoding, newline="")
        return dictionary_words(read_dictionaries([tmp_path / name]), DictionaryOptions(**options))

    return words


@pytest.mark.parametrize(("name", "encoding"), [("Aa.sfm", "utf-8"), ("Aa.txt", "utf-16"), ("Aa.txt", "utf-8-sig")])
def test_toolbox_entries_senses_and_problems(read, name, encoding):
    words = read(name, TOOLBOX.replace("\n", "\r\n"), encoding)
    assert words.doculects == ("Aa",)
    assert words["FORM"] == ("~mata", "mata vai", "inu")
    assert words["TOKENS"][0] == "m a t a"
    assert words["GLOSS"] == ("eye | sharp point of a tao", "water spring", "drink")
    found = [(problem.kind, problem.place.row) for problem in words.problems]
    assert found == [("set aside", 22), ("set aside", 25), ("unknown marker", 13)]


def test_options_choose_what_is_compared(read, tmp_path):
    assert read("Aa.sfm", TOOLBOX, pos=("N",))["FORM"] == ("~mata", "mata vai")
    assert read("Aa.sfm", TOOLBOX, gloss_language="national")["GLOSS"] == ("ojo", "", "")
    assert read("Aa.sfm", TOOLBOX, pronunciation=True)["TOKENS"][0] == "m aː t a"
    (tmp_path / "profiles").mkdir()
    (tmp_path / "profiles" / "aa.tsv").write_text("Grapheme\tIPA\nt\tk\n", "utf-8")
    assert read("Aa.sfm", TOOLBOX, profile=tmp_path / "profiles")["TOKENS"][0] == "m a k a"
    with pytest.raises(InputError, match="parts of speech are n2, n, vt"):
        read("Aa.sfm", TOOLBOX, pos=("adverb",))


def test_a_table_keeps_its_ids_and_columns(read):
    text = "My words\nid;Language;Headword;Definition;Page\n7;A;ika;fish, eel;3\n8;B;;nothing;4\n9;B;iʔa, ia;fish;5\n"
    words = read("words.csv", text)
    assert (words["ID"], words["DOCULECT"], words["Page"]) == (("7", "9"), ("A", "B"), ("3", "5"))
    assert (words["FORM"][1], words["TOKENS"][1], words["GLOSS"][0]) == ("iʔa, ia", "i ʔ a", "fish, eel")
    assert [problem.place.row for problem in words.problems] == [4]


def test_lift_is_read_and_written_back_whole(read, tmp_path):
    words = read("x.lift", LIFT)
    assert (words["FORM"], words["POS"], words["GLOSS"]) == (("nala",), ("Noun",), ("fish & eel | catch",))
    assert [problem.place.row for problem in words.problems] == [8]
    (first,) = read_dictionaries([tmp_path / "x.lift"])
    write_lift(first, tmp_path / "y.lift")
    assert read_dictionaries([tmp_path / "y.lift"]) == [first]
    written = parse(tmp_path / "y.lift")
    assert (written.findtext(".//variant//text"), written.findtext(".//note//text")) == ("nal", "rare")
    assert written.getroot()[0].tag == "header"


def test_a_gloss_stays_unless_the_definition_has_its_words(read):
    text = "\\lx a\n\\ge ear\n\\de organ of hearing\n\\lx ~abu ~te\n\\ge sit.down\n\\de Sit down, rest"
    words = read("Aa.sfm", text)
    assert words["GLOSS"] == ("ear; organ of hearing", "Sit down, rest")
    assert words["TOKENS"][1] == "a b u + t e"


def test_what_a_dictionary_calls_borrowed_is_a_loan_in_either_format(read, tmp_path):
    text = "\\lx gita\n\\ge guitar\n\\bw English\n\\lx mata\n\\ge eye\n\\bw\n\\lx buka\n\\bw English"
    assert read("a.sfm", text).cogids.tolist() == [-1, 0, -2]
    assert read("a.sfm", text, fresh=True).cogids.tolist() == [0, 0, 0]
    write_lift(read_dictionaries([tmp_path / "a.sfm"])[0], tmp_path / "a.lift")
    assert dictionary_words(read_dictionaries([tmp_path / "a.lift"])).cogids.tolist() == [-1, 0, -2]


def test_toolbox_becomes_lift(read, tmp_path):
    before = read("a.sfm", TOOLBOX.replace("drink", "dri\x01nk").replace("\x01nk", "nk\x01"), pronunciation=True)
    write_lift(read_dictionaries([tmp_path / "a.sfm"])[0], tmp_path / "a.lift")
    after = dictionary_words(read_dictionaries([tmp_path / "a.lift"]), DictionaryOptions(pronunciation=True))
    assert (after["TOKENS"], after["POS"]) == (before["TOKENS"], before["POS"])
    assert after["GLOSS"] == (*before["GLOSS"][:2], "drink")


@pytest.mark.parametrize(
    ("text", "cause", "row"),
    [
        ("<lift>\n<entry>\n</lift>", "mismatched tag", 3),
        ('\n<!DOCTYPE lift [<!ENTITY a "b">]>\n<lift>&a;</lift>', "never expanded", 2),
        ('<!DOCTYPE lift [<!ENTITY a SYSTEM "beside.txt">]><lift>&a;</lift>', "never expanded", 1),
        ("<lift>\n" + "<entry>" * 200, "nested", 2),
        ("<lift-ranges/>", "not <lift>", 1),
    ],
)
def test_bad_xml_is_located(read, text, cause, row):
    with pytest.raises(InputError, match=cause) as caught:
        read("x.lift", text)
    assert caught.value.place.row == row


def pieces_of(text):
    return st.lists(st.sampled_from(text.splitlines(keepends=True)) | st.text(max_size=4), max_size=20).map("".join)


@given(pieces_of(TOOLBOX))
def test_any_toolbox_text_gives_words_or_an_input_error(text):
    with suppress(InputError):
        assert all(dictionary_words([parse_toolbox(text, "a.sfm")])["TOKENS"])


@given(st.integers(0, len(LIFT)), st.integers(0, 60), st.text(max_size=4))
def test_any_damage_to_lift_gives_words_or_an_input_error(start, length, text):
    with suppress(InputError):
        damaged = LIFT[:start] + text + LIFT[start + length :]
        assert all(dictionary_words([parse_lift(damaged.encode(), "a.lift")])["TOKENS"])


def test_lift_keeps_to_one_writing_system(saved):
    def entry(**forms):
        texts = "".join(
            f'<form lang="{code.replace("_", "-")}"><text>{text}</text></form>' for code, text in forms.items()
        )
        return f"<entry><lexical-unit>{texts}</lexical-unit></entry>"

    entries = entry(th="ตา", th_fonipa="taː") + entry(th_Zxxx_x_audio="a.wav", th_fonipa="huː") + entry(th="มือ")
    (found,) = read_dictionaries(saved(f"<lift>{entries}</lift>", "thai.lift"))
    assert [entry.headword for entry in found.entries] == ["taː", "huː", ""]
    assert [problem.kind for problem in found.problems] == ["writing system", "set aside"]


def test_toolbox_from_fieldworks_and_fields_that_only_lift_needs(tmp_path):
    text = "\\lx_Kol kuli\n\\hm 2\n\\g_Eng skin\n\\et *kulit\n\\es PAn\n\\xv kuli lahi\n\\xe big skin\n\\sd body"
    found = parse_toolbox(text, "kola.sfm")
    assert (found.entries[0].headword, found.entries[0].meaning("en"), found.problems) == ("kuli", "skin", ())
    write_lift(found, tmp_path / "kola.lift")
    written = (tmp_path / "kola.lift").read_text(encoding="utf-8")
    assert all(part in written for part in ('order="2"', 'source="PAn"', "*kulit", "kuli lahi", "big skin", "body"))


def test_a_file_name_with_separate_accents_names_the_same_language(tmp_path):
    (path := tmp_path / "Ma\u0304ori.sfm").write_text("\\lx mata\n\\ge eye\n", encoding="utf-8")
    assert read_dictionaries([path])[0].language == "M\u0101ori"
