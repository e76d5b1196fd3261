"""How far apart languages are, by their words."""

import numpy as np

from urform.core.distances import Distances
from urform.core.sequences import groups_of
from urform.core.wordlist import Wordlist


def language_distances(words: Wordlist) -> Distances:
    """The share of concepts without a common cognate, plus the difference between the cognates' sounds."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    count, cogids = len(words.doculects), words.cogids
    texts = np.array(["".join(map(chr, word + 1)) for word in words.tokens], object)
    replaced, compared, changed, shared = np.zeros((4, count, count))
    for rows in groups_of(words.concept_index):
        present = np.unique(words.doculect_index[rows])
        same = np.zeros((count, count), bool)
        for members in groups_of(cogids[rows]):
            if cogids[rows[members[0]]] > 0 and len(members) > 1:
                languages, first = np.unique(words.doculect_index[rows[members]], return_index=True)
                forms, block = texts[rows[members[first]]], np.ix_(languages, languages)
                changed[block] += cdist(forms, forms, scorer=Levenshtein.normalized_distance)
                shared[block] += 1
                same[block] = True
        block = np.ix_(present, present)
        compared[block] += 1
        replaced[block] += ~same[block]
    with np.errstate(invalid="ignore"):
        matrix = -np.log1p(-0.9 * replaced / compared) + (changed + 0.5) / (shared + 1)
    np.fill_diagonal(matrix, 0)
    return Distances(words.doculects, matrix)
