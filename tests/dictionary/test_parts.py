from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.sequences import Sequences
from urform.dictionary import clustering, subgraphs
from urform.dictionary.embeddings import Neighbourhood
from urform.dictionary.glosses import CHANNELS, describe, senses, sub_glosses
from urform.dictionary.kondrak import correspondences
from urform.dictionary.matching import matched
from urform.dictionary.vectors import Vectors, products, shortlist, total_product


def shared(first, second):
    channels = zip(CHANNELS[:-1], describe([first]), describe([second]), strict=False)
    return [name for name, (x,), (y,) in channels if set(x) & set(y)]


def test_words_run_on_through_the_marks_of_any_script():
    assert senses("पानी।; مَاء; ဝက်") == (("पानी",), ("مَاء",), ("ဝက်",))


def test_sub_glosses_are_phrases_for_an_index():
    gloss = "k.o. vine (Piper); hit ‹s.o., s.th.›, esp. slap | go.up; ‘please’. Said to s.o."
    assert sub_glosses(gloss) == ("k.o. vine", "hit", "slap", "go up", "please", "Said to s.o.")


def test_glosses_agree_at_their_own_grain():
    assert shared("Sky (above); heaven", "day, sky")[0] == "whole gloss"
    assert shared("he gathers berries", "to gather a berry")[0] == "keyword pair"
    assert shared("casa grande", "casa de piedra")[0] == "keyword"
    assert shared("mano; cabeza", "hand")[0] == "concept"
    assert shared("sun", "day") == ["related meaning"]
    assert shared("he is a louse", "he is a mountain") == []


features = st.lists(st.lists(st.sampled_from("abcdef"), max_size=3), min_size=1, max_size=6)


@given(features, features)
def test_sparse_products_and_shortlists_agree_with_dense_ones(first, second):
    def dense(texts):
        has = np.array([[letter in own for letter in "abcdef"] for own in texts], float)
        shares = has * np.log1p(len(texts) / np.maximum(has.sum(0), 1))
        shares /= np.maximum(shares.sum(1, keepdims=True), 1e-9)
        return shares / np.sqrt(np.maximum(shares.sum(0), 1e-9))

    x, y, expected = Vectors.of_texts(first), Vectors.of_texts(second), dense(first) @ dense(second).T
    assert products(x, y, np.array(list(np.ndindex(expected.shape)))) == pytest.approx(expected.ravel())
    assert total_product(x, y) == pytest.approx(expected.sum())
    best = [value for row in (*expected, *expected.T) for value in sorted(row)[::-1][:2] if value]
    assert expected[tuple(shortlist(x, y, 2).T)] == pytest.approx(best)


def test_embeddings_shortlist_the_nearest_and_know_their_total():
    vectors = np.random.default_rng(0).normal(size=(600, 8))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    near = Neighbourhood(vectors, vectors[::-1][:20], 1)
    assert near.shortlist[-2:].tolist() == [[598, 1], [599, 0]]
    assert near.total == pytest.approx(near.products(np.array(list(np.ndindex(600, 20)))).sum())


def test_rivals_share_an_entry_as_in_a_sum_over_all_matchings():
    pairs, odds = np.array([[0, 0], [0, 1], [1, 1], [2, 1], [3, 2]]), np.array([2.0, 9, 4, 0.5, 3])
    choices = [np.array(own) for own in product([False, True], repeat=len(pairs))]
    valid = np.array([own for own in choices if all(len(set(side)) == len(side) for side in pairs[own].T)])
    weights = np.array([odds[own].prod() for own in valid])
    assert matched(pairs, odds) == pytest.approx(weights @ valid / weights.sum())


def test_competitive_linking_finds_what_recurs_among_unrelated_pairs():
    first = ["tama", "mati", "tiri", "rata", "mira", "timi", "ramu", "muri", "tata", "mumu"]
    second = ["KAMA", "MAKI", "KILI", "LAKA", "MILA", "KIMI", "LAMU", "MULI", "PO", "SE"]
    sounds = Sequences.encode(first + second)
    scores = correspondences(sounds, np.array([[n, n + 10] for n in range(10)]))
    assert {sounds.symbols[a] + sounds.symbols[b] for a, b in np.argwhere(scores > 0)} == {
        "tK",
        "rL",
        "mM",
        "aA",
        "iI",
        "uU",
    }


@pytest.mark.parametrize("most_choices", [1000, 1])
def test_the_heaviest_subgraph_goes_first_and_the_rest_is_searched_again(monkeypatch, most_choices):
    monkeypatch.setattr(subgraphs, "MOST_CHOICES", most_choices)
    pairs, weights = np.array([[0, 1], [1, 2], [0, 2], [2, 3], [3, 4]]), np.array([0.7, 0.7, 0.7, 0.9, 0.6])

    def found(smallest):
        return [sorted(own) for own in subgraphs.heaviest_subgraphs(pairs, weights, [0, 1, 2, 0, 1], smallest)]

    assert (found(2), found(3)) == ([[0, 1, 2], [3, 4]], [[0, 1, 2]])


def test_three_entangled_sets_of_fifty_languages_come_apart():
    pairs = np.array([(a, b) for a, b in combinations(range(150), 2) if a % 50 != b % 50])
    weights = np.where(pairs[:, 0] // 50 == pairs[:, 1] // 50, 0.9, 0.6)
    found = subgraphs.heaviest_subgraphs(pairs, weights, [word % 50 for word in range(150)])
    assert sorted(map(sorted, found)) == np.arange(150).reshape(3, 50).tolist()


@pytest.mark.parametrize("largest", [600, 3])
def test_a_missing_link_counts_against_a_cluster(monkeypatch, largest):
    monkeypatch.setattr(clustering, "_LARGEST_COMPONENT", largest)
    pairs, values = np.array([[1, 0], [1, 2], [2, 3]]), np.array([0.9, 0.7, 0.8])
    assert clustering.clusters(pairs, values, np.zeros(4, int), 0.5).tolist() == [0, 0, 2, 2]
