"""Morphemes without boundaries: where each word's root begins and ends. `scripts/fit_cuts.py` fits the model."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from urform.align.edges import LONGEST, NAMES, AlignedSounds, Edges, edges_of
from urform.core.aligned import alignment_cells, sounds_of
from urform.core.boosting import load_trees
from urform.core.wordlist import Wordlist
from urform.sounds import BOUNDARIES, GAP, MORPHEME_BOUNDARY

MODEL_FILE = Path(__file__).with_name("cuts.npz")
_CAUTION = 0.4  # log-odds that each added sound must have on average
_TYPED_PULL = 1.5  # towards a boundary that the linguist typed, from a cut nearby
_LEAST_USES, _CITATION_EXCESS, _CITATION_SHARE = 3, 0.75, 0.04


@dataclass(frozen=True, eq=False)
class Cuts:
    """Numbers of sounds, as (2, words): at the beginning of each word, and at its end."""

    words: Wordlist
    aligned: AlignedSounds
    added: np.ndarray  #: that are no part of its set's etymon
    parted: np.ndarray  #: that are other morphemes than its root, though the etymon may have had them
    is_copy: np.ndarray

    @classmethod
    def of(cls, words: Wordlist) -> "Cuts":
        aligned = AlignedSounds.of(words, words["ALIGNMENT"])
        if not len(aligned.sounds.data):
            return cls(words, aligned, *np.zeros((3, 2, len(words)), int))
        sides, lengths = edges_of(aligned), aligned.sounds.lengths
        added = np.array([_added(edges) for edges in sides])
        added *= added.sum(0) < lengths
        parted = np.array([_parted(edges, own) for edges, own in zip(sides, added, strict=True)])
        parted = np.where(parted.sum(0) < lengths - 1, parted, parted * (parted == added))
        copies = [_at(edges.features["copy"], own) for edges, own in zip(sides, parted, strict=True)]
        return cls(words, aligned, added, parted, np.array(copies, bool))

    def added_cells(self) -> list[str]:
        """`ADDED`: the positions in each alignment, from 1, with the boundaries that part them from the root."""
        alignments = self.words["ALIGNMENT"]
        cells, bounds = [""] * len(alignments), self.aligned.sounds.offsets
        for row in np.flatnonzero(self.added.any(0)).tolist():
            before, after = self.added[:, row].tolist()
            first, last = self.aligned.cells[[bounds[row] + before, bounds[row + 1] - 1 - after]].tolist()
            own = enumerate(alignment_cells(alignments[row]))
            cells[row] = " ".join(str(at + 1) for at, cell in own if cell != GAP and not first <= at <= last)
        return cells

    def cut_tokens(self) -> list[str]:
        """`CUTS`: each word with `+` around its root; nothing if the linguist has typed those already."""
        tokens, cells = self.words["TOKENS"], [""] * len(self.words)
        for row in np.flatnonzero(self.parted.any(0)).tolist():
            own = tokens[row].split()
            places = [at for at, token in enumerate(own) if sounds_of(token)]
            before, after = self.parted[:, row].tolist()
            for at in filter(None, (after and places[-after], before and places[before])):
                own[at:at] = [] if own[at - 1] in BOUNDARIES else [MORPHEME_BOUNDARY]
            cells[row] = "" if (cut := " ".join(own)) == tokens[row] else cut
        return cells


def _added(edges: Edges) -> np.ndarray:
    """The cut with the best odds. One sound alone is left to the sound laws, unless it was typed as a morpheme."""
    features, log_odds = edges.features, np.full(edges.valid.shape, -np.inf)
    # Where every other word reaches as far, the comparison has nothing to say.
    chosen = edges.valid & (features["others"] > 0) & (features["reached_so_far"] < 1)
    log_odds[chosen] = load_trees(MODEL_FILE, NAMES).scores(edges.rows(chosen))
    gains = np.cumsum(log_odds - _CAUTION, 1)
    gains[:, 0] = np.where(features["typed"][:, 0], gains[:, 0], -np.inf)
    gains[_before_tone(edges)] = -np.inf
    return np.where(gains.max(1) > 0, (gains + _TYPED_PULL * features["typed"]).argmax(1) + 1, 0)


def _parted(edges: Edges, added: np.ndarray) -> np.ndarray:
    """What is added, if it is known from elsewhere; and what comparison cannot show, as all or none have it."""
    features, strings, depth = edges.features, edges.strings, np.arange(LONGEST)
    is_cut, is_compared = depth + 1 == added[:, None], edges.valid & (features["others"] > 0)
    uses, chances = (np.bincount(strings[own], minlength=strings.max() + 1)[strings] for own in (is_cut, is_compared))
    is_affix = (uses >= _LEAST_USES) & (2 * uses > chances)
    is_affix |= (features["excess"] > _CITATION_EXCESS) & (features["recurrence"] > _CITATION_SHARE)
    is_member = (features["is_word"] & features["rest_is_word"]) > 0
    is_member &= (features["rest"] >= depth + features["is_end"] + 1) | (features["copy"] > 0) & features["is_end"]
    possible = (
        (is_affix & (depth > 0) | is_member) & edges.valid & (features["vowels_left"] > 0) & (features["rest"] > 1)
    )
    possible &= ~_before_tone(edges) & ~features["typed"].any(1, keepdims=True)
    is_known = (uses > 1) | features["typed"] | (features["copy"] + features["is_word"] + features["rest_is_word"] > 0)
    is_known &= (features["vowels_left"] > 0) | features["typed"]
    return np.where(_at(is_known, added), added, (possible * (depth + 1)).max(1))


def _before_tone(edges: Edges) -> np.ndarray:
    return edges.features["kind" if edges.features["is_end"] else "inner_kind"] == 2


def _at(table: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return table[np.arange(len(sizes)), sizes - 1] * (sizes > 0)
