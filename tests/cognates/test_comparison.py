"""The comparison kernels against slow, plain versions."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from urform import Wordlist
from urform.cognates.learned import features as f
from urform.cognates.learned.graph_kernels import graph_features
from urform.cognates.learned.lexicon import prepare
from urform.cognates.learned.pairs import map_comparisons


def features(rows):
    prepared = prepare(Wordlist.from_rows(rows))
    pairs, values = map(np.concatenate, zip(*map_comparisons(prepared, lambda *batch: batch), strict=True))
    return {tuple(sorted(prepared.rows[pair].tolist())): row for pair, row in zip(pairs, values, strict=True)}


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.sampled_from("xyz"), st.just("t a")), min_size=2, max_size=9))
def test_every_two_words_of_a_concept_are_compared(rows):
    assert set(features(rows)) == {(a, b) for b in range(len(rows)) for a in range(b) if rows[a][1] == rows[b][1]}


def test_a_pair_cannot_vouch_for_its_own_correspondence():
    stems = [f"a {c} {v} {d} o" for c in "mnl" for v in "iue" for d in "pr"]
    rows = [(name, n, f"{first} {stem}") for n, stem in enumerate(stems) for name, first in (("A", "t"), ("B", "k"))]
    compared = features([*rows, ("A", 99, "s a m i r o"), ("B", 99, "b a m i r o")])
    regular, lone = compared[0, 1], compared[len(rows), len(rows) + 1]
    assert regular[f.IRREGULAR] == 0
    assert 0.9 < lone[f.IRREGULAR] <= 1


def test_a_recurring_ending_and_a_reduplicated_copy_are_not_stem():
    stems = [f"{c} {v} {d}" for c in "ptkmn" for v in "aou" for d in "lsb"]
    prepared = prepare(
        Wordlist.from_rows([("A", n, f"{stem} e r i") for n, stem in enumerate(stems)] + [("A", "z", "f y f y")])
    )
    pieces = np.split(prepared.lexicon.stem, prepared.lexicon.offsets[1:-1])
    stem = [pieces[at] for at in np.argsort(prepared.rows)]
    assert stem[0][[0, 1, 3, 4, 5]].round().tolist() == [1, 1, 0, 0, 0]
    assert stem[-1].tolist() == [1, 1, 0, 0]


@given(st.integers(3, 8), st.integers(0, 999))
def test_the_best_bridge_and_the_height_of_joining(n, seed):
    from scipy.cluster.hierarchy import cophenet, linkage
    from scipy.spatial.distance import squareform

    ends = np.stack(np.triu_indices(n, 1), 1).astype(np.int32)
    values = np.random.default_rng(seed).uniform(0.2, 1, len(ends)).astype(np.float32)
    found, _ = graph_features(np.array([0, n]), np.array([0, len(ends)]), ends, values, np.arange(n))
    matrix = squareform(values)
    assert np.allclose(found[:, 8], [np.minimum(matrix[a], matrix[b]).max() for a, b in ends])
    assert np.allclose(found[:, 9], 1 - cophenet(linkage(1 - values.astype(float), "average")))
