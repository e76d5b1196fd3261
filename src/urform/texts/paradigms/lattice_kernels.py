"""Forward-backward over every way to cut each word into prefixes, stems and a suffix."""

import numpy as np

from urform.core.jit import kernel


@kernel
def expect_morphs(offsets: np.ndarray, weights: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """Turns the morphs' `weights` (first letter, length - 1, role) into posteriors. Returns each move's expected count.

    `moves` (role, next role) has one more role, for the edge of the word.
    """
    _, longest, edge = weights.shape
    counts = np.zeros(moves.shape)
    for word in range(len(offsets) - 1):
        own = weights[offsets[word] : offsets[word + 1]]
        size = len(own)
        # By letter and role: the rest of the word, starting with such a morph; the same after one; all up to one.
        starting, after, before = np.zeros((3, size + 1, edge + 1))
        starting[size, edge] = before[0, edge] = 1
        for at in range(size, -1, -1):
            for length in range(1, min(longest, size - at) + 1):
                for role in range(edge):
                    starting[at, role] += own[at, length - 1, role] * after[at + length, role]
            for last in range(edge + 1):
                for role in range(edge + 1):
                    after[at, last] += moves[last, role] * starting[at, role]
        total = after[0, edge] + 1e-300
        for at in range(size + 1):
            for role in range(edge + 1):
                arriving = 0.0
                for last in range(edge + 1):
                    arriving += before[at, last] * moves[last, role]
                    counts[last, role] += before[at, last] * moves[last, role] * starting[at, role] / total
                for length in range(1, (min(longest, size - at) if role < edge else 0) + 1):
                    through = arriving * own[at, length - 1, role]
                    before[at + length, role] += through
                    own[at, length - 1, role] = through * after[at + length, role] / total
    return counts


@kernel
def weigh_morphs(
    morphs: np.ndarray,
    uses: np.ndarray,
    counts: np.ndarray,
    novel: np.ndarray,
    discounts: np.ndarray,
    allowed: np.ndarray,
) -> None:
    """Turns the posteriors `uses` into weights: the morph's discounted count elsewhere, and its `novel` count."""
    for at in range(len(morphs)):
        for length in range(morphs.shape[1]):
            morph = morphs[at, length]
            for role in range(uses.shape[2] if morph else 0):
                seen = max(counts[morph, role] - uses[at, length, role], 0.0)
                weight = seen * seen / (seen + discounts[role]) + novel[morph, role]
                uses[at, length, role] = weight * allowed[length, role]


@kernel
def count_morphs(morphs: np.ndarray, uses: np.ndarray, kinds: int) -> np.ndarray:
    """(morph, role): the sum of its `uses`."""
    counts = np.zeros((kinds, uses.shape[2]))
    for at in range(len(morphs)):
        for length in range(morphs.shape[1]):
            for role in range(uses.shape[2] if morphs[at, length] else 0):
                counts[morphs[at, length], role] += uses[at, length, role]
    return counts
