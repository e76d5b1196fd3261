"""Dialectometry."""
