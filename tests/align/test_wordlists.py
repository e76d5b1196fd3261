import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from urform import Wordlist, write
from urform.align import align
from urform.align.multiple import align_words


def one_set(*forms, **columns):
    rows = [(f"L{n}", "c", form, 1) for n, form in enumerate(forms)]
    return Wordlist.from_rows(rows, ["DOCULECT", "CONCEPT", "TOKENS", "COGID"]).with_columns(**columns)


def test_the_examples_of_the_thesis():
    assert align(one_set("o p i", "k o p i", "k o p i"))["ALIGNMENT"] == ("- o p i", "k o p i", "k o p i")
    assert align(one_set("w a r e ɣ a", "kʷ a r e a"))["ALIGNMENT"] == ("w a r e ɣ a", "kʷ a r e - a")


def test_tones_and_boundaries_keep_to_their_own_columns():
    aligned = align(one_set("m a ⁵⁵ + l i ²¹", "m a ŋ + l i", "m a ³³"))["ALIGNMENT"]
    for column in zip(*map(str.split, aligned), strict=True):
        cells = set(column) - {"-"}
        assert cells <= {"+"} or cells <= {"⁵⁵", "³³", "²¹"} or not cells & {"+", "⁵⁵", "³³", "²¹"}


def test_the_lists_own_correspondences_settle_a_doubtful_word():
    regular = [[f"{c} {v} s {w}", f"{c} {v} h {w}"] for c in "pmnl" for v in "aiu" for w in "aeo"]
    regular += [[f"{c} a", f"{c} a n"] for c in "sk" for _ in range(20)]
    assert align_words([["p a s k a", "p a h a"], *regular])[0]["p a h a"] == "p a h - a"
    other = [[first.replace(" s ", " k "), second] for first, second in regular]
    assert align_words([["p a s k a", "p a h a"], *other])[0]["p a h a"] == "p a - h a"


def test_material_that_few_words_have_is_marked():
    words = align(one_set("m a t a", "m a t a", "m a k a", "m a t a + n i"))
    assert words["ADDED"] == ("", "", "", "5 6 7")
    assert words.aligned_sets[0].boundaries[3] == {4}


def test_a_given_alignment_is_kept_with_its_brackets():
    given = ("( k ) o p i -", "( - ) o p - i")
    words = align(one_set("k o p i", "o p i", ALIGNMENT=given))
    assert words["ALIGNMENT"] == given
    assert words.aligned_sets[0].ignored == {0}


def test_an_alignment_that_no_longer_spells_its_word_is_redone_and_reported():
    words = align(one_set("k o p i", "o p e", ALIGNMENT=["k o p i", "- o p i"]))
    assert words["ALIGNMENT"] == ("k o p i", "- o p e")
    assert "set 1" in words.problems[0].message


def test_morphemes_are_aligned_in_their_own_sets():
    words = one_set("t a + k u n", "k u + t a ŋ", COGIDS=["1 2", "2 1"])
    assert align(words)["ALIGNMENT"] == ("t a - + k u n", "k u - + t a ŋ")


def test_a_set_larger_than_its_anchors():
    forms = [f"{a} a {b} u {c}".strip() for a in "pbfmv" for b in "tdsnl" for c in ["", *"kgŋx"]]
    assert [row[:4] for row in align(one_set(*forms)).aligned_sets[0].rows] == [form.split()[:4] for form in forms]


@given(st.lists(st.lists(st.sampled_from([*"ptkaiu+Rж", "⁵⁵"]), min_size=1, max_size=6), min_size=2, max_size=6))
def test_any_set_keeps_its_words_in_rows_of_one_length_whatever_their_order(words):
    forms = [" ".join(word) for word in words]
    [aligned] = align_words([forms])
    grid = np.array([aligned[form].split() for form in forms])
    assert [row[row != "-"].tolist() for row in grid] == words
    assert (grid != "-").any(0).all()
    assert align_words([forms[::-1]]) == [aligned]


def test_an_alignment_with_missing_places_is_kept():
    given = ("h a n d", "Ø a - d")
    aligned = align(one_set("h a n d", "a d", ALIGNMENT=given))
    assert (aligned["ALIGNMENT"], aligned.problems) == (given, ())
    assert aligned.aligned_sets[0].rows[1] == ["-", "a", "-", "d"]


def test_morphemes_are_joined_by_their_own_boundaries():
    aligned = align(one_set("m a _ t a + n", "m a", COGIDS=["1 2 3", "1"]))
    assert aligned["ALIGNMENT"] == ("m a _ t a + n", "m a")


def test_the_command_says_when_it_replaces_an_alignment(urform):
    write(one_set("o p i", "k o p i", ALIGNMENT=["o p i", "k o p i"]), "given.tsv")
    assert "set 1, the alignment of L1 does not fit" in urform("align", "given.tsv", "-o", "aligned.tsv").err


def test_a_word_that_joins_a_set_is_fitted_into_its_given_alignment():
    words = align(one_set("k o p i", "o p i", "k o p", ALIGNMENT=["k o p i -", "- o p - i", ""]))
    assert words["ALIGNMENT"] == ("k o p i -", "- o p - i", "k o p - -")
    assert not words.problems
