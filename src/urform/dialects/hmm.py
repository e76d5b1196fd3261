"""The pair HMM of Wieling, Leinonen and Nerbonne (2007), trained on an atlas by Baum-Welch."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Literal

import numpy as np

from urform.align.hmm import DELETE, INSERT, MATCH, OUTSIDE, PairModel
from urform.core.distances import Distances
from urform.core.errors import InputError
from urform.core.parallel import parallel_map, spans
from urform.core.progress import note, track
from urform.core.sequences import Sequences
from urform.core.table import Table, Tabular
from urform.dialects.pairs import training_pairs
from urform.dialects.segments import Segmented

Score = Literal["viterbi", "forward", "viterbi-odds", "forward-odds"]

#: Samples of these sizes bring the model near its optimum, so that few passes over all pairs remain.
_STAGES = (30_000, 300_000, None)
#: Training has converged when a pass gains less than this in log likelihood per word pair.
TOLERANCE = 1e-5
_MOST_PASSES, _PAIRS_PER_JOB, _PSEUDOCOUNT = 500, 50_000, 1e-3


@dataclass(frozen=True, eq=False)
class SoundModel(Tabular):
    """A trained pair HMM. Its table gives each pair of sounds with its probability and score."""

    symbols: tuple[str, ...]
    frequencies: np.ndarray
    odds: PairModel  #: emissions over their sounds' frequencies, which keeps long words within float64
    word_end: float  #: η: the random model's chance that a word ends
    likelihoods: tuple[float, ...]  #: log odds per word pair, at each pass over all pairs

    @property
    def scores(self) -> np.ndarray:
        """The log of each substitution's probability over the product of its sounds' frequencies."""
        return np.log(self.odds.match)

    def distances(self) -> Distances:
        return Distances(self.symbols, _as_distances(self.scores), "SOUND")

    def table(self) -> Table:
        first, second = np.triu_indices(len(self.symbols))
        probabilities = self.odds.match * np.outer(self.frequencies, self.frequencies)
        columns = [values[first, second].tolist() for values in (probabilities, self.scores, self.distances().matrix)]
        names = np.array(self.symbols)
        rows = zip(names[first].tolist(), names[second].tolist(), *columns, strict=True)
        return Table(["SOUND", "OTHER", "PROBABILITY", "SCORE", "DISTANCE"], sorted(rows, key=lambda row: -row[2]))

    def beside(self, sounds: Distances) -> tuple[list[tuple[str, str]], np.ndarray, np.ndarray]:
        """Each pair of the atlas's sounds that `sounds` has too, with its score and its distance there."""
        pairs = list(combinations([name for name in sounds.names if name in self.symbols], 2))
        scores = [np.log(self.odds.match[self.symbols.index(a), self.symbols.index(b)]) for a, b in pairs]
        return pairs, np.array(scores), np.array([sounds.between(a, b) for a, b in pairs])

    def form_scores(self, forms: Sequences, score: Score) -> np.ndarray:
        """(forms, forms): log odds against the random model, or log probability per segment of the longer word."""
        from urform.align.hmm_batches import pair_weights

        first, second = np.triu_indices(len(forms))
        pairs, best = np.stack([first, second], axis=1), score.startswith("viterbi")
        logs = np.empty((len(forms), len(forms)))
        logs[first, second] = logs[second, first] = _log(
            pair_weights(forms.data, forms.offsets, pairs, self.odds, best)
        )
        lengths = forms.lengths
        if score.endswith("odds"):
            chance = np.log(self.word_end) + lengths * np.log1p(-self.word_end)
            return logs - chance[:, None] - chance
        emitted = np.bincount(forms.owners, np.log(self.frequencies)[forms.data], len(forms))
        return (logs + emitted[:, None] + emitted) / np.maximum.outer(lengths, lengths).clip(1)

    def form_distances(self, forms: Sequences, score: Score) -> np.ndarray:
        return _as_distances(self.form_scores(forms, score))


def train(atlas: Segmented) -> SoundModel:
    """On every pair of sites' words for one item, in both orders."""
    frequencies = atlas.frequencies()
    # From the paper's uniform start, a small atlas may never learn that sounds match themselves.
    match = np.diag(frequencies) + np.outer(frequencies, frequencies)
    model = _maximised(PairModel(100 * match, frequencies, frequencies, np.ones((4, 4)), np.ones(2)), frequencies)
    for most in track(_STAGES, "Training the pair HMM", len(_STAGES)):
        pairs, repeats = training_pairs(atlas, most)
        if not len(pairs):
            raise InputError("No item has answers from two sites.", "There is nothing to learn from: add answers.")
        likelihoods: list[float] = []
        while len(likelihoods) < _MOST_PASSES and not _converged(likelihoods):
            jobs = [(pairs[start:stop], repeats[start:stop]) for start, stop in spans(len(pairs), _PAIRS_PER_JOB)]
            counts, logs = zip(*parallel_map(partial(_expected, atlas.forms, model), jobs), strict=True)
            likelihoods.append(sum(logs) / repeats.sum())
            model = _maximised(PairModel(*(np.sum(parts, axis=0) for parts in zip(*counts, strict=True))), frequencies)
    if not _converged(likelihoods):
        note(f"The pair HMM was still improving after {_MOST_PASSES} passes.")
    mean_length = np.average(atlas.forms.lengths[pairs].mean(1), weights=repeats)
    return SoundModel(atlas.symbols, frequencies, model, 1 / (1 + mean_length), tuple(likelihoods))


def _converged(likelihoods: list[float]) -> bool:
    return len(likelihoods) > 1 and likelihoods[-1] - likelihoods[-2] < TOLERANCE


def _expected(forms: Sequences, model: PairModel, job: tuple[np.ndarray, np.ndarray]) -> tuple[PairModel, float]:
    from urform.align.hmm_batches import expected_counts

    counts = model.zeros()
    return counts, float(job[1] @ _log(expected_counts(forms.data, forms.offsets, *job, model, counts)))


def _maximised(counts: PairModel, frequencies: np.ndarray) -> PairModel:
    """Pooling each count with its mirror image is training on both orders of every pair."""
    match = counts.match + counts.match.T + _PSEUDOCOUNT
    gap = counts.delete + counts.insert + _PSEUDOCOUNT
    moves = counts.moves + _PSEUDOCOUNT
    moves[MATCH] = moves[OUTSIDE] = moves[MATCH] + moves[OUTSIDE]  # a word pair starts as if after a match
    mirror = [MATCH, INSERT, DELETE, OUTSIDE]
    moves += moves[np.ix_(mirror, mirror)]
    gap_odds = gap / gap.sum() / frequencies
    match_odds = match / match.sum() / np.outer(frequencies, frequencies)
    return PairModel(match_odds, gap_odds, gap_odds, moves / moves.sum(1, keepdims=True), np.ones(2))


def _as_distances(scores: np.ndarray) -> np.ndarray:
    """How far each score falls short of what its two members score with themselves."""
    own = scores.diagonal()
    return ((own[:, None] + own) / 2 - scores).clip(0)


def _log(weights: np.ndarray) -> np.ndarray:
    return np.log(weights.clip(1e-300, 1e300))
