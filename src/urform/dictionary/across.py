"""Joining the cognate sets of a word list whose words have drifted to different concepts."""

import numpy as np

from urform.core.wordlist import Wordlist
from urform.dictionary.clustering import clusters
from urform.dictionary.sets import find_links

THRESHOLD = 0.5


def across_concepts(words: Wordlist, *, given: np.ndarray | None = None) -> Wordlist:
    """The list, in which every word has a `COGID`, with sets of different concepts joined where they are cognate.

    `given` has the linguist's own ids, and 0 for other words: two sets of theirs are never joined.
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
    judged = np.where(np.isin(ids, [] if given is None else given), ids, 0)
    leaders = clusters(np.stack([first, second], 1)[apart], (sums.data / compared)[apart], judged, THRESHOLD)
    names, cogids = ids.copy(), words.cogids.copy()
    names[leaders[judged > 0]] = judged[judged > 0]
    cogids[rows] = names[leaders][set_of]
    return words.with_columns(COGID=cogids)


def _as_dictionaries(words: Wordlist) -> tuple[Wordlist, np.ndarray]:
    """A form that a language has for several concepts becomes one entry. Also gives each word's entry."""
    keys, concepts = list(zip(words["DOCULECT"], words["TOKENS"], strict=True)), dict[tuple[str, str], set[str]]()
    for key, concept in zip(keys, words["CONCEPT"], strict=True):
        concepts.setdefault(key, set()).add(concept)
    number = {key: index for index, key in enumerate(concepts)}
    entries = [(language, "; ".join(sorted(own)), tokens) for (language, tokens), own in concepts.items()]
    return Wordlist.from_rows(entries), np.array([number[key] for key in keys], int)
