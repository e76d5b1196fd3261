"""Entries as sparse vectors, and the shortlist of pairs whose vectors are most alike."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from urform.core.sequences import Sequences, offsets_of

#: A feature that more entries have suggests no pairs, which keeps the cost in step with the dictionaries' size.
MOST_POSTINGS = 400


class Vectors(NamedTuple):
    """The dot product of two entries is the chance of stepping from one to a feature of it, and on to the other.

    Features are hashes, so that each dictionary's vectors are made without a look at any other.
    """

    offsets: np.ndarray  #: per entry
    features: np.ndarray  #: rising within each entry
    terms: np.ndarray  #: the same, as places in `vocabulary`
    weights: np.ndarray
    vocabulary: np.ndarray  #: the distinct features, rising
    totals: np.ndarray  #: the summed weight of each
    posting_offsets: np.ndarray  #: per distinct feature
    posting_entries: np.ndarray
    posting_weights: np.ndarray

    @classmethod
    def of_texts(cls, texts: Sequence[Sequence[str]]) -> "Vectors":
        encoded = Sequences.encode(texts)
        hashes = np.array([zlib.crc32(text.encode()) for text in encoded.symbols], np.int64)
        return cls.of(encoded.owners, hashes[encoded.data], len(texts))

    @classmethod
    def of(cls, entries: np.ndarray, features: np.ndarray, count: int) -> "Vectors":
        """From each entry's features, which are below 2 ** 32."""
        keys = np.unique(entries << 32 | features)
        entries, features = keys >> 32, keys & 0xFFFFFFFF
        vocabulary, which, uses = np.unique(features, return_inverse=True, return_counts=True)
        rarity = np.log1p(count / uses)[which]
        shares = rarity / np.bincount(entries, rarity)[entries]
        totals = np.sqrt(np.bincount(which, shares).astype(float))
        weights, order = shares / totals[which], np.argsort(which, kind="stable")
        offsets = offsets_of(np.bincount(entries, minlength=count))
        postings = offsets_of(uses), entries[order], weights[order]
        return cls(offsets, features, which, weights, vocabulary, totals, *postings)


def shortlist(first: Vectors, second: Vectors, most: int) -> np.ndarray:
    """Pairs (n, 2): for each entry of either dictionary, the `most` nearest in the other. A pair may recur."""
    from urform.dictionary.vector_kernels import most_similar

    there, back = (
        most_similar(own, other, _places(own, other)[own.terms], most, MOST_POSTINGS)
        for own, other in ((first, second), (second, first))
    )
    return np.concatenate([there, back[:, ::-1]])


def distinct(*lists: np.ndarray) -> np.ndarray:
    """Each pair of these lists once, in order."""
    pairs = np.concatenate(lists)
    keys = np.sort(pairs[:, 0] << 32 | pairs[:, 1])
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return np.stack([keys >> 32, keys & 0xFFFFFFFF], 1)


def products(first: Vectors, second: Vectors, pairs: np.ndarray) -> np.ndarray:
    from urform.dictionary.vector_kernels import dot_products

    return dot_products(first, second, pairs)


def total_product(first: Vectors, second: Vectors) -> float:
    """The sum of `products` over all pairs, without visiting them."""
    at = _places(first, second)
    return float(first.totals[at >= 0] @ second.totals[at[at >= 0]])


def _places(own: Vectors, other: Vectors) -> np.ndarray:
    """Where each feature of one vocabulary stands in the other, or -1."""
    at = np.searchsorted(other.vocabulary, own.vocabulary)
    return np.where(np.append(other.vocabulary, -1)[at] == own.vocabulary, at, -1)
