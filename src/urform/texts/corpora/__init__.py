"""Distances between languages from their raw text."""

from urform.formats.running_text import read_corpora
from urform.texts.corpora.comparison import CorpusComparison, compare_corpora

__all__ = ["CorpusComparison", "compare_corpora", "read_corpora"]
