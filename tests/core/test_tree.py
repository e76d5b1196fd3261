from urform.core.tree import Tree
from urform.formats.newick import newick_text, parse_newick

TREE = parse_newick("((A:1,B:2):3,(C:1,(D:1,E:1):2):1);")


def test_children_come_before_parents():
    tree = Tree.from_parents([-1, 0, 0, 1, 1], ["", "", "C", "A", "B"])
    assert (tree.names, tree.parents) == (("A", "B", "", "C", ""), (2, 2, 4, 4, -1))


def test_pruning_adds_up_the_branches_that_it_joins():
    assert newick_text(TREE.pruned({"A", "C", "E"})) == "(A:4,(C:1,E:3):1);"
    assert newick_text(TREE.pruned({"D", "E"})) == "(D:1,E:1);"


def test_a_subgroup_is_labelled_by_its_outermost_members():
    assert TREE.label(TREE.clades.index({"C", "D", "E"})) == "C–E"


def test_a_deep_tree_needs_no_recursion():
    depth = 3000
    tree = Tree.from_parents([-1, *range(depth - 1), *range(depth)], [""] * depth + [f"L{n}" for n in range(depth)])
    assert newick_text(tree.pruned({"L0", "L2999"})) == "(L2999,L0);"
