"""Patterns and cross-tables of aligned words."""
