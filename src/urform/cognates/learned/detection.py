"""The default method from end to end."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from urform.cognates.learned import borrowing, features
from urform.cognates.learned.graded import can_grade, graded
from urform.cognates.learned.lexicon import prepare
from urform.cognates.learned.lumping import leaning, lumping_bias
from urform.cognates.learned.pairs import compare, reconsider
from urform.cognates.learned.words import word_features
from urform.cognates.linking import ConceptGraphs, link
from urform.cognates.methods import Similarities
from urform.core.boosting import BoostedTrees, load_trees, logistic
from urform.core.cognacy import CognacyScores
from urform.core.network import Network, load_network
from urform.core.wordlist import Wordlist

MODEL_FOLDER = Path(__file__).with_name("models")
Unit = Literal["words", "morphemes"]
# Most pairs of morphemes differ, which makes each probability lower than it is for whole words.
THRESHOLDS: dict[Unit, float] = {"words": 0.5, "morphemes": 0.2}


@dataclass(frozen=True)
class Models:
    """`scripts/fit_cognates.py` and `scripts/fit_loans.py` fit them."""

    pairs: Network
    context: Network
    membership: BoostedTrees
    loans: Network
    follows_leaning: bool  #: morphemes join far below even odds, where `leaning` does not look

    @classmethod
    def shipped(cls, unit: Unit) -> "Models":
        return cls(
            load_network(MODEL_FOLDER / f"{unit}_pairs.npz", features.PAIR_NAMES),
            load_network(MODEL_FOLDER / f"{unit}_context.npz", features.CONTEXT_NAMES),
            load_trees(MODEL_FOLDER / f"{unit}_membership.npz", features.WORD_NAMES),
            load_network(MODEL_FOLDER / "loans.npz", borrowing.NAMES),
            unit == "words",
        )


@dataclass(frozen=True, eq=False)
class Detection:
    """For each word: one row of its set, and the probabilities that it belongs there and that it is a loan."""

    leaders: np.ndarray
    membership: np.ndarray
    loans: np.ndarray
    scores: CognacyScores | None  #: unless the list is huge


def detect(words: Wordlist, models: Models, threshold: float) -> Detection:
    prepared = prepare(words)
    compared = compare(prepared, models.pairs)
    graphs = ConceptGraphs.of(prepared.lexicon.concepts, compared.pairs)
    scores = reconsider(graphs, compared, prepared, models.context)
    scores += leaning(scores) * models.follows_leaning
    cognacy = logistic(scores + lumping_bias(prepared, graphs, compared.pairs, scores, threshold))
    leaders = link(graphs, Similarities(compared.pairs, cognacy, threshold), words.cogids[prepared.rows])
    described, back = word_features(prepared, compared, cognacy, leaders), np.argsort(prepared.rows)
    membership = models.membership.probabilities(described)
    loans = borrowing.loan_probabilities(
        models.loans, borrowing.loan_features(prepared, compared, cognacy, described), leaders
    )
    sets = prepared.rows[leaders][back]
    by_degrees = graded(words, prepared.rows[compared.pairs.T], scores, sets) if can_grade(words) else None
    return Detection(sets, membership[back], loans[back], by_degrees)
