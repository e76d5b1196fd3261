"""Alignment of two sequences and of many."""

from urform.align.wordlists import align

__all__ = ["align"]
