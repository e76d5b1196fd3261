"""The co-occurrence network of Mukherjee and others (2007), and the three networks derived from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.table import Table, Tabular
from urform.formats.conversions import one_of
from urform.formats.inventories import InventoriesLike, as_inventories

SoundKind = Literal["vowels", "consonants", "diphthongs", "tones"]

_COMMON_SHARE = 120 / 451  # the paper's bound, as a share of UPSID's languages
_LEAST_LANGUAGES, _LEAST_SHARED, _IMPLICATION = 3, 2, 0.95


@dataclass(frozen=True, eq=False)
class Network(Tabular):
    name: str
    sounds: tuple[str, ...]  #: the commonest first
    counts: np.ndarray  #: the languages with each sound
    weights: np.ndarray  #: (n, n): the languages with both sounds; 0 where there is no edge
    languages: int

    @cached_property
    def edges(self) -> np.ndarray:
        """(edges, 2) positions in `sounds`, the commoner sound first."""
        return np.argwhere(np.triu(self.weights))

    @cached_property
    def strengths(self) -> np.ndarray:
        """Each edge's S: its weight over the distance between its two sounds' weights to all other sounds."""
        weights, (u, v) = self.weights.astype(float), self.edges.T
        products = weights @ weights
        squared = products[u, u] + products[v, v] - 2 * products[u, v] - 2 * weights[u, v] ** 2
        with np.errstate(divide="ignore"):
            return weights[u, v] / np.sqrt(squared)

    def table(self) -> Table:
        names, (u, v) = np.array(self.sounds, object), self.edges.T
        columns = names[u], names[v], self.counts[u], self.counts[v], self.weights[u, v], self.strengths
        rows = list(zip(*(column.tolist() for column in columns), strict=True))
        return Table(["SOUND_A", "SOUND_B", "WITH_A", "WITH_B", "WITH_BOTH", "STRENGTH"], rows)


def cooccurrence_network(inventories: InventoriesLike, *, kind: SoundKind = "vowels") -> Network:
    """A node for each sound of this kind, and an edge between two sounds that some language has together."""
    inventories = as_inventories(inventories)
    one_of("kind", kind, SoundKind)
    chosen = np.flatnonzero([f"{name}s" == kind for name in inventories.classes])
    if len(chosen) < 2:
        remedy = "Write the sounds in IPA or add a column CLASS, or choose others with --kind."
        raise InputError(f"The table has fewer than two {kind}.", remedy, Place(inventories.source))
    present = inventories.present[:, chosen].astype(np.float32)
    weights = (present.T @ present).astype(np.int32)
    counts = weights.diagonal().copy()
    np.fill_diagonal(weights, 0)
    return Network("all", tuple(inventories.sounds[index] for index in chosen), counts, weights, len(present))


def derived_networks(network: Network, *, common: int | None = None) -> tuple[Network, Network, Network]:
    """The paper's assort, rest and rest′ networks. A sound is common if more than `common` languages have it."""
    frequent = network.counts > common_bound(network, common)
    attested = network.counts >= _LEAST_LANGUAGES
    among_frequent = np.outer(frequent, frequent)
    rest = ~among_frequent & np.outer(attested, attested) & (network.weights >= _LEAST_SHARED)
    implying = np.outer(attested & ~frequent, frequent) & (network.weights > _IMPLICATION * network.counts[:, None])

    def keeping(name: str, edges: np.ndarray) -> Network:
        return replace(network, name=name, weights=network.weights * edges)

    return keeping("common", among_frequent), keeping("rest", rest), keeping("implied", implying | implying.T)


def common_bound(network: Network, common: int | None) -> int:
    if common is not None and not 0 <= common < network.languages:
        raise InputError(f"--common is {common}.", f"Give a number of languages below {network.languages}.")
    return round(_COMMON_SHARE * network.languages) if common is None else common
