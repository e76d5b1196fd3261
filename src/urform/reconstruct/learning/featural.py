"""What the known words say of whole classes of sounds, so that `aː > a` teaches `iː > i` too."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.features import Feature
from urform.reconstruct.sites import JOINT, NOTHING, Sites
from urform.sounds import sound

_FURTHEST_BEHIND = 15.0


def feature_table(labels: Sequence[str]) -> np.ndarray:
    """(labels, phonological features): 1 or 0. A label of several sounds counts as its first, and none is a feature."""
    found = [sound(label.replace(JOINT, " ").split()[0]).features if label else {""} for label in labels]
    names = sorted(set[str]().union(*found))
    return np.array([[name in own for name in names] for own in found], np.float32)


def surplus_features(
    source: str, expected: np.ndarray, written: np.ndarray, features: np.ndarray, candidates: np.ndarray
) -> Iterator[Feature]:
    """How much more the language has of a candidate, and of its features, than `source` leads one to expect.

    `expected` and `written` are counts of each label at the taught sites.
    """
    ratios = np.log((written @ features + 1) / (expected @ features + 1))
    yield "inventory", f"surplus over {source}", np.log((written + 0.5) / (expected + 0.5))[candidates]
    yield "inventory", f"surplus of features over {source}", (features @ ratios)[candidates]
    yield "inventory", f"least surplus of a feature over {source}", (features * ratios).min(1)[candidates]


def featurewise_odds(taught: csr_array, votes: csr_array, features: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """Each candidate's log odds against the best one's, if every feature is kept or gained on its own.

    `taught` counts (witness's sound, answer), and `votes` is (asked sites, witness's sound).
    """
    had, answered = taught.sum(axis=1) @ features, taught.sum(axis=0) @ features
    both = (features * (taught @ features)).sum(0)
    kept, gained = (both + 1.5) / (had + 2), (answered - both + 0.1) / (taught.sum() - had + 2)
    chances = (votes @ np.where(features > 0, kept, gained)).clip(0.01, 0.99)
    odds = np.einsum("sf,scf->sc", np.log(chances / (1 - chances)), features[candidates])
    return (odds - np.where(candidates >= 0, odds, -np.inf).max(1, keepdims=True)).clip(-_FURTHEST_BEHIND)


def sameness(sites: Sites, truth: np.ndarray) -> np.ndarray:
    """For each cell, how often its language's sounds of its kind are the answer: vowels, consonants, tones or gaps."""
    kinds = 1 + sites.having("vowel") + 2 * sites.having("tone")
    kinds[NOTHING] = 0
    keys = 4 * sites.cell_languages + kinds[sites.cell_sounds]
    answers = truth[sites.cell_sites]
    same, taught = answers == sites.cell_sounds, answers >= 0
    return ((np.bincount(keys, same) + 3 * same[taught].mean()) / (np.bincount(keys, taught) + 3.2))[keys]
