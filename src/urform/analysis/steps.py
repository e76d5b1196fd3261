"""Each step with the earlier steps that its input lacks. What the input has is kept."""

from urform.align import align
from urform.cognates import find_cognates
from urform.core.morphemes import has_partial_cognates
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist


def with_cognates(words: Wordlist) -> Wordlist:
    """The list with every word in a cognate set, and every morpheme too if some are."""
    if has_partial_cognates(words) and not all(cell and "0" not in cell.split() for cell in words["COGIDS"]):
        words = find_cognates(words, partial=True)
    return words if words.cogids.all() else find_cognates(words)


def align_cognates(words: Wordlist) -> Wordlist:
    """The list with an `ALIGNMENT` for every word. Given alignments are kept, and cognates found if it has none."""
    return align(with_cognates(words))


def tree_for(words: Wordlist, given: Tree | None = None) -> Tree:
    """A tree of exactly the list's languages: the given one fitted to them, or one inferred."""
    from urform.trees import find_tree, fit_tree

    words = with_cognates(words)
    return fit_tree(given, words) if given else find_tree(words)
