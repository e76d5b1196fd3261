import numpy as np
import pytest
from scipy.sparse import csr_array

from urform.reconstruct.learning.guess import Guess, guess_features
from urform.reconstruct.ranking import Ranking

LABELS = ("", "a", "ʔ", "q")


def guess(evidence):
    """Every site is taken for nothing rather than ʔ, at 7 to 3."""
    count = len(evidence)
    slots = np.tile([0, 2], (count, 1)), np.tile([0.7, 0.3], (count, 1))
    ranking = Ranking(LABELS[:3], *slots, {}, np.arange(count + 1), np.ones(count, bool))
    return Guess(ranking, ranking, evidence[:, None], csr_array(np.eye(2)[np.arange(count) % 2]), np.zeros(count))


def test_known_forms_teach_which_columns_this_linguist_keeps():
    evidence = np.tile([2.0, -2.0], 100)
    truth = np.append(np.where(evidence > 0, 3, 0)[:-2], [-1, -1])
    kept, dropped = guess(evidence).inherited(truth)[-2:]
    assert kept > 0.8 > 0.2 > dropped


def test_a_guessed_sound_is_translated_into_what_was_written_for_it():
    truth = np.array([3] * 20 + [-1])
    features = guess_features(guess(np.zeros(21)), LABELS, truth, np.array([[3, 2, 0]]), 1.0)
    found = {name: values[0] for _, name, values in features}
    assert found["guess"] == pytest.approx([0, 0.3, 0.7])
    assert found["translated guess"][0] == pytest.approx(0.7 * 14 / 14.5 + 0.3 * 6 / 6.5)


def test_known_sites_of_the_same_correspondence_are_counted():
    truth = np.array([3, 0, 3, 0, 2, 0, -1])
    features = guess_features(guess(np.zeros(7)), LABELS, truth, np.array([[3, 2, 0]]), 1.0)
    found = {name: values[0] for _, name, values in features}
    assert found["same correspondence"] == pytest.approx([2 / 3.7, 1 / 3.7, 0])
