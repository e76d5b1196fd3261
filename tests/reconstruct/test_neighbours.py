import numpy as np
import pytest
from reconstruct.papuan import aligned_list

from urform.reconstruct.learning.neighbours import neighbour_features
from urform.reconstruct.sites import Sites


def test_a_taught_site_votes_by_the_share_of_reflexes_that_it_has_in_common():
    words = aligned_list([["p", "p", "b"], ["p", "p", "p"], ["p", None, "b"]])
    sites = Sites.of(words.aligned_sets, words.doculect_index, 3)
    features = neighbour_features(sites, np.ones(3), np.array([1, 2, -1]), np.array([[1, 2, 0]]))
    votes = (np.array([2.05, 1.05]) / 2.35) ** 6
    found = {name: values[0] for _, name, values in features}
    assert found["like sites"] == pytest.approx([*votes / (votes.sum() + 0.02), 0], rel=1e-4)
