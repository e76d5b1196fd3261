import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform import InputError
from urform.formats.running_text import read_corpora, words_of
from urform.formats.written_words import read_analyses, read_pairs, read_word_counts, read_words


@pytest.fixture
def saved(tmp_path):
    def save(text, name="words.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        "WORD\tCOUNT\nform\t1200\nword\t1\n",
        'My frequency list\n\nFrequency;Word\n"1,200";form\n1;word\n',
        "form\t1200\nword\t1\n",
        "Entry\tCorpus\nWORD\tCOUNT\nform\t1200\nword\t1\n",
        "   1200 form\n      1 word\n",
        "word,count\nform,1000\nword,\nform,200\n",
    ],
)
def test_counts_as_people_save_them(saved, text):
    assert read_word_counts(saved(text)) == {"form": 1200, "word": 1}


@pytest.mark.parametrize(
    "text",
    [
        "the\nform\nof\nthe\nword\n",
        "Historical\nthe\nform\nof\nthe\nword\n",
        "ID,Modern,Old\n1,a,the\n2,b,form\n3,c,of\n4,d,the\n5,e,word\n",
        "the form, of the\n\t“word.”\n",
    ],
)
def test_words_keep_their_order_and_none_is_taken_for_a_header(saved, text):
    assert read_words(saved(text)) == ["the", "form", "of", "the", "word"]


def test_a_row_without_a_word_keeps_its_place(saved):
    assert read_words(saved("ID\tHISTORICAL\n1\tvnd\n2\t\n3\tdaz\n")) == ["vnd", "", "daz"]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_words, "vnd\tund\ndaz\tdas\n", "which column"),
        (read_words, "HISTORICAL\n", "no words under"),
        (read_words, "ID\tHISTORICAL\n", "no words under"),
        (read_word_counts, "WORD\tCOUNT\na\t1\nb\tmany\n", "row 3, column COUNT"),
        (read_word_counts, "WORD\tCOUNT\na\tnan\n", "not a count"),
        (read_word_counts, "COUNT\n17\n3\n", "hardly any words"),
        (read_pairs, "vnd\tund\ndaz\tdas\n", "no column HISTORICAL or MODERN"),
        (read_pairs, f"OLD\tNEW\n{'a' * 101}\tb\n", "row 2: A spelling has more than 100"),
    ],
)
def test_what_cannot_be_read_is_named(saved, read, text, message):
    with pytest.raises(InputError, match=message):
        read(saved(text))


def test_pairs_and_analyses(saved):
    assert read_pairs(saved("Standard;Variant\nund;vnd\n;daz\n")) == [("vnd", "und")]
    assert read_analyses(saved("WORD\tSEGMENTS\nab\ta b / ab\n")) == {"ab": [["a", "b"], ["ab"]]}
    assert read_analyses(saved("WORD\tLEMMA\tFEATURES\nran\trun\tA=1|B=2\n")) == {"ran": [["run", "A=1", "B=2"]]}


def test_words_hold_their_marks():
    assert words_of("हिन्दी भाषा। aͤſt, l'eau 12 wo\u00adrd well-known -") == [
        *("हिन्दी", "भाषा", "aͤſt", "l'eau", "word", "well-known")
    ]


def test_two_corpora_of_one_name_are_refused(saved):
    with pytest.raises(InputError, match="Two texts are named a"):
        read_corpora(saved("x", "a.txt"), saved("y", "a.text"))


@given(st.lists(st.sampled_from([*'\t\n\n ,;"#1²aé\u0301', "WORD", "COUNT", "OLD", "NEW", "LEMMA"])).map("".join))
def test_any_text_gives_words_or_an_input_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed_words.txt"
    path.write_text(text, encoding="utf-8")
    for read in (read_words, read_word_counts, read_pairs, read_analyses, read_corpora):
        try:
            found = read(path)
        except InputError as error:
            assert error.place.file
        else:
            assert found or read is read_analyses


def test_a_total_is_no_word_unless_its_count_says_so(saved):
    assert read_word_counts(saved("Word;Count\nwalk;10\ntotal;2\nTotal;12\n")) == {"walk": 10, "total": 2}
    assert read_word_counts(saved("12 total\n10 walk\n2 talk\n")) == {"walk": 10, "talk": 2}
    assert read_word_counts(saved("Word;Count\nthe;12\nwalk;10\ntotal;2\n")) == {"the": 12, "walk": 10, "total": 2}
