"""Cognates across whole dictionaries, where meanings are free text and may have drifted."""

from urform.dictionary.across import across_concepts
from urform.dictionary.embeddings import sentence_encoder
from urform.dictionary.sets import CandidateSets, Links, find_links, find_sets

__all__ = ["CandidateSets", "Links", "across_concepts", "find_links", "find_sets", "sentence_encoder"]
