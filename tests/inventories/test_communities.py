import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from urform.core.errors import InputError
from urform.inventories import Inventories, cooccurrence_network, derived_networks, find_communities
from urform.inventories.features import compare_features

VOWELS = "i a u e o ĩ ã ũ".split()  # noqa: SIM905
tables = st.lists(st.sets(st.sampled_from(VOWELS), min_size=2), min_size=4, max_size=30)


def network_of(inventories):
    return cooccurrence_network(Inventories.from_sounds({str(n): sounds for n, sounds in enumerate(inventories)}))


def edges(network):
    return {(row["SOUND_A"], row["SOUND_B"]): row["WITH_BOTH"] for row in network.table()}


def test_nodes_and_edges_count_languages_and_leave_out_other_classes():
    network = network_of([["i", "a", "u", "p", "ai"], ["i", "a"], ["i", "e"]])
    assert dict(zip(network.sounds, network.counts, strict=True)) == {"i": 3, "a": 2, "e": 1, "u": 1}
    assert edges(network) == {("i", "a"): 2, ("i", "e"): 1, ("i", "u"): 1, ("a", "u"): 1}


@given(tables)
def test_strength_follows_the_papers_formula(inventories):
    network = network_of(inventories)
    w = network.weights
    for (u, v), strength in zip(network.edges, network.strengths, strict=True):
        distance = math.sqrt(sum((w[u, i] - w[v, i]) ** 2 for i in range(len(w)) if i not in (u, v)))
        assert strength == pytest.approx(w[u, v] / distance if distance else math.inf)


@given(tables, st.floats(0.1, 4))
def test_communities_are_what_stays_connected(inventories, threshold):
    found = find_communities(network_of(inventories), common=len(inventories) // 2, threshold=threshold)
    for network in found.networks:
        kept = np.zeros(network.weights.shape)
        kept[tuple(network.edges[network.strengths >= threshold].T)] = 1
        labels = connected_components(kept, directed=False)[1]
        groups = {tuple(np.array(network.sounds)[labels == label]) for label in labels}
        assert {c.sounds for c in found.chosen(network.name)} == {group for group in groups if len(group) > 1}


def test_the_derived_networks():
    network = network_of([["i", "a"]] * 6 + [["i", "a", "ĩ", "ã"]] * 2 + [["i", "ĩ", "ã", "y"], ["a", "ã", "y"]])
    common, rest, implied = derived_networks(network, common=5)
    assert edges(common) == {("a", "i"): 8}
    assert edges(rest) == {("a", "ã"): 3, ("a", "ĩ"): 2, ("i", "ã"): 3, ("i", "ĩ"): 3, ("ã", "ĩ"): 3}
    assert edges(implied) == {("i", "ĩ"): 3}


def test_the_default_threshold_gives_the_most_communities():
    network = network_of([["i", "a", "u"]] * 9 + [["i", "a", "u", "e", "o"]] * 6)
    assert {c.sounds for c in find_communities(network).chosen("common")} == {("a", "i", "u"), ("e", "o")}


def test_features_as_in_the_papers_tables():
    assert compare_features(["i", "a", "u"]) == ((), ("close/open", "front/central/back", "unrounded/rounded"))
    assert compare_features(["ĩː", "ãː", "ũː"])[0] == ("long", "nasalized")
    assert compare_features(["a", "ã"]) == (("open", "central", "unrounded"), ("±nasalized",))
    assert compare_features(["pʰ", "t̪ʰ|tʰ"]) == (("voiceless", "stop", "aspirated"), ("bilabial/alveolar",))


def test_a_table_without_the_kind_is_refused():
    with pytest.raises(InputError, match="fewer than two vowels"):
        network_of([["p", "t"]])
