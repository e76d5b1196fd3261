import numpy as np
import pytest
from reconstruct.papuan import RIGHT_TREE, papuan

from urform.reconstruct.columns import Columns
from urform.reconstruct.comparative import taught_by_known
from urform.reconstruct.evidence import Evidence
from urform.reconstruct.learning.list_network_kernels import run_sites
from urform.reconstruct.model import Model
from urform.reconstruct.network import load_network


def test_the_shipped_networks_were_fitted_on_todays_features():
    words = papuan(0, 20)
    evidence = Evidence(words, RIGHT_TREE, words.aligned_sets, {1: ("m", "a")})
    model = Model(Columns.of(evidence))
    rows = {name: getattr(model, name) for name in ("first_columns", "first_sounds", "second_columns", "second_sounds")}
    rows["learned_sounds"] = taught_by_known(model).weighed().rows
    assert {name: load_network(name).names.tolist() for name in rows} == {name: own.names for name, own in rows.items()}


def test_contributions_add_up_to_the_lead():
    network = load_network("second_sounds")
    ours, theirs = network.centre + network.scale * np.random.default_rng(0).normal(size=(2, 5, len(network.scale)))
    assert network.contributions(ours, theirs).sum(1) == pytest.approx(
        network.scores(ours) - network.scores(theirs), abs=1e-3
    )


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
