"""Cognate sets for a word list, by any method."""

import numpy as np

from urform.cognates.learned.detection import detect
from urform.cognates.linking import numbered
from urform.cognates.methods import Method
from urform.core.errors import InputError, Place
from urform.core.wordlist import Wordlist

MOST_WORDS_PER_CONCEPT = 10_000


def find_cognates(words: Wordlist, *, method: Method = "learned", threshold: float | None = None) -> Wordlist:
    """The list with a `COGID` for every word. Judgements that it has are kept, and teach the default method."""
    words.require_languages()
    inherited = words.cogids >= 0
    found = detect(words if inherited.all() else words.take(inherited), threshold)
    leaders, membership, loans = np.arange(len(words)), np.ones(len(words)), np.ones(len(words))
    leaders[inherited], loans[inherited] = np.flatnonzero(inherited)[found.leaders], found.loans
    membership[words.cogids == 0] = found.membership[words.cogids[inherited] == 0]
    return words.with_columns(
        COGID=numbered(leaders, words.cogids), COGNATE_PROBABILITY=membership.round(3), LOAN_PROBABILITY=loans.round(3)
    )
