"""Patterns and cross-tables of aligned words."""

from urform.correspondences.fields import Condition, Field, tier_names
from urform.correspondences.misalignments import Misalignment, Misalignments, find_misalignments
from urform.correspondences.patterns import Pattern, Patterns, Site, find_patterns
from urform.correspondences.pivot import Occurrence, Pivot, pivot
from urform.correspondences.published import PublishedCheck, compare_published

__all__ = [
    "Condition",
    "Field",
    "Misalignment",
    "Misalignments",
    "Occurrence",
    "Pattern",
    "Patterns",
    "Pivot",
    "PublishedCheck",
    "Site",
    "compare_published",
    "find_misalignments",
    "find_patterns",
    "pivot",
    "tier_names",
]
