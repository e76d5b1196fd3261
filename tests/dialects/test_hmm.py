from collections import Counter
from importlib.resources import files
from itertools import combinations

import numpy as np
import pytest

from urform.align.hmm import DELETE, INSERT, MATCH, OUTSIDE
from urform.dialects import Atlas, hmm, learn_sounds, read_atlas, site_distances
from urform.dialects.pairs import training_pairs
from urform.dialects.segments import segmented

ROWS = {
    "A": ["pata", "kita", "mapi", "tuka"],
    "B": ["pata", "kita / kida", "mapi", "tuka"],
    "C": ["pada", "kida", "map", "duka"],
    "D": ["pad", "kida", "", "duk"],
}
ATLAS = Atlas.from_rows("wxyz", ROWS)


@pytest.fixture(scope="module")
def model():
    return learn_sounds(ATLAS)


def test_distinct_pairs_stand_for_all_pairs_of_sites():
    expected = Counter()
    for first, second in combinations(ROWS.values(), 2):
        for a, b in zip(first, second, strict=True):
            pairs = [tuple(sorted([x, y])) for x in a.split(" / ") for y in b.split(" / ") if x and y]
            expected.update({pair: pairs.count(pair) / len(pairs) for pair in pairs})
    words = segmented(ATLAS.items)
    pairs, repeats = training_pairs(words)
    texts = [tuple("".join(words.forms.decode(k)) for k in pair) for pair in pairs]
    assert dict(zip(texts, repeats, strict=True)) == pytest.approx(dict(expected))


def test_a_sample_keeps_the_total_weight():
    words = segmented(Atlas.from_rows(["x"], {str(k): ["a" * (k % 40 + 1)] for k in range(100)}).items)
    pairs, repeats = training_pairs(words, 100)
    assert len(pairs) <= 100
    assert repeats.sum() == pytest.approx(100 * 99 / 2, rel=0.02)


def test_training_gives_the_papers_symmetric_model(model):
    moves = model.odds.moves
    assert moves.sum(1) == pytest.approx(1)
    assert moves[OUTSIDE] == pytest.approx(moves[MATCH])
    assert moves[MATCH, DELETE] == moves[MATCH, INSERT]
    assert (model.odds.match * np.outer(model.frequencies, model.frequencies)).sum() == pytest.approx(1)
    assert abs(model.likelihoods[-1] - model.likelihoods[-2]) < hmm.TOLERANCE
    assert model.distances().between("t", "d") < model.distances().between("t", "k") / 2


def alignments(x, y, state, model):
    """The probability of each way to go on from a state."""
    odds, frequency = model.odds, model.frequencies
    if not x and not y:
        yield odds.moves[state, OUTSIDE]
    steps = [(MATCH, x[1:], y[1:], odds.match[x[0], y[0]] * frequency[x[0]] * frequency[y[0]])] if x and y else []
    steps += [(DELETE, x[1:], y, odds.delete[x[0]] * frequency[x[0]])] if x else []
    steps += [(INSERT, x, y[1:], odds.insert[y[0]] * frequency[y[0]])] if y else []
    for following, left, right, emission in steps:
        yield from (odds.moves[state, following] * emission * p for p in alignments(left, right, following, model))


def test_the_four_scores_equal_those_of_all_alignments_written_out(model):
    forms = segmented(ATLAS.items).of_item(0)
    x, y = forms[0].tolist(), forms[2].tolist()
    ways = list(alignments(x, y, MATCH, model))
    chance = model.word_end**2 * (1 - model.word_end) ** 7 * model.frequencies[x + y].prod()
    for name, probability in (("viterbi", max(ways)), ("forward", sum(ways))):
        assert model.form_scores(forms, name)[0, 2] == pytest.approx(np.log(probability) / 4)
        assert model.form_scores(forms, f"{name}-odds")[0, 2] == pytest.approx(np.log(probability / chance))


def test_site_distances_follow_the_words():
    atlas = read_atlas(files("urform") / "examples" / "island_atlas.tsv")
    found, plain = (site_distances(atlas, method=method).condensed() for method in ("hmm", "levenshtein"))
    assert np.corrcoef(found, plain)[0, 1] == pytest.approx(1, abs=0.1)
