import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reconstruct.papuan import LANGUAGES, RIGHT_TREE, aligned_list, ancestors_by_pattern, papuan

from urform import find_protoforms
from urform.core.errors import InputError
from urform.core.tree import Tree
from urform.formats.newick import parse_newick
from urform.reconstruct import CmaSettings
from urform.reconstruct.published.class_matrices import directed
from urform.reconstruct.settings import parse_weights

TABLE_4_6 = {("k", "k"): 0.123, ("k", "g"): 0.107, ("g", "k"): 0.108, ("g", "g"): 0.123}
TWO_CRITERIA = CmaSettings(naturality=0.6, majority=0.4, biuniqueness=0, no_empty_node=0)


def cma(words, tree, naturality=None, settings=None, **options):
    return find_protoforms(words, tree=tree, method="cma", naturality=naturality, cma=settings, **options)


@pytest.mark.parametrize(
    ("newick", "root", "doce"),
    [
        ("((Aroma,Hula),Sinaugoro);", "g", (0.6 * 0.123 + 0.4) * (0.6 * (0.108 + 0.123) / 2 + 0.2)),
        ("(Aroma,Hula,Sinaugoro);", "k", 0.6 * (0.123 + 0.123 + 0.107) / 3 + 0.4 * 2 / 3),
        ("(Aroma,(Hula,Sinaugoro));", "k", (0.6 * (0.123 + 0.107) / 2 + 0.2) * (0.6 * 0.123 + 0.4)),
    ],
)
def test_kkg_on_the_right_flat_and_wrong_trees(newick, root, doce):
    (form,) = cma(aligned_list(["kkg"]), parse_newick(newick), TABLE_4_6, TWO_CRITERIA)
    assert (form.tokens, form.confidence) == ((root,), pytest.approx(doce))


def tree_doce(tree, sounds, naturality, settings):
    """Equations 3.1 and 3.2, for a sound at each node that has data."""
    product, weights = 1.0, settings.weights
    for node in (node for node in sounds if tree.children[node]):
        below, own = [sounds[child] for child in tree.children[node] if child in sounds], sounds[node]
        scores = {
            "naturality": sum(naturality[own, each] for each in below) / len(tree.children[node]),
            "majority": below.count(own) / len(tree.children[node]),
            "biuniqueness": 1,
            "no empty node": own != "-",
            "no foreign sounds": own == "-" or own in [sounds.get(leaf) for leaf in tree.leaves.values()],
        }
        product *= sum(weights[name] * scores[name] for name in scores) / sum(weights.values())
    return product


@pytest.mark.parametrize("seed", range(25))
def test_the_programme_finds_what_brute_force_does(seed):
    rng, alphabet, names = random.Random(seed), "ptk-", "ABCDEFGHI"
    tree = parse_newick(rng.choice(["((A,B),(C,D),(E,F),(G,H),I);", "(((A,B,C),D),(E,(F,G)),H,I);"]))
    naturality = {pair: rng.random() for pair in itertools.product(alphabet, repeat=2)}
    settings = CmaSettings(*(rng.random() * scale for scale in (1, 1, 0.1, 0.1, 0.1)), shortlist=4)
    column = ["p", *rng.choices([*"ptk-", None], k=7), "t"]
    (form,) = cma(aligned_list([[cell and cell + "a" for cell in column]], names), tree, naturality, settings)
    tree = tree.pruned([name for name, cell in zip(names, column, strict=True) if cell])
    leaves = {tree.leaves[name]: cell for name, cell in zip(names, column, strict=True) if cell}
    inner = [node for node in range(len(tree)) if tree.children[node]]
    trees = (leaves | dict(zip(inner, each, strict=True)) for each in itertools.product(alphabet, repeat=len(inner)))
    best = max(tree_doce(tree, sounds, naturality, settings) for sounds in trees)
    assert form.columns[0].probability == pytest.approx(best)
    found = {
        node: (tokens[0] if len(tokens) == 2 else "-")
        for node, tokens in {**form.inner, tree.root: form.tokens}.items()
    }
    assert tree_doce(tree, leaves | found, naturality, settings) == pytest.approx(best)


def test_missing_data_lowers_the_score_and_changes_no_sound():
    whole, lacking = cma(
        aligned_list([["k", "k", "k"], ["k", "k", None]]),
        Tree.flat(("Aroma", "Hula", "Sinaugoro")),
        TABLE_4_6,
        TWO_CRITERIA,
    )
    assert (lacking.tokens, lacking.confidence) == (("k",), pytest.approx(whole.confidence * 2 / 3))


def test_a_node_with_twenty_inner_children_is_solved():
    names = [f"L{number}" for number in range(40)]
    tree = parse_newick("(" + ",".join(f"({a},{b})" for a, b in zip(names[::2], names[1::2], strict=True)) + ");")
    (form,) = cma(aligned_list([list("kkkgkxtʔkh" * 4)], names), tree)
    assert form.tokens == ("k",)
    assert len(form.inner) == 20


def test_biuniqueness_needs_a_shared_context_and_the_best_order_is_kept():
    even = {pair: 0.5 + 0.001 * (pair[0] == "p") for pair in itertools.product("pb", repeat=2)}

    def ancestor_of_ppb(rival, **settings):
        words = aligned_list([["apa", "apa", "aba"], [rival] * 3])
        return cma(words, RIGHT_TREE, even, CmaSettings(**settings)).forms[0].tokens[1]

    assert ancestor_of_ppb("apa", one_sided_penalty=0) == "b"
    assert ancestor_of_ppb("api") == "b"
    assert ancestor_of_ppb("api", one_sided_penalty=0) == "p"
    assert ancestor_of_ppb("ipi") == "p"
    assert ancestor_of_ppb("ipi", context_classes={"a": "V", "i": "V"}) == "b"


@pytest.mark.parametrize("matrix", ["asjp", "sca"])
def test_no_empty_node_restores_a_lost_sound_as_in_the_thesis(matrix):
    def ancestors(tree, **weights):
        return ancestors_by_pattern(cma(papuan(), tree, settings=CmaSettings(matrix=matrix, biuniqueness=0, **weights)))

    assert (ancestors(RIGHT_TREE)["--t"], ancestors(RIGHT_TREE)["ð--"]) == ({"t"}, {"ð"})
    assert [ancestors(Tree.flat(LANGUAGES), no_empty_node=weight)["ð--"] for weight in (0, 0.3)] == [{""}, {"ð"}]


def test_normalising_follows_the_formula_of_section_4_1_2():
    found = directed(np.array([[0.8, 0.1, 0.2], [0.1, 0.8, 0.7], [0.2, 0.7, 0.8]]))
    assert found[0] == pytest.approx([1, 0.125, 0.25])
    assert found[2] == pytest.approx(np.array([0.2, 0.7, 0.8]) / 1.7 / (0.8 / 1.1))


def test_weights_are_read_by_name():
    assert parse_weights("Naturality=.6, no-empty-node = 0") == {"naturality": 0.6, "no_empty_node": 0}


@given(st.text("majority=,.-01 9", max_size=16) | st.text())
def test_any_weights_give_settings_or_an_error(text):
    try:
        assert all(math.isfinite(weight) for weight in CmaSettings(**parse_weights(text)).weights.values())
    except InputError as error:
        assert error.remedy
