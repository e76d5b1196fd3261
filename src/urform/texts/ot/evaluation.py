"""H-EVAL: how often each hypothesis holds and fails in pairs of a spelling and an underlying form."""

from collections.abc import Sequence

import numpy as np

from urform.core.sequences import ranges
from urform.laws import Law, Lexicon
from urform.laws.engine import Word
from urform.texts.ot.hypotheses import Hypothesis
from urform.texts.ot.licensing import align_pairs
from urform.texts.ot.sites import sites


def evaluate(
    hypotheses: Sequence[Hypothesis], spellings: Sequence[Word], forms: Sequence[Word]
) -> tuple[np.ndarray, np.ndarray]:
    """(pairs, hypotheses) twice: the places where all claims that apply hold, and those where any fails."""
    aligned = align_pairs(spellings, forms)
    tiers = Lexicon.of(spellings), Lexicon.of(forms)
    columns = aligned.columns(0), aligned.columns(1)
    owners = np.repeat(np.arange(len(forms)), np.diff(aligned.starts))

    def matched_columns(side: int, pattern: Law) -> tuple[np.ndarray, np.ndarray]:
        starts, stops = sites(tiers[side], pattern)
        edges_before = tiers[side].edges.searchsorted(starts)
        return columns[side][starts - edges_before], columns[side][stops - 1 - edges_before] + 1

    holding, failing = np.zeros((2, len(forms), len(hypotheses)), np.int32)
    for index, hypothesis in enumerate(hypotheses):
        applies, fails = np.zeros((2, len(owners)), bool)
        for claim in hypothesis.claims:
            side = 0 if claim.from_spelling else 1
            starts, stops = matched_columns(1 - side, claim.conclusion)
            covered = np.zeros(len(owners) + 1, int)
            covered[ranges(starts, stops - starts) + 1] = 1
            covered = covered.cumsum()
            starts, stops = matched_columns(side, claim.premise)
            applies[starts] = True
            fails[starts[covered[stops] == covered[starts]]] = True
        holding[:, index] = np.bincount(owners[applies & ~fails], minlength=len(forms))
        failing[:, index] = np.bincount(owners[fails], minlength=len(forms))
    return holding, failing
