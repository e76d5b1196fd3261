"""A family tree from a word list."""

from typing import Literal

from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.trees.joining import neighbour_joining, upgma
from urform.trees.lexical import language_distances

Method = Literal["nj", "upgma"]


def find_tree(words: Wordlist, *, method: Method = "nj") -> Tree:
    """A rooted tree of the list's languages, with branch lengths. The words need a `COGID`."""
    words.require_languages()
    return {"nj": neighbour_joining, "upgma": upgma}[method](language_distances(words))
