import random
import shutil
from importlib.resources import files
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.formats.tables import read_records
from urform.texts.paradigms import Segmentations, read_analyses, read_word_counts, score_segmentations, segment_words
from urform.texts.paradigms.lattice_kernels import expect_morphs

SIMULATED = files("urform") / "examples" / "simulated_words.tsv"


def boundary_score(found, answers):
    return score_segmentations(found, answers).rows[1][4]


def test_chains_beat_paramor_on_an_agglutinating_language():
    counts, answers = read_word_counts(SIMULATED), read_analyses(SIMULATED)
    chains, paramor = (boundary_score(segment_words(counts, method=m), answers) for m in ("chains", "paramor"))
    assert chains > 0.9 > paramor


def test_a_prefixing_language_is_cut_as_well_as_its_mirror_image():
    counts = read_word_counts(SIMULATED)
    answers = {word[::-1]: [[m[::-1] for m in own[0][::-1]]] for word, own in read_analyses(SIMULATED).items()}
    assert boundary_score(segment_words({word[::-1]: count for word, count in counts.items()}), answers) > 0.85


@pytest.mark.filterwarnings("error")
def test_prefixes_chains_compounds_and_changed_stems():
    rng = random.Random(1)
    roots = ["".join(map(rng.choice, ["bdfgklmnptv", "aiou"] * 2 + ["bdfgkmptvz"])) for _ in range(300)]
    words = [*roots[:200], *(root + "e" for root in roots[200:])]
    for root, (before, after) in product(roots[:200], [("", "s"), ("", "ing"), ("", "er"), ("", "ers"), ("re", "")]):
        words += [before + root + after] * (rng.random() < 0.7 or root == roots[0])
    words += [a + b for a, b in zip(roots[:30], roots[30:60], strict=True)] + [root + "ing" for root in roots[200:]]
    found = segment_words(words)
    for morphs in ([roots[0]], [roots[0], "er", "s"], ["re", roots[0]], [roots[0], roots[30]], [roots[250], "ing"]):
        assert found["".join(morphs)] == morphs


def invented_roots(count, rng):
    return sorted(
        {"".join(map(rng.choice, ["bdfgklmnptv", "aiou", "bdfgklmnptvz", "aiou", "bdgkpvz"])) for _ in range(count)}
    )


def test_chains_of_suffixes_are_cut_in_a_sparse_list_where_few_parents_are_words():
    rng = random.Random(2)
    slots = invented_roots(600, rng), ["", "", "ok", "im"], ["", "", "", "ban", "hoz", "ra", "nak", "tol", "ig", "ert"]
    key = {"".join(morphs): [list(filter(None, morphs))] for morphs in product(*slots) if rng.random() < 0.1}
    assert boundary_score(segment_words(list(key)), key) > 0.9


def test_a_suffix_that_only_lengthens_another_is_not_cut():
    roots, rng = invented_roots(400, random.Random(3)), random.Random(3)
    words = [root + suffix for root in roots for suffix in ("", "ee", "eer", "ees", "tai", "yn") if rng.random() < 0.9]
    found = segment_words(words)
    assert {tuple(found[word][1:]) for word in words if word.endswith("eer")} == {("eer",)}


def test_words_without_morphs_stay_whole():
    assert not any(segment_words(invented_roots(300, random.Random(4))).boundaries.values())


def test_the_lattice_sums_over_every_cut_and_role():
    rng = np.random.default_rng(0)
    weights, moves = rng.random((4, 3, 3)).astype(np.float32), rng.random((4, 4))
    expected, moved = np.zeros(weights.shape), np.zeros(moves.shape)
    for lengths in (own for count in range(1, 5) for own in product((1, 2, 3), repeat=count) if sum(own) == 4):
        for roles in product(range(3), repeat=len(lengths)):
            morphs, steps = (np.cumsum(lengths) - lengths, np.array(lengths) - 1, roles), ((3, *roles), (*roles, 3))
            expected[morphs] += (weight := weights[morphs].prod() * moves[steps].prod())
            np.add.at(moved, steps, weight)
    total, inside = expected[0].sum(), np.add.outer(range(4), range(3)) < 4
    assert expect_morphs(np.array([0, 4]), weights, moves) == pytest.approx(moved / total, abs=1e-5)
    assert weights[inside] == pytest.approx(expected[inside] / total, abs=1e-5)


def test_order_and_letter_case_do_not_matter():
    counts = dict(list(read_word_counts(SIMULATED).items())[:600])
    plain, shouted = segment_words(counts), segment_words({word.upper(): counts[word] for word in reversed(counts)})
    assert {word.upper(): cuts for word, cuts in plain.boundaries.items()} == shouted.boundaries


@pytest.mark.filterwarnings("error")
@given(st.lists(st.text("abİßq\u0301-", max_size=9), max_size=60), st.sampled_from(["chains", "paramor"]))
def test_the_morphs_spell_the_word(words, method):
    found = segment_words(words, method=method)
    assert all("".join(found[word]) == word for word in found.boundaries)
    assert not any(morph[0] == "\u0301" for word in found.boundaries for morph in found[word][1:])


def test_scores_by_hand():
    found = Segmentations({"walks": (4,), "walked": (4,), "bus": (2,), "ran": (), "run": ()})
    answers = {"walks": "walk s", "walked": "walk ed", "bus": "bus", "ran": "run ed", "run": "run", "absent": "absent"}
    challenge, boundaries = score_segmentations(found, {word: [own.split()] for word, own in answers.items()}).rows
    # Precision: walks 1/2, walked 1, bus 0. Recall: walks 1, walked 1/2, ran 0, run 0.
    assert challenge[1:] == pytest.approx([5, 1 / 2, 3 / 8, 3 / 7, 0])
    assert boundaries[1:5] == pytest.approx([4, 2 / 3, 1, 0.8])


def test_the_command(urform):
    shutil.copy(SIMULATED, "words.tsv")
    arguments = ["words.tsv", "-o", "out.tsv", "--method", "paramor", "--answers", "words.tsv", "--classes"]
    assert "Morpho Challenge (2,948 words)" in urform("paradigms", *arguments, "classes.tsv").out
    assert read_records("out.tsv", ["WORD", "ANALYSES"]).column("WORD") == list(read_word_counts(SIMULATED))
    assert any("da.dan.ka" in suffixes for suffixes in read_records("classes.tsv", ["SUFFIXES"]).column("SUFFIXES"))
    assert "overwrite" in urform("paradigms", *arguments, "out.tsv", fails=True).err
