"""The pairs of forms that sound costs are learned from."""

import numpy as np

from urform.core.atlas import Item
from urform.dialects.segments import Segmented


def training_pairs(atlas: Segmented, most: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct pair (n, 2) of one item's forms, with the number of pairs of sites that it stands for.

    Given `most`, about so many: the common pairs, and a sample of the rare ones that is weighted to stand for them all.
    """
    pairs, repeats = [], []
    for item, start in zip(atlas.items, atlas.starts, strict=False):
        counts = _pair_counts(item).ravel()
        cells = np.flatnonzero(counts > 1e-9)
        counts = counts[cells]
        if most and len(cells) > (allowed := max(20, most // len(atlas.items))):
            # Evenly spaced draws, so that nothing hangs on a seed or on the order of sites and items.
            step = counts.sum() / allowed
            drawn = np.diff(np.floor(np.cumsum(counts) / step + 0.5), prepend=0) > 0
            cells, counts = cells[drawn], np.maximum(counts[drawn], step)
        pairs.append(start + np.stack(np.divmod(cells, max(1, len(item.forms))), axis=1))
        repeats.append(counts)
    return np.concatenate(pairs), np.concatenate(repeats)


def _pair_counts(item: Item) -> np.ndarray:
    """An upper triangle (forms, forms). A site is never paired with itself."""
    sites = item.form_counts()
    if item.has_variants:
        shares = item.over_variants(np.eye(len(sites)))
        own = (shares.T * item.answer_counts) @ shares
    else:
        own = np.diag(sites)
    counts = np.outer(sites, sites) - own
    return np.triu(counts, 1) + np.diag(counts.diagonal() / 2)
