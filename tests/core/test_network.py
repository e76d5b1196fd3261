import numpy as np
import pytest

from urform.core.network import Network, load_network

ROWS = np.random.default_rng(0).normal(3, 2, (40, 3))


def network(seed):
    untrained, rng = Network.untrained("abc", ROWS, 4, seed), np.random.default_rng(seed)
    return untrained.with_weights([rng.normal(size=each.shape) for each in untrained.weights])


def test_a_worked_example():
    weights = [1, 0], [[1], [-1]], [0.5], [2], [-1]
    worked = Network(np.array(["a", "b"]), np.array([1, 0]), np.array([2, 1]), *map(np.array, weights))
    # The last row's first feature is 50 standard deviations out, and counts as 4.
    assert worked.scores(np.array([[3, 0], [3, 2], [101, 0]])).tolist() == [3, 0, 12]


def test_gradients_are_the_slopes_of_the_scores():
    own, errors = network(0), np.linspace(-1, 2, len(ROWS))
    inputs = own.standard(ROWS).astype(float)
    scores, hidden = own.forward(inputs)
    for weight, gradient in zip(own.weights, own.gradients(inputs, hidden, errors), strict=True):
        for at in np.ndindex(weight.shape):
            weight[at] += 1e-6
            assert errors @ (own.forward(inputs)[0] - scores) / 1e-6 == pytest.approx(gradient[at], abs=1e-3)
            weight[at] -= 1e-6


def test_contributions_add_up_to_the_lead():
    own, ours, theirs = network(1), ROWS[:20], ROWS[20:]
    assert own.contributions(ours, theirs).sum(1) == pytest.approx(own.scores(ours) - own.scores(theirs), abs=1e-4)


def test_a_mean_gives_the_mean_score():
    both = network(1), network(2)
    assert Network.mean(both).scores(ROWS) == pytest.approx(sum(each.scores(ROWS) for each in both) / 2, abs=1e-5)


def test_a_network_refuses_other_features(tmp_path):
    network(0).save(tmp_path / "n.npz")
    assert load_network(tmp_path / "n.npz", ("a", "b", "c")).scores(ROWS).tolist() == network(0).scores(ROWS).tolist()
    with pytest.raises(ValueError, match="other features"):
        load_network(tmp_path / "n.npz", ("a", "c", "b"))
