"""N-gram models of any symbols, with interpolated Kneser-Ney smoothing."""

from typing import NamedTuple

import numpy as np

from urform.core.sequences import Sequences, offsets_of

_DISCOUNT = 0.8


class NGrams(NamedTuple):
    """The n-grams as a trie, laid out as in `trie.Nodes`. A node is also the state after reading it."""

    first: np.ndarray  #: int32
    symbol: np.ndarray  #: int32
    shorter: np.ndarray  #: int32: the same n-gram without its first symbol
    log_probability: np.ndarray  #: of the last symbol after the others; at the root, of a symbol never seen
    log_backoff: np.ndarray  #: the share that this context leaves to `shorter`
    boundary: int  #: the symbol before and after every sequence

    def steps(self, sequences: Sequences) -> np.ndarray:
        """The log-probability of each symbol after those before it in its sequence. -1 is an unknown symbol."""
        from urform.texts.ngram_kernels import log_steps

        return log_steps(self, sequences.data, sequences.offsets)

    def scores(self, sequences: Sequences) -> np.ndarray:
        """The log-probability of each sequence, from its start to its end."""
        padded = _between(sequences, self.boundary)
        steps = self.steps(padded)
        steps[padded.offsets[:-1]] = 0
        return np.bincount(padded.owners, steps, len(padded))


def fit_ngrams(sequences: Sequences, order: int, weights: np.ndarray | None = None) -> NGrams:
    """`weights` say how much each sequence counts. They bear on the longest n-grams and on those that begin one."""
    size = len(sequences.symbols) + 1
    padded = _between(sequences, size - 1)
    owners = padded.owners
    position = np.arange(len(owners)) - padded.offsets[owners]
    keys, shorter = [np.array([-size])], [np.zeros(1, np.int64)]
    counts: list[np.ndarray] = [np.zeros(1)]
    ending_at, total = np.zeros(len(owners), np.int64), 1
    for length in range(1, order + 1):
        places = np.flatnonzero(position >= length - 1)
        level, inverse = np.unique(ending_at[places - 1] * size + padded.data[places], return_inverse=True)
        links = np.zeros(len(level), np.int64)
        links[inverse] = ending_at[places]
        whole = (length == order) | ((position[places] == length - 1) & (length > 1))
        counts.append(np.bincount(inverse, whole if weights is None else whole * weights[owners[places]], len(level)))
        keys.append(level)
        shorter.append(links)
        ending_at[places] = total + inverse
        total += len(level)
    (parent, symbol), link = np.divmod(np.concatenate(keys), size), np.concatenate(shorter)
    count = np.concatenate(counts) + np.bincount(link, minlength=total)
    kept = np.maximum(count - _DISCOUNT, 0)
    seen = np.bincount(parent[1:], count[1:], total) + 1e-9
    backoff = 1 - np.bincount(parent[1:], kept[1:], total) / seen
    probability, stops = np.full(total, 1 / (size + 1)), np.cumsum([len(level) for level in keys])
    for here in map(slice, stops[:-1], stops[1:]):
        probability[here] = kept[here] / seen[parent[here]] + backoff[parent[here]] * probability[link[here]]
    first = np.searchsorted(parent, np.arange(total + 1))
    trie = (column.astype(np.int32) for column in (first, symbol, link))
    return NGrams._make([*trie, np.log(probability), np.log(backoff), size - 1])


def _between(sequences: Sequences, boundary: int) -> Sequences:
    offsets = offsets_of(sequences.lengths + 2)
    data = np.full(offsets[-1], boundary, np.int32)
    data[np.arange(len(sequences.data)) + 2 * sequences.owners + 1] = sequences.data
    return Sequences(sequences.symbols, data, offsets)
