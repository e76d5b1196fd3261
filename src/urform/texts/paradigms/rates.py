"""How many words each link is expected to yield, estimated from the other links, so that none vouches for itself."""

from dataclasses import dataclass

import numpy as np

from urform.core.sequences import Sequences, sums_of_others
from urform.texts.ngrams import fit_ngrams
from urform.texts.paradigms.links import COMPOUND, REPLACED, SUFFIX, Links

_BANDS, _LENGTHS = 9, 6  # classes of frequency and of length. Stems that are not words are in one more band.
_AFFIX_DISCOUNT, _CHANGE_DISCOUNT = 1.5, 3.0  # uses that chance alone would give
_CHANGE_PRIORS = np.array([1, 0.01, 0.01, 0.001])
_CUE_POWER, _CUE_SMOOTHING = 0.4, 5.0
# The order of the roots' n-gram model grows with the list: in a short one, long n-grams would learn whole words.
_LIST_SIZES, _ROOT_ORDERS = (500, 3000, 12_000, 50_000), (1.7, 2.2, 2.8, 3.4)
_ROOT_BIAS = 1.5


@dataclass(frozen=True, eq=False)
class Forms:
    """What the rates depend on, for each word and stem."""

    letters: Sequences
    is_word: np.ndarray
    band: np.ndarray  #: of frequency, rising

    @classmethod
    def of(cls, forms: list[str], counts: np.ndarray) -> "Forms":
        commoner = len(counts) - np.searchsorted(np.sort(counts), counts)
        band = np.full(len(forms), _BANDS)
        band[: len(counts)] = np.minimum(1.4 * np.log(len(counts) / commoner), _BANDS - 1)
        return cls(Sequences.encode(forms), band < _BANDS, band)

    def letter(self, forms: np.ndarray, from_end: int) -> np.ndarray:
        offsets = self.letters.offsets
        return self.letters.data[np.maximum(offsets[forms + 1] - from_end, offsets[forms])]


def root_spellings(forms: Forms, as_root: np.ndarray) -> np.ndarray:
    """The probability that a root is spelled like each form. `as_root` says how likely each is to be one."""
    roots = forms.letters.take(np.flatnonzero(as_root > np.random.default_rng(0).random(len(as_root))))
    lower, higher_share = divmod(np.interp(np.log(forms.is_word.sum()), np.log(_LIST_SIZES), _ROOT_ORDERS), 1)
    logs = [fit_ngrams(roots, int(order)).scores(forms.letters) for order in (lower, lower + 1)]
    return np.exp((1 - higher_share) * logs[0] + higher_share * logs[1])


def root_rates(forms: Forms, as_root: np.ndarray, spellings: np.ndarray) -> np.ndarray:
    everywhere = np.zeros(len(as_root), int)
    frequency = _frequency_lift(forms, everywhere, forms.band, as_root)
    return np.maximum(_ROOT_BIAS * as_root[forms.is_word].sum() * spellings * frequency, 1e-120)


def link_rates(
    forms: Forms, links: Links, uses: np.ndarray, teaches: np.ndarray, exists: np.ndarray, last_suffix: np.ndarray
) -> np.ndarray:
    """For each link, given that its parent exists. `uses` is each link's present probability."""
    rates = np.empty(len(links))
    for kind in np.unique(links.kind):
        rows = links.kind == kind
        own, used, taught = links.take(rows), uses[rows], (uses * teaches)[rows]
        rate, band = _fertility(forms, own.parent, used, exists), forms.band[own.parent]
        if kind == COMPOUND:
            rate *= _fertility(forms, own.added, used, exists) / (used.sum() + 1)
            band = np.minimum(band, forms.band[own.added])
        else:
            share = np.maximum(sums_of_others(own.added, taught) - _AFFIX_DISCOUNT, 0.01) / (taught.sum() + 1)
            rate *= share
        if kind == SUFFIX:
            ending = joined(forms.letter(own.parent, 1), forms.letter(own.parent, 2))
            for cue in (last_suffix[own.parent], ending):
                rate *= _lift(cue, own.added, taught, share) ** _CUE_POWER
            rate *= _change_share(forms, own, taught)
        rates[rows] = rate * _frequency_lift(forms, band, forms.band[own.child], taught)
    return rates


def _fertility(forms: Forms, members: np.ndarray, uses: np.ndarray, exists: np.ndarray) -> np.ndarray:
    """The words that each member builds in this role: a gamma prior by frequency and length, and its own record."""
    classes = forms.band * _LENGTHS + np.clip(forms.letters.lengths - 2, 0, _LENGTHS - 1)
    size = (_BANDS + 1) * _LENGTHS
    built = np.bincount(classes[members], uses, size).reshape(-1, _LENGTHS) + uses.sum() / forms.is_word.sum() + 1e-9
    present = np.bincount(classes, exists, size).reshape(-1, _LENGTHS) + 1
    means = built / present
    means[-1] = built[:-1].sum(axis=0) / present[:-1].sum(axis=0)  # stems are only met through what they build
    return (1 + sums_of_others(members, uses)) / (1 + 1 / means.ravel()[classes[members]])


def _lift(cue: np.ndarray, affix: np.ndarray, uses: np.ndarray, share: np.ndarray) -> np.ndarray:
    """How much commoner the affix is where the cue is."""
    smoothing = _CUE_SMOOTHING / np.sqrt(share)
    return (sums_of_others(joined(cue, affix), uses) / share + smoothing) / (sums_of_others(cue, uses) + smoothing)


def _change_share(forms: Forms, links: Links, uses: np.ndarray) -> np.ndarray:
    """The probability of the change, given the parent's last letter and then the suffix's first too."""
    at, letters = forms.letters.offsets[links.child] + links.cut, forms.letters.data
    change = joined(links.change, np.where(links.change == REPLACED, letters[at - 1], 0))
    last, share = forms.letter(links.parent, 1), _CHANGE_PRIORS[links.change]
    for context in (last, joined(last, letters[at])):
        seen = np.maximum(sums_of_others(joined(context, change), uses) - _CHANGE_DISCOUNT, 0)
        share = (seen + 10 * share) / (sums_of_others(context, uses) + 10)
    return share


def _frequency_lift(forms: Forms, source: np.ndarray, band: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """How well a word's frequency suits its source's: derived words are mostly rarer than their parents."""
    size = _BANDS + 1
    usual = np.bincount(forms.band[forms.is_word], minlength=size) / forms.is_word.sum() + 1e-9
    table = np.bincount(source * size + band, uses * (band < _BANDS), size * size).reshape(size, size) + 20 * usual
    lift = table / table.sum(axis=1, keepdims=True) / usual
    lift[:, _BANDS] = 1
    return lift[source, band]


def joined(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A small number for each combination."""
    keys = a.astype(np.int64) * (int(b.max()) + 1) + b
    return np.unique(keys, return_inverse=True)[1] if keys.max() > 4 * len(keys) else keys
