import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from urform.core.boosting import BoostedTrees
from urform.core.linkage_kernels import average_linkage


@given(st.integers(2, 12), st.integers(0, 999))
def test_average_linkage_agrees_with_scipy(n, seed):
    distances = np.random.default_rng(seed).random(n * (n - 1) // 2)
    _, heights = average_linkage(-squareform(distances), np.ones((n, n)))
    assert np.allclose(np.sort(-heights), linkage(distances, "average")[:, 2])


def test_unobserved_pairs_count_for_nothing():
    sums = np.array([[0, 0.9, 0], [0.9, 0, 0.6], [0, 0.6, 0]])
    assert average_linkage(sums.copy(), 1.0 * (sums > 0))[1].tolist() == [0.9, 0.6]


@given(st.integers(1, 4), st.integers(0, 999))
def test_boosted_trees_agree_with_a_plain_walk(depth, seed):
    random, inner = np.random.default_rng(seed), 2**depth - 1
    features = random.integers(5, size=(3, inner), dtype=np.int32)
    trees = BoostedTrees(
        features, random.random((3, inner), np.float32), random.random((3, inner + 1), np.float32), np.array([*"abcde"])
    )
    rows = random.random((70, 5), np.float32)

    def walk(row, tree):
        node = 0
        while node < inner:
            node = 2 * node + (2 if row[trees.features[tree, node]] > trees.thresholds[tree, node] else 1)
        return trees.leaves[tree, node - inner]

    assert np.allclose(trees.scores(rows), [sum(walk(row, tree) for tree in range(3)) for row in rows])
