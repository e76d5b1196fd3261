"""Cognate detection."""

from urform.cognates.find import find_cognates
from urform.cognates.likeness import concept_likeness

__all__ = ["concept_likeness", "find_cognates"]
