"""Whether words of the same meaning are closer than words paired at random."""

import math
from dataclasses import dataclass

import numpy as np

from urform.core.sequences import groups_of

# With this many rearrangements as close as the real one, p is known to 2% of itself, and more would change nothing.
_ENOUGH_HITS = 2500
_NEGLIGIBLE_HITS = 0.001


@dataclass(frozen=True, eq=False)
class PermutationTest:
    """The distances (concepts, concepts) between two sides' words. The diagonal holds the real pairs."""

    matrix: np.ndarray
    classes: np.ndarray  #: for each concept, in rising order, the class within which it may be rearranged

    def moments(self) -> tuple[np.ndarray, float, float, float]:
        """Each concept's gain over chance, then the exact mean, variance and third moment of all rearranged sums."""
        gains, mean, variance, third = np.zeros(len(self.matrix)), 0.0, 0.0, 0.0
        for members in groups_of(self.classes):
            span, size = slice(members[0], members[-1] + 1), len(members)
            block = self.matrix[span, span]
            centred = block - block.mean(0) - block.mean(1, keepdims=True) + block.mean()
            squares = centred * centred
            gains[span] = -centred.diagonal()
            mean += size * block.mean()
            variance += squares.sum() / max(size - 1, 1)
            third += (squares * centred).sum() * size / max((size - 1) * (size - 2), 1)
        return gains, mean, variance, third

    def estimated_p(self) -> float:
        """From the gamma distribution with the same three moments, by Wilson and Hilferty's cube root."""
        gains, _, variance, third = self.moments()
        if variance < 1e-12:
            return 1.0
        z, skew = gains.sum() / math.sqrt(variance), -third / variance**1.5
        if skew > 1e-6:
            z = (np.cbrt(1 + z * skew / 2) - 1) * 6 / skew + skew / 6
        return max(math.erfc(z / math.sqrt(2)) / 2, 1e-300)

    def p(self, rearrangements: int, seed: int) -> float:
        """The share of arrangements as close as the real one, which is among them; estimated if no other is."""
        from urform.trees.relatedness.permutation_kernels import count_as_close

        estimate = self.estimated_p()
        if estimate * max(rearrangements, 100_000) < _NEGLIGIBLE_HITS:
            return estimate
        firsts, partners = np.searchsorted(self.classes, self.classes), np.arange(len(self.matrix), dtype=np.uint32)
        bound, start = self.matrix.trace() * (1 + 1e-7), int(np.random.default_rng(seed).integers(2**63))
        hits, made = count_as_close(self.matrix, firsts, partners, bound, rearrangements, _ENOUGH_HITS, start)
        return (hits + 1) / (made + 1) if hits else min(estimate, 1 / (made + 1))
