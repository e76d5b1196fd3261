import numpy as np
import pytest

from urform.reconstruct.account.kernels import phoneme_costs
from urform.reconstruct.account.layout import MOST_REFLEXES, OWN, PriceArrays, SiteArrays

SYMBOLS, CONTEXTS, PRICE, NOVELTY, CONDITION, SECOND = 4, 2, 3.0, 0.5, 1.5, 0.25


def fast(reflexes, holding, change, favour=0.0, parallels=((1.0,),)):
    """One group, whose languages all have these reflexes. There is one process, which every change is."""
    size, count = len(reflexes), len(parallels)
    laws, conditions = np.full((1, count, MOST_REFLEXES, 4), -1), [[CONDITION] * CONTEXTS + [np.inf] * OWN + [0]]
    sites = SiteArrays(
        *(np.array([reflexes] * count, np.int16), holding.astype(np.uint8), np.zeros((count, size), np.uint8)),
        *(np.full((size, 1), favour, np.float32), np.full((count, 1), -1), np.zeros((size, SYMBOLS), np.float32)),
    )
    prices = PriceArrays(
        *(change, np.zeros((SYMBOLS, SYMBOLS), np.int16), np.ones((1, 1), np.float32), np.float32(conditions)),
        *(np.array([[1, PRICE, np.inf]] * count), np.array(parallels), np.zeros(SYMBOLS), np.zeros(size + 1)),
        *(NOVELTY, 1.0, 0.8, SECOND, 0.5),
    )
    return phoneme_costs(np.arange(size), np.array([0, size]), np.array([1]), sites, prices, laws)[0], laws[0, 0]


def slow(reflexes, holding, change, name):
    """For two reflexes: either is the usual one, and the other is irregular or has a law with one context."""
    costs = []
    for usual, other in ((1, 2), (2, 1)):
        source, shown = name if change[name, other] <= change[usual, other] else usual, reflexes == other
        options = [PRICE * shown.sum() + NOVELTY * max(change[source, other], 2)]
        law = CONDITION + (0.8 if other == name else change[source, other])
        for holds in holding.T:
            if 3 * (holds & shown).sum() >= shown.sum() and (holds & shown).sum() >= (holds & ~shown).sum():
                options.append(law + PRICE * (holds != shown).sum())
        costs.append(change[name, usual] + min(options))
    return min(costs)


@pytest.mark.parametrize("seed", range(20))
def test_a_phonemes_cost_is_that_of_its_best_laws(seed):
    random = np.random.default_rng(seed)
    change = (random.uniform(1, 5, (SYMBOLS, SYMBOLS)) * (1 - np.eye(SYMBOLS))).astype(np.float32)
    holding = np.column_stack([np.arange(12) < 4, np.zeros(12, bool)])
    reflexes = 1 + (holding[:, 0] ^ (random.random(12) < 0.15 * (seed % 3)))
    costs, laws = fast(reflexes, holding, change)
    assert costs[1:] == pytest.approx([slow(reflexes, holding, change, name) for name in (1, 2, 3)], rel=1e-5)
    assert seed % 3 or laws[:2].tolist() == [[1, -1, -1, 0], [2, 0, -1, 0]]


CHANGE = np.float32(2 * (1 - np.eye(SYMBOLS)))
HALVES = np.array([[at % 2, at % 4 > 1] for at in range(16)], bool)


@pytest.mark.parametrize(("joined", "both"), [(np.logical_and, 1), (np.logical_or, 0)])
def test_a_law_can_need_both_of_two_contexts_or_either(joined, both):
    holding = np.vstack([HALVES, np.zeros((12, 2), bool)])
    costs, laws = fast(1 + joined(*holding.T), holding, CHANGE)
    assert (costs[1], laws[1].tolist()) == (2 + 2 * CONDITION + SECOND, [2, 0, 1, both])


def test_a_change_costs_more_where_its_sites_disfavour_it():
    costs = [fast([2] * 16, HALVES, CHANGE, favour)[0][1] for favour in (-3.3, 0.0, 3.3)]
    assert costs == pytest.approx([2, 2, 2 + 3.3 * 16 / 16.5])


def test_a_law_that_a_relative_has_too_costs_less():
    costs, _ = fast([2] * 16, HALVES, CHANGE, parallels=((1.0, 0.25), (0.25, 1.0)))
    assert costs[1:].tolist() == [2.5, 0, 2.5]
