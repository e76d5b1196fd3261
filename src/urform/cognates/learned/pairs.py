"""The probability that two words are cognate: first from their sounds, then in the light of their concept."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from urform.cognates.learned import features as f
from urform.cognates.learned.chance import chance_odds, typicality
from urform.cognates.learned.family import family_model
from urform.cognates.learned.lexicon import Prepared
from urform.cognates.learned.partners import language_pairs
from urform.cognates.linking import ConceptGraphs
from urform.core.boosting import logistic
from urform.core.network import Network
from urform.core.parallel import parallel_map, spans

R = TypeVar("R")
_PAIRS_PER_JOB, _CACHED_ROWS = 20_000, 512


@dataclass(frozen=True, eq=False)
class ComparedPairs:
    pairs: np.ndarray  #: (n, 2), in the lexicon's order of words
    summaries: np.ndarray  #: (n, 1 + len(KEPT)): the first judgement's log-odds, then the kept features

    def column(self, feature: int) -> np.ndarray:
        return self.summaries[:, 1 + f.KEPT.index(feature)]


def map_comparisons(prepared: Prepared, function: Callable[[np.ndarray, np.ndarray], R]) -> list[R]:
    """Compare the languages, and give each batch of word pairs and its features to the function."""
    from urform.cognates.learned.comparison_kernels import compare_languages

    lexicon, family, languages = prepared.lexicon, family_model(prepared), language_pairs(prepared)
    synonyms = np.bincount(prepared.languages * (lexicon.concepts.max() + 1) + lexicon.concepts)
    size = max(1, _PAIRS_PER_JOB * (len(lexicon.word_starts) - 1) // int(synonyms @ synonyms))
    jobs = [languages[start:stop] for start, stop in spans(len(languages), size)]
    chance, typical = chance_odds(prepared, family), typicality(prepared.sounds, prepared.languages)

    def compare_batch(job: np.ndarray) -> R:
        pairs, features = compare_languages(lexicon, job, family, chance)
        _discount(features, chance[pairs[:, 0]] + chance[pairs[:, 1]], typical[pairs[:, 0]] + typical[pairs[:, 1]])
        return function(pairs, features)

    return parallel_map(compare_batch, jobs, "Comparing languages")


def _discount(features: np.ndarray, chance: np.ndarray, typical: np.ndarray) -> None:
    """Words of a commonplace shape resemble many others, so their likeness proves less."""
    odds, family_odds, share = features[:, [f.ODDS, f.FAMILY_ODDS, f.COGNATE_SHARE]].T
    features[:, f.ODDS_OVER_CHANCE], features[:, f.FAMILY_ODDS_OVER_CHANCE] = (
        odds - chance / 2,
        family_odds - chance / 2,
    )
    features[:, f.ODDS_OVER_TYPICAL] = odds - typical / 2
    features[:, f.FAMILY_ODDS_OVER_TYPICAL] = family_odds - typical / 2
    features[:, f.POSTERIOR_ODDS] = (odds + family_odds - typical) / 2 + np.log(share / (1 - share))


def damped(rows: np.ndarray) -> np.ndarray:
    """Odds and counts have long tails. This is arcsinh, which NumPy itself is slower at."""
    values = np.square(rows, dtype=np.float32)
    values += 1
    np.sqrt(values, out=values)
    values += np.abs(rows)
    return np.copysign(np.log(values, out=values), rows, out=values)


def log_odds(features: np.ndarray, model: Network) -> np.ndarray:
    blocks = [model.scores(damped(features[start:stop])) for start, stop in spans(len(features), _CACHED_ROWS)]
    return np.concatenate([np.empty(0, np.float32), *blocks])


def summarise(features: np.ndarray, model: Network) -> np.ndarray:
    return np.column_stack([log_odds(features, model), features[:, f.KEPT]])


def compare(prepared: Prepared, model: Network) -> ComparedPairs:
    batches = map_comparisons(prepared, lambda pairs, features: (pairs, summarise(features, model)))
    return ComparedPairs(*map(np.concatenate, zip(*batches, strict=True)))


def standing(compared: ComparedPairs, languages: np.ndarray, concepts: np.ndarray) -> np.ndarray:
    """(pairs, 3): how many cognates a pair's languages and concept have for this list, and how it stands out."""
    (first, second), scores = languages[compared.pairs.T], compared.summaries[:, 0]
    cognacy, partners = logistic(scores), first * (languages.max() + 1) + second
    usual = (cognacy @ (first != second) + 0.1) / (np.count_nonzero(first != second) + 1)
    found = np.empty((len(scores), 3), np.float32)  # filled in turn, since a huge list has millions of pairs
    found[:, 0] = mean_by(partners, cognacy) / usual
    found[:, 1] = mean_by(concepts[compared.pairs[:, 0]], cognacy) / usual
    found[:, 2] = scores - mean_by(partners, scores)
    return found


def context_features(
    part: ConceptGraphs, compared: ComparedPairs, languages: np.ndarray, standings: np.ndarray
) -> np.ndarray:
    from urform.cognates.learned.graph_kernels import graph_features

    kept, own = compared.summaries[part.pairs], 1 + len(f.OWN)
    arrays = part.word_starts, part.pair_starts, part.ends, logistic(kept[:, 0]), languages[part.words]
    from_graph, cores = graph_features(*arrays)
    first, second = cores[part.ends.T + np.repeat(part.word_starts[:-1], np.diff(part.pair_starts))]
    between = np.unique(np.minimum(first, second) * len(cores) + np.maximum(first, second), return_inverse=True)[1]
    sums = [np.bincount(between, column) for column in (kept[:, 0], *kept.T[own:-1])]
    pooled = (np.column_stack(sums) / np.bincount(between)[:, None]).astype(np.float32)[between]
    return np.hstack([kept[:, :own], from_graph, pooled, standings[part.pairs]])


def reconsider(graphs: ConceptGraphs, compared: ComparedPairs, prepared: Prepared, model: Network) -> np.ndarray:
    """Each pair's log-odds of cognacy, given all the words of its concept."""
    scores, languages = np.empty(len(compared.pairs), np.float32), prepared.languages
    given = compared, languages, standing(compared, languages, prepared.lexicon.concepts)
    parts = graphs.map(lambda part: log_odds(context_features(part, *given), model), "Weighing concepts")
    scores[graphs.pairs] = np.concatenate(parts)
    return scores


def mean_by(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each value, the mean of its group."""
    return (np.bincount(groups, values) / np.bincount(groups).clip(1))[groups]
