"""Cognacy by degrees, for trees: a division into sets throws away how close each call was."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Likeness:
    concepts: tuple[str, ...]
    doculects: tuple[str, ...]
    values: np.ndarray  #: (concepts, doculects, doculects): the probability that two languages have a cognate

    def among(self, concepts: Sequence[str], doculects: Sequence[str]) -> np.ndarray | None:
        """The values for these concepts and languages, if it has them all."""
        concept, doculect = ({name: at for at, name in enumerate(names)} for names in (self.concepts, self.doculects))
        if not (concept.keys() >= set(concepts) and doculect.keys() >= set(doculects)):
            return None
        languages = np.array([doculect[name] for name in doculects])
        return self.values[[concept[name] for name in concepts]][:, languages[:, None], languages]
