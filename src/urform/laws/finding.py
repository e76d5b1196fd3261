"""Finding laws. The search itself is in `search`, which loads Numba."""

from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.laws.model import Laws
from urform.laws.reflexes import Family


def find_laws(
    words: Wordlist,
    *,
    ancestor: str | Wordlist = "Proto",
    tree: Tree | None = None,
    keep: Laws | None = None,
    strictness: float = 1.0,
) -> Laws:
    """Find ordered laws that turn the ancestor's words into each daughter's words of the same `COGID`.

    The ancestor is a language of the list, or a list of its own. With a `tree`, the changes that a subgroup shares
    stand once, in its section. The laws in `keep` stay, in their order, and the rest are found around them.
    `strictness` multiplies what a law must gain to be listed.
    """
    return find_family_laws(Family.of(words, ancestor), tree, keep, strictness)


def find_family_laws(family: Family, tree: Tree | None, keep: Laws | None, strictness: float) -> Laws:
    from urform.laws.search.family import searched_laws

    return searched_laws(family, tree, keep, strictness)
