"""Laying a known word along the columns of its cognates' alignment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from urform.align.prior import prior_model
from urform.core.sequences import Sequences, offsets_of, ranges
from urform.reconstruct.sites import JOINT, NOTHING, Sites
from urform.sounds import BOUNDARIES, GAP, sound

_ROUNDS, _PRIOR_STRENGTH = 3, 2.0
_LOSS, _KEPT_UNDER_GAP, _UNATTESTED = 0.08, 0.3, 0.04


@dataclass(frozen=True)
class Placed:
    """For each site, what the known word has there; None in sets with no known word."""

    sounds: list[str | None]  #: empty for nothing
    texts: list[str | None]  #: the same, with the neighbouring sounds that no column has room for


def place(sites: Sites, targets: Mapping[int, Sequence[str]]) -> Placed:
    """`targets` holds tokens by position in `sites.sets`. The correspondences are learned as the words are placed."""
    from urform.align.edit_kernels import pair_paths

    chosen = np.array(sorted(targets))
    plain = [[token for token in targets[index] if token not in BOUNDARIES] for index in chosen.tolist()]
    words = Sequences.encode(plain, (GAP, *sorted({token for word in plain for token in word} - {GAP})))
    widths = np.diff(sites.starts)[chosen]
    taught = ranges(sites.starts[chosen], widths)
    has = sites.table(1 / sites.synonyms[sites.cell_words], sites.cell_reflexes)[taught]
    prior = _prior(sites, words)[sites.reflex_sounds]
    frequencies = np.bincount(words.data, minlength=len(words.symbols)) + 0.1

    data = np.concatenate([np.arange(len(taught)), words.data]).astype(np.int32)
    offsets = offsets_of(np.concatenate([widths, words.lengths]))
    pairs = np.arange(2 * len(chosen)).reshape(2, -1).T.copy()
    counts, unattested = np.zeros_like(prior), np.zeros_like(frequencies)
    for _ in range(_ROUNDS):
        expected = (counts + _PRIOR_STRENGTH * prior) / (counts.sum(1, keepdims=True) + _PRIOR_STRENGTH)
        costs = -np.log(has @ expected / has.sum(1)[:, None])
        insertion = -np.log((unattested + _UNATTESTED * frequencies) / (2 * len(taught)))
        _, path, path_starts = pair_paths(data, offsets, pairs, costs, costs[:, NOTHING].copy(), insertion)
        found = np.maximum(path[path[:, 0] >= 0, 1], NOTHING)
        counts = has.T @ np.eye(len(words.symbols))[found]
        unattested = np.bincount(path[path[:, 0] < 0, 1], minlength=len(frequencies)).astype(float)

    wide = sites.total(np.array([JOINT in symbol for symbol in sites.symbols], float)[sites.cell_sounds]) > 0
    placed = Placed([None] * len(sites), [None] * len(sites))
    steps, names, site_of = path.tolist(), [*words.symbols, ""], taught.tolist()
    for start, stop in zip(path_starts[:-1].tolist(), path_starts[1:].tolist(), strict=True):
        _record([(site_of[column] if column >= 0 else -1, names[s]) for column, s in steps[start:stop]], wide, placed)
    return placed


def _prior(sites: Sites, words: Sequences) -> np.ndarray:
    """(witness's sound, target's sound): a probability before anything is learned."""
    symbols = sorted({*sites.symbols, *words.symbols} - {GAP})
    number = {symbol: index for index, symbol in enumerate(symbols)}
    rows, columns = ([number[symbol] for symbol in each[1:]] for each in (sites.symbols, words.symbols))
    frequencies = np.bincount(words.data, minlength=len(words.symbols))[1:] + 0.1
    weights = np.vstack([np.ones(len(columns)), prior_model(symbols).match[np.ix_(rows, columns)] + 1e-4]) * frequencies
    kept = np.array([_KEPT_UNDER_GAP] + [1 - _LOSS] * len(rows))[:, None]
    return np.hstack([1 - kept, kept * weights / weights.sum(1, keepdims=True)])


def _record(steps: list[tuple[int, str]], wide: np.ndarray, placed: Placed) -> None:
    """A sound with no column joins the last one that has a sound or, at the start of the word, the first.

    But it joins the next if that is its twin, or is `wide`: a site where some words have a diphthong or a geminate.
    """
    host = next((site for site, text in steps if site >= 0 and text), max(steps)[0])
    parts: dict[int, list[str]] = {site: [] for site, _ in steps if site >= 0}
    for (site, text), (following, next_text) in pairwise([*steps, (-1, "")]):
        if site >= 0:
            placed.sounds[site] = text
        if text:
            has_room = wide[following] and _is_vocalic(text) == _is_vocalic(next_text) and not wide[host]
            host = site if site >= 0 else following if following >= 0 and (text == next_text or has_room) else host
            parts[host].append(text)
    for site, texts in parts.items():
        placed.texts[site] = " ".join(texts)


def _is_vocalic(token: str) -> bool:
    return bool(token) and not sound(token).features.isdisjoint(("vowel", "glide"))
