"""The arrays by which the search for the account and its kernel speak."""

from typing import NamedTuple

import numpy as np

MOST_REFLEXES, NAMES = 5, 12  #: of one phoneme in a language that can have laws; sounds that are tried for a phoneme
OWN = 6  #: contexts that are read from the daughter's own word
#: The conditions kept for a reflex: the best single contexts, then two of which either holds, and two that both do.
EITHER, BOTH, CONDITIONS = 5, 6, 7
#: A condition's fields: its rough cost, that of its exceptions, and its contexts.
KEY, EXCEPTIONS, FIRST, SECOND = range(4)


class SiteArrays(NamedTuple):
    """What depends on the proto-forms as they stand."""

    reflexes: np.ndarray  #: (languages, sites)
    contexts: np.ndarray  #: (sites, contexts): which hold in the proto-form
    own: np.ndarray  #: (languages, sites): the bits of the `OWN` contexts
    favour: np.ndarray  #: (sites, processes): what each costs more here than at most sites
    series: np.ndarray  #: (languages, kinds): the one phoneme with a law of that kind; -1 for none, and 0 for several
    of_sites: np.ndarray  #: (sites, symbols): what each sound costs at each site, apart from its laws


class PriceArrays(NamedTuple):
    """The prices that hold for a whole list, in log odds. A change's kind is the set of its processes."""

    change: np.ndarray  #: (ancestor, reflex)
    kinds: np.ndarray  #: (ancestor, reflex)
    mixtures: np.ndarray  #: (kinds, processes)
    conditions: np.ndarray  #: (kinds, contexts + 1): of each context, and last of having none
    languages: np.ndarray  #: (languages, 3): the weight of its words, and the prices of an exception and of variation
    parallels: np.ndarray  #: (languages, languages): the share that one pays of a law that the other has; or none has
    presence: np.ndarray  #: (symbols,): of having that phoneme at all
    xlogx: np.ndarray
    novelty: float  #: the share that an irregular word pays of its change
    in_series: float  #: the share that a law pays, if the language has its like for another phoneme
    blocking: float  #: of blocking a law in some context
    second_context: float
    same_context: float  #: the share taken off a context that another language's law for the phoneme has too
