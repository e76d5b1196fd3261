"""The comparative method, from a word list to proto-forms and sound laws.

The names here do the main job. Each further task has a package of its own, such as `urform.dialects`.

    analysis = urform.analyse("words.xlsx")  # or a data frame
    urform.write_results(analysis, "results")
"""

import lazy_loader

__version__ = "0.1.0"

# The stub beside this file lists the names. Each is imported on first use, so that a command loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
