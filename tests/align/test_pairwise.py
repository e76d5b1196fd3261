"""The two-sequence kernels against listing every alignment."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from urform.align.edit_kernels import pair_costs, pair_paths
from urform.align.hmm import DELETE, INSERT, MATCH, OUTSIDE, PairModel
from urform.align.hmm_batches import expected_counts, pair_weights
from urform.align.prior import prior_model
from urform.core.sequences import Sequences

WORD = st.text("abc", max_size=4)
PAIR = np.array([[0, 1]])


def alignments(n, m):
    if n == m == 0:
        yield []
    for state, i, j in ((MATCH, n - 1, m - 1), (DELETE, n - 1, m), (INSERT, n, m - 1)):
        if i >= 0 and j >= 0:
            yield from ([*start, (state, i, j)] for start in alignments(i, j))


def factors(path, x, y):
    """The weights that a path multiplies, as (field, index)."""
    states = [OUTSIDE, *(state for state, _, _ in path), OUTSIDE]
    yield from (("moves", move) for move in zip(states, states[1:]))  # noqa: B905, RUF007
    for state, i, j in path:
        yield ("match", (x[i], y[j])) if state == MATCH else ("delete", x[i]) if state == DELETE else ("insert", y[j])
        position, length = (j, len(y)) if state == DELETE else (i, len(x))
        if state != MATCH and position in (0, length):
            yield "edges", int(position != 0)


@given(WORD, WORD, st.integers(0, 999))
def test_hmm(first, second, seed):
    random, words = np.random.default_rng(seed), Sequences.encode([first, second], "abc")
    model = PairModel(*(random.random(shape) + 0.1 for shape in ((3, 3), 3, 3, (4, 4), 2)))
    paths = [list(factors(path, words[0], words[1])) for path in alignments(len(first), len(second))]
    weights = [np.prod([getattr(model, field)[index] for field, index in path]) for path in paths]
    expected, counts = model.zeros(), model.zeros()
    for path, weight in zip(paths, weights, strict=True):
        for field, index in path:
            getattr(expected, field)[index] += 2 * weight / sum(weights)

    assert np.isclose(pair_weights(words.data, words.offsets, PAIR, model, False)[0], sum(weights))
    assert np.isclose(pair_weights(words.data, words.offsets, PAIR, model, True)[0], max(weights))
    expected_counts(words.data, words.offsets, PAIR, np.array([2.0]), model, counts)
    assert all(np.allclose(ours, theirs) for ours, theirs in zip(counts, expected, strict=True))


@given(WORD, WORD, st.integers(0, 999))
def test_edit_distance(first, second, seed):
    random, words = np.random.default_rng(seed), Sequences.encode([first, second], "abc")
    costs = substitution, deletion, insertion = random.random((3, 3)), random.random(3), random.random(3)
    substitution[0, 1] = np.inf
    x, y = words

    def cost(a, b):
        return insertion[b] if a < 0 else deletion[a] if b < 0 else substitution[a, b]

    least = min(
        sum(cost(-1 if state == INSERT else x[i], -1 if state == DELETE else y[j]) for state, i, j in path)
        for path in alignments(len(x), len(y))
    )
    _, columns, _ = pair_paths(words.data, words.offsets, PAIR, *costs)
    assert np.isclose(pair_costs(words.data, words.offsets, PAIR, *costs)[0], least)
    assert np.isclose(sum(cost(a, b) for a, b in columns), least)
    assert [side[side >= 0].tolist() for side in columns.T] == [x.tolist(), y.tolist()]


def test_the_prior_tells_cognates_from_strangers():
    words = Sequences.encode(["pater", "fadar", "mulik"])
    odds = pair_weights(words.data, words.offsets, np.array([[0, 1], [0, 2]]), prior_model(words.symbols), False)
    assert odds[0] > 1 > odds[1]
