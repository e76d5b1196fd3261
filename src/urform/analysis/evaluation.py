"""A result against experts' judgements, by the field's standard measures."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from urform.core.aligned import AlignedSet, alignment_cells, sounds_of
from urform.core.errors import InputError, Place
from urform.core.morphemes import by_morpheme, has_partial_cognates
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import GAP


@dataclass(frozen=True)
class Evaluation(Tabular):
    scores: dict[str, float]
    counts: dict[str, int]  #: how many words, sets or forms each score is a mean of

    def table(self) -> Table:
        return Table(["MEASURE", "VALUE", "ITEMS"], [[n, round(v, 4), self.counts[n]] for n, v in self.scores.items()])


def evaluate(found: WordlistLike, gold: WordlistLike) -> Evaluation:
    """Score whichever of cognates, partial cognates and alignments both lists have. Words are matched by `ID`."""
    found = as_wordlist(found, "found")
    gold = as_wordlist(gold, "gold")
    found, gold = _matched(found, gold)
    scores: dict[str, float] = {}
    counts: dict[str, int] = {}
    compared = {"cognates": (found, gold)}
    if has_partial_cognates(found) and has_partial_cognates(gold):
        alike = [len(a.split()) == len(b.split()) for a, b in zip(found["COGIDS"], gold["COGIDS"], strict=True)]
        alike = np.logical_and(alike, np.array(found["TOKENS"]) == np.array(gold["TOKENS"]))
        found, gold = by_morpheme(found.take(alike)), by_morpheme(gold.take(alike))
        compared["partial cognates"] = found, gold
    for name, (ours, theirs) in compared.items():
        judged = theirs.cogids != 0
        if judged.any() and ours.cogids.any():
            values = b_cubed(_sets(theirs.take(judged)), _sets(ours.take(judged)))
            for measure, value in zip(("precision", "recall", "F"), values, strict=True):
                scores[f"{name}: B-cubed {measure}"], counts[f"{name}: B-cubed {measure}"] = value, int(judged.sum())
    if shares := _column_scores(found, gold):
        scores["alignment: column score"], counts["alignment: column score"] = fmean(shares), len(shares)
    if not scores:
        cause = "The two lists have no cognate sets or alignments to compare."
        raise InputError(cause, "Both need COGID, COGIDS or ALIGNMENT.", Place(gold.source))
    return Evaluation(scores, counts)


def evaluate_protoforms(found: Mapping[int, str], gold: Wordlist, ancestor: str) -> Evaluation:
    """Score the `TOKENS` reconstructed for each `COGID` against the words that `ancestor` has in the same sets."""
    from rapidfuzz.distance import Levenshtein

    etyma = gold.take(gold.rows_of(gold.named(ancestor)))
    pairs = [
        (sounds_of(found[cogid]), sounds_of(tokens))
        for cogid, tokens in zip(etyma.cogids.tolist(), etyma["TOKENS"], strict=True)
        if cogid in found
    ]
    if not pairs:
        cause = f"No reconstructed set has a word of {ancestor}."
        raise InputError(cause, "Reconstruct from a list with the experts' COGID.", Place(gold.source))
    scores = {
        "proto-forms: edit distance": fmean(Levenshtein.distance(*pair) for pair in pairs),
        "proto-forms: normalised edit distance": fmean(Levenshtein.normalized_distance(*pair) for pair in pairs),
        "proto-forms: exactly right": fmean(ours == theirs for ours, theirs in pairs),
    }
    return Evaluation(scores, dict.fromkeys(scores, len(pairs)))


def b_cubed(gold: Sequence[Hashable], found: Sequence[Hashable]) -> tuple[float, float, float]:
    """Precision and recall as means over items, and their harmonic mean."""
    both = _sizes(list(zip(gold, found, strict=True)))
    precision, recall = float(np.mean(both / _sizes(found))), float(np.mean(both / _sizes(gold)))
    return precision, recall, 2 * precision * recall / (precision + recall)


def column_score(gold: AlignedSet, found: AlignedSet) -> float:
    """The share of the gold columns that are reproduced exactly."""
    wanted = _columns(gold)
    return len(wanted & _columns(found)) / len(wanted)


def _sizes(labels: Sequence[Hashable]) -> np.ndarray:
    number: dict[Hashable, int] = {}
    numbered = [number.setdefault(label, len(number)) for label in labels]
    return np.bincount(numbered)[numbered]


def _sets(words: Wordlist) -> list[tuple[str, int]]:
    """Sets are compared within a concept, and a loan or a word in no set stands alone."""
    return list(zip(words["CONCEPT"], np.where(words.cogids > 0, words.cogids, -words.ids).tolist(), strict=True))


def _columns(aligned: AlignedSet) -> set[tuple[int, ...]]:
    filled = np.array(aligned.rows) != GAP
    return set(map(tuple, (filled.cumsum(1) * filled).T.tolist()))


def _column_scores(found: Wordlist, gold: Wordlist) -> list[float]:
    """A gold set whose words were not aligned together scores 0."""
    if not any(found.get("ALIGNMENT")) or not any(gold.get("ALIGNMENT")):
        return []
    shares = []
    for cogid, rows in gold.cognate_sets().items():
        wanted, cells = ([words["ALIGNMENT"][row] for row in rows] for words in (gold, found))
        if len(rows) > 1 and _rectangular(wanted):
            together = len(set(found.cogids[rows].tolist())) == 1 and _rectangular(cells)
            sets = (AlignedSet.parse(cogid, rows, each) for each in (wanted, cells))
            shares.append(column_score(*sets) if together else 0.0)
    return shares


def _rectangular(cells: list[str]) -> bool:
    return all(cells) and len({len(alignment_cells(cell)) for cell in cells}) == 1


def _matched(found: Wordlist, gold: Wordlist) -> tuple[Wordlist, Wordlist]:
    _, ours, theirs = np.intersect1d(found.ids, gold.ids, return_indices=True)
    if not len(ours):
        raise InputError(
            "The two lists share no ID.", "Score a result that was made from this list.", Place(gold.source)
        )
    found, gold = found.take(ours), gold.take(theirs)
    for row, identifier in enumerate(gold["ID"]):
        if any(found[column][row] != gold[column][row] for column in ("DOCULECT", "CONCEPT")):
            cause = f"ID {identifier} is a word of another language or concept than in {found.source or 'the result'}."
            raise InputError(cause, "Score a result that was made from this list.", Place(gold.source))
    return found, gold
