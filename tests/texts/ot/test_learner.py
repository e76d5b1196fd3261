from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from urform.core.errors import InputError
from urform.texts.ot import Candidate, Schedule, Tableaux, learn_rankings, read_tableaux
from urform.texts.ot.learner_kernels import learn

ASSIMILATION = Tableaux.from_candidates(
    ["*Gesture", "*Replace(n)", "*Replace(t)"],
    [
        ("an+pa", [Candidate("anpa", 20, [1, 0, 0]), Candidate("ampa", 80, [0, 1, 0])]),
        ("at+ma", [Candidate("atma", 100, [1, 0, 0]), Candidate("apma", 0, [0, 0, 1])]),
    ],
)


def test_it_matches_variable_frequencies():
    grammar = learn_rankings(ASSIMILATION)
    assert grammar.predicted == pytest.approx([0.2, 0.8, 1, 0], abs=0.01)
    assert grammar.fraction_correct == pytest.approx(0.84, abs=0.005)
    assert list(grammar.rankings) == ["*Replace(t)", "*Gesture", "*Replace(n)"]
    assert grammar.rankings == learn_rankings(ASSIMILATION).rankings != learn_rankings(ASSIMILATION, seed=2).rankings


def test_shares_follow_the_normal_curve_and_ties_are_split():
    candidates = [Candidate("a", 0, [1, 0]), Candidate("b", 0, [0, 1]), Candidate("c", 0, [0, 1])]
    tableaux = Tableaux.from_candidates(["A", "B"], [("x", candidates), ("y", candidates)])
    grammar = learn_rankings(replace(tableaux, rankings=np.array([103.0, 100.0])), schedule=Schedule(iterations=0))
    share = norm.cdf(3 / np.hypot(2, 2))
    assert grammar.predicted == pytest.approx([1 - share, share / 2, share / 2] * 2, abs=0.005)


@given(st.integers(0, 10**6))
def test_the_kernel_agrees_with_sorting_the_constraints(seed):
    random = np.random.default_rng(seed)
    marks, offsets, owners = random.integers(0, 3, (9, 4), np.int32), np.array([0, 4, 9]), np.repeat([0, 1], [4, 5])
    observed, steps, noise = random.integers(0, 9, 30), random.random(30), random.normal(0, 2, (30, 4))
    expected, rankings, plasticities = np.zeros(4), np.zeros(4), random.random(4)
    for real, step, row in zip(observed, steps, noise, strict=True):
        order = np.argsort(-(expected + row))
        winner = min(marks[owners == owners[real]].tolist(), key=lambda own, order=order: [own[i] for i in order])
        expected += step * plasticities * np.sign(winner - marks[real])
    learn(marks, offsets, owners, observed, steps, noise, rankings, plasticities, np.zeros((0, 2), np.int64))
    assert rankings == pytest.approx(expected)


def test_fixed_rankings_hold_against_the_data():
    rankings = learn_rankings(replace(ASSIMILATION, fixed=np.array([[1, 2]]))).rankings
    assert rankings["*Replace(n)"] > rankings["*Replace(t)"]


def test_nothing_to_learn_and_bad_settings_are_refused():
    with pytest.raises(InputError, match="nothing to learn"):
        learn_rankings(replace(ASSIMILATION, frequencies=np.zeros(4)))
    with pytest.raises(InputError, match="final plasticity"):
        learn_rankings(ASSIMILATION, schedule=Schedule(final_plasticity=0))


def test_the_command_writes_a_grammar_that_it_can_go_on_from(urform, tmp_path):
    urform("ot", "learn", files("urform") / "examples" / "t_deletion_tableaux.tsv", "-o", "out")
    learned = learn_rankings(read_tableaux(tmp_path / "out" / "learned.OTGrammar"), schedule=Schedule(iterations=0))
    assert learned.predicted == pytest.approx([0.75, 0.25, 0.35, 0.65, 0.6, 0.4], abs=0.02)
    urform("ot", "learn", "out/learned.OTGrammar", "--iterations", "0", "-o", "again")
    assert (tmp_path / "again" / "rankings.tsv").read_bytes() == (tmp_path / "out" / "rankings.tsv").read_bytes()
