"""Which of a donor's words are worth weighing as the source of each word."""

from dataclasses import dataclass

import numpy as np

from urform.core.parallel import spans
from urform.core.sequences import Sequences, groups_of, ranges

_LOOKALIKES, _CELLS_PER_BLOCK, _MOST_MEANINGS = 8, 4_000_000, 6


@dataclass(frozen=True, eq=False)
class Candidates:
    pairs: np.ndarray  #: (n, 2): a position among the donor's words, and one among the borrower's
    same: np.ndarray  #: the source's share among those for the word's own concept, or 0
    related: np.ndarray  #: the same, among those for related concepts


def candidates(
    spelled: list[str], concepts: np.ndarray, related: np.ndarray, sources: np.ndarray, words: np.ndarray
) -> Candidates:
    """The sources for the word's concept and for `related` (n, 2) ones, and those that look most like it."""
    size = len(sources)
    same = joined(concepts[words], concepts[sources])
    word, relation = joined(concepts[words], related[:, 0])
    found, source = joined(related[relation, 1], concepts[sources])
    groups = same, (word[found], source), _lookalikes([spelled[r] for r in words], [spelled[r] for r in sources])
    keys = [word * size + source for word, source in groups]
    union = np.unique(np.concatenate(keys))
    flags = (np.isin(union, own) for own in keys[:2])
    shares = [own / np.maximum(np.bincount(union // size, own), 1)[union // size] for own in flags]
    return Candidates(np.column_stack([union % size, union // size]), *shares)


def related_concepts(sounds: Sequences, languages: np.ndarray, concepts: np.ndarray) -> np.ndarray:
    """(n, 2): concepts for which some language of the list has one word, both ways round."""
    forms = np.unique([f"{own} {word.tolist()}" for own, word in zip(languages, sounds, strict=True)], False, True)[1]
    shared = [concepts[rows].tolist() for rows in groups_of(forms) if 1 < len(rows) <= _MOST_MEANINGS]
    return np.array(sorted({(a, b) for own in shared for a in own for b in own if a != b}), int).reshape(-1, 2)


def joined(left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions of every two equal keys."""
    order = np.argsort(right, kind="stable")
    starts, stops = (np.searchsorted(right[order], left, side) for side in ("left", "right"))
    return np.repeat(np.arange(len(left)), stops - starts), order[ranges(starts, stops - starts)]


def _lookalikes(words: list[str], sources: list[str]) -> tuple[np.ndarray, np.ndarray]:
    from rapidfuzz.distance import Indel
    from rapidfuzz.process import cdist

    count, best = min(_LOOKALIKES, len(sources)), []
    for start, stop in spans(len(words), max(1, _CELLS_PER_BLOCK // len(sources))):
        distances = cdist(words[start:stop], sources, scorer=Indel.normalized_distance)
        untied = distances + np.linspace(0, 1e-4, len(sources))
        best.append(np.argpartition(untied, count - 1, axis=1)[:, :count])
    return np.repeat(np.arange(len(words)), count), np.concatenate(best).ravel()
