"""Fit the boosted trees that tell a word's root from what was added to it.

    python scripts/fit_cuts.py DATA

A sound counts as added where it lies beyond the expert's proto-form. `reconstruction/train/SOURCES.tsv` credits them.
"""

import sys
from pathlib import Path

import numpy as np
from fit_cognates import boost

from urform.align.copies import around_copies
from urform.align.cuts import MODEL_FILE
from urform.align.edges import LONGEST, NAMES, AlignedSounds, edges_of
from urform.align.multiple import align_words
from urform.align.wordlists import alignments_of
from urform.core.aligned import sounds_of
from urform.formats.wordlists import read


def families(data, part="train"):
    """Each list's name, its daughters, and for each of their words the proto-form."""
    for path in sorted((data / "reconstruction" / part).glob("[a-z]*.tsv")):
        words = read(path).without_columns("ALIGNMENT", "COGIDS")
        etyma = words.take(words.rows_of("Proto"))
        forms = dict(zip(etyma["COGID"], etyma["TOKENS"], strict=True))
        words = words.take(~words.rows_of("Proto") & np.isin(words.cogids, etyma.cogids))
        yield path.stem, words, [forms[cogid] for cogid in words["COGID"]]


def beyond(words, etyma):
    """(2, words): how many sounds stand before the proto-form's first, and after its last."""
    pairs = [[" ".join(sounds_of(cell)) for cell in pair] for pair in zip(etyma, words["TOKENS"], strict=True)]
    found = []
    for (etymon, _), aligned in zip(pairs, around_copies(align_words, pairs), strict=True):
        filled = [at for at, cell in enumerate(aligned[etymon].split()) if cell != "-"]
        found.append([filled[0], len(aligned[etymon].split()) - 1 - filled[-1]])
    return np.array(found).T


def sample(name, words, etyma):
    rows, labels = [], []
    for edges, added in zip(edges_of(AlignedSounds.of(words, alignments_of(words))), beyond(words, etyma), strict=True):
        chosen = edges.valid & (edges.features["others"] > 0)
        rows.append(edges.rows(chosen))
        labels.append((np.arange(LONGEST) < added[:, None])[chosen])
    return name, np.concatenate(rows), np.concatenate(labels)


def boost_cuts(samples):
    rising = [
        name
        for name in NAMES
        if name.startswith(("typed", "copy", "is_word", "rest_is", "excess", "usually", "step", "recurrence"))
    ]
    falling = "filled", "reached", "reached_so_far", "agreeing", "agreeing_so_far"
    return boost(samples, NAMES, 60, 5, rising, falling)


if __name__ == "__main__":
    boost_cuts([sample(*family) for family in families(Path(sys.argv[1]))]).save(MODEL_FILE)
