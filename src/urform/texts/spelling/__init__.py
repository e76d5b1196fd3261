"""Historical spellings: measures between them, normalising a text, and searching it."""

from urform.formats.written_words import read_lexicon, read_pairs, read_words
from urform.texts.spelling.costs import EditCosts, learn_costs, read_costs
from urform.texts.spelling.evaluation import Evaluation, evaluate_measures
from urform.texts.spelling.measures import Measure
from urform.texts.spelling.named_measures import spelling_measure
from urform.texts.spelling.normalisation import Normalised, normalise
from urform.texts.spelling.retrieval import find_variants, rank_spellings

__all__ = [
    "EditCosts",
    "Evaluation",
    "Measure",
    "Normalised",
    "evaluate_measures",
    "find_variants",
    "learn_costs",
    "normalise",
    "rank_spellings",
    "read_costs",
    "read_lexicon",
    "read_pairs",
    "read_words",
    "spelling_measure",
]
