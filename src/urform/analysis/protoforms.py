"""Reconstruction, with the steps before it that a list lacks."""

import numpy as np

from urform.align import align
from urform.analysis.steps import tree_for, with_cognates
from urform.core.progress import note
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.reconstruct import DEFAULT_METHOD, CmaSettings, Reconstruction, reconstruct
from urform.reconstruct.evidence import Method
from urform.reconstruct.settings import Naturality


def find_protoforms(
    words: Wordlist,
    *,
    tree: Tree | None = None,
    known: str | None = None,
    method: str | Method = DEFAULT_METHOD,
    naturality: Naturality | None = None,
    cma: CmaSettings | None = None,
    seed: int = 0,
) -> Reconstruction:
    """`reconstruct` for any list: cognates, alignments and a tree are found where they are not given."""
    known = known_language(words, known)
    daughters_of(words, known).require_languages(2)
    words = with_aligned_daughters(words, known)
    tree = daughters_tree(words, known, tree)
    return reconstruct(words, tree=tree, known=known, method=method, naturality=naturality, cma=cma, seed=seed)


def known_language(words: Wordlist, known: str | None) -> str | None:
    """`known` as the list spells it. If none is named, a language that looks like one is pointed out."""
    if known is None and (likely := [name for name in words.doculects if name.lower().startswith("proto")]):
        note(f"{likely[0]} is taken for a daughter. If it holds the proto-forms, name it with --known.")
    return words.named(known)


def daughters_of(words: Wordlist, known: str | None) -> Wordlist:
    return words if known is None else words.take(~words.rows_of(known))


def daughters_tree(words: Wordlist, known: str | None, given: Tree | None = None) -> Tree:
    """The tree of every language but the known ancestor, which is its root and no leaf."""
    if given is not None and known in given.leaves and len(given.leaves) > 1:
        given = given.pruned(given.leaves.keys() - {known})
    return tree_for(daughters_of(words, known), given)


def with_aligned_daughters(words: Wordlist, known: str | None) -> Wordlist:
    """The list with cognates, and with the daughters aligned among themselves.

    Sets with a known form teach the others, so the form must not make their alignments any better than the others'.
    """
    words = with_cognates(words)
    if known is None:
        return align(words)
    aligned = align(daughters_of(words, known))
    columns = {name: np.array(words.get(name), object) for name in ("ALIGNMENT", "ADDED")}
    for name, cells in columns.items():
        cells[~words.rows_of(known)] = aligned[name]
    return words.with_columns(**columns).with_problems(aligned.problems[len(words.problems) :])
