"""The evidence on whether a column is inherited at all. Every feature is an array (sites,)."""

from collections.abc import Iterator

import numpy as np

from urform.reconstruct.arrays import normalised, others_mean
from urform.reconstruct.columns import Columns
from urform.reconstruct.criteria.loss_features import loss_features
from urform.reconstruct.features import Feature
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before

_LONGEST_AFFIX, _LONE_RUN = 4, 1.3


def column_features(columns: Columns) -> Iterator[Feature]:
    yield from _majority(columns)
    yield from _surroundings(columns)
    yield from _runs(columns)
    yield from _morphology(columns)
    yield from loss_features(columns)
    yield from _phonotactics(columns, columns.presence >= 0.5, "")


def _majority(columns: Columns) -> Iterator[Feature]:
    sites, options = columns.sites, columns.candidates
    languages = sites.total(1 / sites.synonyms[sites.cell_words])
    yield "majority", "branches", columns.presence
    yield "majority", "first branches", sites.total(columns.branch_votes * columns.filled)
    yield "majority", "languages", columns.witnesses / languages
    yield "majority", "witnesses", np.log(columns.witnesses)
    yield "", "size", np.log(languages)
    inside = columns.filled | ((sites.before >= 0) & (sites.after >= 0))
    yield "majority", "among those that span it", columns.presence / sites.total(columns.votes * inside)
    with_nothing = np.hstack([np.full((len(sites), 1), NOTHING), options[:, :4]])
    likelihoods = columns.lineages.likelihoods(sites, with_nothing, columns.costs)
    yield (
        "naturality",
        "tree",
        np.arcsinh(np.log((likelihoods[:, 1:].sum(1) + 1e-30) / (likelihoods[:, 0] + 1e-30)) / 2),
    )
    yield "naturality", "easily lost", columns.among_sounds(-columns.costs[sites.cell_sounds, NOTHING])
    yield "", "vowel", columns.among_sounds(sites.having("vowel")[sites.cell_sounds])
    yield "", "glide", columns.among_sounds((sites.having("glide") | sites.having("glottal"))[sites.cell_sounds])
    yield "", "agreement", columns.agreement


def _surroundings(columns: Columns) -> Iterator[Feature]:
    sites, presence = columns.sites, columns.presence * ~columns.tonal
    running = np.cumsum(presence)
    earlier = running - presence - (running - presence)[sites.starts[:-1]][sites.site_sets]
    later = running[sites.starts[1:] - 1][sites.site_sets] - running
    yield "morphology", "sounds before", np.log1p(earlier.clip(0))
    yield "morphology", "sounds after", np.log1p(later.clip(0))
    yield "morphology", "length", np.log1p((earlier + later).clip(0))
    for name, neighbours in (("before", sites.before), ("after", sites.after)):
        support = np.where(neighbours < 0, 1.2, presence[sites.cell_sites[neighbours]])
        yield "morphology", f"support {name}", columns.among_sounds(support)
        yield "morphology", f"gaps at the edge {name}", columns.among_gaps(neighbours < 0)
        yield "", f"twin {name}", columns.among_sounds(at(sites.cell_sounds, neighbours) == sites.cell_sounds)
    # A lost sound often leaves length or nasality on a neighbour.
    traces = sites.having("long") | sites.having("nasalized") | sites.having("diphthong")
    traced = traces[at(sites.cell_sounds, sites.before)] | traces[at(sites.cell_sounds, sites.after)]
    yield (
        "regular loss",
        "traces",
        (columns.among_gaps(traced) - columns.among_sounds(traced)) * (columns.presence < 0.999),
    )
    yield (
        "",
        "between twins",
        columns.among_sounds(at(sites.cell_sounds, sites.before) == at(sites.cell_sounds, sites.after)),
    )


def _runs(columns: Columns) -> Iterator[Feature]:
    """How much a word with a gap lacks there: one sound is a sound change, and a long run an affix."""
    sites, presence = columns.sites, columns.presence * ~columns.tonal
    own, edges = presence[sites.cell_sites], sites.rows.offsets
    lacking = np.cumsum(own * ~columns.filled)
    starts = np.where(sites.before < 0, edges[sites.cell_words] - 1, sites.before)
    stops = np.where(sites.after < 0, edges[sites.cell_words + 1], sites.after) - 1
    run = lacking[stops] - at(lacking, starts, 0)
    runs = columns.among_gaps(np.log(np.maximum(run / np.maximum(own, 0.01), 1)))
    yield "morphology", "run of gaps", runs
    lone = columns.among_gaps(run < _LONE_RUN * own)
    yield "regular loss", "lone gaps", lone
    # A sound that one language regularly has where the others have just nothing.
    lone_share, ones = (lone * (1 - columns.presence))[sites.cell_sites], np.ones(len(run))
    yield (
        "regular loss",
        "reflex against gaps",
        lone * columns.among_sounds(others_mean(sites.cell_reflexes, lone_share, ones, 0.05)),
    )
    doubtful = presence * (1 - presence) + 1e-9
    yield "", "runs in the list", np.full(len(sites), np.average(runs, weights=doubtful))


def _morphology(columns: Columns) -> Iterator[Feature]:
    sites, support = columns.sites, columns.presence[columns.sites.cell_sites]
    by_word = zip(sites.rows.offsets.tolist(), (b for aligned in sites.sets for b in aligned.boundaries), strict=False)
    begins = np.zeros(len(support), bool)
    begins[[start + column for start, columns in by_word for column in columns]] = True
    begins[sites.rows.offsets[:-1]] = True
    morphemes = np.cumsum(begins) - 1
    strength = np.bincount(morphemes, support * sites.segmental)[morphemes]
    strongest = np.maximum.reduceat(strength, sites.rows.offsets[:-1])[sites.cell_words]
    yield "morphology", "outside the root", columns.among_sounds(strength < strongest)

    words, sounds = np.bincount(sites.word_languages)[sites.cell_languages], sites.cell_sounds.astype(np.int64)
    rates = columns.rates[sites.cell_languages, sites.cell_sounds] + 1e-3
    for name, neighbours in (("prefix", sites.before), ("suffix", sites.after)):
        keys, reached, chance = sites.cell_reflexes.astype(np.int64), neighbours, rates
        for _ in range(_LONGEST_AFFIX - 1):
            keys = keys * len(sites.symbols) + at(sounds, reached)
            chance = chance * np.where(reached < 0, 1, rates[reached])
            reached = at(neighbours, reached, -1)
        index = np.unique(np.where(reached < 0, keys, -1), return_inverse=True)[1]
        recurs = (np.bincount(index)[index] - 1) * (reached < 0)
        yield "morphology", f"common {name}", columns.among_sounds(recurs / words)
        yield (
            "morphology",
            f"recurrent {name}",
            columns.among_sounds(np.log((recurs + 0.5) / (chance * words * (reached < 0) + 0.5))),
        )

    repeated = np.zeros(len(support), bool)
    for first, second in ((at(sounds, sites.before), sounds), (sounds, at(sounds, sites.after))):
        keys = ((sites.cell_words * len(sites.symbols) + first) * len(sites.symbols) + second) * columns.filled
        index = np.unique(keys, return_inverse=True)[1]
        repeated |= np.bincount(index, support)[index] - support > support
    yield "reduplication", "repeats", columns.among_sounds(repeated)


def _phonotactics(columns: Columns, kept: np.ndarray, label: str) -> Iterator[Feature]:
    """How much better the word fits the proto-language's own sequences of consonants and vowels with the sound."""
    sites, kept = columns.sites, kept & ~columns.tonal
    shapes = 1 + sites.having("vowel")[columns.commonest]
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


def second_column_features(columns: Columns, inherited: np.ndarray) -> Iterator[Feature]:
    sites = columns.sites
    running = np.cumsum(inherited * ~columns.tonal)
    length = np.diff(running[sites.starts[1:] - 1], prepend=0)
    yield "morphology", "longer than most", length[sites.site_sets] - inherited - length.mean()
    lost = inherited[sites.cell_sites] * ~columns.tonal[sites.cell_sites]
    keys = sites.cell_languages * len(sites.symbols) + columns.commonest[sites.cell_sites]
    yield "regular loss", "second gaps lose it", columns.among_gaps(others_mean(keys, ~columns.filled, lost, 0.1))
    yield (
        "regular loss",
        "second reflex",
        columns.among_sounds(others_mean(sites.cell_reflexes, lost, 1.0 * columns.filled, 0.7)),
    )
    yield from _phonotactics(columns, inherited >= 0.5, "second ")
    for name, neighbours in (("before", sites.before), ("after", sites.after)):
        support = np.where(neighbours < 0, 1.2, inherited[sites.cell_sites[neighbours]])
        yield "morphology", f"second support {name}", columns.among_sounds(support)
    yield "", "pooled", others_mean(columns.patterns.best, inherited, np.ones(len(sites)), inherited)
