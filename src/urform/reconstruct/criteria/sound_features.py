"""The evidence on which sound a column goes back to. Every feature is an array (sites, slots) or (sites, 1)."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from urform.reconstruct.arrays import entry_rows, grouped_sums, normalised, others_mean, picked, spread
from urform.reconstruct.criteria.contrasts import Contrasts
from urform.reconstruct.criteria.survey import Survey
from urform.reconstruct.network import Feature
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before
from urform.sounds import sound

# Roughly the share of the world's languages that have the sound.
_WIDESPREAD = {
    0.9: "i a u m n k p t j", 0.75: "e o w s l ŋ b", 0.55: "h d g r", 0.4: "f ɲ tʃ ʔ ʃ ɛ ɔ", 0.25: "z v dʒ ts ɾ ə x",
    0.15: "ɨ ɣ c ɟ ʒ ɪ ʊ β dz q",
}  # fmt: skip
# Roughly its share of the sounds in a word list.
_TYPICAL = {
    0.16: "a", 0.09: "i", 0.065: "u", 0.05: "e o k t n", 0.04: "m r", 0.03: "p s l", 0.02: "w j h b d ŋ ə",
    0.012: "g ʔ ɛ ɔ ɨ ɾ", 0.007: "tʃ ts ʃ ɲ f v x z dʒ",
}  # fmt: skip
_RARE = 0.003


def _graded(symbols: tuple[str, ...], grades: dict[float, str], otherwise: float) -> np.ndarray:
    values = {letter: value for value, letters in grades.items() for letter in letters.split()}
    return np.array([values.get(sound(symbol).base, otherwise) for symbol in symbols])


def sound_features(survey: Survey) -> Iterator[Feature]:
    yield from _majority(survey)
    yield from _naturality(survey)
    yield from _conservatism(survey)
    yield from _mergers(survey)
    yield from _inventory(survey)
    yield from _conditioning(survey)
    yield "", "witnesses", np.log(survey.witnesses)[:, None]
    yield "", "vowel", survey.sites.having("vowel")[survey.commonest][:, None]
    yield "", "agreement", survey.agreement[:, None]


def _among_keepers(survey: Survey, cell_values: np.ndarray) -> np.ndarray:
    """The mean over the words that keep each candidate, or 0."""
    matches = survey.matches
    kept = survey.over_sites(matches, survey.votes)
    return survey.over_sites(matches, survey.votes * cell_values) / np.maximum(kept, 1e-9)


def _by_pattern(survey: Survey, values: np.ndarray) -> np.ndarray:
    """From values (patterns, symbols) to each site's candidates."""
    weights = survey.patterns.membership
    rows = entry_rows(weights)
    found = values[weights.indices[:, None], survey.candidates[rows]] * weights.data[:, None]
    return np.add.reduceat(found, weights.indptr[:-1])


def _majority(survey: Survey) -> Iterator[Feature]:
    sites, matches = survey.sites, survey.matches
    yield "majority", "branches", survey.over_sites(matches, survey.sound_votes)
    yield (
        "majority",
        "first branches",
        survey.over_sites(matches, survey.branch_votes * survey.filled)
        / sites.total(survey.branch_votes * survey.filled)[:, None],
    )
    languages = survey.over_sites(matches, 1 / sites.synonyms[sites.cell_words]) / survey.witnesses[:, None]
    yield "majority", "languages", languages
    letters = sites.letters
    alike = letters[survey.candidates][sites.cell_sites] == letters[sites.cell_sounds][:, None]
    yield "majority", "letters", survey.over_sites(alike, survey.sound_votes)
    yield "majority", "pattern", _by_pattern(survey, survey.pattern_sounds)


def _naturality(survey: Survey) -> Iterator[Feature]:
    sites, costs, options = survey.sites, survey.costs, survey.candidates
    cell = options[sites.cell_sites], sites.cell_sounds[:, None]
    forward = survey.over_sites(costs[cell], survey.sound_votes)
    yield "naturality", "ease", -np.log1p(-_behind_best(-forward, options))
    yield "naturality", "direction", survey.over_sites(costs.T[cell], survey.sound_votes) - forward
    yield "naturality", "loss", (1 - survey.presence[:, None]) * (4 - costs[options, NOTHING])
    likelihoods = survey.evidence.lineages.likelihoods(sites, options, costs)
    yield "naturality", "tree", np.log(normalised(likelihoods) + 1e-4)
    forward = _by_pattern(survey, survey.pattern_shares @ costs.T)
    yield "naturality", "pattern ease", -np.log1p(-_behind_best(-forward, options))
    yield "naturality", "pattern direction", _by_pattern(survey, survey.pattern_sounds @ (costs - costs.T))
    # Each distinct reflex is one change, however many languages share it.
    kinds = normalised(np.sqrt(survey.pattern_sounds) * (survey.pattern_sounds > 0.03))
    yield "naturality", "changes", _behind_best(-_by_pattern(survey, kinds @ costs.T), options).clip(-3)


def _behind_best(values: np.ndarray, options: np.ndarray) -> np.ndarray:
    return np.minimum(values - np.where(options >= 0, values, -np.inf).max(1, keepdims=True), 0)


def _conservatism(survey: Survey) -> Iterator[Feature]:
    """Whether the languages that have the candidate are, elsewhere, the ones that keep things."""
    sites, costs, options = survey.sites, survey.costs, survey.candidates
    shares = survey.candidate_shares[sites.cell_sites]
    cell = options[sites.cell_sites], sites.cell_sounds[:, None]
    counted = survey.filled * ~survey.tonal[sites.cell_sites] * survey.presence[sites.cell_sites]
    measures = {
        "central": ((shares * costs[cell]).sum(1) * -1, counted),
        "upstream": ((shares * (costs[cell] - costs.T[cell])).sum(1), counted),
        "keeps": (survey.filled, ~survey.tonal[sites.cell_sites] * survey.presence[sites.cell_sites] ** 2),
    }
    for name, (values, weights) in measures.items():
        yield from _standing(survey, name, values, weights)


def _standing(survey: Survey, name: str, values: np.ndarray, weights: np.ndarray) -> Iterator[Feature]:
    """From a measure of each cell to its language's record, for vowels and consonants apart."""
    sites = survey.sites
    surplus = values - (sites.total(values * weights) / (sites.total(weights) + 1e-9))[sites.cell_sites]
    keys = sites.cell_languages * 2 + sites.having("vowel")[survey.commonest][sites.cell_sites] * (name != "keeps")
    standing = others_mean(keys, surplus, weights, 0.0)
    standing /= np.sqrt(np.average(standing**2, weights=weights + 1e-9)) + 0.02
    yield "conservative witnesses", name, _among_keepers(survey, standing)


def _mergers(survey: Survey) -> Iterator[Feature]:
    """A sound that other patterns have too is likely the result of a merger, and one that a language lacks, lost."""
    sites, options, patterns = survey.sites, survey.candidates, survey.patterns
    cell = sites.cell_reflexes, patterns.best[sites.cell_sites]
    alike = np.sqrt(survey.pattern_shares) @ np.sqrt(survey.pattern_shares).T
    exclusive = (patterns.counts @ alike**4)[cell] / patterns.counts.sum(1)[cell[0]]
    yield "biuniqueness", "exclusive", _among_keepers(survey, exclusive)
    claims = (survey.pattern_shares * (patterns.sizes / (patterns.sizes + 5))[:, None]).max(0)
    yield "biuniqueness", "unclaimed", _by_pattern(survey, survey.pattern_shares - claims)
    usual = survey.language_votes @ survey.rates
    changed = survey.over_sites(
        survey.scarcity[sites.cell_languages[:, None], options[sites.cell_sites]] * ~survey.matches, survey.votes
    )
    yield "regularity", "lost everywhere", changed / (survey.over_sites(~survey.matches, survey.votes) + 0.02)
    swollen = np.log((survey.rates + 0.002) / (usual + 0.002))[sites.cell_languages, sites.cell_sounds]
    yield "biuniqueness", "swollen", _among_keepers(survey, swollen)
    yield from _reflex_features(survey, survey.candidate_shares, "")


def _reflex_features(survey: Survey, belief: np.ndarray, label: str) -> Iterator[Feature]:
    """The prior on changes, adapted to each language by what the other sites are believed to go back to."""
    sites, options, costs = survey.sites, survey.candidates, survey.costs
    belief = (belief * survey.presence[:, None] ** 0.5).astype(np.float32)
    table, weights = spread(options, belief, len(costs)), (1 / sites.synonyms[sites.cell_words]).astype(np.float32)
    wanted = options[sites.cell_sites]
    own = belief[sites.cell_sites] * weights[:, None]

    def elsewhere(keys: np.ndarray) -> np.ndarray:
        """(cells, slots): how often the cell's key stands under each candidate at other sites."""
        return np.maximum(picked((sites.table(weights, keys).T @ table).tocsr(), keys, wanted) - own, 0)

    seen = elsewhere(sites.cell_reflexes)
    rates = (seen + 1.2 * np.exp(-costs)[wanted, sites.cell_sounds[:, None]]) / (elsewhere(sites.cell_languages) + 2)
    yield "regularity", f"{label}reflexes", _behind_best(survey.over_sites(np.log(rates + 1e-3), survey.votes), options)
    uses = np.bincount(sites.cell_reflexes, own.sum(1)).astype(np.float32)[sites.cell_reflexes, None]
    yield "majority", f"{label}sources", survey.over_sites(seen / (uses + 1), survey.sound_votes)

    # A reflex that a context predicts follows by a law. One that recurs with no such context needs its own ancestor.
    classes = sites.classes
    for neighbours in (sites.before, sites.after):
        context, count = classes[at(sites.cell_sounds, neighbours)], classes.max() + 1
        there = elsewhere(sites.cell_reflexes * count + context)
        rates = np.maximum(rates, (there + rates) / (elsewhere(sites.cell_languages * count + context) + 1.5))
    lawful = survey.over_sites(np.log(rates + 1e-3), survey.votes)
    yield "regularity", f"{label}laws", _behind_best(lawful, options)
    recurrent = (survey.patterns.counts[sites.cell_reflexes, survey.patterns.best[sites.cell_sites]] - 1).clip(0)
    unexplained = survey.over_sites((0.85 - rates).clip(0), survey.votes * recurrent / (recurrent + 4))
    yield "biuniqueness", f"{label}unexplained", np.sqrt(-_behind_best(-unexplained, options))


def _inventory(survey: Survey) -> Iterator[Feature]:
    sites, options = survey.sites, survey.candidates
    sounds = [sound(symbol) for symbol in sites.symbols]
    yield "inventory", "widespread", _graded(sites.symbols, _WIDESPREAD, 0.05)[options]
    yield (
        "inventory",
        "marks",
        np.array([len(s.traits - {"sibilant", "lateral", "labiovelar", "long"}) for s in sounds])[options],
    )
    yield "inventory", "typical", np.log(_graded(sites.symbols, _TYPICAL, _RARE))[options]
    yield "inventory", "long", sites.having("long")[options]
    yield "inventory", "frequency", np.log(survey.language_votes @ survey.rates + 1e-4)[options]
    yield "no foreign sounds", "languages with it", (survey.language_votes @ (survey.rates > 0.002))[options]


def _conditioning(survey: Survey) -> Iterator[Feature]:
    """A sound that its neighbours predict may be their doing."""
    sites = survey.sites
    classes = sites.classes
    for name, neighbours in (("before", sites.before), ("after", sites.after)):
        context = classes[at(sites.cell_sounds, neighbours)]
        keys = sites.cell_reflexes * (classes.max() + 1) + context
        shares = np.bincount(keys)[keys] / np.bincount(sites.cell_reflexes)[sites.cell_reflexes]
        kinds = (sites.cell_languages * 2 + sites.having("vowel")[sites.cell_sounds]) * survey.filled
        keys = kinds * (classes.max() + 1) + context
        yield (
            "conditioning",
            name,
            _among_keepers(survey, np.log(shares * np.bincount(kinds)[kinds] / np.bincount(keys)[keys])),
        )


def _absorbs(survey: Survey, inherited: np.ndarray) -> np.ndarray:
    """Whether the candidate is found where a neighbour was lost, as ã for an, or aː for aʔa."""
    absorbed = survey.absorbed(inherited)
    return _among_keepers(survey, absorbed - survey.sites.total(absorbed * survey.sound_votes)[survey.sites.cell_sites])


def second_sound_features(contrasts: Contrasts) -> Iterator[Feature]:
    """What a first guess at the whole proto-language adds."""
    survey, belief, inherited = contrasts.survey, contrasts.belief, contrasts.inherited
    sites, options, width = survey.sites, survey.candidates, len(survey.costs)
    yield "", "irregularity", np.full((1, 1), contrasts.irregularity)
    yield "regularity", "pooled", _by_pattern(survey, contrasts.claims)
    yield "conditioning", "absorbs", _absorbs(survey, inherited)
    yield from _reflex_features(survey, belief, "second ")

    claims, strength = contrasts.claims, 1 - np.exp(-contrasts.contrast / 2)
    yield (
        "biuniqueness",
        "clash",
        _by_pattern(survey, np.log1p((strength * np.minimum(contrasts.differences, 4)) @ claims**2)),
    )
    allies = (
        (contrasts.separation > 0.8) * (contrasts.differences > 0) * (survey.pattern_sounds @ survey.pattern_sounds.T)
    )
    yield "biuniqueness", "allies", _by_pattern(survey, allies @ (claims * np.log1p(contrasts.sizes)[:, None]))

    weights = belief * inherited[:, None]
    table = spread(options, weights, width)
    uses = table.sum(axis=0)
    yield "inventory", "uses", np.log((np.maximum(uses[options] - weights, 0) + 0.2) / uses.sum())
    letters = sites.letters
    shortfall = (_graded(sites.symbols, _TYPICAL, _RARE) * uses.sum() + 5) / (np.bincount(letters, uses)[letters] + 5)
    yield "inventory", "too rare", np.log(shortfall)[options]
    yield "inventory", "fills a gap", _symmetry(sites.symbols, uses > 0.004 * uses.sum())[options]
    sounds = contrasts.likeliest
    for name, nearest in (("before", nearest_before), ("after", nearest_after)):
        context = sites.classes[at(sounds, nearest((inherited > 0.5) & ~survey.tonal, sites.site_sets))]
        together = csr_array(grouped_sums(context, table, context.max() + 1)).toarray()
        expected = np.outer(together.sum(1), uses / uses.sum())[context[:, None], options]
        yield (
            "phonotactics",
            f"fits {name}",
            np.log((np.maximum(together[context[:, None], options] - weights, 0) + 1) / (expected + 1)),
        )


def _symmetry(symbols: tuple[str, ...], used: np.ndarray) -> np.ndarray:
    """For each symbol, whether other sounds in use have its series, and others its place."""
    sounds = [sound(symbol) for symbol in symbols]
    series = [f"{s.manner} {s.voiced} {s.height} {sorted(s.traits)}" for s in sounds]
    places = [f"{s.place} {s.backness} {s.rounded}" for s in sounds]
    rows, columns = (np.unique(each, return_inverse=True)[1] for each in (series, places))
    return np.minimum(np.bincount(rows, used)[rows] - used, 2) + np.minimum(
        np.bincount(columns, used)[columns] - used, 2
    )
