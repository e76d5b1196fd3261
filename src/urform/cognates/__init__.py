"""Cognate detection."""

from urform.cognates.find import find_cognates

__all__ = ["find_cognates"]
