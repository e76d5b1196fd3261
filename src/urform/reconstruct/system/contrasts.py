"""The etyma that prove two phonemes distinct."""

from collections.abc import Mapping
from itertools import permutations

import numpy as np
from rapidfuzz.distance import Levenshtein

from urform.reconstruct.ranking import Verdicts
from urform.reconstruct.sites import JOINT, at, nearest_after, nearest_before
from urform.reconstruct.system.results import Contrast, Reflex
from urform.sounds import GAP

_MOST_EXAMPLES, _MOST_CONTRASTS = 3, 4  # for each context; for each phoneme


def find_contrasts(
    verdicts: Verdicts, reflexes: Mapping[int, Mapping[str, tuple[Reflex, ...]]]
) -> dict[int, tuple[Contrast, ...]]:
    """For each phoneme, those that share a reflex with it, which are the ones that it could be mistaken for."""
    columns, chosen = verdicts.columns, verdicts.candidates[:, 0]
    sites, present = columns.sites, (chosen > 0) & ~columns.tonal
    left, right = (
        at(chosen, nearest(present, sites.site_sets)).tolist() for nearest in (nearest_before, nearest_after)
    )
    names, labels, sets = (
        ["#", *(own.replace(JOINT, "") for own in verdicts.labels[1:])],
        chosen.tolist(),
        sites.site_sets.tolist(),
    )
    forms = [own[own > 0].tolist() for own in np.split(chosen, sites.starts[1:-1])]
    places: dict[int, dict[tuple[str, str], list[int]]] = {label: {} for label in reflexes}
    for site in np.lexsort((-columns.witnesses.round(3), columns.deviation.round(3))).tolist():
        before, after = names[left[site]], names[right[site]]
        for context in ((before, after), (before, ""), ("", after)) if labels[site] else ():
            if len(examples := places[labels[site]].setdefault(context, [])) < _MOST_EXAMPLES:
                examples.append(sets[site])

    sharing: dict[tuple[str, str], list[int]] = {}
    for label, by_language in reflexes.items():
        for language, own in by_language.items():
            for reflex in own:
                if reflex.words > 1 and reflex.sound != GAP:
                    sharing.setdefault((language, reflex.sound), []).append(label)
    merged: dict[int, dict[int, dict[str, None]]] = {}
    for (language, _), group in sharing.items():
        for label, other in permutations(group, 2):
            merged.setdefault(label, {}).setdefault(other, {})[language] = None

    def contrast(label: int, other: int) -> Contrast | None:
        pairs = [
            (not all(context), Levenshtein.distance(forms[a], forms[b]), a, b, context)
            for context in places[label].keys() & places[other].keys()
            for a in places[label][context]
            for b in places[other][context]
            if a != b
        ]
        if not pairs:
            return None
        *_, a, b, context = min(pairs)
        cogids = sites.sets[a].cogid, sites.sets[b].cogid
        return Contrast(names[other], cogids, " _ ".join(context).strip(), tuple(merged[label][other]))

    ranked = {label: sorted(own, key=lambda other: -len(own[other]))[:_MOST_CONTRASTS] for label, own in merged.items()}
    return {label: tuple(filter(None, (contrast(label, other) for other in own))) for label, own in ranked.items()}
