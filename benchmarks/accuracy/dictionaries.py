"""Both methods on dictionaries with expert sets, with the sets hidden and the rows shuffled.

Usage: python benchmarks/accuracy/dictionaries.py DATA/dictionaries [EMBEDDING_MODEL]
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from urform.dictionary import find_sets, sentence_encoder
from urform.formats.dictionaries import dictionary_words, read_dictionaries

KONDRAK_THRESHOLDS = (0.65, 0.7, 0.75, 0.8)


def hidden(path):
    """The shuffled words, and their expert sets. A word in no set is a set of its own."""
    words = dictionary_words(read_dictionaries([path]))
    words = words.take(np.random.default_rng(0).permutation(len(words)))
    return words.without_columns("COGID"), np.where(words.cogids > 0, words.cogids, -1 - np.arange(len(words)))


def pairs_among(*columns):
    return sum(n * (n - 1) // 2 for n in Counter(zip(*columns, strict=True)).values())


def figures(found, gold):
    """Pair precision, recall and F; the number of sets; and the share of pure ones, of all and of the best 200."""
    ours, sets = found.words.cogids, found.words.cognate_sets()
    both, proposed, true = pairs_among(ours, gold), pairs_among(ours), pairs_among(gold)
    pure = [len(set(gold[sets[cogid]])) == 1 for cogid in found.ranked]
    shares = both / proposed, both / true, 2 * both / (proposed + true), np.mean(pure), np.mean(pure[:200])
    return [*(round(float(share), 3) for share in shares), len(pure)]


def reliability(links, gold):
    """For each fifth of the probabilities, the share that is cognate: of all pairs, and of those of words in sets."""
    fifth, right = np.minimum(links.scores * 5, 4).astype(int), gold[links.pairs[:, 0]] == gold[links.pairs[:, 1]]
    for counted in (np.ones(len(right)), (gold[links.pairs] > 0).all(1)):
        yield (np.bincount(fifth, right * counted) / np.bincount(fifth, counted)).round(2).tolist()


if __name__ == "__main__":
    print("dictionary", "method", "precision", "recall", "F", "pure", "pure of 200", "sets", sep="\t")
    for name in ("algonquian", "polynesian"):
        words, gold = hidden(Path(sys.argv[1]) / f"{name}.tsv")
        learned, published = find_sets(words), find_sets(words, method="kondrak")
        print(name, "learned", *figures(learned, gold), sep="\t")
        for model in sys.argv[2:]:
            print(name, model, *figures(find_sets(words, encoder=sentence_encoder(model)), gold), sep="\t")
        print(name, "kondrak", *figures(published, gold), sep="\t")
        for threshold in KONDRAK_THRESHOLDS:
            found = find_sets(words, method="kondrak", threshold=threshold, earlier=published.links.comparisons)
            print(name, f"kondrak {threshold}", *figures(found, gold), sep="\t")
        print(name, "cognate by fifths of probability", *reliability(learned.links, gold), sep="\t")
