"""How much each word looks like a loan when no donor is named. `scripts/fit_loans.py` fits the weights."""

import numpy as np

from urform.cognates.learned import features as f
from urform.cognates.learned.lexicon import Prepared
from urform.cognates.learned.pairs import ComparedPairs, mean_by
from urform.core.boosting import logistic
from urform.core.network import Network

_NEAREST = 4  # the power of two languages' share of cognates by which the nearest relatives outweigh the rest
_LONG_ENOUGH = 4
_USES = 5  # of a sound, before its words say much about it
_OF_WORD = (
    "relatives_agreeing", "similarity_beyond_kinship", "regularity_within", "sets_per_word",
    "typicality", "greatest_rarity", "length", "morphemes",
)  # fmt: skip
NAMES = (
    *_OF_WORD, "spread", "displacing", "least_inherited_sound",
    "language_displacing", "language_closeness", "language_similarity", "concept_length", "concept_rarity",
)  # fmt: skip


def loan_features(
    prepared: Prepared, compared: ComparedPairs, cognacy: np.ndarray, described: np.ndarray
) -> np.ndarray:
    """A row per word, in standard deviations of this list. `described` is from `word_features`."""
    languages, concepts, own = (
        prepared.languages,
        prepared.lexicon.concepts,
        dict(zip(f.WORD_NAMES, described.T, strict=True)),
    )
    # Two words of a sound or two are the same without having travelled.
    own["similarity_beyond_kinship"] = own["similarity_beyond_kinship"] * np.minimum(
        prepared.sounds.lengths / _LONG_ENOUGH, 1
    )
    spread, displacing, closeness = _among_relatives(compared, cognacy, languages)
    # Loans come in numbers, to some languages and for some concepts.
    columns = np.column_stack([
        *(own[name] for name in _OF_WORD), spread, displacing, _least_inherited_sound(prepared, spread),
        *(mean_by(languages, each) for each in (displacing, closeness, own["similarity_beyond_kinship"])),
        *(mean_by(concepts, own[name]) for name in ("length", "greatest_rarity")),
    ])  # fmt: skip
    return ((columns - columns.mean(0)) / (columns.std(0) + 1e-3)).astype(np.float32)


def loan_probabilities(model: Network, features: np.ndarray, leaders: np.ndarray) -> np.ndarray:
    """A word that resembles no other is mostly an innovation, however odd, and so is never likely to be a loan."""
    found = logistic(model.scores(features))
    return np.where(np.bincount(leaders)[leaders] > 1, found, found / (1 + 3 * found))


def _among_relatives(compared: ComparedPairs, cognacy: np.ndarray, languages: np.ndarray) -> tuple[np.ndarray, ...]:
    """Three things about each word.

    How many cognates it has, over the number usual for its language; how widespread the nearest relatives' other words
    are, as that which it replaced would be; and how much more than usual its cognates are in near languages.
    """
    first, second = compared.pairs.T.astype(np.intp)
    across = languages[first] != languages[second]
    near, alike = compared.column(f.COGNATE_SHARE) * across, cognacy * across

    def total(values: np.ndarray, of_other: np.ndarray | None = None) -> np.ndarray:
        sides = (values, values) if of_other is None else (values * of_other[second], values * of_other[first])
        return np.bincount(first, sides[0], len(languages)) + np.bincount(second, sides[1], len(languages))

    expected, found, nearest = total(near), total(alike), near**_NEAREST
    spread, usual = found / (expected + 0.5), expected / np.maximum(total(across), 1)
    displacing = total(nearest * (1 - alike), spread) / (total(nearest) + 1e-9)
    slope = (total(near * alike) - usual * found) / (np.maximum(total(near * near) - usual * expected, 0) + 0.05)
    return spread, displacing, slope


def _least_inherited_sound(prepared: Prepared, spread: np.ndarray) -> np.ndarray:
    """A sound that a language has only in words with few cognates has probably come with them."""
    sounds, owners, logs = prepared.sounds, prepared.sounds.owners, np.log(spread + 0.2)
    values, keys = (
        (logs - mean_by(prepared.languages, logs))[owners],
        prepared.lexicon.inventory_starts[prepared.languages[owners]] + prepared.lexicon.local,
    )
    elsewhere = (np.bincount(keys, values)[keys] - values) / (np.bincount(keys)[keys] - 1 + _USES)
    return np.minimum.reduceat(elsewhere, sounds.offsets[:-1])
