"""Oakes's (2000) method: on a flat tree, the sound from which the reflexes are reached most cheaply."""

from collections import Counter

import numpy as np

from urform.reconstruct.evidence import MOST_ALTERNATIVES, Column, Drafts, Evidence, best_of, column_wise
from urform.reconstruct.results import ProtoSound
from urform.reconstruct.sites import NOTHING

_NATURAL = 3.0  # the dearest change in `changes.txt` that counts as natural


def by_oakes(evidence: Evidence) -> Drafts:
    """A branch costs 0 for no change, 1 for a natural one and 2 for any other. Of equals, the commoner reflex wins."""
    symbols = evidence.sites.symbols
    number = {symbol: index for index, symbol in enumerate(symbols)}
    costs = np.where(evidence.costs <= _NATURAL, 1.0, 2.0)
    np.fill_diagonal(costs, 0.0)
    inventory = np.union1d(evidence.sites.cell_sounds, [NOTHING])
    costs = costs[inventory]

    def cheapest(column: Column) -> ProtoSound:
        words = Counter(language for language, _ in column)
        reflexes, shares = [number[reflex] for _, reflex in column], [1 / words[language] for language, _ in column]
        totals, kept = costs[:, reflexes] @ shares, np.bincount(reflexes, shares, len(symbols))[inventory]
        best = np.lexsort((-kept, totals))[: MOST_ALTERNATIVES + 1]
        return best_of({symbols[inventory[i]]: float(np.exp(totals.min() - totals[i])) for i in best}, "naturality")

    return column_wise(cheapest, evidence)
