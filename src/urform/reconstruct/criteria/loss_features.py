"""The evidence that a column's gaps are regular losses, and its sounds no insertions. Every feature is (sites,)."""

from collections.abc import Iterator

import numpy as np

from urform.reconstruct.arrays import normalised, others_mean
from urform.reconstruct.columns import Columns
from urform.reconstruct.features import Feature
from urform.reconstruct.sites import NOTHING, at

_PLACES = 4  # inside the word, first, last, or both


def loss_features(columns: Columns) -> Iterator[Feature]:
    yield from _records(columns)
    yield "regular loss", "automatic", columns.among_sounds(_automatic(columns))
    yield from _syllables(columns)


def _records(columns: Columns) -> Iterator[Feature]:
    """What each language does elsewhere: with any sound, with this kind or this one here, and in this pattern."""
    sites, gap, among_gaps, among_sounds = columns.sites, ~columns.filled, columns.among_gaps, columns.among_sounds
    site, languages, counted = sites.cell_sites, sites.cell_languages, ~columns.tonal[sites.cell_sites]
    backing = (columns.presence[site] - columns.votes * columns.filled) / np.maximum(1 - columns.votes, 1e-6)
    weights, sounded = backing * counted, 1.0 * columns.filled * counted
    place = (1 * (among_sounds(sites.before < 0) > 0.5) + 2 * (among_sounds(sites.after < 0) > 0.5))[site]
    commonest = columns.commonest[site]
    kind_there = (languages * _PLACES + place) * 2 + sites.having("vowel")[commonest]
    sound_there = (languages * len(sites.symbols) + commonest) * _PLACES + place
    reflex_there = sites.cell_reflexes * _PLACES + place

    overall = np.average(gap, weights=weights + 1e-9)
    loses = others_mean(languages, gap, weights, overall)
    loses_there = others_mean(kind_there, gap, weights, loses)
    loses_it = others_mean(sound_there, gap, weights, loses_there)
    for name, rate in (("anything", loses - overall), ("there", loses_there), ("it", loses_it)):
        yield "regular loss", f"gaps lose {name}", among_gaps(rate)
    yield "conservative witnesses", "keepers lose", among_sounds(overall - loses)
    usual = np.average(backing, weights=sounded + 1e-9)
    backed = others_mean(languages, backing, sounded, usual)
    yield "conservative witnesses", "keepers are backed", among_sounds(backed - usual)
    yield "regular loss", "reflex is backed", among_sounds(others_mean(reflex_there, backing, sounded, backed))
    yield "regular loss", "lost everywhere", among_gaps(columns.scarcity[languages, commonest])

    patterns = columns.patterns
    kept = others_mean(patterns.best[site] * sites.language_count + languages, columns.filled, np.ones(len(site)), 0.3)
    whole = others_mean(sites.cell_words, columns.filled, weights, 1 - overall)
    yield "regular loss", "pattern", patterns.membership @ (1 - columns.pattern_shares[:, NOTHING])
    yield "regular loss", "pattern keepers", among_sounds(kept)
    yield "regular loss", "pattern losers", among_gaps(1 - kept)
    yield "regular loss", "pattern size", np.log1p(patterns.sizes)[patterns.best]
    yield "morphology", "gaps in whole words", among_gaps(whole - 1 + overall)
    yield "regular loss", "pattern agrees", patterns.membership @ (columns.pattern_shares**2).sum(1)

    yield "regular loss", "keepers lose it too", among_sounds(loses_it)
    yield "regular loss", "recurs", among_sounds(np.log1p(np.bincount(reflex_there, backing < 0.5)[reflex_there]))
    yield "regular loss", "always lost", among_gaps(others_mean(sound_there, gap, 1.0 * counted, 0.3))


def _automatic(columns: Columns) -> np.ndarray:
    """For each cell, how often its language has this sound between these neighbours, rather than nothing.

    An inserted sound is always there in its context, and a kept one contrasts with nothing.
    """
    sites, width = columns.sites, len(columns.costs)
    sounds, languages = sites.cell_sounds[sites.segmental], sites.cell_languages[sites.segmental] * width
    before, after = (at(sites.cell_sounds, each)[sites.segmental] for each in (sites.before, sites.after))
    around = (languages + before) * width + after
    adjacent = np.sort(
        np.append((languages + before) * width + sounds, ((languages + sounds) * width)[after == NOTHING])
    )
    index = np.unique(around * width + sounds, return_inverse=True)[1]
    together, shares = np.bincount(index)[index] - 0.5, np.zeros(len(sites.segmental))
    shares[sites.segmental] = together / (
        together + 0.5 + adjacent.searchsorted(around, "right") - adjacent.searchsorted(around)
    )
    return shares


def _syllables(columns: Columns) -> Iterator[Feature]:
    """Could the languages with a gap have had such a sound here? Could those with the sound have done without?"""
    sites, language = columns.sites, columns.sites.cell_languages
    shapes = 1 + sites.having("vowel") + 2 * sites.having("nasal")
    shapes[NOTHING] = 0
    left, right = (shapes[at(sites.cell_sounds, each)] for each in (sites.before, sites.after))
    own, middle = shapes[sites.cell_sounds], shapes[columns.commonest][sites.cell_sites]
    pairs = np.full((sites.language_count, 4, 4), 0.5)
    np.add.at(pairs, (language, left, own), sites.segmental)
    np.add.at(pairs, (language, own, np.zeros_like(own)), sites.segmental & (sites.after < 0))
    logs = np.log(normalised(pairs))
    fits = logs[language, left, middle] + logs[language, middle, right] - logs[language, left, right]
    yield "regular loss", "barred where lost", columns.among_gaps(-fits)
    yield "phonotactics", "needed where kept", columns.among_sounds(fits)
