"""Rooting a tree by mergers, which no later change can undo."""

from itertools import combinations

import numpy as np

from urform.core.morphemes import by_morpheme
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.reconstruct.arrays import normalised
from urform.reconstruct.columns import Columns
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before
from urform.trees.rooting import clock_roots, ladderised, reroot

_MOST_SETS, _MOST_PATTERNS, _LEAST_SITES = 400, 60, 4
_CONTRAST = 0.45  # so much of two correspondences' contexts must be shared, or they are one phoneme's
_MOST_DEVIATION = 0.12  # of a correspondence that is regular enough to tell
_TIDY = 0.06
_CLOCK, _UNEVEN = 0.8, 0.01  # the clock's weight beside one merger; depths' relative variance that means nothing


def rooted_by_mergers(tree: Tree, words: Wordlist) -> Tree:
    """Root where each merger of the aligned words happens least often, and the languages are about equally far."""
    words = by_morpheme(words)
    sets = [aligned for aligned in words.aligned_sets if aligned.width and len(aligned.rows) > 2]
    sets.sort(key=lambda aligned: (-len(aligned.rows), words.content_keys[2, aligned.words].min()))
    if len(tree.leaves) < 3 or not sets:
        return tree
    columns = Columns(words, tree, sets[:_MOST_SETS], fuses=False)
    merged, distinct, weights = mergers(columns)
    # In an irregular list, many mergers are only habits of transcription.
    weights = weights * min(_TIDY / max(np.average(columns.deviation, weights=columns.presence), 1e-9), 1) ** 6
    leaves = [tree.leaves[name] for name in columns.languages]
    variances, shares = clock_roots(tree)
    costs = repetitions(tree, leaves, merged, distinct) @ weights + _CLOCK * np.log(variances + _UNEVEN)
    best = int(costs.round(8).argmin())
    return ladderised(reroot(tree, best, float(np.clip(shares[best], 0.05, 0.95))))


def mergers(columns: Columns) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(languages, mergers): who has merged two correspondences, and who keeps them apart; and each one's weight.

    A consonant's loss is its merger with nothing.
    """
    sites, patterns, sizes = columns.sites, columns.patterns, columns.patterns.sizes
    present, usual = (columns.presence > 0.5) & ~columns.tonal, columns.usual_reflexes
    sides = [
        sites.classes[at(columns.commonest, near(present, sites.site_sets))] for near in (nearest_before, nearest_after)
    ]
    contexts = np.zeros((2, len(sizes), sites.classes.max() + 1))
    for counts, classes in zip(contexts, sides, strict=True):
        np.add.at(counts, (patterns.best, classes), 1)
    contexts, deviation = (
        normalised(contexts),
        np.bincount(patterns.best, columns.deviation, len(sizes)) / sizes.clip(1),
    )
    regular = np.flatnonzero((sizes >= _LEAST_SITES) & (deviation < _MOST_DEVIATION))[:_MOST_PATTERNS].tolist()
    is_lost = np.append(sites.having("consonant") & ~sites.having("glide"), False)
    found: dict[bytes, tuple[np.ndarray, np.ndarray, list[float]]] = {}

    def add(merged: np.ndarray, distinct: np.ndarray, size: int) -> None:
        if merged.sum() > 1 and distinct.any():
            found.setdefault(merged.tobytes(), (merged, distinct, []))[2].append(size / (size + _LEAST_SITES))

    for pattern in regular:
        add(usual[:, pattern] == NOTHING, is_lost[usual[:, pattern]], sizes[pattern])
    for a, b in combinations(regular, 2):
        if np.minimum(contexts[:, a], contexts[:, b]).sum(1).min() >= _CONTRAST:
            attested, same = (usual[:, a] >= 0) & (usual[:, b] >= 0), usual[:, a] == usual[:, b]
            add(attested & same & (usual[:, a] > 0), attested & ~same, min(sizes[a], sizes[b]))
    merged, distinct = (
        np.array([own[side] for own in found.values()], bool).reshape(-1, len(usual)).T for side in (0, 1)
    )
    return merged, distinct, np.array([sum(own[2]) ** 0.5 for own in found.values()])


def repetitions(tree: Tree, leaves: list[int], merged: np.ndarray, distinct: np.ndarray) -> np.ndarray:
    """(branches, mergers): how often each merger must have happened, if the root is on the branch above that node."""
    # For each side of each branch: the languages that keep the contrast, and the mergers that the side needs.
    keeps, needs = np.zeros((2, len(tree), merged.shape[1]), int)
    keeps[leaves], needs[leaves] = distinct, merged

    def settled(keeping: np.ndarray, needed: np.ndarray) -> np.ndarray:
        return np.where(keeping > 0, needed, np.minimum(needed, 1))

    for node, parent in enumerate(tree.parents[:-1]):
        keeps[parent] += keeps[node]
        needs[parent] += settled(keeps[node], needs[node])
    totals = np.zeros((tree.root, merged.shape[1]), int)
    for node in reversed(range(tree.root)):
        below = settled(keeps[node], needs[node])
        beyond = settled(keeps[tree.root] - keeps[node], needs[tree.parents[node]] - below)
        needs[node] += beyond
        totals[node] = below + beyond
    return totals
