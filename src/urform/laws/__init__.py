"""The rule notation and its engine; finding laws, and testing them against the words."""

from urform.laws.derivation import derive
from urform.laws.engine import Lexicon, apply_laws
from urform.laws.finding import find_laws
from urform.laws.model import Law, Laws, Section
from urform.laws.notation import parse_law, parse_laws, read_laws
from urform.laws.results import (
    Derivation,
    Derivations,
    Diagnosis,
    LanguageDerivations,
    LawEvidence,
    SectionEvidence,
    Step,
)
from urform.laws.scanner import written

__all__ = [
    "Derivation",
    "Derivations",
    "Diagnosis",
    "LanguageDerivations",
    "Law",
    "LawEvidence",
    "Laws",
    "Lexicon",
    "Section",
    "SectionEvidence",
    "Step",
    "apply_laws",
    "derive",
    "find_laws",
    "parse_law",
    "parse_laws",
    "read_laws",
    "written",
]
