import numpy as np
import pytest

from urform.reconstruct.learning.regression_kernels import run_sites


def test_the_kernel_gives_the_softmax_of_its_predictors():
    weights, output = np.random.default_rng(0).standard_normal((6, 3), np.float32), np.empty((1, 3), np.float32)
    predictors = np.array([0, 2, 5], np.int32)
    run_sites(np.array([0]), np.array([0, 3]), predictors, np.array([0]), weights, 0.0, output)
    odds = np.exp(weights[predictors].sum(0) / 2)
    assert output[0] == pytest.approx(odds / odds.sum(), abs=1e-3)


def test_the_kernel_learns_the_predictor_that_matters():
    """Predictors 0 and 1 give the label; 2 and 3 go with either."""
    predictors, labels = np.array([0, 2, 0, 3, 1, 2, 1, 3], np.int32), np.array([0, 0, 1, 1])
    offsets, weights, output = np.arange(0, 9, 2), np.zeros((4, 2), np.float32), np.empty((4, 2), np.float32)
    run_sites(np.tile(np.arange(4), 50), offsets, predictors, labels, weights, 1.0, output)
    run_sites(np.arange(4), offsets, predictors, labels, weights, 0.0, output)
    assert output[np.arange(4), labels].min() > 0.8
