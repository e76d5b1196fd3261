"""The evidence on whether a column is inherited at all. Every feature is an array (sites,)."""

from collections.abc import Iterator

import numpy as np

from urform.reconstruct.arrays import normalised, others_mean
from urform.reconstruct.criteria.survey import Survey
from urform.reconstruct.network import Feature
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before

_LONGEST_AFFIX = 4


def column_features(survey: Survey) -> Iterator[Feature]:
    yield from _majority(survey)
    yield from _surroundings(survey)
    yield from _morphology(survey)
    yield from _regular_loss(survey)
    yield from _phonotactics(survey, survey.presence >= 0.5, "")


def _among_sounds(survey: Survey, cell_values: np.ndarray) -> np.ndarray:
    return survey.sites.total(survey.sound_votes * cell_values)


def _among_gaps(survey: Survey, cell_values: np.ndarray) -> np.ndarray:
    return survey.sites.total(survey.votes * ~survey.filled * cell_values) / np.maximum(1 - survey.presence, 1e-6)


def _majority(survey: Survey) -> Iterator[Feature]:
    sites, options = survey.sites, survey.candidates
    languages = sites.total(1 / sites.synonyms[sites.cell_words])
    yield "majority", "branches", survey.presence
    yield "majority", "first branches", sites.total(survey.branch_votes * survey.filled)
    yield "majority", "languages", survey.witnesses / languages
    yield "majority", "witnesses", np.log(survey.witnesses)
    yield "", "size", np.log(languages)
    inside = survey.filled | ((sites.before >= 0) & (sites.after >= 0))
    yield "majority", "among those that span it", survey.presence / sites.total(survey.votes * inside)
    with_nothing = np.hstack([np.full((len(sites), 1), NOTHING), options[:, :4]])
    likelihoods = survey.evidence.lineages.likelihoods(sites, with_nothing, survey.costs)
    yield (
        "naturality",
        "tree",
        np.arcsinh(np.log((likelihoods[:, 1:].sum(1) + 1e-30) / (likelihoods[:, 0] + 1e-30)) / 2),
    )
    yield "naturality", "easily lost", _among_sounds(survey, -survey.costs[sites.cell_sounds, NOTHING])
    yield "", "vowel", _among_sounds(survey, sites.having("vowel")[sites.cell_sounds])
    yield "", "glide", _among_sounds(survey, (sites.having("glide") | sites.having("glottal"))[sites.cell_sounds])
    yield "", "agreement", survey.agreement


def _surroundings(survey: Survey) -> Iterator[Feature]:
    sites, presence = survey.sites, survey.presence * ~survey.tonal
    running = np.cumsum(presence)
    earlier = running - presence - (running - presence)[sites.starts[:-1]][sites.site_sets]
    later = running[sites.starts[1:] - 1][sites.site_sets] - running
    yield "morphology", "sounds before", np.log1p(earlier.clip(0))
    yield "morphology", "sounds after", np.log1p(later.clip(0))
    yield "morphology", "length", np.log1p((earlier + later).clip(0))
    for name, neighbours in (("before", sites.before), ("after", sites.after)):
        support = np.where(neighbours < 0, 1.2, presence[sites.cell_sites[neighbours]])
        yield "morphology", f"support {name}", _among_sounds(survey, support)
        yield "morphology", f"gaps at the edge {name}", _among_gaps(survey, neighbours < 0)
        yield "", f"twin {name}", _among_sounds(survey, at(sites.cell_sounds, neighbours) == sites.cell_sounds)
    # A lost sound often leaves length or nasality on a neighbour.
    traces = sites.having("long") | sites.having("nasalized") | sites.having("diphthong")
    traced = traces[at(sites.cell_sounds, sites.before)] | traces[at(sites.cell_sounds, sites.after)]
    yield (
        "regular loss",
        "traces",
        (_among_gaps(survey, traced) - _among_sounds(survey, traced)) * (survey.presence < 0.999),
    )
    yield (
        "",
        "between twins",
        _among_sounds(survey, at(sites.cell_sounds, sites.before) == at(sites.cell_sounds, sites.after)),
    )
    # How much a word with a gap lacks there: one sound is a sound change, and a long run an affix.
    lacking = np.cumsum(presence[sites.cell_sites] * ~survey.filled)
    starts = np.where(sites.before < 0, sites.rows.offsets[sites.cell_words] - 1, sites.before)
    stops = np.where(sites.after < 0, sites.rows.offsets[sites.cell_words + 1], sites.after) - 1
    run = lacking[stops] - np.where(starts < 0, 0, lacking[starts])
    runs = _among_gaps(survey, np.log(np.maximum(run / np.maximum(presence[sites.cell_sites], 0.01), 1)))
    yield "morphology", "run of gaps", runs
    lone = _among_gaps(survey, run < 1.3 * presence[sites.cell_sites])
    yield "regular loss", "lone gaps", lone
    # A sound that one language regularly has where the others have just nothing.
    lone_share, ones = (lone * (1 - survey.presence))[sites.cell_sites], np.ones(len(run))
    yield (
        "regular loss",
        "reflex against gaps",
        lone * _among_sounds(survey, others_mean(sites.cell_reflexes, lone_share, ones, 0.05)),
    )
    doubtful = presence * (1 - presence) + 1e-9
    yield "", "runs in the list", np.full(len(sites), np.average(runs, weights=doubtful))


def _morphology(survey: Survey) -> Iterator[Feature]:
    sites, support = survey.sites, survey.presence[survey.sites.cell_sites]
    begins, marked = np.zeros(len(support), bool), [b for aligned in sites.sets for b in aligned.boundaries]
    begins[
        [
            start + column
            for start, columns in zip(sites.rows.offsets.tolist(), marked, strict=False)
            for column in columns
        ]
    ] = True
    begins[sites.rows.offsets[:-1]] = True
    morphemes = np.cumsum(begins) - 1
    strength = np.bincount(morphemes, support * sites.segmental)[morphemes]
    strongest = np.maximum.reduceat(strength, sites.rows.offsets[:-1])[sites.cell_words]
    yield "morphology", "outside the root", _among_sounds(survey, strength < strongest)

    words, sounds = np.bincount(sites.word_languages)[sites.cell_languages], sites.cell_sounds.astype(np.int64)
    rates = survey.rates[sites.cell_languages, sites.cell_sounds] + 1e-3
    for name, neighbours in (("prefix", sites.before), ("suffix", sites.after)):
        keys, reached, chance = sites.cell_reflexes.astype(np.int64), neighbours, rates
        for _ in range(_LONGEST_AFFIX - 1):
            keys = keys * len(sites.symbols) + at(sounds, reached)
            chance = chance * np.where(reached < 0, 1, rates[reached])
            reached = at(neighbours, reached, -1)
        index = np.unique(np.where(reached < 0, keys, -1), return_inverse=True)[1]
        recurs = (np.bincount(index)[index] - 1) * (reached < 0)
        yield "morphology", f"common {name}", _among_sounds(survey, recurs / words)
        yield (
            "morphology",
            f"recurrent {name}",
            _among_sounds(survey, np.log((recurs + 0.5) / (chance * words * (reached < 0) + 0.5))),
        )

    repeated = np.zeros(len(support), bool)
    for first, second in ((at(sounds, sites.before), sounds), (sounds, at(sounds, sites.after))):
        keys = ((sites.cell_words * len(sites.symbols) + first) * len(sites.symbols) + second) * survey.filled
        index = np.unique(keys, return_inverse=True)[1]
        repeated |= np.bincount(index, support)[index] - support > support
    yield "reduplication", "repeats", _among_sounds(survey, repeated)


def _regular_loss(survey: Survey) -> Iterator[Feature]:
    sites, gap = survey.sites, ~survey.filled
    site = sites.cell_sites
    others = (survey.presence[site] - survey.votes * survey.filled) / np.maximum(1 - survey.votes, 1e-6)
    weights, ones = others * ~survey.tonal[site], 1.0 * survey.filled * ~survey.tonal[site]
    place = 1 * (_among_sounds(survey, sites.before < 0) > 0.5) + 2 * (_among_sounds(survey, sites.after < 0) > 0.5)
    kind = (2 * place + sites.having("vowel")[survey.commonest])[site]
    overall = np.average(gap, weights=weights + 1e-9)
    loses = others_mean(sites.cell_languages, gap, weights, overall)
    loses_there = others_mean(sites.cell_languages * 8 + kind, gap, weights, loses)
    loses_it = others_mean(
        (sites.cell_languages * len(sites.symbols) + survey.commonest[site]) * 4 + place[site],
        gap,
        weights,
        loses_there,
    )
    for name, rate in (("anything", loses - overall), ("there", loses_there), ("it", loses_it)):
        yield "regular loss", f"gaps lose {name}", _among_gaps(survey, rate)
    yield "conservative witnesses", "keepers lose", _among_sounds(survey, overall - loses)
    usual = np.average(others, weights=ones + 1e-9)
    backed = others_mean(sites.cell_languages, others, ones, usual)
    yield "conservative witnesses", "keepers are backed", _among_sounds(survey, backed - usual)
    yield (
        "regular loss",
        "reflex is backed",
        _among_sounds(survey, others_mean(sites.cell_reflexes * 4 + place[site], others, ones, backed)),
    )
    yield (
        "regular loss",
        "lost everywhere",
        _among_gaps(survey, survey.scarcity[sites.cell_languages, survey.commonest[site]]),
    )
    patterns = survey.patterns
    yield "regular loss", "pattern", patterns.membership @ (1 - survey.pattern_shares[:, NOTHING])
    kept = others_mean(
        patterns.best[site] * sites.language_count + sites.cell_languages, survey.filled, np.ones(len(site)), 0.3
    )
    yield "regular loss", "pattern keepers", _among_sounds(survey, kept)
    yield "regular loss", "pattern losers", _among_gaps(survey, 1 - kept)
    yield "regular loss", "pattern size", np.log1p(patterns.sizes)[patterns.best]
    whole = others_mean(sites.cell_words, survey.filled, weights, 1 - overall)
    yield "morphology", "gaps in whole words", _among_gaps(survey, whole - 1 + overall)
    yield "regular loss", "pattern agrees", patterns.membership @ (survey.pattern_shares**2).sum(1)

    # An inserted sound is always there in its context, and a kept one contrasts with nothing.
    spot = (sites.cell_languages * len(sites.symbols) + survey.commonest[site]) * 4 + place[site]
    yield "regular loss", "keepers lose it too", _among_sounds(survey, loses_it)
    yield (
        "regular loss",
        "recurs",
        _among_sounds(
            survey,
            np.log(
                np.bincount(sites.cell_reflexes * 4 + place[site], others < 0.5)[sites.cell_reflexes * 4 + place[site]]
                + 1
            ),
        ),
    )
    yield "regular loss", "always lost", _among_gaps(survey, others_mean(spot, gap, 1.0 * ~survey.tonal[site], 0.3))

    yield "regular loss", "automatic", _among_sounds(survey, _automatic(survey))

    # Could the languages with a gap have had such a sound here? Could those with the sound have done without?
    shapes = 1 + sites.having("vowel") + 2 * sites.having("nasal")
    shapes[NOTHING] = 0
    left, right = (shapes[at(sites.cell_sounds, each)] for each in (sites.before, sites.after))
    middle, pairs = shapes[survey.commonest][site], np.full((sites.language_count, 4, 4), 0.5)
    np.add.at(pairs, (sites.cell_languages, left, shapes[sites.cell_sounds]), sites.segmental)
    np.add.at(
        pairs,
        (sites.cell_languages, shapes[sites.cell_sounds], np.zeros_like(left)),
        sites.segmental & (sites.after < 0),
    )
    logs, language = np.log(normalised(pairs)), sites.cell_languages
    fits = logs[language, left, middle] + logs[language, middle, right] - logs[language, left, right]
    yield "regular loss", "barred where lost", _among_gaps(survey, -fits)
    yield "phonotactics", "needed where kept", _among_sounds(survey, fits)


def _automatic(survey: Survey) -> np.ndarray:
    """For each cell, how often its language has this sound between these neighbours, rather than nothing."""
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


def _phonotactics(survey: Survey, kept: np.ndarray, label: str) -> Iterator[Feature]:
    """How much better the word fits the proto-language's own sequences of consonants and vowels with the sound."""
    sites, kept = survey.sites, kept & ~survey.tonal
    shapes = 1 + sites.having("vowel")[survey.commonest]
    before, after = nearest_before(kept, sites.site_sets), nearest_after(kept, sites.site_sets)
    a, b = at(shapes, at(before, before, -1)), at(shapes, before)
    c, d = at(shapes, after), at(shapes, at(after, after, -1))
    counts = np.full((3, 3, 3), 0.5)
    np.add.at(counts, (a, b, shapes), kept)
    np.add.at(counts, (b, shapes, np.zeros_like(b)), kept & (after < 0))
    logs = np.log(normalised(counts))
    within = logs[a, b, shapes] + logs[b, shapes, c] + (c > 0) * logs[shapes, c, d]
    yield "phonotactics", f"{label}fits", within - logs[a, b, c] - (c > 0) * logs[b, c, d]
    yield "phonotactics", f"{label}between", 1.0 * ((b != shapes) & (b > 0)) + ((c != shapes) & (c > 0))


def second_column_features(survey: Survey, inherited: np.ndarray) -> Iterator[Feature]:
    sites = survey.sites
    running = np.cumsum(inherited * ~survey.tonal)
    length = np.diff(running[sites.starts[1:] - 1], prepend=0)
    yield "morphology", "longer than most", length[sites.site_sets] - inherited - length.mean()
    lost = inherited[sites.cell_sites] * ~survey.tonal[sites.cell_sites]
    keys = sites.cell_languages * len(sites.symbols) + survey.commonest[sites.cell_sites]
    yield "regular loss", "second gaps lose it", _among_gaps(survey, others_mean(keys, ~survey.filled, lost, 0.1))
    yield (
        "regular loss",
        "second reflex",
        _among_sounds(survey, others_mean(sites.cell_reflexes, lost, 1.0 * survey.filled, 0.7)),
    )
    yield from _phonotactics(survey, inherited >= 0.5, "second ")
    for name, neighbours in (("before", sites.before), ("after", sites.after)):
        support = np.where(neighbours < 0, 1.2, inherited[sites.cell_sites[neighbours]])
        yield "morphology", f"second support {name}", _among_sounds(survey, support)
    yield "", "pooled", others_mean(survey.patterns.best, inherited, np.ones(len(sites)), inherited)
