"""Passes over each set's lineages. Arrays are those of `Lineages` and `Sites`."""

import numpy as np

from urform.core.jit import inner_kernel


@inner_kernel
def share_votes(parents: np.ndarray, resistance: np.ndarray, conductance: np.ndarray, votes: np.ndarray) -> None:
    """Each node's share of its set's vote, as a current divides among branches of this `resistance`.

    Close relatives share one line to the ancestor, so together they count for little more than one of them.
    `conductance` starts as zeros.
    """
    for node in range(len(parents)):
        votes[node] = 1 / (resistance[node] + (1 / conductance[node] if conductance[node] else 0.0))
        if parents[node] >= 0:
            conductance[parents[node]] += votes[node]
    for node in range(len(parents) - 1, -1, -1):
        parent = parents[node]
        votes[node] = votes[parent] * votes[node] / conductance[parent] if parent >= 0 else 1.0


@inner_kernel
def explain_columns(
    cells: np.ndarray,
    word_offsets: np.ndarray,
    bounds: np.ndarray,
    word_nodes: np.ndarray,
    parents: np.ndarray,
    candidates: np.ndarray,
    change: np.ndarray,
    below: np.ndarray,
    likelihoods: np.ndarray,
) -> None:
    """Felsenstein's pruning over each site's `candidates` (sites, slots), which -1 pads.

    `bounds` (sets + 1, 3) holds where each set's sites, words and nodes begin, and `change` (ancestor, reflex) the
    odds of a change. Writes `likelihoods` (sites, slots) at the common ancestor. `below` (nodes, slots) is
    scratch.
    """
    for index in range(len(bounds) - 1):
        first, count = bounds[index, 2], bounds[index + 1, 2] - bounds[index, 2]
        for site in range(bounds[index, 0], bounds[index + 1, 0]):
            options, slots = candidates[site], 0
            while slots < len(options) and options[slots] >= 0:
                slots += 1
            for node in range(count):
                for a in range(slots):
                    below[node, a] = 1.0
            for word in range(bounds[index, 1], bounds[index + 1, 1]):
                node, reflex = word_nodes[word] - first, cells[word_offsets[word] + site - bounds[index, 0]]
                seen = below[node, len(options)] == site
                below[node, len(options)] = site
                for a in range(slots):  # of synonyms, the one that fits best is taken to be inherited
                    below[node, a] = max(below[node, a] * seen, change[options[a], reflex])
            for node in range(count - 1):
                parent, largest = parents[first + node] - first, 0.0
                for a in range(slots):
                    total = below[node, a]
                    if below[node, len(options)] != site:
                        total = 0.0
                        for b in range(slots):
                            total += change[options[a], options[b]] * below[node, b]
                    below[parent, a] *= total
                    largest = max(largest, below[parent, a])
                for a in range(slots):
                    below[parent, a] = max(below[parent, a] / largest, 1e-30)
            for a in range(slots):
                likelihoods[site, a] = below[count - 1, a]
