import numpy as np
import pytest

from urform.dialects import Atlas, Profiles, explore, site_profiles
from urform.dialects.exploration import adjusted_rand
from urform.dialects.profiles import fit_pairs


def profiles_of(*columns):
    names = tuple(map(str, range(len(columns[0]))))
    return Profiles(names, tuple("xyzabcdefghi"[: len(columns)]), np.stack(columns, axis=1), False)


def test_profiles_count_segments_and_rank_them_by_variance():
    atlas = Atlas.from_rows("xy", {"A": ["aaaa", "t"], "B": ["a / ai", "t"]})
    counts = site_profiles(atlas, relative=False)
    assert (counts.variables, counts.values.tolist()) == (("a", "i", "t"), [[4, 0, 1], [1, 0.5, 1]])
    assert site_profiles(atlas).values[0, 0] == 80


def test_curves_are_told_from_lines():
    x, noise = np.linspace(-1, 1, 60), np.random.default_rng(2).normal(0, 0.1, (2, 60))
    fits = {(fit.x, fit.y): fit for fit in fit_pairs(profiles_of(x, 2 * x + noise[0], x**2 + noise[1]))}
    assert (fits["x", "y"].verdict, fits["x", "z"].verdict) == ("linear", "strongly nonlinear")
    squares = np.polyfit(x, x**2 + noise[1], 3, full=True)[1][0]
    assert fits["x", "z"].errors[2] == pytest.approx((squares / 56) ** 0.5)


def test_extra_parameters_alone_do_not_make_a_pair_nonlinear():
    fits = fit_pairs(profiles_of(*np.random.default_rng(1).normal(size=(12, 63))))
    assert all(fit.residuals[2] < fit.residuals[0] for fit in fits)
    assert [fit.verdict for fit in fits] == ["linear"] * 66


def test_one_line_in_twenty_is_taken_for_a_curve():
    samples = np.random.default_rng(0).normal(size=(400, 2, 30))
    wrong = [fit_pairs(profiles_of(x, x + noise))[0].verdict != "linear" for x, noise in samples]
    assert np.mean(wrong) == pytest.approx(0.05, abs=0.025)


def test_adjusted_rand():
    assert adjusted_rand(np.array([1, 1, 2, 2]), np.array([2, 2, 1, 1])) == 1
    assert adjusted_rand(np.array([1, 1, 2, 3]), np.array([1, 1, 2, 2])) == pytest.approx(4 / 7)


def test_linkages_and_the_map_find_two_plain_groups():
    values = np.random.default_rng(0).normal(size=(3, 24)) + np.repeat([0, 20], 12)
    result = explore(profiles_of(*values), clusters=2)
    assert result.agreement().column("ADJUSTED_RAND") == [1] * 6
    units = list(map(tuple, result.som.units))
    assert not set(units[:12]) & set(units[12:])
    assert np.median([result.som.u_matrix[unit] for unit in units]) < 0.5
