"""Four published methods of cognate detection. Each compares two languages at a time."""

from collections.abc import Callable

from urform.cognates.published.bayes import bayes
from urform.cognates.published.classes import read_similarities
from urform.cognates.published.comparison import Correspondence, PairScores
from urform.cognates.published.lexstat import lexstat
from urform.cognates.published.multigram import Round, multigram, multigram_rounds
from urform.cognates.published.sca import sca

METHODS: dict[str, Callable[..., PairScores]] = {"sca": sca, "lexstat": lexstat, "bayes": bayes, "multigram": multigram}

__all__ = [
    "METHODS",
    "Correspondence",
    "PairScores",
    "Round",
    "bayes",
    "lexstat",
    "multigram",
    "multigram_rounds",
    "read_similarities",
    "sca",
]
