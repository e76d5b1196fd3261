"""Comparative dictionaries."""
