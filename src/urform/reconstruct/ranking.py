"""Every site's candidates with their probabilities, and the words that they add up to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.arrays import spread
from urform.reconstruct.evidence import MOST_ALTERNATIVES
from urform.reconstruct.features import Rows, shipped
from urform.reconstruct.results import Criterion, Option, ProtoSound

if TYPE_CHECKING:
    from urform.reconstruct.columns import Columns

_LEAST_SHOWN, _LEAST_WEIGHT, _MOST_CRITERIA = 0.02, 0.15, 4


@dataclass(frozen=True, eq=False)
class Ranking:
    labels: Sequence[str]  #: the first is empty
    candidates: np.ndarray  #: (sites, slots), best first, padded with -1
    probabilities: np.ndarray
    criteria: Mapping[str, np.ndarray]  #: each one's part in the best candidate's lead over the next, in log odds
    starts: np.ndarray  #: where each word's sites begin
    counted: np.ndarray  #: the sites at which a word must be right to count as right
    doubts: Mapping[str, np.ndarray] = field(default_factory=dict)  #: further signs that a site is wrong
    background: float = 1.0  #: a sign that any word of the list is wrong

    def table(self, labels: Sequence[str]) -> csr_array:
        """(sites, labels): the probabilities. A candidate that is none of these labels is left out."""
        number = {label: index for index, label in enumerate(labels)}
        renumbered = np.array([*(number.get(label, -1) for label in self.labels), -1])
        return spread(renumbered[self.candidates], self.probabilities, len(labels))

    def words(self, calibration: str) -> list[tuple[list[ProtoSound], float]]:
        """Each word's columns, and the chance that the named network gives it of being right."""
        columns, rows = self._columns(), self.word_rows()
        chances = rows.probabilities(shipped(calibration, rows)).tolist()
        return [(columns[slice(*span)], p) for span, p in zip(pairwise(self.starts.tolist()), chances, strict=True)]

    def _columns(self) -> list[ProtoSound]:
        shown = slice(MOST_ALTERNATIVES + 1)
        texts = np.array(self.labels, object)[self.candidates[:, shown]].tolist()
        weights = np.stack(list(self.criteria.values()), 1).astype(float).round(2)
        order = np.argsort(-np.abs(weights), 1, kind="stable")[:, :_MOST_CRITERIA]
        names, strongest = np.array(list(self.criteria), object)[order], np.take_along_axis(weights, order, 1)
        rows = zip(texts, self.probabilities[:, shown].tolist(), names.tolist(), strongest.tolist(), strict=True)
        return [
            ProtoSound(
                sounds[0],
                chances[0],
                tuple(Option(*pair) for pair in zip(sounds[1:], chances[1:], strict=True) if pair[1] >= _LEAST_SHOWN),
                tuple(Criterion(*pair) for pair in zip(reasons, parts, strict=True) if abs(pair[1]) >= _LEAST_WEIGHT),
            )
            for sounds, chances, reasons, parts in rows
        ]

    def word_rows(self) -> Rows:
        """The chance that a whole word is right falls with the number of errors expected in it."""
        chances, count = self.probabilities.astype(float), len(self.starts) - 1
        doubts = {"errors": 1 - chances[:, 0], "unlisted sounds": 1 - chances.sum(1), **self.doubts}
        lengths = np.add.reduceat(self.counted * 1.0, self.starts[:-1]).clip(1)
        features = [("", "shortness", -np.log(lengths)), ("", "background", np.full(count, np.log(self.background)))]
        for name, values in doubts.items():
            sums = np.add.reduceat(values * self.counted, self.starts[:-1]).clip(1e-3)
            features += [("", f"log {name}", np.log(sums)), ("", name, sums), ("", f"root {name}", np.sqrt(sums))]
        return Rows.of(features, np.ones(count, bool))


class Verdicts(NamedTuple):
    """Every site's proto-sound and its rivals, those of known forms too. The sound system is read from these."""

    columns: "Columns"
    labels: Sequence[str]
    candidates: np.ndarray  #: (sites, slots), the chosen one first
    probabilities: np.ndarray
    known: np.ndarray  #: a mask of the sites of known forms

    @classmethod
    def of(cls, columns: "Columns", ranking: Ranking, asked: np.ndarray) -> "Verdicts":
        given = [text or "" for text, is_asked in zip(columns.settled, asked.tolist(), strict=True) if not is_asked]
        labels = [*ranking.labels, *sorted(set(given) - set(ranking.labels))]
        number = {label: index for index, label in reversed(list(enumerate(labels)))}
        shape = len(asked), ranking.candidates.shape[1]
        candidates, probabilities = np.full(shape, -1), np.zeros(shape)
        candidates[asked], probabilities[asked] = ranking.candidates, ranking.probabilities
        candidates[~asked, 0], probabilities[~asked, 0] = [number[text] for text in given], 1
        return cls(columns, labels, candidates, probabilities, ~asked)

    @classmethod
    def of_sounds(cls, columns: "Columns", sounds: Sequence[ProtoSound]) -> "Verdicts":
        """From any method's columns."""
        labels = ["", *sorted({own.sound for own in sounds} - {""})]
        number = {label: index for index, label in enumerate(labels)}
        chosen, chances = (
            np.array([[number[own.sound]] for own in sounds]),
            np.array([[own.probability] for own in sounds]),
        )
        return cls(columns, labels, chosen, chances, np.array([text is not None for text in columns.settled]))


def best_first(candidates: np.ndarray, probabilities: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each site's slots in order, and its candidates and their probabilities in that order."""
    order = np.argsort(np.where(candidates < 0, 1, -probabilities), 1, kind="stable")
    return order, np.take_along_axis(candidates, order, 1), np.take_along_axis(probabilities, order, 1)
