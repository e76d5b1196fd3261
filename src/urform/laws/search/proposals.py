"""Which changes are worth trying, judged by what still parts the derived words from the attested ones."""

from collections.abc import Iterator

import numpy as np

from urform.laws.search import layout as at
from urform.laws.search.cascade import Cascade
from urform.laws.search.classes import shifts_between
from urform.laws.search.costs import Edit, RuleCosts
from urform.laws.search.language import Language
from urform.laws.search.rewrite_kernels import helpful_edits

#: For each width, prefix, source and product, the most that the change could gain.
Bounds = dict[tuple[int, ...], float]

# A source joins others only for one of its main changes, lest a broad rule swallow it for a slight gain.
_LEAST_SHARE_OF_BEST = 0.3
_LEAST_SHARE_IN_CHAIN = 0.25
_KEY_WEIGHTS = 1 << np.array([48, 32, 16, 0])


def bounds_of(cascade: Cascade, least: float) -> Bounds:
    """What each change could gain at the start of the list or at its end, if it applied only where it helps."""
    bounds: Bounds = {}
    for position in sorted({0, len(cascade)}):
        words, later = cascade.words(position), cascade.arrays[position:]
        edits, gains = helpful_edits(words, later, cascade.language.targets, cascade.losses)
        _, first, inverse = np.unique((edits + 3) @ _KEY_WEIGHTS, return_index=True, return_inverse=True)
        totals = np.bincount(inverse, gains)
        for edit, total in zip(map(tuple, edits[first[totals > least]].tolist()), totals[totals > least], strict=True):
            if edit[0] == 2 and edit[1] == edit[3] == at.NOTHING:
                continue  # two losses are two laws
            bounds[edit] = max(float(total), bounds.get(edit, 0.0))
    return bounds


def families(language: Language, width: int, prefix: int, source: int, product: int) -> Iterator[tuple[object, ...]]:
    """What a change can have in common with others in one rule: a product, or a change of features."""
    kind = language.kinds.item(source) if width else at.OTHER
    yield width, prefix, kind, at.NOTHING if prefix == at.SECOND_SOUND else product
    if product >= 0 and prefix == at.NOTHING:
        yield from ((width, shift) for shift in shifts_between(language.tokens[source], language.tokens[product]))


def promising_edits(bounds: Bounds, costs: RuleCosts) -> dict[Edit, float]:
    """Single changes and families of them, each with the most that it could earn above its price."""
    best = {(edit[0], edit[2]): bounds[edit] for edit in sorted(bounds, key=bounds.__getitem__)}
    grouped: dict[object, list[tuple[int, ...]]] = {}
    for edit, bound in bounds.items():
        if bound > _LEAST_SHARE_OF_BEST * best[edit[0], edit[2]]:
            for family in families(costs.language, *edit):
                grouped.setdefault(family, []).append(edit)
    # One word can bear out a plain change of a rare sound, but no change that needs a second sound.
    singles = ([edit] for edit, bound in bounds.items() if edit[:2] == (1, at.NOTHING) or bound > 2 * costs.unit)
    found, counts = {}, [*costs.language.counts, len(costs.language.etyma)]  # the last for NOTHING
    for group in (*(group for group in grouped.values() if len(group) > 1), *singles):
        whole = Edit(group[0][0], group[0][1], tuple(sorted((edit[2], edit[3]) for edit in group)))
        bound = sum(map(bounds.__getitem__, group))
        # The rarer a change is among its possible sites, the more conditions it will need.
        share = bound / max(sum(counts[source] for source, _ in whole.pairs), 1)
        conditions = (whole.width != 1 or share < 0.15) + 1.5 * (share < 0.05) + 2 * (share < 0.01)
        most = bound - conditions * costs.least_condition
        if most > 0 and (most := most - costs.of_change(whole) - costs.of_source(whole) * len(group)) > 0:
            found[whole] = most
    return found


def chain_depths(bounds: Bounds, language: Language) -> dict[int, int]:
    """How many links of a chain shift follow each sound. The last link must be the first law."""
    plain = sorted((bound, edit) for edit, bound in bounds.items() if edit[:2] == (1, at.NOTHING))
    becomes = {edit[2]: edit[3] for bound, edit in plain if bound > _LEAST_SHARE_IN_CHAIN * language.counts[edit[2]]}
    depths = {}
    for source in becomes:
        chain = [source]
        while chain[-1] in becomes and becomes[chain[-1]] not in chain:
            chain.append(becomes[chain[-1]])
        depths[source] = len(chain) - 1
    return depths
