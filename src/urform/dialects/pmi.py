"""Sound costs learned by pointwise mutual information (Wieling, Prokić and Nerbonne 2009)."""

import numpy as np

from urform.dialects.costs import Costs
from urform.dialects.pairs import training_pairs
from urform.dialects.segments import Segmented, base_of

_PAIRS, _ROUNDS = 100_000, 4
#: The first round's cost for one letter with other marks.
_SAME_LETTER = 0.3
#: The least odds of a pair, and what is added to its expected share so that one rare pair proves little.
_LEAST_ODDS, _DOUBT = 0.05, 1e-6
#: How far identity scores above the best pair of unlike sounds, which must cost something.
_MARGIN = 0.5


def pmi_costs(atlas: Segmented) -> Costs:
    """Align, count which unlike sounds correspond, make frequent correspondences cheap, and repeat."""
    from urform.align.edit_kernels import pair_paths

    pairs, repeats = training_pairs(atlas, _PAIRS)
    letters = np.array([*map(base_of, atlas.symbols), ""])
    size = len(letters)
    costs = Costs(atlas.symbols, np.where(letters[:, None] == letters, _SAME_LETTER, 1.0) * (1 - np.eye(size)))
    for _ in range(_ROUNDS):
        _, columns, starts = pair_paths(atlas.forms.data, atlas.forms.offsets, pairs, *costs.for_kernels())
        cells = (columns % size) @ [size, 1]
        counts = np.bincount(cells, np.repeat(repeats, np.diff(starts)), size * size).reshape(size, size)
        np.fill_diagonal(counts, 0)
        if not counts.any():
            break
        costs = Costs(atlas.symbols, _costs_from(counts + counts.T))
    return costs


def _costs_from(counts: np.ndarray) -> np.ndarray:
    """From 0 for a sound and itself to 1 for sounds that are common and never correspond."""
    observed = counts / counts.sum()
    expected = np.outer(observed.sum(0), observed.sum(0))
    information = np.log((observed + _LEAST_ODDS * (expected + _DOUBT)) / (expected + _DOUBT))
    identity = information.max() + _MARGIN
    return (identity - information) / (identity - np.log(_LEAST_ODDS)) * (1 - np.eye(len(counts)))
