import numpy as np
import pytest
import shapely
from scipy import stats

from urform.core.distances import Distances
from urform.core.scaling import point_distances
from urform.dialects import Atlas, Geography, cluster_sites, compare, site_distances, survey
from urform.dialects.geography import site_map
from urform.dialects.parameters import local_incoherence, site_parameters, vectors

NAMES = tuple("ABCDEF")
ROW = Geography({name: (float(k), 0.0) for k, name in enumerate(NAMES)})
#: Two dialects, of four sites and of two, along the equator.
TWO_GROUPS = Distances(NAMES, point_distances(np.array([[0], [1], [2], [3], [20], [21.0]])))


def test_cells_fill_the_outline_and_hold_their_sites():
    square, lake = np.array([(-1, -1), (6, -1), (6, 1), (-1, 1.0)]), np.array([(0, 0.5), (1, 0.5), (1, 0.8)])
    chart = site_map(NAMES, Geography(ROW.points, [[square, lake]]))
    assert shapely.area(chart.cells).sum() == pytest.approx((14 - 0.15) * 111.195**2, rel=2e-3)
    assert shapely.contains_xy(chart.cells, chart.points).all()
    assert chart.neighbours.tolist() == [[k, k + 1] for k in range(5)]
    assert chart.kilometres()[0, 1] == pytest.approx(111.195, abs=1e-3)


def test_a_map_as_wide_as_siberia_keeps_its_distances():
    chart = site_map(NAMES[:4], Geography(dict(zip(NAMES, [(60, 50), (140, 50), (60, 72), (140, 72)], strict=False))))
    assert point_distances(chart.points) == pytest.approx(chart.kilometres(), rel=0.02)


def test_odd_sites_are_drawn_or_named():
    chart = site_map(NAMES, Geography({"a": (179.5, 0), "B": (179.5, 0), "C": (-179.5, 0), "D": (179, 1)}))
    assert chart.sites.tolist() == [0, 1, 2, 3]
    assert shapely.area(chart.cells).all()
    assert np.ptp(chart.points[:, 0]) < 200
    assert "coordinates: E, F." in chart.remarks[0]
    assert "cell: A, B." in chart.remarks[1]


def test_local_incoherence():
    kilometres = point_distances(np.array([[0], [1], [3.0]]))
    assert local_incoherence(kilometres, kilometres) == 0
    w = 0.5**0.5
    reversed_ratios = [(3 + w) / (1 + 3 * w), (2 + w) / (1 + 2 * w), (3 + 2 * w) / (2 + 3 * w)]
    assert local_incoherence(9 - kilometres, kilometres) == pytest.approx(np.mean(reversed_ratios) - 1)


def test_skewness_is_that_of_similarities():
    assert site_parameters(TWO_GROUPS.matrix)["skewness"][0] == pytest.approx(
        stats.skew(100 - TWO_GROUPS.matrix[0, 1:])
    )


def test_clusters_keep_their_numbers_as_they_split():
    clusters = cluster_sites(TWO_GROUPS, count=2, linkage="upgma")
    assert clusters.labels.tolist() == [1, 1, 1, 1, 2, 2]
    assert clusters.cut(3).tolist() == [1, 1, 3, 3, 2, 2]
    assert frozenset("EF") in clusters.tree().clades


def test_only_the_real_border_survives_noise_and_vectors_leave_it():
    result = survey(TWO_GROUPS, sites=ROW, clusters=2)
    strengths = result.border_strengths()
    assert strengths[3] == 1
    assert np.delete(strengths, 3).max() < 0.5
    assert np.sign(vectors(TWO_GROUPS.matrix, result.chart)[3:5, 0]).tolist() == [-1, 1]


def test_no_distance_is_made_up_for_sites_with_no_item_in_common():
    rows = {"A": ["pa", ""], "B": ["pa", "ti"], "C": ["ba", "ti"], "D": ["ba", "di"], "E": ["", "di"]}
    result = survey(site_distances(Atlas.from_rows("xy", rows)), sites=ROW)
    assert np.argwhere(np.isnan(result.distances.matrix)).tolist() == [[0, 4], [4, 0]]
    assert result.clusters.labels[4] == 0
    assert np.isnan(result.points[4]).all()
    assert result.remarks[-1].endswith("distances: E.")


def test_markers_name_the_item_and_form_of_a_cluster():
    rows = dict(zip(NAMES, zip(["hus"] * 4 + ["haus"] * 2, ["ta", "da"] * 3, ["ko"] * 6, strict=True), strict=True))
    markers = survey(TWO_GROUPS, atlas=Atlas.from_rows(["house", "that", "cow"], rows), clusters=2).markers
    found = [(m.cluster, m.item, m.inside, m.outside, m.share_inside, m.share_outside) for m in markers]
    assert found == [(1, "house", "hus", "haus", 1, 0), (2, "house", "haus", "hus", 1, 0)]


def test_atlases_are_compared_on_their_shared_sites_by_name():
    other = Distances(tuple("fedcbZ"), 2 * TWO_GROUPS.matrix[::-1, ::-1])
    result = compare(TWO_GROUPS, other)
    assert result.unmatched == ("A", "Z")
    assert result.site_correlations == pytest.approx([1] * 5)
