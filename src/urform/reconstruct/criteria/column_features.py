"""The evidence on whether a column is inherited at all. Every feature is an array (sites,)."""

from collections.abc import Iterator

import numpy as np

from urform.reconstruct.arrays import normalised, others_mean
from urform.reconstruct.criteria.loss_features import loss_features
from urform.reconstruct.criteria.survey import Survey
from urform.reconstruct.network import Feature
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before

_LONGEST_AFFIX, _LONE_RUN = 4, 1.3


def column_features(survey: Survey) -> Iterator[Feature]:
    yield from _majority(survey)
    yield from _surroundings(survey)
    yield from _runs(survey)
    yield from _morphology(survey)
    yield from loss_features(survey)
    yield from _phonotactics(survey, survey.presence >= 0.5, "")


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
    yield "naturality", "easily lost", survey.among_sounds(-survey.costs[sites.cell_sounds, NOTHING])
    yield "", "vowel", survey.among_sounds(sites.having("vowel")[sites.cell_sounds])
    yield "", "glide", survey.among_sounds((sites.having("glide") | sites.having("glottal"))[sites.cell_sounds])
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
        yield "morphology", f"support {name}", survey.among_sounds(support)
        yield "morphology", f"gaps at the edge {name}", survey.among_gaps(neighbours < 0)
        yield "", f"twin {name}", survey.among_sounds(at(sites.cell_sounds, neighbours) == sites.cell_sounds)
    # A lost sound often leaves length or nasality on a neighbour.
    traces = sites.having("long") | sites.having("nasalized") | sites.having("diphthong")
    traced = traces[at(sites.cell_sounds, sites.before)] | traces[at(sites.cell_sounds, sites.after)]
    yield (
        "regular loss",
        "traces",
        (survey.among_gaps(traced) - survey.among_sounds(traced)) * (survey.presence < 0.999),
    )
    yield (
        "",
        "between twins",
        survey.among_sounds(at(sites.cell_sounds, sites.before) == at(sites.cell_sounds, sites.after)),
    )


def _runs(survey: Survey) -> Iterator[Feature]:
    """How much a word with a gap lacks there: one sound is a sound change, and a long run an affix."""
    sites, presence = survey.sites, survey.presence * ~survey.tonal
    own, edges = presence[sites.cell_sites], sites.rows.offsets
    lacking = np.cumsum(own * ~survey.filled)
    starts = np.where(sites.before < 0, edges[sites.cell_words] - 1, sites.before)
    stops = np.where(sites.after < 0, edges[sites.cell_words + 1], sites.after) - 1
    run = lacking[stops] - at(lacking, starts, 0)
    runs = survey.among_gaps(np.log(np.maximum(run / np.maximum(own, 0.01), 1)))
    yield "morphology", "run of gaps", runs
    lone = survey.among_gaps(run < _LONE_RUN * own)
    yield "regular loss", "lone gaps", lone
    # A sound that one language regularly has where the others have just nothing.
    lone_share, ones = (lone * (1 - survey.presence))[sites.cell_sites], np.ones(len(run))
    yield (
        "regular loss",
        "reflex against gaps",
        lone * survey.among_sounds(others_mean(sites.cell_reflexes, lone_share, ones, 0.05)),
    )
    doubtful = presence * (1 - presence) + 1e-9
    yield "", "runs in the list", np.full(len(sites), np.average(runs, weights=doubtful))


def _morphology(survey: Survey) -> Iterator[Feature]:
    sites, support = survey.sites, survey.presence[survey.sites.cell_sites]
    by_word = zip(sites.rows.offsets.tolist(), (b for aligned in sites.sets for b in aligned.boundaries), strict=False)
    begins = np.zeros(len(support), bool)
    begins[[start + column for start, columns in by_word for column in columns]] = True
    begins[sites.rows.offsets[:-1]] = True
    morphemes = np.cumsum(begins) - 1
    strength = np.bincount(morphemes, support * sites.segmental)[morphemes]
    strongest = np.maximum.reduceat(strength, sites.rows.offsets[:-1])[sites.cell_words]
    yield "morphology", "outside the root", survey.among_sounds(strength < strongest)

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
        yield "morphology", f"common {name}", survey.among_sounds(recurs / words)
        yield (
            "morphology",
            f"recurrent {name}",
            survey.among_sounds(np.log((recurs + 0.5) / (chance * words * (reached < 0) + 0.5))),
        )

    repeated = np.zeros(len(support), bool)
    for first, second in ((at(sounds, sites.before), sounds), (sounds, at(sounds, sites.after))):
        keys = ((sites.cell_words * len(sites.symbols) + first) * len(sites.symbols) + second) * survey.filled
        index = np.unique(keys, return_inverse=True)[1]
        repeated |= np.bincount(index, support)[index] - support > support
    yield "reduplication", "repeats", survey.among_sounds(repeated)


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
    yield "regular loss", "second gaps lose it", survey.among_gaps(others_mean(keys, ~survey.filled, lost, 0.1))
    yield (
        "regular loss",
        "second reflex",
        survey.among_sounds(others_mean(sites.cell_reflexes, lost, 1.0 * survey.filled, 0.7)),
    )
    yield from _phonotactics(survey, inherited >= 0.5, "second ")
    for name, neighbours in (("before", sites.before), ("after", sites.after)):
        support = np.where(neighbours < 0, 1.2, inherited[sites.cell_sites[neighbours]])
        yield "morphology", f"second support {name}", survey.among_sounds(support)
    yield "", "pooled", others_mean(survey.patterns.best, inherited, np.ones(len(sites)), inherited)
