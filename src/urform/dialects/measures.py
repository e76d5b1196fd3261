"""Distances between the sites of an atlas, by every method."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from urform.core.atlas import Atlas, Kind
from urform.core.distances import Distances
from urform.core.errors import InputError
from urform.core.progress import counted, listed, note
from urform.core.sequences import Sequences
from urform.dialects import hmm, indices
from urform.dialects.adjustment import adjusted
from urform.dialects.costs import edit_distances, graded_costs, plain_distances, unit_costs
from urform.dialects.pmi import pmi_costs
from urform.dialects.segments import Segmented, segmented
from urform.dialects.sums import FormDistances, Variants, sum_items
from urform.formats.atlases import AtlasLike, as_atlas
from urform.formats.conversions import one_of
from urform.formats.matrices import DistancesLike, as_distances

Method = Literal["pmi", "plain", "levenshtein", "graded", "hmm", "riv", "wiv", "euclidean", "manhattan", "correlation"]

_DEFAULTS: dict[Kind, Method] = {"transcribed": "pmi", "categorical": "riv", "numeric": "euclidean"}
_EDITING, _NUMERIC = ("pmi", "plain", "levenshtein", "graded"), ("euclidean", "manhattan", "correlation")
_TITLES = {
    "pmi": "edit distance with sound costs learned from the atlas",
    "plain": "plain Levenshtein distance",
    "levenshtein": "Levenshtein distance with vowels kept from consonants",
    "graded": "edit distance with graded sound costs",
    "hmm": "pair HMM",
    "riv": "100 less the relative identity value",
    "wiv": "100 less the weighted identity value",
    "euclidean": "average Euclidean metric",
    "manhattan": "average Manhattan metric",
    "correlation": "1 less the correlation",
}


@dataclass(frozen=True, eq=False)
class SiteDistances(Distances):
    """NaN stands between sites with no item in common."""

    measure: str = "distances as given"
    alpha: float = np.nan  #: Cronbach's alpha: how well the items agree

    @classmethod
    def of(cls, distances: Distances) -> "SiteDistances":
        return distances if isinstance(distances, cls) else cls(distances.names, distances.matrix, "SITE")


def site_distances(
    atlas: AtlasLike,
    *,
    method: Method | None = None,
    adjust: bool | None = None,
    normalise: bool = False,
    diacritics: bool = True,
    diphthongs: bool = False,
    variants: Variants = "nearest",
    sounds: DistancesLike | None = None,
    logarithmic: bool = False,
    score: hmm.Score | None = None,
    weight: float | None = None,
) -> SiteDistances:
    """The mean distance between each two sites over the items that both answered.

    Without a `method`, it is the one that `sounds`, `logarithmic` (both `graded`), `score` (`hmm`) or `weight` (`wiv`)
    calls for, or else the best for the kind of atlas. Only that last is adjusted, unless `adjust` says otherwise.
    """
    atlas = as_atlas(atlas)
    if method is not None:
        one_of("method", method, Method)
    one_of("variants", variants, Variants)
    sounds = None if sounds is None else as_distances(sounds, "sounds")
    owners: dict[str, tuple[bool, Method]] = {
        "Sound distances": (sounds is not None, "graded"),
        "--logarithmic": (logarithmic, "graded"),
        "--score": (score is not None, "hmm"),
        "--weight": (weight is not None, "wiv"),
    }
    called_for = {option: owner for option, (given, owner) in owners.items() if given}
    method = method or next(iter(called_for.values()), None)
    adjust = (method is None and atlas.kind != "numeric") if adjust is None else adjust
    method = method or _DEFAULTS[atlas.kind]
    _check(atlas, method, called_for, adjust=adjust, normalise=normalise, weight=weight)

    between: FormDistances
    if method in _NUMERIC:
        between = partial(indices.gaps_between, atlas, 2 if method == "euclidean" else 1)
    elif method in ("riv", "wiv"):
        between = partial(indices.differences, atlas)
    else:
        forms = segmented(atlas.items, diacritics=diacritics, diphthongs=diphthongs)
        between = partial(form_distances, forms, sound_comparer(forms, method, sounds, logarithmic, score), normalise)
    sums = sum_items(atlas, between, variants)
    if method == "correlation":
        matrix = indices.correlation_distances(atlas.values())
    elif method == "wiv":
        matrix = indices.weighted_distance_values(atlas, sums, weight or 1, variants)
    else:
        matrix = adjusted(sums) if adjust else sums.means() ** (0.5 if method == "euclidean" else 1)
    matrix = (matrix + matrix.T) / 2
    np.fill_diagonal(matrix, 0)
    title = _TITLES[method] + f" ({score})" * bool(score) + ", normalised" * normalise + ", adjusted" * adjust
    distances = SiteDistances(atlas.sites, matrix, "SITE", title, sums.alpha)
    if lacking := np.argwhere(np.triu(np.isnan(matrix))).tolist():
        pairs = listed(f"{atlas.sites[a]} and {atlas.sites[b]}" for a, b in lacking)
        reason = "too few varying items" if method == "correlation" else "no item"
        note(f"No distance for {counted(len(lacking), 'pair')} of sites with {reason} in common: {pairs}.")
    return distances


def learn_sounds(atlas: AtlasLike, *, diacritics: bool = False) -> hmm.SoundModel:
    """Train the pair HMM, for the scores and distances that it learns between sounds."""
    atlas = as_atlas(atlas)
    atlas.require("transcribed", "The pair HMM")
    return hmm.train(segmented(atlas.items, diacritics=diacritics))


def simple_distances(atlas: Atlas) -> FormDistances:
    """The plainest distance between an item's forms that suits the atlas."""
    if atlas.kind == "transcribed":
        return partial(form_distances, segmented(atlas.items), plain_distances, False)
    return partial(indices.gaps_between, atlas, 1) if atlas.kind == "numeric" else partial(indices.differences, atlas)


def sound_comparer(
    forms: Segmented,
    method: Method,
    sounds: Distances | None = None,
    logarithmic: bool = False,
    score: hmm.Score | None = None,
) -> Callable[[Sequences], np.ndarray]:
    """The function from some forms to their distances, after learning what the method learns."""
    if method == "plain":
        return plain_distances
    if method == "hmm":
        return partial(hmm.train(forms).form_distances, score=score or "viterbi-odds")
    if method == "graded":
        costs = graded_costs(forms.symbols, sounds, logarithmic=logarithmic)
    else:
        costs = pmi_costs(forms) if method == "pmi" else unit_costs(forms.symbols)
    return partial(edit_distances, weights=costs.for_kernels())


def form_distances(
    atlas: Segmented, compare: Callable[[Sequences], np.ndarray], normalise: bool, index: int
) -> np.ndarray:
    forms = atlas.of_item(index)
    return compare(forms) / np.maximum.outer(forms.lengths, forms.lengths).clip(1) if normalise else compare(forms)


def _check(
    atlas: Atlas, method: Method, called_for: dict[str, Method], *, adjust: bool, normalise: bool, weight: float | None
) -> None:
    if method not in ("riv", "wiv"):
        atlas.require("numeric" if method in _NUMERIC else "transcribed", f"The method {method}")
    misplaced = [option for option, owner in called_for.items() if owner != method]
    misplaced += ["--normalise"] * (normalise and method not in _EDITING)
    misplaced += ["--adjust"] * (adjust and method in ("wiv", "euclidean", "correlation"))
    if misplaced:
        raise InputError(f"{misplaced[0]} cannot be used with the method {method}.", "Leave out one of them.")
    if weight is not None and not weight >= 1:
        raise InputError(f"The weight {weight} is less than 1.", "Give 1, for the most weighting, or more.")
