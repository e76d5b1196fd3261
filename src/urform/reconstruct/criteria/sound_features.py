"""The evidence on which sound a column goes back to. Every feature is an array (sites, slots) or (sites, 1)."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from urform.core.parallel import spans
from urform.reconstruct.account.inventory import typical, widespread
from urform.reconstruct.arrays import entry_rows, grouped_sums, in_slots, normalised, others_mean, picked, spread
from urform.reconstruct.columns import Columns
from urform.reconstruct.features import Feature
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before
from urform.sounds import sound

_CELLS_AT_ONCE = 1_000_000


def sound_features(columns: Columns) -> Iterator[Feature]:
    yield from _majority(columns)
    yield from _naturality(columns)
    yield from _conservatism(columns)
    yield from _mergers(columns)
    yield from _inventory(columns)
    yield from _conditioning(columns)
    yield "", "witnesses", np.log(columns.witnesses)[:, None]
    yield "", "vowel", columns.sites.having("vowel")[columns.commonest][:, None]
    yield "", "agreement", columns.agreement[:, None]


def _among_keepers(columns: Columns, cell_values: np.ndarray) -> np.ndarray:
    """The mean over the words that keep each candidate, or 0."""
    matches = columns.matches
    kept = columns.over_sites(matches, columns.votes)
    return columns.over_sites(matches, columns.votes * cell_values) / np.maximum(kept, 1e-9)


def _by_pattern(columns: Columns, values: np.ndarray) -> np.ndarray:
    """From values (patterns, symbols) to each site's candidates."""
    weights = columns.patterns.membership
    rows = entry_rows(weights)
    found = values[weights.indices[:, None], columns.candidates[rows]] * weights.data[:, None]
    return np.add.reduceat(found, weights.indptr[:-1])


def _majority(columns: Columns) -> Iterator[Feature]:
    sites, matches = columns.sites, columns.matches
    yield "majority", "branches", columns.over_sites(matches, columns.sound_votes)
    yield (
        "majority",
        "first branches",
        columns.over_sites(matches, columns.branch_votes * columns.filled)
        / sites.total(columns.branch_votes * columns.filled)[:, None],
    )
    languages = columns.over_sites(matches, 1 / sites.synonyms[sites.cell_words]) / columns.witnesses[:, None]
    yield "majority", "languages", languages
    letters = sites.letters
    alike = letters[columns.candidates][sites.cell_sites] == letters[sites.cell_sounds][:, None]
    yield "majority", "letters", columns.over_sites(alike, columns.sound_votes)
    yield "majority", "pattern", _by_pattern(columns, columns.pattern_sounds)


def _naturality(columns: Columns) -> Iterator[Feature]:
    sites, costs, options = columns.sites, columns.costs, columns.candidates
    cell = options[sites.cell_sites], sites.cell_sounds[:, None]
    forward = columns.over_sites(costs[cell], columns.sound_votes)
    yield "naturality", "ease", -np.log1p(-_behind_best(-forward, options))
    yield "naturality", "direction", columns.over_sites(costs.T[cell], columns.sound_votes) - forward
    yield "naturality", "loss", (1 - columns.presence[:, None]) * (4 - costs[options, NOTHING])
    likelihoods = columns.lineages.likelihoods(sites, options, costs)
    yield "naturality", "tree", np.log(normalised(likelihoods) + 1e-4)
    forward = _by_pattern(columns, columns.pattern_shares @ costs.T)
    yield "naturality", "pattern ease", -np.log1p(-_behind_best(-forward, options))
    yield "naturality", "pattern direction", _by_pattern(columns, columns.pattern_sounds @ (costs - costs.T))
    # Each distinct reflex is one change, however many languages share it.
    kinds = normalised(np.sqrt(columns.pattern_sounds) * (columns.pattern_sounds > 0.03))
    yield "naturality", "changes", _behind_best(-_by_pattern(columns, kinds @ costs.T), options).clip(-3)


def _behind_best(values: np.ndarray, options: np.ndarray) -> np.ndarray:
    return np.minimum(values - np.where(options >= 0, values, -np.inf).max(1, keepdims=True), 0)


def _conservatism(columns: Columns) -> Iterator[Feature]:
    """Whether the languages that have the candidate are, elsewhere, the ones that keep things."""
    sites, costs, options = columns.sites, columns.costs, columns.candidates
    shares = columns.candidate_shares[sites.cell_sites]
    cell = options[sites.cell_sites], sites.cell_sounds[:, None]
    counted = columns.filled * ~columns.tonal[sites.cell_sites] * columns.presence[sites.cell_sites]
    measures = {
        "central": ((shares * costs[cell]).sum(1) * -1, counted),
        "upstream": ((shares * (costs[cell] - costs.T[cell])).sum(1), counted),
        "keeps": (columns.filled, ~columns.tonal[sites.cell_sites] * columns.presence[sites.cell_sites] ** 2),
    }
    for name, (values, weights) in measures.items():
        yield from _standing(columns, name, values, weights)


def _standing(columns: Columns, name: str, values: np.ndarray, weights: np.ndarray) -> Iterator[Feature]:
    """From a measure of each cell to its language's record, for vowels and consonants apart."""
    sites = columns.sites
    surplus = values - (sites.total(values * weights) / (sites.total(weights) + 1e-9))[sites.cell_sites]
    keys = sites.cell_languages * 2 + sites.having("vowel")[columns.commonest][sites.cell_sites] * (name != "keeps")
    standing = others_mean(keys, surplus, weights, 0.0)
    standing /= np.sqrt(np.average(standing**2, weights=weights + 1e-9)) + 0.02
    yield "conservative witnesses", name, _among_keepers(columns, standing)


def _mergers(columns: Columns) -> Iterator[Feature]:
    """A sound that other patterns have too is likely the result of a merger, and one that a language lacks, lost."""
    sites, options, patterns = columns.sites, columns.candidates, columns.patterns
    cell = sites.cell_reflexes, patterns.best[sites.cell_sites]
    alike = np.sqrt(columns.pattern_shares) @ np.sqrt(columns.pattern_shares).T
    exclusive = (patterns.counts @ alike**4)[cell] / patterns.counts.sum(1)[cell[0]]
    yield "biuniqueness", "exclusive", _among_keepers(columns, exclusive)
    claims = (columns.pattern_shares * (patterns.sizes / (patterns.sizes + 5))[:, None]).max(0)
    yield "biuniqueness", "unclaimed", _by_pattern(columns, columns.pattern_shares - claims)
    usual = columns.language_votes @ columns.rates
    changed = columns.over_sites(
        columns.scarcity[sites.cell_languages[:, None], options[sites.cell_sites]] * ~columns.matches, columns.votes
    )
    yield "regularity", "lost everywhere", changed / (columns.over_sites(~columns.matches, columns.votes) + 0.02)
    swollen = np.log((columns.rates + 0.002) / (usual + 0.002))[sites.cell_languages, sites.cell_sounds]
    yield "biuniqueness", "swollen", _among_keepers(columns, swollen)
    yield from _reflex_features(columns, columns.candidate_shares, "")


def _reflex_features(columns: Columns, belief: np.ndarray, label: str) -> Iterator[Feature]:
    """The prior on changes, adapted to each language by what the other sites are believed to go back to."""
    sites, options, costs = columns.sites, columns.candidates, columns.costs
    belief = (belief * columns.presence[:, None] ** 0.5).astype(np.float32)
    table, weights = spread(options, belief, len(costs)), (1 / sites.synonyms[sites.cell_words]).astype(np.float32)
    reflexes, languages, count = sites.cell_reflexes, sites.cell_languages, sites.classes.max() + 1
    keys = [reflexes, languages]
    for neighbours in (sites.before, sites.after):
        context = sites.classes[at(sites.cell_sounds, neighbours)]
        keys += [reflexes * count + context, languages * count + context]
    tallies = [(sites.table(weights, own).T @ table).tocsr() for own in keys]
    uses = np.bincount(reflexes, belief.sum(1)[sites.cell_sites] * weights).astype(np.float32)[reflexes, None]
    recurrent = (columns.patterns.counts[reflexes, columns.patterns.best[sites.cell_sites]] - 1).clip(0)

    def sums(slots: slice) -> list[np.ndarray]:
        wanted, own = options[sites.cell_sites, slots], belief[sites.cell_sites, slots] * weights[:, None]
        # (cells, slots): how often the cell's key stands under each candidate at other sites.
        seen, total, *in_contexts = (
            np.maximum(picked(*pair, wanted) - own, 0) for pair in zip(tallies, keys, strict=True)
        )
        rates = lawful = (seen + 1.2 * np.exp(-costs)[wanted, sites.cell_sounds[:, None]]) / (total + 2)
        # A reflex that a context predicts follows by a law. One that recurs without needs its own ancestor.
        for there, all_there in (in_contexts[:2], in_contexts[2:]):
            lawful = np.maximum(lawful, (there + lawful) / (all_there + 1.5))
        return [
            columns.over_sites(np.log(rates + 1e-3), columns.votes),
            columns.over_sites(seen / (uses + 1), columns.sound_votes),
            columns.over_sites(np.log(lawful + 1e-3), columns.votes),
            columns.over_sites((0.85 - lawful).clip(0), columns.votes * recurrent / (recurrent + 4)),
        ]

    parts = [sums(slice(*span)) for span in spans(options.shape[1], _CELLS_AT_ONCE // len(weights) + 1)]
    regular, sources, lawful, unexplained = map(np.hstack, zip(*parts, strict=True))
    yield "regularity", f"{label}reflexes", _behind_best(regular, options)
    yield "majority", f"{label}sources", sources
    yield "regularity", f"{label}laws", _behind_best(lawful, options)
    yield "biuniqueness", f"{label}unexplained", np.sqrt(-_behind_best(-unexplained, options))


def _inventory(columns: Columns) -> Iterator[Feature]:
    sites, options = columns.sites, columns.candidates
    sounds = [sound(symbol) for symbol in sites.symbols]
    yield "inventory", "widespread", np.log(widespread(sites.symbols))[options]
    yield (
        "inventory",
        "marks",
        np.array([len(s.traits - {"sibilant", "lateral", "labiovelar", "long"}) for s in sounds])[options],
    )
    yield "inventory", "typical", np.log(typical(sites.symbols))[options]
    yield "inventory", "diphthong", sites.having("diphthong")[options]
    yield "inventory", "long", sites.having("long")[options]
    yield "inventory", "frequency", np.log(columns.language_votes @ columns.rates + 1e-4)[options]
    yield "no foreign sounds", "languages with it", (columns.language_votes @ (columns.rates > 0.002))[options]


def _conditioning(columns: Columns) -> Iterator[Feature]:
    """A sound that its neighbours predict may be their doing."""
    sites = columns.sites
    classes = sites.classes
    for name, neighbours in (("before", sites.before), ("after", sites.after)):
        context = classes[at(sites.cell_sounds, neighbours)]
        keys = sites.cell_reflexes * (classes.max() + 1) + context
        shares = np.bincount(keys)[keys] / np.bincount(sites.cell_reflexes)[sites.cell_reflexes]
        kinds = (sites.cell_languages * 2 + sites.having("vowel")[sites.cell_sounds]) * columns.filled
        keys = kinds * (classes.max() + 1) + context
        yield (
            "conditioning",
            name,
            _among_keepers(columns, np.log(shares * np.bincount(kinds)[kinds] / np.bincount(keys)[keys])),
        )


def _absorbs(columns: Columns, inherited: np.ndarray) -> np.ndarray:
    """Whether the candidate is found where a neighbour was lost, as ã for an, or aː for aʔa."""
    absorbed = columns.absorbed(inherited)
    return _among_keepers(
        columns, absorbed - columns.sites.total(absorbed * columns.sound_votes)[columns.sites.cell_sites]
    )


def second_sound_features(columns: Columns, belief: np.ndarray, inherited: np.ndarray) -> Iterator[Feature]:
    """What a first guess at the whole proto-language adds. `belief` is of each candidate, if the site is inherited."""
    sites, options, width = columns.sites, columns.candidates, len(columns.costs)
    table = spread(options, belief * (columns.witnesses * inherited)[:, None], width)
    yield "regularity", "pooled", _by_pattern(columns, normalised((columns.patterns.membership.T @ table).toarray()))
    yield "conditioning", "absorbs", _absorbs(columns, inherited)
    yield from _reflex_features(columns, belief, "second ")

    weights = belief * inherited[:, None]
    table = spread(options, weights, width)
    uses = table.sum(axis=0)
    yield "inventory", "uses", np.log((np.maximum(uses[options] - weights, 0) + 0.2) / uses.sum())
    letters = sites.letters
    shortfall = (typical(sites.symbols) * uses.sum() + 5) / (np.bincount(letters, uses)[letters] + 5)
    yield "inventory", "too rare", np.log(shortfall)[options]
    yield "inventory", "fills a gap", _symmetry(sites.symbols, uses > 0.004 * uses.sum())[options]
    sounds = in_slots(options, belief.argmax(1))
    for name, nearest in (("before", nearest_before), ("after", nearest_after)):
        context = sites.classes[at(sounds, nearest((inherited > 0.5) & ~columns.tonal, sites.site_sets))]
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
