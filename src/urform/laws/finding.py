"""Finding laws. The search itself is in `search`, which loads Numba."""

from urform.core.wordlist import Wordlist
from urform.formats.newick import TreeLike, as_tree
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.laws.model import Laws
from urform.laws.notation import LawsLike, as_laws
from urform.laws.reflexes import Family


def find_laws(
    words: WordlistLike,
    *,
    ancestor: str | Wordlist = "Proto",
    tree: TreeLike | None = None,
    laws: LawsLike | None = None,
    strictness: float = 1.0,
) -> Laws:
    """Find ordered laws that turn the ancestor's words into each daughter's words of the same `COGID`.

    The ancestor is a language of the list, or a list of its own. With a `tree`, the changes that a subgroup shares
    stand once, in its section. The given `laws` stay, in their order, and the rest are found around them.
    `strictness` multiplies what a law must gain to be listed.
    """
    from urform.laws.search.family import searched_laws

    family = Family.of(as_wordlist(words), ancestor)
    return searched_laws(
        family, None if tree is None else as_tree(tree), None if laws is None else as_laws(laws), strictness
    )
