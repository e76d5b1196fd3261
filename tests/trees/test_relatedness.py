from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.trees import Design, Tie, compare_groups, find_isolates, find_relatives, word_distance
from urform.trees.relatedness.forest import Link
from urform.trees.relatedness.permutation import PermutationTest
from urform.trees.relatedness.screening import screen

CHILD, EGG = ("tʃ i l d", "k i n d"), ("æː ɣ", "oː w")
PLAIN = Design("c1-dolg", rearrangements=2000, guard=False, correct=False)


def families(seed, names=("AAA", "BB", "C"), kept=0.75, concepts=80):
    """Each language keeps so much of its family's words, and makes up the rest."""
    random = np.random.default_rng(seed)

    def word():
        return " ".join(
            f"{random.choice(list('ptkmnslw'))} {random.choice(list('aiu'))}" for _ in range(random.integers(1, 4))
        )

    rows = []
    for family in names:
        old = [word() for _ in range(concepts)]
        for number, letter in enumerate(family):
            rows += [
                (f"{letter}{number}", f"c{c}", w if random.random() < kept else word(), letter)
                for c, w in enumerate(old)
            ]
    return Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "FAMILY"))


@pytest.mark.parametrize(
    ("pair", "metric", "expected"),
    [
        (CHILD, "c1-place", 5.5),
        (CHILD, "p1-dolg", 0),
        (CHILD, "dolg-seq", 1 / 3),
        (CHILD, "dolg-cross", 7 / 9),
        (CHILD, "p1-voice", 0),
        (("d e r", "t i r"), "p1-voice", 1),
        (EGG, "p1-place", 3.5),
        (EGG, "p1-dolg", 0),
        (EGG, "c1-place", 0.5),
        (EGG, "c1-dolg", 1),
    ],
)
def test_kesslers_examples(pair, metric, expected):
    assert word_distance(pair[0].split(), pair[1].split(), metric) == pytest.approx(expected)


def test_the_prior_prefers_a_likely_cognate():
    assert word_distance("hant", "hand", "prior") < 0.2 < 0.7 < word_distance("hant", "siko", "prior")


def test_moments_and_p_against_every_rearrangement():
    matrix = np.random.default_rng(1).random((7, 7)) - 0.2 * np.eye(7)
    test = PermutationTest(matrix, np.array([0, 0, 0, 0, 1, 1, 1]))
    sums = np.array([matrix[range(7), a + b].sum() for a in permutations(range(4)) for b in permutations(range(4, 7))])
    gains, *moments = test.moments()
    assert moments == pytest.approx([sums.mean(), sums.var(), ((sums - sums.mean()) ** 3).mean()])
    assert gains.sum() == pytest.approx(sums.mean() - matrix.trace())
    assert test.p(100_000, 0) == pytest.approx((sums <= matrix.trace() + 1e-9).mean(), rel=0.08)


def test_m_averages_over_all_pairs_of_words():
    rows = [("A", "x", "p a"), ("A", "x", "t a"), ("B", "x", "p a"), ("A", "y", "k a"), ("B", "y", "k a")]
    rows += [("C", "x", "p a"), ("C", "y", "k a")]
    # Matched, the distances are 1/3 and 0; swapped, 1 and 1.
    assert compare_groups(Wordlist.from_rows(rows), [*"AB"], "C", PLAIN).m == pytest.approx(1 - (1 / 3) / (7 / 6))


@pytest.mark.parametrize("metric", ["prior", "c1-place", "dolg-seq"])
def test_the_forest_holds_the_families(metric):
    forest = find_relatives(families(0), Design(metric, rearrangements=5000))
    assert [sorted(group) for group in forest.groups] == [["A0", "A1", "A2"], ["B0", "B1"], ["C0"]]
    assert forest.table().column("GROUP") == [1, 1, 1, 2, 2, 3]
    assert [forest.tree.clades[node] for node in forest.tree.children[-1]] == list(map(frozenset, forest.groups))
    last = forest.links[2].tie
    assert last.m == pytest.approx(compare_groups(families(0), last.a, last.b, forest.design).m, abs=1e-4)


def test_unrelated_languages_give_a_twentieth_of_tests_under_5_percent_and_no_join():
    forest = find_relatives(families(3, "ABCDEFGHIJKLMNOPQRST", concepts=50), Design(rearrangements=1000))
    assert 0.02 < np.mean([tie.p < 0.05 for tie in forest.pairs.values()]) < 0.09
    assert len(forest.groups) == 20


def test_groups_may_be_named_by_family():
    tie = compare_groups(families(0), ["a"], ["B", "c0"], PLAIN)
    assert (tie.a, tie.b) == (("A0", "A1", "A2"), ("B0", "B1", "C0"))
    with pytest.raises(InputError, match="overlap"):
        compare_groups(families(0), ["A"], ["A1"])


def test_the_guard_removes_a_tie_that_rests_on_pronouns_and_nursery_words():
    alike = {"I": "m i", "thou": "t u", "we": "n a", "who": "k u", "mother": "m a", "father": "p a", "this": "s i"}
    rows = [(language, concept, word, "") for language in ("A0", "B0") for concept, word in alike.items()]
    words = families(5, "AB", concepts=12)
    words = Wordlist.from_rows([row[1:] for row in words.table().rows] + rows, list(words.columns)[1:])
    plain = compare_groups(words, ["A0"], design=PLAIN)
    assert plain.p < 0.01 and set(plain.strongest(3)) & set(alike)
    assert compare_groups(words, ["A0"], design=replace(PLAIN, guard=True)).p > 0.05


def test_a_tie_no_stronger_than_the_background_joins_nothing():
    tie = Tie(("A",), ("B",), 0.02, 1e-9, {"salt": 0.02}, 1e-8)
    assert Link(tie, 100, Design()).verdict == "no more alike than unrelated families"
    assert Link(tie, 100, Design(guard=False)).significant
    assert Link(replace(tie, m=0.1, p_without_best=0.01), 100, Design()).verdict == "related, weakly"


def test_screening():
    rows = [("water", "w a", "no", 1), ("knife", "n a", "", 2), ("fire", "f a", "Yes", 3), ("sun", "s a", "", -4)]
    rows += [("husband", "m a", "", 5), ("man", "m a", "", 6), ("and", "e", "", 7)]
    words = Wordlist.from_rows([("A", *row) for row in rows], ("DOCULECT", "CONCEPT", "TOKENS", "Loan", "COGID"))
    found = screen(words)
    assert found.table().column("REASON") == ["loan", "loan", "same form as a more suitable word", "grammatical"]
    assert found.ranking_table().column("CONCEPT") == ["water", "man", "knife"]
    assert screen(words.with_columns(SUITABILITY=[1, 9, 0, 0, 0, 0, 0])).ranking_table().column("CONCEPT")[0] == "knife"


def test_a_column_of_grades_does_not_leave_every_word_out():
    words = families(0)
    with pytest.raises(InputError, match="marks 100% of the words, most often with “5"):
        screen(words.with_columns(BORROWED=["5. no evidence"] * len(words)))


def test_isolates():
    assert [isolate.doculect for isolate in find_isolates(families(0))] == ["C0"]
    assert find_isolates(families(0, concepts=10)) == []
