"""Alignment of two sequences and of many."""

from urform.align.sets import AlignedSet, aligned_sets
from urform.align.wordlists import align

__all__ = ["AlignedSet", "align", "aligned_sets"]
