import numpy as np
import pytest

from urform.core.scaling import classical_scaling, point_distances, smacof, stress

PLANE = point_distances(np.random.default_rng(0).normal(size=(12, 2)))


def test_classical_scaling_recovers_a_plane_and_leaves_spare_axes_empty():
    points = classical_scaling(PLANE, 3)
    assert point_distances(points) == pytest.approx(PLANE)
    assert not points[:, 2].any()


def test_two_points_fit_in_three_dimensions():
    assert point_distances(classical_scaling(np.array([[0, 2.0], [2, 0]]), 3))[0, 1] == pytest.approx(2)


def test_smacof_lowers_the_stress_of_the_classical_points():
    matrix = np.sqrt(PLANE)
    assert stress(matrix, smacof(matrix)) < 0.9 * stress(matrix, classical_scaling(matrix))


def test_a_missing_distance_has_no_say():
    matrix = PLANE.copy()
    matrix[0, 5] = matrix[5, 0] = np.nan
    assert point_distances(smacof(matrix)) == pytest.approx(PLANE, abs=1e-3)
