"""Sound laws, with the steps before them that a list lacks."""

from urform.analysis.protoforms import daughters_of, daughters_tree, find_protoforms
from urform.analysis.steps import with_cognates
from urform.core.morphemes import has_partial_cognates
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.laws import Derivations, Laws
from urform.laws.derivation import derive_family
from urform.laws.finding import find_family_laws
from urform.laws.reflexes import Family
from urform.reconstruct import Reconstruction


def find_sound_laws(
    words: Wordlist,
    *,
    ancestor: str | None = None,
    tree: Tree | None = None,
    known: str | None = None,
    laws: Laws | None = None,
    strictness: float = 1.0,
) -> Derivations:
    """The laws of any list, tested against its words. The user's own `laws` are kept.

    Without an `ancestor`, proto-forms are reconstructed first, around those that the language `known` holds.
    """
    ancestor, known = words.named(ancestor), words.named(known)
    if ancestor is None:
        return laws_of(find_protoforms(words, tree=tree, known=known), keep=laws, strictness=strictness)
    words = _without_known(words, known, ancestor)
    daughters = daughters_of(words, ancestor)
    daughters.require_languages(1)
    words = _judged(words)
    tree = daughters_tree(words, ancestor, tree) if len(daughters.doculects) > 1 else None
    family = Family.of(words, ancestor)
    return derive_family(family, find_family_laws(family, tree, laws, strictness))


def laws_of(
    reconstruction: Reconstruction, *, keep: Laws | None = None, strictness: float = 1.0, attested_only: bool = False
) -> Derivations:
    """The laws that lead from reconstructed forms to the daughters, tested against the words."""
    family = Family.of(reconstruction.words, reconstruction.as_wordlist())
    return derive_family(
        family, find_family_laws(family, reconstruction.tree, keep, strictness), attested_only=attested_only
    )


def derive_words(
    words: Wordlist, laws: Laws, *, ancestor: str | None = None, tree: Tree | None = None, known: str | None = None
) -> Derivations:
    """`derive` for any list: cognates and, without an `ancestor`, proto-forms are found where they are not given."""
    ancestor, known = words.named(ancestor), words.named(known)
    if ancestor is None and len(words.doculects) > 1:
        reconstruction = find_protoforms(words, tree=tree, known=known)
        return derive_family(Family.of(reconstruction.words, reconstruction.as_wordlist()), laws)
    ancestor = ancestor or words.doculects[0]
    words = _without_known(words, known, ancestor)
    return derive_family(Family.of(_judged(words) if len(daughters_of(words, ancestor)) else words, ancestor), laws)


def _without_known(words: Wordlist, known: str | None, ancestor: str) -> Wordlist:
    """Settled proto-forms are no daughter of another ancestor."""
    return words if known == ancestor else daughters_of(words, known)


def _judged(words: Wordlist) -> Wordlist:
    return words if has_partial_cognates(words) else with_cognates(words)
