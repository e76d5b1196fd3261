"""Joining the cognate sets of a word list whose words have drifted to different concepts."""

from itertools import chain
from typing import Any

import numpy as np

from urform.core.sequences import Sequences
from urform.core.wordlist import Wordlist
from urform.dictionary.clustering import clusters
from urform.dictionary.glosses import describe
from urform.dictionary.sets import find_links

THRESHOLD = 0.5
_LANGUAGES_FOR_ANY_MEANING = 3


def across_concepts(words: Wordlist) -> Wordlist:
    """The list, in which every word has a `COGID`, with sets of different concepts joined where they are cognate.

    Two sets that the linguist decided are never joined.
    """
    from scipy.sparse import coo_array, triu

    rows = np.flatnonzero(words.cogids > 0)
    inherited = words.take(rows)
    entries, entry_of = _as_dictionaries(inherited)
    if len(entries.doculects) < 2:
        return words
    links = find_links(entries)
    ids, set_of = np.unique(inherited.cogids, return_inverse=True)

    def members(columns: np.ndarray) -> coo_array:
        return coo_array((np.ones(len(rows)), (set_of, columns))).tocsr()

    linked = coo_array((links.scores, tuple(links.pairs.T)), shape=(len(entries), len(entries)))
    by_entry, by_language = members(entry_of), members(inherited.doculect_index)
    sums = triu(by_entry @ (linked + linked.T) @ by_entry.T, 1).tocoo()
    first, second, sizes = sums.row.astype(np.int64), sums.col.astype(np.int64), np.bincount(set_of)
    compared = sizes[first] * sizes[second] - (by_language[first] * by_language[second]).sum(1)
    concepts = members(inherited.concept_index)
    apart = (concepts[first] * concepts[second]).sum(1) == 0  # within a concept, the sets are settled
    # One language's chance homonym is no evidence: unrelated meanings must go together in several.
    languages, meanings = (by_language > 0).sum(1), concepts @ _meanings(inherited.concepts)
    recurs = np.minimum(languages[first], languages[second]) >= _LANGUAGES_FOR_ANY_MEANING
    apart &= recurs | ((meanings[first] * meanings[second]).sum(1) > 0)
    judged = np.where(np.isin(ids, words.decided_cogids), ids, 0)
    leaders = clusters(np.stack([first, second], 1)[apart], (sums.data / compared)[apart], judged, THRESHOLD)
    names, cogids = ids.copy(), words.cogids.copy()
    names[leaders[judged > 0]] = judged[judged > 0]
    cogids[rows] = names[leaders][set_of]
    return words.with_suggestions(COGID=cogids)


def _meanings(concepts: tuple[str, ...]) -> Any:
    """A sparse matrix of the concepts and their features, in every channel but that which all share."""
    from scipy.sparse import csr_array

    features = Sequences.encode(list(chain(*own)) for own in zip(*describe(concepts)[:-1], strict=True))
    return csr_array(
        (np.ones(len(features.data)), features.data, features.offsets), (len(concepts), len(features.symbols))
    )


def _as_dictionaries(words: Wordlist) -> tuple[Wordlist, np.ndarray]:
    """A form that a language has for several concepts becomes one entry. Also gives each word's entry."""
    keys, concepts = list(zip(words["DOCULECT"], words["TOKENS"], strict=True)), dict[tuple[str, str], set[str]]()
    for key, concept in zip(keys, words["CONCEPT"], strict=True):
        concepts.setdefault(key, set()).add(concept)
    number = {key: index for index, key in enumerate(concepts)}
    entries = [(language, "; ".join(sorted(own)), tokens) for (language, tokens), own in concepts.items()]
    return Wordlist.from_rows(entries), np.array([number[key] for key in keys], int)
