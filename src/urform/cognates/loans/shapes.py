"""How well a word's shape fits a stock of words: an interpolated trigram model that leaves the word itself out."""

import numpy as np

from urform.core.sequences import Sequences, offsets_of
from urform.sounds import sound

# The contexts are none, whether the last sound is a vowel, the same for the last two, that with the last sound itself,
# and the last two sounds. In each, the estimate from those before counts for so many sightings.
_SMOOTHING = 60.0, 80.0, 80.0, 20.0, 40.0


class Phonotactics:
    """The n-grams of some words, each counted within its group, such as its language."""

    def __init__(self, sounds: Sequences, groups: np.ndarray) -> None:
        end, size = len(sounds.symbols), len(sounds.symbols) + 1
        offsets = offsets_of(sounds.lengths + 1)
        self.is_sound = np.ones(offsets[-1], bool)
        self.is_sound[offsets[1:] - 1] = False
        symbols = np.full(offsets[-1], end, np.int64)
        symbols[self.is_sound] = sounds.data
        self.owners = np.repeat(np.arange(len(sounds)), sounds.lengths + 1)
        last, earlier = _shifted(symbols, offsets, end), _shifted(_shifted(symbols, offsets, end), offsets, end)
        kinds = np.array([*(sound(symbol).kind == "vowel" for symbol in sounds.symbols), 2])
        context, self.grams = groups[self.owners].astype(np.int64), []
        for detail in (0, kinds[last], kinds[earlier], last, earlier):
            context = _numbered(context * (size + 2) + detail)
            self.grams.append((context, _numbered(context * size + symbols)))
        context, gram = self.grams[0]
        self.uniform = 1 / np.bincount(context, 1 / np.bincount(gram)[gram])[context]
        forms = [(group, word.tobytes()) for group, word in zip(groups.tolist(), sounds, strict=True)]
        number = {form: index for index, form in enumerate(forms)}
        self.forms = np.array([number[form] for form in forms])

    def probabilities(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of each sound, and of each word's end, when each word is so much a member of the stock."""
        copies = np.bincount(self.forms)[self.forms]  # a word with two meanings is one word
        counted, own = (weights / copies)[self.owners], (np.bincount(self.forms, weights)[self.forms] / copies)
        own, estimate = own[self.owners], self.uniform
        for (context, gram), strength in zip(self.grams, _SMOOTHING, strict=True):
            seen, total = (np.maximum(np.bincount(keys, counted)[keys] - own, 0) for keys in (gram, context))
            estimate = (seen + strength * estimate) / (total + strength)
        return estimate[self.is_sound], estimate[~self.is_sound]

    def log_likelihoods(self, weights: np.ndarray) -> np.ndarray:
        """Of each word."""
        sounds, ends = self.probabilities(weights)
        return np.bincount(self.owners[self.is_sound], np.log(sounds), len(ends)) + np.log(ends)


def _numbered(keys: np.ndarray) -> np.ndarray:
    return np.unique(keys, return_inverse=True)[1]


def _shifted(symbols: np.ndarray, offsets: np.ndarray, edge: int) -> np.ndarray:
    before = np.roll(symbols, 1)
    before[offsets[:-1]] = edge
    return before
