import pytest

from urform import InputError, Wordlist
from urform.analysis.evaluation import b_cubed, evaluate, evaluate_protoforms

HEADER = ["DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT"]
GOLD = Wordlist.from_rows(
    [("Proto", "skin", "k o p i", 1, "k o p i"), ("A", "skin", "o p i", 1, "- o p i"), ("B", "skin", "l u", 2, "l u")],
    HEADER,
)


def test_b_cubed_by_hand():
    precision, recall, _ = b_cubed("aaab", "xxyy")
    assert (precision, recall) == pytest.approx(((1 + 1 + 1 / 2 + 1 / 2) / 4, (2 / 3 + 2 / 3 + 1 / 3 + 1) / 4))


def test_words_are_matched_by_id_and_columns_must_be_exact():
    found = GOLD.with_columns(ALIGNMENT=["k o p i", "o - p i", "l u"]).take([2, 1, 0])
    scores = evaluate(found, GOLD).scores
    assert (scores["cognates: B-cubed F"], scores["alignment: column score"]) == (1, 0.5)


def test_lists_whose_ids_mean_other_words_are_refused():
    with pytest.raises(InputError, match="ID 1 is a word of another language"):
        evaluate(GOLD.with_columns(ID=[3, 2, 1]), GOLD)


def test_protoforms():
    assert list(evaluate_protoforms({1: "o + p e"}, GOLD, "Proto").scores.values()) == [2, 0.5, 0]


def test_the_command(urform):
    urform("example", "-o", ".")
    assert (
        "B-cubed F                      1.0000"
        in urform("evaluate", "polynesian_etyma.tsv", "polynesian_etyma.tsv").out
    )
