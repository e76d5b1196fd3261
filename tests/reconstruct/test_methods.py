import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reconstruct.papuan import HEADER, RIGHT_TREE, aligned_list, papuan, with_known

from urform.analysis.api import find_protoforms
from urform.core.errors import InputError
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.newick import parse_newick
from urform.reconstruct import METHODS


def forms(found):
    return ["".join(form.tokens) for form in found]


def test_majority_counts_a_language_once_and_a_gap_loses_ties():
    words = aligned_list([["ta-", "to-", "ti-", "kah", "kah"], [None, None, "ma-", "mah", None]], "AAABC")
    found = find_protoforms(words, tree=Tree.flat("ABC"), method="majority")
    assert forms(found) == ["kah", "mah"]
    assert found.forms[0].columns[0][:2] == ("k", pytest.approx(2 / 3))


def test_oakes_prefers_natural_changes_and_ignores_the_tree():
    words = aligned_list([["ta", "da", "ra"], ["ta", "ta", "da"]])
    assert forms(find_protoforms(words, tree=RIGHT_TREE, method="oakes")) == ["da", "ta"]


@pytest.mark.parametrize("method", METHODS)
def test_known_forms_and_bracketed_columns_outrank_every_method(method):
    words = aligned_list([["mana"] * 3, ["ma(na)"] * 3, ["pa", None, None]])
    words = words.with_columns(TOKENS=[tokens.replace("( ", "").replace(" )", "") for tokens in words["TOKENS"]])
    found = find_protoforms(with_known(words, {1: "Ra+naq", 3: "ba"}), tree=RIGHT_TREE, known="Proto", method=method)
    assert forms(found) == ["Ra+naq", "ma", "ba"]
    assert [column.sound for column in found.forms[0].columns] == ["R", "a", "n", "a q"]
    assert [form.known for form in found] == [True, False, True]


def test_the_node_that_a_set_reaches_and_the_forms_below_the_root():
    tree = parse_newick("((A,B)West,(C,D)East);")
    words = aligned_list([["sama", "sama", "hama", "hama"], ["nu", "nu", None, None], ["ki", None, "ki", None]], "ABCD")
    found = find_protoforms(words, tree=tree)
    assert [tree.label(form.node) for form in found] == ["Proto", "West", "Proto"]
    assert [(row["COGID"], row["NODE"], row["TOKENS"]) for row in found.nodes_table()][:5] == [
        (1, "Proto", "s a m a"),
        (1, "East", "h a m a"),
        (1, "West", "s a m a"),
        (2, "Proto", "n u"),
        (2, "West", "n u"),
    ]


def test_the_forms_as_a_doculect_have_ids_of_their_own():
    found = find_protoforms(aligned_list([["ma"] * 3, ["nu", "nu", None]]), tree=RIGHT_TREE)
    assert list(found.as_wordlist().table().rows) == [
        ("6", "Proto", "concept 1", "ma", "m a", "1"),
        ("7", "Proto", "concept 2", "nu", "n u", "2"),
    ]


def test_partial_cognates_are_reconstructed_by_morpheme():
    rows = [("A", "eye", "m a + n u", "1 2"), ("B", "eye", "m a", "1"), ("B", "water", "n u", "2")]
    assert forms(find_protoforms(Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGIDS")))) == ["ma", "nu"]


def test_the_known_ancestor_is_no_leaf_even_if_the_tree_has_it():
    words = with_known(papuan(0, 10), {1: "ba"}).without_columns("ALIGNMENT")
    found = find_protoforms(words, known="Proto", tree=parse_newick("(((Aroma,Hula),Sinaugoro),Proto);"))
    assert found.tree.clades == RIGHT_TREE.clades


def test_the_order_of_rows_changes_nothing():
    words = papuan(1, 40)
    first, second = (find_protoforms(each, tree=RIGHT_TREE) for each in (words, words.take(range(len(words))[::-1])))
    assert forms(first) == forms(second)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "magic"}, "no method"),
        ({"known": "Latin"}, "no language named"),
        ({"tree": Tree.flat("AB")}, "shares 0 names"),
    ],
)
def test_what_cannot_be_used_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        find_protoforms(papuan(0, 5), **{"tree": RIGHT_TREE} | options)


_WORDS = st.lists(st.sampled_from(["a", "t", "ŋ", "R", "⁵⁵", "ãː", "∼"]), min_size=1, max_size=4).map(" ".join)


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.sampled_from("ABCP"), _WORDS, st.integers(1, 3)), max_size=9), st.sampled_from(list(METHODS))
)
def test_any_small_list_gives_a_form_for_each_set(rows, method):
    rows = [("A", "a", 8), ("B", "a", 9), ("P", "t", 7), *rows]
    words = Wordlist.from_rows([(name, "c", tokens, cogid) for name, tokens, cogid in rows], HEADER[:4])
    found = find_protoforms(words, known="P", method=method)
    sets = {cogid: [name for name, _, own in rows if own == cogid] for *_, cogid in rows}
    assert list(found.by_cogid) == sorted(
        cogid for cogid, names in sets.items() if len(names) > 1 and set(names) != {"P"}
    )
    assert all(form.tokens and 0 <= form.confidence <= 1 and len(form.columns) == form.aligned.width for form in found)


def test_a_sound_is_offered_only_as_the_list_spells_it():
    words = aligned_list([["ɡa", "ɡa", "ka"], ["aɡa", "aɣa", "aka"]])
    found = find_protoforms(words, tree=RIGHT_TREE)
    offered = {text for form in found for c in form.columns for text, _ in (c[:2], *c.alternatives)}
    assert offered & {"g", "ɡ"} == {"ɡ"}
