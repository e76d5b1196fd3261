from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from urform.core.distances import Distances
from urform.core.errors import InputError
from urform.dialects import Atlas, site_distances
from urform.dialects.pmi import pmi_costs
from urform.dialects.segments import segmented

CELLS = st.lists(st.text("ptaiə", min_size=1, max_size=4), max_size=3).map(" / ".join)
ROWS = st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=2, max_size=6)


def atlas_of(rows, kind="transcribed"):
    return Atlas.from_rows([f"item{k}" for k in range(len(rows[0]))], {f"s{k}": r for k, r in enumerate(rows)}, kind)


def between(a, b, **options):
    return site_distances(atlas_of([[a], [b]]), **options).matrix[0, 1]


def slow_distance(first, second, variants):
    found = []
    for a, b in zip(first, second, strict=True):
        if a and b:
            grid = np.array([[Levenshtein.distance(x, y) for y in b.split(" / ")] for x in a.split(" / ")])
            found.append(grid.mean() if variants == "mean" else (grid.min(0).mean() + grid.min(1).mean()) / 2)
    return np.mean(found) if found else np.nan


@given(ROWS, st.sampled_from(["nearest", "mean"]))
def test_plain_distances_equal_a_loop_over_sites(rows, variants):
    matrix = site_distances(atlas_of(rows), method="plain", variants=variants).matrix
    for a, b in combinations(range(len(rows)), 2):
        assert matrix[a, b] == pytest.approx(slow_distance(rows[a], rows[b], variants), nan_ok=True)


@given(ROWS)
def test_the_default_is_a_true_dissimilarity_whatever_the_order_of_sites(rows):
    rows = [["pata", "ti / tə", ""], *rows, ["pata", "tə / ti", ""]]
    matrix, plain = (site_distances(atlas_of(rows), method=method).matrix for method in (None, "plain"))
    assert np.array_equal(matrix, matrix.T, equal_nan=True)
    assert matrix[0, -1] == 0
    assert np.array_equal(np.sign(matrix), np.sign(plain), equal_nan=True)
    assert site_distances(atlas_of(rows[::-1])).matrix[::-1, ::-1] == pytest.approx(matrix, nan_ok=True)


def test_heeringa_and_josephs_example():
    assert between("hɑrt", "ærtə", method="levenshtein") == 3
    assert between("hɑrt", "ærtə", method="levenshtein", normalise=True) == 0.75


@pytest.mark.parametrize(
    ("a", "b", "cost"), [("p", "a", 2), ("j", "a", 1), ("u", "k", 1), ("ə", "n", 1), ("ə", "t", 2), ("a", "n", 2)]
)
def test_vowels_pair_with_few_consonants(a, b, cost):
    assert between(a, b, method="levenshtein") == cost
    assert between(a, b, method="plain") == 1


def test_a_segment_is_a_letter_with_its_marks():
    atlas = atlas_of([["ˈt͡sãː$tsʰ ⁿda⁵¹"], ["ɡɪ˗·∂"]])
    forms = segmented(atlas.items).forms
    assert forms.decode(0) == ["g", "ɪ˗ˑ", "∂"]
    assert forms.decode(1) == ["t͡s", "ãː", "t", "sʰ", "ⁿd", "a", "⁵¹"]
    assert between("tʰãː", "ta", method="plain") == 2
    assert between("tʰãː", "ta", method="plain", diacritics=False) == 0


VOWELS = Distances(("a", "i", "u", "-"), np.array([[0, 4, 6, 9], [4, 0, 2, 7], [6, 2, 0, 8], [9, 7, 8, 0.0]]))


def test_costs_come_from_the_users_table():
    assert between("ta", "tu", sounds=VOWELS) == 6
    assert between("ai", "i", sounds=VOWELS) == 9
    assert between("aː", "i", sounds=VOWELS) == 4
    assert between("a", "i", sounds=VOWELS, logarithmic=True) == pytest.approx(9 * np.log(1 + 400 / 9) / np.log(101))


def test_a_diphthong_costs_the_mean_of_its_elements():
    assert between("ai", "u", sounds=VOWELS, diphthongs=True) == (6 + 2) / 2
    assert between("ai", "iu", sounds=VOWELS, diphthongs=True) == (4 + 2) / 2


def test_features_grade_costs():
    assert 0 < between("pa", "ba", method="graded") < between("pa", "ŋa", method="graded")


def test_pmi_makes_recurring_correspondences_cheap():
    rows = [[f"{c}{v}m" for v in "aeiou"] + [f"n{v}" for v in vowels] for c, vowels in (("p", "aeiou"), ("x", "eioua"))]
    costs = pmi_costs(segmented(atlas_of(rows).items)).distances()
    assert 0 < costs.between("p", "x") < costs.between("p", "m")
    assert costs.between("a", "e") < costs.between("a", "o")


def test_identity_values():
    atlas = atlas_of([["x", "p", "m"], ["x", "q", "n"], ["x", "q", "n"], ["y", "q", ""]], "categorical")
    assert site_distances(atlas, method="riv").matrix[0] == pytest.approx([0, 200 / 3, 200 / 3, 100])
    # x has three sites of four, so agreeing in it weighs 1 - 2/4, or 1 - 2/8 with the weight 2.
    assert site_distances(atlas, method="wiv").matrix[0, 1] == pytest.approx(100 * 2 / 2.5)
    assert site_distances(atlas, weight=2).matrix[0, 1] == pytest.approx(100 * 2 / 2.75)


def test_numeric_indices_use_the_shared_items():
    atlas = atlas_of([["1", "2", "4", "7"], ["4", "6", "5", ""]], "numeric")
    assert site_distances(atlas).matrix[0, 1] == pytest.approx((26 / 3) ** 0.5)
    assert site_distances(atlas, method="manhattan").matrix[0, 1] == pytest.approx(8 / 3)
    expected = 1 - np.corrcoef([1, 2, 4], [4, 6, 5])[0, 1]
    assert site_distances(atlas, method="correlation").matrix[0, 1] == pytest.approx(expected)


def test_alpha_equals_that_from_the_correlations_between_items():
    random = np.random.default_rng(0)
    values = random.normal(size=(12, 1)) + random.normal(size=(12, 5))
    r = np.corrcoef([[abs(a - b) for a, b in combinations(item, 2)] for item in values.T])[np.triu_indices(5, 1)].mean()
    alpha = site_distances(atlas_of(values.astype(str).tolist(), "numeric"), method="manhattan").alpha
    assert alpha == pytest.approx(5 * r / (1 + 4 * r))


def test_adjusting_finds_the_kin_of_a_site_with_a_fussy_transcriber():
    west, east = ["a"] * 4, ["b"] * 4
    rows = [west + ["x"] * 12 + [f"own{k}"] * 2 for k in range(4)] + [east + ["x"] * 12 + ["y"] * 2] * 4
    rows[0][4:16] = ["fussy"] * 12
    raw, fair = (site_distances(atlas_of(rows, "categorical"), method="riv", adjust=a).matrix for a in (False, True))
    assert raw[1, 0] > raw[1, 4]
    assert fair[1, 0] < fair[1, 4]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "euclidean"}, "needs numeric"),
        ({"method": "plain", "score": "forward"}, "--score cannot"),
        ({"weight": 0.5}, "less than 1"),
        ({"sounds": VOWELS}, "No two of the atlas's sounds"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        between("pe", "ko", **options)
