"""How far apart languages are, by their words."""

from functools import partial
from typing import Literal

import numpy as np

from urform.align.wordlists import alignments_of
from urform.cognates.find import cognacy_scores
from urform.core.cognacy import CognacyScores
from urform.core.distances import Distances
from urform.core.errors import InputError, Place
from urform.core.morphemes import has_partial_cognates
from urform.core.parallel import parallel_map, spans
from urform.core.sequences import groups_of
from urform.core.wordlist import Wordlist
from urform.formats.conversions import one_of
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import GAP, sound, sound_class

Evidence = Literal["both", "cognates", "sounds"]

_CHANCE = 0.1  # damps the noise in the distances of languages that have little in common
_LEAST_OVERLAP = 0.1  # of the usual number of shared concepts; a pair with fewer counts as not compared
_MOST_SYNONYMS = 5  # on average; beyond it the concepts are placeholders
_MOST_CLASSES = 127
_DEPTH = 0.25  # the weight of cognacy alone, which still parts distant relatives when their sounds no longer do


def language_distances(words: WordlistLike, *, evidence: Evidence = "both") -> Distances:
    """1 - c s + log(1.1 / (c + 0.1)) / 4 for each two languages. The words need a `COGID`.

    c is the share of concepts for which they have a cognate, and s the share of the cognates' sound correspondences
    that are identities. A correspondence counts by the root of its frequency, for a law is one event in many words.
    Where Urform suggested the sets, c comes from its probabilities, so that close calls count by degrees.
    """
    words = as_wordlist(words)
    return graded_distances(words, cognacy_scores(words), evidence)


def graded_distances(words: Wordlist, scores: CognacyScores | None, evidence: Evidence = "both") -> Distances:
    """`language_distances` with the scores at hand, in the list's order of languages."""
    vocabulary = Vocabulary(words, scores, evidence)
    order = [vocabulary.names.index(name) for name in words.doculects]
    matrix = vocabulary.distances(np.ones(len(vocabulary.units), int)).matrix
    return Distances(words.doculects, matrix[np.ix_(order, order)])


def units_of(words: Wordlist) -> list[np.ndarray]:
    """The rows of each concept, without loans and unjudged words; of each set, if the concepts are placeholders."""
    rows = np.flatnonzero(words.cogids > 0)
    if not len(rows):
        raise InputError("The list has no cognate sets.", "Find them first: find_cognates.", Place(words.source))
    slots = np.unique(words.concept_index[rows].astype(int) * len(words.doculects) + words.doculect_index[rows])
    keys = words.cogids if len(rows) > _MOST_SYNONYMS * len(slots) else words.concept_index
    return [rows[members] for members in groups_of(keys[rows])]


class Vocabulary:
    """A list's aligned cognates, laid out so that its languages can be compared again and again."""

    def __init__(self, words: Wordlist, scores: CognacyScores | None, evidence: Evidence) -> None:
        one_of("evidence", evidence, Evidence)
        ranks = words.content_keys
        self.names = tuple(dict.fromkeys(words["DOCULECT"][row] for row in words.content_order.tolist()))
        self.evidence, languages = evidence, ranks[0]
        units = [rows for rows in units_of(words) if np.ptp(languages[rows])]
        self.units = sorted(units, key=lambda rows: ranks[2, rows].min())
        concepts = [words["CONCEPT"][rows[0]] for rows in self.units]
        graded = evidence != "sounds" and len(set(concepts)) == len(concepts)
        self.cognacy = scores.among(concepts, self.names) if graded and scores else None
        self.attested = np.zeros((len(self.units), len(self.names)), np.float32)
        cells, blocks, places = _coded_rows(words, evidence), [], list[tuple[int, int, int, int]]()
        for unit, members in enumerate(self.units):
            self.attested[unit, languages[members]] = 1
            # A set that spans concepts is a set in each: a shift of meaning is an innovation too.
            for found in (found for found in groups_of(words.cogids[members]) if len(found) > 1):
                rows = sorted(members[found].tolist(), key=cells.__getitem__)  # of synonyms the last counts
                blocks.append(np.full((len(self.names), len(cells[rows[0]])), -1, np.int8))
                blocks[-1][languages[rows]] = [cells[row] for row in rows]
                start = places[-1][3] + 1 if places else 0
                places.append((unit, 1, start, start + blocks[-1].shape[1] - 1))
        self.grid = np.hstack([np.zeros((len(self.names), 0), np.int8), *blocks])
        self.places = np.array(places, int).reshape(-1, 4)

    def distances(self, times: np.ndarray) -> Distances:
        """With each unit counted so many times."""
        places = self.places[times[self.places[:, 0]] > 0]
        places[:, 1] = times[places[:, 0]]
        pieces = parallel_map(partial(_compared, self.grid, places), spans(len(self.names), 64))
        shared, equal, total = (lower + lower.T for lower in np.concatenate(pieces, axis=1))
        if self.cognacy is not None:
            shared = np.einsum("u,uab->ab", times, self.cognacy)
        compared = shared if self.evidence == "sounds" else (self.attested.T * times) @ self.attested
        common = shared / np.where(compared > _LEAST_OVERLAP * np.median(compared), compared, np.nan)
        unchanged = np.divide(equal, total, out=np.ones_like(total), where=total > 0)
        matrix = (1 - common * unchanged + _DEPTH * np.log((1 + _CHANCE) / (common + _CHANCE))).round(9)
        np.fill_diagonal(matrix, 0)
        return Distances(self.names, matrix)


def _coded_rows(words: Wordlist, evidence: Evidence) -> dict[int, list[int]]:
    """Each word's row of its alignment, as ASJP classes numbered from 1. Gaps and tones are 0."""
    if evidence == "cognates":
        return {row: [0] for row in range(len(words))}
    if has_partial_cognates(words):
        words = words.without_columns("COGIDS", "ALIGNMENT")
    if (alignments := tuple(alignments_of(words))) != words.get("ALIGNMENT"):
        words = words.with_columns(ALIGNMENT=alignments)
    sets = [each for each in words.aligned_sets if len(each.rows) > 1]
    rows = {word: row for each in sets for word, row in zip(each.words.tolist(), each.rows, strict=True)}
    cells = set[str]().union(*rows.values())
    classes = {
        c: sound_class(c, "asjp") for c in cells if c != GAP and sound(c).kind in ("consonant", "vowel", "unknown")
    }
    # Unknown sounds, each a class of its own, come last, and share a number if there are too many.
    names = sorted(set(classes.values()), key=lambda name: (name.startswith("?"), name))
    codes = {cell: min(names.index(classes[cell]) + 1, _MOST_CLASSES) if cell in classes else 0 for cell in cells}
    return {word: list(map(codes.__getitem__, row)) or [0] for word, row in rows.items()}


def _compared(grid: np.ndarray, places: np.ndarray, span: tuple[int, int]) -> np.ndarray:
    from urform.trees.lexical_kernels import compare_language

    own = [places[grid[language, places[:, 2]] >= 0] for language in range(*span)]
    worth = np.sqrt(np.arange(max(words[:, 1] @ (words[:, 3] - words[:, 2] + 1) for words in own) + 1.0))
    counts, found = np.zeros((int(grid.max(initial=0)) + 1,) * 2, np.uint32), np.zeros((len(own), 3, len(grid)))
    for language, words, out in zip(range(*span), own, found, strict=True):
        compare_language(language, grid, words, worth, counts, out)
    return found.transpose(1, 0, 2)
