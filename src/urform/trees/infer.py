"""A family tree from a word list."""

from dataclasses import replace
from typing import Literal, get_args

import numpy as np

from urform.core.characters import CharacterMatrix
from urform.core.errors import InputError
from urform.core.parallel import parallel_stream
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.trees.agreement import with_supports
from urform.trees.joining import neighbour_joining, unrooted_joining, upgma
from urform.trees.lexical import Evidence, Vocabulary
from urform.trees.parsimony.cladistics import find_cladogram
from urform.trees.parsimony.recoding import cognate_characters
from urform.trees.parsimony.search import Search, shortest_trees
from urform.trees.rooting import ladderised

Method = Literal["nj", "upgma", "parsimony"]
MOST_RESAMPLES = 10_000
_REPLICATES = 10


def find_tree(
    words: Wordlist, *, method: Method = "nj", evidence: Evidence = "both", bootstrap: int = 0, seed: int = 0
) -> Tree:
    """A rooted tree of the list's languages, with branch lengths. The words need a `COGID`.

    With `bootstrap`, each branch has as support the share of so many resampled lists whose tree has it. Parsimony
    here counts cognates alone: `urform.analysis.classification.classify` adds the sound laws.
    """
    words.require_languages()
    if method not in get_args(Method):
        raise InputError(f"There is no method {method}.", f"Choose from {', '.join(get_args(Method))}.")
    if method == "parsimony":
        if evidence == "sounds":
            raise InputError("Parsimony on sounds needs sound laws.", "Use urform.analysis.classification.classify.")
        return parsimony_tree(cognate_characters(words), bootstrap=bootstrap, seed=seed)
    vocabulary = Vocabulary(words, evidence)
    join, join_resampled = (neighbour_joining, unrooted_joining) if method == "nj" else (upgma, upgma)
    draws = _draws(len(vocabulary.units), bootstrap, seed)

    def tree_of(times: np.ndarray) -> Tree:
        return join_resampled(vocabulary.distances(times))

    tree = ladderised(join(vocabulary.distances(np.ones(len(vocabulary.units), int))))
    return with_supports(tree, parallel_stream(tree_of, draws, "Resampling")) if draws else tree


def parsimony_tree(matrix: CharacterMatrix, *, bootstrap: int = 0, seed: int = 0) -> Tree:
    """One shortest tree from a quick search, with its changes as branch lengths."""

    def tree_of(times: np.ndarray) -> Tree:
        drawn = tuple(matrix.characters[index] for index in np.repeat(np.arange(len(times)), times))
        order = int(times @ np.arange(len(times)))  # a seed of its own, or every draw would break ties alike
        return shortest_trees(replace(matrix, characters=drawn), Search(1, 1, order))[0][0]

    draws = _draws(len(matrix.characters), bootstrap, seed)
    tree = find_cladogram(matrix, search=Search(_REPLICATES, 1, seed)).tree
    return with_supports(tree, parallel_stream(tree_of, draws, "Resampling")) if draws else tree


def _draws(units: int, count: int, seed: int) -> list[np.ndarray]:
    """For each resample, how often each unit was drawn."""
    if not 0 <= count <= MOST_RESAMPLES or seed < 0:
        remedy = f"Give up to {MOST_RESAMPLES:,} resamples, and a seed of 0 or more."
        raise InputError("The bootstrap cannot run with these settings.", remedy)
    if not count or not units:
        return []
    return list(np.random.default_rng(seed).multinomial(units, np.ones(units) / units, count))
