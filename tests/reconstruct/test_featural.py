import numpy as np
import pytest
from scipy.sparse import csr_array

from urform.reconstruct.learning.featural import feature_table, featurewise_odds, surplus_features

LABELS = ["", "a", "aː", "i", "iː"]
I_OR_LONG_I = np.array([[3, 4]])


@pytest.mark.parametrize(("written", "best"), [("a", "i"), ("aː", "iː")])
def test_what_became_of_one_long_vowel_tells_of_another(written, best):
    taught = np.diag([0.0, 10, 0, 10, 0])
    taught[2, LABELS.index(written)] = 10
    odds = featurewise_odds(csr_array(taught), csr_array(np.eye(5)[[4]]), feature_table(LABELS), I_OR_LONG_I)
    assert LABELS[I_OR_LONG_I[0, odds.argmax()]] == best


def test_a_feature_that_was_expected_and_never_written_counts_against_an_unseen_sound():
    expected, written = np.array([0.0, 10, 9, 10, 0]), np.array([0.0, 19, 0, 10, 0])
    own, _, least = (
        values for *_, values in surplus_features("", expected, written, feature_table(LABELS), I_OR_LONG_I)
    )
    assert own.tolist() == [[0, 0]]
    assert least[0].tolist() == pytest.approx([0, np.log(1 / 10)])
