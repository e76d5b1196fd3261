"""The comparative method, from a word list to proto-forms and sound laws.

The names here do the main job. Each further task has a package of its own, such as `urform.dialects`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from urform.cognates import find_cognates
    from urform.core.errors import InputError, UrformError
    from urform.core.parallel import workers
    from urform.core.tree import Tree
    from urform.core.wordlist import Wordlist
    from urform.formats.newick import read_tree, write_tree
    from urform.formats.wordlists import read, write

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "Tree",
    "UrformError",
    "Wordlist",
    "find_cognates",
    "read",
    "read_tree",
    "workers",
    "write",
    "write_tree",
]

# Imported on first use, so that `urform --help` loads no NumPy.
_HOMES = {
    "cognates": ("find_cognates",),
    "core.errors": ("InputError", "UrformError"),
    "core.parallel": ("workers",),
    "core.tree": ("Tree",),
    "core.wordlist": ("Wordlist",),
    "formats.newick": ("read_tree", "write_tree"),
    "formats.wordlists": ("read", "write"),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"urform.{home}"), name)
    raise AttributeError(f"module 'urform' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
