"""Distance trees, parsimony and tests of relatedness."""

from urform.trees.fitting import TreeFit, fit_tree, tree_fit
from urform.trees.infer import find_tree
from urform.trees.joining import neighbour_joining, upgma
from urform.trees.lexical import language_distances
from urform.trees.rooting import reroot, root_by_clock, root_by_outgroup

__all__ = [
    "TreeFit",
    "find_tree",
    "fit_tree",
    "language_distances",
    "neighbour_joining",
    "reroot",
    "root_by_clock",
    "root_by_outgroup",
    "tree_fit",
    "upgma",
]
