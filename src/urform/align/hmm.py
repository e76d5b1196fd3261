"""The parameters of a three-state pair hidden Markov model."""

from typing import NamedTuple

import numpy as np

#: States, as rows and columns of `moves`. OUTSIDE is the start as a row, and the end as a column.
MATCH, DELETE, INSERT, OUTSIDE = range(4)


class PairModel(NamedTuple):
    """Weights that multiply along an alignment: probabilities, or odds against chance. All are float64.

    The same type collects expected counts for each weight.
    """

    match: np.ndarray  #: (a, b): a symbol of x against one of y
    delete: np.ndarray  #: (a,): a symbol of x alone
    insert: np.ndarray  #: (b,): a symbol of y alone
    moves: np.ndarray  #: (4, 4): from state to state
    edges: np.ndarray  #: (2,): a further factor on each gap before the other word begins, and after it ends

    def zeros(self) -> "PairModel":
        return PairModel(*(np.zeros_like(weights) for weights in self))
