"""Suffixes that explain the same words: `walker-s` against `walk-ers`, and `danc-ed` against `dance-d`."""

import numpy as np

from urform.texts.paradigms.links import KEPT, REPLACED, SHORTEST_MEMBER, SUFFIX, Links, Network

_MOSTLY = 0.6
_PRODUCTIVE = 0.05  # a suffix's uses, as a share of the commonest one's
_BOUND = 5  # how many times likelier a suffix is after another than after a bare word


def settle_rivals(network: Network) -> tuple[Links, np.ndarray]:
    """The links without suffixes that are chains or parts of others, and which of them count as evidence.

    Of the suffixes that derive a word from another word, the commonest after bare words wins it. A suffix that mostly
    loses to shorter ones is a chain. A link that loses to a longer one stays possible, but teaches nothing.
    """
    links, count = network.links, len(network.affixes) + 1
    lengths = np.array([*map(len, network.affixes), 0])
    uses, winner = _winners(network, _between_words(network, links), True)
    last_suffix = np.where(uses[winner] > _PRODUCTIVE * uses.max(), winner, count - 1)
    links = links.take(~_cuts_a_suffix(network, last_suffix))
    plain = _between_words(network, links)
    uses, winner = _winners(network, plain, last_suffix[plain.parent] == count - 1)

    kept = plain.take(plain.change == KEPT)
    losses = np.bincount(kept.added, lengths[winner[kept.child]] < lengths[kept.added], count)
    is_chain = losses > _MOSTLY * (np.bincount(kept.added, minlength=count) + 1)
    suffix = np.where(links.kind == SUFFIX, links.added, count - 1)
    rival = winner[links.child]
    outdone = (links.kind == SUFFIX) & (lengths[rival] > lengths[suffix]) & (uses[rival] > uses[suffix])
    return links.take(~is_chain[suffix]), ~outdone[~is_chain[suffix]]


def _between_words(network: Network, links: Links) -> Links:
    are_words = (links.parent < network.word_count) & (links.child < network.word_count)
    return links.take((links.kind == SUFFIX) & are_words & (links.change != REPLACED) & (links.cut >= SHORTEST_MEMBER))


def _winners(network: Network, links: Links, counted: np.ndarray | bool) -> tuple[np.ndarray, np.ndarray]:
    """How many words each suffix derives by the `counted` links, and each form's commonest suffix. The last is none."""
    count = len(network.affixes) + 1
    pairs = links.child.astype(np.int64) * count + links.added
    uses, winner = (
        np.bincount(np.unique(pairs[counted]) % count, minlength=count),
        np.full(len(network.forms), count - 1),
    )
    order = np.argsort(uses[links.added], kind="stable")
    winner[links.child[order]] = links.added[order]
    return uses, winner


def _cuts_a_suffix(network: Network, last_suffix: np.ndarray) -> np.ndarray:
    """For each link, whether it adds what mostly follows one suffix and seldom a bare word.

    Nearly every Mongolian noun with the reflexive -aa also has -aar, which is the instrumental and no -aa-r.
    """
    links, count = network.links, len(network.affixes) + 1
    plain = _between_words(network, links)
    plain = plain.take(plain.change == KEPT)
    ending_in = np.bincount(last_suffix[: network.word_count], minlength=count)
    pairs, uses = np.unique(last_suffix[plain.parent] * count + plain.added, return_counts=True)
    first, second = np.divmod(pairs, count)
    rates = uses / (ending_in[first] + 10)
    after_bare = np.bincount(second, rates * (first == count - 1), count)
    fused, found = (rates > _MOSTLY) & (rates > _BOUND * after_bare[second]), np.zeros(len(links), bool)
    for one, other in zip(first[fused], second[fused], strict=True):
        rows = np.flatnonzero((links.kind == SUFFIX) & (links.added == other))
        whole = network.affixes[one] + network.affixes[other]
        found[rows] |= np.array([network.forms[child].endswith(whole) for child in links.child[rows]])
    return found
