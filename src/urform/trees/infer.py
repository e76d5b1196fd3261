"""A family tree from a word list."""

from dataclasses import replace
from typing import Literal

import numpy as np

from urform.cognates.find import cognacy_scores
from urform.core.characters import CharacterMatrix
from urform.core.cognacy import CognacyScores
from urform.core.errors import InputError
from urform.core.parallel import parallel_stream
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.conversions import one_of
from urform.formats.wordlists import WordlistLike, as_wordlist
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
    words: WordlistLike, *, method: Method = "nj", evidence: Evidence = "both", bootstrap: int = 0, seed: int = 0
) -> Tree:
    """A rooted tree of the list's languages, with branch lengths. The words need a `COGID`.

    With `bootstrap`, each branch has as support the share of so many resampled lists whose tree has it. Parsimony
    here counts cognates alone: `urform.classify` adds the sound laws.
    """
    words = as_wordlist(words)
    one_of("method", method, Method)
    return infer_tree(words, cognacy_scores(words), method, evidence, bootstrap, seed)


def infer_tree(
    words: Wordlist,
    scores: CognacyScores | None,
    method: Method = "nj",
    evidence: Evidence = "both",
    bootstrap: int = 0,
    seed: int = 0,
) -> Tree:
    """`find_tree` with the scores at hand."""
    words.require_languages()
    if method == "parsimony":
        if evidence == "sounds":
            raise InputError("Parsimony on sounds needs sound laws.", "Use urform.classify.")
        return parsimony_tree(cognate_characters(words), bootstrap=bootstrap, seed=seed)
    vocabulary = Vocabulary(words, scores, evidence)
    join, join_resampled = (neighbour_joining, unrooted_joining) if method == "nj" else (upgma, upgma)
    draws = _draws(len(vocabulary.units), bootstrap, seed)

    def tree_of(times: np.ndarray) -> Tree:
        return join_resampled(vocabulary.distances(times))

    tree = ladderised(join(vocabulary.distances(np.ones(len(vocabulary.units), int))))
    tree = as_written(tree)
    return with_supports(tree, parallel_stream(tree_of, draws, "Resampling")) if draws else tree


def as_written(tree: Tree) -> Tree:
    """With the lengths that its file will have, so that the later steps do the same with either."""
    return replace(tree, lengths=(*(float(f"{length:.6g}") for length in tree.lengths[:-1]), tree.lengths[-1]))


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
