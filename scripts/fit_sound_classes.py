"""Fit the similarities of SCA sound classes, as `--method sca` and `--method lexstat` use them.

Usage: python scripts/fit_sound_classes.py DATA

Only DATA/cognates/train is read: lists whose cognates were judged by the authors named in DATA/cognates/SOURCES.tsv.
A score is the log-odds of two classes in aligned cognates, with each list weighing the same.
"""

import sys
from pathlib import Path

import numpy as np

from urform.align.edit_kernels import pair_paths
from urform.align.prior import prior_model
from urform.cognates.methods import concept_pairs
from urform.cognates.published.classes import SHIPPED_TABLE
from urform.cognates.published.comparison import segments_of
from urform.core.table import Table
from urform.formats.tables import write_table
from urform.formats.wordlists import read
from urform.sounds import sound_class

CLASSES = "PBMWTDCSNLRJKGH!AEIOUY123456"
VOWELS, TONES = "AEIOUY", "123456"
PAIRS_PER_LIST, GAP_COST, BORROWED, LEAST_ODDS = 20_000, 1.5, 1e-3, 2**-6


def shares_in(words):
    """How often each two classes are aligned in the list's cognates."""
    pairs, segments = concept_pairs(words), segments_of(words)
    pairs = pairs[words.cogids[pairs[:, 0]] == words.cogids[pairs[:, 1]]]
    pairs = np.random.default_rng(1).permutation(pairs)[:PAIRS_PER_LIST]
    costs, gaps = -np.log(prior_model(segments.symbols).match + 1e-9), np.full(len(segments.symbols), GAP_COST)
    columns = pair_paths(segments.data, segments.offsets, pairs, costs, gaps, gaps)[1]
    number = np.array([CLASSES.find(sound_class(symbol)) for symbol in segments.symbols] + [-1])[columns]
    counts = np.zeros((len(CLASSES), len(CLASSES)))
    np.add.at(counts, tuple(number[(number >= 0).all(1)].T), 1)
    return (counts + counts.T) / counts.sum() / 2


def main(data):
    paths = [path for path in sorted((data / "cognates" / "train").glob("*.tsv")) if ".languages" not in path.name]
    lists = [shares_in(read(path)) for path in paths]
    # Chance is reckoned within each list, or classes that only some families have would seem to attract each other.
    attested, expected = sum(lists), sum(np.outer(shares.sum(0), shares.sum(1)) for shares in lists)
    # A rare class borrows the odds of its kind of cell: the same class or not, and consonant, vowel or tone.
    kinds = np.array([(name in VOWELS) + 2 * (name in TONES) for name in CLASSES])
    cells = (3 * kinds[:, None] + kinds + 9 * np.eye(len(CLASSES), dtype=int)).ravel()
    usual = np.bincount(cells, attested.ravel())[cells] / np.bincount(cells, expected.ravel())[cells]
    odds = (attested + BORROWED * usual.reshape(attested.shape)) / (expected + BORROWED)
    scores = np.log2(np.maximum(odds, LEAST_ODDS))
    rows = [[name, *row] for name, row in zip(CLASSES, (scores.round(1) + 0.0).tolist(), strict=True)]
    write_table(SHIPPED_TABLE, Table(["CLASS", *CLASSES], rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
