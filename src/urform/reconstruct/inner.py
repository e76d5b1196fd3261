"""The forms at the inner nodes of the tree, given those at its root."""

from collections.abc import Sequence

import numpy as np

from urform.reconstruct.arrays import distinct, largest
from urform.reconstruct.evidence import Evidence
from urform.reconstruct.forms import spelled
from urform.reconstruct.results import ProtoSound
from urform.reconstruct.sites import NOTHING

_FROM_COLUMN = 6


def inner_forms(evidence: Evidence, columns: Sequence[Sequence[ProtoSound]]) -> list[dict[int, tuple[str, ...]]]:
    """Each fork takes the sound that best leads from its parent's to its descendants'."""
    sites, lineages = evidence.sites, evidence.lineages
    if not (lineages.forks & (lineages.nodes != evidence.tree.root)).any():
        return [{} for _ in columns]
    number = {symbol: index for index, symbol in enumerate(sites.symbols)} | {"": NOTHING}
    reflexes = largest(sites.table(np.ones(len(sites.cell_sounds)), sites.cell_sounds), _FROM_COLUMN)
    # A sound in the linguist's own notation is taken to have become a real one by the next node down.
    tops = np.array([number.get(column.sound.partition(" ")[0], -1) for own in columns for column in own])
    forms = lineages.inner_forms(sites, distinct(np.column_stack([tops, reflexes]), _FROM_COLUMN + 1), evidence.costs)
    for below, own, top in zip(forms, columns, lineages.tops.tolist(), strict=True):
        if top in below:
            below[top] = spelled(column.sound for column in own)
    return forms
