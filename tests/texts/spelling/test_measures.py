from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform import InputError
from urform.formats.tables import write_table
from urform.laws import parse_laws
from urform.texts.spelling import (
    EditCosts,
    evaluate_measures,
    find_variants,
    learn_costs,
    rank_spellings,
    read_costs,
    read_pairs,
    spelling_measure,
)
from urform.texts.spelling.fixed_measures import soundex

PAIRS = read_pairs(files("urform") / "examples" / "old_pairs.tsv")
FIGURE_4 = EditCosts({("t", ""): 0.572, ("", "e"): 0.331, ("d", "z"): 0.754}, 1.0)


def test_the_distances_of_the_papers_figure_4():
    found = spelling_measure(costs=FIGURE_4).between(["kundt"], ["kind", "kund", "kunde", "kunz"])
    assert found[0] == pytest.approx([1.572, 0.572, 0.903, 1.326])


@pytest.mark.parametrize(
    ("name", "a", "b", "distance"),
    [
        ("levenshtein", "kitten", "sitting", 3),
        ("jaro-winkler", "martha", "marhta", 1 - 0.9611),
        ("bigram", "night", "nacht", 1 - 2 * 3 / 12),
        ("soundex", "robert", "rupert", 0),
        ("soundex", "robert", "rubin", 2),
        ("rules", "vnnd", "und", 1),
    ],
)
def test_textbook_distances(name, a, b, distance):
    measure = spelling_measure(name, rules=parse_laws("v > u / # _", letters=True))
    assert measure.between([a], [b])[0, 0] == pytest.approx(distance, abs=1e-4)


def test_soundex():
    names = ["euler", "gauß", "hilbert", "knuth", "lloyd", "łukasiewicz", "ashcraft", "pfister", "tymczak", "ſeele"]
    codes = ["E460", "G200", "H416", "K530", "L300", "Ł222", "A261", "P236", "T522", "S400"]
    assert list(map(soundex, names)) == codes


@pytest.mark.parametrize("name", ["stochastic", "levenshtein", "jaro-winkler", "bigram", "soundex"])
@pytest.mark.parametrize("words_are_old", [False, True])
def test_nearest_agrees_with_between(name, words_are_old, monkeypatch):
    monkeypatch.setattr("urform.texts.spelling.fixed_measures._WORDS_PER_BLOCK", 20)
    measure = spelling_measure(name, pairs=PAIRS)
    words, queries = sorted({old.lower() for old, _ in PAIRS}), ["louing", "very", "ß"]
    matrix = measure.between(words, queries).T if words_are_old else measure.between(queries, words)
    places, distances = measure.nearest(queries, words, 7, words_are_old=words_are_old)
    assert distances == pytest.approx(np.sort(matrix)[:, :7])
    assert distances == pytest.approx(np.take_along_axis(matrix, places, axis=1))
    assert name == "stochastic" or (places == np.argsort(matrix, kind="stable")[:, :7]).all()
    assert measure.nearest([], words, 7)[0].shape == (0, 7)


def test_the_edits_that_the_pairs_show_are_cheap_in_their_direction():
    costs = learn_costs(PAIRS)
    assert set(costs.table().column("EDIT")[:4]) >= {"repl(u→v)", "del(e)"}
    assert costs.edits["e", ""] < costs.edits.get(("", "e"), costs.other) - 1


def test_saved_costs_are_read_back(tmp_path):
    costs = learn_costs([*PAIRS, ("a b", "a,b"), ('"x#', "(x)"), ("uͤ", "ü")])
    for name in ("costs.tsv", "costs.csv", "costs.xlsx"):
        write_table(tmp_path / name, costs)
        assert read_costs(tmp_path / name) == costs


@given(st.lists(st.tuples(st.text("replinsd(a→)", max_size=10) | st.just("del(a)"), st.text("019.,-nan", max_size=4))))
def test_any_table_gives_costs_or_an_input_error(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "fuzzed_costs.tsv"
    path.write_text("\n".join(map("\t".join, [("EDIT", "COST"), *rows])), encoding="utf-8")
    try:
        costs = read_costs(path)
    except InputError as error:
        assert error.place.file
    else:
        assert all(cost >= 0 for cost in [*costs.edits.values(), costs.other])


def test_ranks_and_scores():
    pairs = [("kundt", "kunde"), ("Kundt", "Kunde"), ("kint", "kind"), ("kunz", "kunz")]
    evaluation = evaluate_measures(pairs, {"costs": spelling_measure(costs=FIGURE_4)}, lexicon=["kund"])
    assert evaluation.pairs == (("kundt", "kunde"), ("kint", "kind"))
    assert evaluation.table().rows == [["costs", 1.5, 0.5, 0.5, 1, 1, 1, 1]]


def test_a_word_beyond_the_top_counts_as_rank_16():
    lexicon = [f"{letter}at" for letter in "bcdefghijklmnopqrs"]
    evaluation = evaluate_measures([("aat", "zzzzz")], {"plain": spelling_measure()}, lexicon=lexicon)
    assert evaluation.table().rows == [["plain", 16, 0, 0, 0, 0, 0, 0]]


def test_rank_spellings():
    found = rank_spellings(["Kundt", "kundt"], ["kind", "Kunde", "kund"], spelling_measure(costs=FIGURE_4), top=2)
    assert found.rows == [("kundt", 1, "kund", 0.572), ("kundt", 2, "kunde", pytest.approx(0.903))]


def test_variants_come_with_their_places_and_unrelated_words_do_not():
    text = "Wee thanke you for the newes.\n\nLoue, and bee well; my loue is true."
    found = find_variants("love", {"letter": text}, spelling_measure(pairs=PAIRS))
    assert [(row["VARIANT"], row["LINE"], row["WORD"]) for row in found] == [("loue", 3, "Loue"), ("loue", 3, "loue")]
    assert found.rows[1][-1] == "is true."


@pytest.mark.parametrize("name", ["stochastic", "rules", "hamming"])
def test_a_measure_that_cannot_be_built_says_what_it_needs(name):
    with pytest.raises(InputError, match=r"Give --|Choose"):
        spelling_measure(name)
