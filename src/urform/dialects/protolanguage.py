"""How far each site has moved from a proto-language (Heeringa and Joseph 2007, section 4)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from urform.core.atlas import Atlas, Item, positions_of
from urform.core.errors import InputError
from urform.core.progress import counted, listed, note
from urform.core.sequences import Sequences
from urform.core.table import Table, Tabular
from urform.dialects.costs import graded_costs, unit_costs
from urform.dialects.parameters import correlation
from urform.dialects.segments import segmented
from urform.formats.atlases import AtlasLike, as_atlas
from urform.formats.conversions import Source, is_source
from urform.formats.etyma import read_etyma
from urform.formats.matrices import DistancesLike, as_distances
from urform.sounds import sound

PARTS = ("overall", "vowels", "consonants", "vowel substitutions", "consonant substitutions")
_MOST_WORDS = 8
#: Each item's proto-forms, in IPA.
Proto = Mapping[str, Sequence[str]]


@dataclass(frozen=True, eq=False)
class Divergence(Tabular):
    """Each site's mean cost per word, by `PARTS`; NaN for a site with none of the proto-language's items."""

    sites: tuple[str, ...]
    parts: dict[str, np.ndarray]
    items: np.ndarray  #: how many each site was compared on

    def correlations(self, other: "Divergence") -> dict[str, float]:
        """With the same sites' divergence from another proto-language."""
        return {part: correlation(self.parts[part], other.parts[part]) for part in PARTS}

    def table(self) -> Table:
        columns = [self.items.tolist(), *(values.tolist() for values in self.parts.values())]
        header = ["SITE", "ITEMS", *(part.upper().replace(" ", "_") for part in self.parts)]
        return Table(header, list(zip(self.sites, *columns, strict=True)))


def divergence(
    atlas: AtlasLike,
    proto: Proto | Source,
    *,
    method: Literal["graded", "levenshtein"] = "graded",
    sounds: DistancesLike | None = None,
    logarithmic: bool = True,
    diacritics: bool = True,
    diphthongs: bool = True,
) -> Divergence:
    """Each answer is aligned with its item's nearest proto-form, and a step counts for the kind of the proto-sound.

    Of a phrase, only the run of words that fits best is taken: an added article is no sound change.
    """
    proto = read_etyma(proto) if is_source(proto) else proto
    atlas = as_atlas(atlas)
    sounds = None if sounds is None else as_distances(sounds, "sounds")
    atlas.require("transcribed", "Divergence")
    if sounds is not None and method != "graded":
        raise InputError(f"Sound distances cannot be used with the method {method}.", "Leave out one of them.")
    items, ancestors = _matched(atlas, proto)
    # Items in which each form stands as a site, with its runs of words as the variants.
    runs = [Item.parse(item.name, item.forms, _word_runs) for item in items]
    words = segmented([*runs, *ancestors], diacritics=diacritics, diphthongs=diphthongs)
    symbols = words.symbols
    costs = graded_costs(symbols, sounds, logarithmic=logarithmic) if method == "graded" else unit_costs(symbols)
    weights, kinds = costs.for_kernels(), np.array([sound(symbol).kind for symbol in symbols])
    total, count = np.zeros((len(atlas.sites), len(PARTS))), np.zeros(len(atlas.sites), int)
    for index, (item, pieces) in enumerate(zip(items, runs, strict=True)):
        modern, old = (np.arange(*words.starts[at : at + 2]) for at in (index, len(items) + index))
        pairs = np.stack([np.tile(old, len(modern)), np.repeat(modern, len(old))], axis=1)
        parts = _split_costs(words.forms, pairs, costs.matrix, weights, kinds).reshape(len(modern), len(old), -1)
        by_run = parts[np.arange(len(modern)), parts[:, :, 0].argmin(axis=1)]
        best = [own[by_run[own, 0].argmin()] for own in np.split(pieces.variants, pieces.offsets[1:-1])]
        total += np.nan_to_num(item.by_site(by_run[best][pieces.answer_of]))
        count += item.answer_of >= 0
    if lacking := [site for site, compared in zip(atlas.sites, count, strict=True) if not compared]:
        note(f"No divergence for the sites with none of the proto-language's items: {listed(lacking)}.")
    means = total / np.where(count > 0, count, np.nan)[:, None]
    return Divergence(atlas.sites, dict(zip(PARTS, means.T, strict=True)), count)


def _word_runs(form: str) -> list[str]:
    words = form.replace("_", " ").split()
    if not 1 < len(words) <= _MOST_WORDS:
        return [form]
    return [" ".join(words[start:stop]) for start, stop in combinations(range(len(words) + 1), 2)]


def _split_costs(
    forms: Sequences, pairs: np.ndarray, costs: np.ndarray, weights: tuple[np.ndarray, ...], kinds: np.ndarray
) -> np.ndarray:
    """(pairs, parts), for pairs of a proto-form and a modern one."""
    from urform.align.edit_kernels import pair_paths

    _, columns, starts = pair_paths(forms.data, forms.offsets, pairs, *weights)
    old, new = columns.T
    kind, replaced = kinds[np.where(old < 0, new, old)], (old >= 0) & (new >= 0)
    vowel, consonant = kind == "vowel", kind == "consonant"
    owners = np.repeat(np.arange(len(pairs)), np.diff(starts))
    counted_in = (True, vowel, consonant, vowel & replaced, consonant & replaced)
    return np.stack([np.bincount(owners, costs[old, new] * part, len(pairs)) for part in counted_in], axis=1)


def _matched(atlas: Atlas, proto: Proto) -> tuple[list[Item], list[Item]]:
    """The atlas's items that have proto-forms, and those forms as items of one site."""
    names, given = [item.name for item in atlas.items], [name for name in proto if proto[name]]
    found = dict(zip(given, positions_of(given, names), strict=True))
    matched = {name: position for name, position in found.items() if position >= 0}
    if not matched:
        cause = f"None of the proto-language's items ({listed(given, 3)}) is in the atlas ({listed(names, 3)})."
        raise InputError(cause, "Spell the items' names alike in both files.")
    if unknown := [name for name in given if name not in matched]:
        note(f"The atlas lacks {counted(len(unknown), 'item')} of the proto-language: {listed(unknown)}.")
    ancestors = [Item.parse(name, [name], proto.__getitem__) for name in matched]
    return [atlas.items[position] for position in matched.values()], ancestors
