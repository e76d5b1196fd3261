import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.sequences import Sequences
from urform.texts.ngram_kernels import step, step_to_each
from urform.texts.ngrams import fit_ngrams


@given(st.lists(st.text("abc", max_size=6), max_size=12), st.integers(1, 5), st.lists(st.integers(0, 3), max_size=4))
def test_what_may_follow_any_context_has_probability_one(words, order, context):
    model = fit_ngrams(Sequences.encode(words, "abc"), order)
    rows = np.array([[*context, following] for following in (0, 1, 2, model.boundary, -1)], np.int32)
    steps = model.steps(Sequences((), rows.ravel(), np.arange(6) * rows.shape[1]))
    assert np.exp(steps.reshape(rows.shape)[:, -1]).sum() == pytest.approx(1)


def test_kneser_ney_by_hand():
    model = fit_ngrams(Sequences.encode(["ab", "ab", "b"]), 2)
    # Four kinds of bigram: #a ab #b b#. Each of the three symbols gives up 0.8 to an even spread over four.
    a, b, end = ((contexts - 0.8) / 4 + 2.4 / 4 / 4 for contexts in (1, 2, 1))
    expected = (1.2 / 3 + 1.6 / 3 * a) * (1.2 / 2 + 0.8 / 2 * b) * (2.2 / 3 + 0.8 / 3 * end)
    assert np.exp(model.scores(Sequences.encode(["ab"]))) == pytest.approx([expected])


def test_stepping_to_several_symbols_is_stepping_to_each():
    model = fit_ngrams(Sequences.encode(["abcab", "bcd", "dab", "ccc"]), 3)
    for state in range(len(model.symbol)):
        states, logs = np.empty(3, np.int64), np.empty(3)
        step_to_each(model, state, 1, states, logs)
        assert list(zip(states, logs, strict=True)) == [step(model, state, symbol) for symbol in (1, 2, 3)]
