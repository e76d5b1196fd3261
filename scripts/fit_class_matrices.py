"""Fit the SCA and ASJP class scores of `--method cma`: how often two classes correspond, for how often they occur.

Usage: python scripts/fit_class_matrices.py DATA. It reads `cognates/train`.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from ancestor_lists import training_lists

from urform.align import align
from urform.core.morphemes import by_morpheme
from urform.reconstruct.published.class_matrices import CLASS_SCORES, classes_of
from urform.sounds import GAP


def correspondences(data: Path) -> Counter:
    """Of each word with the one halfway round its set. Every list weighs the same."""
    total = Counter()
    for words in training_lists(data):
        pairs = Counter()
        for aligned in by_morpheme(align(words.take(words.doculect_index < 25))).aligned_sets:
            half = len(aligned.rows) // 2
            for first, second in zip(aligned.rows[:half], aligned.rows[half:], strict=False):
                pairs.update(pair for pair in zip(first, second, strict=True) if pair != (GAP, GAP))
        total.update({pair: 10_000 * count / pairs.total() for pair, count in pairs.items()})
    return total


def scores(pairs: Counter, model: str) -> dict:
    """Symmetric, with 1 within a class, as in the matrices that the thesis starts from."""
    classed = [(classes_of(pair, model), count) for pair, count in pairs.items()]
    classes = sorted({name for pair, _ in classed for name in pair if not name.startswith("?")})
    counts = np.zeros((len(classes), len(classes)))
    for (first, second), count in classed:
        if first in classes and second in classes:
            counts[classes.index(first), classes.index(second)] += count
    counts += counts.T
    table = np.sqrt(counts / np.sqrt(np.outer(counts.sum(1), counts.sum(1))))
    np.fill_diagonal(table, 1.0)
    return {"classes": classes, "scores": table.round(3).tolist()}


if __name__ == "__main__":
    found = correspondences(Path(sys.argv[1]))
    CLASS_SCORES.write_text(json.dumps({model: scores(found, model) for model in ("asjp", "sca")}), encoding="utf-8")
