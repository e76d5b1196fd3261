import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.core.table import Table
from urform.core.wordlist import Wordlist
from urform.correspondences import compare_published, find_misalignments, pivot


def listed(*rows):
    table = [
        (name, f"c{cogid}", row.replace("- ", "").removesuffix(" -"), cogid, row, tier)
        for name, cogid, row, tier in rows
    ]
    return Wordlist.from_rows(table, ("DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT", "SYLLABLE"))


# ‘Egg’ is table 5 of Peterson and Picanço; the other sets are made up.
TUPI = listed(
    ("Proto-Tupí", 1, "- u p i ʔ a", ""),
    ("Mundurukú", 1, "t o ps - - a̰", "O N O N"),
    ("Mekéns", 1, "- u p i - a", ""),
    ("Proto-Tupí", 2, "p o", ""),
    ("Mundurukú", 2, "p ɨ", "O N"),
    ("Proto-Tupí", 3, "k u p", ""),
    ("Mundurukú", 3, "ʔ o p", "O N C"),
    ("Mundurukú", 0, "p a", "O N"),
)


def counts(**question):
    return {(*row, *column): len(found) for (row, column), found in pivot(TUPI, **question).cells.items()}


def test_a_count_leads_to_its_words():
    table = pivot(TUPI, rows=["Proto-Tupí"], columns=["Mundurukú"])
    assert (table.count("p", "p"), table.count("p", "ps"), table.count("p", "o")) == (2, 1, 0)
    assert [(site.cogid, site.column) for site in table.cells[("p",), ("p",)]] == [(2, 0), (3, 2)]
    assert next(iter(table.table())) | {"Proto-Tupí": "p", "Mundurukú p": 2, "TOTAL": 3} == next(iter(table.table()))
    assert ["p", "ps", 1, "c1", "- u p i ʔ a", "t o ps - - a̰"] in table.occurrences().rows


def test_a_run_of_sites_shows_where_the_glottal_stop_went():
    found = counts(rows=["Proto-Tupí", "Mundurukú", "Mekéns"], span=3, where=["Proto-Tupí=i ʔ a"])
    assert found == {("i ʔ a", "- - a̰", "i - a"): 1}


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("Proto-Tupí=*k, ʔ", {("k", "ʔ"), ("ʔ", "-")}),
        ("proto-tupí=voiceless velar", {("k", "ʔ")}),
        ("Proto-Tupí:class=K", {("k", "ʔ")}),
        ("Proto-Tupí:position=final", {("a", "a̰"), ("o", "ɨ"), ("p", "p")}),
        ("Proto-Tupí:next=front high vowel", {("p", "ps")}),
        ("Proto-Tupí:previous=k", {("u", "o")}),
        ("Mundurukú:syllable=C", {("p", "p")}),
        ("Mundurukú=∅", {("i", "-"), ("ʔ", "-")}),
    ],
)
def test_filters(condition, expected):
    assert set(counts(rows=["Proto-Tupí"], columns=["Mundurukú"], where=[condition])) == expected


def test_one_language_counts_words_without_cognates_too():
    found = counts(rows=["Mundurukú"], columns=["Mundurukú:next"], where=["Mundurukú=p"])
    assert found == {("p", "ɨ"): 1, ("p", "#"): 1, ("p", "a"): 1}


def test_missing_words_count_only_on_request():
    question = {"rows": ["Proto-Tupí", "Mundurukú", "Mekéns"], "where": ["Proto-Tupí=p"]}
    assert counts(**question) == {("p", "ps", "p"): 1}
    assert counts(**question, missing=True) == {("p", "ps", "p"): 1, ("p", "p", "Ø"): 2}


def test_each_synonym_is_counted():
    words = listed(("A", 1, "t a -", ""), ("B", 1, "d a -", ""), ("B", 1, "s a n", ""))
    table = pivot(words, rows=["A"], columns=["B"])
    assert [table.count(*pair) for pair in (("t", "d"), ("t", "s"), ("-", "n"), ("-", "-"))] == [1, 1, 1, 0]


@given(st.text(st.sampled_from("Mekéns:=,next# *[]V"), max_size=20), st.sampled_from(["", "Mekéns", "Mekéns="]))
def test_any_field_or_filter_gives_a_table_or_an_explanation(text, start):
    for question in ({"rows": [start + text]}, {"rows": ["Mekéns"], "where": [start + text]}):
        with contextlib.suppress(InputError):
            assert sum(pivot(TUPI, **question).row_totals.values()) <= 4


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(InputError, match="next, SYLLABLE"):
        pivot(TUPI, rows=["Mekéns:tone"])


def test_a_published_table_is_confirmed_challenged_and_extended():
    published = Table(["Proto-Tupí", "Mundurukú"], [["*p", "p / b"], ["*ʔ", "Ø"], ["*k", ""]])
    assert compare_published(TUPI, published).reflexes == (
        ("p", "Mundurukú", "p", 2, "confirmed"),
        ("p", "Mundurukú", "b", 0, "not found"),
        ("p", "Mundurukú", "ps", 1, "not published"),
        ("ʔ", "Mundurukú", "-", 1, "confirmed"),
    )


def test_a_sound_in_the_wrong_column_is_found_and_a_regular_loss_is_not():
    rows = [(name, cogid, "k a t", "") for cogid in range(1, 8) for name in "AB"]
    rows += [("C", cogid, "- a t", "") for cogid in range(1, 7)] + [("C", 7, "a - t", "")]
    (case,) = find_misalignments(listed(*rows)).found
    assert (case.language, case.cogid, case.alignment, case.better) == ("C", 7, "a - t", "- a t")


@pytest.mark.parametrize("where", ["Mekéns=frnt vowel", "Mekéns=p i", "Mekéns:position=start", "Mekéns:next=vowels"])
def test_a_filter_that_nothing_could_meet_is_explained(where):
    with pytest.raises(InputError, match=where.partition("=")[2]):
        pivot(TUPI, rows="Mekéns", where=where)
    assert not pivot(TUPI, rows="Mekéns", where="Mekéns=tʃ,long vowel").cells
