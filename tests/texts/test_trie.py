from functools import cache

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from urform.core.sequences import Sequences
from urform.texts.trie import Costs, Trie

WORDS = st.text("abcd", max_size=6)


def slow_cost(x, y, costs):
    @cache
    def cost(i, j):
        options = [cost(i - 1, j) + costs.deletion[x[i - 1]]] if i else []
        options += [cost(i, j - 1) + costs.insertion[y[j - 1]]] if j else []
        options += [cost(i - 1, j - 1) + costs.substitution[x[i - 1], y[j - 1]]] if i and j else []
        return min(options, default=0)

    return cost(len(x), len(y))


@given(st.lists(WORDS, unique=True, max_size=40), WORDS, st.integers(0, 99), st.sampled_from([0, 3, np.inf]))
def test_the_nearest_words_are_those_of_a_full_search(words, query, seed, limit):
    random = np.random.default_rng(seed)
    costs = Costs(*(random.integers(0, 4, shape).astype(float) for shape in [(4, 4), 4, 4]))
    encoded, asked = Sequences.encode(words, "abcd"), Sequences.encode([query], "abcd")
    everything = sorted((slow_cost(asked[0], word, costs), index) for index, word in enumerate(encoded))
    expected = [*(found for found in everything if found[0] <= limit), *[(np.inf, -1)] * 5][:5]
    nearest, totals = Trie.of(encoded).nearest(asked, costs, 5, limit)
    assert list(zip(totals[0], nearest[0], strict=True)) == expected
