"""Cognate sets across whole dictionaries."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal

import numpy as np

from urform import __version__
from urform.core.errors import InputError
from urform.core.parallel import parallel_map
from urform.core.progress import counted, note
from urform.core.sequences import groups_of
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.dictionary import evidence, kondrak
from urform.dictionary.clustering import clusters
from urform.dictionary.embeddings import Encoder
from urform.dictionary.lexicon import lexicons
from urform.dictionary.matching import probabilities
from urform.dictionary.subgraphs import heaviest_subgraphs
from urform.formats.conversions import one_of
from urform.formats.wordlists import WordlistLike, as_wordlist

Method = Literal["learned", "kondrak"]
#: What two dictionaries' comparison gave, by a key that changes with either of them.
Comparisons = Mapping[str, np.ndarray]
MOST_DICTIONARIES = 300
THRESHOLD, _FIRM = 0.25, 0.6


@dataclass(frozen=True, eq=False)
class Links:
    pairs: np.ndarray  #: (n, 2): rows of the word list, of two languages
    scores: np.ndarray  #: probabilities or, for `kondrak`, the combined similarity
    comparisons: Comparisons = field(repr=False)


@dataclass(frozen=True, eq=False)
class CandidateSets(Tabular):
    words: Wordlist  #: with `COGID` and, for the words of a set, its `SCORE`
    ranked: list[int]  #: the sets of two or more words: those judged whole, and then the best first
    links: Links = field(repr=False)

    def table(self) -> Table:
        return self.words.table()

    def by_set(self) -> Wordlist:
        """The words of each set together, as the sets are ranked, and then the rest."""
        rank = {cogid: place for place, cogid in enumerate(self.ranked)}
        places = [rank.get(cogid, len(rank)) for cogid in self.words.cogids.tolist()]
        return self.words.take(np.argsort(places, kind="stable"))


def find_sets(
    words: WordlistLike,
    *,
    method: Method = "learned",
    threshold: float | None = None,
    smallest: int = 2,
    encoder: Encoder | None = None,
    earlier: Comparisons | None = None,
) -> CandidateSets:
    """Cognate sets among words of any meaning, from their `GLOSS` or else their `CONCEPT`. Judgements are kept.

    Sets of fewer than `smallest` words are not proposed. `earlier` is the `links.comparisons` of another run.
    """
    words = as_wordlist(words)
    one_of("method", method, Method)
    least, usual = (
        (kondrak.LEAST_THRESHOLD, evidence.calibration().kondrak_threshold)
        if method == "kondrak"
        else (0.01, THRESHOLD)
    )
    threshold = usual if threshold is None else threshold
    if not least <= threshold <= 1:
        raise InputError(f"{threshold} is no threshold for this method.", f"Give one from {least} to 1.")
    links, judged = find_links(words, method=method, encoder=encoder, earlier=earlier), words.cogids
    # Numbered as they are compared, so that ties fall the same way in any order of rows.
    keys = list(zip(words["DOCULECT"], words["TOKENS"], words.get("GLOSS"), words["CONCEPT"], strict=True))
    rows = np.array(sorted(range(len(words)), key=keys.__getitem__))
    pairs, own = np.argsort(rows)[links.pairs], np.maximum(judged[rows], 0)
    if method == "learned":
        leaders = _firm_then_weak(pairs, links.scores, own, threshold)
    else:
        kept = (links.scores > threshold) & ~own[pairs].any(1)
        leaders = np.where(own > 0, -own, np.arange(len(words)))
        for members in heaviest_subgraphs(
            pairs[kept], links.scores[kept], words.doculect_index[rows].tolist(), smallest
        ):
            leaders[members] = members[0]
    groups = [
        part
        for members in groups_of(leaders)
        for part in ([members] if len(members) >= smallest or own[members].any() else members[:, None])
    ]
    return _ranked(words, [rows[members] for members in groups], links)


def find_links(
    words: Wordlist, *, method: Method = "learned", encoder: Encoder | None = None, earlier: Comparisons | None = None
) -> Links:
    """The pairs of words that may be cognate."""
    one_of("method", method, Method)
    if encoder and method == "kondrak":
        raise InputError("The method kondrak takes no embeddings.", "Leave out one or the other.")
    words.require_languages()
    if len(words.doculects) > MOST_DICTIONARIES:
        remedy = f"At most {MOST_DICTIONARIES} are compared across meanings: take a branch at a time."
        raise InputError(f"There are {len(words.doculects):,} languages.", remedy)
    settings = f"{__version__} {method} {evidence.calibration()}"
    jobs = list(combinations(lexicons(words, encoder), 2))
    keys = [hashlib.sha256(f"{settings} {a.digest} {b.digest}".encode()).hexdigest()[:24] for a, b in jobs]
    done = {key: earlier[key] for key in keys if earlier and key in earlier}
    if done:
        note(f"{len(done):,} of {counted(len(jobs), 'pair')} of dictionaries had not changed.")
    compare = evidence.compare if method == "learned" else kondrak.compare
    new = {key: job for key, job in zip(keys, jobs, strict=True) if key not in done}
    done.update(zip(new, parallel_map(lambda job: compare(*job), new.values(), "Comparing dictionaries"), strict=True))
    if not jobs:
        return Links(np.zeros((0, 2), int), np.zeros(0), {})
    found = [done[key] for key in keys]
    ends = [each[int(method == "learned") :, :2].astype(int) for each in found]
    pairs = [np.stack([a.rows[own[:, 0]], b.rows[own[:, 1]]], 1) for (a, b), own in zip(jobs, ends, strict=True)]
    scores = probabilities(found) if method == "learned" else np.concatenate(found)[:, 2].astype(float)
    return Links(np.concatenate(pairs), scores, dict(sorted(done.items())))


def _firm_then_weak(pairs: np.ndarray, scores: np.ndarray, judged: np.ndarray, threshold: float) -> np.ndarray:
    """Weak links may propose sets among the words that are left over, but may not spoil a firm set."""
    leaders = clusters(pairs, scores, judged, max(threshold, _FIRM))
    left = np.bincount(leaders)[leaders] == 1
    among = left[pairs].all(1)
    return np.where(left, clusters(pairs[among], scores[among], judged * left, threshold), leaders)


def _ranked(words: Wordlist, groups: list[np.ndarray], links: Links) -> CandidateSets:
    """A set's score is the mean link of its most weakly linked word. New sets are numbered from the best down."""
    judged, group_of = words.cogids, np.empty(len(words), int)
    for number, rows in enumerate(groups):
        group_of[rows] = number
    inside = group_of[links.pairs[:, 0]] == group_of[links.pairs[:, 1]]
    sums = np.bincount(links.pairs[inside].ravel(), np.repeat(links.scores[inside], 2), len(words))
    sizes = np.bincount(group_of)
    support = np.where(judged > 0, 1.0, sums / np.maximum(sizes[group_of] - 1, 1))
    scores, given = np.ones(len(groups)), np.zeros(len(groups), int)
    np.minimum.at(scores, group_of, support)
    given[group_of[judged != 0]] = judged[judged != 0]
    order = np.lexsort((-scores.round(9), sizes < 2))
    unnamed = order[given[order] == 0]
    given[unnamed] = np.abs(judged).max() + 1 + np.arange(len(unnamed))
    cells = [f"{score:.3f}" if size > 1 else "" for score, size in zip(scores, sizes, strict=True)]
    found = words.with_columns(COGID=given[group_of], SCORE=[cells[number] for number in group_of])
    return CandidateSets(found, given[order[sizes[order] > 1]].tolist(), links)
