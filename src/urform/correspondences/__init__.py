"""Patterns and cross-tables of aligned words."""

from urform.correspondences.fields import Condition, Field, tier_names
from urform.correspondences.misalignments import Misalignment, Misalignments, find_misalignments
from urform.correspondences.patterns import Pattern, Patterns, Site, find_patterns
from urform.correspondences.pivot import Occurrence, Pivot, pivot
from urform.correspondences.published import Comparison, compare_published
from urform.formats.arguments import publish

__all__ = [
    "Comparison",
    "Condition",
    "Field",
    "Misalignment",
    "Misalignments",
    "Occurrence",
    "Pattern",
    "Patterns",
    "Pivot",
    "Site",
    "compare_published",
    "find_misalignments",
    "find_patterns",
    "pivot",
    "tier_names",
]

publish(globals())
