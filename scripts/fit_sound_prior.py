"""Fit `urform/align/sound_prior.json` on the cognate pairs of the training lists.

    python scripts/fit_sound_prior.py DATA

Expectation-maximisation: align the pairs with the current model, then refit the affinities to the expected counts by
a log-linear model with a free factor for each sound of each list.
"""

import json
import sys
from collections import Counter
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from training_lists import lists

from urform.align.hmm import OUTSIDE
from urform.align.hmm_batches import expected_counts
from urform.align.prior import PRIOR_FILE, SoundPrior, balanced, facets, likenesses
from urform.core.sequences import Sequences
from urform.sounds import BOUNDARIES, sound

PAIRS_PER_FAMILY, ROUNDS, RIDGE = 6000, 4, 3.0
CONTINUING = 0.83  # the chance that an unrelated word has one more sound


@dataclass
class Sample:
    words: Sequences
    pairs: np.ndarray


def sample(words, count, random) -> Sample:
    """Pairs of unlike cognates, with each set's share growing as its size and not as its square."""
    tokens = Sequences.encode([t for t in cell.split() if t not in BOUNDARIES] for cell in words["TOKENS"])
    pairs = {
        (min(a, b), max(a, b))
        for rows in words.cognate_sets().values()
        for a, b in zip(rows.tolist(), random.permutation(rows).tolist(), strict=True)
        if words["TOKENS"][a] != words["TOKENS"][b]
    }
    chosen = random.permutation(sorted(pairs))[:count]
    return Sample(tokens, np.concatenate([chosen, chosen[:, ::-1]]))


def starting_prior(samples) -> SoundPrior:
    described = [facets(sound(symbol)) for each in samples for symbol in each.words.symbols]
    categories = [sorted(set(values) - {"unknown"}) for values in zip(*described, strict=True)]
    moves = np.array([[0.7, 0.05, 0.05, 0.2], [0.4, 0.3, 0.02, 0.3], [0.4, 0.02, 0.3, 0.3], [0.8, 0.1, 0.1, 0]])
    tables = [np.zeros((len(values), len(values))) for values in categories]
    ones = np.ones(len(categories[-1]))
    return SoundPrior(categories, tables, np.array([0.5, 1.0, -5.0]), ones, ones, moves)


def expect(prior, each):
    model = prior.model(each.words.symbols, np.bincount(each.words.data))
    counts = model.zeros()
    expected_counts(each.words.data, each.words.offsets, each.pairs, np.ones(len(each.pairs)), model, counts)
    return counts


def refit_affinity(prior, samples, counts) -> SoundPrior:
    indicators = [prior.indicators(each.words.symbols) for each in samples]
    alike = [likenesses(each.words.symbols) for each in samples]
    allowed = [prior.affinity(each.words.symbols) > 0 for each in samples]
    cuts = np.cumsum([table.size for table in prior.tables])

    def unpack(flat):
        *parts, weights = np.split(flat, cuts)
        return [part.reshape(table.shape) for part, table in zip(parts, prior.tables, strict=True)], weights

    def loss(flat):
        tables, weights = unpack(flat)
        total, slope = RIDGE * flat @ flat / 2, RIDGE * flat
        for indicator, like, mask, count in zip(indicators, alike, allowed, counts, strict=True):
            logs = np.tensordot(weights, like, 1) + sum(z @ t @ z.T for z, t in zip(indicator, tables, strict=True))
            seen, margin = count.match, count.match.sum(1)
            fitted = balanced(np.exp(logs) * mask, margin) * np.outer(margin, margin) / margin.sum()
            total += (fitted - seen * np.log(fitted + 1e-300)).sum()
            excess = fitted - seen
            slope += np.concatenate([*((z.T @ excess @ z).ravel() for z in indicator), (like * excess).sum((1, 2))])
        return total, slope

    start = np.concatenate([*(table.ravel() for table in prior.tables), prior.likeness_weights])
    tables, weights = unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 50}).x)
    return replace(prior, tables=[(table + table.T) / 2 for table in tables], likeness_weights=weights)


def refit_gaps(prior, samples, counts) -> SoundPrior:
    alone = everywhere = 0
    for each, count in zip(samples, counts, strict=True):
        finest = prior.indicators(each.words.symbols)[-1]
        alone = alone + count.delete @ finest
        everywhere = everywhere + (count.delete + count.match.sum(1)) @ finest
    rate = alone.sum() / everywhere.sum()
    moves = sum(count.moves for count in counts)
    moves /= moves.sum(1, keepdims=True) * [CONTINUING**2, CONTINUING, CONTINUING, (1 - CONTINUING) ** 2]
    moves[OUTSIDE, OUTSIDE] = 1
    gap_odds = (alone / rate + 50) / (everywhere + 50)
    return replace(prior, gap_odds=gap_odds, frequencies=everywhere / everywhere.sum(), moves=moves)


def main(data: Path) -> None:
    random, training = np.random.default_rng(0), list(lists(data))
    in_family = Counter(family for _, family, _ in training)
    samples = [sample(words, PAIRS_PER_FAMILY // in_family[family], random) for _, family, words in training]
    prior = starting_prior(samples)
    for _ in range(ROUNDS):
        counts = [expect(prior, each) for each in samples]
        prior = refit_gaps(refit_affinity(prior, samples, counts), samples, counts)
    text = json.dumps(asdict(prior), default=lambda array: array.round(4).tolist(), separators=(",", ":"))
    PRIOR_FILE.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
