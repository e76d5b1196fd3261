"""The tableaux of Optimality Theory, as the OTSoft and Praat readers give them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.sequences import offsets_of

START = 100.0
MOST_CONSTRAINTS, MOST_VIOLATIONS = 2_000, 1_000_000


class Candidate(NamedTuple):
    form: str
    frequency: float
    violations: Sequence[int]


@dataclass(frozen=True, eq=False)
class Tableaux:
    """The candidates of input `i` are rows `offsets[i]` to `offsets[i + 1]`."""

    constraints: tuple[str, ...]
    inputs: tuple[str, ...]
    candidates: tuple[str, ...]
    offsets: np.ndarray  #: int64
    violations: np.ndarray  #: int32 (candidates, constraints)
    frequencies: np.ndarray  #: float64: how often each candidate was observed
    rankings: np.ndarray  #: float64: where each constraint starts
    plasticities: np.ndarray  #: float64: a factor on each constraint's steps
    fixed: np.ndarray  #: int64 (n, 2): a constraint, and one that must stay below it
    source: str = ""

    @classmethod
    def from_candidates(
        cls, constraints: Sequence[str], tableaux: Sequence[tuple[str, Sequence[Candidate]]], source: str = ""
    ) -> "Tableaux":
        """From each input with its candidates. Every constraint starts at 100."""
        if not 0 < len(constraints) <= MOST_CONSTRAINTS:
            cause = f"There are {len(constraints):,} constraints."
            raise InputError(cause, f"Give between 1 and {MOST_CONSTRAINTS:,}.", Place(source))
        if not tableaux or not all(candidates for _, candidates in tableaux):
            raise InputError("Candidates are missing.", "Give each input at least one.", Place(source))
        rows = [candidate for _, candidates in tableaux for candidate in candidates]
        return cls(
            tuple(constraints),
            tuple(name for name, _ in tableaux),
            tuple(row.form for row in rows),
            offsets_of(np.array([len(candidates) for _, candidates in tableaux])),
            np.array([row.violations for row in rows], np.int32),
            np.array([row.frequency for row in rows], float),
            np.full(len(constraints), START),
            np.ones(len(constraints)),
            np.zeros((0, 2), np.int64),
            source,
        )

    @property
    def owners(self) -> np.ndarray:
        """Each candidate's input."""
        return np.repeat(np.arange(len(self.inputs)), np.diff(self.offsets))
