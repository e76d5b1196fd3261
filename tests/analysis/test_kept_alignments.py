from hypothesis import given
from hypothesis import strategies as st

from urform.align import align
from urform.align.extending import spelled_out
from urform.analysis.ancestors import placed
from urform.analysis.kept_alignments import align_around
from urform.core.wordlist import Wordlist


def one_set(*words):
    rows = [(f"L{number}", "c", tokens, 1, alignment) for number, (tokens, alignment) in enumerate(words)]
    return Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT"))


def test_a_new_word_follows_an_alignment_that_the_machine_would_not_make():
    words = one_set(("m a t a", "m a t a - -"), ("t a n o", "- - t a n o"), ("s m a t a", ""))
    assert align_around(words)["ALIGNMENT"] == ("- m a t a - -", "- - - t a n o", "s m a t a - -")


def test_brackets_and_boundaries_survive():
    words = one_set(("p a + k i", "p a + ( k i )"), ("p a", "p a - ( - - )"), ("b a", ""))
    assert align_around(words)["ALIGNMENT"] == ("p a + ( k i )", "p a - ( - - )", "b a - ( - - )")


def test_columns_that_a_word_left_behind_go():
    assert align_around(one_set(("p a", "- p a -"), ("b a n", "- b a n")))["ALIGNMENT"] == ("p a -", "b a n")


def test_boundaries_get_columns_of_their_own():
    assert spelled_out([["a", "-", "b"], ["a", "c", "b"]], ["a + b", "a _ c b"]) == ["a - - + b", "a _ c - b"]


def test_a_form_takes_the_columns_of_the_sounds_that_it_replaces():
    assert placed(["q", "a", "t", "e"], ["ʔ", "", "a t", "e"]) == ["q", "-", "a.t", "e"]
    assert placed(["q", "a"], ["ʔ", "a", "t"]) == []


WORDS = st.lists(st.lists(st.sampled_from("ptkaim"), min_size=1, max_size=6).map(" ".join), min_size=1, max_size=4)


@given(WORDS, WORDS)
def test_the_old_words_keep_their_columns_and_the_new_their_sounds(old, new):
    before = align(one_set(*((tokens, "") for tokens in old)))["ALIGNMENT"]
    (after,) = align_around(one_set(*zip(old, before, strict=True), *((tokens, "") for tokens in new))).aligned_sets
    assert [" ".join(cell for cell in row if cell != "-") for row in after.rows] == old + new
    columns = [column for column in zip(*after.rows[: len(old)], strict=True) if set(column) != {"-"}]
    assert tuple(map(" ".join, zip(*columns, strict=True))) == before
