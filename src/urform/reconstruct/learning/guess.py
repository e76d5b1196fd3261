"""The comparative method's own guess, corrected by how it differs from the forms that are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from urform.core.boosting import logistic
from urform.reconstruct.arrays import grouped_sums, normalised, picked
from urform.reconstruct.features import Feature
from urform.reconstruct.ranking import Ranking
from urform.reconstruct.sites import NOTHING

_PULL, _STEPS = 25.0, 8  # the pull is toward the shipped weights
_LEAST_CURVATURE = 0.04  # it keeps Newton's steps short where the guess is sure and wrong


@dataclass(frozen=True, eq=False)
class Guess:
    ranking: Ranking  #: by each column's own evidence, which owes nothing to the known forms
    informed: Ranking  #: with the account, in which the known forms are fixed
    column_evidence: np.ndarray  #: (sites, features), standardised: on whether each column is inherited
    patterns: csr_array  #: (sites, patterns): how surely each site shows each correspondence
    deviation: np.ndarray  #: how far each site is from its own

    def inherited(self, truth: np.ndarray) -> np.ndarray:
        """Each site's chance, after a logistic regression on what this linguist keeps and leaves out."""
        ranking = self.ranking
        guessed = (1 - (ranking.probabilities * (ranking.candidates == NOTHING)).sum(1)).clip(0.003, 0.997)
        odds = np.log(guessed / (1 - guessed))
        # Tones are not judged by this evidence.
        rows = np.column_stack([self.column_evidence, odds, np.full(len(odds), 4.0)]) * ranking.counted[:, None]
        taught, weights = truth >= 0, np.zeros(rows.shape[1])
        seen, offsets, kept = rows[taught], odds[taught], truth[taught] != NOTHING
        for _ in range(_STEPS):
            chances = logistic(offsets + seen @ weights)
            curvature = (seen.T * (chances * (1 - chances)).clip(_LEAST_CURVATURE)) @ seen + _PULL * np.eye(
                len(weights)
            )
            weights += np.linalg.solve(curvature, seen.T @ (kept - chances) - _PULL * weights)
        return logistic(odds + rows @ weights)


def guess_features(
    guess: Guess | None, labels: Sequence[str], truth: np.ndarray, candidates: np.ndarray, trust: float
) -> Iterator[Feature]:
    """For the `candidates` (asked sites, slots). `truth` holds each site's label, or -1 if it is asked for."""
    chances = _corrected(guess, labels, truth, candidates) if guess else (np.zeros((1, 1)),) * 6
    names = "guess", "reweighted guess", "translated guess", "column kept", "kept and translated", "account"
    for name, values in zip(names, chances, strict=True):
        yield "comparative method", name, values
        yield "comparative method", f"{name} odds", np.log(values + 0.003) * bool(guess)
    yield "comparative method", "trusted guess", chances[0] * trust
    yield "comparative method", "trusted account", chances[-1] * trust
    yield "", "has guess", np.full((1, 1), bool(guess))
    seen, total = _in_pattern(guess, len(labels), truth, candidates) if guess else (np.zeros((1, 1)),) * 2
    regular = 1 - guess.deviation[truth < 0, None] if guess else np.zeros((1, 1))
    yield "correspondence", "same correspondence", seen / (total + 0.7)
    yield "correspondence", "same correspondence odds", np.log((seen + 0.1) / (total + 0.5))
    yield "correspondence", "same correspondence where regular", regular * seen / (total + 0.7)
    yield "", "known of the correspondence", np.log1p(total)
    yield "", "regular", regular


def _in_pattern(guess: Guess, width: int, truth: np.ndarray, candidates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many known sites of each asked site's correspondence have each candidate, and how many there are."""
    taught, asked = guess.patterns[np.flatnonzero(truth >= 0)], guess.patterns[np.flatnonzero(truth < 0)]
    counts = csr_array(asked @ grouped_sums(truth[truth >= 0], taught, width).T)
    return picked(counts, np.arange(len(candidates)), candidates), counts.sum(axis=1)[:, None]


def _corrected(
    guess: Guess, labels: Sequence[str], truth: np.ndarray, candidates: np.ndarray
) -> tuple[np.ndarray, ...]:
    table, taught, asked = guess.ranking.table(labels), np.flatnonzero(truth >= 0), np.flatnonzero(truth < 0)
    plain = picked(table, asked, candidates)
    # (guessed, written): what the linguist wrote where each sound was guessed.
    written = csr_array(grouped_sums(truth[taught], table[taught], len(labels)).T)
    too_rare = (np.bincount(truth[taught], minlength=len(labels)) + 1) / (table[taught].sum(axis=0) + 1)
    written = written + 0.5 * eye_array(len(labels))
    translation = table[asked] @ csr_array(written / written.sum(axis=1)[:, None])
    translated = picked(translation, np.arange(len(asked)), candidates)
    inherited, nothing = guess.inherited(truth)[asked, None], candidates == NOTHING
    return (
        plain,
        normalised(plain * too_rare[candidates] + 1e-6 * (candidates >= 0)),
        translated,
        np.where(nothing, 1 - inherited, inherited),
        np.where(nothing, 1 - inherited, inherited * normalised((translated + 1e-4) * (candidates > NOTHING))),
        picked(guess.informed.table(labels), asked, candidates),
    )
