"""Which sounds tend to correspond in any family. `scripts/fit_sound_prior.py` fits it on lists with expert cognates."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from urform.align.hmm import PairModel
from urform.sounds import Sound, feature_distances, sound

PRIOR_FILE = Path(__file__).with_name("sound_prior.json")

# A few words show only part of their language, so these stand beside the sounds of any list.
_COMMON_SOUNDS = "ptkbdgmnŋshlrwjaaaeiiouu"
_PLACE_GROUPS = {
    "labiodental": "bilabial", "alveolopalatal": "palatal", "epiglottal": "pharyngeal",
}  # fmt: skip
_MANNER_GROUPS = {"tap": "trill", "implosive": "stop", "click": "stop"}


def facets(s: Sound) -> tuple[str, str, str]:
    """A sound at three grains: its manner, its place, and both with its voicing."""
    if s.kind == "consonant":
        manner = "lateral" if "lateral" in s.traits else _MANNER_GROUPS.get(s.manner, s.manner)
        place = _PLACE_GROUPS.get(s.place, s.place)
        if place == "dental" and ("sibilant" in s.traits or manner != "fricative"):
            place = "alveolar"
        return manner, place, f"{'voiced' if s.voiced else 'voiceless'} {place} {manner}"
    if s.kind == "vowel":
        height = next(name for name in ("high", "mid", "low") if name in s.features)
        place = f"{s.backness} {'rounded' if s.rounded else 'unrounded'}"
        return height, place, f"{height} {place}"
    return s.kind, s.kind, s.kind


def likenesses(symbols: Sequence[str]) -> np.ndarray:
    """(3, n, n): whether two sounds are the same, whether they have the same letters, and their distance."""
    sounds = [sound(symbol) for symbol in symbols]
    bases = np.array([s.base for s in sounds])
    distances = feature_distances(symbols)
    segmental = np.array([s.kind != "tone" for s in sounds])  # tones' numbers say little across languages
    return np.array([distances == 0, bases[:, None] == bases, distances]) * np.outer(segmental, segmental)


@dataclass(frozen=True)
class SoundPrior:
    categories: list[list[str]]  #: for each facet, the values that its table covers
    tables: list[np.ndarray]  #: for each facet, the log affinity of each two values
    likeness_weights: np.ndarray
    gap_odds: np.ndarray  #: for each value of the finest facet, how much likelier it is alone than anywhere
    frequencies: np.ndarray  #: of each value of the finest facet
    moves: np.ndarray

    def indicators(self, symbols: Sequence[str]) -> list[np.ndarray]:
        """For each facet a matrix (symbols, values), with no 1 for a value that the fit never saw."""
        described = np.array([facets(sound(symbol)) for symbol in symbols]).reshape(-1, 3)
        return [1.0 * (described[:, [index]] == np.array(values)) for index, values in enumerate(self.categories)]

    def affinity(self, symbols: Sequence[str]) -> np.ndarray:
        """How strongly each two sounds attract each other, up to a factor per sound that `balanced` settles."""
        logs = np.tensordot(self.likeness_weights, likenesses(symbols), 1)
        for indicator, table in zip(self.indicators(symbols), self.tables, strict=True):
            logs += indicator @ table @ indicator.T
        kinds = np.array([sound(symbol).kind for symbol in symbols])
        apart = np.isin(kinds, ("boundary", "tone", "mark"))
        return np.exp(logs) * ((kinds[:, None] == kinds) | ~(apart[:, None] | apart))

    def model(self, symbols: Sequence[str], frequencies: np.ndarray | None = None) -> PairModel:
        finest = self.indicators(symbols)[-1]
        if frequencies is None:
            frequencies = finest @ (self.frequencies / np.maximum(finest.sum(0), 1)) + 1e-3
        gaps = np.where(finest.any(1), finest @ self.gap_odds, 1.0)
        return PairModel(balanced(self.affinity(symbols), frequencies), gaps, gaps, self.moves, np.ones(2))


def balanced(affinity: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """Odds of correspondence: the affinities, scaled until each sound takes part as often as it occurs (Sinkhorn)."""
    shares = (frequencies + 1e-9) / (frequencies + 1e-9).sum()
    scale = np.ones(len(shares))
    for _ in range(25):
        scale = np.sqrt(scale / (affinity @ (scale * shares)))
    return affinity * np.outer(scale, scale)


@cache
def sound_prior() -> SoundPrior:
    stored = json.loads(PRIOR_FILE.read_text(encoding="utf-8"))
    arrays = {name: np.array(stored[name]) for name in ("likeness_weights", "gap_odds", "frequencies", "moves")}
    return SoundPrior(stored["categories"], [np.array(table) for table in stored["tables"]], **arrays)


def prior_model(symbols: Sequence[str], frequencies: np.ndarray | None = None) -> PairModel:
    """A pair HMM whose total weight is the odds that two words are cognate rather than alike by chance.

    With the symbols' `frequencies` in the list, sharing a rare sound counts for more than sharing a common one.
    Boundaries and tones pair only with their own kind.
    """
    size = len(symbols)
    padded = None if frequencies is None else np.concatenate([frequencies, np.full(len(_COMMON_SOUNDS), 3)])
    model = sound_prior().model([*symbols, *_COMMON_SOUNDS], padded)
    return model._replace(
        match=model.match[:size, :size].copy(), delete=model.delete[:size], insert=model.insert[:size]
    )
