import pytest

from urform.core.errors import InputError
from urform.formats.queries import read_queries
from urform.formats.reading_options import ReadingOptions


@pytest.fixture
def queries(tmp_path):
    def read(cells, *arguments, column="FORM", cogid="1"):
        rows = "".join(f"A\t{cell}\t{cogid}\n" for cell in cells)
        (tmp_path / "queries.tsv").write_text(f"DOCULECT\t{column}\tCOGID\n{rows}", encoding="utf-8")
        return read_queries(tmp_path / "queries.tsv", *arguments)

    return read


def test_words_are_read_as_in_a_list_and_any_mark_for_no_word_asks(queries):
    found = queries(["Fetu:", "[fetu] (star)", "hetu; etu", "??", "-", ""])
    assert found["TOKENS"] == ("f e t uː", "f e t u", "h e t u", "?", "?", "?")
    assert [(problem.place.row, problem.message[:5]) for problem in found.problems] == [(4, "“etu”")]


def test_given_segments_are_tidied_and_whole_words_among_them_cut(queries):
    assert queries(["( f e ) - t u", "?"], column="TOKENS")["TOKENS"] == ("f e t u", "?")
    assert queries(["fetu", "?"], column="TOKENS")["TOKENS"] == ("f e t u", "?")


@pytest.mark.parametrize(
    ("sounds", "tokens"), [(["t", "s", "a"], "t s a i"), (["tsʰ", "a"], "ts a i"), (["t", "au"], "t s ai")]
)
def test_words_are_segmented_like_the_lists(queries, sounds, tokens):
    assert queries(["tsai", "?"], sounds)["TOKENS"][0] == tokens


def test_the_lists_notation_holds_for_the_queries(queries):
    assert queries(["SaN", "?"], (), ReadingOptions(xsampa=True))["TOKENS"] == ("ʃ a ŋ", "?")


def test_a_spreadsheets_whole_number_names_a_set(queries):
    assert queries(["ma", "?"], cogid="7.0").cogids.tolist() == [7, 7]


def test_a_cell_that_is_no_word_is_named(queries):
    with pytest.raises(InputError, match=r"row 3.*“123”"):
        queries(["?", "123"])
