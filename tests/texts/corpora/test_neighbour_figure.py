import numpy as np

from urform.figures.corpora import clearest_bow


def test_a_link_bends_only_around_a_label_and_away_from_it():
    start, end, half = np.array([0, 0]), np.array([4, 0]), np.array([0.5, 0.25])
    assert clearest_bow(start, end, np.array([[2, 3]]), half) == 0
    assert clearest_bow(start, end, np.array([[2, 0.1]]), half) == 0.15
    assert clearest_bow(start, end, np.array([[2, -0.1]]), half) == -0.15
