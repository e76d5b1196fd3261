"""Trees and characters for any word list, with the steps before them that it lacks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from urform.analysis import history, steps
from urform.analysis.study import Study
from urform.cognates.loans.donors import DonorsLike
from urform.core.characters import CharacterMatrix
from urform.core.errors import InputError
from urform.core.names import resolve_names
from urform.core.tree import Tree
from urform.formats.conversions import as_texts, explains_calls, one_of, whole_number
from urform.formats.wordlists import WordlistLike
from urform.trees import cognate_characters, root_by_direction, root_by_outgroup
from urform.trees.infer import Method, infer_tree, parsimony_tree
from urform.trees.lexical import Evidence
from urform.trees.rooting import ladderised

Rooting = Literal["mergers", "clock", "direction"]


@explains_calls
def classify(
    words: WordlistLike,
    *,
    method: Method = "nj",
    evidence: Evidence = "both",
    root: Rooting = "mergers",
    outgroup: str | Iterable[str] = (),
    known: str | None = None,
    donors: DonorsLike | None = None,
    bootstrap: int = 0,
    seed: int = 0,
) -> Tree:
    """The family tree of any list. If the linguist has decided one, it is kept unless an option asks for another.

    `known` names the language that holds proto-forms, which is left out of the tree.
    """
    for name, value, choices in (("method", method, Method), ("evidence", evidence, Evidence), ("root", root, Rooting)):
        one_of(name, value, choices)
    options = as_texts(outgroup, "outgroup"), whole_number("bootstrap", bootstrap), whole_number("seed", seed)
    return steps.tree_of(
        with_classification(Study.of(words, known=known, donors=donors), method, evidence, root, *options)
    )


def with_classification(
    study: Study,
    method: Method,
    evidence: Evidence,
    root: Rooting,
    outgroup: tuple[str, ...],
    bootstrap: int,
    seed: int,
) -> Study:
    """`steps.with_tree`, by any method."""
    if resolve_names(outgroup, study.words.doculects) and root == "direction":
        raise InputError("An outgroup and the direction of change are two ways to find the root.", "Choose one.")
    study.daughters.require_languages()
    if (method, evidence, root, outgroup, bootstrap) == ("nj", "both", "mergers", (), 0):
        return steps.with_tree(study)
    study = steps.with_cognacy(study)
    if method == "parsimony":
        tree = parsimony_tree(find_characters(study, evidence), bootstrap=bootstrap, seed=seed)
    else:
        tree = infer_tree(study.daughters, study.cognacy, method, evidence, bootstrap, seed)
    if outgroup:
        tree = root_by_outgroup(tree, outgroup)
    elif root == "mergers" and method == "nj":
        return steps.with_root(study, tree)
    elif root == "direction" and (method != "parsimony" or evidence == "cognates"):
        tree = root_by_direction(tree, find_characters(study))
    return replace(study, tree=ladderised(tree))


def find_characters(study: Study, evidence: Evidence = "sounds") -> CharacterMatrix:
    """A list's sound laws, its cognate sets, or both, as characters.

    The laws lead from the known forms, or from reconstructed ones. Each language's are found on their own, so that
    they do not merely repeat a tree.
    """
    from urform.analysis.law_characters import law_characters
    from urform.laws.derivation import derive_family
    from urform.laws.search.family import searched_laws

    study = steps.with_cognates(study)
    names = study.daughters.doculects
    characters = cognate_characters(study.daughters).characters if evidence != "sounds" else ()
    if evidence != "cognates":
        _, family = history.with_family(study, study.known)
        characters += law_characters(derive_family(family, searched_laws(family, None, None, 1.0), names)).characters
    return CharacterMatrix(names, characters)
