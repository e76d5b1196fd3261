"""Cognacy by degrees, for trees: a division into sets throws away how close each call was."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class CognacyScores:
    concepts: tuple[str, ...]
    doculects: tuple[str, ...]
    values: np.ndarray  #: (concepts, doculects, doculects): the probability that two languages have a cognate

    def among(self, concepts: Sequence[str], doculects: Sequence[str]) -> np.ndarray:
        """The values for these concepts and languages. A language with nothing but loans has no cognates."""
        concept, doculect = ({name: at for at, name in enumerate(names)} for names in (self.concepts, self.doculects))
        languages = np.array([doculect.get(name, -1) for name in doculects])
        values = self.values[[concept[name] for name in concepts]][:, languages[:, None], languages]
        return values * np.outer(languages >= 0, languages >= 0)
