import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.align import align
from urform.core.cognacy import CognacyScores
from urform.core.distances import Distances
from urform.core.errors import InputError
from urform.core.parallel import workers
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.newick import newick_text, parse_newick
from urform.sounds import sound_class
from urform.trees import (
    consensus,
    find_tree,
    language_distances,
    neighbour_joining,
    reroot,
    root_by_clock,
    root_by_outgroup,
    tree_fit,
    upgma,
)
from urform.trees.agreement import with_supports
from urform.trees.lexical import graded_distances

HEADER = ("DOCULECT", "CONCEPT", "TOKENS", "COGID")
seeds = st.integers(0, 10_000)


def random_tree(seed, leaves=9):
    random, parents, loose = np.random.default_rng(seed), [-1] * (2 * leaves - 1), list(range(leaves))
    for node in range(leaves, 2 * leaves - 1):
        random.shuffle(loose)
        parents[loose.pop()] = parents[loose.pop()] = node
        loose.append(node)
    names = [f"L{n}" for n in range(leaves)] + [""] * (leaves - 1)
    return Tree.from_parents(parents, names, [*random.uniform(0.1, 1, 2 * leaves - 2), math.nan])


def path_lengths(tree):
    names = sorted(tree.leaves)
    under = np.array([[name in clade for clade in tree.clades[:-1]] for name in names])
    return Distances(tuple(names), (under[:, None] != under) @ np.array(tree.lengths[:-1]))


def groups(tree):
    return {"".join(sorted(clade)) for clade in tree.clades[:-1] if len(clade) > 1}


@pytest.fixture(scope="module")
def family():
    """((A,B),(C,(D,E))): each branch has a sound change and replaces four words."""
    branches = {"AB": "p f", "CDE": "t s", "DE": "k h", "A": "l r", "B": "m b", "C": "a o", "D": "i e", "E": "n j"}
    random, rows = np.random.default_rng(0), []
    for concept in range(60):
        old, new = (
            " ".join(f"{random.choice(list('ptklmn'))} {random.choice(list('aiu'))}" for _ in "12") for _ in "12"
        )
        for language in "ABCDE":
            replaced = concept < 32 and language in list(branches)[concept % 8]
            word = new if replaced else old
            for members, change in branches.items():
                word = word.replace(*change.split()) if language in members else word
            rows.append((language, f"c{concept}", word, 2 * concept + 1 + replaced))
    return Wordlist.from_rows(rows, HEADER)


@given(seeds)
def test_neighbour_joining_recovers_additive_distances(seed):
    distances = path_lengths(random_tree(seed))
    assert path_lengths(neighbour_joining(distances)).matrix == pytest.approx(distances.matrix)


def test_upgma_averages_over_leaves():
    matrix = np.array([[0, 2, 4, 10], [2, 0, 6, 10], [4, 6, 0, 16], [10, 10, 16, 0.0]])
    assert newick_text(upgma(Distances(tuple("abcd"), matrix))) == "(d:6,(c:2.5,(a:1,b:1):1.5):3.5);"


def test_a_pair_that_was_never_compared_is_placed_by_the_others():
    matrix = np.array([[0, np.nan, 1, 9], [np.nan, 0, 1, 9], [1, 1, 0, 9], [9, 9, 9, 0]])
    assert "abc" in groups(neighbour_joining(Distances(tuple("abcd"), matrix)))


@given(seeds, st.integers(0, 15))
def test_rerooting_keeps_every_distance(seed, node):
    tree = random_tree(seed)
    moved = reroot(tree, node, 0.3)
    assert path_lengths(moved).matrix == pytest.approx(path_lengths(tree).matrix)
    assert tree.clades[node] in [moved.clades[child] for child in moved.children[-1]]


def test_supports_stay_with_their_branches():
    moved = root_by_outgroup(parse_newick("(((a,b)0.9,c)0.6,(d,e)0.6);"), ["A"])
    assert {"".join(sorted(c)): s for c, s in zip(moved.clades, moved.supports, strict=True) if s > 0} == {
        "cde": 0.9,
        "de": 0.6,
    }


def test_an_outgroup_must_be_one_side_of_a_branch():
    with pytest.raises(InputError, match="No branch"):
        root_by_outgroup(parse_newick("((a,b),(c,d));"), ["a", "c"])


def test_the_clock_finds_the_root_of_a_clocklike_tree():
    tree = parse_newick("(((a:1,b:1):2,c:3):1,(d:2,e:2):2);")
    found = root_by_clock(reroot(tree, tree.leaves["a"]))
    assert groups(found) == groups(tree)
    assert sorted(found.lengths[child] for child in found.children[-1]) == pytest.approx([1, 2])


def test_consensus_and_supports():
    trees = [parse_newick(text) for text in ("(((a,b),c),(d,e));", "(((a,b),c),(d,e));", "(((a,c),b),(d,e));")]
    assert groups(consensus(trees)) == {"abc", "de"}
    assert groups(consensus(trees, majority=True)) == {"ab", "abc", "de"}
    supported = with_supports(trees[2], trees)
    assert supported.supports[supported.clades.index(set("ac"))] == pytest.approx(1 / 3)


def test_distances_agree_with_the_formula(family):
    shortened = [
        word[:-2] if name == "A" else word for name, word in zip(family["DOCULECT"], family["TOKENS"], strict=True)
    ]
    family, gap = family.with_columns(TOKENS=shortened), sound_class("-", "asjp")
    sets, found = align(family).aligned_sets, language_distances(family)
    for a, b in combinations("ABCDE", 2):
        rows = [dict(zip((family["DOCULECT"][word] for word in s.words), s.rows, strict=True)) for s in sets]
        pairs = [(row[a], row[b]) for row in rows if a in row and b in row]
        counts = Counter(
            (sound_class(x, "asjp"), sound_class(y, "asjp"))
            for pair in pairs
            for x, y in zip(*pair, strict=True)
            if x + y != "--"
        )
        alike = sum(n**0.5 for (x, y), n in counts.items() if x == y) / sum(
            n**0.5 * (1 + (gap in pair)) for pair, n in counts.items()
        )
        assert found.between(a, b) == pytest.approx(distance(len(pairs) / 60, alike))


def distance(cognate, unchanged=1):
    return 1 - cognate * unchanged + math.log(1.1 / (cognate + 0.1)) / 4


def test_synonyms_count_once_and_loans_not_at_all():
    rows = [("A", "x", "a", 1), ("A", "x", "i", 2), ("B", "x", "a", 1), ("B", "x", "i", 2)]
    rows += [("A", "y", "u", 3), ("B", "y", "o", 4), ("A", "z", "e", 5), ("B", "z", "e", -5)]
    found = language_distances(Wordlist.from_rows(rows, HEADER), evidence="cognates")
    assert found.between("A", "B") == pytest.approx(distance(0.5))


def test_the_pairs_probabilities_replace_the_sets():
    rows = [("A", "x", "a", 1), ("B", "x", "a", 1), ("A", "y", "u", 2), ("B", "y", "o", 3)]
    scores = CognacyScores(("x", "y"), ("A", "B"), np.multiply.outer([1, 0.4], 1 - np.eye(2)))
    found = graded_distances(Wordlist.from_rows(rows, HEADER), scores, "cognates")
    assert found.between("A", "B") == pytest.approx(distance(0.7))


@pytest.mark.parametrize(
    "options", [{}, {"method": "upgma"}, {"method": "parsimony"}, {"evidence": "cognates"}, {"evidence": "sounds"}]
)
def test_every_method_finds_a_plain_family(family, options):
    assert groups(root_by_outgroup(find_tree(family, **options), ["A", "B"])) == {"AB", "CDE", "DE"}


def test_placeholder_concepts_and_the_order_of_rows(family):
    assert groups(root_by_outgroup(find_tree(family.with_columns(CONCEPT=["?"] * len(family))), ["A", "B"])) == {
        "AB",
        "CDE",
        "DE",
    }
    assert newick_text(find_tree(family.take(np.arange(len(family))[::-1]))) == newick_text(find_tree(family))


def test_the_bootstrap_is_high_for_clear_groups_on_any_number_of_threads(family):
    tree = find_tree(family, bootstrap=20)
    with workers(threads=1):
        assert find_tree(family, bootstrap=20) == tree
    assert tree.supports[tree.clades.index(set("DE"))] > 0.9


def test_a_given_tree_is_pruned_and_completed(family):
    fit = tree_fit(parse_newick("((a,(b,Gone)),(C,D)East);"), family)
    assert (groups(fit.tree), fit.attached, fit.pruned) == ({"AB", "CDE", "DE"}, {"E": "D"}, ("Gone",))
    assert fit.tree.names[fit.tree.clades.index(set("CDE"))] == "East"
    assert "E (beside D)" in fit.problems[0].message


def test_two_shared_names_are_enough(family):
    assert groups(tree_fit(parse_newick("(A,D);"), family).tree) == {"AB", "CDE", "DE"}
    with pytest.raises(InputError, match="shares 1 name"):
        tree_fit(parse_newick("(A,X);"), family)
    with pytest.raises(InputError, match="has A more than once"):
        tree_fit(parse_newick("(A,(A,B));"), family)


def test_names_are_matched_kindly_and_an_ancestor_becomes_a_leaf():
    names = ["Old Norse", "Māori", "Latin", "French"]
    words = Wordlist.from_rows([(name, "x", "a", 1) for name in names], HEADER)
    fit = tree_fit(parse_newick("(old_norse,MA\u0304ORI,('French [stan1290][fra]-l-',Gone)Latin);"), words)
    assert (list(fit.tree.leaves), fit.attached) == (["Old Norse", "Māori", "French", "Latin"], {})
