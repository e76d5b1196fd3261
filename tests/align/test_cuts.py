from itertools import product

import numpy as np
import pytest

from urform import Wordlist
from urform.align import align
from urform.align.copies import copy_lengths
from urform.align.wordlists import align_roots

ROOTS = [" ".join(root) for root in product("ptkmls", "aiu", "ptkmls", "eo") if root[0] != root[2]][::5]
PLAIN = ("One", "Two", "Three", "Four")


def family(**others):
    """Four languages with the bare roots, and others that make something of the nth root."""
    makers = dict.fromkeys(PLAIN, lambda n, root: root) | others
    rows = [(name, f"c{n}", make(n, root), n + 1) for n, root in enumerate(ROOTS) for name, make in makers.items()]
    return Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))


def added(word):
    return " ".join(word["ALIGNMENT"].split()[int(at) - 1] for at in word["ADDED"].split())


def words_of(words, name):
    return list(words.take(words.rows_of(name)))


@pytest.mark.parametrize(
    ("word", "lengths"),
    [
        ("k u l a k u l a", (4, 4)),
        ("m a m aː o", (2, 0)),
        ("p i t a p i t", (4, 0)),
        ("u r u + r u", (0, 3)),
        ("m a t a", (0, 0)),
    ],
)
def test_copies_are_measured_from_the_edges(word, lengths):
    assert copy_lengths(word.split()) == lengths


def test_a_languages_own_affixes_are_cut_and_marked_as_added():
    given = family(
        Five=lambda n, root: f"{root} n a" if n % 2 else root, Six=lambda n, root: f"w a {root}" if n % 3 else root
    )
    words = align(given)
    assert words["TOKENS"] == given["TOKENS"]
    assert [(w["CUTS"], added(w)) for w in words_of(words, "Five")] == [
        (f"{root} + n a", "n a") if n % 2 else ("", "") for n, root in enumerate(ROOTS)
    ]
    assert [w["CUTS"] for w in words_of(words, "Six")] == [
        f"w a + {root}" if n % 3 else "" for n, root in enumerate(ROOTS)
    ]
    assert not any(words.take(np.isin(words["DOCULECT"], PLAIN))["ADDED"])


def test_a_reduplicated_root_is_aligned_once_and_whole():
    words = align(family(Five=lambda n, root: f"{root} {root}" if n < 4 else root))
    plain, doubled = (words_of(words, name)[0] for name in ("One", "Five"))
    assert (plain["ALIGNMENT"], doubled["CUTS"]) == (f"{ROOTS[0]} - - - -", f"{ROOTS[0]} + {ROOTS[0]}")
    assert doubled["ADDED"] == "5 6 7 8"


def test_a_seeming_copy_is_aligned_with_the_syllable_that_cognates_have_there():
    forms = ["f e f i n e", "f i f i n e", "f a f i n e", "w a h i n e", "v a h i n e", "v a ʔ i n e"]
    assert align_roots([forms]) == [dict(zip(forms, forms, strict=True))]


def test_a_compound_is_cut_between_its_members():
    word = words_of(align(family(Five=lambda n, root: f"{ROOTS[20]} {root}" if n == 3 else root)), "Five")[3]
    assert (word["CUTS"], added(word)) == (f"{ROOTS[20]} + {ROOTS[3]}", ROOTS[20])


def test_an_ending_that_all_share_is_cut_but_inherited():
    words = family()
    words = align(
        words.with_columns(TOKENS=[f"{cell} r ə n" if row < 80 else cell for row, cell in enumerate(words["TOKENS"])])
    )
    assert words["CUTS"][0] == f"{ROOTS[0]} + r ə n"
    assert not any(words["ADDED"])
