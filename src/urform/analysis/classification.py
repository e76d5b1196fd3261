"""Trees and characters for any word list, with the steps before them that it lacks."""

from collections.abc import Collection
from typing import Literal

from urform.analysis.law_characters import law_characters
from urform.analysis.protoforms import daughters_of, find_protoforms
from urform.analysis.steps import with_cognates
from urform.core.characters import CharacterMatrix
from urform.core.errors import InputError
from urform.core.names import resolve_names
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.laws import derive, find_laws
from urform.trees import cognate_characters, find_tree, root_by_direction, root_by_outgroup
from urform.trees.infer import Method, parsimony_tree
from urform.trees.lexical import Evidence
from urform.trees.rooting import ladderised

Rooting = Literal["clock", "direction"]


def classify(
    words: Wordlist,
    *,
    method: Method = "nj",
    evidence: Evidence = "both",
    root: Rooting = "clock",
    outgroup: Collection[str] = (),
    known: str | None = None,
    bootstrap: int = 0,
    seed: int = 0,
) -> Tree:
    """`find_tree` for any list: cognates, and the sound laws that parsimony or the root needs, are found first.

    `known` names the language that holds proto-forms, which is left out of the tree.
    """
    if resolve_names(outgroup, words.doculects) and root == "direction":
        raise InputError("An outgroup and the direction of change are two ways to find the root.", "Choose one.")
    known = words.named(known)
    daughters_of(words, known).require_languages()
    words = with_cognates(words)
    if method == "parsimony":
        tree = parsimony_tree(find_characters(words, evidence=evidence, known=known), bootstrap=bootstrap, seed=seed)
    else:
        tree = find_tree(daughters_of(words, known), method=method, evidence=evidence, bootstrap=bootstrap, seed=seed)
    if outgroup:
        tree = root_by_outgroup(tree, outgroup)
    elif root == "direction" and (method != "parsimony" or evidence == "cognates"):
        tree = root_by_direction(tree, find_characters(words, known=known))
    return ladderised(tree)


def find_characters(words: Wordlist, *, evidence: Evidence = "sounds", known: str | None = None) -> CharacterMatrix:
    """A list's sound laws, its cognate sets, or both, as characters.

    The laws lead from the forms of `known`, or from reconstructed ones. Each language's are found on their own, so
    that they do not merely repeat a tree.
    """
    words, known = with_cognates(words), words.named(known)
    daughters = daughters_of(words, known)
    characters = cognate_characters(daughters).characters if evidence != "sounds" else ()
    if evidence != "cognates":
        ancestor = known or find_protoforms(words).as_wordlist()
        laws = find_laws(words, ancestor=ancestor)
        characters += law_characters(derive(words, laws, ancestor=ancestor, doculects=daughters.doculects)).characters
    return CharacterMatrix(daughters.doculects, characters)
