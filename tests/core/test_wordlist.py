import pickle

import numpy as np
import pandas as pd
import pytest

from urform import InputError, Wordlist
from urform.core.morphemes import by_morpheme, by_word, word_id

WORDS = Wordlist.from_rows(
    [("B", "eye", "m a t a", 7), ("A", "eye", "m a", 7), ("A", "sky", "l a + ŋ i", ""), ("B", "sky", "s k a i", -3)],
    ["DOCULECT", "CONCEPT", "TOKENS", "COGID"],
)


def test_integer_views():
    assert (WORDS.doculects, WORDS.doculect_index.tolist()) == (("B", "A"), [0, 1, 1, 0])
    assert WORDS.tokens.offsets.tolist() == [0, 4, 6, 11, 15]
    assert WORDS.tokens.decode(2) == ["l", "a", "+", "ŋ", "i"]


def test_loans_and_unjudged_words_are_in_no_set():
    assert {cogid: rows.tolist() for cogid, rows in WORDS.cognate_sets().items()} == {7: [0, 1]}


def test_a_changed_copy_leaves_the_original_and_renews_its_views():
    assert WORDS.cogids.tolist() == [7, 7, 0, -3]
    assert WORDS.with_columns(COGID=[1, 2, 3, 4]).cogids.tolist() == [1, 2, 3, 4]
    assert WORDS.take([3, 0])["ID"] == ("4", "1")
    with pytest.raises(TypeError):
        WORDS.columns["COGID"] = ()


def test_it_travels_to_a_worker_and_into_a_frame():
    assert pickle.loads(pickle.dumps(WORDS)) == WORDS
    assert WORDS.to_frame()["TOKENS"].tolist() == list(WORDS["TOKENS"])


def test_text_stays_text_in_a_notebook():
    assert "&lt;b&gt;" in WORDS.with_columns(NOTE=["<b>"] * 4)._repr_html_()


def test_a_missing_language_names_those_there_are():
    with pytest.raises(InputError, match=r"no language named C.*B, A"):
        WORDS.rows_of("C")


def test_morphemes_come_apart_and_back():
    morphemes = by_morpheme(WORDS.with_columns(COGIDS=["1", "1", "2 3", "4 5"]))
    assert morphemes["TOKENS"] == ("m a t a", "m a", "l a", "ŋ i", "s k a i")
    assert by_word(morphemes, morphemes["COGID"]) == ["1", "1", "2 3", "0"]


def test_a_column_from_pandas_keeps_whole_numbers_and_gaps():
    changed = WORDS.with_columns(COGID=pd.Series([10, None, 3, 3]), NOTE=pd.array(["a", None, "", "b"]), SOURCE="mine")
    assert (changed["COGID"], changed["NOTE"]) == (("10", "", "3", "3"), ("a", "", "", "b"))
    assert changed["SOURCE"] == ("mine",) * 4
    with pytest.raises(InputError, match="NOTE has 1 cell for 4 words"):
        WORDS.with_columns(NOTE=["a"])


def test_rows_must_match_their_header():
    with pytest.raises(InputError, match="a cell for each of DOCULECT, CONCEPT, TOKENS"):
        Wordlist.from_rows([(1, "A", "eye", "m a")])


def test_a_missing_column_names_the_step_that_makes_it():
    with pytest.raises(KeyError, match=r"Run urform\.align_cognates first"):
        WORDS["ALIGNMENT"]


def test_names_are_no_positions():
    with pytest.raises(InputError, match="rows_of"):
        WORDS.take(["A"])


def test_each_morpheme_has_its_own_id_alignment_and_set_cells():
    header = ("ID", "DOCULECT", "CONCEPT", "TOKENS", "COGIDS", "ALIGNMENT", "DECIDED_PROTOFORM")
    words = Wordlist.from_rows([(12, "A", "thin", "m a + n i", "1 2", "m a - + n - i", "Ø + n i f i")], header)
    words = words.with_masks(ALIGNMENT=np.array([1], np.uint8))
    morphemes = by_morpheme(words.without_suggestions())
    assert (morphemes["ID"], list(map(word_id, morphemes.ids))) == (("12", "-1202"), [12, 12])
    assert (morphemes["ALIGNMENT"], morphemes["DECIDED_PROTOFORM"]) == (("", "n - i"), ("", "n i f i"))
