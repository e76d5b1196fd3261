"""Communities of sounds: what stays connected when the edges weaker than a threshold are cut."""

import math
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from urform.core.errors import InputError
from urform.core.table import Table, Tabular
from urform.inventories.features import compare_features
from urform.inventories.network import Network, common_bound, derived_networks

_LARGEST_LISTED = 12


@dataclass(frozen=True)
class Community:
    """It exists at every threshold above `lowest`, up to and including `highest`."""

    network: str
    sounds: tuple[str, ...]
    lowest: float
    highest: float
    chosen: bool  #: whether it exists at its network's threshold
    in_common: tuple[str, ...]
    in_contrast: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Communities(Tabular):
    whole: Network
    common: int  #: a sound is common if more languages than this have it
    networks: tuple[Network, ...]
    thresholds: tuple[float, ...]  #: one for each of `networks`
    communities: tuple[Community, ...]  #: the chosen ones, and the small ones of every other threshold

    def chosen(self, network: str) -> list[Community]:
        return [community for community in self.communities if community.chosen and community.network == network]

    def table(self) -> Table:
        def row(c: Community) -> list[object]:
            features = ", ".join(c.in_common), ", ".join(c.in_contrast)
            return [c.network, " ".join(c.sounds), *features, c.lowest, c.highest, "yes" if c.chosen else "no"]

        header = ["NETWORK", "SOUNDS", "IN_COMMON", "IN_CONTRAST", "THRESHOLD_ABOVE", "THRESHOLD_UP_TO", "CHOSEN"]
        return Table(header, [row(community) for community in self.communities])


def find_communities(network: Network, *, common: int | None = None, threshold: float | None = None) -> Communities:
    """The communities of the three derived networks. By default each has the threshold that gives it the most."""
    if threshold is not None and not threshold > 0:
        raise InputError(f"The threshold is {threshold}.", "Give a strength above 0.")
    networks = derived_networks(network, common=common)
    thresholds, communities = [], []
    for derived in networks:
        nested = _nested_groups(derived)
        thresholds.append(threshold or _richest_threshold(nested))
        for members, lowest, highest in nested:
            chosen = lowest < thresholds[-1] <= highest
            if chosen or len(members) <= _LARGEST_LISTED:
                sounds = tuple(network.sounds[member] for member in sorted(members))
                communities.append(Community(derived.name, sounds, lowest, highest, chosen, *compare_features(sounds)))
    return Communities(network, common_bound(network, common), networks, tuple(thresholds), tuple(communities))


def _nested_groups(network: Network) -> list[tuple[frozenset[int], float, float]]:
    """Every community with its range of thresholds, found by adding the edges from the strongest down."""
    group_of = [frozenset([node]) for node in range(len(network.sounds))]
    formed: dict[frozenset[int], float] = {}
    absorbed: dict[frozenset[int], float] = {}
    order = np.argsort(-network.strengths, kind="stable")
    for strength, (u, v) in zip(network.strengths[order].tolist(), network.edges[order].tolist(), strict=True):
        if v not in group_of[u]:
            absorbed[group_of[u]] = absorbed[group_of[v]] = strength
            joined = group_of[u] | group_of[v]
            formed[joined] = strength
            for node in joined:
                group_of[node] = joined
    ranges = [(group, absorbed.get(group, 0.0), highest) for group, highest in formed.items()]
    return [(group, lowest, highest) for group, lowest, highest in ranges if lowest < highest]


def _richest_threshold(nested: list[tuple[frozenset[int], float, float]]) -> float:
    """The highest threshold at which the communities are most."""
    steps = sorted([(-highest, 1) for _, _, highest in nested] + [(-lowest, -1) for _, lowest, _ in nested])
    best, most, count = math.inf, 0, 0
    for negated, changes in groupby(steps, key=lambda step: step[0]):
        count += sum(change for _, change in changes)
        if count > most:
            best, most = -negated, count
    return best
