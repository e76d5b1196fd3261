"""The measures between spellings, by the names that users give them."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from rapidfuzz import distance

from urform.core.errors import InputError
from urform.formats.conversions import Source, loaded, one_of
from urform.formats.written_words import PairsLike, as_pairs
from urform.laws import Laws, apply_laws
from urform.laws.notation import LawsLike, as_laws
from urform.texts.spelling.costs import EditCosts, learn_costs, read_costs
from urform.texts.spelling.fixed_measures import Bigrams, Plain, soundex
from urform.texts.spelling.measures import Measure, Weighted

MeasureName = Literal["stochastic", "levenshtein", "jaro-winkler", "bigram", "soundex", "rules"]


def spelling_measure(
    name: MeasureName | None = None,
    *,
    pairs: PairsLike | None = None,
    costs: EditCosts | Source | None = None,
    rules: LawsLike | None = None,
) -> Measure:
    """A measure by its name or, without one, the best that the other arguments allow.

    Args:
        pairs: Historical and modern spellings, from which `stochastic` learns its costs.
        costs: Costs for `stochastic` that are already learned or edited.
        rules: For `rules`: laws that rewrite both words before their Levenshtein distance is taken.
    """
    costs = None if costs is None else loaded(costs, EditCosts, read_costs, "costs")
    if name is not None:
        one_of("name", name, MeasureName)
    pairs = None if pairs is None else as_pairs(pairs)
    rules = None if rules is None else as_laws(rules, "rules")
    learned = costs is not None or pairs is not None
    match name or ("rules" if rules is not None else "stochastic" if learned else "levenshtein"):
        case "stochastic" if learned:
            return Weighted(costs or learn_costs(pairs or ()))
        case "stochastic":
            raise InputError("The stochastic distance is learned from examples.", "Give --pairs or --costs.")
        case "rules" if rules is not None:
            return Plain(keys=partial(_rewritten, rules))
        case "rules":
            raise InputError("The rule-based distance needs rules.", "Give --rules.")
        case "levenshtein":
            return Plain()
        case "jaro-winkler":
            return Plain(distance.JaroWinkler.distance)
        case "bigram":
            return Bigrams()
    return Plain(keys=_soundex_keys)


def _soundex_keys(words: Sequence[str]) -> list[str]:
    return list(map(soundex, words))


def _rewritten(rules: Laws, words: Sequence[str]) -> list[str]:
    return list(map("".join, apply_laws(rules, words)))
