"""Stochastic Optimality Theory, and its use for reading the script of a dead language (Smith 2007)."""

from urform.formats.attestations import Attestation, read_attestations
from urform.formats.tableaux import Candidate, Tableaux
from urform.texts.ot.hypotheses import Hypotheses, parse_hypotheses, read_hypotheses
from urform.texts.ot.learner import Grammar, Schedule, learn_rankings, read_tableaux
from urform.texts.ot.script import rank_hypotheses
from urform.texts.ot.study import ScriptStudy

__all__ = [
    "Attestation",
    "Candidate",
    "Grammar",
    "Hypotheses",
    "Schedule",
    "ScriptStudy",
    "Tableaux",
    "learn_rankings",
    "parse_hypotheses",
    "rank_hypotheses",
    "read_attestations",
    "read_hypotheses",
    "read_tableaux",
]
