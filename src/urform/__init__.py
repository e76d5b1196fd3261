"""The comparative method, from a word list to proto-forms and sound laws.

The names here do the main job. Each further task has a package of its own, such as `urform.dialects`.

    analysis = urform.analyse("words.xlsx")  # or a data frame
    urform.write_results(analysis, "results")
"""

from importlib import import_module
from types import FunctionType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from urform.analysis.classification import classify as classify
    from urform.analysis.evaluation import evaluate as evaluate
    from urform.analysis.protoforms import find_protoforms as find_protoforms
    from urform.analysis.run import Analysis as Analysis
    from urform.analysis.run import analyse as analyse
    from urform.analysis.sound_laws import derive_words as derive_words
    from urform.analysis.sound_laws import find_sound_laws as find_sound_laws
    from urform.analysis.steps import align_cognates as align_cognates
    from urform.cognates import find_cognates as find_cognates
    from urform.core.errors import InputError as InputError
    from urform.core.errors import UrformError as UrformError
    from urform.core.parallel import workers as workers
    from urform.core.tree import Tree as Tree
    from urform.core.wordlist import Wordlist as Wordlist
    from urform.figures.results import draw as draw
    from urform.formats.checking import check as check
    from urform.formats.newick import read_tree as read_tree
    from urform.formats.tables import write_table as write_table
    from urform.formats.wordlists import read as read
    from urform.report.results import write_results as write_results
    from urform.report.saving import write as write
    from urform.report.saving import write_tree as write_tree

__version__ = "0.1.0"

# Imported on first use, so that a command loads only what it needs.
_HOMES = {
    "classify": "analysis.classification",
    "evaluate": "analysis.evaluation",
    "find_protoforms": "analysis.protoforms",
    "Analysis": "analysis.run",
    "analyse": "analysis.run",
    "derive_words": "analysis.sound_laws",
    "find_sound_laws": "analysis.sound_laws",
    "align_cognates": "analysis.steps",
    "find_cognates": "cognates",
    "InputError": "core.errors",
    "UrformError": "core.errors",
    "workers": "core.parallel",
    "Tree": "core.tree",
    "Wordlist": "core.wordlist",
    "draw": "figures.results",
    "check": "formats.checking",
    "read_tree": "formats.newick",
    "write_tree": "report.saving",
    "write_table": "formats.tables",
    "read": "formats.wordlists",
    "write": "report.saving",
    "write_results": "report.results",
}
_PACKAGES = ("correspondences", "dialects", "dictionary", "inventories", "laws", "reconstruct", "texts", "trees")

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f"urform.{name}")
    if name not in _HOMES:
        from difflib import get_close_matches

        guess = "".join(f". Did you mean {close}?" for close in get_close_matches(name, __dir__(), 1))
        raise AttributeError(f"module 'urform' has no attribute {name!r}{guess}")
    found = getattr(import_module(f"urform.{_HOMES[name]}"), name)
    if isinstance(found, FunctionType):
        from urform.formats.arguments import checked

        found = checked(found, laws=lambda given: import_module("urform.laws").given_laws(given))
        found.__module__ = __name__
    globals()[name] = found
    return found


def __dir__() -> list[str]:
    return [*_HOMES, *_PACKAGES]
