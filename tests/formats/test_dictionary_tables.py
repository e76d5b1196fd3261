from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from urform.core.errors import InputError
from urform.formats.dictionaries import dictionary_words, read_dictionaries
from urform.formats.reading_options import DictionaryOptions


def read(path, text=None, **options):
    if text is not None:
        path.write_text(text.replace("|", "\t"), "utf-8")
    return dictionary_words(read_dictionaries([path]), DictionaryOptions(**options))


@pytest.mark.parametrize(
    "header",
    [
        "No.|Teop|Word class|English definition",
        "Entry|Teop word|POS|Gloss (English)",
        "Sense|Headword (orthography)|Part of speech|English",
        "#|Tuwari|Word class|Meaning",
        "\\hm|\\lx|\\ps|\\ge",
    ],
)
def test_headwords_and_glosses_are_found_under_their_makers_headings(tmp_path, header):
    words = read(tmp_path / "Teop.tsv", f"A Teop–English dictionary\n\n{header}\n1|mata|n|eye\n2|tok|n|meaning\n")
    assert (words["FORM"], words["GLOSS"], words["POS"]) == (("mata", "tok"), ("eye", "meaning"), ("n", "n"))


@pytest.mark.parametrize("text", ["Tuwari|Pisin|English\nmata|ai|eye", "mata|eye\ntok|meaning\ninu|drink"])
def test_unclear_columns_are_refused_at_their_row(tmp_path, text):
    with pytest.raises(InputError, match="Head them FORM and GLOSS") as caught:
        read(tmp_path / "a.tsv", f"My words\n{text}")
    assert caught.value.place.row == 2


def test_each_sheet_of_words_is_a_language(tmp_path):
    book = Workbook()
    sheets = {
        "Tongan": [["Tongan", "English"], ["tolu", "three"]],
        "Abbreviations": [["Abbreviation", "Meaning"], ["n", "noun"]],
        "Maori": [["Form", "Gloss"], ["toru", "three"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "both.xlsx")
    words = read(tmp_path / "both.xlsx")
    assert (words["DOCULECT"], words["FORM"]) == (("Tongan", "Maori"), ("tolu", "toru"))


def test_definitions_and_pronunciations_count_and_no_column_is_lost(tmp_path):
    text = "Form|IPA|Gloss|Definition|Dialect|Note|Note||Score\nnga|ŋa|ear|organ of hearing|north|a|b|c|5\nmata|||eye\n"
    words = read(tmp_path / "Aa.tsv", text, pronunciation=True)
    assert (words.doculects, words["GLOSS"]) == (("Aa",), ("ear; organ of hearing", "eye"))
    assert words["TOKENS"] == ("ŋ a", "m a t a")
    kept = [words[name][0] for name in ("Dialect", "Note", "Note_2", "COLUMN_H", "SOURCE_Score")]
    assert kept == ["north", "a", "b", "c", "5"]


CELLS = st.sampled_from(["FORM", "Gloss", "English", "Aa", "Language", "COGID", "ID", "TOKENS", "1", "", "mata"])


@given(st.lists(st.lists(CELLS | st.text(max_size=3), min_size=2, max_size=4), max_size=5), st.booleans())
def test_any_table_gives_words_or_an_input_error(tmp_path_factory, rows, headed):
    text = "FORM|GLOSS|" * headed + "\n".join(map("|".join, rows))
    with suppress(InputError):
        assert all(read(tmp_path_factory.getbasetemp() / "Aa.tsv", text)["TOKENS"])
