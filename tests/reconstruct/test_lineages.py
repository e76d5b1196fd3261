import itertools
import math

import numpy as np
import pytest
from reconstruct.papuan import aligned_list

from urform.formats.newick import parse_newick
from urform.laws.naturalness import change_costs
from urform.reconstruct.columns import Columns
from urform.reconstruct.evidence import Evidence

TREE = parse_newick("(((A,B),C),(D,E,F));")


def evidence(*sets):
    words = aligned_list(sets, "ABCDEF")
    return Evidence(words, TREE, words.aligned_sets)


def test_each_set_reaches_the_common_ancestor_of_its_witnesses():
    groups = [group for size in (2, 3, 6) for group in itertools.combinations("ABCDEF", size)]
    found = evidence(*([("a" if name in group else None) for name in "ABCDEF"] for group in groups))
    above = ([node for node, clade in enumerate(TREE.clades) if clade.issuperset(group)] for group in groups)
    assert found.lineages.tops.tolist() == [min(nodes) for nodes in above]


def test_close_relatives_share_a_vote():
    found = evidence("aaaaaa")
    a, b, c, *rest = found.lineages.votes(found.sites, TREE, 0.7)
    assert a == b < c
    assert a + b + c + sum(rest) == pytest.approx(1)


def test_pruning_gives_the_sum_over_all_inner_sounds():
    found, column = evidence("ptpbbp"), "ptpbbp"
    options = [found.sites.symbols.index(letter) for letter in "pbt"]
    leaves = {TREE.leaves[name]: found.sites.symbols.index(x) for name, x in zip("ABCDEF", column, strict=True)}
    inner, slow = [node for node in range(len(TREE)) if node not in leaves], np.zeros(3)
    for sounds in itertools.product(options, repeat=len(inner)):
        at = leaves | dict(zip(inner, sounds, strict=True))
        slow[options.index(sounds[-1])] += math.exp(
            -sum(found.costs[at[TREE.parents[n]], at[n]] for n in range(TREE.root))
        )
    (fast,) = found.lineages.likelihoods(found.sites, np.array([options]), found.costs)
    assert fast / fast.sum() == pytest.approx(slow / slow.sum(), rel=1e-4)


@pytest.mark.parametrize(("old", "new"), [("b", "p"), ("s", "h"), ("p", "h"), ("k", "tʃ"), ("aː", "a"), ("h", "-")])
def test_a_change_is_cheaper_in_its_natural_direction(old, new):
    costs = change_costs([old, new])
    assert 0 == costs[0, 0] < costs[0, 1] < costs[1, 0]


@pytest.mark.parametrize(("length", "is_firm"), [(":0.1", False), (":5", True), ("", True)])
def test_a_short_branch_gives_no_language_more_say(length, is_firm):
    words = aligned_list([["pa"] * 4], "ABCD")
    columns = Columns(words, parse_newick(f"((A:1,B:1,C:1){length},D:1);"), words.aligned_sets)
    votes = dict(zip(columns.languages, columns.language_votes, strict=True))
    assert (votes["D"] > 0.3) if is_firm else votes == pytest.approx(dict.fromkeys("ABCD", 0.25))
