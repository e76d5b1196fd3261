"""How one language renders another's words: a pair HMM for P(loan | source), learned from the likely loans."""

import numpy as np

from urform.align.hmm import PairModel
from urform.core.sequences import Sequences

# From and to MATCH, DELETE, INSERT and OUTSIDE. Gaps are likelier at the edges, where endings go and affixes come.
_MOVES = np.array([[0.87, 0.04, 0.04, 0.7], [0.8, 0.12, 0.02, 0.6], [0.6, 0.01, 0.2, 0.3], [0.9, 0.02, 0.015, 0.0]])
_EDGES = np.array([2.5, 3.5])
_USUAL_LOSS, _LOOSE = 0.08, 0.15
_STRENGTH, _INSERTION_STRENGTH = 3.0, 30.0  # the prior counts as so many sightings


class Adaptation:
    """Each sound of the borrower's words is a symbol of its own.

    So its odds can be against its native context, and leave out what its own word taught: none vouches for itself.
    """

    def __init__(
        self, sources: Sequences, words: Sequences, forms: np.ndarray, affinity: np.ndarray, pairs: np.ndarray
    ) -> None:
        """`forms` numbers the distinct words, and `pairs` (n, 2) are a source and a word."""
        self.alike = np.unique(forms[words.owners] * len(words.symbols) + words.data, return_inverse=True)[1]
        self.sources, self.words = sources, words
        used, local = np.unique(sources.data, return_inverse=True)
        self.local = local.astype(np.int32)
        self.data = np.concatenate([self.local, np.arange(len(words.data), dtype=np.int32)])
        self.offsets = np.concatenate([sources.offsets, sources.offsets[-1] + words.offsets[1:]])
        self.pairs, self.shifted = pairs, np.ascontiguousarray(pairs + np.array([0, len(sources)]))
        self.shares = np.bincount(words.data, minlength=len(words.symbols)) / len(words.data)
        # A borrower takes its nearest sound more surely than a daughter keeps its ancestor's.
        near = affinity[used] + 1e-6
        self.prior = _LOOSE * _normalised(near * self.shares) + (1 - _LOOSE) * _normalised(near**2 * self.shares)
        self.commonest, self.lost = self.prior.argmax(1), np.full(len(used), _USUAL_LOSS)
        self.rendering, self.inserted = self.prior[:, words.data], self.shares[words.data]

    def odds(self, native: np.ndarray, native_ends: np.ndarray) -> np.ndarray:
        """For each pair, how much likelier the word is as a rendering of the source than as a native word."""
        from urform.align.hmm_batches import pair_weights

        weights = pair_weights(self.data, self.offsets, self.shifted, self._model(native), False)
        return weights / native_ends[self.pairs[:, 1]]

    def learn(self, posteriors: np.ndarray, native: np.ndarray) -> None:
        from urform.align.hmm_batches import expected_counts

        model, likely = self._model(native), posteriors > 0.02
        counts = model.zeros()
        expected_counts(self.data, self.offsets, self.shifted[likely], posteriors[likely], model, counts)
        sounds, rows = self.words.data, np.vstack([counts.match, counts.insert])
        seen = np.array([np.bincount(sounds, row, len(self.shares)) for row in rows])
        own = np.array([np.bincount(self.alike, row)[self.alike] for row in rows])
        self.lost = (counts.delete + _STRENGTH * _USUAL_LOSS) / (counts.delete + seen[:-1].sum(1) + _STRENGTH)
        seen += np.vstack([_STRENGTH * self.prior, _INSERTION_STRENGTH * self.shares])
        estimates = (seen[:, sounds] - own).clip(1e-12) / (seen.sum(1, keepdims=True) - own)
        self.commonest, self.rendering, self.inserted = seen[:-1].argmax(1), estimates[:-1], estimates[-1]

    def rendered(self) -> np.ndarray:
        """Each sound of the sources as the borrower most often has it."""
        return self.commonest[self.local].astype(np.int32)

    def _model(self, native: np.ndarray) -> PairModel:
        match = np.ascontiguousarray(self.rendering * (1 - self.lost[:, None]) / (1 - _USUAL_LOSS) / native)
        return PairModel(match, self.lost / _USUAL_LOSS, self.inserted / self.shares[self.words.data], _MOVES, _EDGES)


def _normalised(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum(-1, keepdims=True)
