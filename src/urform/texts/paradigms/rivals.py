"""Suffixes that explain the same words: `walker-s` against `walk-ers`, and `danc-ed` against `dance-d`."""

import numpy as np

from urform.texts.paradigms.links import KEPT, REPLACED, SHORTEST_MEMBER, SUFFIX, Links, Network

_MOSTLY = 0.6


def settle_rivals(network: Network) -> tuple[Links, np.ndarray]:
    """The links without suffixes that are chains of others, and which of them count as evidence for their suffix.

    Of the suffixes that derive a word from another word, the commonest wins it. A suffix that mostly loses to shorter
    ones is a chain. A link that loses to a longer one stays possible, but teaches nothing.
    """
    links, count = network.links, len(network.affixes) + 1
    lengths = np.array([*map(len, network.affixes), 0])
    between_words = (links.parent < network.word_count) & (links.child < network.word_count)
    plain = links.take(
        (links.kind == SUFFIX) & between_words & (links.change != REPLACED) & (links.cut >= SHORTEST_MEMBER)
    )
    uses = np.bincount(np.unique(plain.child.astype(np.int64) * count + plain.added) % count, minlength=count)
    winner = np.full(len(network.forms), count - 1)
    order = np.argsort(uses[plain.added], kind="stable")
    winner[plain.child[order]] = plain.added[order]

    kept = plain.take(plain.change == KEPT)
    losses = np.bincount(kept.added, lengths[winner[kept.child]] < lengths[kept.added], count)
    is_chain = losses > _MOSTLY * (np.bincount(kept.added, minlength=count) + 1)
    suffix = np.where(links.kind == SUFFIX, links.added, count - 1)
    rival = winner[links.child]
    outdone = (links.kind == SUFFIX) & (lengths[rival] > lengths[suffix]) & (uses[rival] > uses[suffix])
    return links.take(~is_chain[suffix]), ~outdone[~is_chain[suffix]]
