"""Distance trees, parsimony and tests of relatedness."""

from urform.core.characters import Change, Character, CharacterMatrix
from urform.formats.characters import read_characters, write_characters
from urform.trees.agreement import consensus
from urform.trees.fitting import TreeFit, fit_tree, tree_fit
from urform.trees.infer import find_tree
from urform.trees.joining import neighbour_joining, upgma
from urform.trees.lexical import language_distances
from urform.trees.parsimony.cladistics import Cladogram, cladogram_of, find_cladogram
from urform.trees.parsimony.history import root_by_direction
from urform.trees.parsimony.recoding import cognate_characters, factored, under_model
from urform.trees.parsimony.search import Search
from urform.trees.relatedness.forest import Forest, find_relatives
from urform.trees.relatedness.isolates import Isolate, find_isolates
from urform.trees.relatedness.metrics import word_distance
from urform.trees.relatedness.ties import Design, Tie, compare_groups
from urform.trees.rooting import reroot, root_by_clock, root_by_outgroup

__all__ = [
    "Change", "Character", "CharacterMatrix", "Cladogram", "Design", "Forest", "Isolate", "Search", "Tie", "TreeFit",
    "cladogram_of", "cognate_characters", "compare_groups", "consensus", "factored", "find_cladogram", "find_isolates",
    "find_relatives", "find_tree", "fit_tree", "language_distances", "neighbour_joining", "read_characters", "reroot",
    "root_by_clock", "root_by_direction", "root_by_outgroup", "tree_fit", "under_model", "upgma", "word_distance",
    "write_characters",
]  # fmt: skip
