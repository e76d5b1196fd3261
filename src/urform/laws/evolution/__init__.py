"""Choudhury and others (2007): the dialects that can arise from a paradigm under pressures of effort and contrast."""

from urform.laws.evolution.operators import assimilation, deletion, metathesis, mutation, repertoire
from urform.laws.evolution.paradigm import Paradigm, SoundSystem, Vowel, read_paradigm
from urform.laws.evolution.results import Dialect, Evolution
from urform.laws.evolution.search import evolve

__all__ = [
    "Dialect",
    "Evolution",
    "Paradigm",
    "SoundSystem",
    "Vowel",
    "assimilation",
    "deletion",
    "evolve",
    "metathesis",
    "mutation",
    "read_paradigm",
    "repertoire",
]
