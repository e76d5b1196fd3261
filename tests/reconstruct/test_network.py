import numpy as np
import pytest

from urform.reconstruct.learning.list_network_kernels import run_sites


def test_the_kernel_gives_the_softmax_of_its_hidden_layer():
    rng = np.random.default_rng(0)
    embeddings, outward = rng.standard_normal((6, 4), np.float32), rng.standard_normal((4, 3), np.float32)
    predictors, output, scratch = (
        np.array([0, 2, 5], np.int32),
        np.empty((1, 3), np.float32),
        np.empty((2, 4), np.float32),
    )
    run_sites(np.array([0]), np.array([0, 3]), predictors, np.array([0]), embeddings, outward, 0.0, *scratch, output)
    hidden = np.maximum(embeddings[predictors].sum(0) / 2, 0)
    odds = np.exp(np.append(1, hidden[1:]) @ outward)
    assert output[0] == pytest.approx(odds / odds.sum(), abs=1e-3)
