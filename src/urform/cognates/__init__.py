"""Cognate detection."""
