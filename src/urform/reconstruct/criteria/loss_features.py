"""The evidence that a column's gaps are regular losses, and its sounds no insertions. Every feature is (sites,)."""

from collections.abc import Iterator

import numpy as np

from urform.reconstruct.arrays import normalised, others_mean
from urform.reconstruct.criteria.survey import Survey
from urform.reconstruct.network import Feature
from urform.reconstruct.sites import NOTHING, at

_PLACES = 4  # inside the word, first, last, or both


def loss_features(survey: Survey) -> Iterator[Feature]:
    yield from _records(survey)
    yield "regular loss", "automatic", survey.among_sounds(_automatic(survey))
    yield from _syllables(survey)


def _records(survey: Survey) -> Iterator[Feature]:
    """What each language does elsewhere: with any sound, with this kind or this one here, and in this pattern."""
    sites, gap, among_gaps, among_sounds = survey.sites, ~survey.filled, survey.among_gaps, survey.among_sounds
    site, languages, counted = sites.cell_sites, sites.cell_languages, ~survey.tonal[sites.cell_sites]
    backing = (survey.presence[site] - survey.votes * survey.filled) / np.maximum(1 - survey.votes, 1e-6)
    weights, sounded = backing * counted, 1.0 * survey.filled * counted
    place = (1 * (among_sounds(sites.before < 0) > 0.5) + 2 * (among_sounds(sites.after < 0) > 0.5))[site]
    commonest = survey.commonest[site]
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
    yield "regular loss", "lost everywhere", among_gaps(survey.scarcity[languages, commonest])

    patterns = survey.patterns
    kept = others_mean(patterns.best[site] * sites.language_count + languages, survey.filled, np.ones(len(site)), 0.3)
    whole = others_mean(sites.cell_words, survey.filled, weights, 1 - overall)
    yield "regular loss", "pattern", patterns.membership @ (1 - survey.pattern_shares[:, NOTHING])
    yield "regular loss", "pattern keepers", among_sounds(kept)
    yield "regular loss", "pattern losers", among_gaps(1 - kept)
    yield "regular loss", "pattern size", np.log1p(patterns.sizes)[patterns.best]
    yield "morphology", "gaps in whole words", among_gaps(whole - 1 + overall)
    yield "regular loss", "pattern agrees", patterns.membership @ (survey.pattern_shares**2).sum(1)

    yield "regular loss", "keepers lose it too", among_sounds(loses_it)
    yield "regular loss", "recurs", among_sounds(np.log1p(np.bincount(reflex_there, backing < 0.5)[reflex_there]))
    yield "regular loss", "always lost", among_gaps(others_mean(sound_there, gap, 1.0 * counted, 0.3))


def _automatic(survey: Survey) -> np.ndarray:
    """For each cell, how often its language has this sound between these neighbours, rather than nothing.

    An inserted sound is always there in its context, and a kept one contrasts with nothing.
    """
    sites, width = survey.sites, len(survey.costs)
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


def _syllables(survey: Survey) -> Iterator[Feature]:
    """Could the languages with a gap have had such a sound here? Could those with the sound have done without?"""
    sites, language = survey.sites, survey.sites.cell_languages
    shapes = 1 + sites.having("vowel") + 2 * sites.having("nasal")
    shapes[NOTHING] = 0
    left, right = (shapes[at(sites.cell_sounds, each)] for each in (sites.before, sites.after))
    own, middle = shapes[sites.cell_sounds], shapes[survey.commonest][sites.cell_sites]
    pairs = np.full((sites.language_count, 4, 4), 0.5)
    np.add.at(pairs, (language, left, own), sites.segmental)
    np.add.at(pairs, (language, own, np.zeros_like(own)), sites.segmental & (sites.after < 0))
    logs = np.log(normalised(pairs))
    fits = logs[language, left, middle] + logs[language, middle, right] - logs[language, left, right]
    yield "regular loss", "barred where lost", survey.among_gaps(-fits)
    yield "phonotactics", "needed where kept", survey.among_sounds(fits)
