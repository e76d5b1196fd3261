from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.core.tree import Tree
from urform.formats.newick import newick_text, parse_newick, read_tree


def test_names_survive():
    tree = Tree.flat(["Miji (Nafra)", "Tai, Upper", "Wari'", "'Are'are", "a_b", "x[1]:2;"])
    assert parse_newick(newick_text(tree)) == tree


def test_lengths_supports_comments_and_names_as_typed():
    tree = parse_newick("((Oro Win:1, Wari' :2e-1)95:3[&x=1],\n 'Are'are)")
    assert newick_text(tree) == "(('Oro Win':1,'Wari''':0.2)0.95:3,'''Are''are');"


def test_trees_from_other_programs_and_word_processors():
    tree = parse_newick('(("Old Norse":-0.1,“A”)80.5/95,(‘B’,C)1);')
    assert newick_text(tree) == "(('Old Norse':0,A)0.95,(B,C)0.01);"


def test_the_first_tree_of_a_nexus_file(saved):
    path = saved("#NEXUS\nbegin trees;\ntranslate 1 A, 2 'c d';\ntree t = [&R] (1:1,2:2);\nend;\n")
    assert newick_text(read_tree(path)) == "(A:1,'c d':2);"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a tree"),
        ("((a,b);", "not a tree"),
        ("(Miji (Nafra),b);", "not a tree"),
        ("(a,,b);", "without a name"),
        ("(a,(a,b));", "a more than once"),
        ("(" * 2000 + "a" + ",b)" * 2000, "too deeply"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_newick(text)


@settings(max_examples=300)
@given(st.text("(),:;'[] ab1\\", max_size=14))
def test_any_text_gives_a_tree_or_an_input_error(text):
    with suppress(InputError):
        assert all(parse_newick(f"({text},c)").leaves)
