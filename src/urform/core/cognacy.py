"""Cognacy by degrees, for trees: a division into sets throws away how close each call was."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, repeat

import numpy as np


@dataclass(frozen=True, eq=False)
class CognacyScores:
    concepts: tuple[str, ...]
    doculects: tuple[str, ...]
    values: np.ndarray  #: (concepts, doculects, doculects): the probability that two languages have a cognate

    def among(self, concepts: Sequence[str], doculects: Sequence[str]) -> np.ndarray:
        """The values for these concepts and languages. Those that were not compared have no cognates."""
        rows, columns = (
            np.array(list(map(dict(zip(own, count(1))).get, wanted, repeat(0))), int)
            for own, wanted in ((self.concepts, concepts), (self.doculects, doculects))
        )
        return np.pad(self.values, (1, 0))[np.ix_(rows, columns, columns)]
