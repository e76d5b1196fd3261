"""What a method of cognate detection returns, and the table of methods."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from urform.core.sequences import groups_of
from urform.core.wordlist import Wordlist

Method = Literal["learned", "sca", "lexstat", "bayes", "multigram"]


@dataclass(frozen=True, eq=False)
class Similarities:
    """How alike words of the same concept are. Sets grow while their mean similarity is above `threshold`."""

    pairs: np.ndarray  #: int32 (n, 2): rows of the word list, each pair once; those left out count for nothing
    values: np.ndarray  #: float32 (n,): greater is more alike
    threshold: float


#: A method is a name from the table, or any such function.
Measure = Callable[[Wordlist], Similarities]


def published_measure(method: Method) -> Measure:
    from urform.cognates.published import METHODS  # they build on this module

    return lambda words: METHODS[method](words).similarities


def concept_pairs(words: Wordlist) -> np.ndarray:
    """Every two words of one concept, as `Similarities.pairs`."""
    pairs = [rows[np.stack(np.triu_indices(len(rows), 1), 1)] for rows in groups_of(words.concept_index)]
    return np.concatenate(pairs).astype(np.int32)
