import numpy as np
import pytest

import urform
from urform import Wordlist, find_cognates
from urform.cognates.find import cognacy_scores, judge_words
from urform.cognates.learned import graded

WORDS = Wordlist.from_rows(
    [
        ("B", "eye", "m a t a", 1), ("A", "eye", "m a t a", 2), ("C", "eye", "m a d a", 0),
        ("A", "sky", "l a ŋ i", 0), ("B", "sky", "k u s p o", 0), ("C", "sky", "l a ŋ i", -9),
    ],
    ["DOCULECT", "CONCEPT", "TOKENS", "COGID"],
)  # fmt: skip


def test_suggestions_are_graded_and_judgements_and_loans_are_not():
    eye, sky = cognacy_scores(find_cognates(WORDS)).among(["eye", "sky"], "BAC")
    assert eye[0, 1] == sky[1, 2] == 0
    assert 0 < sky[0, 1] < 0.3 < eye[0, 2] == eye[2, 0] < 1


def test_words_that_were_not_compared_are_graded_as_their_sets(monkeypatch):
    monkeypatch.setattr(graded, "compares_all", lambda _: False)
    words = Wordlist.from_rows([(name, "eye", "a") for name in "ABCD"])
    pairs, odds = np.array([[0, 0, 1, 2], [1, 2, 2, 3]]), np.array([9, 1 / 4, 2 / 3, 3])
    (found,) = graded.graded(words, pairs, np.log(odds), np.array([0, 0, 2, 2])).values
    assert found[np.triu_indices(4, 1)] == pytest.approx([0.9, 0.2, 0.3, 0.4, 0.3, 0.75])


def test_the_scores_follow_from_a_saved_list_and_decided_sets_have_none(tmp_path):
    found, scores = judge_words(WORDS)
    urform.write(found, tmp_path / "sets.tsv")
    assert (cognacy_scores(urform.read(tmp_path / "sets.tsv")).values == scores.values).all()
    assert cognacy_scores(found.with_columns(COGID=[1] * 6)) is None
