"""The rule notation and its engine; finding laws, and testing them against the words."""

from urform.laws.engine import Lexicon, apply_laws
from urform.laws.model import Law, Laws, Section
from urform.laws.notation import parse_law, parse_laws, read_laws
from urform.laws.scanner import written

__all__ = ["Law", "Laws", "Lexicon", "Section", "apply_laws", "parse_law", "parse_laws", "read_laws", "written"]
