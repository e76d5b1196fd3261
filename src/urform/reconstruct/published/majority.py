"""The commonest reflex of each column."""

from collections import Counter

from urform.reconstruct.evidence import Column, Drafts, Evidence, best_of, column_wise
from urform.reconstruct.results import ProtoSound


def by_majority(evidence: Evidence) -> Drafts:
    return column_wise(_vote, evidence)


def _vote(column: Column) -> ProtoSound:
    """A language has one vote, which its synonyms share."""
    words = Counter(language for language, _ in column)
    votes: dict[str, float] = dict.fromkeys(sorted({reflex for _, reflex in column}), 0.0)
    for language, reflex in column:
        votes[reflex] += 1 / words[language]
    return best_of(votes, "majority")
