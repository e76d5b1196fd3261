"""Plain Levenshtein distances between the sites of an atlas, as a rapidfuzz loop over items.

It compares each cell's first variant, letter by letter, so it does a little less than Urform. Reading is not timed.
"""

import sys
import time
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist


def site_distances(columns):
    total, shared = np.zeros((2, len(columns[0]), len(columns[0])), np.int32)
    for words in columns:
        answered = np.array([bool(word) for word in words])
        both = np.outer(answered, answered)
        total += cdist(words, words, scorer=Levenshtein.distance, dtype=np.int32) * both
        shared += both
    return total / shared.clip(1)


if __name__ == "__main__":
    rows = [line.split("\t")[1:] for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()[1:]]
    columns = [[cell.split(" / ")[0] for cell in column] for column in zip(*rows, strict=True)]
    start = time.perf_counter()
    site_distances(columns)
    print("seconds", time.perf_counter() - start)
