import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.cognates.published.bayes import shape_shares
from urform.cognates.published.bayes_kernels import lattices, sum_paths
from urform.cognates.published.grams import Grams
from urform.cognates.published.multigram import length_matched
from urform.cognates.published.multigram_kernels import link_words
from urform.core.sequences import Sequences

words = st.text("abc", min_size=1, max_size=4)


def grams(word, longest):
    return Grams.of(Sequences.encode([word]), longest, 1)


@given(words, words, st.sampled_from([(0, 1), (0, 2), (1, 2), (0, 3)]))
def test_the_sum_follows_ellisons_recursion(s, t, degree):
    x, y, shares = grams(s, degree[1]), grams(t, degree[1]), shape_shares(degree)
    table = np.random.default_rng(1).random((len(x.letters), len(y.letters)))

    def probability(s, t):
        lengths = range(degree[0], degree[1] + 1)
        prefixes = [(s[:a], t[:b]) for a in lengths for b in lengths if a + b and a <= len(s) and b <= len(t)]
        return (s == t == "") + sum(
            table[x.names("").index(a), y.names("").index(c)] * probability(s[len(a) :], t[len(c) :])
            for a, c in prefixes
        )

    cells = (len(s) + 1) * (len(t) + 1)
    steps, _ = lattices(x.ids, x.words.offsets, y.ids, y.words.offsets, shares, cells * shares.size)
    weights = table[steps[:, 2], steps[:, 3]]
    total = sum_paths(steps, weights, np.empty(cells), np.empty(cells))
    assert total == pytest.approx(probability(s, t))
    assert weights @ steps[:, 4] == pytest.approx(total * len(s))  # every path uses each letter once


def test_the_best_link_goes_first_as_in_the_papers_table_2():
    x, y = grams("abc", 4), grams("αβγ", 4)
    dice = np.zeros((len(x.letters), len(y.letters)))
    for a, b, cost in [("ab", "αβ", 0.1), ("bc", "βγ", 0.3), ("a", "α", 0.4), ("c", "γ", 0.8)]:
        dice[x.names("").index(a), y.names("").index(b)] = 1 - cost
    similarities, _, links, _ = link_words(x.ids, x.words.offsets, y.ids, y.words.offsets, dice)
    assert links[:, :4].tolist() == [[0, 2, 0, 2], [2, 1, 2, 1]]
    assert similarities[0] == pytest.approx(0.9 * 4 / 6 + 0.2 * 2 / 6)


@given(st.text("abc", min_size=1, max_size=7), st.text("abc", min_size=1, max_size=7))
def test_linking_agrees_with_recursion(s, t):
    x, y = grams(s, 4), grams(t, 4)
    dice = np.random.default_rng(2).random((len(x.letters), len(y.letters))) ** 9
    dice[dice < 0.01] = 0

    def possible(s, t):
        """Every total that taking some best link first can give."""
        links = [
            (dice[x.names("").index(s[i:k]), y.names("").index(t[j:m])], i, k, j, m)
            for i in range(len(s))
            for k in range(i + 1, min(i + 4, len(s)) + 1)
            for j in range(len(t))
            for m in range(j + 1, min(j + 4, len(t)) + 1)
        ]
        best = max([0, *(link[0] for link in links)])
        return [
            value * (k - i + m - j) + before + after
            for value, i, k, j, m in links
            if value == best > 0
            for before in possible(s[:i], t[:j])
            for after in possible(s[k:], t[m:])
        ] or [0]

    found = link_words(x.ids, x.words.offsets, y.ids, y.words.offsets, dice)[0][0]
    assert np.isclose(found * (len(s) + len(t)), possible(s, t)).any()


def test_random_words_keep_the_lengths_and_are_cut_from_real_ones():
    real = ["ab", "cdefg", "h"] * 5
    drawn = length_matched(Sequences.encode(real), np.random.default_rng(1))
    texts = ["".join(drawn.decode(index)) for index in range(len(real))]
    assert list(map(len, texts)) == list(map(len, real))
    assert texts != real
    assert all(any((word * 5).startswith(text) or (word * 5).endswith(text) for word in real) for text in texts)
