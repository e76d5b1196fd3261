from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.align.aline import AlineSettings, Scheme, aline, aline_similarities, aline_words
from urform.core.sequences import Sequences

SOUNDS = "ptkmsrlaiu"
WHOLE = AlineSettings(local=False)
words = st.text(SOUNDS, min_size=1, max_size=5)


def shown(pair):
    return " ".join(f"{''.join(x) or '-'}:{''.join(y) or '-'}" for x, y in pair.links)


def link_score(x, y):
    scheme = Scheme.of(SOUNDS)
    one, others = sorted(([SOUNDS.index(s) for s in x], [SOUNDS.index(s) for s in y]), key=len)
    if not one:
        return -10
    penalty = scheme.differences[one[0], others].sum() + scheme.vowel_costs[one[0]] + scheme.vowel_costs[others].max()
    return (35 if len(others) == 1 else 45) - penalty


@cache
def slow_score(x, y):
    steps = [(i, j) for i, j in ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1)) if i <= len(x) and j <= len(y)]
    return max((link_score(x[:i], y[:j]) + slow_score(x[i:], y[j:]) for i, j in steps), default=0)


def test_thin_and_tenuis():
    assert shown(aline("θin", "tenwis")) == "θ:t i:e n:n"
    assert shown(aline("θin", "tenwis", WHOLE)) == "θ:t i:e n:n -:w -:i -:s"
    assert aline("θin", "tenwis").score == pytest.approx((35 - 40 * 0.05 - 50 * 0.15) + (25 - 3 * 0.5) + 35)


def test_one_sound_answers_to_two_unless_forbidden():
    leche = ["l", "e", "tʃ", "e"]
    assert shown(aline("lakte", leche)) == "l:l a:e kt:tʃ e:e"
    assert shown(aline("lakte", leche, AlineSettings(expansion=-np.inf))) == "l:l a:e k:- t:tʃ e:e"


@given(words, words)
def test_the_kernel_agrees_with_plain_recursion(x, y):
    def parts(word):
        return {word[i:j] for j in range(len(word) + 1) for i in range(j + 1)}

    whole, local = aline(x, y, WHOLE), aline(x, y)
    assert whole.score == pytest.approx(slow_score(x, y))
    assert local.score == pytest.approx(max(slow_score(a, b) for a in parts(x) for b in parts(y)))
    for pair in (whole, local):
        assert sum(link_score(*link) for link in pair.links) == pytest.approx(pair.score)


def test_similarity_is_relative_to_the_longer_word():
    found = aline_similarities(Sequences.encode(["mata", "mat"]), np.array([[0, 0], [0, 1]]))
    assert found == pytest.approx([1, 95 / 120])


@given(st.lists(words, min_size=1, max_size=4), st.booleans())
def test_a_set_keeps_every_sound_in_rows_of_one_length(forms, local):
    (aligned,) = aline_words([[" ".join(form) for form in forms]], AlineSettings(local=local))
    assert len({len(row.split()) for row in aligned.values()}) == 1
    assert all(row.replace("-", "").split() == form.split() for form, row in aligned.items())


def test_the_command(urform, tmp_path):
    (tmp_path / "w.tsv").write_text("DOCULECT\tCONCEPT\tFORM\tCOGID\nA\tx\tθin\t1\nB\tx\ttenwis\t1\n", "utf-8")
    urform("align", "w.tsv", "--method", "aline", "-o", "out.tsv")
    assert "θ i n - - -" in (tmp_path / "out.tsv").read_text("utf-8")
