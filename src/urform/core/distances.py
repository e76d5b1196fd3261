"""Distances between named things: languages, sites, sounds."""

from dataclasses import dataclass

import numpy as np

from urform.core.table import Table, Tabular


@dataclass(frozen=True, eq=False)
class Distances(Tabular):
    """A symmetric matrix (n, n) with a zero diagonal. NaN stands where nothing could be compared."""

    names: tuple[str, ...]
    matrix: np.ndarray
    heading: str = "DOCULECT"  #: what the names are, as the first column's header

    def __len__(self) -> int:
        return len(self.names)

    def between(self, a: str, b: str) -> float:
        return float(self.matrix[self.names.index(a), self.names.index(b)])

    def condensed(self) -> np.ndarray:
        """The upper triangle, as SciPy's clustering takes it."""
        return self.matrix[np.triu_indices(len(self), 1)]

    def table(self) -> Table:
        rows = [[name, *row] for name, row in zip(self.names, self.matrix.tolist(), strict=True)]
        return Table([self.heading, *self.names], rows)
