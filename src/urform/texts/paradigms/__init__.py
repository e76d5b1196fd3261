"""Morphs and inflection classes, found in a list of words with no other knowledge of the language."""

from urform.formats.written_words import read_analyses, read_word_counts
from urform.texts.paradigms.paramor import Paradigm, Paradigms, find_paradigms
from urform.texts.paradigms.scoring import score_segmentations
from urform.texts.paradigms.segmentation import Segmentations, segment_words

__all__ = [
    "Paradigm",
    "Paradigms",
    "Segmentations",
    "find_paradigms",
    "read_analyses",
    "read_word_counts",
    "score_segmentations",
    "segment_words",
]
