"""From each site's probabilities to whole forms that obey the linguist, and the proto-language's own phonotactics."""

from dataclasses import replace

import numpy as np

from urform.core.sequences import groups_of
from urform.laws.naturalness import change_costs
from urform.reconstruct.arrays import normalised
from urform.reconstruct.columns import Columns
from urform.reconstruct.constraints import derivation_odds
from urform.reconstruct.ranking import Ranking, best_first
from urform.reconstruct.sites import JOINT, NOTHING, at
from urform.sounds import GAP, sound

_USUAL, _FOR_PHONOTACTICS = 3.0, 1.0  # a sequence costs in as far as it is less likely than this, in logs
_NEAR = 20.0  # how much likelier a site is inherited, if it nearly shows a correspondence that was decided to be
_LAW_SOURCE = 0.02  # the probability that a sound starts with, if the linguist's laws derive a reflex from it
_CONTRACTED = 0.75
_FIXED_STRESS, _FIXED_WEIGHT = 0.9, 0.05


def obeying(columns: Columns, ranking: Ranking, asked: np.ndarray, decided: tuple[np.ndarray, np.ndarray]) -> Ranking:
    """The ranking of the `asked` sites under the linguist's laws, inventory, correspondences and names."""
    labels, candidates, probabilities = list(ranking.labels), ranking.candidates, ranking.probabilities
    decisions, number = columns.decisions, {label: index for index, label in enumerate(ranking.labels)}
    criteria = dict(ranking.criteria)
    if columns.laws and asked.all():
        candidates, probabilities = _with_law_sources(columns, candidates, probabilities)
        odds = derivation_odds(columns, columns.laws, labels, candidates, probabilities)
        probabilities = _reweighed(probabilities, np.exp(odds.clip(-50, 50)))
        order, candidates, probabilities = best_first(candidates, probabilities)
        criteria["your laws"] = np.subtract(*np.take_along_axis(odds, order[:, :2], 1).T)
    if decisions.inventory:
        listed = np.array([number[decisions.own_symbol(text).replace(" ", JOINT)] for text in decisions.inventory])
        firsts = [label.partition(" ")[0] or GAP for label in labels]
        costs = change_costs(firsts)
        nearest = listed[(costs + costs.T)[listed].argmin(0)]
        is_free = np.array([not label or sound(label).kind == "tone" for label in labels])
        is_listed = np.append(is_free | np.isin(np.arange(len(labels)), listed), True)[candidates]
        probabilities = _reweighed(probabilities, np.where(is_listed, 1, 0.05))
        candidates = np.where(is_listed, candidates, nearest[candidates])
    sounds, exact = (each[asked] for each in decided)
    if (sounds >= 0).any():
        absent = (probabilities * (candidates == NOTHING)).sum(1)
        absent = np.where(sounds == NOTHING, 1, np.where(exact, 0, absent / (absent + _NEAR * (1 - absent))))
        given, candidates, probabilities = sounds >= 0, candidates.copy(), probabilities.copy()
        candidates[given], probabilities[given] = -1, 0
        candidates[given, 0], candidates[given, 1] = sounds[given], NOTHING
        probabilities[given, 0], probabilities[given, 1] = 1 - absent[given], absent[given]
        ranking = replace(
            ranking, doubts={name: values * np.where(given, 0.1, 1) for name, values in ranking.doubts.items()}
        )
        criteria = {name: values * ~given for name, values in criteria.items()} | {"your decision": 9.0 * given}
    written = [decisions.names.get(label.replace(JOINT, " "), label) for label in labels]
    candidates = np.append([written.index(label) for label in written], -1)[candidates]
    _, candidates, probabilities = best_first(*_merged(candidates, probabilities))
    return replace(ranking, labels=written, candidates=candidates, probabilities=probabilities, criteria=criteria)


def _reweighed(probabilities: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """What is left over for other sounds keeps its odds."""
    weighed = probabilities * odds
    return weighed / (weighed.sum(1, keepdims=True) + (1 - probabilities.sum(1, keepdims=True)).clip(1e-6))


def _merged(candidates: np.ndarray, probabilities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A label that stands in several slots of a site keeps the first."""
    same = candidates[:, :, None] == candidates[:, None, :]
    is_first = same.argmax(2) == np.arange(candidates.shape[1])
    return np.where(is_first, candidates, -1), (same @ probabilities[:, :, None])[..., 0] * is_first


def _with_law_sources(
    columns: Columns, candidates: np.ndarray, probabilities: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A law may derive a site from a sound that nothing else suggests."""
    assert columns.laws
    sites, further = columns.sites, [candidates]
    for source, products in columns.laws.sources().items():
        shown = sites.total(np.isin(sites.symbols, list(products))[sites.cell_sounds] * 1.0) > 0
        further.append(np.where(shown, sites.symbols.index(source), -1)[:, None])
    joined = np.hstack(further)
    chances = np.hstack([probabilities, _LAW_SOURCE * (joined[:, candidates.shape[1] :] >= 0)])
    _, joined, chances = best_first(*_merged(joined, chances / chances.sum(1, keepdims=True).clip(1)))
    return joined[:, : candidates.shape[1] + 3], chances[:, : candidates.shape[1] + 3]


def uncontracted(columns: Columns, ranking: Ranking, decided: np.ndarray) -> Ranking:
    """Restore `aʔa` beside `aː`, if that daughter's consonant is inherited elsewhere. Alone it looks like an affix."""
    sites, chosen, vowels = columns.sites, ranking.candidates[:, 0], columns.sites.having("vowel")
    sounds, places, reflexes = sites.cell_sounds, sites.cell_sites, sites.cell_reflexes
    is_kept, is_rare = (chosen > NOTHING)[places], (columns.presence < 0.5)[places]
    usually = np.bincount(reflexes, is_kept & is_rare) > 0.5 * np.bincount(reflexes, is_rare)
    before, after = at(sounds, sites.before), at(sounds, sites.after)
    is_free = ~sites.ignored[places] & (decided != NOTHING)[places]
    between = vowels[before] & vowels[after] & (sites.letters[before] == sites.letters[after])
    between &= (is_kept[sites.before] != is_kept[sites.after]) & is_free[sites.before] & is_free[sites.after]
    found = between & sites.segmental & ~vowels[sounds] & is_rare & is_free & (usually[reflexes] | is_kept)
    candidates, probabilities = ranking.candidates.copy(), ranking.probabilities.copy()
    for cell in np.flatnonzero(found)[np.unique(sites.site_sets[places[found]], return_index=True)[1]].tolist():
        alike = [cell] if is_kept[cell] else np.flatnonzero((reflexes == reflexes[cell]) & is_kept & is_rare)
        labels = np.bincount(chosen[places[alike]]).argmax(), before[cell], after[cell]
        for site, label in zip(places[[cell, sites.before[cell], sites.after[cell]]], labels, strict=True):
            if label != chosen[site]:
                candidates[site], probabilities[site] = -1, 0
                candidates[site, :2], probabilities[site, :2] = (label, chosen[site]), (_CONTRACTED, 1 - _CONTRACTED)
    return replace(ranking, candidates=candidates, probabilities=probabilities)


def well_formed(columns: Columns, ranking: Ranking, asked: np.ndarray) -> Ranking:
    """Keep or drop doubtful sites so that a morpheme stays whole, and no form has a shape that the others lack."""
    candidates, probabilities = ranking.candidates, ranking.probabilities
    absent = (probabilities * (candidates == NOTHING)).sum(1).clip(1e-6, 1 - 1e-6)
    has_both = (candidates == NOTHING).any(1) & (candidates > NOTHING).any(1)
    sounding, silent = (candidates > NOTHING).argmax(1), (candidates == NOTHING).argmax(1)
    best = np.take_along_axis(candidates, sounding[:, None], 1)[:, 0]
    share = np.take_along_axis(probabilities, sounding[:, None], 1)[:, 0]
    odds = np.where(has_both, np.log((1 - absent + share) / 2 / absent), np.where(candidates[:, 0] == NOTHING, -50, 50))
    morphemes = _typed_morphemes(columns)[asked]
    odds = np.where(
        has_both, (np.bincount(morphemes, odds.clip(-6, 6)) / np.bincount(morphemes).clip(1))[morphemes], odds
    )
    kinds = [
        sound(label.replace(JOINT, " ").split()[0]).kind if label.strip(JOINT + " ") else "" for label in ranking.labels
    ]
    shapes = np.array([{"vowel": 2, "tone": 0, "": 0}.get(kind, 1) for kind in kinds])[best]
    kept = _likeliest_path(odds, shapes, ranking.starts)
    slots = np.where(has_both, np.where(kept, sounding, silent), 0)
    order = np.argsort(np.arange(candidates.shape[1]) != slots[:, None], 1, kind="stable")
    candidates, probabilities = (np.take_along_axis(each, order, 1) for each in (candidates, probabilities))
    return replace(ranking, candidates=candidates, probabilities=probabilities)


def _typed_morphemes(columns: Columns) -> np.ndarray:
    """A number for each site, which it shares with the others of an affix that the linguist marked off."""
    sites, groups = columns.sites, np.arange(len(columns.sites))
    for start, aligned in zip(sites.starts.tolist(), sites.sets, strict=False):
        if cuts := sorted(set().union(*aligned.boundaries)):
            pieces = np.searchsorted(cuts, np.arange(aligned.width), "right")
            root = np.bincount(pieces, columns.presence[start : start + aligned.width]).argmax()
            for own in groups_of(pieces):
                if pieces[own[0]] != root and np.ptp(columns.presence[start + own]) < 0.25:
                    groups[start + own] = start + own[0]
    return groups


def _likeliest_path(odds: np.ndarray, shapes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Viterbi's algorithm for all forms at once. A state is the last two shapes: edge, consonant or vowel."""
    widths, plain = np.diff(starts), odds > 0
    counts, state = np.full((9, 3), 0.1), np.zeros(len(widths), int)
    for step in range(widths.max()):
        words = np.flatnonzero(widths > step)
        words = words[plain[starts[words] + step] & (shapes[starts[words] + step] > 0)]
        np.add.at(counts, (state[words], shapes[starts[words] + step]), 1)
        state[words] = state[words] % 3 * 3 + shapes[starts[words] + step]
    counts[:, 0] += np.bincount(state, minlength=9)
    costs = _FOR_PHONOTACTICS * (-np.log(normalised(counts)) - _USUAL).clip(0)
    best, steps = np.where(np.arange(9) == 0, 0.0, np.inf) * np.ones((len(widths), 1)), []
    for step in range(widths.max()):
        words = np.flatnonzero(widths > step)
        site = starts[words] + step
        moves = best[words] + costs.T[shapes[site]] - odds[site, None]
        moves = moves.reshape(-1, 3, 3)  # the shape before last, and the last
        reached, sources = np.full((len(words), 9), np.inf), np.zeros((len(words), 9), int)
        targets = np.arange(3) * 3 + shapes[site, None]
        np.put_along_axis(reached, targets, moves.min(1), 1)
        np.put_along_axis(sources, targets, moves.argmin(1) * 3 + np.arange(3), 1)
        keeps = (reached < best[words]) & (shapes[site, None] > 0)
        best[words] = np.where(keeps, reached, best[words])
        steps.append((words, keeps, sources))
    kept, state = plain & (shapes == 0), (best + costs[:, 0]).argmin(1)
    for step, (words, keeps, sources) in reversed(list(enumerate(steps))):
        rows, own = np.arange(len(words)), state[words]
        kept[starts[words] + step] |= keeps[rows, own]
        state[words] = np.where(keeps[rows, own], sources[rows, own], own)
    return kept


def stress_scores(columns: Columns) -> np.ndarray:
    """For each site, the evidence that it bore the stress. A language whose stress is fixed tells little."""
    sites, stresses = columns.sites, columns.stresses
    vowels = np.cumsum(sites.having("vowel")[sites.cell_sounds])
    first, last = (np.append(0, vowels)[sites.rows.offsets[sites.cell_words + end]] for end in (0, 1))
    weights = np.ones(sites.language_count)
    for cells in groups_of(sites.cell_languages[marked := np.flatnonzero(stresses & (last - first > 1))]):
        places = (np.bincount(np.abs(vowels - edge)[marked[cells]]).max() for edge in (first, last))
        weights[sites.cell_languages[marked[cells[0]]]] = (
            _FIXED_WEIGHT if max(places) >= _FIXED_STRESS * len(cells) else 1
        )
    return sites.total(stresses * weights[sites.cell_languages] * (1 + columns.votes))
