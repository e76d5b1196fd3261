"""Cognacy by degrees, for trees: a division into sets throws away how close each call was."""

import numpy as np

from urform.cognates.learned.detection import Models
from urform.cognates.learned.lexicon import prepare
from urform.cognates.learned.pairs import compare, logistic
from urform.cognates.learned.partners import compares_all
from urform.core.wordlist import Wordlist


def concept_likeness(words: Wordlist) -> np.ndarray | None:
    """(concepts, languages, languages): the probability, by their sounds alone, that two languages have a cognate.

    Two words that the linguist judged count as judged, and loans not at all. There is nothing to add, and so None,
    where no set is the default method's suggestion, or where it does not compare every two languages.
    """
    if not words.suggested or "COGNATE_PROBABILITY" not in words or not compares_all(len(words.doculects)):
        return None
    suggested = np.array([float(cell or 1) < 1 for cell in words["COGNATE_PROBABILITY"]])
    inherited = np.flatnonzero(words.cogids > 0)
    prepared = prepare(words.with_columns(COGID=words.cogids * ~suggested).take(inherited))
    compared = compare(prepared, Models.shipped("words").pairs)
    a, b = inherited[prepared.rows][compared.pairs.T]
    values = np.where(
        suggested[a] | suggested[b], logistic(compared.summaries[:, 0]), words.cogids[a] == words.cogids[b]
    )
    likeness = np.zeros((len(words.concepts), len(words.doculects), len(words.doculects)), np.float32)
    np.maximum.at(likeness, (words.concept_index[a], words.doculect_index[a], words.doculect_index[b]), values)
    return np.maximum(likeness, likeness.transpose(0, 2, 1))
