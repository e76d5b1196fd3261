import numpy as np
import pytest

from urform.reconstruct.account.kernels import MOST_REFLEXES, OWN, phoneme_costs

SYMBOLS, CONTEXTS, PRICE, NOVELTY, CONDITION = 4, 2, 3.0, 0.5, 1.5


def fast(reflexes, holding, change):
    """One language, one group, and no discount for parallel laws."""
    size, laws = len(reflexes), np.full((1, 1, MOST_REFLEXES, 3), -1)
    conditions = np.array([[CONDITION] * CONTEXTS + [np.inf] * OWN + [0]], np.float32)
    costs = phoneme_costs(
        *(np.arange(size), np.array([0, size]), np.array([1]), np.array([reflexes], np.int16)),
        *(holding.astype(np.uint8), np.zeros((1, size), np.uint8), change, np.zeros((SYMBOLS, SYMBOLS), np.int16)),
        *(conditions, np.zeros((1, 1), np.float32), np.array([[1, 1, PRICE, np.inf]]), np.full((1, 1), -1)),
        *(np.zeros((size, SYMBOLS), np.float32), np.zeros(SYMBOLS), np.zeros(size + 1)),
        *(np.array([NOVELTY, 0, 0.8, 1]), laws),
    )
    return costs[0], laws[0, 0]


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
    assert seed % 3 or laws[:2].tolist() == [[1, -1, -1], [2, 0, -1]]
